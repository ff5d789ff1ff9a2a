//! A changed board's sheet: the sheet as it was built, with cut marks, patch wires and spare gates laid over it.

mod symbols;
mod wires;

use svg::node::element::Group;

use super::frame::Frame;
use super::geometry::{Rect, Stroke};
use super::svg::elements::{group, path};
use super::symbol::Figure;
use super::text::{Style, Text};
use super::{Drawing, Placement};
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
    withdraw_captions(drawing);
    symbols::place_spares(drawing);
    drawing.patches = wires::patch_pins(drawing);
    drawing.patches.extend(swaps(drawing));
    let spares = drawing.placement.figures.iter().map(|figure| figure.bounds());
    let extents = drawing.patches.iter().flat_map(|patch| [Some(patch.bounds), patch.tag.as_ref().map(Text::bounds)]);
    drawing.circuit = extents.flatten().chain(spares).fold(drawing.circuit, Rect::union);
    drawing.frame = Frame::around(drawing.circuit, &drawing.placement);
}

/// The outline of each symbol of a swapped chip, with its new type.
fn swaps(drawing: &Drawing) -> Vec<Patch> {
    let board = drawing.placement.board;
    let swap = |figure: &Figure| {
        let (chip, bounds) = (board[figure.symbol].chip, figure.body);
        let at = [bounds.centre()[0], bounds.bottom() + TAG_SIZE + 0.2];
        let tag = Text::centred(format!("now {}", board[chip].part.short_name()), Style::BusName, TAG_SIZE, at);
        let drawn = patch_group("swap").add(path("wire", &figure.outline));
        (!std::ptr::eq(board[chip].part, board.as_built()[chip].part)).then_some(Patch {
            net: None,
            tag: Some(tag),
            drawn,
            bounds,
        })
    };
    drawing.placement.figures.iter().filter_map(swap).collect()
}

/// A block's note, and what its heading says after a colon, may be untrue once a chip in it is changed.
fn withdraw_captions(drawing: &mut Drawing) {
    let Placement { board, figures, blocks, .. } = &mut drawing.placement;
    let is_changed = |figure: &&Figure| {
        let is_swapped = !std::ptr::eq(board[figure.symbol].unit, board.as_built()[figure.symbol].unit);
        is_swapped || board[figure.symbol].pins != board.as_built()[figure.symbol].pins
    };
    for block in blocks {
        if block
            .outline
            .is_some_and(|outline| figures.iter().filter(is_changed).any(|figure| outline.holds(figure.body)))
        {
            block.texts.retain(|text| text.style == Style::Heading);
            for heading in &mut block.texts {
                heading.words = format!("{}, changed", heading.words.split(':').next().unwrap_or_default());
            }
        }
    }
}

/// It is a net to the page, which gives it levels and highlights.
fn patch_group(kind: &str) -> Group {
    group("net").set("data-patch", kind)
}

fn with_wire(group: Group, strokes: &[Stroke]) -> Group {
    group.add(path("hit", strokes)).add(path("wire", strokes))
}
