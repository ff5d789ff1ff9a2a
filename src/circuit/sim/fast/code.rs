//! The instructions that every back end runs: 32-bit operations on the heap, each distinct one kept once.

use super::heap::{Heap, Slot};
use super::numbering::{Key, Numbering, key};

/// An instruction, and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);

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
    fn apply(self, a: u32, b: u32) -> u32 {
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

#[derive(Default)]
pub struct Code {
    instructions: Numbering<Instruction>,
    /// For each, the bits that can be 1 in its result.
    possible: Vec<u32>,
    /// For each, its result when it was last interpreted.
    results: Vec<u32>,
    decoded: Vec<Decoded>,
    /// The step of the bulky cells. Empty until a path needs it.
    pub routine: Vec<Value>,
}

impl std::ops::Index<Value> for Code {
    type Output = Instruction;
    #[inline(always)]
    fn index(&self, value: Value) -> &Instruction {
        &self.instructions[value.index()]
    }
}

impl Code {
    pub fn size(&self) -> usize {
        self.possible.len()
    }

    /// The length of heap that the instructions can reach, if each address is masked to its possible bits.
    pub fn heap_needed(&self) -> u64 {
        let end = |number: usize| match self.instructions[number] {
            Instruction::Get(slot) | Instruction::Set(slot, _) => u64::from(slot.offset()) + 4,
            Instruction::Read(base, address) | Instruction::Write(base, address, _) => {
                u64::from(base) + u64::from(self.possible(address)) + 1
            }
            Instruction::Constant(_) | Instruction::Apply(..) | Instruction::Select(..) => 0,
        };
        (0..self.size()).map(end).max().unwrap_or(0)
    }

    pub fn possible(&self, value: Value) -> u32 {
        self.possible[value.index()]
    }

    #[inline]
    pub fn result(&self, value: Value) -> u32 {
        self.results[value.index()]
    }

    pub fn add(&mut self, instruction: Instruction, possible: u32) -> Value {
        let number = self.instructions.number(instruction);
        if number == self.size() {
            self.possible.push(possible);
            self.decoded.push(self.decode(instruction, possible));
            self.results.push(if let Instruction::Constant(number) = instruction { number } else { 0 });
        }
        Value(number as u32)
    }

    pub fn constant(&mut self, number: u32) -> Value {
        self.add(Instruction::Constant(number), number)
    }

    pub fn number(&self, value: Value) -> Option<u32> {
        if let Instruction::Constant(number) = self[value] { Some(number) } else { None }
    }

    pub fn apply(&mut self, operator: Operator, a: Value, b: Value) -> Value {
        match (self.number(a), self.number(b)) {
            (_, Some(b)) => self.with(operator, a, b),
            (Some(a), _) => self.with(operator, b, a),
            _ => self.emit(operator, a.min(b), a.max(b)),
        }
    }

    /// An operation with a constant, left out or merged with the one before where that is possible.
    pub fn with(&mut self, operator: Operator, a: Value, number: u32) -> Value {
        use Operator::*;
        let possible = self.possible(a);
        let earlier = match self[a] {
            Instruction::Constant(a) => return self.constant(operator.apply(a, number)),
            Instruction::Apply(operator, a, b) => self.number(b).map(|number| (operator, a, number)),
            _ => None,
        };
        match (operator, earlier) {
            (And, _) if possible & !number == 0 => a,
            (And, _) if possible & number == 0 => self.constant(0),
            (Or | Xor | Add | ShiftLeft | ShiftRight, _) if number == 0 => a,
            (And, Some((And, a, first))) => self.with(And, a, first & number),
            (Xor, Some((Xor, a, first))) => self.with(Xor, a, first ^ number),
            _ => {
                let number = self.constant(if operator == And { number & possible } else { number });
                self.emit(operator, a, number)
            }
        }
    }

    fn emit(&mut self, operator: Operator, a: Value, b: Value) -> Value {
        let (left, right) = (self.possible(a), self.possible(b));
        let possible = match operator {
            Operator::Or | Operator::Xor => left | right,
            Operator::Add => left.checked_add(right).map_or(u32::MAX, |most| u32::MAX >> (most | 1).leading_zeros()),
            Operator::Equal | Operator::Unequal => 1,
            // A shift is always by a constant.
            Operator::And | Operator::ShiftLeft | Operator::ShiftRight => operator.apply(left, right),
        };
        self.add(Instruction::Apply(operator, a, b), possible)
    }

    /// Moves a value up by `places`, or down if that is negative.
    pub fn shift(&mut self, value: Value, places: i32) -> Value {
        self.with(if places > 0 { Operator::ShiftLeft } else { Operator::ShiftRight }, value, places.unsigned_abs())
    }

    pub fn select(&mut self, test: Value, unless_zero: Value, if_zero: Value) -> Value {
        if unless_zero == if_zero {
            return if_zero;
        }
        self.add(Instruction::Select(test, unless_zero, if_zero), self.possible(unless_zero) | self.possible(if_zero))
    }

    pub fn interpret_routine(&mut self, heap: &mut Heap) {
        let routine = std::mem::take(&mut self.routine);
        self.interpret(&routine, heap);
        self.routine = routine;
    }

    #[inline]
    pub fn interpret(&mut self, list: &[Value], heap: &mut Heap) {
        let (decoded, results) = (&self.decoded[..], &mut self.results[..]);
        for &value in list {
            let Decoded { kind, a, b, in_both, in_one, turn, mask } = decoded[value.index()];
            // A few comparisons beat one jump table.
            results[value.index()] = if kind == Kind::Bitwise {
                let (a, b) = (results[a as usize], results[b as usize]);
                ((a & b & in_both as u32) ^ ((a ^ b) & in_one as u32)).rotate_left(turn.into()) & mask
            } else if kind == Kind::Get {
                heap.get(Slot(a))
            } else if kind == Kind::Set {
                heap.set(Slot(a), results[b as usize]);
                0
            } else {
                interpret_rarer(self.instructions[value.index()], results, heap)
            };
        }
    }

    fn decode(&self, instruction: Instruction, mask: u32) -> Decoded {
        let plain = |kind: Kind, a: u32, b: u32| Decoded { kind, a, b, in_both: 0, in_one: 0, turn: 0, mask };
        let Instruction::Apply(operator, a, b) = instruction else {
            return match instruction {
                Instruction::Get(slot) => plain(Kind::Get, slot.0, 0),
                Instruction::Set(slot, word) => plain(Kind::Set, slot.0, word.0),
                _ => plain(Kind::Other, 0, 0),
            };
        };
        let (pair, alone) = (plain(Kind::Bitwise, a.0, b.0), Decoded { in_both: !0, ..plain(Kind::Bitwise, a.0, a.0) });
        match operator {
            Operator::And => Decoded { in_both: !0, ..pair },
            Operator::Or => Decoded { in_both: !0, in_one: !0, ..pair },
            Operator::Xor => Decoded { in_one: !0, ..pair },
            Operator::ShiftLeft => Decoded { turn: self.result(b) as u8, ..alone },
            Operator::ShiftRight => Decoded { turn: 32 - self.result(b) as u8, ..alone },
            _ => plain(Kind::Other, 0, 0),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bitwise,
    Get,
    Set,
    Other,
}

/// An instruction as the interpreter runs it. The bitwise operators and shifts are all one formula, which leaves the
/// processor no jump to foresee: it keeps the bits that are in both operands or in one, turns them, and masks them.
#[derive(Clone, Copy)]
struct Decoded {
    kind: Kind,
    a: u32,
    b: u32,
    in_both: i8,
    in_one: i8,
    turn: u8,
    mask: u32,
}

#[inline(never)]
fn interpret_rarer(instruction: Instruction, results: &[u32], heap: &mut Heap) -> u32 {
    match instruction {
        Instruction::Select(test, a, b) => results[if results[test.index()] != 0 { a } else { b }.index()],
        Instruction::Apply(operator, a, b) => operator.apply(results[a.index()], results[b.index()]),
        Instruction::Read(base, address) => heap.byte(base + results[address.index()]).into(),
        Instruction::Write(base, address, byte) => {
            heap.bytes[(base + results[address.index()]) as usize] = results[byte.index()] as u8;
            0
        }
        _ => unreachable!("constants are never scheduled"),
    }
}
