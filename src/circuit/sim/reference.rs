//! The reference engine: two states, one step of delay in every cell, driven by events.
//!
//! A step evaluates every woken cell and only then applies their outputs. A clocked part takes the
//! data it had before the step in which its clock changed.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::cell::{Outputs, Shortcuts, Storage};
use super::recording::{Recorder, Recording, STEP_LIMIT};
use super::{Circuit, Engine, Level, MemoryId, RegisterId, Rest, State, Unsettled};
use crate::circuit::netlist::{Connection, NetId};
use crate::circuit::parts::{Unit, Update};

/// The last steps before the limit, over which the restless nets are collected.
const WATCHED_STEPS: u32 = 64;

pub struct Reference {
    circuit: Arc<Circuit>,
    state: State,
    cells: Vec<CellState>,
    nets: Vec<NetState>,
    /// The crystals: cell and register.
    oscillators: Vec<(u32, usize)>,
    /// Counts every step ever taken, so that a stamp never needs clearing.
    step: u64,
    woken: Vec<u32>,
    touched: Vec<u32>,
    recorder: Option<Recorder>,
}

struct CellState {
    unit: &'static Unit,
    shortcuts: Rc<Shortcuts>,
    pins: u64,
    /// The pins before the step numbered `changed_at`.
    pins_before: u64,
    changed_at: u64,
    woken_at: u64,
    outputs: Outputs,
}

#[derive(Default)]
struct NetState {
    loads: Vec<Load>,
    low_drivers: u32,
    high_drivers: u32,
}

struct Load {
    cell: u32,
    pin: u8,
    /// Whether a fall, and a rise, wakes the cell.
    wakes_on: [bool; 2],
}

impl Reference {
    /// An engine that carries on from a settled state.
    pub fn new(circuit: &Arc<Circuit>, state: &State) -> Self {
        let mut nets: Vec<NetState> = circuit.rests.iter().map(|_| NetState::default()).collect();
        let mut oscillators: Vec<(u32, usize)> = vec![];
        let mut cells: Vec<CellState> = vec![];
        let mut known: HashMap<*const Unit, Rc<Shortcuts>> = HashMap::new();
        for (index, cell) in (0..).zip(&circuit.cells) {
            let shortcuts = known.entry(cell.unit).or_insert_with(|| Rc::new(Shortcuts::new(cell.unit))).clone();
            for (pin, (input, (port, _))) in cell.inputs.iter().zip(cell.unit.pins()).enumerate() {
                if let Some(net) = input.net().filter(|_| port.role.reads()) {
                    let wakes_on = shortcuts.wakes_on.map(|pins| pins >> pin & 1 == 1);
                    nets[net.index()].loads.push(Load { cell: index, pin: pin as u8, wakes_on });
                }
            }
            let crystals = cell
                .unit
                .registers
                .iter()
                .enumerate()
                .filter(|(_, register)| matches!(register.update, Update::Oscillator));
            oscillators.extend(crystals.map(|(register, _)| (index, cell.first_register as usize + register)));
            let (unit, outputs) = (cell.unit, Outputs::default());
            cells.push(CellState { unit, shortcuts, pins: 0, pins_before: 0, changed_at: 0, woken_at: 0, outputs });
        }
        let (circuit, woken, touched) = (circuit.clone(), vec![], vec![]);
        let mut engine =
            Self { circuit, state: state.clone(), cells, nets, oscillators, step: 1, woken, touched, recorder: None };
        engine.restore(state);
        engine
    }

    /// Applies power to a blank state: the logic settles around the registers, and nothing is stored
    /// until it has, so that the first levels to arrive are not taken for clock edges.
    pub fn power_up(circuit: &Arc<Circuit>, blank: &State) -> Result<State, Unsettled> {
        let mut engine = Self::new(circuit, blank);
        engine.touched = (0..engine.nets.len() as u32).collect();
        engine.resolve_touched_nets(None);
        // Cells one at a time first: a latch of two gates would flip for ever if both started alike.
        for cell in 0..engine.cells.len() as u32 {
            engine.evaluate(cell, false);
            engine.resolve_touched_nets(None);
        }
        for stores in [false, true] {
            engine.step += 1;
            engine.woken = (0..engine.cells.len() as u32).collect();
            engine.settle(stores)?;
        }
        Ok(engine.state)
    }

    #[cfg(test)]
    pub fn level(&self, net: NetId) -> Level {
        self.state.levels[net.index()]
    }

    /// Notes every change from now until [`Self::finish_recording`].
    pub fn start_recording(&mut self) {
        self.recorder = Some(Recorder::new(self.state.clone()));
    }

    pub fn finish_recording(&mut self) -> Recording {
        self.recorder.take().unwrap_or_else(|| Recorder::new(self.state.clone())).finish()
    }

    fn wake_and_settle(&mut self, cell: Option<usize>) -> Result<(), Unsettled> {
        self.step += 1;
        self.woken.extend(cell.map(|cell| cell as u32));
        self.settle(true)
    }

    fn settle(&mut self, stores: bool) -> Result<(), Unsettled> {
        let mut restless: Vec<NetId> = vec![];
        for step in 0..STEP_LIMIT {
            if self.woken.is_empty() {
                return Ok(());
            }
            if let Some(recorder) = &mut self.recorder {
                recorder.next_step();
            }
            for index in 0..self.woken.len() {
                self.evaluate(self.woken[index], stores);
            }
            self.woken.clear();
            self.resolve_touched_nets((step >= STEP_LIMIT - WATCHED_STEPS).then_some(&mut restless));
        }
        self.woken.clear();
        restless.sort();
        restless.dedup();
        Err(Unsettled { nets: restless })
    }

    #[inline]
    fn evaluate(&mut self, index: u32, stores: bool) {
        let (cell, wiring) = (&mut self.cells[index as usize], &self.circuit.cells[index as usize]);
        let Outputs { low, high } = match cell.shortcuts.table.get((cell.pins & cell.shortcuts.feed_through) as usize) {
            Some(outputs) => *outputs,
            None => {
                let mut storage = Storage {
                    registers: &mut self.state.registers[wiring.first_register as usize..],
                    memories: &mut self.state.memories[wiring.first_memory as usize..],
                };
                let woken_by_pins = cell.changed_at == self.step;
                let before = if woken_by_pins { cell.pins_before } else { cell.pins };
                let record = |memory: usize, address: usize, word: u8| {
                    if let Some(recorder) = &mut self.recorder {
                        recorder.wrote(MemoryId(wiring.first_memory + memory as u32), address, word);
                    }
                };
                let stored_nothing = stores && !storage.update(cell.unit, before, cell.pins, record);
                if stored_nothing && woken_by_pins && (before ^ cell.pins) & cell.shortcuts.feed_through == 0 {
                    return;
                }
                storage.outputs(cell.unit, cell.pins)
            }
        };
        let high_after_faults = (high | (low & wiring.stuck_high)) & !wiring.stuck_low;
        let new = Outputs { low: (low | high) & !high_after_faults, high: high_after_faults };
        let old = std::mem::replace(&mut cell.outputs, new);
        let changed = (old.low ^ new.low) | (old.high ^ new.high);
        if changed == 0 {
            return;
        }
        for &(pin, net) in &wiring.outputs {
            if changed >> pin & 1 == 1 {
                let bit = |pins: u64| (pins >> pin) as u32 & 1;
                let drivers = &mut self.nets[net.index()];
                drivers.low_drivers = drivers.low_drivers + bit(new.low) - bit(old.low);
                drivers.high_drivers = drivers.high_drivers + bit(new.high) - bit(old.high);
                self.touched.push(net.0);
            }
        }
    }

    /// Ends a step: gives each net its new level and wakes the cells that must react.
    #[inline]
    fn resolve_touched_nets(&mut self, mut restless: Option<&mut Vec<NetId>>) {
        self.step += 1;
        for &index in &self.touched {
            let net = &self.nets[index as usize];
            let old = self.state.levels[index as usize];
            let new = match (net.low_drivers > 0, net.high_drivers > 0) {
                (true, true) => Level::Contested,
                (true, false) => Level::Low,
                (false, true) => Level::High,
                (false, false) => match self.circuit.rests[index as usize] {
                    Rest::At(level) => level,
                    Rest::Hold if old.is_high() => Level::FloatingHigh,
                    Rest::Hold => Level::FloatingLow,
                },
            };
            if new == old {
                continue;
            }
            self.state.levels[index as usize] = new;
            if let Some(recorder) = &mut self.recorder {
                recorder.changed(NetId(index), new);
            }
            if let Some(restless) = &mut restless {
                restless.push(self.circuit.undelayed(NetId(index)));
            }
            if new.is_high() == old.is_high() {
                continue;
            }
            for load in &net.loads {
                let cell = &mut self.cells[load.cell as usize];
                if cell.changed_at != self.step {
                    (cell.changed_at, cell.pins_before) = (self.step, cell.pins);
                }
                cell.pins ^= 1 << load.pin;
                if load.wakes_on[usize::from(new.is_high())] && cell.woken_at != self.step {
                    cell.woken_at = self.step;
                    self.woken.push(load.cell);
                }
            }
        }
        self.touched.clear();
    }
}

impl Engine for Reference {
    fn run(&mut self, edges: u32) -> Result<(), Unsettled> {
        for _ in 0..edges {
            if let Some(recorder) = &mut self.recorder {
                recorder.next_edge();
            }
            for &(cell, register) in &self.oscillators {
                self.state.registers[register] ^= 1;
                self.woken.push(cell);
            }
            self.wake_and_settle(None)?;
        }
        Ok(())
    }

    fn set_register(&mut self, register: RegisterId, value: u32) -> Result<(), Unsettled> {
        self.state.registers[register.0 as usize] = value;
        self.wake_and_settle(self.circuit.cells.iter().rposition(|cell| cell.first_register <= register.0))
    }

    fn write_memory(&mut self, memory: MemoryId, offset: usize, bytes: &[u8]) -> Result<(), Unsettled> {
        Arc::make_mut(&mut self.state.memories[memory.0 as usize])[offset..][..bytes.len()].copy_from_slice(bytes);
        if let Some(recorder) = &mut self.recorder {
            bytes.iter().enumerate().for_each(|(index, &byte)| recorder.wrote(memory, offset + index, byte));
        }
        self.wake_and_settle(self.circuit.cells.iter().rposition(|cell| cell.first_memory <= memory.0))
    }

    fn register(&self, register: RegisterId) -> u32 {
        self.state.registers[register.0 as usize]
    }

    fn read_memory(&self, memory: MemoryId) -> Arc<Vec<u8>> {
        self.state.memories[memory.0 as usize].clone()
    }

    fn snapshot(&mut self) -> State {
        self.state.clone()
    }

    fn restore(&mut self, state: &State) {
        self.state.clone_from(state);
        self.step += 1;
        self.nets.iter_mut().for_each(|net| (net.low_drivers, net.high_drivers) = (0, 0));
        for (cell, wiring) in self.cells.iter_mut().zip(&self.circuit.cells) {
            let reads = |input: &Connection| match *input {
                Connection::Net(net) => state.levels[net.index()].is_high(),
                Connection::Tied(level) => level,
            };
            cell.pins = wiring.inputs.iter().rev().fold(0, |pins, input| pins << 1 | u64::from(reads(input)));
            cell.outputs = Outputs::default();
        }
        // The levels are already settled; this only recounts their drivers.
        (0..self.cells.len() as u32).for_each(|cell| self.evaluate(cell, false));
        self.touched.clear();
    }
}
