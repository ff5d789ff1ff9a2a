//! The distinctive shapes: AND, OR, exclusive OR and the buffer's triangle.

use super::{BUBBLE_RADIUS, PinFigure, Sketch, rows};
use crate::circuit::draw::geometry::{Rect, Side, Stroke, polygon, polyline};
use crate::circuit::parts::{PortRole, Shape};

const BACK: f32 = 1.1;
const NOSE: f32 = 4.5;
/// How far the back of an OR gate curves in.
const HOLLOW: f32 = 0.5;
/// A gate with more inputs than fit this gets wings instead of growing.
const TALLEST_HALF: f32 = 2.5;

/// The rows of a gate's inputs, either side of its output's.
pub fn input_rows(count: usize) -> impl Iterator<Item = i32> {
    let half = count as i32 / 2;
    (-half..=half).filter(move |&row| row != 0 || count % 2 == 1)
}

pub fn gate(sketch: &mut Sketch) {
    sketch.width = 6;
    let shape = sketch.symbol.unit.shape;
    let (inputs, output) = inputs_and_output(sketch);
    let reach = (inputs.len() / 2) as f32;
    let half = (reach + 0.5).clamp(1.5, TALLEST_HALF);
    let hollow = if shape == Shape::And { 0.0 } else { HOLLOW };
    let back_curve = |x: f32| {
        let bulge = x + hollow * 4.0 / 3.0;
        Stroke::Curve([[bulge, half / 3.0], [bulge, -half / 3.0], [x, -half]])
    };

    let back = if shape == Shape::Xor { BACK + 0.35 } else { BACK };
    let (shoulder, pull, cheek) = match shape {
        Shape::And => (NOSE - 1.6, NOSE - 0.7, [NOSE, half * 0.56]),
        _ => (back + 0.6, back + 1.9, [NOSE - 0.5, half * 0.68]),
    };
    sketch.figure.outline = vec![
        Stroke::Move([back, -half]),
        Stroke::Line([shoulder, -half]),
        Stroke::Curve([[pull, -half], [cheek[0], -cheek[1]], [NOSE, 0.0]]),
        Stroke::Curve([cheek, [pull, half], [shoulder, half]]),
        Stroke::Line([back, half]),
        back_curve(back),
        Stroke::Close,
    ];
    if shape == Shape::Xor {
        sketch.figure.details.extend([Stroke::Move([BACK, half]), back_curve(BACK)]);
    }
    if reach > half {
        for sign in [-1.0, 1.0] {
            sketch.figure.details.extend(polyline(&[[BACK, sign * half], [BACK, sign * (reach + 0.3)]]));
        }
    }
    let extent = half.max(reach + 0.3);
    sketch.figure.body = Rect::between([BACK, -extent], [NOSE, extent]);

    for (&pin, row) in inputs.iter().zip(input_rows(inputs.len())) {
        sketch.pin(pin, Side::Left, row, BACK + hollow * (1.0 - (row as f32 / half).powi(2)).max(0.0));
    }
    sketch.pin(output, Side::Right, 0, NOSE);
    let (middle, room) = if shape == Shape::And { (2.7, 2.7) } else { ((back + NOSE) / 2.0 + 0.08, NOSE - back - 1.3) };
    let texts = [sketch.designator(0.76, [middle, 0.02]), sketch.part(0.54, [middle - 0.15, 0.72])];
    sketch.figure.texts.extend(texts.map(|text| text.shrunk_to(room)));
}

pub fn buffer(sketch: &mut Sketch) {
    const HALF: f32 = 0.9;
    sketch.width = 4;
    let (back, nose) = (1.05, 2.6);
    sketch.figure.outline = polygon(&[[back, -HALF], [nose, 0.0], [back, HALF]]);
    sketch.figure.body = Rect::between([back, -HALF], [nose, HALF]);
    let (inputs, output) = inputs_and_output(sketch);
    sketch.pin(output, Side::Right, 0, nose);
    for index in inputs {
        let (port, pin) = sketch.symbol.unit.pin(index);
        if port.role == PortRole::Data {
            sketch.pin(index, Side::Left, 0, back);
            continue;
        }
        let (x, slope) = (2.0, HALF * (nose - 2.0) / (nose - back));
        let bubble = pin.inverted.then_some([x, slope + BUBBLE_RADIUS * 1.15]);
        let end = bubble.map_or(slope, |[_, y]| y + BUBBLE_RADIUS);
        let lead = [[x, 2.0], [x, end]];
        sketch.figure.pins[index] = PinFigure { tip: [2, 2], side: Side::Left, lead, bubble };
        sketch.pin_number(index);
    }

    let (name, part) = (sketch.designator(0.72, [0.0, -1.14]), sketch.part(0.52, [0.0, -1.14]));
    let fit = (3.6 / (name.width() + part.width())).min(1.0);
    let (name_width, part_width) = (name.width() * fit, part.width() * fit);
    let forwards = sketch.reading(Side::Right);
    let seam = 2.0 + forwards.sign() * (name_width - part_width) / 2.0;
    for (text, width, side) in [(name, name_width, forwards.opposite()), (part, part_width, forwards)] {
        let mut text = text.shrunk_to(width).towards(side);
        text.at[0] = seam + side.sign() * 0.11;
        sketch.figure.texts.push(text);
    }
}

fn inputs_and_output(sketch: &Sketch) -> (Vec<usize>, usize) {
    let unit = sketch.symbol.unit;
    let pins = rows::columns(unit, &sketch.symbol.hints).into_iter().flatten().flatten();
    let (outputs, inputs): (Vec<usize>, Vec<usize>) = pins.partition(|&pin| unit.pin(pin).0.role.drives());
    (inputs, outputs[0])
}
