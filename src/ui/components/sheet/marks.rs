//! Puts levels, values, the highlight and faults on a drawing. Style and paint are what cost time,
//! so an element is touched only when it changes.

use std::collections::BTreeSet;

use wasm_bindgen::JsCast;
use web_sys::Element;

use super::pick::nets_named;
use crate::draw::Value;
use crate::sim::{Fault, Level, Recording, Time};
use crate::ui::prelude::*;

/// An element, the classes that it was drawn with, and those that it has been given since.
struct Marked<Id> {
    id: Id,
    element: Element,
    drawn: String,
    highlight: Vec<&'static str>,
    level: &'static str,
}

impl<Id> Marked<Id> {
    fn find(svg: &Element, attribute: &str, id: impl Fn(&str) -> Option<Id>) -> Vec<Self> {
        let mark = |element: Element| {
            let (id, drawn) = (id(&element.get_attribute(attribute)?)?, element.get_attribute("class")?);
            Some(Self { id, element, drawn, highlight: vec![], level: "" })
        };
        let found = svg.query_selector_all(&format!("[{attribute}]")).expect("a valid selector");
        (0..found.length()).filter_map(|index| mark(found.item(index)?.unchecked_into())).collect()
    }

    fn highlight(&mut self, classes: &[(&'static str, bool)]) {
        let classes: Vec<&str> = classes.iter().filter(|(_, on)| *on).map(|(class, _)| *class).collect();
        if self.highlight != classes {
            self.highlight = classes;
            self.write();
        }
    }

    fn set_level(&mut self, level: &'static str) {
        if std::mem::replace(&mut self.level, level) != level {
            self.write();
        }
    }

    fn write(&self) {
        let classes = format!("{} {} {}", self.drawn, self.highlight.join(" "), self.level);
        _ = self.element.set_attribute("class", classes.trim_end());
    }
}

pub fn keep_marked(svg: &Element, live: Live, values: Vec<Value>, selection: Signal<Selection>) {
    let board = live.board();
    let nets = StoredValue::new_local(Marked::find(svg, "data-net", |name| board.net(name)));
    let mut symbols = Marked::find(svg, "data-chip", |name| board.chip(name));
    let mut buses = Marked::find(svg, "data-nets", |names| Some(nets_named(board, names)));
    let mut values = Marked::find(svg, "data-value", |index| {
        Some((values.get(index.parse::<usize>().ok()?)?.clone(), String::new()))
    });

    let root = svg.clone();
    Effect::new(move || {
        if !live.is_of(board) {
            return;
        }
        let (selection, hover) =
            (selection.get(), if live.is_explorer() { app().hover.get() } else { Selection::default() });
        let faults = if live.is_explorer() { app().faults.get() } else { live.setup.get().faults };
        let (faulty, lit) = (faulty_parts(board, &faults), selection.lit_nets(board));
        let driven = selection.driven_nets(board);
        nets.update_value(|nets| {
            for net in nets {
                let is_output = driven.contains(&net.id);
                net.highlight(&[
                    ("lit", lit.contains(&net.id)),
                    ("output", is_output),
                    ("input", !is_output && lit.contains(&net.id) && !selection.nets.contains(&net.id)),
                    ("previewed", hover.nets.contains(&net.id)),
                    ("faulty", faulty.nets.contains(&net.id)),
                ]);
            }
        });
        for bus in &mut buses {
            let has = |nets: &BTreeSet<NetId>| bus.id.iter().any(|net| nets.contains(net));
            let (is_lit, is_output) = (has(&lit), has(&driven));
            let is_input = is_lit && !is_output && !bus.id.iter().any(|net| selection.nets.contains(net));
            bus.highlight(&[("lit", is_lit), ("output", is_output), ("input", is_input)]);
        }
        for symbol in &mut symbols {
            symbol.highlight(&[
                ("selected", selection.chips.contains(&symbol.id)),
                ("previewed", hover.chips.contains(&symbol.id)),
                ("faulty", faulty.chips.contains(&symbol.id)),
            ]);
        }
        _ = root.class_list().toggle_with_force("has-selection", !selection.is_empty());
    });

    Effect::new(move || {
        let (line, time) = (live.line.get().filter(|_| live.is_of(board)), live.time.get());
        let recording = line.as_ref().map(|line| &line.recording);
        let class = |net: NetId| recording.map_or("", |recording| level_class(recording.level(net, time)));
        nets.update_value(|nets| nets.iter_mut().for_each(|net| net.set_level(class(net.id))));
        for Marked { id: (value, shown), element, .. } in &mut values {
            let text = recording.map_or_else(String::new, |recording| spelt(board, value, recording, time));
            if *shown != text {
                element.set_text_content(Some(&text));
                *shown = text;
            }
        }
    });
}

/// A chip that has let go of a bus does not show what others put on it.
fn spelt(board: &Board, Value { nets, symbol }: &Value, recording: &Recording, time: Time) -> String {
    if symbol.is_some_and(|symbol| recording.is_switched_off(&board[symbol], time)) {
        "off".into()
    } else if nets.iter().all(|&net| recording.level(net, time) == Level::FloatingHigh) {
        "Z".into()
    } else {
        hex(recording.word(nets, time), nets.len())
    }
}

fn faulty_parts(board: &Board, faults: &[Fault]) -> Selection {
    let parts = |fault: &Fault| match *fault {
        Fault::StuckNet(net, _) => Selection::net(net),
        Fault::StuckPin(pin, _) => Selection::chip(board[pin.symbol].chip),
        Fault::Dead(chip) => Selection::chip(chip),
        Fault::Bridge(a, b) => Selection { chips: vec![], nets: vec![a, b] },
    };
    faults.iter().fold(Selection::default(), |all, fault| all.with(&parts(fault)))
}
