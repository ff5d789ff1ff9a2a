//! A run of memory, however it was saved.

use std::ops::Range;

pub const ADDRESS_SPACE: usize = 0x1_0000;

#[derive(Debug, PartialEq, Eq)]
pub struct Dump {
    /// The CPU address of the first byte, where the file says. Without one, only the length tells what it is.
    pub start: Option<usize>,
    pub bytes: Vec<u8>,
    /// The line of text that gave `start`.
    pub line: usize,
}

impl Dump {
    pub fn unplaced(bytes: Vec<u8>) -> Self {
        Self { start: None, bytes, line: 0 }
    }

    pub fn addresses(&self) -> Option<Range<usize>> {
        self.start.map(|start| start..start + self.bytes.len())
    }
}
