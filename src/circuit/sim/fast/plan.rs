//! What is worked out once for a circuit: who drives and reads each net, and where its state is kept.

use std::ops::Range;
use std::sync::Arc;

use super::heap::{Filling, Heap, Slot};
use super::logic::Bit;
use crate::circuit::delays::bits_of;
use crate::circuit::netlist::{Connection, NetId};
use crate::circuit::parts::{Drive, Expr, Op, Register, Strength, Unit, Update, mask};
use crate::circuit::sim::{Cell, Circuit};

/// The bits of a slot that keep a register or a net.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub slot: Slot,
    pub width: u8,
    pub first: u8,
    pub reversed: bool,
}

impl Home {
    /// Where one of its bits is in the slot.
    pub fn place(self, bit: u8) -> u8 {
        self.first + if self.reversed { self.width - 1 - bit } else { bit }
    }

    fn turn(self, value: u32) -> u32 {
        if self.reversed { value.reverse_bits() >> (32 - self.width) } else { value & mask(self.width) }
    }

    pub fn get(self, heap: &Heap) -> u32 {
        self.turn(heap.get(self.slot) >> self.first)
    }

    pub fn set(self, heap: &mut Heap, value: u32) {
        let others = heap.get(self.slot) & !(mask(self.width) << self.first);
        heap.set(self.slot, others | self.turn(value) << self.first);
    }
}

/// One output pin on one net.
pub struct Driver {
    pub cell: usize,
    pub pin: u8,
    pub net: NetId,
    pub drive: &'static Drive,
    /// The cell's pins that the output depends on directly.
    pub reads: u64,
}

impl Driver {
    pub fn enable(&self) -> Option<&'static Expr> {
        match &self.drive.strength {
            Strength::When(enable) => Some(enable),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Net {
    pub drivers: Vec<usize>,
    /// Cell, and its pin on this net. Those that a fall can wake come first.
    pub loads: Vec<(usize, u8)>,
    pub woken_by_fall: usize,
    /// Most nets are worked out from the registers. One that holds its level, or closes a loop, is state itself.
    pub home: Option<Home>,
    /// Where a copy of its level is kept, if it is costly to work out and much depends on it.
    pub copy: Option<Home>,
}

impl Net {
    /// Where its level is in the heap, if it is there.
    pub fn kept(&self) -> Option<Home> {
        self.home.or(self.copy)
    }

    /// Whether it is just what one driver makes it.
    pub fn is_plain(&self) -> bool {
        self.drivers.len() == 1 && self.kept().is_none()
    }
}

pub struct Plan {
    pub circuit: Arc<Circuit>,
    pub drivers: Vec<Driver>,
    pub drivers_of_cell: Vec<Range<usize>>,
    /// For each cell, the pins whose fall, and whose rise, can change at once what it has stored.
    pub storing_pins: Vec<[u64; 2]>,
    pub nets: Vec<Net>,
    /// Each register's cell and home.
    pub registers: Vec<(usize, Home)>,
    /// The nets that have a home or a copy, and where that is.
    pub kept_nets: Vec<(NetId, Home)>,
    pub oscillators: Vec<usize>,
    /// Each memory's bytes in the heap.
    pub memories: Vec<Range<usize>>,
    pub control: Control,
    pub bulk: Bulk,
    pub slots: Vec<Filling>,
    /// The [weight](super::weights) of each slot.
    pub weights: Vec<u32>,
    /// Each net between edges, as a formula that holds in every state.
    pub settled: Vec<Bit>,
}

#[derive(Default)]
pub struct Control {
    /// For each net, the pins of control logic that read it.
    pub readers: Vec<u32>,
    /// For each register, whether it feeds control logic.
    pub registers: Vec<bool>,
    /// For each net, whether nothing but a clock can take it in: no latch, no write pulse, and no kept net.
    pub awaits_clock: Vec<bool>,
}

/// The [bulky](super::bulk) cells.
#[derive(Default)]
pub struct Bulk {
    /// In order.
    pub cells: Vec<usize>,
    pub clock: Option<NetId>,
    /// The other nets that they read.
    pub inputs: Vec<NetId>,
    /// For each net, whether their step can change it.
    pub reaches: Vec<bool>,
    /// The registers of other cells that take in such a net.
    pub samplers: Vec<usize>,
}

impl Plan {
    pub fn empty_heap(&self) -> Heap {
        Heap::new(self.slots.clone(), self.memories.last().map_or(4 * self.slots.len(), |memory| memory.end))
    }
}

pub fn pins_read<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> u64 {
    exprs.into_iter().fold(0, |pins, expr| pins | expr.pins_read())
}

/// A register's clock or latch enable.
pub fn strobe(register: &Register) -> Option<&Expr> {
    match &register.update {
        Update::Edge { clock: strobe, .. } | Update::Level { enable: strobe, .. } => Some(strobe),
        Update::Held | Update::Oscillator => None,
    }
}

/// What some of a cell's pins are wired to.
pub fn wired(cell: &Cell, pins: u64) -> Vec<Connection> {
    cell.inputs.iter().enumerate().filter(|(pin, _)| pins >> pin & 1 == 1).map(|(_, &input)| input).collect()
}

/// A flip-flop whose clock, set and clear are all in use, as in a shift register with a parallel load.
pub fn is_loadable(cell: &Cell, register: &Register) -> bool {
    let live = |expr: &Expr| bits_of(expr.pins_read()).any(|pin| cell.inputs[pin].net().is_some());
    matches!((&register.update, &register.set, &register.clear),
        (Update::Edge { clock, .. }, Some(set), Some(clear)) if live(clock) && live(set) && live(clear))
}

/// Tracing evaluates a cell whenever its pins might have changed. That is exact only if evaluating it again
/// with the same pins does nothing, so what acts at once must not depend on what the cell has stored.
pub fn is_traceable(unit: &Unit) -> bool {
    fn pins_only(expr: &Expr) -> bool {
        !matches!(expr.op, Op::Register(_) | Op::Read { .. }) && expr.operands().into_iter().all(pins_only)
    }
    let registers = unit.registers.iter().all(|register| {
        register.set.iter().chain(&register.clear).all(pins_only)
            && !matches!(&register.update, Update::Level { enable, data } if !pins_only(enable) || !pins_only(data))
    });
    registers
        && unit.memories.iter().all(|memory| {
            let mut unclocked = memory.writes.iter().filter(|write| write.clock.is_none());
            unclocked.all(|write| {
                memory.writes.len() == 1 && [&write.enable, &write.address, &write.data].into_iter().all(pins_only)
            })
        })
}
