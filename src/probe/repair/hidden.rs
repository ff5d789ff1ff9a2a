//! "Find the fault": faults folded into a token that a link can carry without giving them away.
//!
//! It keeps an honest student from reading the answer off the address bar. It is not encryption.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::{Depth, Symptom, candidates, chip_at_fault};
use crate::circuit::netlist::{Board, ChipId, Reading};
use crate::circuit::sim::Fault;
use crate::packing::CRC32;

const VERSION: char = '2';
/// Tokens from before the Capcom boards had Capcom's names. A name in one means what it meant then.
const VERSION_WITH_ALIASES: char = '1';
/// The text is padded to a multiple of this, so that its length is no clue.
const BLOCK: usize = 14;

/// Faults go by name, so a token outlives any renumbering of the board.
pub fn conceal(board: &Board, faults: &[Fault]) -> String {
    let text = faults.iter().map(|fault| fault.text(board)).collect::<Vec<String>>().join(";");
    let padded = format!("{text:width$}", width = text.len().next_multiple_of(BLOCK));
    let check = checksum(board, padded.as_bytes());
    let bytes: Vec<u8> = check.into_iter().chain(scramble(check, padded.as_bytes())).collect();
    format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(bytes))
}

pub fn reveal(board: &Board, token: &str) -> Result<Vec<Fault>, String> {
    let damaged = || format!("the link's hidden fault is damaged, or is not for {}", board.title);
    let bytes = token
        .strip_prefix([VERSION, VERSION_WITH_ALIASES])
        .and_then(|rest| URL_SAFE_NO_PAD.decode(rest).ok())
        .ok_or_else(damaged)?;
    let (&check, scrambled) = bytes.split_first_chunk().ok_or_else(damaged)?;
    let text = Some(scramble(check, scrambled)).filter(|text| checksum(board, text) == check).ok_or_else(damaged)?;
    let names = board.names_read(if token.starts_with(VERSION) { Reading::TodayFirst } else { Reading::AliasFirst });
    let faults = Fault::parse_all(names, String::from_utf8_lossy(&text).split(';'));
    faults.map_err(|miss| if miss.nearest.is_some() { format!("the link hides the {miss}") } else { damaged() })
}

fn checksum(board: &Board, text: &[u8]) -> [u8; 4] {
    CRC32.checksum(&[board.id.as_bytes(), text].concat()).to_le_bytes()
}

/// Its own inverse.
fn scramble(key: [u8; 4], bytes: &[u8]) -> Vec<u8> {
    let mask = |index: usize| CRC32.checksum(&[&key[..], &[index as u8]].concat()) as u8;
    bytes.iter().enumerate().map(|(index, byte)| byte ^ mask(index)).collect()
}

/// Whether naming this chip solves the puzzle. A net's fault can be laid at any chip that drives it.
pub fn is_culprit(board: &Board, faults: &[Fault], chip: ChipId) -> bool {
    let drives =
        |net: crate::circuit::netlist::NetId| board[net].drivers.iter().any(|pin| board[pin.symbol].chip == chip);
    faults.iter().any(|&fault| match fault {
        Fault::StuckNet(net, _) => drives(net),
        Fault::Bridge(a, b) => drives(a) || drives(b),
        _ => chip_at_fault(board, fault) == Some(chip),
    })
}

/// Faults to try in turn until one [`is_fair`]. A stuck output on a shared bus is left out:
/// no probe could tell which of the bus's drivers has it.
pub fn draw(board: &Board, seed: u32) -> Vec<Fault> {
    let mut faults = candidates(board, None, Depth::StuckOutputs);
    faults.retain(|&fault| match fault {
        Fault::StuckPin(pin, _) => board.connection(pin).net().is_some_and(|net| board[net].drivers.len() == 1),
        _ => true,
    });
    let shuffled =
        |fault: &Fault| CRC32.checksum(fault.text(board).as_bytes()).wrapping_mul(seed.wrapping_mul(0x9E37_79B9) | 1);
    faults.sort_by_cached_key(shuffled);
    faults
}

/// A puzzle needs a picture, and one that is plainly wrong.
pub fn is_fair(symptoms: &[(Symptom, f32)]) -> bool {
    symptoms.first().is_some_and(|&(symptom, fit)| symptom != Symptom::NoSync && fit > 0.6)
}
