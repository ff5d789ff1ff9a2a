//! Runs instructions that have not been compiled.

use super::heap::{Heap, Slot};
use super::instruction::{Instruction, Operator, Value};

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

#[derive(Default)]
pub struct Interpreter {
    /// For each instruction, its result when it was last run.
    results: Vec<u32>,
    decoded: Vec<Decoded>,
}

impl Interpreter {
    /// Takes the next instruction, whose result can have the bits of `mask`.
    pub fn add(&mut self, instruction: Instruction, mask: u32) {
        self.decoded.push(self.decode(instruction, mask));
        self.results.push(if let Instruction::Constant(number) = instruction { number } else { 0 });
    }

    #[inline]
    pub fn result(&self, value: Value) -> u32 {
        self.results[value.index()]
    }

    #[inline]
    pub fn run(&mut self, list: &[Value], instructions: &[Instruction], heap: &mut Heap) {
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
                run_rarer(instructions[value.index()], results, heap)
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

#[inline(never)]
fn run_rarer(instruction: Instruction, results: &[u32], heap: &mut Heap) -> u32 {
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
