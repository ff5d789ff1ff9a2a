//! Everything that happened over a stretch of time, down to single gate delays.

use serde::{Deserialize, Serialize};

use super::{Level, MemoryId, State, cell, word};
use crate::netlist::{Connection, NetId, Symbol};

/// The steps that one edge may take to settle before the circuit counts as oscillating.
pub const STEP_LIMIT: u32 = 1 << 10;

/// A time within a recording: crystal edges since it began, then gate delays since that edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Time(u32);

impl Time {
    /// Edge 1 is the first; edge 0 stands for the state that the recording starts from.
    pub fn new(edge: u32, step: u32) -> Self {
        Self(edge * STEP_LIMIT + step.min(STEP_LIMIT - 1))
    }

    /// When all the effects of an edge have arrived.
    pub fn settled(edge: u32) -> Self {
        Self::new(edge, STEP_LIMIT - 1)
    }

    pub fn edge(self) -> u32 {
        self.0 / STEP_LIMIT
    }

    pub fn step(self) -> u32 {
        self.0 % STEP_LIMIT
    }
}

/// A word of memory taking a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryWrite {
    pub time: Time,
    pub memory: MemoryId,
    pub address: u32,
    pub word: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    pub start: State,
    pub edges: u32,
    /// For each net, its changes in order.
    changes: Vec<Vec<(Time, Level)>>,
    /// In order. A write of the value that was already there is not listed.
    pub writes: Vec<MemoryWrite>,
}

impl Recording {
    pub fn changes(&self, net: NetId) -> &[(Time, Level)] {
        &self.changes[net.index()]
    }

    pub fn level(&self, net: NetId, time: Time) -> Level {
        let changes = self.changes(net);
        match changes.partition_point(|&(changed, _)| changed <= time) {
            0 => self.start.levels[net.index()],
            count => changes[count - 1].1,
        }
    }

    /// The number on some nets, least significant first.
    pub fn word(&self, nets: &[NetId], time: Time) -> u32 {
        word(nets, |net| self.level(net, time))
    }

    /// Whether a symbol's enables leave it neither driving anything nor being written to.
    pub fn is_switched_off(&self, symbol: &Symbol, time: Time) -> bool {
        let is_high = |pin: &Connection| match *pin {
            Connection::Net(net) => self.level(net, time).is_high(),
            Connection::Tied(high) => high,
        };
        cell::is_switched_off(symbol.unit, symbol.pins.iter().rfold(0, |pins, pin| pins << 1 | u64::from(is_high(pin))))
    }

    pub fn memory(&self, memory: MemoryId, time: Time) -> Vec<u8> {
        let mut words: Vec<u8> = self.start.memories[memory.0 as usize].to_vec();
        for write in self.writes.iter().take_while(|write| write.time <= time).filter(|write| write.memory == memory) {
            words[write.address as usize] = write.word;
        }
        words
    }
}

pub(super) struct Recorder {
    recording: Recording,
    step: u32,
}

impl Recorder {
    pub fn new(start: State) -> Self {
        let changes = vec![vec![]; start.levels.len()];
        Self { recording: Recording { start, edges: 0, changes, writes: vec![] }, step: 0 }
    }

    pub fn next_edge(&mut self) {
        self.recording.edges += 1;
        self.step = 0;
    }

    pub fn next_step(&mut self) {
        self.step += 1;
    }

    /// The crystal's own change is step 0.
    fn now(&self) -> Time {
        Time::new(self.recording.edges, self.step.saturating_sub(1))
    }

    pub fn changed(&mut self, net: NetId, level: Level) {
        let now = self.now();
        self.recording.changes[net.index()].push((now, level));
    }

    pub fn wrote(&mut self, memory: MemoryId, address: usize, word: u8) {
        self.recording.writes.push(MemoryWrite { time: self.now(), memory, address: address as u32, word });
    }

    pub fn finish(self) -> Recording {
        self.recording
    }
}
