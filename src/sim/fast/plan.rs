//! What is worked out once for a circuit: who drives and reads each net, and where its state is kept.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::control::Control;
use super::heap::{Filling, Heap, Slot};
use super::seating::{self, Seat};
use crate::netlist::{Connection, NetId};
use crate::parts::{Drive, Expr, Op, Register, Strength, Unit, Update, mask};
use crate::sim::{Cell, Circuit, Rest};

/// The bits of a slot that keep a register or a net.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub slot: Slot,
    pub width: u8,
    first: u8,
    reversed: bool,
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
    /// Cell, and its pin on this net.
    pub loads: Vec<(usize, u8)>,
    /// Most nets are worked out from the registers. One that holds its level, or closes a loop, is state itself.
    pub home: Option<Home>,
    /// Where a copy of its level is kept, if it is costly to work out and much depends on it.
    pub copy: Option<Home>,
}

pub struct Plan {
    pub circuit: Arc<Circuit>,
    pub drivers: Vec<Driver>,
    pub drivers_of_cell: Vec<Range<usize>>,
    pub nets: Vec<Net>,
    /// Each register's cell and home.
    pub registers: Vec<(usize, Home)>,
    pub oscillators: Vec<usize>,
    /// Each memory's bytes in the heap.
    pub memories: Vec<Range<usize>>,
    pub control: Control,
    slots: Vec<Filling>,
}

/// Nets that need more than their drivers' formulas.
#[derive(Default)]
pub struct Special {
    pub loop_closers: Vec<NetId>,
    pub costly: Vec<NetId>,
}

impl Plan {
    pub fn new(circuit: &Arc<Circuit>, special: &Special) -> Self {
        let mut plan = Self {
            circuit: circuit.clone(),
            drivers: vec![],
            drivers_of_cell: vec![],
            nets: vec![Net::default(); circuit.rests.len()],
            registers: vec![],
            oscillators: vec![],
            memories: vec![],
            control: Control::default(),
            slots: vec![Filling { width: 32, loadable: false }],
        };
        circuit.cells.iter().enumerate().for_each(|(index, cell)| plan.wire(index, cell));
        plan.house_registers();
        plan.house_nets(special);
        plan.control = Control::new(&plan);
        let mut end = 4 * plan.slots.len();
        for memory in circuit.cells.iter().flat_map(|cell| &cell.unit.memories) {
            plan.memories.push(end..end + (1 << memory.address_bits));
            end += 1 << memory.address_bits;
        }
        plan
    }

    pub fn empty_heap(&self) -> Heap {
        Heap::new(self.slots.clone(), self.memories.last().map_or(4 * self.slots.len(), |memory| memory.end))
    }

    fn wire(&mut self, index: usize, cell: &Cell) {
        for (pin, (input, (port, _))) in (0..).zip(cell.inputs.iter().zip(cell.unit.pins())) {
            if let Some(net) = input.net().filter(|_| port.role.reads()) {
                self.nets[net.index()].loads.push((index, pin));
            }
        }
        let first = self.drivers.len();
        for &(pin, net) in &cell.outputs {
            let drive = cell.unit.drive_of(pin.into()).expect("an output has a drive");
            let mut driver = Driver { cell: index, pin, net, drive, reads: drive.value.pins_read() };
            driver.reads |= pins_read(driver.enable());
            self.nets[net.index()].drivers.push(self.drivers.len());
            self.drivers.push(driver);
        }
        self.drivers_of_cell.push(first..self.drivers.len());
    }

    fn house_registers(&mut self) {
        let mut homes: BTreeMap<usize, (usize, Home)> = BTreeMap::new();
        for group in seating::groups(self) {
            let mut open = None;
            for Seat { cell, number, register, reversed } in group {
                let home = self.house(&mut open, register.width);
                self.slots[home.slot.0 as usize].loadable |= is_loadable(&self.circuit.cells[cell], register);
                homes.insert(number, (cell, Home { reversed, ..home }));
                if matches!(register.update, Update::Oscillator) {
                    self.oscillators.push(number);
                }
            }
        }
        self.registers = homes.into_values().collect();
    }

    /// The nets of a bus, which are those with the same enables, share a slot.
    fn house_nets(&mut self, special: &Special) {
        let mut buses: BTreeMap<BTreeSet<NetId>, Option<Slot>> = BTreeMap::new();
        for index in 0..self.nets.len() {
            let drivers = || self.nets[index].drivers.iter().map(|&driver| &self.drivers[driver]);
            let holds = self.circuit.rests[index] == Rest::Hold && drivers().all(|driver| driver.enable().is_some());
            if holds || special.loop_closers.contains(&NetId(index as u32)) {
                let enables = |driver: &Driver| wired(&self.circuit.cells[driver.cell], pins_read(driver.enable()));
                let bus = buses.entry(drivers().flat_map(enables).filter_map(Connection::net).collect());
                self.nets[index].home = Some(self.house(bus.or_default(), 1));
            }
        }
        for net in &special.costly {
            self.nets[net.index()].copy = Some(self.house(&mut None, 1));
        }
    }

    /// Finds room in the open slot, or opens another.
    fn house(&mut self, open: &mut Option<Slot>, width: u8) -> Home {
        let slot = open.filter(|slot| self.slots[slot.0 as usize].width + width <= 32).unwrap_or_else(|| {
            self.slots.push(Filling::default());
            Slot(self.slots.len() as u32 - 1)
        });
        *open = Some(slot);
        let filled = &mut self.slots[slot.0 as usize].width;
        *filled += width;
        Home { slot, width, first: *filled - width, reversed: false }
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
    let live = |expr: &Expr| wired(cell, expr.pins_read()).iter().any(|input| input.net().is_some());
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
