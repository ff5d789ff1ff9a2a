//! The counter that runs the Capcom boards' search, read as a state machine.

use crate::bench::LineRecording;
use crate::circuit::netlist::{Board, NetId};
use crate::families::capcom::format::RECORDS;

/// The sequencer takes one step in this many half dots.
const HALVES_PER_STEP: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Test,
    /// Of this byte of a record.
    Copy(u32),
    Stopped,
}

/// Every change of state that the search makes.
pub const ARROWS: [(State, State); 9] = [
    (State::Test, State::Test),
    (State::Test, State::Copy(0)),
    (State::Copy(0), State::Copy(1)),
    (State::Copy(1), State::Copy(2)),
    (State::Copy(2), State::Copy(3)),
    (State::Copy(3), State::Test),
    (State::Copy(3), State::Copy(0)),
    (State::Copy(3), State::Stopped),
    (State::Stopped, State::Test),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Sequencer {
    /// The two bits that pick the byte, and the one that tells copying from testing.
    pub count: Vec<NetId>,
    record: Vec<NetId>,
    slot: Vec<NetId>,
    miss: Vec<NetId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub state: State,
    /// Unknown where the recording ends.
    pub next: Option<State>,
    pub sentence: String,
}

impl Sequencer {
    pub fn of(board: &Board) -> Result<Self, String> {
        let bus = |names: &str| board.bus(names).map_err(|_| format!("{} has no sequencer.", board.title));
        Ok(Self { count: bus("OB0,OB1,COPY")?, record: bus("OB2..8")?, slot: bus("OBA0..4")?, miss: bus("/HIT")? })
    }

    pub fn read(&self, line: &LineRecording, half: u32) -> Reading {
        let word = |nets: &[NetId], half: u32| line.recording.word(nets, line.at_half(half));
        let state_at = |half: u32| match word(&self.count, half) {
            count @ 4.. => State::Copy(count - 4),
            2 | 3 => State::Test,
            _ => State::Stopped,
        };
        let (state, next_step) = (state_at(half), (half / HALVES_PER_STEP + 1) * HALVES_PER_STEP);
        let [record, slot, miss] = [&self.record, &self.slot, &self.miss].map(|nets| word(nets, half));
        let sentence = match state {
            State::Test if miss == 1 => format!("The board tests the Y of record {record}. It misses."),
            State::Test => format!("The board tests the Y of record {record}. It hits, so the copy starts next."),
            State::Copy(byte) if (record as usize) < RECORDS => {
                format!("The board copies byte {byte} of record {record} into slot {slot}.")
            }
            State::Copy(byte) => format!("No records are left, so the board writes $FF to byte {byte} of slot {slot}."),
            State::Stopped => "The slots filled up, so the sequencer has stopped. A new line starts it again.".into(),
        };
        Reading { state, next: (next_step < line.halves()).then(|| state_at(next_step)), sentence }
    }
}
