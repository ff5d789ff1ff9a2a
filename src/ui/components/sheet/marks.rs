//! Puts levels, the highlight and faults on a drawing. Style and paint are what cost time,
//! so an element is touched only when it changes.

use std::collections::BTreeSet;

use web_sys::Element;

use super::drawn::{Drawn, elements};
use crate::bench::Halt;
use crate::circuit::draw::lettering::Owner;
use crate::circuit::netlist::SymbolId;
use crate::circuit::parts::PartKind;
use crate::circuit::sim::Fault;
use crate::ui::components::level::level_class;
use crate::ui::state::prelude::*;

/// An element, and the classes that it has been given since it was drawn.
struct Marked<Id> {
    id: Id,
    element: Element,
    /// Its own classes, read when they are first needed.
    drawn: Option<String>,
    highlight: Vec<&'static str>,
    level: &'static str,
    raised: Option<Raised>,
}

/// A lit net or bus, lifted above the others.
struct Raised {
    /// Where it belongs.
    home: Element,
    /// A group with the same classes, which holds its lines below the names of all that are lit.
    lines: Element,
}

impl<Id> Marked<Id> {
    fn find(drawn: &Drawn, class: Option<&str>, id: impl Fn(Owner) -> Option<Id>) -> Vec<Self> {
        let mark = |(&owner, element): (&Owner, &Element)| {
            let (id, element, drawn) = (id(owner)?, element.clone(), class.map(String::from));
            Some(Self { id, element, drawn, highlight: vec![], level: "", raised: None })
        };
        drawn.groups.iter().filter_map(mark).collect()
    }

    fn highlight(&mut self, classes: &[(&'static str, bool)]) {
        let classes: Vec<&str> = classes.iter().filter(|(_, on)| *on).map(|(class, _)| *class).collect();
        if self.highlight != classes {
            self.highlight = classes;
            self.write();
        }
    }

    fn raise(&mut self, layer: &Element, raised: bool) {
        if let Some(home) = (raised && self.raised.is_none()).then(|| self.element.parent_element()).flatten() {
            let lines = document().create_element_ns(layer.namespace_uri().as_deref(), "g").expect("a valid tag");
            elements(&self.element, ".wire, .dot").for_each(|line| _ = lines.append_child(&line));
            _ = layer.prepend_with_node_1(&lines);
            _ = layer.append_child(&self.element);
            self.raised = Some(Raised { home, lines });
        } else if let Some(Raised { home, lines }) = self.raised.take_if(|_| !raised) {
            let labels = elements(&self.element, ".labels").next();
            elements(&lines, "*").for_each(|line| _ = self.element.insert_before(&line, labels.as_deref()));
            lines.remove();
            // Symbols stay on top, to take the clicks.
            _ = home.insert_before(&self.element, home.query_selector(".symbol").ok().flatten().as_deref());
        }
    }

    fn set_level(&mut self, level: &'static str) {
        if std::mem::replace(&mut self.level, level) != level {
            self.write();
        }
    }

    fn write(&mut self) {
        let drawn = self.drawn.get_or_insert_with(|| self.element.get_attribute("class").unwrap_or_default());
        let classes = format!("{drawn} {} {}", self.highlight.join(" "), self.level);
        for group in [&self.element].into_iter().chain(self.raised.as_ref().map(|raised| &raised.lines)) {
            _ = group.set_attribute("class", classes.trim_end());
        }
    }
}

pub fn keep_marked(drawn: &Drawn, live: Live, selection: Signal<Selection>) {
    let board = live.board();
    let nets = Marked::find(drawn, Some("net"), |owner| match owner {
        Owner::Net(net) => Some(net),
        Owner::Patch(index) => drawn.drawing.patches[index].net,
        _ => None,
    });
    let nets = StoredValue::new_local(nets);
    let symbols = Marked::find(drawn, None, |owner| if let Owner::Symbol(id) = owner { Some(id) } else { None });
    // A switch or a lamp shows the level on its one pin.
    let is_control = |id: SymbolId| board[board[id].chip].part.kind == PartKind::Control;
    let controls = symbols.iter().enumerate().filter(|(_, symbol)| is_control(symbol.id));
    let controls: Vec<(usize, NetId)> =
        controls.filter_map(|(index, symbol)| Some((index, board[symbol.id].pins[0].net()?))).collect();
    let symbols = StoredValue::new_local(symbols);
    let mut buses = Marked::find(drawn, Some("bus"), |owner| match owner {
        Owner::Bus(run) => Some(drawn.drawing.runs[run].0.nets.clone()),
        _ => None,
    });

    let (root, has_patches) = (drawn.svg.clone(), !drawn.drawing.patches.is_empty());
    let raised = root.query_selector(".raised").ok().flatten().expect("a drawing has this layer");
    Effect::new(move || {
        if !live.is_of(board) {
            return;
        }
        let (selection, hover) =
            (selection.get(), if live.is_explorer() { app().hover.get() } else { Selection::default() });
        let faults = if live.is_explorer() { app().faults.get() } else { live.setup.get().faults };
        let (mut faulty, lit) = (faulty_parts(board, &faults), selection.lit_nets(board));
        faulty.nets.extend(&board.fights);
        if let Some(Halt::Oscillation(_, nets)) = (!board.changes.is_empty()).then(|| live.halt.get()).flatten() {
            faulty.nets.extend(nets);
        }
        let driven = selection.driven_nets(board);
        nets.update_value(|nets| {
            for net in nets {
                let (is_lit, is_output) = (lit.contains(&net.id), driven.contains(&net.id));
                // A patch lies over everything already.
                net.raise(&raised, is_lit && !(has_patches && net.element.has_attribute("data-patch")));
                net.highlight(&[
                    ("lit", is_lit),
                    ("output", is_output),
                    ("input", !is_output && is_lit && !selection.nets.contains(&net.id)),
                    ("previewed", hover.nets.contains(&net.id)),
                    ("faulty", faulty.nets.contains(&net.id)),
                ]);
            }
        });
        for bus in &mut buses {
            let has = |nets: &BTreeSet<NetId>| bus.id.iter().any(|net| nets.contains(net));
            let (is_lit, is_output) = (has(&lit), has(&driven));
            let is_input = is_lit && !is_output && !bus.id.iter().any(|net| selection.nets.contains(net));
            bus.raise(&raised, is_lit);
            bus.highlight(&[("lit", is_lit), ("output", is_output), ("input", is_input)]);
        }
        for symbol in symbols.write_value().iter_mut() {
            let chip = &board[symbol.id].chip;
            symbol.highlight(&[
                ("selected", selection.chips.contains(chip)),
                ("previewed", hover.chips.contains(chip)),
                ("faulty", faulty.chips.contains(chip)),
            ]);
        }
        _ = root.class_list().toggle_with_force("has-selection", !selection.is_empty());
    });

    Effect::new(move || {
        let (line, time) = (live.line.get().filter(|_| live.is_of(board)), live.time.get());
        let class = |net: NetId| line.as_ref().map_or("", |line| level_class(line.recording.level(net, time)));
        nets.update_value(|nets| nets.iter_mut().for_each(|net| net.set_level(class(net.id))));
        let is_on = |net: NetId| line.as_ref().is_some_and(|line| line.recording.level(net, time).gives_current());
        for &(index, net) in &controls {
            symbols.update_value(|symbols| symbols[index].set_level(if is_on(net) { "on" } else { "" }));
        }
    });
}

fn faulty_parts(board: &Package, faults: &[Fault]) -> Selection {
    let parts = |fault: &Fault| match *fault {
        Fault::StuckNet(net, _) => Selection::net(net),
        Fault::StuckPin(pin, _) | Fault::OpenPin(pin) => Selection::chip(board[pin.symbol].chip),
        Fault::BadCells(cells) => Selection::chip(board[cells.symbol].chip),
        Fault::Dead(chip) => Selection::chip(chip),
        Fault::DeadSection(symbol) => Selection::chip(board[symbol].chip),
        Fault::Bridge(a, b) => Selection { chips: vec![], nets: vec![a, b] },
    };
    faults.iter().fold(Selection::default(), |all, fault| all.with(&parts(fault)))
}
