//! The step of the [bulky](super::bulk) cells as instructions with no branch, made a word at a time.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::code::Code;
use super::heap::Heap;
use super::instruction::{Instruction, Operator, Value};
use super::logic::{Bit, Graph};
use super::packing::Packer;
use super::plan::Plan;
use super::schedule::Schedule;

use crate::circuit::netlist::Connection;
use crate::circuit::parts::{Expr, Op, Update, mask};

pub fn build(plan: &Plan, heap: &Heap, graph: &Graph, code: &mut Code) -> Vec<Value> {
    let mut builder = Builder { plan, heap, code, graph, known: FxHashMap::default() };
    let mut stores: Vec<Instruction> = vec![];
    for &index in &plan.bulk.cells {
        let cell = &plan.circuit.cells[index];
        for ((_, home), register) in plan.registers[cell.first_register as usize..].iter().zip(&cell.unit.registers) {
            if let Update::Edge { next, .. } = &register.update {
                stores.push(Instruction::Set(home.slot, builder.word(index, next)));
            }
        }
        for (bytes, memory) in plan.memories[cell.first_memory as usize..].iter().zip(&cell.unit.memories) {
            for write in &memory.writes {
                let [enable, address, data] =
                    [&write.enable, &write.address, &write.data].map(|expr| builder.word(index, expr));
                let old = builder.code.add(Instruction::Read(bytes.start as u32, address), 0xFF);
                stores.push(Instruction::Write(bytes.start as u32, address, builder.code.select(enable, data, old)));
            }
        }
    }
    let stores: Vec<Value> = stores.into_iter().map(|store| code.add(store, 0)).collect();
    Schedule::new(code).block(&stores)
}

struct Builder<'a> {
    plan: &'a Plan,
    heap: &'a Heap,
    code: &'a mut Code,
    graph: &'a Graph,
    known: FxHashMap<(usize, *const Expr), Value>,
}

impl Builder<'_> {
    fn word(&mut self, cell: usize, expr: &Expr) -> Value {
        let wiring = &self.plan.circuit.cells[cell];
        let mut binary = |operator: Operator, a: &Expr, b: &Expr| {
            let (a, b) = (self.word(cell, a), self.word(cell, b));
            self.code.apply(operator, a, b)
        };
        let value = match &expr.op {
            Op::And(a, b) => binary(Operator::And, a, b),
            Op::Or(a, b) => binary(Operator::Or, a, b),
            Op::Xor(a, b) => binary(Operator::Xor, a, b),
            Op::Add(a, b) => binary(Operator::Add, a, b),
            Op::Not(a) => binary(Operator::Xor, a, &Expr::constant(u32::MAX, a.width)),
            Op::Equals(a, number) => binary(Operator::Equal, a, &Expr::constant(*number, 32)),
            Op::Const(number) => self.code.constant(*number),
            Op::Pins(first) => self.pins(&wiring.inputs[usize::from(*first)..][..expr.width.into()]),
            Op::Register(index) => {
                let home = self.plan.registers[wiring.first_register as usize + usize::from(*index)].1;
                let bits = (0..home.width).map(|bit| self.graph.stored(home.slot, home.place(bit))).collect();
                self.pack(bits)
            }
            Op::Read { memory, address } => {
                let bytes = &self.plan.memories[wiring.first_memory as usize + usize::from(*memory)];
                let (address, last) = (self.word(cell, address), bytes.len() as u32 - 1);
                let [within, past_end] = [last, !last].map(|bits| self.code.with(Operator::And, address, bits));
                let byte = self.code.add(Instruction::Read(bytes.start as u32, within), 0xFF);
                let zero = self.code.constant(0);
                if past_end == zero { byte } else { self.code.select(past_end, zero, byte) }
            }
            Op::Slice(word, first) => {
                let word = self.once(cell, Arc::as_ref(word));
                self.code.shift(word, -i32::from(*first))
            }
            Op::Concat(words) => {
                let parts = words.iter().map(|word| (self.word(cell, word), word.width)).collect();
                self.join(parts)
            }
            Op::Select { index, options } => {
                let index = self.word(cell, index);
                let options: Vec<Value> = options.iter().map(|option| self.word(cell, option)).collect();
                self.pick(index, &options)
            }
        };
        self.code.with(Operator::And, value, mask(expr.width))
    }

    fn once(&mut self, cell: usize, expr: &Expr) -> Value {
        self.known.get(&(cell, std::ptr::from_ref(expr))).copied().unwrap_or_else(|| {
            let value = self.word(cell, expr);
            self.known.insert((cell, expr), value);
            value
        })
    }

    /// Values with their widths, least significant first, as one word.
    fn join(&mut self, parts: Vec<(Value, u8)>) -> Value {
        let (mut all, mut first) = (self.code.constant(0), 0);
        for (part, width) in parts {
            let placed = self.code.shift(part, first);
            (all, first) = (self.code.apply(Operator::Or, all, placed), first + i32::from(width));
        }
        all
    }

    fn pick(&mut self, index: Value, options: &[Value]) -> Value {
        let (lower, upper) = options.split_at(options.len() / 2);
        if lower.is_empty() {
            return upper[0];
        }
        let (low, high) = (self.pick(index, lower), self.pick(index, upper));
        let test = self.code.with(Operator::And, index, lower.len() as u32);
        self.code.select(test, high, low)
    }

    fn pack(&mut self, bits: Vec<Bit>) -> Value {
        Packer::new(self.graph, self.heap, self.code).word(&bits)
    }

    /// The driver of a net that the bulky cells reach, if it alone decides the level.
    fn plain_driver(&self, input: &Connection) -> Option<usize> {
        let net = input.net().filter(|net| self.plan.bulk.reaches[net.index()])?;
        let &[index] = self.plan.nets[net.index()].drivers.as_slice() else { return None };
        let driver = &self.plan.drivers[index];
        let cell = &self.plan.circuit.cells[driver.cell];
        (driver.enable().is_none() && cell.stuck_low | cell.stuck_high == 0).then_some(index)
    }

    fn pins(&mut self, inputs: &[Connection]) -> Value {
        let drivers = &self.plan.drivers;
        let runs = inputs.chunk_by(|a, b| match [a, b].map(|input| self.plain_driver(input).map(|at| &drivers[at])) {
            [Some(a), Some(b)] => a.cell == b.cell && a.drive.first == b.drive.first && a.pin + 1 == b.pin,
            [a, b] => a.is_none() && b.is_none(),
        });
        let runs: Vec<&[Connection]> = runs.collect();
        let part = |run: &[Connection]| {
            let value = if let Some(driver) = self.plain_driver(&run[0]).map(|index| &drivers[index]) {
                let word = self.once(driver.cell, &driver.drive.value);
                let word = self.code.shift(word, -i32::from(driver.pin - driver.drive.first));
                self.code.with(Operator::And, word, mask(run.len() as u8))
            } else {
                let level = |input: &Connection| match *input {
                    Connection::Net(net) => self.plan.settled[net.index()],
                    Connection::Tied(level) => Bit::fixed(level),
                };
                let bits = run.iter().map(level).collect();
                self.pack(bits)
            };
            (value, run.len() as u8)
        };
        let parts = runs.into_iter().map(part).collect();
        self.join(parts)
    }
}
