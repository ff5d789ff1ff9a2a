//! The primitives, a bit at a time, as formulas.

use super::{Tracer, When};
use crate::circuit::netlist::Connection;
use crate::circuit::parts::{Expr, Op, Register, Update};
use crate::circuit::sim::Cell;
use crate::circuit::sim::fast::logic::{Bit, Word};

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

    /// The operand of a sum or a memory, which each bit of the result asks for again.
    fn operand(&mut self, cell: &Cell, expr: &Expr, when: When) -> Vec<Bit> {
        let key = (std::ptr::from_ref(cell), std::ptr::from_ref(expr), when);
        self.operands.get(&key).cloned().unwrap_or_else(|| {
            let bits: Vec<Bit> = self.bits(cell, expr, when);
            self.operands.insert(key, bits.clone());
            bits
        })
    }

    pub(super) fn bit(&mut self, cell: &Cell, expr: &Expr, index: u8, when: When) -> Bit {
        match &expr.op {
            Op::Const(value) => Bit::fixed(value >> index & 1 == 1),
            Op::Pins(first) => match cell.inputs[usize::from(first + index)] {
                Connection::Net(net) => self.net(net, when),
                Connection::Tied(level) => Bit::fixed(level),
            },
            Op::Register(register) => {
                self.ask_if_idle(cell);
                let bit = self.register(cell.first_register as usize + usize::from(*register), index, when);
                let is_strap = self.following && is_strap(&cell.unit.registers[usize::from(*register)]);
                if is_strap { Bit::fixed(self.logic.decide(bit)) } else { bit }
            }
            Op::Read { memory, address } => {
                let address: Vec<Bit> = self.operand(cell, address, when);
                self.read(cell.first_memory as usize + usize::from(*memory), &address, index, when)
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
                let sum = Word::Sum(self.operand(cell, a, when), self.operand(cell, b, when));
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

    /// Guards a cell's usual state, once, before anything reads its registers. They are then mostly constants.
    fn ask_if_idle(&mut self, cell: &Cell) {
        let Some(idle) = cell.unit.idle.as_ref().filter(|_| self.following) else { return };
        if !self.asked_if_idle.contains(&cell.first_register) {
            self.asked_if_idle.push(cell.first_register);
            let is_idle = self.bit(cell, idle, 0, When::Start);
            self.logic.decide(is_idle);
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
        let mut possible: Vec<Option<&Expr>> = options.iter().map(Some).collect();
        if let Some(load) = options.iter().position(is_load) {
            let loading = self.equals(cell, selector, load as u32, when);
            match self.logic.decide_unless_summed(loading) {
                Bit::HIGH => return self.bit(cell, &options[load], index, when),
                Bit::LOW => possible[load] = None,
                _ => {}
            }
        }
        let selector: Vec<Bit> = self.bits(cell, selector, when);
        self.pick(cell, &selector, &possible, index, when).unwrap_or(Bit::LOW)
    }

    fn pick(&mut self, cell: &Cell, selector: &[Bit], options: &[Option<&Expr>], index: u8, when: When) -> Option<Bit> {
        let Some((&top, rest)) = selector.split_last() else {
            return Some(self.bit(cell, options[0]?, index, when));
        };
        let (lower, upper) = options.split_at(options.len() / 2);
        let low = if top == Bit::HIGH { None } else { self.pick(cell, rest, lower, index, when) };
        let high = if top == Bit::LOW { None } else { self.pick(cell, rest, upper, index, when) };
        high.zip(low).map(|(high, low)| self.logic.mux(top, high, low)).or(high).or(low)
    }

    pub(super) fn register(&mut self, register: usize, index: u8, when: When) -> Bit {
        let home = self.plan.registers[register].1;
        let bit = match &self.registers[register] {
            Some(bits) if when != When::Start => bits[usize::from(index)],
            _ => self.logic.stored(home.slot, home.place(index)),
        };
        self.logic.known(bit)
    }

    /// Generated code reads before it writes, so this edge's own writes are passed on here.
    fn read(&mut self, memory: usize, address: &[Bit], index: u8, when: When) -> Bit {
        let base = self.plan.memories[memory].start as u32;
        let (address, past_end) = address.split_at(self.plan.memories[memory].len().ilog2() as usize);
        let stored = self.logic.bit_of(Word::Read { base, address: address.to_vec() }, index);
        let mut bit = past_end.iter().fold(stored, |bit, &high| self.logic.and(bit, !high));
        for write in self.writes.iter().filter(|write| when != When::Start && write.base == base) {
            let same = write.address.iter().zip(address).fold(Bit::HIGH, |same, (&a, &b)| {
                let differs = self.logic.xor(a, b);
                self.logic.and(same, !differs)
            });
            bit = self.logic.mux(same, write.data[usize::from(index)], bit);
        }
        bit
    }
}
