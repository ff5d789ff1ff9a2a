//! A recorded line that can name the chip behind each thing it saw.

use std::sync::Arc;

use super::history::{Decision, PipelineStage};
use crate::bench::{Halt, LineRecording, Session};
use crate::circuit::netlist::{Board, ChipId, Connection, NetId};
use crate::circuit::sim::Circuit;
use crate::probe::Reader;

pub struct RecordedLine {
    pub board: &'static Board,
    circuit: Arc<Circuit>,
    pub line: LineRecording,
}

/// A chip, and the net on which its decision shows.
pub type Decider = (ChipId, NetId);

impl RecordedLine {
    pub fn record(session: &mut Session, frame: u32, line: u32) -> Result<Self, Halt> {
        Ok(Self { line: session.line(frame, line)?, board: session.board, circuit: session.circuit.clone() })
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { board: self.board, circuit: &self.circuit, line: &self.line }
    }

    pub fn value(&self, names: &str, half: u32) -> u32 {
        self.reader().value(names, half)
    }

    pub fn is_high(&self, name: &str, half: u32) -> bool {
        self.value(name, half) == 1
    }

    /// The half dots at which a net settles to a level that it did not have before.
    pub fn edges(&self, name: &str, high: bool) -> impl DoubleEndedIterator<Item = u32> {
        let (reader, nets) = (self.reader(), self.reader().bus(name));
        (1..self.line.halves()).filter(move |&half| {
            reader.word(&nets, half) == u32::from(high) && reader.word(&nets, half - 1) != u32::from(high)
        })
    }

    /// What a chip itself reads on a port, which a stuck pin makes different from the nets.
    pub fn port(&self, chip: ChipId, port: &str, half: u32) -> u32 {
        let cell = &self.circuit.cells[self.board[chip].symbols[0].index()];
        let pins = cell.unit.port(port).map_or(0..0, |port| port.first as usize..port.first as usize + port.pins.len());
        let reads = |input: &Connection| match *input {
            Connection::Net(net) => self.line.recording.level(net, self.line.at_half(half)).is_high(),
            Connection::Tied(level) => level,
        };
        cell.inputs[pins].iter().rev().fold(0, |word, input| word << 1 | u32::from(reads(input)))
    }

    /// What a RAM or ROM holds at an address.
    pub fn stored(&self, chip: ChipId, address: u32, half: u32) -> u8 {
        let (recording, time) = (&self.line.recording, self.line.at_half(half));
        let memory = self.circuit.memory_of(self.board, chip).expect("a memory chip");
        let so_far = &recording.writes[..recording.writes.partition_point(|write| write.time <= time)];
        let written = so_far.iter().rfind(|write| (write.memory, write.address) == (memory, address));
        written.map_or_else(|| recording.start.memories[memory.0 as usize][address as usize], |write| write.word)
    }

    /// The gate, register or driver behind the first of these nets, in preference to a memory or a resistor.
    pub fn logic(&self, names: &str) -> Decider {
        self.logic_of(self.reader().bus(names)[0])
    }

    pub fn logic_of(&self, net: NetId) -> Decider {
        let passive =
            |&chip: &ChipId| !self.board[chip].is_logic() || self.circuit.memory_of(self.board, chip).is_some();
        (self.drivers(net).min_by_key(passive).unwrap_or(self.board[self.board.driver(net).symbol].chip), net)
    }

    /// The memory behind the first of these nets; of several, the one that is selected.
    pub fn memory(&self, names: &str, half: u32) -> Option<Decider> {
        self.memory_on(self.reader().bus(names)[0], half)
    }

    pub fn memory_on(&self, net: NetId, half: u32) -> Option<Decider> {
        let fitted = |&chip: &ChipId| !self.board[chip].empty && self.circuit.memory_of(self.board, chip).is_some();
        self.drivers(net).filter(fitted).find(|&chip| self.port(chip, "/CE", half) == 0).map(|chip| (chip, net))
    }

    fn drivers(&self, net: NetId) -> impl Iterator<Item = ChipId> {
        self.board[net].drivers.iter().map(|pin| self.board[pin.symbol].chip)
    }

    /// The lowest of these nets on which two values differ.
    pub fn differing(&self, names: &str, a: u32, b: u32) -> Option<NetId> {
        self.reader().bus(names).get((a ^ b).trailing_zeros() as usize).copied()
    }

    pub fn name(&self, chip: ChipId) -> &'static str {
        &self.board[chip].name
    }

    pub fn step(&self, stage: PipelineStage, (chip, net): Decider, half: u32, text: String) -> Decision {
        let past = u32::from(half >= self.line.halves());
        Decision {
            stage,
            text,
            chip: self.name(chip).into(),
            net: self.board[net].name.clone(),
            line: self.line.line + past,
            dot: f64::from(half - past * 2 * self.board.timing.dots) / 2.0,
            at: None,
            anomaly: false,
        }
    }

    /// A step about a pulse that is over before its half dot has settled. It leads to the moment when the net rises.
    pub fn pulse(&self, stage: PipelineStage, decider: Decider, half: u32, text: String) -> Decision {
        let mut changes = self.line.recording.changes(decider.1).iter();
        let rise = changes.find(|&&(time, level)| level.is_high() && self.line.half_of(time) == half);
        Decision { at: rise.map(|(time, _)| [time.edge(), time.step()]), ..self.step(stage, decider, half, text) }
    }

    pub fn anomaly(&self, stage: PipelineStage, decider: Decider, half: u32, text: String) -> Decision {
        Decision { anomaly: true, ..self.step(stage, decider, half, text) }
    }
}
