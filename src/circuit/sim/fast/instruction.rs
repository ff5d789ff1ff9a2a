//! The instructions that every back end runs: 32-bit operations on the heap.

use super::heap::Slot;
use super::numbering::{Key, key};

/// An instruction, and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub u32);

impl Value {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    And,
    Or,
    Xor,
    Add,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
}

impl Operator {
    /// Works out every operator and keeps one, which is quicker than a jump that the processor cannot foresee.
    #[inline(always)]
    pub fn apply(self, a: u32, b: u32) -> u32 {
        let (sum, left, right) = (a.wrapping_add(b), a.wrapping_shl(b), a.wrapping_shr(b));
        [a & b, a | b, a ^ b, sum, left, right, (a == b) as u32, (a != b) as u32][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Constant(u32),
    Get(Slot),
    /// The byte at a memory's base plus an address.
    Read(u32, Value),
    Apply(Operator, Value, Value),
    /// The second unless the first is 0, and then the third.
    Select(Value, Value, Value),
    Set(Slot, Value),
    /// Base, address and byte.
    Write(u32, Value, Value),
}

impl Key for Instruction {
    #[inline(always)]
    fn key(self) -> u128 {
        match self {
            Self::Constant(number) => key(0, number, 0, 0),
            Self::Get(slot) => key(1, slot.0, 0, 0),
            Self::Read(base, address) => key(2, base, address.0, 0),
            Self::Apply(operator, a, b) => key(3, a.0, b.0, operator as u32),
            Self::Select(test, a, b) => key(4, test.0, a.0, b.0),
            Self::Set(slot, word) => key(5, slot.0, word.0, 0),
            Self::Write(base, address, byte) => key(6, base, address.0, byte.0),
        }
    }
}

impl Instruction {
    #[inline(always)]
    pub fn is_store(self) -> bool {
        matches!(self, Self::Set(..) | Self::Write(..))
    }

    #[inline(always)]
    pub fn each_operand(self, mut visit: impl FnMut(Value)) {
        match self {
            Self::Constant(_) | Self::Get(_) => {}
            Self::Read(_, a) | Self::Set(_, a) => visit(a),
            Self::Apply(_, a, b) | Self::Write(_, a, b) => _ = (visit(a), visit(b)),
            Self::Select(a, b, c) => _ = (visit(b), visit(c), visit(a)),
        }
    }
}
