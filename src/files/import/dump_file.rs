//! Telling how a dump was saved, and reading its runs.

use super::dump::Dump;
use super::{archive, foreign, save_state, text};
use crate::families::memory_map::MemoryMap;

/// At least one run. Those that have addresses come last, in their order.
pub fn read_dumps(file: &[u8], map: &MemoryMap) -> Result<Vec<Dump>, String> {
    if save_state::is_one(file) {
        return match map.takes_save_states {
            true => save_state::address_space(file).map(|bytes| vec![Dump::unplaced(bytes)]),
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
    let raw = || Ok(vec![Dump::unplaced(file.to_vec())]);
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
