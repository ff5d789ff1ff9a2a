//! Which inputs decide an output just now: the one low input of an AND gate, or a selector's chosen one.

use super::cell::{Storage, reads_storage};
use crate::circuit::parts::{Expr, Op};

#[derive(Clone, Copy, Debug, Default)]
pub struct Deciders {
    pub pins: u64,
    /// A register and its bit.
    pub register: Option<(usize, u8)>,
    /// A memory, an address and the word there.
    pub word: Option<(usize, u32, u32)>,
}

impl Deciders {
    fn and(self, other: Self) -> Self {
        Self {
            pins: self.pins | other.pins,
            register: self.register.or(other.register),
            word: self.word.or(other.word),
        }
    }
}

impl Storage<'_> {
    /// `None` if the value needs more than the pins.
    pub fn of_pins(expr: &Expr, pins: u64) -> Option<u32> {
        (!reads_storage(expr)).then(|| Storage { registers: &mut [], memories: &mut [] }.value(expr, pins))
    }

    pub fn deciders(&self, expr: &Expr, bit: u8, pins: u64) -> Deciders {
        let of = |expr: &Expr, bit: u8| self.deciders(expr, bit, pins);
        let of_bits = |expr: &Expr, bits: u32| {
            let wanted = (0..expr.width).filter(|bit| bits >> bit & 1 == 1);
            wanted.map(|bit| of(expr, bit)).fold(Deciders::default(), Deciders::and)
        };
        // One operand at the controlling level is enough. With none there, both are needed.
        let gate = |operands: [&Expr; 2], controlling: u32| {
            let controls = |operand: &&Expr| self.value(operand, pins) >> bit & 1 == controlling;
            let is_controlled = operands.iter().any(controls);
            let deciding = operands.into_iter().filter(|operand| !is_controlled || controls(operand));
            deciding.map(|operand| of(operand, bit)).fold(Deciders::default(), Deciders::and)
        };
        match &expr.op {
            Op::Const(_) => Deciders::default(),
            Op::Pins(first) => Deciders { pins: 1 << (first + bit), ..Deciders::default() },
            Op::Register(index) => Deciders { register: Some((usize::from(*index), bit)), ..Deciders::default() },
            Op::Read { memory, address } => {
                let word = (usize::from(*memory), self.value(address, pins), self.value(expr, pins));
                Deciders { word: Some(word), ..of_bits(address, u32::MAX) }
            }
            Op::Not(a) => of(a, bit),
            Op::And(a, b) => gate([a, b], 0),
            Op::Or(a, b) => gate([a, b], 1),
            Op::Xor(a, b) => of(a, bit).and(of(b, bit)),
            Op::Add(a, b) => {
                let up_to = u32::MAX >> (31 - bit);
                of_bits(a, up_to).and(of_bits(b, up_to))
            }
            Op::Equals(a, wanted) => match self.value(a, pins) ^ wanted {
                0 => of_bits(a, u32::MAX),
                wrong => of_bits(a, wrong),
            },
            Op::Slice(word, first) => of(word, first + bit),
            Op::Concat(words) => {
                let (word, bit) = Expr::bit_among(words, bit);
                of(word, bit)
            }
            Op::Select { index, options } => {
                of(&options[self.value(index, pins) as usize], bit).and(of_bits(index, u32::MAX))
            }
        }
    }
}
