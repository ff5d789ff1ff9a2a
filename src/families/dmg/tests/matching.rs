//! The X match, the stop that it causes, and LCDC bit 1.

use super::wiring::*;
use super::*;

const NOT_X_OF_SLOT_0: &str = "xepe,ylah,zola,zulu,welo,xuny,wote,xako";

#[test]
fn each_slot_keeps_x_in_eight_latches_with_reset() {
    let study = Study::of(&[at(48)], &[]);
    for slot in &study.taps.slots {
        let kinds: Vec<&str> = slot.not_x.cells(board()).into_iter().map(|cell| board()[cell].part.name).collect();
        assert_eq!(kinds, ["drlatch_ee"; 8]);
    }
    assert_eq!(study.taps.slots[0].not_x.nets, board().bus(NOT_X_OF_SLOT_0).unwrap());
    assert!(NOT_X_OF_SLOT_0.split(',').all(|latch| [source(latch, "ena_n"), source(latch, "ena")] == ["FUXU", "GERY"]));
    assert_eq!(study.word("bese,cuxy,bego,dybe", study.once("fuxu", 0).start), 0);
}

#[test]
fn inverted_x_is_compared_with_inverted_px_by_xors_and_no_clock() {
    let comparators = "ZOGY ZEBA ZAHA ZOKY WOJU YFUN WYZA YPUK".split(' ');
    for (bit, (xor, latch)) in comparators.zip(NOT_X_OF_SLOT_0.split(',')).enumerate() {
        let inverter = driver(&format!("h{bit}_n"));
        assert_gates(&format!("{xor} xor {} {inverter}", latch.to_uppercase()));
        assert_eq!((kind(inverter), net(inverter, "in")), ("not_x2", format!("h{bit}").as_str()));
    }
    assert_gates("ZAKO nor4 ZOGY ZEBA ZAHA ZOKY\n XEBA nor4 WOJU YFUN WYZA YPUK");
    assert_eq!(Study::of(&[at(0x35)], &[]).word(NOT_X_OF_SLOT_0, 80.0), 0xCA);
}

#[test]
fn ten_match_gates_join_in_fepo() {
    for (slot, gate) in "YDUG DYDU DEGO YLOZ XAGE EGOM YBEZ DYKA EFYL YGEM".split(' ').enumerate() {
        let [low, high] = ['l', 'h'].map(|half| driver(&format!("sprite_x_match_{half}{slot}")));
        assert_gates(&format!("{gate} nand3 AROR {low} {high}"));
    }
    assert_gates("FEFY nand5 YDUG DYDU DEGO YLOZ XAGE\n FOVE nand5 EGOM YBEZ DYKA EFYL YGEM\n FEPO or2 FEFY FOVE");
}

#[test]
fn fepo_stops_the_pixel_clock_through_vybo() {
    assert_gates("VYBO nor3 FEPO WODU MYVO");
    let study = Study::of(&[at(48)], &[]);
    assert_eq!(study.once("sprite_x_match", 1), 134.0..145.0);
    assert!(study.spans("sprite_x_match,vybo", 3).is_empty());
    assert_eq!((study.once("h0..7", 48), study.reading.mode3_dots), (134.0..146.0, 184));
}

#[test]
fn a_cleared_slot_means_an_x_that_px_never_reaches() {
    let study = Study::of(&[], &[]);
    assert!(study.taps.slots.iter().all(|slot| study.value(&slot.not_x, 100.0) == 0));
    assert_eq!((0..study.taps.halves).map(|half| study.taps.px.at(&study.line, half)).max(), Some(167));
    assert!(study.high("sprite_x_match").is_empty());
}

#[test]
fn x_zero_is_stored_as_ff_and_costs_eleven_dots() {
    let study = Study::of(&[at(0)], &[]);
    assert_eq!(study.word(NOT_X_OF_SLOT_0, 80.0), 0xFF);
    assert_eq!((study.reading.fetches[0].px, study.reading.mode3_dots), (0, 184));
    assert_eq!(study.shades(0..8), [0; 8]);
}

#[test]
fn a_fetched_slot_clears_itself_and_cannot_match_twice() {
    assert_eq!([source("EBOJ", "d"), source("EBOJ", "clk")], ["GUVA", "WUTY"]);
    assert_gates("DYWE or2 DYBA EBOJ");
    let study = Study::of(&[at(48)], &[]);
    assert_eq!(
        [study.once(NOT_X_OF_SLOT_0, 0xCF).end, study.once("ydug", 0).end, study.once("eboj", 1).start],
        [145.0; 3]
    );
}

#[test]
fn the_next_fetch_drops_a_fetched_flag_and_the_slot_stays_clear() {
    let study = Study::of(&[at(12), at(27)], &[]);
    let flag = study.once("eboj", 1);
    assert_eq!([flag.start, flag.end].map(|dot| study.value(&study.taps.px, dot)), [12, 27]);
    assert_eq!(study.spans(NOT_X_OF_SLOT_0, 0).last(), Some(&(flag.start..456.0)));
}

#[test]
fn one_object_at_a7_is_held_as_58_and_fires_ydug_alone() {
    let mut session = session(plain(&[at(0xA7)], &[]));
    for line in 1..8 {
        let study = Study::new(&mut session, 0, line);
        let (saved, fetched) = (study.once("care", 1).start, study.once("wuty", 1).start);
        assert_eq!(study.once(NOT_X_OF_SLOT_0, 0x58), saved..fetched);
        assert_eq!(study.spans(NOT_X_OF_SLOT_0, 0), [0.0..saved, fetched..456.0]);
        assert_eq!(study.once("ydug", 0), study.once("h0..7", 0xA7).start..fetched);
        assert!(study.never_moves("dydu") && study.word("dydu", 0.0) == 1);
        assert!(!study.spans("aror,h0..7", 1).is_empty(), "PX passes 0 while matches are enabled");
    }
}

#[test]
fn lcdc_bit_1_reaches_three_gates() {
    assert_eq!(readers("ff40_d1"), ["AROR", "WOXA", "XULA"]);
    assert_gates("AROR and2 XYLO AZEM\n AZEM and2 XYMU BYJO");
}

#[test]
fn with_objects_disabled_the_store_fills_and_nothing_is_fetched() {
    let study = Study::of(&[at(0), at(48), at(100)], &[("LCDC", 0x91), ("SCX", 2)]);
    assert!(["sprite_x_match", "teky", "wuty"].iter().all(|net| study.never_moves(net) && study.word(net, 0.0) == 0));
    assert_eq!((study.reading.stored.as_slice(), study.reading.mode3_dots), (&[0, 1, 2][..], 175));
    assert_eq!(study.shades(0..160), [0; 160]);
}
