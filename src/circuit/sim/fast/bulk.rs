//! Bulky cells that share a clock, such as a processor and its memories.
//!
//! Traced with everything else, their logic would be repeated in every path and their choices would multiply the
//! paths. Their step is instead one [routine](super::routine), which a path calls before it stores anything. That is
//! exact if nothing that they read moves ahead of their clock, and nothing takes in their outputs on the same edge.
//! The tracer checks both.

use super::plan::{Bulk, Plan, pins_read};
use crate::circuit::netlist::NetId;
use crate::circuit::parts::{Op, Update};
use crate::circuit::sim::Cell;

impl Bulk {
    /// Empty if the circuit has no such cells, or if their outputs can set off anything.
    pub fn new(plan: &Plan) -> Self {
        let clocks: Vec<Option<NetId>> = plan.circuit.cells.iter().map(|cell| sole_clock(plan, cell)).collect();
        let Some(&clock) = clocks.iter().find(|clock| clock.is_some()) else { return Self::default() };
        let cells: Vec<usize> = (0..clocks.len()).filter(|&cell| clocks[cell] == clock).collect();
        let read = |&cell: &usize| {
            let cell = &plan.circuit.cells[cell];
            let pins = cell.inputs.iter().zip(cell.unit.pins()).filter(|(_, (port, _))| port.role.reads());
            pins.filter_map(|(input, _)| input.net())
        };
        let inputs: Vec<NetId> = cells.iter().flat_map(read).collect();
        // A fault can put the clock on a data pin too.
        if inputs.iter().filter(|&&net| Some(net) == clock).count() > cells.len() {
            return Self::default();
        }
        let inputs = inputs.into_iter().filter(|&net| Some(net) != clock).collect();
        let mut bulk = Self { cells, clock, inputs, reaches: vec![false; plan.nets.len()], samplers: vec![] };
        if bulk.follow_outputs(plan) { bulk } else { Self::default() }
    }

    /// False if an output leads to something that acts on it at once.
    fn follow_outputs(&mut self, plan: &Plan) -> bool {
        let drivers = |cell: usize| plan.drivers[plan.drivers_of_cell[cell].clone()].iter();
        let mut pending: Vec<NetId> = self.cells.iter().flat_map(|&cell| drivers(cell)).map(|pin| pin.net).collect();
        while let Some(net) = pending.pop() {
            let wiring = &plan.nets[net.index()];
            if std::mem::replace(&mut self.reaches[net.index()], true) {
                continue;
            } else if wiring.kept().is_some() || plan.control.readers[net.index()] > 0 {
                return false;
            }
            for &(index, pin) in &wiring.loads {
                pending.extend(drivers(index).filter(|driver| driver.reads >> pin & 1 == 1).map(|driver| driver.net));
                let cell = &plan.circuit.cells[index];
                if self.cells.contains(&index) {
                    continue;
                } else if !cell.unit.memories.is_empty() {
                    return false;
                }
                for (number, register) in (cell.first_register as usize..).zip(&cell.unit.registers) {
                    let is_read = |pins: u64| pins >> pin & 1 == 1;
                    match &register.update {
                        _ if is_read(pins_read(register.set.iter().chain(&register.clear))) => return false,
                        Update::Level { data, .. } if is_read(data.pins_read()) => return false,
                        Update::Edge { next, .. } if is_read(next.pins_read()) => self.samplers.push(number),
                        _ => {}
                    }
                }
            }
        }
        self.samplers.sort_unstable();
        self.samplers.dedup();
        true
    }
}

impl Plan {
    /// Spares the tracer the changes that go no further than the bulky cells.
    pub fn forget_loads_in_bulk(&mut self) {
        let is_bulky = |cell: &usize| self.bulk.cells.contains(cell);
        // For each cell, the pins whose changes come out again.
        let mut passed: Vec<u64> = vec![0; self.circuit.cells.len()];
        loop {
            let before = passed.clone();
            for driver in self.drivers.iter().filter(|driver| is_bulky(&driver.cell)) {
                let mut loads = self.nets[driver.net.index()].loads.iter();
                if loads.any(|(cell, pin)| !is_bulky(cell) || passed[*cell] >> pin & 1 == 1) {
                    passed[driver.cell] |= driver.reads;
                }
            }
            if passed == before {
                break;
            }
        }
        for net in &self.bulk.inputs {
            self.nets[net.index()].loads.retain(|(cell, pin)| !is_bulky(cell) || passed[*cell] >> pin & 1 == 1);
        }
    }
}

/// The net whose rise is the only thing that changes a bulky cell.
fn sole_clock(plan: &Plan, cell: &Cell) -> Option<NetId> {
    cell.unit.is_bulky.then_some(())?;
    let mut clocks = vec![];
    for (number, register) in (cell.first_register as usize..).zip(&cell.unit.registers) {
        let home = plan.registers[number].1;
        let owns_slot = plan.slots[home.slot.0 as usize].width == home.width && !home.reversed;
        match (&register.update, &register.set, &register.clear) {
            (Update::Edge { clock, .. }, None, None) if owns_slot => clocks.push(clock),
            (Update::Held, None, None) => {}
            _ => return None,
        }
    }
    for memory in &cell.unit.memories {
        match memory.writes.as_slice() {
            [] => {}
            [write] => clocks.push(write.clock.as_ref()?),
            _ => return None,
        }
    }
    match clocks.first()?.op {
        Op::Pins(pin) if clocks.iter().all(|clock| *clock == clocks[0]) => cell.inputs[usize::from(pin)].net(),
        _ => None,
    }
}
