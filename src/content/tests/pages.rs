//! Sweeps of everything in `content/`.

use std::collections::BTreeSet;

use super::board;
use crate::bench::scene::editing::records;
use crate::circuit::draw::{Drawing, Rect};
use crate::content::facts::Checker;
use crate::content::figure::{BoardViews, Control, Figure, View};
use crate::content::search::{Kind, search};
use crate::content::tour::Tour;
use crate::content::{Document, Inline, Reference, ReferenceKind, chips, library, plain};
use crate::link::{Link, Page};
use crate::package::builtin;

/// Every file but the glossary and the templates for following a line.
fn documents() -> Vec<(String, &'static Document)> {
    let read = |path: &str| {
        let name = path.strip_suffix(".md").unwrap();
        match name.split_once('/').and_then(|(id, name)| Some((crate::package::builtin(id)?, name))) {
            Some((board, name)) => library::document(Some(board), name),
            None => library::document(None, name),
        }
    };
    let of_board = |board: &'static crate::package::Package| {
        let in_folder = move |folder| board.source.list(folder).into_iter().map(move |name| format!("{folder}/{name}"));
        let names = ["stories", "sheets", "lessons"].into_iter().flat_map(in_folder).chain(["board.md".into()]);
        names.map(|name| format!("{}/{name}", board.id))
    };
    let general = library::Files::iter().map(String::from).filter(|path| path != "glossary.md");
    let paths = general.chain(crate::package::builtins().flat_map(of_board));
    paths.map(|path| (path.clone(), read(&path).unwrap())).collect()
}

fn references() -> Vec<(String, &'static Reference)> {
    let of = |(path, document): (String, &'static Document)| {
        document.references().into_iter().map(move |found| (path.clone(), found))
    };
    documents().into_iter().flat_map(of).collect()
}

fn figures() -> Vec<&'static Figure> {
    documents().iter().flat_map(|(_, document)| &document.sections).filter_map(|section| section.figure()).collect()
}

fn views() -> Vec<(&'static BoardViews, &'static View)> {
    let boards = figures().into_iter().flat_map(|figure| &figure.boards);
    boards.flat_map(|stage| stage.views.iter().map(move |view| (stage, view))).collect()
}

/// More may be written, but nothing may drop out of a sweep unnoticed.
#[track_caller]
fn assert_swept(found: usize, least: usize) {
    assert!(found >= least, "found {found} of at least {least}");
}

fn assert_none(problems: Vec<String>) {
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}

#[test]
fn every_file_is_reached_from_a_board() {
    let counts = |id: &str| {
        let board = board(id);
        assert!(board.sheet_ids().all(|sheet| library::has_sheet_page(board, sheet)));
        [library::stories(Some(board)).len(), board.sheets.len(), Tour::lessons(board).len()]
    };
    assert_eq!(["commando", "gng", "dmg"].map(counts), [[3, 9, 4], [3, 12, 4], [5, 23, 4]]);
    assert_eq!(library::stories(None).len(), 2);
    let introductions = 4;
    assert_eq!(documents().len(), 16 + 19 + 32 + 2 + introductions);
}

#[test]
fn every_sheet_is_behind_a_story_or_holds_only_its_surroundings() {
    for board in crate::package::builtins() {
        let stories = library::stories(Some(board));
        assert!(stories.iter().all(|story| story.sheets().len() == story.document.list("sheets").len()));
        let told: BTreeSet<_> = stories.iter().flat_map(library::Entry::sheets).collect();
        assert!(board.sheet_ids().all(|sheet| told.contains(&sheet) || board[sheet].name == "a1"), "{}", board.id);
    }
}

#[test]
fn every_link_leads_somewhere() {
    let named = |(path, document): (String, &Document)| {
        document.problems.iter().map(|problem| format!("{path}: {problem}")).collect::<Vec<_>>()
    };
    assert_none(documents().into_iter().flat_map(named).collect());
    for (path, Reference { link, .. }) in references() {
        assert_eq!(Link::parse(&link.to_string()), (link.clone(), vec![]), "{path}");
        if let Page::Story(name) = &link.page {
            assert!(library::story(link.board, name).is_some(), "{path}: {link}");
        }
    }
    let count = |kind: ReferenceKind| references().iter().filter(|(_, reference)| reference.kind == kind).count();
    let least = [
        (ReferenceKind::Chip, 618),
        (ReferenceKind::Net, 108),
        (ReferenceKind::Moment, 222),
        (ReferenceKind::Address, 58),
    ];
    least.into_iter().for_each(|(kind, least)| assert_swept(count(kind), least));
}

fn check_facts(id: &str) -> usize {
    let mut claims = references();
    claims.retain(|(_, reference)| reference.link.board == builtin(id));
    claims.sort_by_key(|(_, reference)| (reference.link.frame, reference.link.line));
    let mut checker = Checker::default();
    let wrong = claims
        .iter()
        .flat_map(|(path, claim)| checker.check(claim).into_iter().map(move |why| format!("{path}: {why}")));
    assert_none(wrong.collect());
    claims.iter().map(|(_, claim)| claim.facts.split_whitespace().count()).sum()
}

#[test]
fn what_is_said_of_commando_is_true() {
    assert_swept(check_facts("commando"), 150);
}

#[test]
fn what_is_said_of_ghosts_n_goblins_is_true() {
    assert_swept(check_facts("gng"), 85);
}

#[test]
fn what_is_said_of_the_game_boy_is_true() {
    assert_swept(check_facts("dmg"), 125);
}

#[test]
fn every_dotted_phrase_has_something_to_show() {
    let mut checker = Checker::default();
    let is_empty = |(path, Reference { kind, link, .. }): &(String, &Reference)| {
        let needs_picture = *kind == ReferenceKind::Moment && link.selection.is_empty() && !path.contains("/lessons/");
        needs_picture && !checker.session(link).rig.screen().lines.contains(&link.line.unwrap())
    };
    assert_none(
        references().into_iter().filter(is_empty).map(|(path, found)| format!("{path}: {}", found.link)).collect(),
    );
}

#[test]
fn a_false_fact_is_caught() {
    let text = r#"[a](@one-sprite/97:10 "/HIT=0") [b](@one-sprite/112..114:10 "/HIT=0")
[c](@one-sprite/100 "slots=4 nonsense=1")"#;
    let document = Document::parse(text, &Link::to(board("commando"), Page::Board));
    let mut checker = Checker::default();
    let wrong: Vec<usize> = document.references().iter().map(|claim| checker.check(claim).len()).collect();
    assert_eq!(wrong, [1, 1, 2]);
}

#[test]
fn a_link_that_names_a_line_or_a_dot_goes_there() {
    let blocks =
        documents().into_iter().flat_map(|(_, document)| &document.sections).flat_map(|section| &section.blocks);
    let mut named = 0;
    for inline in blocks.flat_map(|block| block.passages()).flatten().flat_map(Inline::flattened) {
        let Inline::Reference(reference, inside) = inline else { continue };
        let text = plain(inside).to_lowercase().replace(',', "");
        for pair in text.split(' ').collect::<Vec<&str>>().windows(2) {
            let target = match pair[0] {
                "line" | "lines" => reference.link.line.map(f64::from),
                "dot" => reference.link.half.map(|half| f64::from(half) / 2.0),
                _ => continue,
            };
            if let Ok(number) = pair[1].parse::<f64>() {
                assert_eq!(Some(number), target, "{text}");
                named += 1;
            }
        }
    }
    assert_swept(named, 39);
}

#[test]
fn every_figure_fits_its_board_and_can_be_worked() {
    let mut checker = Checker::default();
    for figure in figures() {
        let (caption, mut workable) = (&figure.caption, figure.lines.is_some() || figure.dots.is_some());
        workable |= !figure.controls.is_empty() || !figure.draggable.is_empty();
        for stage in &figure.boards {
            let session = checker.session(&stage.link);
            let (screen, timing, scene) = (session.rig.screen(), session.board.timing, session.scene());
            let (line, dot) = (stage.link.line.unwrap(), stage.link.half.unwrap() / 2);
            assert!(
                figure.lines.as_ref().is_none_or(|lines| lines.contains(&line) && *lines.end() < timing.lines),
                "{caption}"
            );
            assert!(
                figure.dots.as_ref().is_none_or(|dots| dots.contains(&dot) && *dots.end() < timing.dots + 8),
                "{caption}"
            );
            assert!(figure.draggable.iter().all(|&number| number < records(scene).len()), "{caption}");
            for control in &figure.controls {
                if let Control::Register(name, _) | Control::Bit { register: name, .. } = control {
                    assert!(screen.registers.iter().any(|(known, _)| known == name), "{caption}");
                }
            }
            for view in &stage.views {
                if let View::Picture(crop) | View::Compare(crop) = view {
                    assert!(crop.column + crop.width <= screen.width as u32, "{caption}");
                    assert!(
                        screen.lines.contains(&crop.line) && crop.line + crop.height <= screen.lines.end,
                        "{caption}"
                    );
                }
            }
        }
        assert!(workable && !caption.is_empty(), "{figure:?}");
    }
    assert_swept(figures().len(), 108);
}

#[test]
fn every_crop_is_small_enough_to_read() {
    let too_large = |(stage, view): (&BoardViews, &View)| {
        let (View::Sheet(sheet, symbols), Some(board)) = (view, stage.link.board) else { return None };
        let drawing = Drawing::new(board, *sheet);
        let area = symbols.iter().filter_map(|&symbol| drawing.symbol_bounds(symbol)).reduce(Rect::union).unwrap();
        let placed = symbols.iter().map(|&symbol| (&board[board[symbol].chip].name, board[symbol].at));
        (area.width > 720.0 || area.height > 400.0)
            .then(|| format!("{} × {}: {:?}", area.width, area.height, Vec::from_iter(placed)))
    };
    assert_none(views().into_iter().filter_map(too_large).collect());
}

#[test]
fn the_board_and_the_emulator_part_where_the_stories_say() {
    let mut checker = Checker::default();
    let mut compared = 0;
    for (stage, view) in views() {
        let View::Compare(crop) = view else { continue };
        let session = checker.session(&stage.link);
        let (shown, screen) = (session.frame(0).unwrap().pictures.remove(0), session.rig.screen());
        let emulated = crate::testing::family(session).draw_by_rule(session.scene(), shown.layer);
        let differing = (0..shown.pixels.len()).filter(|&index| shown.pixels[index] != emulated.pixels[index]);
        let lines: BTreeSet<u32> = differing.map(|index| screen.lines.start + (index / screen.width) as u32).collect();
        assert!(!lines.is_empty() && lines.iter().all(|line| (crop.line..crop.line + crop.height).contains(line)));
        compared += 1;
    }
    assert_eq!(compared, 3);
}

#[test]
fn search_finds_each_kind_of_thing() {
    let first = |query: &str, board: Option<&str>| {
        let hit = search(query, board.and_then(builtin)).remove(0);
        (hit.kind, hit.link.to_string())
    };
    assert_eq!(first("7d", Some("commando")), (Kind::Chip, "#/commando/2?chip=7D".into()));
    assert_eq!(first("7d", Some("gng")), (Kind::Chip, "#/gng/2?chip=7D".into()));
    assert_eq!(first("match", Some("gng")), (Kind::Net, "#/gng/1?net=/MATCH".into()));
    assert_eq!(first(" Fepo ", None), (Kind::Chip, "#/dmg/6?chip=FEPO".into()));
    assert_eq!(first("xymu.Q_N", None).1.split('?').nth(1), Some("net=mode3"));
    assert_eq!(search("7D.8", builtin("gng"))[0].excerpt("").split(';').next(), Some("7D has no pin 8 in use"));
    assert_eq!(first("'161", None), (Kind::Part, "#/parts/74LS161".into()));
    let prose = search("cocktail cabinet", None).into_iter().find(|hit| hit.kind == Kind::Page).unwrap();
    assert_eq!(prose.link.to_string(), "#/commando/story/how-sprites-work?section=two-lines-early");
    assert!(prose.excerpt("cocktail cabinet").contains("cocktail cabinet"));
    assert!(search("slot counter", builtin("commando")).iter().any(|hit| hit.name == "7D"));
    assert!(search("zzzz", None).is_empty() && search("  ", None).is_empty());
}

#[test]
fn chips_sort_by_number_and_filter_by_part() {
    let board = board("commando");
    let mut roms: Vec<_> = board.chip_ids().filter(|&chip| chips::matches(board, chip, "27128")).collect();
    roms = chips::sorted(board, roms, chips::Order::Name);
    let names: Vec<&str> = roms.iter().map(|&chip| board[chip].name.as_str()).collect();
    assert_eq!(names, ["7E", "7H", "8E", "8H", "9E", "9H", "10E", "10H"]);
    assert_eq!(chips::tally(board, roms), "6 chips");
}

#[test]
fn stories_run_on_from_board_to_board() {
    let [before, after] =
        library::neighbours(&Link::parse("#/gng/story/how-sprites-work").0).map(|page| page.unwrap().link.to_string());
    assert_eq!(
        (&*before, &*after),
        ("#/commando/story/where-accounts-differ", "#/gng/story/how-the-background-scrolls")
    );
    assert!(library::neighbours(&Link::parse("#/dmg/1/about").0)[0].is_none());
}
