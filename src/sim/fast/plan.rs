//! What is worked out once for a circuit: who drives and reads each net, and where its state is kept.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::control::Control;
use super::heap::{Filling, Heap, Slot};
use crate::netlist::{Connection, NetId};
use crate::parts::{Drive, Expr, Op, PortRole, Register, Strength, Unit, Update};
use crate::sim::{Cell, Circuit, Rest};

/// Where a register's or a net's lowest bit is kept.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub slot: Slot,
    pub first: u8,
    pub width: u8,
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

/// Bits that change together share a slot, so that one instruction can move them all.
#[derive(PartialEq, Eq, Hash)]
enum Company {
    Alone(usize),
    Registers(*const Unit, Vec<Connection>),
    Bus(BTreeSet<NetId>),
}

/// Fewer flip-flops than this on one clock are quicker apart.
const SMALLEST_GROUP: usize = 4;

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
        let mut open: FxHashMap<Company, Slot> = FxHashMap::default();
        plan.house_registers(circuit, &mut open);
        for (index, &rest) in circuit.rests.iter().enumerate() {
            let drivers = || plan.nets[index].drivers.iter().map(|&driver| &plan.drivers[driver]);
            let holds = rest == Rest::Hold && drivers().all(|driver| driver.enable().is_some());
            if holds || special.loop_closers.contains(&NetId(index as u32)) {
                let enables = |driver: &Driver| wired(&circuit.cells[driver.cell], pins_read(driver.enable()));
                let bus = Company::Bus(drivers().flat_map(enables).filter_map(Connection::net).collect());
                plan.nets[index].home = Some(plan.house(&mut open, bus, Filling { width: 1, loadable: false }));
            }
        }
        for net in &special.costly {
            let alone = Company::Alone(plan.registers.len() + net.index());
            plan.nets[net.index()].copy = Some(plan.house(&mut open, alone, Filling { width: 1, loadable: false }));
        }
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

    fn house_registers(&mut self, circuit: &Circuit, open: &mut FxHashMap<Company, Slot>) {
        let all = || {
            let cells = circuit.cells.iter().enumerate();
            cells.flat_map(|(index, cell)| cell.unit.registers.iter().map(move |register| (index, cell, register)))
        };
        let mut bits: FxHashMap<Option<Company>, usize> = FxHashMap::default();
        for (_, cell, register) in all() {
            *bits.entry(company(cell, register)).or_default() += usize::from(register.width);
        }
        for (number, (index, cell, register)) in all().enumerate() {
            let shared = company(cell, register).filter(|_| bits[&company(cell, register)] >= SMALLEST_GROUP);
            let filling = Filling { width: register.width, loadable: is_loadable(cell, register) };
            let home = self.house(open, shared.unwrap_or(Company::Alone(number)), filling);
            self.registers.push((index, home));
            if matches!(register.update, Update::Oscillator) {
                self.oscillators.push(number);
            }
        }
    }

    fn house(&mut self, open: &mut FxHashMap<Company, Slot>, company: Company, filling: Filling) -> Home {
        let has_room = |slot: &Slot| self.slots[slot.0 as usize].width + filling.width <= 32;
        let slot = open.get(&company).copied().filter(has_room).unwrap_or_else(|| {
            self.slots.push(Filling::default());
            Slot(self.slots.len() as u32 - 1)
        });
        open.insert(company, slot);
        let shared = &mut self.slots[slot.0 as usize];
        let home = Home { slot, first: shared.width, width: filling.width };
        (shared.width, shared.loadable) = (shared.width + filling.width, shared.loadable || filling.loadable);
        home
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
fn wired(cell: &Cell, pins: u64) -> Vec<Connection> {
    cell.inputs.iter().enumerate().filter(|(pin, _)| pins >> pin & 1 == 1).map(|(_, &input)| input).collect()
}

/// Flip-flops go by their clock, and wider registers by all their controls.
fn company(cell: &Cell, register: &Register) -> Option<Company> {
    let strobe = strobe(register)?;
    let controls = cell.unit.pins().enumerate().filter(|(_, (port, _))| port.role == PortRole::Control);
    let controls: u64 = if register.width > 1 { controls.map(|(pin, _)| 1 << pin).sum() } else { 0 };
    (cell.unit.registers.len() == 1).then(|| Company::Registers(cell.unit, wired(cell, strobe.pins_read() | controls)))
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
