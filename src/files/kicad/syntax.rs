//! The pieces of KiCad's S-expressions that symbols and sheets share.

use crate::circuit::draw::geometry::{Side, Spot};

/// A grid step is a tenth of an inch, KiCad's own pin pitch.
const MILLIMETRES: f32 = 2.54;
/// KiCad's stroke font is this much smaller than an em of ours for the same width of text.
const LETTER_HEIGHT: f32 = 0.6;
pub const LINE: &str = "(stroke (width 0) (type default) (color 0 0 0 0))";

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// To KiCad a slash parts sheets, and braces and brackets make a bus.
pub fn net_name(name: &str) -> String {
    let escape = |letter: char| match letter {
        '/' => "{slash}".into(),
        '{' | '[' => "(.".into(),
        '}' | ']' => ".)".into(),
        _ => String::from(letter),
    };
    name.chars().map(escape).collect()
}

pub fn length(steps: f32) -> String {
    // Adding zero turns -0 into 0.
    ((f64::from(steps) * f64::from(MILLIMETRES) * 1000.0).round() / 1000.0 + 0.0).to_string()
}

pub fn pair([x, y]: Spot) -> String {
    format!("{} {}", length(x), length(y))
}

/// `more` is a justification, `hide` or nothing.
pub fn effects(size: f32, more: &str) -> String {
    format!("(effects (font (size {})) {more})", pair([size * LETTER_HEIGHT; 2]))
}

/// For text that extends that way from its anchor.
pub fn justify(towards: Option<Side>, vertically: &str) -> String {
    match towards {
        Some(Side::Right) => format!("(justify left {vertically})"),
        Some(Side::Left) => format!("(justify right {vertically})"),
        None if vertically.is_empty() => String::new(),
        None => format!("(justify {vertically})"),
    }
}

/// Identifiers made from what a thing is, so that exporting twice gives the same files.
pub fn uuid(kind: u16, index: usize) -> String {
    format!("73707269-7465-4000-8{kind:03x}-{index:012x}")
}
