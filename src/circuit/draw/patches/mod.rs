//! A changed board's sheet: the sheet as it was built, with cut marks, patch wires and spare gates laid over it.

mod symbols;
mod wires;

use svg::node::element::Group;

use super::Drawing;
use super::frame::Frame;
use super::geometry::{Rect, Stroke, rectangle};
use super::svg::elements::{group, path};
use super::text::{Style, Text};
use crate::circuit::netlist::{Board, NetId};
use crate::on_demand::{OnDemand, on_demand};

type Patcher = for<'a> fn(&mut Drawing<'a>, &'a Board);

pub const PATCHER: OnDemand<Patcher> = on_demand!(extras, Patcher, patch);

const TAG_SIZE: f32 = 0.72;

pub struct Patch {
    /// The net whose level it carries.
    pub net: Option<NetId>,
    pub tag: Option<Text>,
    pub(super) drawn: Group,
    bounds: Rect,
}

fn patch<'a>(drawing: &mut Drawing<'a>, board: &'a Board) {
    drawing.placement.board = board;
    symbols::redraw_changed(drawing);
    symbols::place_spares(drawing);
    drawing.patches = wires::patch_pins(drawing);
    drawing.patches.extend(swaps(drawing));
    let spares = drawing.placement.figures.iter().map(|figure| figure.bounds());
    let extents = drawing.patches.iter().flat_map(|patch| [Some(patch.bounds), patch.tag.as_ref().map(Text::bounds)]);
    drawing.circuit = extents.flatten().chain(spares).fold(drawing.circuit, Rect::union);
    drawing.frame = Frame::around(drawing.circuit, &drawing.placement);
}

/// A ring round each symbol of a swapped chip, with its new type.
fn swaps(drawing: &Drawing) -> Vec<Patch> {
    let board = drawing.placement.board;
    let swapped = drawing.placement.figures.iter().filter_map(|figure| {
        let chip = board[figure.symbol].chip;
        (!std::ptr::eq(board[chip].part, board.as_built()[chip].part))
            .then_some((figure.body.grown(0.35), board[chip].part))
    });
    let ring = |(bounds, part): (Rect, &crate::circuit::parts::Part)| {
        let at = [bounds.centre()[0], bounds.bottom() + TAG_SIZE + 0.1];
        let tag = Text::centred(format!("now {}", part.short_name()), Style::BusName, TAG_SIZE, at);
        Patch { net: None, tag: Some(tag), drawn: with_wire(patch_group("swap"), &rectangle(bounds)), bounds }
    };
    swapped.map(ring).collect()
}

/// It is a net to the page, which gives it levels and highlights.
fn patch_group(kind: &str) -> Group {
    group("net").set("data-patch", kind)
}

fn with_wire(group: Group, strokes: &[Stroke]) -> Group {
    group.add(path("hit", strokes)).add(path("wire", strokes))
}
