//! The explorer's keys.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::stage::{Move, look};
use super::transport::LINE_INPUT;
use crate::circuit::netlist::{ChipPin, PinRef};
use crate::link::Towards;
use crate::ui::prelude::*;

const PAN_STEP: f32 = 80.0;

type KeyList = &'static [(&'static str, &'static str)];

pub const KEYS: [(&str, KeyList); 3] = [
    (
        "Time",
        &[
            ("↓ ↑", "Next and previous line"),
            (". ,", "Next and previous dot"),
            ("> <", "Half a dot"),
            ("] [", "Next and previous frame"),
            ("Space", "Play or pause"),
            ("G", "Go to a line"),
        ],
    ),
    (
        "Chips",
        &[
            ("C", "Next chip on the sheet; with Shift, previous"),
            ("I", "To the chip that drives an input"),
            ("O", "To a chip that reads an output"),
            ("N", "After I or O: the next such chip"),
            ("W", "Rewire a pin of the selected chip"),
            ("Shift", "With a click: add to the selection"),
            ("Esc", "Clear the selection"),
        ],
    ),
    (
        "Sheet",
        &[
            ("← →", "Previous and next sheet"),
            ("1…9", "That sheet"),
            ("Shift+arrows", "Pan"),
            ("+ − 0", "Zoom in, out, and to fit; 0 again shows the title block"),
            ("Z", "Zoom to the selection"),
            ("D E X", "Fold the bottom panels, the side, or both"),
        ],
    ),
];

/// Across and down.
pub fn arrow(event: &KeyboardEvent) -> Option<[i32; 2]> {
    let arrows = [("ArrowLeft", [-1, 0]), ("ArrowRight", [1, 0]), ("ArrowUp", [0, -1]), ("ArrowDown", [0, 1])];
    arrows.iter().find(|(key, _)| *key == event.key()).map(|(_, direction)| *direction)
}

/// Says whether the key was used.
pub fn key(event: &KeyboardEvent) -> bool {
    let (app, board) = (app(), app().live.board());
    let Some(sheet) = app.sheet.get() else { return false };
    let open = |sheet: Option<SheetId>| sheet.into_iter().for_each(|sheet| send(Msg::OpenSheet(sheet)));
    match (&*event.key().to_lowercase(), arrow(event)) {
        (_, Some(direction)) if event.shift_key() => look(Move::Pan(direction.map(|sign| -PAN_STEP * sign as f32))),
        (_, Some([0, down])) => send(Msg::Step(Stride::Line, down)),
        (_, Some([across, _])) => open(board.sheet_ids().find(|next| next.0 as i32 == sheet.0 as i32 + across)),
        (".", _) => send(Msg::Step(Stride::Dot, 1)),
        (",", _) => send(Msg::Step(Stride::Dot, -1)),
        (">", _) => send(Msg::Step(Stride::Half, 1)),
        ("<", _) => send(Msg::Step(Stride::Half, -1)),
        ("]", _) => send(Msg::Step(Stride::Frame, 1)),
        ("[", _) => send(Msg::Step(Stride::Frame, -1)),
        (" ", _) => send(Msg::Play(!app.playing.get())),
        ("g", _) => focus_line(),
        ("+" | "=", _) => look(Move::In),
        ("-", _) => look(Move::Out),
        ("0", _) => look(Move::Fit),
        ("z", _) => look(Move::Selection),
        ("d", _) => send(Msg::FoldDock(app.dock_open.get())),
        ("e", _) => send(Msg::FoldSide(app.side_open.get())),
        ("x", _) => send(Msg::TogglePanels),
        ("c", _) => show(app.selection.get().next_chip(board, sheet, !event.shift_key())),
        ("i", _) => follow(board, Towards::Drivers),
        ("o", _) => follow(board, Towards::Loads),
        ("n", _) => next_choice(event.shift_key()),
        ("w", _) => rewire(board),
        ("escape", _) if app.rewiring.get().is_some() => app.rewiring.set(None),
        ("escape", _) => send(Msg::Select(Selection::default())),
        (name, _) if board.sheet(name).is_some() => open(board.sheet(name)),
        _ => return false,
    }
    true
}

fn focus_line() {
    if let Some(input) = document().get_element_by_id(LINE_INPUT).map(JsCast::unchecked_into::<HtmlElement>) {
        _ = input.focus();
    }
}

fn rewire(board: &Package) {
    match app().selection.get().symbols(board).last() {
        Some(&symbol) => app().rewiring.set(Some(ChipPin::of(board, PinRef { symbol, pin: 0 }))),
        None => send(Msg::Notify("Select a chip first. W then changes its pins.".into())),
    }
}

fn show(chip: Option<ChipId>) {
    if let Some(chip) = chip {
        send(Msg::Show(Selection::chip(chip)));
    }
}

/// Where the last I or O could have led.
#[derive(Default)]
struct Choices(RefCell<Vec<ChipId>>);

fn follow(board: &Package, towards: Towards) {
    let choices: Vec<ChipId> = app().selection.get().neighbours(board, towards).iter().map(|&(chip, _)| chip).collect();
    if choices.is_empty() {
        return send(Msg::Announce("No chip lies that way.".into()));
    }
    show(choices.first().copied());
    global::<Choices>().0.replace(choices);
}

fn next_choice(backwards: bool) {
    let (choices, selection) = (global::<Choices>().0.borrow().clone(), app().selection.get());
    let here = choices.iter().position(|chip| selection.chips == [*chip]);
    let next = here.map(|here| choices[(here + if backwards { choices.len() - 1 } else { 1 }) % choices.len()]);
    show(next.filter(|chip| chip.index() < app().live.board().chips.len()));
}
