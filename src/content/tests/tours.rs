//! Lessons, and following a line.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::board;
use crate::content::facts::Checker;
use crate::content::probes::first_half_when;
use crate::content::tour::{LONGEST_LESSON, Position, Tour};
use crate::content::{Block, library};
use crate::link::Link;

fn positions(tour: &Tour) -> Vec<Position> {
    std::iter::successors(Some(Position::default()), |&position| tour.next(position)).collect()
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
        library::boards().flat_map(|board| Tour::lessons(board).into_iter().map(move |tour| (board, tour)))
    {
        assert_eq!(tour.problems, [""; 0]);
        let forwards = positions(&tour);
        assert!(forwards.iter().filter(|position| position.revealed).count() >= 3, "{}", tour.title);
        assert!(forwards.windows(2).all(|pair| tour.previous(pair[1]) == Some(pair[0])));
        for position in forwards {
            let (link, _) = Link::parse(&tour.link(position, &Link::default()).to_string());
            let reloaded = Tour::lesson(link.board().unwrap(), link.param("lesson").unwrap()).unwrap();
            assert_eq!((link.board, reloaded.position(&link)), (Some(&*board.id), Some(position)));
            stops += 1;
        }
    }
    assert_eq!(stops, 65);
}

#[test]
fn a_written_lesson_travels_in_its_link() {
    let tour = Tour::written(sample()).unwrap();
    assert_eq!(tour.problems, [""; 0]);
    let revealed = tour.link(Position { step: 0, revealed: true }, &Link::default());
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
    assert!(Tour::follow(board("gng"), "250", 16..240, "").unwrap_err().contains("16 to 239"));
}

/// Each step's sheet, line and dot.
fn followed(address: &str, line: u32) -> Vec<String> {
    let (here, mut checker) = (Link::parse(address).0, Checker::default());
    let board = here.board().unwrap();
    let tour = Tour::follow(board, &line.to_string(), 0..240, "").unwrap();
    assert_eq!(tour.problems, [""; 0]);
    let stop = |position: Position| {
        let link = tour.link(position, &here);
        let found =
            link.param("until").map(|condition| first_half_when(board, &checker.line(&link), condition).unwrap());
        format!("{} {}:{}", board[link.sheet().unwrap()].name, link.line.unwrap(), found.or(link.half).unwrap() / 2)
    };
    positions(&tour).into_iter().map(stop).collect()
}

#[test]
fn a_line_is_followed_to_where_things_happen() {
    for address in ["#/commando?scene=one-sprite", "#/gng?scene=one-sprite"] {
        assert_eq!(followed(address, 100), ["5 98:264", "1 98:10", "3 98:13", "5 99:16", "5 100:264"]);
        assert_eq!(followed(address, 101), ["6 99:264", "1 99:10", "3 99:13", "6 100:16", "5 101:264"]);
    }
    assert_eq!(followed("#/dmg?scene=one-sprite", 44), ["6 44:0", "3 44:12", "3 44:82", "6 44:134", "8 44:145"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_makes_reading_a_lesson_fail(pieces in prop::collection::vec(prop::sample::select(vec![
        "## ", "# ", "[", "]", "(", ")", "#/commando/2", "@", "98", ":", "..", "?", "`", "```", "figure", "gates", "\n", "\n\n", "> ", "- ",
        "|", "---", "*", "7D", "é", "<b>", "!", "scene: edges\nat: 9\n", "## [A](#/commando/2)\n",
    ]), 0..40)) {
        if let Ok(tour) = Tour::written(&pieces.concat()) {
            prop_assert!(positions(&tour).into_iter().all(|position| tour.link(position, &Link::default()).sheet().is_some()));
        }
    }
}
