//! The CPU's writes in a recorded line, as its nets show them.

use crate::bench::LineRecording;
use crate::circuit::netlist::{Board, NetId};
use crate::families::programs::CpuWrite;

/// The die's bus, which has a scene's writes and those of a program that concern it; then the stand-in processor's.
const BUSES: [[&str; 3]; 2] = [["write", "a0..15", "d0..7"], ["sm83_wr", "sm83_a0..15", "sm83_d0..7"]];

/// In order. A board with no bus has none.
pub fn cpu_writes(board: &Board, line: &LineRecording) -> Vec<CpuWrite> {
    let nets = |name: &str| board.bus(name).unwrap_or_default();
    let [phase, runs, at] = ["data_phase", "sm83_run", "sm83_at0..15"].map(nets);
    let buses = BUSES.map(|bus| bus.map(nets));
    let write = |half: u32| {
        let word = |nets: &[NetId]| line.recording.word(nets, line.at_half(half));
        let starts = word(&phase) > line.recording.word(&phase, line.at_half(half - 1));
        let [_, address, value] = buses.iter().find(|[writes, ..]| starts && word(writes) == 1)?;
        let (address, value, instruction) = (word(address) as u16, word(value) as u8, word(&at) as u16);
        let instruction = (word(&runs) == 1).then_some(instruction);
        Some(CpuWrite { frame: line.frame, line: line.line, half, address, value, instruction })
    };
    (1..2 * board.timing.dots).filter_map(write).collect()
}
