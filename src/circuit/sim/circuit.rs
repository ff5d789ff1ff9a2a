//! A board flattened for the engines, with its faults built into the wiring.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Fault, Level, State};
use crate::circuit::netlist::{Board, ChipId, Connection, Contents, NetId, SymbolId, Undriven};
use crate::circuit::parts::{self, Op, Shape, Strength, Unit, mask};

/// An index into [`State::registers`]. Faults do not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct RegisterId(pub u32);

/// An index into [`State::memories`]. Faults do not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct MemoryId(pub u32);

#[derive(Clone, Debug)]
pub struct Circuit {
    /// One for each of the board's symbols, in the same order, and then those that make its delays.
    pub cells: Vec<Cell>,
    /// For each net, what it does when no cell drives it.
    pub rests: Vec<Rest>,
    /// The nets inside delays come after the board's own. For each, this is the net that it follows.
    pub delayed: Vec<NetId>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub unit: &'static Unit,
    /// What each pin reads.
    pub inputs: Vec<Connection>,
    /// Pin index and the net it drives. A dead cell has none, and a bridged pin several.
    pub outputs: Vec<(u8, NetId)>,
    /// Pins that give 0, and pins that give 1, whenever the cell drives them.
    pub stuck_low: u64,
    pub stuck_high: u64,
    pub first_register: u32,
    pub first_memory: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// Pulled up, floating high, or shorted to a supply rail.
    At(Level),
    Hold,
}

impl Circuit {
    /// For unit delays, with the board's corrections to them.
    pub fn new(board: &Board, faults: &[Fault]) -> Self {
        let mut circuit = Self::as_wired(board, faults);
        circuit.skip_instant_gates(board);
        circuit.add_delays(board);
        circuit
    }

    /// For real delays, which decide every race by themselves.
    pub fn as_wired(board: &Board, faults: &[Fault]) -> Self {
        let rest = if board.undriven == Undriven::Hold { Rest::Hold } else { Rest::At(Level::FloatingHigh) };
        let mut circuit = Self { cells: vec![], rests: vec![rest; board.nets.len()], delayed: vec![] };
        let (mut first_register, mut first_memory) = (0, 0);
        for (id, symbol) in (0..).map(SymbolId).zip(&board.symbols) {
            let unit = symbol.unit;
            let dead = faults.contains(&Fault::Dead(symbol.chip)) || faults.contains(&Fault::DeadSection(id));
            let fitted = !board[symbol.chip].empty && !dead;
            let mut outputs: Vec<(u8, NetId)> = vec![];
            for (pin, connection) in symbol.pins.iter().enumerate().filter(|_| fitted) {
                match (unit.drive_of(pin).map(|drive| &drive.strength), connection) {
                    (Some(Strength::Weak), Connection::Net(net)) => {
                        circuit.rests[net.index()] = Rest::At(Level::PulledHigh)
                    }
                    // A ladder ends in the monitor's load, which is to ground.
                    (None, Connection::Net(net)) if matches!(unit.shape, Shape::Ladder(_)) => {
                        circuit.rests[net.index()] = Rest::At(Level::FloatingLow)
                    }
                    (Some(_), &Connection::Net(net)) => outputs.push((pin as u8, net)),
                    _ => {}
                }
            }
            circuit.cells.push(Cell {
                unit,
                inputs: symbol.pins.clone(),
                outputs,
                stuck_low: 0,
                stuck_high: 0,
                first_register,
                first_memory,
            });
            first_register += unit.registers.len() as u32;
            first_memory += unit.memories.len() as u32;
        }
        apply_faults(&mut circuit, board, faults);
        circuit
    }

    /// A delay is a chain of gates. Its first few also see the net itself, which lets the quicker change skip them.
    fn add_delays(&mut self, board: &Board) {
        let first_register = self.cells.iter().map(|cell| cell.unit.registers.len() as u32).sum();
        let first_memory = self.cells.iter().map(|cell| cell.unit.memories.len() as u32).sum();
        for delay in &board.delays {
            let (cell, pin) = (delay.pin.symbol.index(), delay.pin.pin);
            let Some(&Connection::Net(source)) = self.cells[cell].inputs.get(pin) else { continue };
            let unit = &parts::find(if delay.rise > delay.fall { "and2" } else { "or2" }).expect("a gate").units[0];
            for stage in 0..delay.rise.max(delay.fall) {
                let (last, net) = (self.cells[cell].inputs[pin], NetId(self.rests.len() as u32));
                let other = if stage <= delay.rise.abs_diff(delay.fall) { Connection::Net(source) } else { last };
                let (inputs, outputs) = (vec![last, other, Connection::Net(net)], vec![(2, net)]);
                self.cells.push(Cell {
                    unit,
                    inputs,
                    outputs,
                    stuck_low: 0,
                    stuck_high: 0,
                    first_register,
                    first_memory,
                });
                self.cells[cell].inputs[pin] = Connection::Net(net);
                self.rests.push(Rest::Hold);
                self.delayed.push(source);
            }
        }
    }

    /// The board's net that a net of the circuit is, or follows.
    pub fn undelayed(&self, net: NetId) -> NetId {
        net.index().checked_sub(self.rests.len() - self.delayed.len()).map_or(net, |index| self.delayed[index])
    }

    /// The loads of an instant gate read the net that it repeats, unless a fault has come between the two.
    fn skip_instant_gates(&mut self, board: &Board) {
        for (gate, symbol) in (0..).map(SymbolId).zip(&board.symbols).filter(|(_, symbol)| symbol.instant) {
            let Some((source, gates)) = board.repeated_by(gate) else { continue };
            if gates.iter().all(|&gate| self.is_sound_gate(board, gate)) {
                let pins = self.cells.iter_mut().flat_map(|cell| &mut cell.inputs);
                pins.filter(|pin| symbol.pins.last() == Some(&**pin)).for_each(|pin| *pin = Connection::Net(source));
            }
        }
    }

    /// Whether it reads what the board wires to it, and alone drives its one output.
    fn is_sound_gate(&self, board: &Board, gate: SymbolId) -> bool {
        let cell = &self.cells[gate.index()];
        let drivers = |net: NetId| self.cells.iter().flat_map(|cell| &cell.outputs).filter(|to| to.1 == net).count();
        cell.inputs == board[gate].pins && matches!(cell.outputs.as_slice(), &[(_, net)] if drivers(net) == 1)
    }

    pub fn register(&self, symbol: SymbolId, name: &str) -> Option<RegisterId> {
        let cell = &self.cells[symbol.index()];
        let index = cell.unit.registers.iter().position(|register| register.name == name)?;
        Some(RegisterId(cell.first_register + index as u32))
    }

    pub fn memory(&self, symbol: SymbolId, name: &str) -> Option<MemoryId> {
        let cell = &self.cells[symbol.index()];
        let index = cell.unit.memories.iter().position(|memory| memory.name == name)?;
        Some(MemoryId(cell.first_memory + index as u32))
    }

    /// The contents of a RAM or ROM chip.
    pub fn memory_of(&self, board: &Board, chip: ChipId) -> Option<MemoryId> {
        let cell = &self.cells[board[chip].symbols.first()?.index()];
        (!cell.unit.memories.is_empty()).then_some(MemoryId(cell.first_memory))
    }

    /// The register and bit whose true output is this net.
    pub fn register_behind(&self, board: &Board, net: NetId) -> Option<(RegisterId, u8)> {
        let pin = *board[net].drivers.first()?;
        let cell = &self.cells[pin.symbol.index()];
        let drive = cell.unit.drive_of(pin.pin)?;
        let index = std::iter::once(&drive.value).chain(drive.value.operands()).find_map(|value| match value.op {
            Op::Register(index) => Some(index),
            _ => None,
        })?;
        Some((RegisterId(cell.first_register + u32::from(index)), pin.pin as u8 - drive.first))
    }

    /// The state before power is applied: registers 0, and memories all ones but for their `contents`, which
    /// go in a chip's first memory.
    pub fn blank_state<'a>(&self, board: &Board, region: impl Fn(&str) -> Option<&'a [u8]>) -> State {
        let mut state = State {
            levels: vec![Level::FloatingLow; self.rests.len()],
            registers: vec![],
            memories: vec![],
            in_flight: vec![],
        };
        for (cell, symbol) in self.cells.iter().zip(&board.symbols) {
            state.registers.extend(cell.unit.registers.iter().map(|_| 0));
            for (index, memory) in cell.unit.memories.iter().enumerate() {
                let (ones, contents) = (mask(memory.width) as u8, board[symbol.chip].contents.as_ref());
                let contents = contents.filter(|_| index == 0);
                let length = match contents {
                    Some(Contents::Scene { region: name, .. }) if memory.is_socket => {
                        region(name).map_or(1, <[u8]>::len)
                    }
                    _ => usize::MAX,
                };
                let mut words: Vec<u8> = vec![ones; length.min(1 << memory.address_bits)];
                match contents {
                    Some(Contents::Scene { region: name, offset }) => {
                        let bytes = region(name).and_then(|bytes| bytes.get(*offset..)).unwrap_or_default();
                        words.iter_mut().zip(bytes).for_each(|(word, byte)| *word = byte & ones);
                    }
                    Some(own) => own.runs().for_each(|(first, last, value)| words[first..=last].fill(value)),
                    None => {}
                }
                state.memories.push(Arc::new(words));
            }
        }
        state
    }
}

/// Dead chips are left out as the circuit is built; this applies the rest.
fn apply_faults(circuit: &mut Circuit, board: &Board, faults: &[Fault]) {
    let mut shorted: Vec<(NetId, bool)> = vec![];
    let mut bridged: Vec<BTreeSet<NetId>> = vec![];
    for fault in faults {
        match *fault {
            Fault::StuckNet(net, level) => shorted.push((net, level)),
            Fault::StuckPin(pin, level) if board.pin(pin).0.role.reads() => {
                let cell = &mut circuit.cells[pin.symbol.index()];
                cell.inputs[pin.pin] = Connection::Tied(level);
                *(if level { &mut cell.stuck_high } else { &mut cell.stuck_low }) |= 1 << pin.pin;
            }
            Fault::StuckPin(pin, level) => shorted.extend(board.connection(pin).net().map(|net| (net, level))),
            Fault::Bridge(a, b) => {
                let touching = bridged.extract_if(.., |group| group.contains(&a) || group.contains(&b));
                let group: BTreeSet<NetId> = touching.flatten().chain([a, b]).collect();
                bridged.push(group);
            }
            Fault::OpenPin(pin) => {
                let cell = &mut circuit.cells[pin.symbol.index()];
                cell.inputs[pin.pin] = Connection::Tied(board.undriven != Undriven::Hold);
                cell.outputs.retain(|&(output, _)| usize::from(output) != pin.pin);
            }
            Fault::BadCells(cells) => {
                let cell = &mut circuit.cells[cells.symbol.index()];
                cell.unit = cells.spoil(cell.unit);
            }
            Fault::Dead(_) | Fault::DeadSection(_) => {}
        }
    }
    for group in &bridged {
        bridge(circuit, group);
    }
    for (net, level) in shorted {
        let alone = BTreeSet::from([net]);
        for net in bridged.iter().find(|group| group.contains(&net)).unwrap_or(&alone) {
            circuit.rests[net.index()] = Rest::At(Level::driven(level));
            circuit.cells.iter_mut().for_each(|cell| cell.outputs.retain(|(_, driven)| driven != net));
        }
    }
}

/// Every driver of one of the nets drives them all.
fn bridge(circuit: &mut Circuit, group: &BTreeSet<NetId>) {
    for cell in &mut circuit.cells {
        let pins: Vec<u8> = cell.outputs.extract_if(.., |(_, net)| group.contains(net)).map(|(pin, _)| pin).collect();
        cell.outputs.extend(pins.iter().flat_map(|&pin| group.iter().map(move |&net| (pin, net))));
    }
    let pulled = Rest::At(Level::PulledHigh);
    if group.iter().any(|net| circuit.rests[net.index()] == pulled) {
        group.iter().for_each(|net| circuit.rests[net.index()] = pulled);
    }
}
