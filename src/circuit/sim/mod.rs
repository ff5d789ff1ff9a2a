//! Time, nets, snapshots and faults. Knows no board and no browser.

mod bad_cells;
mod cell;
mod circuit;
mod deciding;
pub mod fast;
mod fault;
#[cfg(test)]
mod function_tables;
mod memory_bytes;
mod recording;
mod reference;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::circuit::netlist::{Board, NetId};
pub use bad_cells::BadCells;
pub use cell::Storage;
pub use circuit::{Cell, Circuit, MemoryId, RegisterId, Rest};
pub use deciding::Deciders;
pub use fault::Fault;
pub use recording::{Recording, STEP_LIMIT, Time};
pub use reference::{BENCH_LEAD, Lane, Late, Records, Reference, Timed};

/// What logic reads on a net, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Level {
    Low,
    High,
    /// Nothing drives it but a resistor.
    PulledHigh,
    FloatingLow,
    FloatingHigh,
    /// Driven both ways at once. Low wins, as it does between TTL outputs.
    Contested,
}

impl Level {
    /// In the order of their numbers.
    const ALL: [Self; 6] =
        [Self::Low, Self::High, Self::PulledHigh, Self::FloatingLow, Self::FloatingHigh, Self::Contested];

    #[inline]
    pub fn is_high(self) -> bool {
        matches!(self, Self::High | Self::PulledHigh | Self::FloatingHigh)
    }

    /// Whether it could light a lamp, which a net that merely reads high cannot.
    pub fn gives_current(self) -> bool {
        matches!(self, Self::High | Self::PulledHigh)
    }

    #[inline]
    pub fn driven(high: bool) -> Self {
        if high { Self::High } else { Self::Low }
    }
}

/// The number on some nets, least significant first.
pub fn word(nets: &[NetId], level: impl Fn(NetId) -> Level) -> u32 {
    nets.iter().rev().fold(0, |word, &net| word << 1 | u32::from(level(net).is_high()))
}

/// A settled circuit between two edges. Any engine can take over from any other's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub levels: Vec<Level>,
    pub registers: Vec<u32>,
    /// Shared until written, so a snapshot does not copy the ROMs.
    #[serde(with = "memory_bytes")]
    pub memories: Vec<Arc<Vec<u8>>>,
    /// Empty but with real delays, when the circuit need not have settled and only [`Timed`] can take over.
    pub in_flight: Vec<InFlight>,
}

/// A change that is on its way through a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InFlight {
    pub cell: u32,
    pub lane: u8,
    /// The picoseconds that it still needs.
    pub wait: u32,
    /// The edges since the one that set it off.
    pub age: u32,
}

/// The circuit kept changing with no clock edge to drive it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsettled {
    pub nets: Vec<NetId>,
}

impl Unsettled {
    pub fn describe(&self, board: &Board) -> String {
        const NAMED: usize = 12;
        let names: Vec<&str> = self.nets.iter().take(NAMED).map(|&net| board[net].name.as_str()).collect();
        let rest =
            if self.nets.len() > NAMED { format!(" and {} more", self.nets.len() - NAMED) } else { String::new() };
        format!("the circuit never settles; these nets keep changing: {}{rest}", names.join(", "))
    }
}

/// Something that can run a [`Circuit`]. With unit delays, it has settled after every call.
pub trait Engine {
    /// Moves the crystal on by this many edges.
    fn run(&mut self, edges: u32) -> Result<(), Unsettled>;
    /// Changes a stand-in's register from outside.
    fn set_register(&mut self, register: RegisterId, value: u32) -> Result<(), Unsettled>;
    fn write_memory(&mut self, memory: MemoryId, offset: usize, bytes: &[u8]) -> Result<(), Unsettled>;
    fn register(&self, register: RegisterId) -> u32;
    fn read_memory(&self, memory: MemoryId) -> Arc<Vec<u8>>;
    fn snapshot(&mut self) -> State;
    fn restore(&mut self, state: &State);
}
