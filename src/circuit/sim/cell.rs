//! What the primitives mean: one evaluation of one unit.

use std::sync::Arc;

use super::{Cell, State};
use crate::circuit::delays::Store;
use crate::circuit::parts::{Expr, Op, Strength, Unit, Update, mask};

/// A unit's own registers and memories.
pub struct Storage<'a> {
    pub registers: &'a mut [u32],
    pub memories: &'a mut [Arc<Vec<u8>>],
}

/// A bit for each pin driven low, and for each driven high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outputs {
    pub low: u64,
    pub high: u64,
}

/// More than any part has.
const MOST_REGISTERS: usize = 16;

impl<'a> Storage<'a> {
    #[inline]
    pub fn of(state: &'a mut State, cell: &Cell) -> Self {
        Self {
            registers: &mut state.registers[cell.first_register as usize..],
            memories: &mut state.memories[cell.first_memory as usize..],
        }
    }

    /// Whether a store's clock rises, or its enable falls, as the pins go from `before` to `now`.
    pub fn takes(&self, store: &Store, before: u64, now: u64) -> bool {
        [before, now].map(|pins| self.value(store.control, pins) == 1) == [!store.is_clocked, store.is_clocked]
    }

    /// A bit for each pin that would be high if it were switched on, and for each that is switched on.
    pub fn levels_and_switches(&self, unit: &Unit, pins: u64) -> [u64; 2] {
        unit.drives.iter().fold([0; 2], |[levels, switches], drive| {
            let on = match &drive.strength {
                Strength::Always => true,
                Strength::When(enable) => self.operand(enable, pins) == 1,
                Strength::Weak => false,
            };
            let all = u64::from(mask(drive.value.width)) << drive.first;
            [
                levels | u64::from(self.operand(&drive.value, pins)) << drive.first,
                if on { switches | all } else { switches },
            ]
        })
    }

    pub fn value(&self, expr: &Expr, pins: u64) -> u32 {
        let value = match &expr.op {
            Op::Const(value) => *value,
            Op::Pins(first) => (pins >> first) as u32,
            Op::Register(index) => self.registers[*index as usize],
            Op::Read { memory, address } => {
                self.memories[*memory as usize].get(self.operand(address, pins) as usize).map_or(0, |&word| word.into())
            }
            Op::Not(a) => !self.operand(a, pins),
            Op::And(a, b) => self.operand(a, pins) & self.operand(b, pins),
            Op::Or(a, b) => self.operand(a, pins) | self.operand(b, pins),
            Op::Xor(a, b) => self.operand(a, pins) ^ self.operand(b, pins),
            Op::Add(a, b) => self.operand(a, pins).wrapping_add(self.operand(b, pins)),
            Op::Equals(a, value) => (self.operand(a, pins) == *value).into(),
            Op::Slice(a, first) => self.operand(a, pins) >> first,
            Op::Concat(words) => {
                let (mut value, mut first) = (0, 0);
                for word in words {
                    value |= self.operand(word, pins) << first;
                    first += word.width;
                }
                value
            }
            Op::Select { index, options } => self.operand(&options[self.operand(index, pins) as usize], pins),
        };
        value & mask(expr.width)
    }

    /// Most operands are pins or registers, and reading those without a call is most of the interpreter's speed.
    #[inline(always)]
    fn operand(&self, expr: &Expr, pins: u64) -> u32 {
        match expr.op {
            Op::Pins(first) => (pins >> first) as u32 & mask(expr.width),
            Op::Register(index) => self.registers[index as usize],
            _ => self.value(expr, pins),
        }
    }

    /// Updates registers and memories for a step in which the pins went from `before` to `now`.
    /// `wrote` hears of each word that changed: memory, address and value. Returns whether anything changed.
    pub fn update(&mut self, unit: &Unit, before: u64, now: u64, mut wrote: impl FnMut(usize, usize, u8)) -> bool {
        let mut changed = false;
        let rose = |storage: &Self, clock: &Expr| storage.operand(clock, now) > storage.operand(clock, before);
        for (index, memory) in unit.memories.iter().enumerate() {
            for write in &memory.writes {
                let pins = match &write.clock {
                    Some(clock) if rose(self, clock) => before,
                    Some(_) => continue,
                    None => now,
                };
                if self.operand(&write.enable, pins) == 1 {
                    let (address, word) =
                        (self.operand(&write.address, pins) as usize, self.operand(&write.data, pins) as u8);
                    if self.memories[index][address] != word {
                        Arc::make_mut(&mut self.memories[index])[address] = word;
                        wrote(index, address, word);
                        changed = true;
                    }
                }
            }
        }
        let holds =
            |condition: &Option<Expr>| condition.as_ref().is_some_and(|condition| self.operand(condition, now) == 1);
        let mut updated = [0; MOST_REGISTERS];
        for (index, register) in unit.registers.iter().enumerate() {
            updated[index] = match &register.update {
                _ if holds(&register.clear) => 0,
                _ if holds(&register.set) => mask(register.width),
                Update::Edge { clock, next } if rose(self, clock) => self.operand(next, before),
                Update::Level { enable, data } if self.operand(enable, now) == 1 => self.operand(data, now),
                _ => self.registers[index],
            };
        }
        for (register, value) in self.registers[..unit.registers.len()].iter_mut().zip(&updated) {
            changed |= register != value;
            *register = *value;
        }
        changed
    }

    pub fn outputs(&self, unit: &Unit, pins: u64) -> Outputs {
        let mut outputs = Outputs::default();
        for drive in &unit.drives {
            let on = match &drive.strength {
                Strength::Always => true,
                Strength::When(enable) => self.operand(enable, pins) == 1,
                Strength::Weak => false,
            };
            if on {
                let value = self.operand(&drive.value, pins);
                outputs.high |= u64::from(value) << drive.first;
                outputs.low |= u64::from(value ^ mask(drive.value.width)) << drive.first;
            }
        }
        outputs
    }
}

/// Whether these levels on its pins leave a unit neither driving anything nor being written to.
pub fn is_switched_off(unit: &Unit, pins: u64) -> bool {
    let logic = Storage { registers: &mut [], memories: &mut [] };
    let is_low = |enable: &Expr| !reads_storage(enable) && logic.value(enable, pins) == 0;
    unit.drives.iter().all(|drive| matches!(&drive.strength, Strength::When(enable) if is_low(enable)))
        && unit.memories.iter().flat_map(|memory| &memory.writes).all(|write| is_low(&write.enable))
}

pub(super) fn reads_storage(expr: &Expr) -> bool {
    matches!(expr.op, Op::Register(_) | Op::Read { .. }) || expr.operands().into_iter().any(reads_storage)
}

/// What can be known of a unit in advance, to spare the engine most evaluations.
pub struct Shortcuts {
    /// The pins whose fall, and whose rise, can have an effect at once. Others matter only on a clock edge.
    pub wakes_on: [u64; 2],
    /// The pins that the outputs depend on directly.
    pub feed_through: u64,
    /// The outputs for every value of those pins, for a small unit that stores nothing.
    pub table: Vec<Outputs>,
}

const LARGEST_TABLE: u64 = 1 << 10;

impl Shortcuts {
    pub fn new(unit: &Unit) -> Self {
        let enables = unit.drives.iter().filter_map(|drive| match &drive.strength {
            Strength::When(enable) => Some(enable),
            _ => None,
        });
        let feed_through = pins_read(unit.drives.iter().map(|drive| &drive.value).chain(enables));
        let tabled = unit.registers.is_empty() && unit.memories.is_empty() && feed_through < LARGEST_TABLE;
        let logic = Storage { registers: &mut [], memories: &mut [] };
        Self {
            wakes_on: storing_pins(unit).map(|pins| pins | feed_through),
            feed_through,
            table: (0..=feed_through).take_while(|_| tabled).map(|pins| logic.outputs(unit, pins)).collect(),
        }
    }
}

/// The pins whose fall, and whose rise, can change at once what a unit has stored.
pub fn storing_pins(unit: &Unit) -> [u64; 2] {
    let (mut levels, mut clocks): (Vec<&Expr>, Vec<&Expr>) = (vec![], vec![]);
    for register in &unit.registers {
        levels.extend(register.clear.iter().chain(&register.set));
        match &register.update {
            Update::Edge { clock, .. } => clocks.push(clock),
            Update::Level { enable, data } => levels.extend([enable, data]),
            Update::Held | Update::Oscillator => {}
        }
    }
    for write in unit.memories.iter().flat_map(|memory| &memory.writes) {
        match &write.clock {
            Some(clock) => clocks.push(clock),
            None => levels.extend([&write.enable, &write.address, &write.data]),
        }
    }
    let always = pins_read(levels);
    let on_fall = pins_read(clocks.iter().copied().filter(|clock| !matches!(clock.op, Op::Pins(_))));
    [always | on_fall, always | pins_read(clocks)]
}

fn pins_read<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> u64 {
    exprs.into_iter().fold(0, |pins, expr| pins | expr.pins_read())
}
