//! The primitives, a bit at a time, as formulas.

use super::{Tracer, When};
use crate::circuit::netlist::Connection;
use crate::circuit::parts::{Expr, Op, Register, Update};
use crate::circuit::sim::Cell;
use crate::circuit::sim::fast::logic::{Bit, Word, WordId};

/// A parallel load at least this wide gets a guard, so that its data is worked out only when it is taken.
const GUARDED_LOAD_WIDTH: u8 = 4;

/// A switch that only the bench throws. It moves so seldom that each position deserves its own code.
fn is_strap(register: &Register) -> bool {
    matches!(register, Register { width: 1, update: Update::Held, set: None, clear: None, .. })
}

/// Whether a word comes straight from nets.
fn is_wired(cell: &Cell, word: &Expr) -> bool {
    match &word.op {
        &Op::Pins(first) => cell.inputs[first.into()..][..word.width.into()].iter().all(|input| input.net().is_some()),
        Op::Concat(words) => words.iter().all(|word| is_wired(cell, word)),
        _ => false,
    }
}

impl Tracer<'_> {
    pub(super) fn bits(&mut self, cell: &Cell, expr: &Expr, when: When) -> Vec<Bit> {
        (0..expr.width).map(|index| self.bit(cell, expr, index, when)).collect()
    }

    fn word(
        &mut self,
        cell: &Cell,
        expr: &Expr,
        when: When,
        make: impl FnOnce(&mut Self) -> (Word, Bit),
    ) -> (WordId, Bit) {
        let key = (std::ptr::from_ref(cell), std::ptr::from_ref(expr), when);
        if let Some(&(id, is_within, has_changed)) = self.words.get(&key) {
            self.changes_read += u32::from(has_changed);
            return (id, is_within);
        }
        let read_before = self.changes_read;
        let (word, is_within) = make(self);
        let id = self.logic.add_word(word);
        self.words.insert(key, (id, is_within, self.changes_read != read_before));
        (id, is_within)
    }

    /// Most operands are pins, which are read with no call.
    #[inline(always)]
    pub(super) fn bit(&mut self, cell: &Cell, expr: &Expr, index: u8, when: When) -> Bit {
        match expr.op {
            Op::Pins(first) => match cell.inputs[usize::from(first + index)] {
                Connection::Net(net) => self.net(net, when),
                Connection::Tied(level) => Bit::fixed(level),
            },
            _ => self.worked_bit(cell, expr, index, when),
        }
    }

    fn worked_bit(&mut self, cell: &Cell, expr: &Expr, index: u8, when: When) -> Bit {
        match &expr.op {
            Op::Const(value) => Bit::fixed(value >> index & 1 == 1),
            Op::Pins(_) => unreachable!("`bit` reads pins"),
            Op::Register(register) => {
                let number = cell.first_register as usize + usize::from(*register);
                if !self.following {
                    return self.register(number, index, when);
                }
                let home = self.plan.registers[number].1;
                self.logic.guard_precondition(self.logic.stored(home.slot, home.place(index)));
                let bit = self.register(number, index, when);
                let is_strap = is_strap(&cell.unit.registers[usize::from(*register)]);
                if is_strap { Bit::fixed(self.logic.decide(bit)) } else { bit }
            }
            Op::Read { memory, address } => {
                let (word, is_within) = self.word(cell, expr, when, |tracer| {
                    let bytes = &tracer.plan.memories[cell.first_memory as usize + usize::from(*memory)];
                    let mut address: Vec<Bit> = tracer.bits(cell, address, when);
                    let past_end = address.drain(bytes.len().ilog2() as usize..);
                    let is_within = past_end.fold(Bit::HIGH, |all, high| tracer.logic.and(all, !high));
                    (Word::Read { base: bytes.start as u32, address }, is_within)
                });
                self.read(word, is_within, index, when)
            }
            Op::Not(a) => !self.bit(cell, a, index, when),
            Op::And(a, b) | Op::Or(a, b) => {
                let inverted = matches!(expr.op, Op::Or(..));
                let a = self.bit(cell, a, index, when).inverted_if(inverted);
                let b = if a == Bit::LOW { a } else { self.bit(cell, b, index, when).inverted_if(inverted) };
                self.logic.and(a, b).inverted_if(inverted)
            }
            Op::Xor(a, b) => {
                let (a, b) = (self.bit(cell, a, index, when), self.bit(cell, b, index, when));
                self.logic.xor(a, b)
            }
            Op::Add(a, b) => {
                let add = |it: &mut Self| (Word::Sum(it.bits(cell, a, when), it.bits(cell, b, when)), Bit::HIGH);
                let (sum, _) = self.word(cell, expr, when, add);
                self.logic.bit_of(sum, index)
            }
            Op::Equals(word, value) => self.equals(cell, word, *value, when),
            Op::Slice(word, first) => self.bit(cell, word, first + index, when),
            Op::Concat(words) => {
                let mut index = index;
                for word in words {
                    if index < word.width {
                        return self.bit(cell, word, index, when);
                    }
                    index -= word.width;
                }
                Bit::LOW
            }
            Op::Select { index: selector, options } => self.select(cell, selector, options, index, when),
        }
    }

    /// Has every trace guard a strap, or a cell's usual state, before it reads those registers. They are then mostly
    /// constants.
    pub fn set_preconditions(&mut self) {
        for (number, &(cell, home)) in self.plan.registers.iter().enumerate() {
            let cell = &self.plan.circuit.cells[cell];
            let is_strap = is_strap(&cell.unit.registers[number - cell.first_register as usize]);
            let is_idle = cell.unit.idle.as_ref().map_or(Bit::HIGH, |idle| self.bit(cell, idle, 0, When::Start));
            for index in 0..home.width {
                let stored = self.logic.stored(home.slot, home.place(index));
                self.logic.set_precondition(stored, if is_strap { stored } else { is_idle });
            }
        }
    }

    fn equals(&mut self, cell: &Cell, word: &Expr, value: u32, when: When) -> Bit {
        (0..word.width).fold(Bit::fixed(u64::from(value) >> word.width == 0), |all, index| {
            let bit = self.bit(cell, word, index, when);
            self.logic.and(all, bit.inverted_if(value >> index & 1 == 0))
        })
    }

    fn select(&mut self, cell: &Cell, selector: &Expr, options: &[Expr], index: u8, when: When) -> Bit {
        let is_load =
            |option: &Expr| when == When::Before && option.width >= GUARDED_LOAD_WIDTH && is_wired(cell, option);
        let mut ruled_out: Option<&Expr> = None;
        if let Some(load) = options.iter().position(is_load) {
            let loading = self.equals(cell, selector, load as u32, when);
            match self.logic.decide_unless_summed(loading) {
                Bit::HIGH => return self.bit(cell, &options[load], index, when),
                Bit::LOW => ruled_out = Some(&options[load]),
                _ => {}
            }
        }
        let mut bits = [Bit::LOW; 32];
        (0..selector.width).for_each(|place| bits[usize::from(place)] = self.bit(cell, selector, place, when));
        let option = |tracer: &mut Self, option: &Expr| {
            ruled_out.is_none_or(|load| !std::ptr::eq(load, option)).then(|| tracer.bit(cell, option, index, when))
        };
        self.pick(&bits[..selector.width.into()], options, &option).unwrap_or(Bit::LOW)
    }

    fn pick(
        &mut self,
        selector: &[Bit],
        options: &[Expr],
        bit: &impl Fn(&mut Self, &Expr) -> Option<Bit>,
    ) -> Option<Bit> {
        let Some((&top, rest)) = selector.split_last() else { return bit(self, &options[0]) };
        let (lower, upper) = options.split_at(options.len() / 2);
        let low = if top == Bit::HIGH { None } else { self.pick(rest, lower, bit) };
        let high = if top == Bit::LOW { None } else { self.pick(rest, upper, bit) };
        high.zip(low).map(|(high, low)| self.logic.mux(top, high, low)).or(high).or(low)
    }

    /// The last step whose stores count.
    #[inline(always)]
    fn last_step(&self, when: When) -> Option<u32> {
        match when {
            When::Start => None,
            When::Before | When::Now => Some(self.step),
            When::Step(step) => Some(step),
        }
    }

    pub(super) fn register(&mut self, register: usize, index: u8, when: When) -> Bit {
        let home = self.plan.registers[register].1;
        let bit = match self.last_step(when).and_then(|step| self.registers.at(register, step)) {
            Some((_, entry)) => {
                self.changes_read += 1;
                self.stored_bits[entry.value + usize::from(index)]
            }
            None => self.logic.stored(home.slot, home.place(index)),
        };
        self.logic.known(bit)
    }

    /// Generated code reads before it writes, so this edge's own writes are passed on here.
    fn read(&mut self, word: WordId, is_within: Bit, index: u8, when: When) -> Bit {
        let stored = self.logic.bit_of(word, index);
        let mut bit = self.logic.and(stored, is_within);
        let step = self.last_step(when);
        for write in self.writes.iter().filter(|write| step.is_some_and(|step| write.steps.contains(&step))) {
            let address: Vec<Bit> = match self.logic.word(word) {
                Word::Read { base, address } if *base == write.base => address.clone(),
                _ => continue,
            };
            self.changes_read += 1;
            let same = write.address.iter().zip(address).fold(Bit::HIGH, |same, (&a, b)| {
                let differs = self.logic.xor(a, b);
                self.logic.and(same, !differs)
            });
            bit = self.logic.mux(same, write.data[usize::from(index)], bit);
        }
        bit
    }
}
