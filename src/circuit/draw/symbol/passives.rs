//! Resistors and jumpers.

use super::Sketch;
use crate::circuit::draw::geometry::{Rect, Side, polyline, rectangle};
use crate::circuit::draw::text::{Style, Text};

const RAIL: f32 = 4.2;

/// A resistor from each pin to a common rail, whose top is at `top`.
fn resistors(sketch: &mut Sketch, half_height: f32, top: f32) {
    sketch.width = 5;
    let count = sketch.symbol.pins.len();
    let last_row = count as f32 - 1.0;
    for index in 0..count {
        let y = index as f32;
        sketch.pin(index, Side::Left, index as i32, 1.0);
        sketch.figure.outline.extend(rectangle(Rect::between([1.0, y - half_height], [3.2, y + half_height])));
        sketch.figure.details.extend(polyline(&[[3.2, y], [RAIL, y]]));
    }
    sketch.figure.details.extend(polyline(&[[RAIL, last_row], [RAIL, top]]));
    sketch.figure.body = Rect::between([1.0, -0.75], [RAIL + 0.45, last_row + half_height + 0.05]);
    let name = sketch.designator(0.72, [2.1, -0.95]).shrunk_to(2.6);
    sketch.figure.texts.push(name);
}

pub fn pull_ups(sketch: &mut Sketch) {
    resistors(sketch, 0.3, -0.7);
    sketch.figure.details.extend(polyline(&[[RAIL - 0.45, -0.7], [RAIL + 0.45, -0.7]]));
    sketch.figure.texts.push(Text::centred("+5 V", Style::Strap, 0.56, [RAIL, -0.95]));
}

/// The rail ends in an arrow, since its voltage is no net of the simulation.
pub fn ladder(sketch: &mut Sketch, ohms: &[&str]) {
    resistors(sketch, 0.38, -0.7);
    sketch.figure.details.extend(polyline(&[[RAIL - 0.25, -0.3], [RAIL, -0.7], [RAIL + 0.25, -0.3]]));
    sketch.figure.texts.push(Text::centred("video", Style::Strap, 0.5, [RAIL + 0.1, -0.95]));
    let value = |(row, ohms): (usize, &&str)| Text::centred(*ohms, Style::PinName, 0.56, [2.1, row as f32]).level();
    sketch.figure.texts.extend(ohms.iter().enumerate().map(value));
}

/// Two pads, with a link over them unless the jumper is open.
pub fn jumper(sketch: &mut Sketch) {
    const PADS: [f32; 2] = [1.25, 2.75];
    const HALF: f32 = 0.22;
    sketch.width = 4;
    sketch.pin(0, Side::Left, 0, PADS[0] - HALF);
    sketch.pin(1, Side::Right, 0, PADS[1] + HALF);
    for x in PADS {
        sketch.figure.details.extend(rectangle(Rect::between([x - HALF, -HALF], [x + HALF, HALF])));
    }
    if !sketch.board[sketch.symbol.chip].empty {
        sketch.figure.details.extend(polyline(&[[PADS[0], 0.0], [PADS[0], -0.5], [PADS[1], -0.5], [PADS[1], 0.0]]));
    }
    sketch.figure.body = Rect::between([PADS[0] - HALF, -0.5], [PADS[1] + HALF, 0.3]);
    let name = sketch.designator(0.66, [2.0, -0.72]).shrunk_to(3.2);
    sketch.figure.texts.push(name);
}
