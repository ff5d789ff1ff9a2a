//! Reading a recorded line by the names of its nets.

use std::ops::Range;

use super::runs::spans;
use crate::bench::LineRecording;
use crate::circuit::netlist::{Board, ChipId, Connection, NetId};
use crate::circuit::sim::{Circuit, Time};

/// A recorded line, read by net name.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub board: &'a Board,
    pub circuit: &'a Circuit,
    pub line: &'a LineRecording,
}

impl Reader<'_> {
    /// # Panics
    /// If a net is not on the board. A family checks that a board has the nets that it reads.
    pub fn bus(&self, names: &str) -> Vec<NetId> {
        self.board.bus(names).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The number on some nets, once a half dot has settled.
    pub fn word(&self, nets: &[NetId], half: u32) -> u32 {
        self.line.recording.word(nets, self.line.at_half(half))
    }

    pub fn value(&self, names: &str, half: u32) -> u32 {
        self.word(&self.bus(names), half)
    }

    /// The runs of half dots, within the line, that a net spends low once it has settled.
    pub fn low_spans(&self, name: &str) -> Vec<Range<u32>> {
        let net = self.bus(name);
        spans((0..2 * self.board.timing.dots).filter(|&half| self.word(&net, half) == 0))
    }

    /// The RAMs fitted on a data bus, lowest bits first. A change to their pins does not move what they hold.
    pub fn rams(&self, data_bus: &str) -> Vec<ChipId> {
        let drivers = self.bus(data_bus).into_iter().flat_map(|net| &self.board.as_built()[net].drivers);
        let symbols = drivers.map(|pin| &self.board[pin.symbol]).filter(|symbol| !symbol.unit.memories.is_empty());
        let mut chips: Vec<ChipId> =
            symbols.map(|symbol| symbol.chip).filter(|&chip| !self.board[chip].empty).collect();
        chips.dedup();
        chips
    }

    /// What those RAMs hold between them, as bytes.
    pub fn bytes(&self, data_bus: &str, time: Time) -> Vec<u8> {
        let join = |low: Vec<u8>, high: Vec<u8>| low.iter().zip(high).map(|(low, high)| low | high << 4).collect();
        self.rams(data_bus).into_iter().filter_map(|chip| self.words(chip, time)).reduce(join).unwrap_or_default()
    }

    /// The words of a RAM that the board can reach. A strapped address pin shuts out half of them.
    fn words(&self, chip: ChipId, time: Time) -> Option<Vec<u8>> {
        let address_pins = self.board.pins_of(chip).filter(|&pin| self.board.pin(pin).0.name == "A");
        let (mut strapped, mut high) = (0_usize, 0_usize);
        for (bit, pin) in address_pins.enumerate() {
            if let Connection::Tied(level) = self.board.as_built().connection(pin) {
                strapped |= 1 << bit;
                high |= usize::from(level) << bit;
            }
        }
        let words = self.line.recording.memory(self.circuit.memory_of(self.board, chip)?, time);
        Some(
            words
                .into_iter()
                .enumerate()
                .filter(|(address, _)| address & strapped == high)
                .map(|(_, word)| word)
                .collect(),
        )
    }
}
