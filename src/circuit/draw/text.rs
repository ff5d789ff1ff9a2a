//! Lettering, measured without a browser.

use super::geometry::{Rect, Side, Spot};

/// Advance widths of printable ASCII in hundredths of an em, shared by Helvetica, Arial and Liberation Sans.
#[rustfmt::skip]
const WIDTHS: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58,
    58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67,
    61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50,
    72, 50, 50, 50, 33, 26, 33, 58,
];
const OTHER_WIDTH: u8 = 80;
const BOLD_WIDENING: f32 = 1.07;
const ASCENT: f32 = 0.74;
const DESCENT: f32 = 0.2;
/// The same for the box that a browser gives a line of text, and the share by which its width may exceed ours.
const LINE_ASCENT: f32 = 0.92;
const LINE_DESCENT: f32 = 0.22;
const LINE_WIDENING: f32 = 1.02;
/// From one line to the next on a screen, in ems.
pub const LEADING: f32 = 1.2;

/// What a text is for, which is its class in the stylesheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Designator,
    /// A designator of our own, which must not be taken for a board position.
    OwnDesignator,
    Part,
    Purpose,
    PinName,
    PinNumber,
    Strap,
    NetName,
    BusName,
    Destination,
    Value,
    Heading,
    /// The heading of a closed block, and what it holds.
    CoverHeading,
    Reading,
    Note,
    Title,
    Zone,
}

impl Style {
    pub fn class(self) -> &'static str {
        match self {
            Self::Designator => "designator",
            Self::OwnDesignator => "designator own",
            Self::Part => "part",
            Self::Purpose => "purpose",
            Self::PinName => "pin-name",
            Self::PinNumber => "pin-number",
            Self::Strap => "strap",
            Self::NetName => "net-name",
            Self::BusName => "bus-name",
            Self::Destination => "destination",
            Self::Value => "value",
            Self::Heading => "heading",
            Self::CoverHeading => "cover-heading",
            Self::Reading => "reading",
            Self::Note => "note",
            Self::Title => "title",
            Self::Zone => "zone",
        }
    }

    pub fn is_bold(self) -> bool {
        matches!(
            self,
            Self::Designator
                | Self::BusName
                | Self::Value
                | Self::Heading
                | Self::CoverHeading
                | Self::Reading
                | Self::Title
        )
    }

    pub fn width(self, words: &str, size: f32) -> f32 {
        let letter = |letter: char| f32::from(*WIDTHS.get((letter as usize).wrapping_sub(32)).unwrap_or(&OTHER_WIDTH));
        words.chars().map(letter).sum::<f32>() / 100.0 * size * if self.is_bold() { BOLD_WIDENING } else { 1.0 }
    }

    /// Breaks at spaces. A word wider than `room` gets a line to itself.
    pub fn wrap(self, words: &str, size: f32, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = vec![];
        for word in words.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}"), size) <= room => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        lines
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub words: String,
    pub style: Style,
    /// The height of an em.
    pub size: f32,
    /// On the baseline.
    pub at: Spot,
    /// The way it extends from `at`, or `None` if it is centred there.
    pub towards: Option<Side>,
}

impl Text {
    pub fn centred(words: impl Into<String>, style: Style, size: f32, at: Spot) -> Self {
        Self { words: words.into(), style, size, at, towards: None }
    }

    /// Lines under one another, from the origin down.
    pub fn column(lines: Vec<String>, style: Style, size: f32) -> impl Iterator<Item = Self> {
        let line = move |(row, words)| Self::centred(words, style, size, [0.0, row as f32 * size * LEADING]);
        lines.into_iter().enumerate().map(line)
    }

    pub fn towards(self, side: Side) -> Self {
        Self { towards: Some(side), ..self }
    }

    /// Moves the text down so that its capitals are centred on what was its baseline.
    pub fn level(self) -> Self {
        Self { at: [self.at[0], self.at[1] + self.size * 0.35], ..self }
    }

    /// Its capitals stay level with where they were.
    pub fn resized(&self, size: f32) -> Self {
        Self { size, at: [self.at[0], self.at[1] - self.size * 0.35], ..self.clone() }.level()
    }

    pub fn shrunk_to(self, room: f32) -> Self {
        Self { size: self.size * (room / self.width()).min(1.0), ..self }
    }

    pub fn width(&self) -> f32 {
        self.style.width(&self.words, self.size)
    }

    /// What its letters cover.
    pub fn bounds(&self) -> Rect {
        self.extent(self.width(), ASCENT, DESCENT)
    }

    /// What it takes up in a browser.
    pub fn line_box(&self) -> Rect {
        self.extent(self.width() * LINE_WIDENING, LINE_ASCENT, LINE_DESCENT)
    }

    fn extent(&self, width: f32, ascent: f32, descent: f32) -> Rect {
        let x = self.at[0] - width * (1.0 - self.towards.map_or(0.0, Side::sign)) / 2.0;
        Rect { x, y: self.at[1] - self.size * ascent, width, height: self.size * (ascent + descent) }
    }
}
