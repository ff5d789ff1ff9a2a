//! The reference engine with real delays. Cells and nets behave as they do with unit delays, but each change of an
//! output waits in a queue, and the crystal does not wait for the circuit to settle.
//!
//! Delays are inertial: if an output's cause goes away before the output has changed, it does not change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::lateness::{Late, Lookout};
use super::{Records, Reference};
use crate::circuit::delays::{Delays, SHORTEST, bits_of, slowest};
use crate::circuit::netlist::NetId;
use crate::circuit::parts::Strength;
use crate::circuit::sim::cell::{Outputs, Storage};
use crate::circuit::sim::recording::STEP_LIMIT;
use crate::circuit::sim::{Circuit, Engine, InFlight, MemoryId, Recording, RegisterId, State, Unsettled};

/// The bench acts this long before an edge, so that its stand-ins' outputs have changed when the edge comes.
pub const BENCH_LEAD: u64 = 2 * SHORTEST as u64;
/// In picoseconds. No data is waited for longer than this after its clock.
const LONGEST_PATH: u64 = 2_000_000;
const IDLE: u64 = u64::MAX;
/// Edges are numbered from here after a restore, which leaves room for those that changes in flight came from.
const FIRST_EDGE: u32 = 1 << 20;

/// What can be on its way at one pin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Level,
    Switch,
    Setup,
}

const LANES: [Lane; 3] = [Lane::Level, Lane::Switch, Lane::Setup];

impl Lane {
    /// Its number in [`InFlight`].
    #[inline]
    pub fn of(self, pin: usize) -> u8 {
        (pin * LANES.len()) as u8 + self as u8
    }
}

#[derive(Clone, Copy)]
struct Slot {
    due: u64,
    /// The crystal edge that set the change off.
    origin: u32,
    cell: u32,
}

#[derive(Default)]
struct TimedCell {
    first_slot: u32,
    has_switch: bool,
    /// The pins that drive a net, and those that have a setup time.
    wired: u64,
    slow: u64,
    /// For each lane, a bit a pin: what it is heading for. It differs from what it shows where a slot is waiting.
    aims: [u64; 3],
    shown: [u64; 2],
}

pub struct Timed {
    engine: Reference,
    delays: Arc<Delays>,
    cells: Vec<TimedCell>,
    slots: Vec<Slot>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// For each net, the cells and pins that it reaches only after a setup time.
    slow_loads: Vec<Vec<(u32, u8)>>,
    origins: Vec<u32>,
    now: u64,
    edge: u32,
    edge_time: u64,
    /// Kept between instants, to spare allocations.
    arrived: Vec<(u32, u8)>,
    touched: Vec<u32>,
    lookout: Option<Lookout>,
}

impl Timed {
    /// The circuit must have a cell for each symbol and no more, as [`Circuit::as_wired`] makes it.
    pub fn new(circuit: &Arc<Circuit>, delays: &Arc<Delays>, state: &State) -> Self {
        let mut engine = Reference::new(circuit, state);
        let (mut cells, mut slots): (Vec<TimedCell>, Vec<Slot>) = (vec![], vec![]);
        for (index, (cell, figures)) in (0..).zip(circuit.cells.iter().zip(&delays.cells)) {
            cells.push(TimedCell {
                first_slot: slots.len() as u32,
                has_switch: cell.unit.drives.iter().any(|drive| matches!(drive.strength, Strength::When(_))),
                wired: cell.outputs.iter().fold(0, |pins, (pin, _)| pins | 1 << pin),
                slow: figures.setups.iter().rfold(0, |pins, &setup| pins << 1 | u64::from(setup > 0)),
                ..TimedCell::default()
            });
            slots.resize(slots.len() + cell.inputs.len() * LANES.len(), Slot { due: IDLE, origin: 0, cell: index });
        }
        let slow_loads = engine.nets.iter_mut().map(|net| {
            let slow = net.loads.extract_if(.., |load| cells[load.cell as usize].slow >> load.pin & 1 == 1);
            slow.map(|load| (load.cell, load.pin)).collect()
        });
        let mut timed = Self {
            slow_loads: slow_loads.collect(),
            origins: vec![0; circuit.rests.len()],
            engine,
            delays: delays.clone(),
            cells,
            slots,
            queue: BinaryHeap::new(),
            now: 0,
            edge: FIRST_EDGE,
            edge_time: 0,
            arrived: vec![],
            touched: vec![],
            lookout: None,
        };
        timed.restore(state);
        timed
    }

    /// From now on, notes each store whose data comes after its clock.
    pub fn look_out(&mut self) {
        let lookout = Lookout::new(&self.engine.circuit);
        for load in self.engine.nets.iter_mut().flat_map(|net| &mut net.loads) {
            if lookout.watches(load.cell as usize) {
                load.wakes_on = [true; 2];
            }
        }
        self.lookout = Some(lookout);
    }

    /// Those found since the last call, with edges counted from the last restore.
    pub fn take_late(&mut self) -> Vec<Late> {
        let long_ago = self.edge.saturating_sub((LONGEST_PATH / self.delays.edge_length) as u32 + 1);
        let found = self.lookout.as_mut().map(|lookout| lookout.take(long_ago)).unwrap_or_default();
        found.into_iter().map(|late| Late { edge: late.edge - FIRST_EDGE, ..late }).collect()
    }

    /// For a cell: the level of each output, whether each is switched on, and its inputs after their setup times.
    pub fn shown(&self, cell: usize) -> [u64; 3] {
        [self.cells[cell].shown[0], self.cells[cell].shown[1], self.engine.cells[cell].pins]
    }

    /// The levels and switches that a cell's inputs and storage call for.
    #[inline]
    fn aims(&mut self, index: usize) -> [u64; 2] {
        let Reference { cells, circuit, state, .. } = &mut self.engine;
        let (cell, wiring) = (&cells[index], &circuit.cells[index]);
        let table = cell.shortcuts.table.get((cell.pins & cell.shortcuts.feed_through) as usize);
        let [levels, on] = match table.filter(|_| !self.cells[index].has_switch) {
            Some(outputs) => [outputs.high, outputs.high | outputs.low],
            None => Storage::of(state, wiring).levels_and_switches(cell.unit, cell.pins),
        };
        [(levels | wiring.stuck_high) & !wiring.stuck_low, on].map(|pins| pins & self.cells[index].wired)
    }

    #[inline]
    fn origin_of(&self, index: usize, pin: usize) -> u32 {
        let cell = &self.cells[index];
        match self.engine.circuit.cells[index].inputs[pin].net() {
            Some(net) if cell.slow >> pin & 1 == 0 => self.origins[net.index()],
            _ => self.slots[cell.first_slot as usize + usize::from(Lane::Setup.of(pin))].origin,
        }
    }

    /// Turns one lane round: it sets off, or it is called back before it has arrived.
    #[inline]
    fn turn(&mut self, index: usize, lane: Lane, pin: usize, delay: u32, origin: u32) {
        let cell = &mut self.cells[index];
        cell.aims[lane as usize] ^= 1 << pin;
        let number = cell.first_slot + u32::from(lane.of(pin));
        let slot = &mut self.slots[number as usize];
        if slot.due == IDLE {
            (slot.due, slot.origin) = (self.now + u64::from(delay), origin);
            self.queue.push(Reverse((slot.due, number)));
        } else {
            slot.due = IDLE;
        }
    }

    fn evaluate(&mut self, index: usize) {
        let cell = &self.engine.cells[index];
        let before = if cell.changed_at == self.engine.step { cell.pins_before } else { cell.pins };
        let (pins, unit, changed) = (cell.pins, cell.unit, before ^ cell.pins);
        let feeds_through = changed == 0 || changed & cell.shortcuts.feed_through != 0;
        if cell.shortcuts.table.is_empty() {
            if self.lookout.as_ref().is_some_and(|lookout| lookout.watches(index)) {
                let origins: Vec<(usize, u32)> =
                    bits_of(changed).map(|pin| (pin, self.origin_of(index, pin))).collect();
                let storage = Storage::of(&mut self.engine.state, &self.engine.circuit.cells[index]);
                if let Some(lookout) = &mut self.lookout {
                    lookout.see(index, &storage, before, &origins, self.now, self.edge);
                }
            }
            let Reference { circuit, state, recorder, .. } = &mut self.engine;
            let wiring = &circuit.cells[index];
            let record = |memory: usize, address: usize, word: u8| {
                if let Some(recorder) = recorder {
                    recorder.wrote(MemoryId(wiring.first_memory + memory as u32), address, word);
                }
            };
            if !Storage::of(state, wiring).update(unit, before, pins, record) && !feeds_through {
                return;
            }
        }
        let [levels, on] = self.aims(index);
        let [old_levels, old_on, _] = self.cells[index].aims;
        if (levels, on) == (old_levels, old_on) {
            return;
        }
        let origin = bits_of(changed).map(|pin| self.origin_of(index, pin)).max().unwrap_or(self.edge);
        for pin in bits_of(levels ^ old_levels) {
            let delay = slowest(&self.delays.cells[index].outputs[pin].level, changed, levels >> pin & 1 == 1);
            self.turn(index, Lane::Level, pin, delay, origin);
        }
        for pin in bits_of(on ^ old_on) {
            let (output, is_high) = (&self.delays.cells[index].outputs[pin], levels >> pin & 1 == 1);
            let (legs, rises) = if on >> pin & 1 == 1 { (&output.on, is_high) } else { (&output.off, !is_high) };
            self.turn(index, Lane::Switch, pin, slowest(legs, changed, rises), origin);
        }
    }

    #[inline]
    fn show(&mut self, index: usize) {
        let [levels, on] = self.cells[index].shown;
        self.engine.drive(index as u32, Outputs { low: on & !levels, high: on & levels });
    }

    /// Applies every change that is due now, and then lets the cells react.
    fn instant(&mut self) {
        while let Some(&Reverse((due, number))) = self.queue.peek().filter(|next| next.0.0 == self.now) {
            self.queue.pop();
            let slot = &mut self.slots[number as usize];
            if slot.due != due {
                continue;
            }
            slot.due = IDLE;
            let Slot { origin, cell, .. } = *slot;
            let place = (number - self.cells[cell as usize].first_slot) as usize;
            let (pin, lane) = (place / LANES.len(), LANES[place % LANES.len()]);
            if lane == Lane::Setup {
                self.arrived.push((cell, pin as u8));
                continue;
            }
            self.cells[cell as usize].shown[lane as usize] ^= 1 << pin;
            let first = self.engine.touched.len();
            self.show(cell as usize);
            self.engine.touched[first..].iter().for_each(|&net| self.origins[net as usize] = origin);
        }
        let slow = self.engine.touched.iter().filter(|&&net| !self.slow_loads[net as usize].is_empty());
        self.touched.extend(slow);
        self.engine.resolve_touched_nets(None);
        while let Some(net) = self.touched.pop() {
            let is_high = self.engine.state.levels[net as usize].is_high();
            for load in 0..self.slow_loads[net as usize].len() {
                let (index, pin) = self.slow_loads[net as usize][load];
                let (index, pin) = (index as usize, usize::from(pin));
                if (self.cells[index].aims[Lane::Setup as usize] >> pin & 1 == 1) != is_high {
                    self.turn(
                        index,
                        Lane::Setup,
                        pin,
                        self.delays.cells[index].setups[pin],
                        self.origins[net as usize],
                    );
                }
            }
        }
        let Reference { cells, woken, step, .. } = &mut self.engine;
        for (index, pin) in self.arrived.drain(..) {
            let cell = &mut cells[index as usize];
            if cell.changed_at != *step {
                (cell.changed_at, cell.pins_before) = (*step, cell.pins);
            }
            cell.pins ^= 1 << pin;
            let wakes = (cell.shortcuts.wakes_on[0] | cell.shortcuts.wakes_on[1]) >> pin & 1 == 1;
            if (wakes || self.lookout.is_some()) && std::mem::replace(&mut cell.woken_at, *step) != *step {
                woken.push(index);
            }
        }
        for place in 0..self.engine.woken.len() {
            self.evaluate(self.engine.woken[place] as usize);
        }
        self.engine.woken.clear();
    }

    fn move_to(&mut self, time: u64) {
        self.now = time;
        if let Some(recorder) = &mut self.engine.recorder {
            recorder.set_step((time - self.edge_time).min(u64::from(u32::MAX - 1)) as u32);
        }
    }

    /// Runs up to a time, but not through it.
    fn run_until(&mut self, end: u64) -> Result<(), Unsettled> {
        // A sound circuit changes each net a few times at most between two edges.
        let mut allowed = STEP_LIMIT as usize + 4 * self.origins.len();
        let mut restless = vec![];
        while let Some(&Reverse((due, _))) = self.queue.peek().filter(|next| next.0.0 < end) {
            self.move_to(due);
            let levels = (allowed < STEP_LIMIT as usize / 8).then(|| self.engine.state.levels.clone());
            self.instant();
            if let Some(levels) = levels {
                let moved =
                    (0..).zip(levels.iter().zip(&self.engine.state.levels)).filter(|(_, (old, new))| old != new);
                restless.extend(moved.map(|(net, _)| NetId(net)));
            }
            allowed -= 1;
            if allowed == 0 {
                restless.sort();
                restless.dedup();
                return Err(Unsettled { nets: restless });
            }
        }
        self.move_to(end);
        Ok(())
    }

    fn wake(&mut self, cell: Option<usize>) {
        self.engine.step += 1;
        cell.into_iter().for_each(|cell| self.evaluate(cell));
    }
}

impl Engine for Timed {
    fn run(&mut self, edges: u32) -> Result<(), Unsettled> {
        for _ in 0..edges {
            self.run_until(self.now + BENCH_LEAD)?;
            (self.edge, self.edge_time) = (self.edge + 1, self.now);
            if let Some(recorder) = &mut self.engine.recorder {
                recorder.next_edge();
            }
            for place in 0..self.engine.oscillators.len() {
                let (cell, register) = self.engine.oscillators[place];
                self.engine.state.registers[register] ^= 1;
                let index = cell as usize;
                for pin in bits_of(self.aims(index)[0] ^ self.cells[index].aims[0]) {
                    self.turn(index, Lane::Level, pin, 0, self.edge);
                }
            }
            self.run_until(self.now + self.delays.edge_length - BENCH_LEAD)?;
        }
        Ok(())
    }

    fn set_register(&mut self, register: RegisterId, value: u32) -> Result<(), Unsettled> {
        self.engine.state.registers[register.0 as usize] = value;
        self.wake(self.engine.circuit.cells.iter().rposition(|cell| cell.first_register <= register.0));
        Ok(())
    }

    fn write_memory(&mut self, memory: MemoryId, offset: usize, bytes: &[u8]) -> Result<(), Unsettled> {
        self.engine.put_bytes(memory, offset, bytes);
        self.wake(self.engine.circuit.cells.iter().rposition(|cell| cell.first_memory <= memory.0));
        Ok(())
    }

    fn register(&self, register: RegisterId) -> u32 {
        self.engine.register(register)
    }

    fn read_memory(&self, memory: MemoryId) -> Arc<Vec<u8>> {
        self.engine.read_memory(memory)
    }

    fn snapshot(&mut self) -> State {
        let waiting = (0..).zip(&self.slots).filter(|(_, slot)| slot.due != IDLE);
        let in_flight = waiting.map(|(number, slot): (u32, &Slot)| InFlight {
            cell: slot.cell,
            lane: (number - self.cells[slot.cell as usize].first_slot) as u8,
            wait: (slot.due - self.now) as u32,
            age: self.edge - slot.origin,
        });
        State { in_flight: in_flight.collect(), ..self.engine.snapshot() }
    }

    fn restore(&mut self, state: &State) {
        self.engine.restore(state);
        self.engine.state.in_flight.clear();
        self.engine.woken.clear();
        (self.now, self.edge, self.edge_time) = (0, FIRST_EDGE, 0);
        self.queue.clear();
        self.origins.fill(FIRST_EDGE);
        self.slots.iter_mut().for_each(|slot| (slot.due, slot.origin) = (IDLE, FIRST_EDGE));
        let mut behind: Vec<[u64; 3]> = vec![[0; 3]; self.cells.len()];
        for &InFlight { cell, lane, wait, age } in &state.in_flight {
            let number = self.cells[cell as usize].first_slot + u32::from(lane);
            self.slots[number as usize] = Slot { due: wait.into(), origin: FIRST_EDGE.saturating_sub(age), cell };
            self.queue.push(Reverse((wait.into(), number)));
            behind[cell as usize][usize::from(lane) % LANES.len()] |= 1 << (usize::from(lane) / LANES.len());
        }
        for (index, behind) in behind.into_iter().enumerate() {
            let pins = self.engine.cells[index].pins;
            self.engine.cells[index].pins ^= behind[Lane::Setup as usize];
            let [levels, on] = self.aims(index);
            self.cells[index].aims = [levels, on, pins];
            self.cells[index].shown = [levels ^ behind[0], on ^ behind[1]];
            self.show(index);
        }
        self.engine.touched.clear();
    }
}

impl Records for Timed {
    fn start_recording(&mut self) {
        self.engine.start_recording();
        self.edge_time = self.now;
    }

    fn finish_recording(&mut self) -> Recording {
        self.engine.finish_recording()
    }
}
