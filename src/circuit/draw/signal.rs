//! A net or a bus as one sheet sees it, and the shapes of the marks that name it.

use super::geometry::{Rect, Side, Spot, Stroke, polygon, polyline};
use super::placement::Placement;
use super::text::{Style, Text};
use super::wiring::{Mark, MarkKind};
use crate::circuit::netlist::{NetId, SheetId};
use crate::circuit::parts::Shape;

/// How far a tap's slant reaches, along its wire and along its bus. Less than a step, so that it
/// never lands where the next row's wire crosses.
pub const SLANT: f32 = 0.6;
const NAME_SIZE: f32 = 0.64;
const BUS_NAME_SIZE: f32 = 0.72;
const FLAG_HALF_HEIGHT: f32 = 0.43;
const STUB_LENGTH: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    Both,
}

#[derive(Clone, Debug)]
pub struct Signal {
    pub name: String,
    /// One net, or those of a bus.
    pub nets: Vec<NetId>,
    pub is_bus: bool,
    /// The other sheets that it goes to, or the ones that it comes from, with their names.
    pub destinations: Vec<(SheetId, String)>,
    pub direction: Direction,
    /// The connector pins of a lone net, as they are lettered: `(C18)`.
    connector_pins: Option<String>,
}

pub struct MarkFigure {
    pub name: Text,
    pub connector_pins: Option<Text>,
    /// A flag's outline or a tap's slant.
    pub strokes: Vec<Stroke>,
    pub destinations: Vec<(SheetId, Text)>,
    pub value: Option<Text>,
    /// What nothing else may touch.
    pub bounds: Rect,
}

impl Signal {
    pub fn net(placement: &Placement, net: NetId) -> Self {
        let pins: Vec<&str> = placement.board[net].connector_pins.iter().map(|on| on.pin.as_str()).collect();
        let connector_pins = (!pins.is_empty()).then(|| format!("({})", pins.join(", ")));
        Self { is_bus: false, connector_pins, ..Self::bus(placement, placement.board[net].name.clone(), vec![net]) }
    }

    pub fn bus(placement: &Placement, name: String, nets: Vec<NetId>) -> Self {
        let board = placement.board;

        let leaving = nets.iter().filter(|&&net| !placement.destinations(&[net]).is_empty());
        let drivers = leaving.flat_map(|&net| &board[net].drivers).map(|pin| &board[pin.symbol]);
        let (here, elsewhere): (Vec<_>, Vec<_>) = drivers
            .filter(|symbol| symbol.unit.shape != Shape::PullUp)
            .partition(|symbol| symbol.sheet == placement.sheet);
        let direction = match (here.is_empty(), elsewhere.is_empty()) {
            (true, _) => Direction::In,
            (false, true) => Direction::Out,
            (false, false) => Direction::Both,
        };
        let mut sheets = placement.destinations(&nets);
        if here.is_empty() && !elsewhere.is_empty() {
            sheets.retain(|&sheet| elsewhere.iter().any(|driver| driver.sheet == sheet));
        }
        let destinations = sheets.into_iter().map(|sheet| (sheet, board[sheet].name.to_uppercase())).collect();
        Self { name, nets, is_bus: true, destinations, direction, connector_pins: None }
    }

    pub fn figure(&self, mark: Mark) -> MarkFigure {
        self.figure_for_screen(mark, 0.0, true)
    }

    /// With no lettering smaller than `least`, and with or without the connector's pins.
    pub fn figure_for_screen(&self, mark: Mark, least: f32, with_pins: bool) -> MarkFigure {
        let growth = (least / NAME_SIZE).max(1.0);
        let Mark { kind, at: [x, y], side } = mark;
        let out = |by: f32, down: f32| -> Spot { [x as f32 + side.sign() * by, y as f32 + down] };
        let (style, size) = if self.is_bus { (Style::BusName, BUS_NAME_SIZE) } else { (Style::NetName, NAME_SIZE) };
        let size = size.max(least);
        let name = |at: Spot| Text::centred(&self.name, style, size, at).towards(side);
        let lift = if self.is_bus { -0.38 } else { -0.23 };
        let (name, mut strokes) = match kind {
            MarkKind::End => (name(out(0.25, 0.0)).level(), vec![]),
            MarkKind::Over => (name(out(0.3, lift)), vec![]),
            MarkKind::Flag => (name(out(0.5 * growth, 0.0)).level(), vec![]),
            MarkKind::TapUp | MarkKind::TapDown => (
                name(out(0.85, lift)),
                polyline(&[out(1.0, 0.0), out(SLANT, 0.0), out(0.0, SLANT * mark.lean() as f32)]),
            ),
        };

        // A net that leaves the sheet has a flag or a tap, so its other names need not repeat the pins.
        let cites = kind == MarkKind::Flag || mark.is_tap() || self.destinations.is_empty();
        let connector_pins = self.connector_pins.as_ref().filter(|_| cites && with_pins).map(|pins| {
            let at = [name.at[0] + side.sign() * (name.width() + 0.2 * growth), name.at[1]];
            Text::centred(pins, Style::PinNumber, NAME_SIZE * growth, at).towards(side)
        });
        let mut bounds = connector_pins.iter().map(Text::bounds).fold(name.bounds(), Rect::union);
        let mut destinations: Vec<(SheetId, Text)> = vec![];
        if kind == MarkKind::Flag {
            let length = bounds.width + growth;
            strokes = self.flag_outline(length, FLAG_HALF_HEIGHT * growth, out);
            bounds = Rect::between(out(0.15, -FLAG_HALF_HEIGHT), out(length, FLAG_HALF_HEIGHT));
            destinations = self.destination_texts(out(length + 0.25 * growth, 0.0), side, least);
            bounds = destinations.iter().map(|(_, text)| text.bounds()).fold(bounds, Rect::union);
        }
        let value = self.is_bus.then(|| {
            let beyond = if side == Side::Left { bounds.x - 0.4 * growth } else { bounds.right() + 0.4 * growth };
            Text::centred(self.widest_value(), Style::Value, size, [beyond, name.at[1]]).towards(side)
        });
        let bounds = value.iter().map(Text::bounds).fold(bounds, Rect::union);
        MarkFigure { name, connector_pins, strokes, destinations, value, bounds }
    }

    pub fn widest_value(&self) -> String {
        format!("${}", "D".repeat(self.nets.len().div_ceil(4)))
    }

    /// The outline of a flag with no words in it.
    pub fn stub(&self, Mark { at: [x, y], side, .. }: Mark) -> Vec<Stroke> {
        self.flag_outline(STUB_LENGTH, FLAG_HALF_HEIGHT, |by, down| [x as f32 + side.sign() * by, y as f32 + down])
    }

    pub fn stub_bounds(Mark { at: [x, y], side, .. }: Mark) -> Rect {
        let [x, y] = [x as f32, y as f32];
        Rect::between([x, y - FLAG_HALF_HEIGHT], [x + side.sign() * STUB_LENGTH, y + FLAG_HALF_HEIGHT])
    }

    /// It points the way the signal travels.
    fn flag_outline(&self, length: f32, half: f32, out: impl Fn(f32, f32) -> Spot) -> Vec<Stroke> {
        let near = if self.direction == Direction::Out { 0.0 } else { half };
        let far = length - if self.direction == Direction::In { 0.0 } else { half };
        polygon(&[out(0.0, 0.0), out(near, -half), out(far, -half), out(length, 0.0), out(far, half), out(near, half)])
    }

    fn destination_texts(&self, from: Spot, side: Side, least: f32) -> Vec<(SheetId, Text)> {
        let size = least.max(0.58);
        let space = 0.12 * size / 0.58;
        let last = self.destinations.len().saturating_sub(1);
        let mut x = 0.0;
        let mut texts: Vec<(SheetId, Text)> = vec![];
        for (index, (sheet, name)) in self.destinations.iter().enumerate() {
            let words = if index == last { name.clone() } else { format!("{name},") };
            let text =
                Text::centred(words, Style::Destination, size, [from[0] + x, from[1]]).towards(Side::Right).level();
            x += text.width() + space;
            texts.push((*sheet, text));
        }
        if side == Side::Left {
            texts.iter_mut().for_each(|(_, text)| text.at[0] -= x - space);
        }
        texts
    }
}
