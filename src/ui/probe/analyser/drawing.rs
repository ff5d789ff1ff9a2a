//! Waves as SVG markup. A frame has thousands of stretches, too many to be views of their own.

use svg::node::element::path::Data;
use svg::node::element::{Group, Path, Rectangle, Text};

use crate::probe::analyser::{Drive, Radix, Sample, Stretch};

/// A row is this tall in its own coordinates.
pub const ROW_HEIGHT: f64 = 22.0;
const HIGH: f64 = 4.0;
const LOW: f64 = ROW_HEIGHT - 4.0;
const MIDDLE: f64 = ROW_HEIGHT / 2.0;
const SLANT: f64 = 2.0;
const LETTER_WIDTH: f64 = 7.0;

pub fn wave(stretches: &[Stretch], bits: usize, radix: Radix) -> String {
    let (mut line, mut busy, mut high) = (Data::new(), Data::new(), Data::new());
    let (mut shading, mut labels) = (Group::new(), Group::new());
    let block = |data: Data, left: f64, right: f64| {
        data.move_to((left, HIGH)).horizontal_line_to(right).vertical_line_to(LOW).horizontal_line_to(left).close()
    };
    let mut joined_at: Option<f64> = None;
    for &Stretch { left, right, sample } in stretches {
        let Some(Sample { value, drive }) = sample else {
            busy = block(busy, left, right);
            continue;
        };
        if drive != Drive::Driven {
            let class = if drive == Drive::Floating { "floating" } else { "contested" };
            shading = shading.add(
                Rectangle::new()
                    .set("class", class)
                    .set("x", left)
                    .set("y", HIGH)
                    .set("width", right - left)
                    .set("height", LOW - HIGH),
            );
        }
        if bits == 1 {
            let y = if value == 1 { HIGH } else { LOW };
            line =
                if joined_at.replace(right) == Some(left) { line.vertical_line_to(y) } else { line.move_to((left, y)) }
                    .horizontal_line_to(right);
            high = if value == 1 && drive == Drive::Driven { block(high, left, right) } else { high };
            continue;
        }
        let slant = SLANT.min((right - left) / 2.0);
        let corners =
            [(left + slant, HIGH), (right - slant, HIGH), (right, MIDDLE), (right - slant, LOW), (left + slant, LOW)];
        line = corners.into_iter().fold(line.move_to((left, MIDDLE)), Data::line_to).close();
        let text = radix.write(value, bits);
        if text.len() as f64 * LETTER_WIDTH + SLANT < right - left {
            labels = labels.add(Text::new(text).set("x", (left + right) / 2.0).set("y", MIDDLE));
        }
    }
    let path = |class: &str, data: Data| Path::new().set("class", class).set("d", data);
    shading.add(path("filled", high)).add(path("busy", busy)).add(path("line", line)).add(labels).to_string()
}
