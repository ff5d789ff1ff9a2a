//! A part of the picture, as figures and lessons ask for it.

use std::ops::Range;
use std::str::FromStr;

use crate::bench::Screen;

/// Part of the picture, in columns and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub column: u32,
    pub line: u32,
    pub width: u32,
    pub height: u32,
}

impl Crop {
    /// Four numbers, with spaces or commas between them.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let numbers = text.split([' ', ',']).filter(|part| !part.is_empty()).map(number::<u16>);
        match numbers.map(|found| found.map(u32::from)).collect::<Result<Vec<u32>, String>>()?[..] {
            [column, line, width, height] if width * height > 0 => Ok(Self { column, line, width, height }),
            _ => Err(format!("“{text}” is not a column, a line, a width and a height.")),
        }
    }

    pub(super) fn within(self, screen: &Screen) -> Result<Self, String> {
        let (width, Range { start, end }) = (screen.width as u32, &screen.lines);
        if !screen.has_picture() {
            return Err("This board has no picture.".into());
        }
        if self.column + self.width <= width && self.line >= *start && self.line + self.height <= *end {
            return Ok(self);
        }
        Err(format!("The picture has only columns 0 to {} and lines {start} to {}.", width - 1, end - 1))
    }

    /// The whole width of the picture, for some lines on each side of one.
    pub fn band(screen: &Screen, line: u32) -> Option<Self> {
        let height = screen.width as u32 / 5;
        let top = line.saturating_sub(height / 2).clamp(screen.lines.start, screen.lines.end - height);
        screen.lines.contains(&line).then_some(Self { column: 0, line: top, width: screen.width as u32, height })
    }

    /// Cuts itself out of a whole screen, at four bytes a pixel.
    pub fn cut(self, screen: &Screen, rgba: &[u8]) -> Vec<u8> {
        let rows =
            rgba.chunks(4 * screen.width).skip((self.line - screen.lines.start) as usize).take(self.height as usize);
        rows.flat_map(|row| &row[4 * self.column as usize..][..4 * self.width as usize]).copied().collect()
    }

    /// Keeps a sprite of some size where it at least touches the crop, so that it can be got back.
    pub fn keep_near(self, (column, line): (i32, i32), (width, height): (i32, i32)) -> (i32, i32) {
        let along =
            |place: i32, size: i32, start: u32, length: u32| place.clamp(start as i32 - size, (start + length) as i32);
        (
            along(column, width, self.column, self.width),
            along(line, height / 2, self.line, self.height.saturating_sub(height as u32 / 2)),
        )
    }
}

pub(super) fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("“{text}” is not a number."))
}
