//! Making a [`Plan`]: wiring up the nets, and giving each register and kept net its place in the heap.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::heap::{Filling, Slot};
use super::plan::{Bulk, Control, Driver, Home, Net, Plan, is_loadable, pins_read, wired};
use super::register_groups::{self, Member};
use crate::circuit::netlist::{Connection, NetId};
use crate::circuit::parts::Update;
use crate::circuit::sim::cell::storing_pins;
use crate::circuit::sim::{Cell, Circuit, Rest, State};

/// A socket gets at least this much of the heap, so that the paths outlive most changes of its contents.
const SMALLEST_SOCKET: usize = 256 << 10;

/// Nets that need more than their drivers' formulas.
#[derive(Default)]
pub struct Special {
    pub loop_closers: Vec<NetId>,
    pub costly: Vec<NetId>,
}

impl Plan {
    pub fn new(circuit: &Arc<Circuit>, state: &State, special: &Special) -> Self {
        let mut plan = Self {
            circuit: circuit.clone(),
            drivers: vec![],
            drivers_of_cell: vec![],
            storing_pins: circuit.cells.iter().map(|cell| storing_pins(cell.unit)).collect(),
            nets: vec![Net::default(); circuit.rests.len()],
            registers: vec![],
            kept_nets: vec![],
            oscillators: vec![],
            memories: vec![],
            control: Control::default(),
            bulk: Bulk::default(),
            slots: vec![Filling { width: 32, loadable: false }],
            weights: vec![],
            settled: vec![],
        };
        circuit.cells.iter().enumerate().for_each(|(index, cell)| plan.wire(index, cell));
        plan.house_registers();
        plan.house_nets(special);
        plan.control = Control::new(&plan);
        plan.bulk = Bulk::new(&plan);
        plan.forget_loads_in_bulk();
        plan.finish_nets();
        let mut end = 4 * plan.slots.len();
        for (memory, words) in circuit.cells.iter().flat_map(|cell| &cell.unit.memories).zip(&state.memories) {
            let length = words.len().next_power_of_two().max(SMALLEST_SOCKET).min(1 << memory.address_bits);
            plan.memories.push(end..end + length);
            end += length;
        }
        plan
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
        for group in register_groups::groups(self) {
            let mut open = None;
            for Member { cell, number, register, reversed } in group {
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

    /// Lists the kept nets, and forgets the pins that matter only when a clock rises.
    fn finish_nets(&mut self) {
        let mut waking: Vec<[u64; 2]> = self.storing_pins.clone();
        for driver in &self.drivers {
            waking[driver.cell] = waking[driver.cell].map(|pins| pins | driver.reads);
        }
        let wakes = |&(cell, pin): &(usize, u8), rises: bool| waking[cell][usize::from(rises)] >> pin & 1 == 1;
        for (id, net) in (0..).map(NetId).zip(&mut self.nets) {
            self.kept_nets.extend(net.kept().map(|home| (id, home)));
            let mut by_rise: Vec<(usize, u8)> = net.loads.extract_if(.., |load| !wakes(load, false)).collect();
            by_rise.retain(|load| wakes(load, true));
            net.woken_by_fall = net.loads.len();
            net.loads.append(&mut by_rise);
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
