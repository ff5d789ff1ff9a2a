//! Runs instructions that have not been compiled.
//!
//! Each path is a different mixture, so the processor cannot foresee a jump on an instruction's kind. Nearly all
//! kinds are therefore cases of one formula, on one array that holds the slots as well as the results.

use super::heap::{Heap, Slot};
use super::instruction::{Instruction, Operator, Value};

/// Keeps the bits that are in both operands or in one, turns them, and masks them.
#[derive(Clone, Copy)]
struct Decoded {
    to: u32,
    a: u32,
    b: u32,
    mask: u32,
    in_both: i8,
    in_one: i8,
    turn: u8,
    /// It does not fit the formula.
    is_rare: bool,
}

pub struct Interpreter {
    slots: usize,
    /// A copy of the slots, and then each instruction's result when it was last run.
    words: Vec<[u8; 4]>,
    decoded: Vec<Decoded>,
}

impl Interpreter {
    pub fn new(slots: usize) -> Self {
        Self { slots, words: vec![[0; 4]; slots], decoded: vec![] }
    }

    /// Takes the next instruction, whose result can have the bits of `mask`.
    pub fn add(&mut self, instruction: Instruction, mask: u32) {
        let (to, place) = (self.words.len() as u32, |value: Value| (self.slots + value.index()) as u32);
        let copy = |a: u32| Decoded { to, a, b: a, mask, in_both: !0, in_one: 0, turn: 0, is_rare: false };
        let pair = |a: Value, b: Value| Decoded { b: place(b), ..copy(place(a)) };
        self.decoded.push(match instruction {
            Instruction::Get(Slot(slot)) => copy(slot),
            Instruction::Set(Slot(to), word) => Decoded { to, mask: u32::MAX, ..copy(place(word)) },
            Instruction::Apply(Operator::And, a, b) => pair(a, b),
            Instruction::Apply(Operator::Or, a, b) => Decoded { in_one: !0, ..pair(a, b) },
            Instruction::Apply(Operator::Xor, a, b) => Decoded { in_both: 0, in_one: !0, ..pair(a, b) },
            Instruction::Apply(Operator::ShiftLeft, a, b) => Decoded { turn: self.result(b) as u8, ..pair(a, a) },
            Instruction::Apply(Operator::ShiftRight, a, b) => Decoded { turn: 32 - self.result(b) as u8, ..pair(a, a) },
            _ => Decoded { is_rare: true, ..copy(0) },
        });
        self.words.push(if let Instruction::Constant(number) = instruction { number } else { 0 }.to_le_bytes());
    }

    #[inline(always)]
    pub fn result(&self, value: Value) -> u32 {
        u32::from_le_bytes(self.words[self.slots + value.index()])
    }

    /// Must come before running.
    pub fn fetch_slots(&mut self, heap: &Heap) {
        self.words[..self.slots].copy_from_slice(&heap.bytes.as_chunks().0[..self.slots]);
    }

    /// Must come after running anything that sets a slot.
    pub fn store_slots(&self, heap: &mut Heap) {
        heap.bytes.as_chunks_mut().0[..self.slots].copy_from_slice(&self.words[..self.slots]);
    }

    #[inline]
    pub fn run(&mut self, list: &[Value], instructions: &[Instruction], heap: &mut Heap) {
        let (decoded, words) = (&self.decoded[..], &mut self.words[..]);
        for &value in list {
            let Decoded { to, a, b, mask, in_both, in_one, turn, is_rare } = decoded[value.index()];
            let result = if is_rare {
                run_rare(instructions[value.index()], &words[self.slots..], heap)
            } else {
                let (a, b) = (u32::from_le_bytes(words[a as usize]), u32::from_le_bytes(words[b as usize]));
                ((a & b & in_both as u32) ^ ((a ^ b) & in_one as u32)).rotate_left(turn.into()) & mask
            };
            words[to as usize] = result.to_le_bytes();
        }
    }
}

#[inline(never)]
fn run_rare(instruction: Instruction, results: &[[u8; 4]], heap: &mut Heap) -> u32 {
    let result = |value: Value| u32::from_le_bytes(results[value.index()]);
    match instruction {
        Instruction::Select(test, a, b) => result(if result(test) != 0 { a } else { b }),
        Instruction::Apply(operator, a, b) => operator.apply(result(a), result(b)),
        Instruction::Read(base, address) => heap.byte(base + result(address)).into(),
        Instruction::Write(base, address, byte) => {
            heap.bytes[(base + result(address)) as usize] = result(byte) as u8;
            0
        }
        _ => unreachable!("constants are never scheduled"),
    }
}
