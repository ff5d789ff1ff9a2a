//! A place in simulated time, and steps from it.

use crate::circuit::netlist::Timing;
use crate::circuit::sim::Time;

/// Over six months of play, and far enough from `u32::MAX` that no sum of frames overflows.
pub const LAST_FRAME: u32 = 999_999_999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub frame: u32,
    pub line: u32,
    /// Half dots into the line. It may reach into the recording's overhang.
    pub half: u32,
    /// A single gate delay within that half dot. Without one, the half dot has settled.
    pub exact: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Half,
    Dot,
    Line,
    Frame,
}

impl Moment {
    pub fn new(frame: u32, line: u32, half: u32) -> Self {
        Self { frame, line, half, exact: None }
    }

    /// Moves on or back, across lines and frames. A step past either end of time is not taken.
    pub fn stepped(self, timing: Timing, stride: Stride, count: i32) -> Self {
        let (halves, lines, count) = (2 * i64::from(timing.dots), i64::from(timing.lines), i64::from(count));
        let (row, half) = (i64::from(self.frame) * lines + i64::from(self.line), i64::from(self.half));
        let along = |half: i64| (row + half.div_euclid(halves), half.rem_euclid(halves));
        let (row, half) = match stride {
            Stride::Half => along(half + count),
            Stride::Dot => along(half + 2 * count),
            Stride::Line => (row + count, half),
            Stride::Frame => (row + count * lines, half),
        };
        match u32::try_from(row.div_euclid(lines)) {
            Ok(frame @ ..=LAST_FRAME) => Self::new(frame, (row % lines) as u32, half as u32),
            _ => self,
        }
    }

    /// As links and the screen write it: `186` or `186.5`.
    pub fn dot(self) -> String {
        dot_text(self.half)
    }
}

pub fn dot_text(half: u32) -> String {
    format!("{}{}", half / 2, if half % 2 == 1 { ".5" } else { "" })
}
