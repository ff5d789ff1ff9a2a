//! What the primitives mean: one evaluation of one unit.

use std::sync::Arc;

use crate::parts::{Expr, Op, Strength, Unit, Update, mask};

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

impl Storage<'_> {
    fn value(&self, expr: &Expr, pins: u64) -> u32 {
        let value = match &expr.op {
            Op::Const(value) => *value,
            Op::Pins(first) => (pins >> first) as u32,
            Op::Register(index) => self.registers[*index as usize],
            Op::Read { memory, address } => {
                self.memories[*memory as usize][self.operand(address, pins) as usize].into()
            }
            Op::Not(a) => !self.operand(a, pins),
            Op::And(a, b) => self.operand(a, pins) & self.operand(b, pins),
            Op::Or(a, b) => self.operand(a, pins) | self.operand(b, pins),
            Op::Xor(a, b) => self.operand(a, pins) ^ self.operand(b, pins),
            Op::Add(a, b) => self.operand(a, pins).wrapping_add(self.operand(b, pins)),
            Op::Equals(a, value) => (self.operand(a, pins) == *value).into(),
            Op::Slice(a, first) => self.operand(a, pins) >> first,
            Op::Concat(words) => words.iter().rev().fold(0, |high, word| high << word.width | self.operand(word, pins)),
            Op::Select { index, options } => self.operand(&options[self.operand(index, pins) as usize], pins),
        };
        value & mask(expr.width)
    }

    /// Most operands are pins, and reading those without a call is most of the interpreter's speed.
    #[inline(always)]
    fn operand(&self, expr: &Expr, pins: u64) -> u32 {
        match expr.op {
            Op::Pins(first) => (pins >> first) as u32 & mask(expr.width),
            _ => self.value(expr, pins),
        }
    }

    /// Updates registers and memories for a step in which the pins went from `before` to `now`.
    /// `wrote` hears of each word that changed: memory, address and value.
    pub fn update(&mut self, unit: &Unit, before: u64, now: u64, mut wrote: impl FnMut(usize, usize, u8)) {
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
        for (register, value) in self.registers[..unit.registers.len()].iter_mut().zip(updated) {
            *register = value;
        }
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

/// The pins whose change can have an effect at once. The others matter only on a clock edge.
pub fn sensitive_pins(unit: &Unit) -> u64 {
    let mut exprs: Vec<&Expr> = vec![];
    for drive in &unit.drives {
        exprs.push(&drive.value);
        if let Strength::When(enable) = &drive.strength {
            exprs.push(enable);
        }
    }
    for register in &unit.registers {
        exprs.extend(register.clear.iter().chain(&register.set));
        match &register.update {
            Update::Edge { clock, .. } => exprs.push(clock),
            Update::Level { enable, data } => exprs.extend([enable, data]),
            Update::Held | Update::Oscillator => {}
        }
    }
    for write in unit.memories.iter().flat_map(|memory| &memory.writes) {
        match &write.clock {
            Some(clock) => exprs.push(clock),
            None => exprs.extend([&write.enable, &write.address, &write.data]),
        }
    }
    exprs.iter().fold(0, |pins, expr| pins | expr.pins_read())
}
