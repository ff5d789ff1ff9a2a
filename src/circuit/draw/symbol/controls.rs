//! Switches, buttons and lamps. The page fills each body while its net is high.

use super::Sketch;
use crate::circuit::draw::geometry::{Rect, Side, Spot, Stroke, polygon, polyline, rectangle};

const BODY: [Spot; 2] = [[1.0, -1.2], [4.0, 1.2]];

fn frame(sketch: &mut Sketch, side: Side) {
    let body = Rect::between(BODY[0], BODY[1]);
    sketch.width = 5;
    sketch.pin(0, side, 0, if side == Side::Left { body.x } else { body.right() });
    sketch.figure.body = body;
    sketch.figure.outline = rectangle(body);
    let name = sketch.designator(0.8, [2.5, -1.5]).shrunk_to(4.0);
    sketch.figure.texts.push(name);
}

/// Two contacts with a gap between them.
fn contacts(y: f32) -> Vec<Stroke> {
    let contact = |x: f32| rectangle(Rect::at([x, y]).grown(0.12));
    [polyline(&[[1.3, y], [1.68, y]]), contact(1.8), contact(3.2), polyline(&[[3.32, y], [3.7, y]])].concat()
}

pub fn switch(sketch: &mut Sketch) {
    frame(sketch, Side::Right);
    let lever = |end: Spot| [contacts(0.35), polyline(&[[1.9, 0.25], end])].concat();
    (sketch.figure.details, sketch.figure.details_when_on) = (lever([3.15, -0.55]), lever([3.3, 0.2]));
}

pub fn button(sketch: &mut Sketch) {
    frame(sketch, Side::Right);
    let plunger = |y: f32| {
        let lines = [[[1.7, y], [3.3, y]], [[2.5, y], [2.5, y - 0.7]], [[2.15, y - 0.7], [2.85, y - 0.7]]];
        lines.iter().flat_map(|line| polyline(line)).chain(contacts(0.55)).collect()
    };
    (sketch.figure.details, sketch.figure.details_when_on) = (plunger(-0.1), plunger(0.4));
}

/// A diode, with two rays of light.
pub fn lamp(sketch: &mut Sketch) {
    frame(sketch, Side::Left);
    let lines = [
        [[1.0, 0.0], [1.7, 0.0]],
        [[2.7, -0.6], [2.7, 0.6]],
        [[3.0, -0.35], [3.55, -0.85]],
        [[3.15, 0.1], [3.7, -0.4]],
    ];
    let diode = polygon(&[[1.7, -0.6], [2.7, 0.0], [1.7, 0.6]]);
    sketch.figure.details = lines.iter().flat_map(|line| polyline(line)).chain(diode).collect();
}
