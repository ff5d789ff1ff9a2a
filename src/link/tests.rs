use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::circuit::netlist::{ChipId, NetId};
use crate::package::Package;

fn commando() -> &'static Package {
    crate::package::builtin("commando").unwrap()
}

#[test]
fn every_route_and_parameter_is_written_as_it_was_read() {
    for text in [
        "#/",
        "#/commando",
        "#/commando/2",
        "#/commando/a1/about",
        "#/commando/chips",
        "#/commando/story/sprites",
        "#/story/compared",
        "#/parts",
        "#/parts/74LS161",
        "#/commando/2?chip=7D&chip=8D&net=/MATCH&fault=net:/MATCH=0&fault=7D=dead&flip=1&frame=9&line=98&dot=186.5",
        "#/commando/2?fault=bridge:OB0%2BOB1&scene=skirmish&cold=1&dot=2&at=9.3&dock=why&note=a+%26+b",
        "#/gng/7?reg=SCROLLX=300",
        "#/dmg/9?write=72:100:SCX=8&write=80:0:BGP=27",
    ] {
        let (link, notices) = Link::parse(text);
        assert_eq!((link.to_string().as_str(), notices), (text, vec![]));
    }
}

#[test]
fn other_spellings_reach_the_same_place() {
    for (typed, tidy) in [
        ("", "#/"),
        ("https://example.org/x/#/COMMANDO/A1/", "#/commando/a1"),
        ("#/commando?CHIP=7d&chip=7D", "#/commando/2?chip=7D"),
        ("#commando/2?net=%2Fmatch", "#/commando/2?net=/MATCH"),
        ("#/commando/2?net=OB0..2", "#/commando/2?net=OB0&net=OB1&net=OB2"),
        ("#/gng/7?reg=scrollx=0x10", "#/gng/7?reg=SCROLLX=16"),
        ("#/commando/2?chip=7D&amp;line=98&AMP;amp;dot=3&amp;", "#/commando/2?chip=7D&line=98&dot=3"),
        ("#/commando/2?View=UPRIGHT&dock=Why&scope=A1", "#/commando/2?dock=why&scope=a1&view=upright"),
    ] {
        let (link, notices) = Link::parse(typed);
        assert_eq!((link.to_string().as_str(), notices), (tidy, vec![]));
    }
}

#[test]
fn a_bad_link_opens_the_nearest_page_and_names_the_cause() {
    let too_long = format!("#/commando/2?chip={}", "x".repeat(read::LONGEST_LINK));
    for (typed, nearest, cause) in [
        ("#/pacman/2", "#/", "“pacman”"),
        ("#/story/ ", "#/", "“story”"),
        ("#/commando/2&chip=7D", "#/commando", "no sheet “2&chip=7d”"),
        ("#/commando/77", "#/commando", "no sheet “77”"),
        ("#/commando/77?chip=7D", "#/commando/2?chip=7D", "no sheet “77”"),
        ("#/commando/2/more", "#/commando/2", "no page “2/more”"),
        ("#/parts/68000", "#/parts", "no part “68000”"),
        ("#/commando/2?chip=99Z&line=5", "#/commando/2?line=5", "no chip “99Z”"),
        ("#/commando/2?net=NOPE", "#/commando/2", "no net “NOPE”"),
        ("#/commando/2?scene=nope", "#/commando/2", "no scene “nope”"),
        ("#/commando/2?fault=7D", "#/commando/2", "fault “7D”"),
        ("#/commando/2?line=999", "#/commando/2?line=261", "no line 999"),
        ("#/commando/2?dot=-3", "#/commando/2?dot=0", "no dot -3"),
        ("#/commando/2?frame=NaN", "#/commando/2", "“NaN”"),
        ("#/commando/2?flip=yes", "#/commando/2", "“yes”"),
        ("#/commando/2?at=99999999.1", "#/commando/2", "no time"),
        ("#/gng/7?reg=SCROLLX=9999", "#/gng/7", "up to 511, not 9999"),
        (&too_long, "#/commando/2", "characters long"),
    ] {
        let (link, notices) = Link::parse(typed);
        assert_eq!(link.to_string(), nearest);
        assert!(notices.len() == 1 && notices[0].contains(cause), "{nearest}: {notices:?}");
    }
}

#[test]
fn a_mistyped_parameter_is_left_out_and_what_was_meant_is_named() {
    for (typed, wanted) in [
        ("chp=7D", "A link has no parameter “chp”. Did you mean “chip”?"),
        ("colour=red", "A link has no parameter “colour”."),
        ("layer=sprite", "“layer” cannot be “sprite”. Did you mean “sprites”?"),
        ("layer=scroll", "“layer” cannot be “scroll”. It can be: sprites, mixed."),
        ("dock=analyzer", "“dock” cannot be “analyzer”. Did you mean “analyser”?"),
        ("view=uprigth", "“view” cannot be “uprigth”. Did you mean “upright”?"),
        ("scene=onesprite", "Commando has no scene “onesprite”. Did you mean “one-sprite”?"),
        ("pixel=58", "“pixel” is written pixel=X,LINE, with numbers, and not “58”."),
        ("zoom=NaN", "“zoom” is written zoom=DOTS, with numbers, and not “NaN”."),
    ] {
        let (mut link, mut notices) = Link::parse(&format!("#/commando/2?{typed}&line=5&watch=/HIT"));
        notices.extend(link.drop_mistakes());
        assert_eq!((&*link.to_string(), &*notices.join(" ")), ("#/commando/2?line=5&watch=/HIT", wanted));
    }
}

#[test]
fn a_link_that_names_only_a_place_keeps_the_rest() {
    let rest = "fault=3K=dead&scene=one-sprite&line=98&dot=10&data=1.AA&dock=why";
    let (sheet, about) = (format!("#/commando/2?chip=7D&{rest}"), format!("#/commando/2/about?chip=7D&{rest}"));
    for (here, clicked, reached) in [
        (&*sheet, "#/commando/2/about", &*about),
        (&format!("{about}&section=x"), "#/commando/2", &sheet),
        (&about, "#/commando?chip=8D", &sheet.replace("7D", "8D")),
        (&sheet, "#/commando", &format!("#/commando?{rest}")),
        (&sheet, "#/gng/2?chip=5H", "#/gng/2?chip=5H&scene=one-sprite&line=98&dot=10&dock=why"),
        (&sheet, "#/dmg/2", "#/dmg/2"),
        (&sheet, "#/commando/3?line=20", "#/commando/3?line=20"),
        ("#/gng/2?scene=priority-tile&line=190", "#/commando/2", "#/commando/2"),
    ] {
        assert_eq!(Link::parse(clicked).0.followed_from(&Link::parse(here).0).to_string(), reached);
    }
}

#[test]
fn a_puzzle_starts_with_its_scene_and_no_clue() {
    let probed = "#/commando/5?chip=5M&scene=crowded&line=9&hidden=2x&watch=P1_4&pixel=1,20&verdict=right&scope=5";
    assert_eq!(Link::parse(probed).0.without_clues().to_string(), "#/commando/1?scene=crowded&hidden=2x");
}

#[test]
fn every_chip_and_net_can_be_linked_to() {
    for board in crate::package::built_in::IDS.iter().filter_map(|id| crate::package::builtin(id)) {
        for selection in board.chip_ids().map(Selection::chip).chain(board.net_ids().map(Selection::net)) {
            let link = Link::to(board, Page::Board).showing(selection.clone());
            assert!(selection.home_sheets(board).contains(&link.sheet().unwrap()), "{link}");
            assert_eq!(Link::parse(&link.to_string()), (link, vec![]));
        }
    }
}

#[test]
fn steps_carry_across_lines_and_frames_and_stop_at_the_beginning() {
    let step = |(frame, line, half), stride, count| {
        let moment = Moment::new(frame, line, half).stepped(commando().timing, stride, count);
        (moment.frame, moment.line, moment.half)
    };
    assert_eq!(step((0, 261, 767), Stride::Half, 1), (1, 0, 0));
    assert_eq!(step((1, 0, 1), Stride::Dot, -1), (0, 261, 767));
    assert_eq!(step((0, 5, 770), Stride::Line, 1), (0, 6, 770));
    assert_eq!(step((3, 5, 7), Stride::Frame, -2), (1, 5, 7));
    assert_eq!(step((0, 5, 7), Stride::Frame, -1), (0, 5, 7));
    assert_eq!(step((0, 0, 0), Stride::Half, -1), (0, 0, 0));
}

#[test]
fn picking_again_takes_away() {
    let (chip, net) = (Selection::chip(ChipId(1)), Selection::net(NetId(2)));
    let both = chip.clone().toggled(&net);
    assert_eq!(both, Selection { chips: vec![ChipId(1)], nets: vec![NetId(2)] });
    assert_eq!(both.toggled(&chip), net);
}

#[test]
fn keys_reach_every_chip_of_a_sheet_and_follow_nets_both_ways() {
    let board = commando();
    let (sheet, mut selection) = (board.sheet("2").unwrap(), Selection::default());
    let mut seen = Selection::default();
    for _ in &board[sheet].symbols {
        selection = Selection::chip(selection.next_chip(board, sheet, true).unwrap());
        seen = seen.with(&selection);
    }
    assert!(board[sheet].symbols.iter().all(|&symbol| seen.chips.contains(&board[symbol].chip)));

    let (low, high, carry) = (board.chip("7D").unwrap(), board.chip("8D").unwrap(), board.net("SLOTC").unwrap());
    assert!(Selection::chip(low).neighbours(board, Towards::Loads).contains(&(high, carry)));
    assert!(Selection::chip(high).neighbours(board, Towards::Drivers).contains(&(low, carry)));
    assert_eq!(Selection::net(carry).neighbours(board, Towards::Drivers), [(low, carry)]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_typed_becomes_a_link_that_reads_back_cleanly(
        text in "#/(commando|gng|parts|story|x)(/(2|a1|about|chips|[ -~]{0,4})){0,2}\\?\
                 ((chip|net|fault|line|dot|frame|at|reg|flip|[ -~]{0,3})=(7D|/MATCH|[0-9.]{1,5}|\\PC{0,6})&){0,6}"
    ) {
        let (link, _) = Link::parse(&text);
        prop_assert_eq!(Link::parse(&link.to_string()), (link, vec![]));
    }
}

#[test]
fn a_pin_or_a_cell_names_a_net_and_opens_its_sheet() {
    let opened = |text: &str| {
        let (link, notices) = Link::parse(text);
        let sheets = link.selection.home_sheets(link.board.unwrap());
        assert!(sheets.contains(&link.sheet().unwrap()), "{text}");
        (link.to_string().split_once('?').unwrap().1.to_string(), notices.concat())
    };
    assert_eq!(opened("#/dmg?net=SACU"), ("net=clkpipe".into(), String::new()));
    assert_eq!(opened("#/dmg?net=xymu.q_n&fault=net:SACU.y=0").0, "net=mode3&fault=net:clkpipe=0");
    assert_eq!(
        opened("#/dmg/4?net=SACU.9"),
        ("chip=SACU".into(), "SACU has no pin 9 in use; it has in1, in2, y.".into())
    );
}
