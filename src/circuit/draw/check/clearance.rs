//! Nothing is drawn over anything else.

use super::{Report, symbol_name};
use crate::circuit::draw::Drawing;
use crate::circuit::draw::geometry::{Rect, RectIndex, spot};
use crate::circuit::draw::text::Text;
use crate::circuit::netlist::SymbolId;

/// Half the width of a wire.
const WIRE: f32 = 0.05;
/// For one item. A pile of them would otherwise cost the square of its height.
const MOST_CLASHES: usize = 16;

struct Item {
    bounds: Rect,
    name: String,
    kind: Kind,
    symbol: Option<SymbolId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Solid,
    Text,
    Outline,
    Wire,
}

pub fn check(drawing: &Drawing, report: &mut Report) {
    let mut earlier: RectIndex<Item> = RectIndex::default();
    for item in items(drawing) {
        let clashes = earlier.overlapping(item.bounds).filter_map(|other| Some((other, clash(&item, other)?)));
        for (other, verb) in clashes.take(MOST_CLASHES) {
            let at = [item.bounds.x.max(other.bounds.x), item.bounds.y.max(other.bounds.y)];
            report.add(at, format!("{} {verb} {}", item.name, other.name));
        }
        if report.is_full() {
            return;
        }
        // Only wires come after a wire, and they may meet.
        if item.kind != Kind::Wire {
            earlier.insert(item.bounds, item);
        }
    }
}

/// What an item does wrong by overlapping an earlier one, if anything.
fn clash(item: &Item, earlier: &Item) -> Option<&'static str> {
    let same_symbol = item.symbol.is_some() && item.symbol == earlier.symbol;
    match (item.kind, earlier.kind) {
        (Kind::Text | Kind::Solid, Kind::Solid) if same_symbol => None,
        (Kind::Wire | Kind::Outline, Kind::Outline) => None,
        (Kind::Wire, _) => Some("runs through"),
        _ => Some("touches"),
    }
}

/// Solids first and wires last.
fn items(drawing: &Drawing) -> Vec<Item> {
    let placement = &drawing.placement;
    let mut items: Vec<Item> = vec![];
    let mut add = |kind: Kind, bounds: Rect, name: String, symbol| items.push(Item { bounds, name, kind, symbol });
    let quoted = |text: &Text| format!("the text “{}”", text.words);
    for figure in &placement.figures {
        let name = symbol_name(placement.board, figure.symbol);
        figure.solids().for_each(|solid| add(Kind::Solid, solid, name.clone(), Some(figure.symbol)));
    }
    placement.outlines().for_each(|line| add(Kind::Outline, line.grown(WIRE), "a block's outline".into(), None));
    for figure in &placement.figures {
        let name = symbol_name(placement.board, figure.symbol);
        for text in figure.texts.iter().chain(figure.value.iter().map(|(slot, _)| slot)) {
            add(Kind::Text, text.bounds(), format!("{} of {name}", quoted(text)), Some(figure.symbol));
        }
    }
    placement
        .blocks
        .iter()
        .flat_map(|block| &block.texts)
        .for_each(|text| add(Kind::Text, text.bounds(), quoted(text), None));
    for (signal, run) in &drawing.runs {
        for &mark in &run.marks {
            add(Kind::Text, signal.figure(mark).bounds, format!("the name {}", signal.name), None);
        }
    }
    for (signal, run) in &drawing.runs {
        for ends in run.wires.iter().flat_map(|wire| wire.0.windows(2)) {
            add(
                Kind::Wire,
                Rect::between(spot(ends[0]), spot(ends[1])).grown(WIRE),
                format!("wire {}", signal.name),
                None,
            );
        }
    }
    items
}
