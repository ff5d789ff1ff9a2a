//! Putting instructions in an order in which they can run.

use super::code::Code;
use super::instruction::{Instruction, Value};

/// The instructions that have been run so far along one path.
pub struct Schedule<'a> {
    code: &'a Code,
    run: Vec<Value>,
    /// For each instruction, its last place in `run`. That is out of date unless `run` still has it there.
    places: Vec<u32>,
}

impl<'a> Schedule<'a> {
    pub fn new(code: &'a Code) -> Self {
        Self { code, run: vec![], places: vec![0; code.size()] }
    }

    pub fn note_run(&mut self, value: Value) {
        self.places[value.index()] = self.run.len() as u32;
        self.run.push(value);
    }

    /// A point to [go back](Self::go_back) to, for the other side of a branch.
    pub fn here(&self) -> usize {
        self.run.len()
    }

    pub fn go_back(&mut self, point: usize) {
        self.run.truncate(point);
    }

    /// Adds what `value` needs and then `value`. Slots are fetched again in each block, which is cheaper than
    /// keeping them in registers.
    fn add(&mut self, value: Value, block: usize) {
        let (instruction, place) = (self.code[value], self.places[value.index()] as usize);
        let has_run = self.run.get(place) == Some(&value);
        match instruction {
            Instruction::Constant(_) => return,
            Instruction::Get(_) if place < block => {}
            Instruction::Write(..) => {}
            _ if has_run => return,
            _ => {}
        }
        instruction.each_operand(|operand| self.add(operand, block));
        self.note_run(value);
    }

    /// The instructions of a block that works out its goals.
    pub fn block(&mut self, goals: &[Value]) -> Vec<Value> {
        let (code, start) = (self.code, self.here());
        goals.iter().for_each(|&goal| self.add(goal, start));
        let mut list: Vec<Value> = self.run[start..].to_vec();

        // Every instruction sees the old state: writes go last, and a slot is fetched before it is set.
        let is_write = |&mut value: &mut Value| matches!(code[value], Instruction::Write(..));
        let writes: Vec<Value> = list.extract_if(.., is_write).collect();
        for position in 0..list.len() {
            if let Instruction::Set(slot, _) = code[list[position]]
                && let Some(late) =
                    list[position..].iter().position(|&it| matches!(code[it], Instruction::Get(own) if own == slot))
            {
                list[position..=position + late].rotate_right(1);
            }
        }
        list.extend(writes);
        list
    }
}
