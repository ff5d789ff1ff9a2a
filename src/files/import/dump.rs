//! A run of memory, however it was saved.

use std::ops::Range;

use super::memory_map::MemoryMap;
use super::{archive, foreign, save_state, text};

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

    /// At least one run. Those that have addresses come last, in their order.
    pub fn read(file: &[u8], map: &MemoryMap) -> Result<Vec<Self>, String> {
        if save_state::is_one(file) {
            return match map.takes_save_states {
                true => save_state::address_space(file).map(|bytes| vec![Self::unplaced(bytes)]),
                false => Err("is a Game Boy save state; open it on the Game Boy".into()),
            };
        }
        if archive::is_one(file) {
            return Err("is an archive, not a memory dump; unpack it, or give it as graphics if it holds ROMs".into());
        }
        foreign::refuse(file, map.knows_length(file.len()))?;
        if !map.knows_length(file.len()) && save_state::is_cut(file) {
            return Err("is a Game Boy save state that is cut short; save or copy it again".into());
        }
        let raw = || Ok(vec![Self::unplaced(file.to_vec())]);
        let text = encoding_rs::UTF_8.decode(file).0;
        if text.contains("\x1B[0m") && !text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err("holds a terminal's colour codes; dump it again without colour, as with xxd -R never".into());
        }
        // Raw memory is all but sure to hold control codes, and one that holds none has no hex rows either.
        if text.chars().any(|c| c.is_control() && !c.is_whitespace() && c != '\x1A') {
            return raw();
        }
        match text::parse(&text, map)? {
            dumps if !dumps.is_empty() => Ok(dumps),
            _ if text.contains('\n') && !text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(format!("is {} bytes of text with no rows of hex bytes in it", file.len()))
            }
            _ => raw(),
        }
    }
}
