//! What a step's `until` waits for.

use crate::bench::{LineRecording, OVERHANG_DOTS};
use crate::circuit::netlist::NetId;
use crate::circuit::parts::mask;
use crate::package::Package;

pub enum Condition {
    /// `NETS=VALUE` or `NETS!=VALUE`.
    Reads { nets: Vec<NetId>, value: u32, is_equal: bool },
    /// `dot>=DOT`.
    FromDot(u32),
}

impl Condition {
    pub fn parse(board: &Package, text: &str) -> Result<Self, String> {
        if let Some(dot) = text.strip_prefix("dot>=") {
            let last = board.timing.dots + OVERHANG_DOTS - 1;
            let never = || format!("“until={text}” can never come true: the dots are 0 to {last}.");
            return number(dot.trim()).filter(|&dot| dot <= last).map(Self::FromDot).ok_or_else(never);
        }
        let (names, value) =
            text.rsplit_once('=').ok_or_else(|| format!("“until={text}” needs the form NET=VALUE."))?;
        let (names, is_equal) = names.strip_suffix('!').map_or((names, true), |names| (names, false));
        let nets = board.names().bus(names.trim()).map_err(|miss| miss.sentence(board, "net", names))?;
        let largest = mask(nets.len().min(32) as u8);
        let value = number(value.trim())
            .filter(|&value| value <= largest)
            .ok_or_else(|| format!("“until={text}” can never come true: {names} takes the values 0 to {largest}."))?;
        Ok(Self::Reads { nets, value, is_equal })
    }

    pub fn parse_all(board: &Package, texts: &[String]) -> Result<Vec<Self>, String> {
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
    let holds = |it: &Condition, half| match *it {
        Condition::Reads { ref nets, value, is_equal } => {
            (line.recording.word(nets, line.at_half(half)) == value) == is_equal
        }
        Condition::FromDot(dot) => half >= 2 * dot,
    };
    (0..line.halves()).find(|&half| conditions.iter().all(|condition| holds(condition, half)))
}
