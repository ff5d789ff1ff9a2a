//! What a step's `until` waits for.

use crate::bench::LineRecording;
use crate::netlist::{Board, NetId};
use crate::parts::mask;

/// `NETS=VALUE` or `NETS!=VALUE`.
pub struct Condition {
    nets: Vec<NetId>,
    value: u32,
    is_equal: bool,
}

impl Condition {
    pub fn parse(board: &Board, text: &str) -> Result<Self, String> {
        let (names, value) =
            text.rsplit_once('=').ok_or_else(|| format!("“until={text}” needs the form NET=VALUE."))?;
        let (names, is_equal) = names.strip_suffix('!').map_or((names, true), |names| (names, false));
        let nets = board.names().bus(names.trim()).map_err(|miss| miss.sentence(board, "net", names))?;
        let largest = mask(nets.len().min(32) as u8);
        let value = number(value.trim())
            .filter(|&value| value <= largest)
            .ok_or_else(|| format!("“until={text}” can never come true: {names} takes the values 0 to {largest}."))?;
        Ok(Self { nets, value, is_equal })
    }

    pub fn parse_all(board: &Board, texts: &[String]) -> Result<Vec<Self>, String> {
        texts.iter().map(|text| Self::parse(board, text)).collect()
    }
}

/// Decimal, or hexadecimal after `$` or `0x`.
pub(super) fn number(text: &str) -> Option<u32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix('$'));
    hex.map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16)).ok()
}

/// The first half dot of a line at which they all hold.
pub fn first_half_when(line: &LineRecording, conditions: &[Condition]) -> Option<u32> {
    let holds = |it: &Condition, half| (line.recording.word(&it.nets, line.at_half(half)) == it.value) == it.is_equal;
    (0..line.halves()).find(|&half| conditions.iter().all(|condition| holds(condition, half)))
}
