//! Paths, circles and text as SVG elements.

use std::fmt::Write;

use svg::node::element::{self, Circle, Group, Path};

use crate::circuit::draw::SCALE;
use crate::circuit::draw::geometry::{Rect, Side, Spot, Stroke};
use crate::circuit::draw::text::Text;

const LONG_TEXT: usize = 30;

/// A length in SVG units, to a tenth.
pub fn units(steps: f32) -> String {
    let tenths = (steps * SCALE * 10.0).round() as i32;
    let (sign, size) = (if tenths < 0 { "-" } else { "" }, tenths.unsigned_abs());
    if size % 10 == 0 { (tenths / 10).to_string() } else { format!("{sign}{}.{}", size / 10, size % 10) }
}

pub fn view_box(area: Rect) -> String {
    [area.x, area.y, area.width, area.height].map(units).join(" ")
}

pub fn group(class: &str) -> Group {
    Group::new().set("class", class)
}

pub fn path(class: &str, strokes: &[Stroke]) -> Path {
    let mut data = String::new();
    for stroke in strokes {
        let (command, spots): (char, &[Spot]) = match stroke {
            Stroke::Move(to) => ('M', std::slice::from_ref(to)),
            Stroke::Line(to) => ('L', std::slice::from_ref(to)),
            Stroke::Curve(spots) => ('C', spots),
            Stroke::Close => ('Z', &[]),
        };
        data.push(command);
        for &[x, y] in spots {
            let _ = write!(data, "{},{} ", units(x), units(y));
        }
    }
    Path::new().set("class", class).set("d", data.trim_end())
}

pub fn circle(class: &str, [x, y]: Spot, radius: f32) -> Circle {
    Circle::new().set("class", class).set("cx", units(x)).set("cy", units(y)).set("r", units(radius))
}

pub fn text(text: &Text) -> element::Text {
    let mut element = element::Text::new(&text.words)
        .set("class", text.style.class())
        .set("x", units(text.at[0]))
        .set("y", units(text.at[1]))
        .set("font-size", units(text.size));
    // An exported sheet may be shown in a wider font, in which long lines would run into their neighbours.
    if text.words.len() > LONG_TEXT {
        element = element.set("textLength", units(text.width())).set("lengthAdjust", "spacingAndGlyphs");
    }
    match text.towards {
        Some(Side::Right) => element,
        Some(Side::Left) => element.set("text-anchor", "end"),
        None => element.set("text-anchor", "middle"),
    }
}
