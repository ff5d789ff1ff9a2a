//! What is written on a screen, at every size.

use std::collections::BTreeSet;

use super::{FIRST, example_with};
use crate::circuit::draw::lettering::{Backing, Highlight, Label, Lettering, Owner, Value, View};
use crate::circuit::draw::text::{Style, Text};
use crate::circuit::draw::{Drawing, LAPTOP, check};
use crate::circuit::netlist::{Board, ChipId};
use crate::circuit::parts::PartKind;
use crate::package::{built_in, builtin};

fn drawings() -> Vec<Drawing<'static>> {
    let boards = built_in::IDS.iter().filter_map(|id| builtin(id));
    let all: Vec<_> = boards.flat_map(|board| board.sheet_ids().map(|sheet| Drawing::new(board, sheet))).collect();
    assert!(all.len() >= 29);
    all
}

fn title(drawing: &Drawing) -> String {
    format!("{} {}", drawing.placement.board.id, drawing.placement.board[drawing.placement.sheet].name)
}

fn at(pixels_per_step: f32) -> View {
    View { pixels_per_step, type_size: 1.0 }
}

fn picking(board: &Board, chip: ChipId) -> Highlight {
    Highlight { chips: vec![chip], nets: board.pins_of(chip).filter_map(|pin| board.connection(pin).net()).collect() }
}

fn texts(lettering: &Lettering) -> Vec<&Text> {
    lettering.labels.values().flatten().flat_map(Label::all_texts).collect()
}

fn words(lettering: &Lettering, style: Style) -> BTreeSet<&str> {
    texts(lettering).into_iter().filter(|text| text.style == style).map(|text| text.words.as_str()).collect()
}

fn assert_legible(lettering: &Lettering, view: View, place: &str) {
    let texts = texts(lettering);
    for (index, text) in texts.iter().enumerate() {
        assert!(text.size * view.pixels_per_step >= 9.0, "{place}: {text:?}");
        let struck = texts[..index].iter().find(|other| other.line_box().overlaps(text.line_box()));
        assert_eq!(struck, None, "{place}: {text:?}");
    }
}

#[test]
fn at_any_size_every_word_is_legible_and_touches_no_other() {
    for drawing in drawings() {
        let board = drawing.placement.board;
        let figures = &drawing.placement.figures;
        let highlight = picking(board, board[figures[figures.len() / 2].symbol].chip);
        for view in [1.5, 3.0, 4.4, 6.0, 8.5, 12.0, 14.0, 22.0, 60.0].map(at) {
            for highlight in [&Highlight::default(), &highlight] {
                let lettering = Lettering::for_screen(&drawing, view, highlight);
                assert_legible(&lettering, view, &format!("{} at {}", title(&drawing), view.pixels_per_step));
            }
        }
    }
}

#[test]
fn on_a_laptop_every_block_key_net_and_package_is_named() {
    let mut missing: Vec<String> = vec![];
    for drawing in drawings() {
        let (placement, view) = (&drawing.placement, drawing.fitted(LAPTOP));
        let (board, lettering) = (placement.board, Lettering::for_screen(&drawing, view, &Highlight::default()));
        let has = |owner: Owner, styles: &[Style]| {
            let mut texts = lettering.labels.get(&owner).into_iter().flatten().flat_map(Label::all_texts);
            texts.any(|text| styles.contains(&text.style) && text.size * view.pixels_per_step >= 10.0)
        };
        let mut lacks = |what: &str| missing.push(format!("{}: {what}", title(&drawing)));
        for (index, block) in placement.blocks.iter().enumerate() {
            block
                .heading()
                .filter(|_| !has(Owner::Caption(index), &[Style::Heading, Style::CoverHeading]))
                .map(&mut lacks);
        }
        let unnamed = placement.key_nets.iter().filter(|&&net| !has(Owner::Net(net), &[Style::NetName]));
        unnamed.for_each(|&net| lacks(&board[net].name));

        let symbols = board[placement.sheet].symbols.iter().copied();
        let packages: Vec<_> = symbols.filter(|&it| board[board[it].chip].part.kind == PartKind::Package).collect();
        let unnamed =
            packages.iter().filter(|&&it| !has(Owner::Symbol(it), &[Style::Designator, Style::OwnDesignator]));
        unnamed.for_each(|&symbol| lacks(&board[board[symbol].chip].name));
        let chips: BTreeSet<ChipId> = packages.iter().map(|&symbol| board[symbol].chip).collect();
        let has_purpose =
            |chip: &&ChipId| board[**chip].symbols.iter().any(|&it| has(Owner::Symbol(it), &[Style::Purpose]));
        let explained = chips.iter().filter(has_purpose).count();
        if 10 * explained < 9 * chips.len() {
            lacks(&format!("only {explained} of {} purposes", chips.len()));
        }
        let size = [drawing.circuit.width, drawing.circuit.height].map(|steps| steps * view.pixels_per_step);
        if size[0] < 0.75 * LAPTOP[0] || size[1] < 0.7 * LAPTOP[1] {
            lacks(&format!("{size:?} at {} pixels a step does not suit the window", view.pixels_per_step));
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_click_on_a_whole_sheet_names_the_chip_and_every_net_that_it_lights() {
    let mut missing: Vec<String> = vec![];
    for drawing in drawings() {
        let (board, view) = (drawing.placement.board, drawing.fitted(LAPTOP));
        for figure in drawing.placement.figures.iter().step_by(if board.id == "dmg" { 7 } else { 1 }) {
            let chip = board[figure.symbol].chip;
            let highlight = picking(board, chip);
            let lettering = Lettering::for_screen(&drawing, view, &highlight);
            let written: BTreeSet<&str> = texts(&lettering).into_iter().map(|text| text.words.as_str()).collect();
            let is_named = |net| {
                drawing.runs.iter().any(|(signal, _)| signal.nets.contains(net) && written.contains(&*signal.name))
            };
            let lit = highlight.nets.iter().filter(|net| drawing.placement.nets.contains_key(net));
            let unnamed = lit.filter(|net| !is_named(net)).map(|&net| &board[net].name);
            for name in unnamed.chain(Some(&board[chip].name).filter(|name| !written.contains(name.as_str()))) {
                missing.push(format!("{}, {}: {name}", title(&drawing), board[chip].name));
            }
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn earlier_clicks_and_zooms_leave_no_trace() {
    let board = builtin("dmg").unwrap();
    let sheet = board.sheet("4").unwrap();
    let used = Drawing::new(board, sheet);
    for (figure, view) in used.placement.figures.iter().step_by(40).zip([4.0, 4.0, 8.0].map(at).into_iter().cycle()) {
        let highlight = picking(board, board[figure.symbol].chip);
        let [again, fresh] = [&used, &Drawing::new(board, sheet)].map(|it| Lettering::for_screen(it, view, &highlight));
        assert_eq!((again.labels, again.closed), (fresh.labels, fresh.closed));
    }
}

#[test]
fn a_whole_sheet_on_a_phone_has_its_headings_and_boxes_named_and_little_else() {
    let board = builtin("commando").unwrap();
    let drawing = Drawing::new(board, board.sheet("2").unwrap());
    let lettering = Lettering::for_screen(&drawing, drawing.fitted([390.0, 300.0]), &Highlight::default());
    assert!(words(&lettering, Style::Designator).contains("7D") && !words(&lettering, Style::Heading).is_empty());
    assert_eq!(words(&lettering, Style::Purpose), BTreeSet::new());
}

#[test]
fn part_types_and_net_names_come_closer_and_pins_closest() {
    let board = example_with(&[(r#""wired""#, r#""key_nets": ["/LAST"], "wired""#)]);
    let drawing = Drawing::new(&board, FIRST);
    let [far, closer, closest] =
        [4.5, 8.0, 14.0].map(|it| Lettering::for_screen(&drawing, at(it), &Highlight::default()));
    assert_eq!(words(&far, Style::Purpose), ["digit", "nine"].into());
    assert_eq!(words(&far, Style::NetName), ["/LAST"].into());
    assert!(words(&far, Style::Part).is_empty() && words(&closer, Style::PinNumber).is_empty());
    assert!(words(&closer, Style::Part).contains("'161") && words(&closer, Style::NetName).contains("CLK"));
    let full = Lettering::full(&drawing);
    for style in [Style::Part, Style::PinName, Style::PinNumber, Style::NetName, Style::Strap] {
        assert_eq!(words(&closest, style), words(&full, style));
    }
}

#[test]
fn zoomed_right_in_nothing_is_left_out() {
    for drawing in drawings() {
        let (screen, full) =
            (Lettering::for_screen(&drawing, at(40.0), &Highlight::default()), Lettering::full(&drawing));
        for style in [Style::Designator, Style::Part, Style::PinName, Style::PinNumber, Style::NetName, Style::BusName]
        {
            let count = |lettering| texts(lettering).iter().filter(|text| text.style == style).count();
            assert!(
                count(&screen) >= count(&full),
                "{}: {style:?}, {} of {}",
                title(&drawing),
                count(&screen),
                count(&full)
            );
        }
    }
}

#[test]
fn a_block_with_readings_is_one_box_until_it_is_near_or_holds_the_selection() {
    let readings = r#""readings": [{"label": "count", "nets": "N0..3"},
        {"label": "left", "nets": "N0..3", "inverted": true, "means": {"0": "full"}}], "size""#;
    let board = example_with(&[(r#""size""#, readings)]);
    let drawing = Drawing::new(&board, FIRST);
    let far = Lettering::for_screen(&drawing, at(4.0), &Highlight::default());
    assert_eq!(far.closed, [0].into());
    assert!(words(&far, Style::Designator).is_empty() && words(&far, Style::OwnDesignator).is_empty());
    let labels = &far.labels[&Owner::Caption(0)];
    assert_eq!(labels[0].backing.unwrap().0, Backing::Cover);
    assert_eq!(labels[2].value.as_ref().unwrap().1, Value::Readings { block: 0, which: 0..2 });
    let block = &drawing.placement.blocks[0];
    assert_eq!([3, 15].map(|count| block.read(0..2, |_| count)), ["count 3, left 12", "full"]);

    assert!(Lettering::for_screen(&drawing, at(7.5), &Highlight::default()).closed.is_empty());
    assert!(Lettering::for_screen(&drawing, at(4.0), &picking(&board, board.chip("U1").unwrap())).closed.is_empty());
}

#[test]
fn a_key_net_or_reading_that_names_no_net_is_reported() {
    let readings = r#""readings": [{"label": "count", "nets": "M0..3"}], "size""#;
    let board = example_with(&[(r#""wired""#, r#""key_nets": ["/LOST"], "wired""#), (r#""size""#, readings)]);
    let problems = check(&board, FIRST).join("\n");
    assert!(problems.contains("key_nets") && problems.contains("/LOST") && problems.contains("M0"), "{problems}");
}
