//! A run of memory, however it was saved.

use super::memory_map::MemoryMap;
use super::{archive, hex_text, save_state};

#[derive(Debug, PartialEq, Eq)]
pub struct Dump {
    /// The CPU address of the first byte, where the file says. Without one, only the length tells what it is.
    pub start: Option<usize>,
    pub bytes: Vec<u8>,
}

impl Dump {
    pub fn read(file: &[u8], map: &MemoryMap) -> Result<Self, String> {
        if save_state::is_one(file) {
            return match map.takes_save_states {
                true => save_state::address_space(file).map(|bytes| Self { start: None, bytes }),
                false => Err("is a Game Boy save state; open it on the Game Boy".into()),
            };
        }
        if archive::is_one(file) {
            return Err("is an archive, not a memory dump; unpack it, or give it as graphics if it holds ROMs".into());
        }
        if file.starts_with(b"\x89PNG\r\n") {
            return Err("is a PNG picture, not a memory dump".into());
        }
        let text = encoding_rs::UTF_8.decode(file).0;
        if text.contains("\x1B[0m") && !text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err("holds a terminal's colour codes; dump it again without colour, as with xxd -R never".into());
        }
        // Raw memory is all but sure to hold control codes, and one that holds none has no hex rows either.
        if text.chars().any(|c| c.is_control() && !c.is_whitespace() && c != '\x1A') {
            return Ok(Self { start: None, bytes: file.to_vec() });
        }
        match hex_text::parse(&text, map.little_endian)? {
            Some(dump) => Ok(dump),
            None if text.contains('\n') && !text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(format!("is {} bytes of text with no rows of hex bytes in it", file.len()))
            }
            None => Ok(Self { start: None, bytes: file.to_vec() }),
        }
    }
}
