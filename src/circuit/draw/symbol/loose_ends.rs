//! Pins that take no wire: straps with their values, and crosses on unused outputs.

use super::{Figure, PinFigure};
use crate::circuit::draw::geometry::{Rect, Spot, Stroke, polygon, polyline};
use crate::circuit::draw::text::{Style, Text};
use crate::circuit::netlist::{Board, Connection};

#[derive(Clone, Debug)]
pub struct LooseEnd {
    /// `None` for the bracket that gives a whole port's value.
    pub pin: Option<usize>,
    pub strokes: Vec<Stroke>,
    pub text: Option<Text>,
    pub bounds: Rect,
}

pub fn find(board: &Board, figure: &Figure) -> Vec<LooseEnd> {
    let symbol = &board[figure.symbol];
    let mut ends: Vec<LooseEnd> = vec![];
    for (index, (connection, pin)) in symbol.pins.iter().zip(&figure.pins).enumerate() {
        match *connection {
            Connection::Tied(high) => ends.push(strap(index, pin, high)),
            Connection::Net(net) if board[net].unused => ends.push(cross(index, pin)),
            Connection::Net(_) => {}
        }
    }
    for port in symbol.unit.ports.iter().filter(|port| port.pins.len() > 2) {
        let pins = usize::from(port.first)..usize::from(port.first) + port.pins.len();
        let value = symbol.pins[pins.clone()].iter().rev().try_fold(0u64, |value, pin| match pin {
            Connection::Tied(high) => Some(value << 1 | u64::from(*high)),
            Connection::Net(_) => None,
        });
        ends.extend(value.map(|value| bracket(&figure.pins[pins], value)));
    }
    ends
}

fn beyond(pin: &PinFigure, out: f32, down: f32) -> Spot {
    [pin.tip[0] as f32 + pin.side.sign() * out, pin.tip[1] as f32 + down]
}

/// A bar for the supply or an arrowhead for ground, and the digit.
pub fn strap(index: usize, pin: &PinFigure, high: bool) -> LooseEnd {
    let ends = [beyond(pin, 0.0, -0.28), beyond(pin, 0.0, 0.28)];
    let strokes = if high { polyline(&ends) } else { polygon(&[ends[0], beyond(pin, 0.36, 0.0), ends[1]]) };
    let digit = Text::centred(if high { "1" } else { "0" }, Style::Strap, 0.6, beyond(pin, 0.68, 0.0)).level();
    LooseEnd { pin: Some(index), strokes, text: Some(digit), bounds: Rect::between(ends[0], beyond(pin, 0.85, 0.28)) }
}

fn cross(index: usize, pin: &PinFigure) -> LooseEnd {
    let arm = |down: f32| [beyond(pin, -0.24, -down), beyond(pin, 0.24, down)];
    let [from, to] = arm(0.24);
    let strokes = [polyline(&[from, to]), polyline(&arm(-0.24))].concat();
    LooseEnd { pin: Some(index), strokes, text: None, bounds: Rect::between(from, to) }
}

fn bracket(pins: &[PinFigure], value: u64) -> LooseEnd {
    let (first, last) = (&pins[0], &pins[pins.len() - 1]);
    let spots =
        [beyond(first, 1.0, -0.28), beyond(first, 1.25, -0.28), beyond(last, 1.25, 0.28), beyond(last, 1.0, 0.28)];
    let at = beyond(first, 1.45, (pins.len() - 1) as f32 / 2.0);
    let text = Text::centred(value.to_string(), Style::Strap, 0.9, at).towards(first.side).level();
    let bounds = Rect::between(spots[0], spots[2]).union(text.bounds());
    LooseEnd { pin: None, strokes: polyline(&spots), text: Some(text), bounds }
}
