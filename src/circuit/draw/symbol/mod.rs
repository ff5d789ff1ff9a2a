//! One section of a chip, drawn where it stands.

mod boxes;
mod controls;
mod gates;
mod loose_ends;
mod passives;
mod rows;

use super::geometry::{DOWN, Point, Rect, Side, Spot, Stroke, spot};
use super::text::{Style, Text};
use crate::circuit::netlist::{Board, Evidence, NetId, Symbol, SymbolId};
use crate::circuit::parts::Shape;
pub use boxes::bare_name;
pub use loose_ends::{LooseEnd, strap};
pub use rows::unknown_port;

pub const BUBBLE_RADIUS: f32 = 0.26;
const PIN_NUMBER_SIZE: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct Figure {
    pub symbol: SymbolId,
    pub at: Point,
    pub body: Rect,
    /// Closed and filled.
    pub outline: Vec<Stroke>,
    /// Clock wedges and other plain lines.
    pub details: Vec<Stroke>,
    /// What takes the place of `details` while a switch or a button is on.
    pub details_when_on: Vec<Stroke>,
    /// In the order of the unit's pins.
    pub pins: Vec<PinFigure>,
    pub texts: Vec<Text>,
    pub loose_ends: Vec<LooseEnd>,
    /// Where the number on some nets is shown.
    pub value: Option<(Text, Vec<NetId>)>,
}

#[derive(Clone, Debug)]
pub struct PinFigure {
    /// Where a wire joins it.
    pub tip: Point,
    /// The way its name extends.
    pub side: Side,
    /// From the tip to the body or the bubble.
    pub lead: [Spot; 2],
    pub bubble: Option<Spot>,
}

impl PinFigure {
    /// The way it points: to its side, or down for a buffer's enable.
    pub fn outward(&self) -> Point {
        if self.lead[0][1] == self.lead[1][1] { self.side.heading() } else { DOWN }
    }
}

impl Figure {
    pub fn new(board: &Board, id: SymbolId, at: Point) -> Self {
        let symbol = &board[id];
        let mut sketch = Sketch { board, symbol, width: 0, figure: Self::blank(id, symbol.pins.len()) };
        match symbol.unit.shape {
            Shape::And | Shape::Or | Shape::Xor => gates::gate(&mut sketch),
            Shape::Buffer => gates::buffer(&mut sketch),
            Shape::Box => boxes::block(&mut sketch),
            Shape::PullUp => passives::pull_ups(&mut sketch),
            Shape::Ladder(ohms) => passives::ladder(&mut sketch, ohms),
            Shape::Jumper => passives::jumper(&mut sketch),
            Shape::Switch => controls::switch(&mut sketch),
            Shape::Button => controls::button(&mut sketch),
            Shape::Lamp => controls::lamp(&mut sketch),
        }
        let mut figure = sketch.placed(at);
        figure.loose_ends = loose_ends::find(board, &figure);
        figure
    }

    fn blank(symbol: SymbolId, pins: usize) -> Self {
        Self {
            symbol,
            at: [0, 0],
            body: Rect::between([0.0; 2], [0.0; 2]),
            outline: vec![],
            details: vec![],
            details_when_on: vec![],
            pins: vec![PinFigure { tip: [0, 0], side: Side::Left, lead: [[0.0; 2]; 2], bubble: None }; pins],
            texts: vec![],
            loose_ends: vec![],
            value: None,
        }
    }

    /// The body, leads and loose ends: what no wire may pass through.
    pub fn solids(&self) -> impl Iterator<Item = Rect> {
        let leads = self.pins.iter().map(|pin| {
            // A lead stops just short of its tip, where its own wire arrives.
            let ([x, y], [across, down]) = (pin.lead[0], spot(pin.outward()));
            Rect::between([x - across * 0.2, y - down * 0.2], pin.lead[1]).grown(0.04)
        });
        [self.body].into_iter().chain(leads).chain(self.loose_ends.iter().map(|end| end.bounds))
    }

    pub fn bounds(&self) -> Rect {
        self.solids().chain(self.texts.iter().map(Text::bounds)).fold(self.body, Rect::union)
    }
}

/// A figure in the making: unmirrored, with its anchor at the origin.
struct Sketch<'a> {
    board: &'a Board,
    symbol: &'a Symbol,
    /// From tip to tip.
    width: i32,
    figure: Figure,
}

impl Sketch<'_> {
    /// Adds a pin whose lead runs straight to the body's edge.
    fn pin(&mut self, index: usize, side: Side, row: i32, edge: f32) {
        let tip = [if side == Side::Left { 0 } else { self.width }, row];
        let inverted = self.symbol.unit.pin(index).1.inverted;
        let out = |by: f32| [edge + side.sign() * by, row as f32];
        let end = out(if inverted { 2.0 * BUBBLE_RADIUS } else { 0.0 });
        let bubble = inverted.then(|| out(BUBBLE_RADIUS));
        self.figure.pins[index] = PinFigure { tip, side, lead: [spot(tip), end], bubble };
        self.pin_number(index);
    }

    fn pin_number(&mut self, index: usize) {
        let PinFigure { tip, side, .. } = self.figure.pins[index];
        let inset = if self.symbol.unit.shape == Shape::Box { 1.05 } else { 0.52 };
        let at = [tip[0] as f32 - side.sign() * inset, tip[1] as f32 - 0.2];
        let number = self.symbol.unit.pin(index).1.number;
        let text = number.map(|number| Text::centred(number.to_string(), Style::PinNumber, PIN_NUMBER_SIZE, at));
        self.figure.texts.extend(text);
    }

    fn designator(&self, size: f32, at: Spot) -> Text {
        let chip = &self.board[self.symbol.chip];
        let own = matches!(chip.provenance.designator, Evidence::Reconstructed | Evidence::StandIn);
        Text::centred(&chip.name, if own { Style::OwnDesignator } else { Style::Designator }, size, at)
    }

    /// The type, and the unit's letter if the package has several.
    fn part(&self, size: f32, at: Spot) -> Text {
        let part = self.board[self.symbol.chip].part;
        let words = match part.units.len() {
            1 => part.short_name(),
            _ => format!("{} {}", part.short_name(), char::from(b'A' + self.symbol.section as u8)),
        };
        Text::centred(words, Style::Part, size, at)
    }

    fn placed(self, at: Point) -> Figure {
        let Self { mut figure, width, symbol, .. } = self;
        let flip = symbol.hints.flip;
        let place = |[x, y]: Spot| [at[0] as f32 + if flip { width as f32 - x } else { x }, at[1] as f32 + y];
        let face = |side: Side| if flip { side.opposite() } else { side };
        let body = figure.body;
        figure.at = at;
        figure.body = Rect::between(place([body.x, body.y]), place([body.right(), body.bottom()]));
        for stroke in figure.outline.iter_mut().chain(&mut figure.details).chain(&mut figure.details_when_on) {
            *stroke = stroke.moved(place);
        }
        for pin in &mut figure.pins {
            pin.tip = place(spot(pin.tip)).map(|coordinate| coordinate as i32);
            pin.side = face(pin.side);
            pin.lead.iter_mut().chain(&mut pin.bubble).for_each(|spot| *spot = place(*spot));
        }
        for text in figure.texts.iter_mut().chain(figure.value.iter_mut().map(|(text, _)| text)) {
            (text.at, text.towards) = (place(text.at), text.towards.map(face));
        }
        figure
    }

    /// The side to draw on so that something ends up on `side`, mirrored or not.
    fn reading(&self, side: Side) -> Side {
        if self.symbol.hints.flip { side.opposite() } else { side }
    }
}
