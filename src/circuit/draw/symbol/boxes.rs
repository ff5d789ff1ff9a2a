//! Rectangular symbols.

use super::{Sketch, rows};
use crate::circuit::draw::geometry::{Rect, Side, polyline, rectangle};
use crate::circuit::draw::text::{Style, Text};
use crate::circuit::netlist::NetId;
use crate::circuit::parts::{PartKind, Pin, PortRole};

const WEDGE: f32 = 0.5;

pub fn block(sketch: &mut Sketch) {
    let kind = sketch.board[sketch.symbol.chip].part.kind;
    let (width, lead, name_size) = match kind {
        PartKind::Cell => (6, 1.0, 0.54),
        PartKind::StandIn => (14, 2.0, 0.62),
        PartKind::Package | PartKind::Resistor | PartKind::Control => (10, 2.0, 0.62),
    };
    sketch.width = width;
    let columns = rows::columns(sketch.symbol.unit, &sketch.symbol.hints);
    let last_row = columns.iter().map(Vec::len).max().unwrap_or(1) as f32 - 1.0;
    let body = Rect::between([lead, -1.9], [width as f32 - lead, last_row + 0.6]);
    (sketch.figure.body, sketch.figure.outline) = (body, rectangle(body));

    for (column, side, edge) in [(&columns[0], Side::Left, body.x), (&columns[1], Side::Right, body.right())] {
        for (row, index) in column.iter().enumerate().filter_map(|(row, pin)| Some((row, (*pin)?))) {
            sketch.pin(index, side, row as i32, edge);
            let (port, pin) = sketch.symbol.unit.pin(index);
            let inside = |by: f32, down: f32| [edge - side.sign() * by, row as f32 + down];
            let mut indent = 0.25;
            if port.role == PortRole::Clock {
                sketch.figure.details.extend(polyline(&[inside(0.0, -0.32), inside(WEDGE, 0.0), inside(0.0, 0.32)]));
                indent += WEDGE - 0.1;
            }
            let name = Text::centred(bare_name(pin), Style::PinName, name_size, inside(indent, 0.0));
            sketch.figure.texts.push(name.shrunk_to(body.width / 2.0 - indent - 0.05).towards(side.opposite()).level());
        }
    }
    heading(sketch, kind, body);

    let middle = body.centre()[0];
    if sketch.board[sketch.symbol.chip].empty {
        let words = [("empty", -0.5), ("socket", 0.5)];
        let lines =
            words.map(|(word, down)| Text::centred(word, Style::Purpose, 0.75, [middle, last_row / 2.0 + down]));
        sketch.figure.texts.extend(lines);
    } else if kind == PartKind::Package {
        let under = |row: usize| Text::centred("$FF", Style::Value, 1.05, [middle, row as f32 + 0.5]).level();
        let is_clear = |slot: &Text| sketch.figure.texts.iter().all(|text| !text.bounds().overlaps(slot.bounds()));
        let slot = (1..last_row as usize).map(under).find(is_clear).unwrap_or_else(|| under(1));
        sketch.figure.value = word_on_outputs(sketch).map(|nets| (slot, nets));
    }
}

/// The bubble says that a pin is active low, so its name does not say so again.
pub fn bare_name(pin: &Pin) -> &str {
    let name = pin.name.trim_start_matches('/');
    if pin.inverted { name.trim_end_matches("_n").trim_end_matches("_N") } else { name }
}

fn heading(sketch: &mut Sketch, kind: PartKind, body: Rect) {
    let [middle, _] = body.centre();
    if kind == PartKind::Cell {
        let texts = [sketch.designator(0.76, [middle, -1.14]), sketch.part(0.5, [middle, -0.56])];
        return sketch.figure.texts.extend(texts.map(|text| text.shrunk_to(body.width - 0.4)));
    }
    let forwards = sketch.reading(Side::Right);
    let inset = forwards.sign() * (body.width / 2.0 - 0.3);
    let mut part = sketch.part(0.74, [middle + inset, -0.85]).towards(forwards.opposite());
    if kind == PartKind::StandIn {
        part.words = "stand-in".into();
    }
    let part = part.shrunk_to(body.width * 0.45);
    let name = sketch.designator(1.05, [middle - inset, -0.85]).towards(forwards);
    sketch.figure.texts.extend([name.shrunk_to(body.width - 0.9 - part.width()), part]);
}

/// The first output that is a number. A decoder's outputs, which are active low, are not.
fn word_on_outputs(sketch: &Sketch) -> Option<Vec<NetId>> {
    let mut ports = sketch.symbol.unit.ports.iter();
    let port = ports.find(|port| port.role.drives() && port.pins.len() > 2 && !port.pins[0].inverted)?;
    sketch.symbol.pins[port.first.into()..][..port.pins.len()].iter().map(|pin| pin.net()).collect()
}
