//! Inputs that a change reaches late, for the few races that one step in every part gets wrong.

use super::format::DelayEntry;
use super::limits::{LONGEST_DELAY, MOST_DELAYS, at_most};
use super::{Board, PinRef};
use crate::circuit::parts::PortRole;

#[derive(Clone, Copy, Debug)]
pub struct Delay {
    pub pin: PinRef,
    /// In steps.
    pub rise: u8,
    pub fall: u8,
}

pub(super) fn read(board: &Board, entries: &[DelayEntry]) -> Result<Vec<Delay>, String> {
    let mut delays: Vec<Delay> = vec![];
    for &DelayEntry { ref pins, rise, fall, .. } in entries {
        if ![rise, fall].iter().all(|steps| (1..=LONGEST_DELAY).contains(steps)) {
            return Err(format!("{pins}: a rise or a fall takes from 1 to {LONGEST_DELAY} steps"));
        }
        for name in pins.split(',') {
            let pin = board.names().pin(name.trim()).map_err(|miss| miss.to_string())?;
            if matches!(board.pin(pin).0.role, PortRole::Output | PortRole::Bidirectional) {
                return Err(format!("{name} is not an input"));
            } else if delays.iter().any(|delay| delay.pin == pin) {
                return Err(format!("{name} is listed twice"));
            }
            delays.push(Delay { pin, rise, fall });
            at_most(MOST_DELAYS, delays.len(), "delayed pins")?;
        }
    }
    Ok(delays)
}
