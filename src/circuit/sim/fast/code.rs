//! A circuit's instructions, each distinct one kept once and made as simple as its operands allow.

use super::heap::Heap;
use super::instruction::{Instruction, Operator, Value};
use super::interpreter::Interpreter;
use super::numbering::Numbering;

#[derive(Default)]
pub struct Code {
    instructions: Numbering<Instruction>,
    /// For each, the bits that can be 1 in its result.
    possible: Vec<u32>,
    pub interpreter: Interpreter,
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

    pub fn add(&mut self, instruction: Instruction, possible: u32) -> Value {
        let number = self.instructions.number(instruction);
        if number == self.size() {
            self.possible.push(possible);
            self.interpreter.add(instruction, possible);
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
        self.interpreter.run(&self.routine, &self.instructions, heap);
    }

    #[inline]
    pub fn interpret(&mut self, list: &[Value], heap: &mut Heap) {
        self.interpreter.run(list, &self.instructions, heap);
    }
}
