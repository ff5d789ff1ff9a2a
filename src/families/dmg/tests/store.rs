//! The scan and the ten slots that it fills.

use super::wiring::*;
use super::*;
use crate::families::dmg::reading::Mode;

const COUNTER: &str = "bese,cuxy,bego,dybe";

fn twelve() -> Study {
    Study::of(&[200, 255, 168, 0, 90, 80, 70, 60, 50, 40, 30, 20].map(at), &[])
}

#[test]
fn the_first_ten_y_matches_are_stored_whatever_their_x() {
    let study = twelve();
    assert_eq!(study.reading.stored, (0..10).collect::<Vec<u8>>());
    assert_eq!(study.reading.dropped().collect::<Vec<u8>>(), [10, 11]);
    assert_eq!(study.reading.fetches.iter().map(|fetch| fetch.entry).collect::<Vec<u8>>(), [3, 9, 8, 7, 6, 5, 4]);
}

#[test]
fn every_slot_reads_back_its_entry_row_and_x() {
    let object = |slot: u8| [Object::default(), Object { y: TOP - slot, ..at(9 + 17 * slot) }];
    let study = Study::of(&(0..10).flat_map(object).collect::<Vec<Object>>(), &[("LCDC", 0x97)]);
    for (number, slot) in (0..).zip(&study.taps.slots) {
        let held = [&slot.index, &slot.row, &slot.not_x].map(|tap| study.value(tap, 84.0));
        assert_eq!(held, [2 * number + 1, number + 1, !(9 + 17 * number)]);
    }
}

#[test]
fn index_row_and_x_have_separate_copies_of_one_strobe() {
    let study = twelve();
    let strobes = ["save_sprite_num3", "save_sprite_y3", "save_sprite_x3"];
    let latches = strobes.map(|strobe| readers(strobe).into_iter().map(kind).collect::<Vec<&str>>());
    assert_eq!(latches, [vec!["dlatch_ee"; 6], vec!["dlatch_ee"; 4], vec!["drlatch_ee"; 8]]);
    assert!(readers(strobes[0]).iter().all(|latch| net(latch, "d").starts_with("oam_render_a")));
    assert!(strobes.iter().all(|strobe| study.once(strobe, 1) == (8.5..9.5)));
}

#[test]
fn care_and_foco_make_the_strobe_of_slot_3() {
    assert_gates(
        "CARE and3 XOCE CEHA GESE
         DYTY not_x2 CARE
         FOCO nand4 FYCU FONE CAPE CAXU
         FYCU not_x1 EDEN
         EDEN not_x1 BESE
         FONE not_x1 CYPY
         CYPY not_x1 CUXY
         CAPE not_x1 BEGO
         CAXU not_x1 DYBE
         GUVE or2 DYTY FOCO
         GUSA not_x1 GUVE
         FEKA not_x1 GUSA
         EBEB not_x1 FEKA",
    );
    assert_eq!(
        [net("GESE", "y"), net("DYTY", "y"), net("EBEB", "y")],
        ["sprite_y_match", "sprite_save_en_n", "save_sprite_num3"]
    );
    let study = twelve();
    assert_eq!(study.once("foco", 0), study.once(COUNTER, 3));
}

#[test]
fn a_ripple_counter_steps_once_for_each_stored_object_and_stays_at_ten() {
    assert_eq!(["BESE", "CUXY", "BEGO", "DYBE"].map(|cell| source(cell, "clk")), ["CAKE", "BESE", "CUXY", "BEGO"]);
    assert_gates("BAKY and2 CUXY DYBE\n CAKE or2 BAKY DEZY");
    let study = twelve();
    let verdicts: Vec<(u8, Option<usize>)> =
        study.reading.scan[..12].iter().map(|seen| (seen.count, seen.slot)).collect();
    assert_eq!(verdicts, (0..10).map(|slot| (slot, Some(slot.into()))).chain([(10, None); 2]).collect::<Vec<_>>());
    assert_eq!((study.once(COUNTER, 10), study.spans("cake", 0).len()), (22.0..456.0, 10));
}

#[test]
fn atej_clears_both_counters() {
    assert_gates("AZYB not_x1 ATEJ\n ANOM nor2 ATEJ ATAR");
    assert_eq!(readers("azyb"), ["BEGO", "BESE", "CUXY", "DYBE"]);
    assert!("YFEL WEWY GOSO ELYN FAHA FONY".split(' ').all(|cell| source(cell, "r_n") == "ANOM"));
    let study = twelve();
    assert_eq!(
        [455.5, 456.0].map(|dot| [COUNTER, "oam_parse_a2..7"].map(|nets| study.word(nets, dot))),
        [[10, 39], [0, 0]]
    );
}

#[test]
fn the_path_through_the_y_adder_is_deep_but_not_the_deepest() {
    let path = longest_path("MUWY", "EBEB").unwrap();
    assert_eq!((path.len(), path.iter().filter(|cell| kind(cell) == "full_add").count()), (18, 8));
    assert_eq!(longest_path("CENO", "FAMU").unwrap().len(), 21);
}

#[test]
fn the_write_enable_waits_for_xoce_and_not_for_the_adder() {
    let study = Study::of(&[Object::default(), Object::default(), Object::default(), at(48)], &[]);
    let strobe = study.once("save_sprite_x0", 1);
    assert!(study.high("xoce").contains(&strobe));
    assert!(study.high("sprite_y_match").iter().any(|span| span.start == strobe.start - 0.5));
}

#[test]
fn x_passes_two_ranks_of_latches_on_its_way_to_the_store() {
    for (bit, latch) in "XYKY YRUM YSEX YVEL WYNO CYRA ZUVE ECED".split(' ').enumerate() {
        assert_eq!([net(latch, "d"), net(latch, "ena")], [format!("oam_a_d{bit}_n").as_str(), "oam_data_latch"]);
    }
    assert_eq!(net("YDYV", "ena"), "oam_data_latch");
    assert_eq!([kind("YLOR"), source("YLOR", "d"), source("YLOR", "ena")], ["dlatch_ee", "XYKY", "WAJY"]);
    assert_eq!([source("ZAGO", "in"), source("XEPE", "d")], ["YLOR", "ZAGO"]);
}

#[test]
fn a_slot_is_reset_by_atej_by_its_flag_or_by_the_lcd_being_off() {
    assert_gates("ABAK or2 ATEJ AMYG\n AMYG not_x1 XAPO");
    let mut session = session(plain(&[at(48)], &[]));
    assert_eq!(Study::new(&mut session, 0, 0).once("sprite_rst0", 0), 0.0..3.5);
    assert_eq!(Study::new(&mut session, 0, 1).spans("sprite_rst0", 0), [0.0..1.0, 145.0..456.0]);
}

#[test]
fn the_vertical_blank_has_no_atej_so_line_0_clears_the_store_itself() {
    assert_gates("ABOV and2 SELA ALES\n ALES not_x1 XYVO");
    let leftover = Object { y: TOP + 143, ..at(200) };
    let mut session = session(plain(&[at(48), leftover], &[]));
    for line in 144..154 {
        let study = Study::new(&mut session, 0, line);
        assert!(study.never_moves("atej") && study.high("vclk") == [0.0..3.0, 455.0..456.0], "line {line}");
        assert_eq!(study.value(&study.taps.slots[0].not_x, 455.0), !200);
    }
    let study = Study::new(&mut session, 1, 0);
    assert_eq!((study.once("atej", 1), study.value(&study.taps.slots[0].not_x, 0.0)), (0.0..1.0, 0));
    assert_eq!(study.reading.stored, [0]);
}

#[test]
fn the_first_line_after_switching_on_has_no_scan() {
    let mut session = session(plain(&[at(48)], &[]));
    let first = Study::new(&mut session, 0, 0);
    assert!(["oam_parsing", "care", "oam_data_latch"].iter().all(|net| first.high(net).is_empty()));
    assert_eq!(
        first.reading.modes.iter().map(|(mode, _)| *mode).collect::<Vec<Mode>>(),
        [Mode::Reset, Mode::Idle, Mode::Draw, Mode::Idle]
    );
    assert_eq!((first.once("mode3", 1).start, first.shades(40..48)), (82.0, vec![0; 8]));
    let second = Study::new(&mut session, 0, 1);
    assert_eq!(second.shades(40..48), [3; 8]);
    assert!(second.high("oam_data_latch").contains(&(140.0..141.0)), "a fetch opens the latches too");
}
