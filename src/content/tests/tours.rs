//! Lessons, and following a line.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::board;
use crate::bench::Layer;
use crate::content::condition::{Condition, first_half_when};
use crate::content::facts::Checker;
use crate::content::tour::{self, LONGEST_LESSON, Position, Tour};
use crate::content::{Block, library, text_of};
use crate::families::capcom::rig::NO_SPRITE;
use crate::link::Link;

fn positions(tour: &Tour) -> Vec<Position> {
    tour.positions().collect()
}

fn sample() -> &'static str {
    let page = library::story(None, "teach").unwrap().document;
    let editor = |block: &'static Block| if let Block::Editor(text) = block { Some(text.as_str()) } else { None };
    page.sections.iter().flat_map(|section| &section.blocks).find_map(editor).unwrap()
}

#[test]
fn every_lesson_runs_both_ways_and_survives_a_reload() {
    let mut stops = 0;
    for (board, tour) in
        crate::package::builtins().flat_map(|board| Tour::lessons(board).into_iter().map(move |tour| (board, tour)))
    {
        assert_eq!(tour.problems, [""; 0]);
        let forwards = positions(&tour);
        let is_challenge = tour.steps.iter().all(|step| step.goal().is_some());
        assert!(is_challenge || forwards.iter().filter(|position| position.revealed).count() >= 3, "{}", tour.title);
        assert!(forwards.windows(2).all(|pair| tour.previous(pair[1]) == Some(pair[0])));
        for position in forwards {
            let (link, _) = Link::parse(&tour.link(position, &Link::default()).to_string());
            let reloaded = Tour::lesson(link.board.unwrap(), link.param("lesson").unwrap()).unwrap();
            assert_eq!((link.board, reloaded.position(&link)), (Some(board), Some(position)));
            stops += 1;
        }
    }
    assert_eq!(stops, 71);
}

#[test]
fn a_written_lesson_travels_in_its_link() {
    let tour = Tour::written(sample()).unwrap();
    assert_eq!(tour.problems, [""; 0]);
    let revealed = tour.link(Position { revealed: true, ..Position::default() }, &Link::default());
    assert_eq!(revealed.half, Some(480));
    let packed = revealed.param("lesson").unwrap();
    assert_eq!(Tour::lesson(board("dmg"), packed).unwrap(), tour);
    assert!(Tour::lesson(board("dmg"), &packed[..packed.len() - 8]).unwrap_err().contains("cut short"));
}

#[test]
fn a_lesson_saved_on_windows_with_whole_addresses_reads_the_same() {
    let pasted = format!("\u{FEFF}{}", sample().replace('\n', "\r\n").replace("(#/", "(https://example.org/app/#/"));
    let (pasted, clean) = (Tour::written(&pasted).unwrap(), Tour::written(sample()).unwrap());
    assert_eq!((pasted.title, pasted.steps), (clean.title, clean.steps));
}

#[test]
fn a_lesson_that_cannot_run_says_why() {
    assert!(Tour::written("# Only a title").unwrap_err().contains("at least one step"));
    assert!(Tour::written("## [A](#/commando/2?chip=99Z)").unwrap_err().contains("no chip “99Z”"));
    assert!(Tour::written(&"x".repeat(LONGEST_LESSON + 1)).unwrap_err().contains("32 KB"));
    assert!(Tour::lesson(board("gng"), "../board").unwrap_err().contains("no lesson"));
    assert!(Tour::follow(board("gng"), "250", "").unwrap_err().contains("16 to 239"));
}

#[test]
fn the_editor_names_each_mistake_and_no_other() {
    let step = |parameters: &str| format!("## [A](#/commando/2?{parameters})\n\nSee [7D].\n\n");
    for (text, wanted) in [
        (step("panels=slot"), "In “A”: Commando has no panel “slot”. Its panels are monitor,"),
        (step("panels=monitor,scan"), "no panel “scan”"),
        (step("panel=slots"), "Did you mean “panels”?"),
        (step("lnie=9"), "Did you mean “line”?"),
        (step("until=/HITT=0"), "no net “/HITT”"),
        (step("until=/HIT"), "needs the form NET=VALUE"),
        (step("until=dot>=400"), "the dots are 0 to 391"),
        (step("until=/HIT=2"), "takes the values 0 to 1"),
        (step("picture=200,100,99,20"), "only columns 0 to 255"),
        (step("data=1.AA"), "damaged"),
        (step("") + &step("line=999"), "The step “A” is left out. There is no line 999; the nearest is line 261."),
        (step("") + "## B", "The step “B” is left out. Its heading needs a link"),
        (format!("# One\n\n{}# Two", step("")), "“# Two” is left out"),
        (step("") + "> a\n>\n> b\n\nc\n\n> d\n>\n> e", "only one question"),
        (step("") + "> a\n>\n> [b](@98?panels=tile)", "no panel “tile”"),
    ] {
        let problems = Tour::written(&text).unwrap().problems;
        assert!(problems.len() == 1 && problems[0].contains(wanted), "{text}: {problems:?}");
    }
    assert_eq!(Tour::written(&step("panels=Slots,+monitor&live=records&until=OB2..8!=$5")).unwrap().problems, [""; 0]);
    assert!(!Tour::written(&step("line=999")).unwrap_err().contains("at least one step"));
    let tour = Tour::written(&format!("# One\n\nFirst words.\n\n{}# Two", step(""))).unwrap();
    assert_eq!((&*tour.title, &*text_of(&tour.steps[0].blocks)), ("One", "First words. See 7D."));
}

#[test]
fn every_lesson_opens_in_the_editor_as_it_runs() {
    for lesson in crate::package::builtins().flat_map(Tour::lessons) {
        let text = Tour::text(lesson.editor().unwrap().param("lesson").unwrap()).unwrap();
        let copy = Tour::written(&text).unwrap();
        assert_eq!((&copy.problems, &copy.steps[1..]), (&vec![], &lesson.steps[1..]));
        assert_eq!(Tour::text(copy.start().param("lesson").unwrap()), Ok(text));
    }
}

#[test]
fn every_chip_that_a_step_names_is_selected_on_its_sheet() {
    let followed = |board| [100, 101].map(|line| Tour::follow(board, &line.to_string(), "").unwrap());
    let (mut named, mut missing) = (0, vec![]);
    for tour in crate::package::builtins().flat_map(|board| Tour::lessons(board).into_iter().chain(followed(board))) {
        for at in tour.positions().flat_map(|at| [at, Position { otherwise: true, ..at }]) {
            let (step, link) = (tour.step(at), tour.step(at).link(at.revealed));
            let board = link.board.unwrap();
            let chips = step.named(at.revealed).into_iter().flat_map(|named| named.selection.chips);
            for chip in chips.inspect(|_| named += 1).chain(link.selection.chips.clone()) {
                if !link.selection.chips.contains(&chip) || !board.sheets_of_chip(chip).contains(&link.sheet().unwrap())
                {
                    missing.push(format!("{}: {} is not shown by {link}", step.title, board[chip].name));
                }
            }
        }
    }
    assert!(named >= 20 && missing.is_empty(), "{named}: {missing:#?}");
}

#[test]
fn a_number_that_a_caption_states_is_read_out_as_it_is_spelt() {
    let text = "## [A](#/commando/1?line=98 \"DE0..7=100 VA0..7=155 OB2..8=5 /HIT=0\")\n\nY is 100, plus $9B, not 0.";
    let readouts = Tour::written(text).unwrap().steps[0].readouts(false);
    assert_eq!(Vec::from_iter(readouts.iter().map(|probe| probe.text(155))), ["155", "$9B"]);
}

#[test]
fn the_reader_keeps_their_place_on_another_board_and_after_following_a_line() {
    let (lesson, elsewhere) = (Tour::lesson(board("dmg"), "ten-slots").unwrap(), Link::parse("#/gng/2?chip=5H").0);
    let at = Position { step: 2, ..Position::default() };
    let here = lesson.link(at, &Link::parse("#/dmg/1?present=1").0);
    let away = tour::carried(elsewhere.clone(), &here);
    assert_eq!(away.to_string(), "#/gng/2?chip=5H&lesson=ten-slots&present=1&step=3");
    assert!(Tour::lesson(board("gng"), "ten-slots").unwrap().is_left_by(at, &away) && !lesson.is_left_by(at, &here));

    let follow = Tour::follow(board("dmg"), "44", "").unwrap();
    let following = follow.link(at, &tour::following(&here, 44));
    assert_eq!(follow.link(at, &tour::carried(elsewhere, &following)), following);
    assert_eq!(tour::resumed(&following), Some(here));
}

/// Each step's sheet, line and dot, or "otherwise" where what it waits for does not happen.
fn followed(address: &str, line: u32) -> Vec<String> {
    let (here, mut checker) = (Link::parse(address).0, Checker::default());
    let board = here.board.unwrap();
    let tour = Tour::follow(board, &line.to_string(), "").unwrap();
    assert_eq!(tour.problems, [""; 0]);
    let stop = |position: Position| {
        let link = tour.link(position, &here);
        let conditions = Condition::parse_all(board, link.params("until")).unwrap();
        assert_eq!(conditions.is_empty(), tour.step(position).otherwise.is_none());
        let half = if conditions.is_empty() { link.half } else { first_half_when(&checker.line(&link), &conditions) };
        let sheet = &board[link.sheet().unwrap()].name;
        half.map_or("otherwise".into(), |half| format!("{sheet} {}:{}", link.line.unwrap(), half / 2))
    };
    positions(&tour).into_iter().map(stop).collect()
}

#[test]
fn a_line_is_followed_to_where_things_happen() {
    for address in ["#/commando?scene=one-sprite", "#/gng?scene=one-sprite"] {
        assert_eq!(followed(address, 108), ["5 106:256", "1 106:10", "3 106:13", "5 107:16", "5 108:186"]);
        assert_eq!(followed(address, 109), ["6 107:256", "1 107:10", "3 107:13", "6 108:16", "5 109:186"]);
    }
    assert_eq!(followed("#/dmg?scene=one-sprite", 44), ["6 44:0", "3 44:12", "3 44:80", "6 44:134", "8 44:145"]);
}

#[test]
fn the_last_step_stops_at_the_first_sprite_pixel_even_at_the_right_edge() {
    for address in ["#/commando?scene=edges", "#/gng?scene=edges"] {
        let (here, mut checker) = (Link::parse(address).0, Checker::default());
        let frame = checker.session(&here).frame(0).unwrap();
        let (sprites, top) = (frame.picture(Layer::Sprites).unwrap(), checker.session(&here).rig.screen().lines.start);
        for line in 99..=116 {
            let tour = Tour::follow(here.board.unwrap(), &line.to_string(), "").unwrap();
            let link = tour.link(Position { step: 4, ..Position::default() }, &here);
            let conditions = Condition::parse_all(here.board.unwrap(), link.params("until")).unwrap();
            let found = first_half_when(&checker.line(&link), &conditions).map(|half| half as usize / 2);
            let row = sprites.pixels.chunks(sprites.width).nth((line - top) as usize).unwrap();
            assert_eq!(found, row.iter().position(|&raw| raw != NO_SPRITE).map(|x| 136 + x), "{address}, line {line}");
        }
    }
}

#[test]
fn a_step_gives_way_on_a_line_where_its_caption_would_be_false() {
    let gave_way = |address, line| Vec::from_iter(followed(address, line).iter().map(|stop| stop == "otherwise"));
    for address in ["#/commando?scene=one-sprite", "#/gng?scene=one-sprite"] {
        assert_eq!(gave_way(address, 17), [true; 5]);
        assert_eq!(gave_way(address, 18), [false, true, true, true, true]);
    }
    assert_eq!(gave_way("#/commando?scene=bank-3", 100), [false, false, false, false, true]);
    assert_eq!(gave_way("#/dmg?scene=one-sprite", 100), [false, true, true, true, true]);
    assert_eq!(gave_way("#/dmg?scene=objects-off", 44), [false, false, false, true, true]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None,
        ..ProptestConfig::default() })]

    #[test]
    fn no_text_makes_reading_a_lesson_fail(pieces in prop::collection::vec(prop::sample::select(vec![
        "## ", "# ", "[", "]", "(", ")", "#/commando/2", "@", "98", ":", "..", "?", "`", "```", "figure", "gates",
            "\n", "\n\n", "> ", "- ",
        "|", "---", "*", "7D", "é", "<b>", "!", "scene: edges\nat: 9\n", "## [A](#/commando/2)\n",
    ]), 0..40)) {
        if let Ok(tour) = Tour::written(&pieces.concat()) {
            prop_assert!(positions(&tour).into_iter().all(|position| tour.link(position,
                &Link::default()).sheet().is_some()));
        }
    }
}
