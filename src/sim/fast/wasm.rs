//! A program as a WebAssembly module. It imports `host.memory` and exports `run(edges)`, which returns the
//! edges left when one takes a path that was not compiled.

use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, InstructionSink,
    MemArg, MemoryType, Module, TypeSection, ValType,
};

use super::code::{Instruction, Operator, Value};
use super::program::{Next, Program};
use super::tree::ROOT;

const EDGES_LEFT: u32 = 0;

/// `heap` is the address of the heap in the imported memory.
pub fn encode(program: &Program, heap: u32) -> Vec<u8> {
    let mut encoder = Encoder { program, heap, bytes: vec![], locals: vec![0; program.code.size()], most_locals: 0 };
    encoder.sink().block(BlockType::Empty).loop_(BlockType::Empty).local_get(EDGES_LEFT).i32_eqz().br_if(1);
    encoder.sink().block(BlockType::Empty);
    encoder.subtree(ROOT, 0, 0);
    encoder.sink().end().local_get(EDGES_LEFT).i32_const(1).i32_sub().local_set(EDGES_LEFT).br(0);
    encoder.sink().end().end().local_get(EDGES_LEFT).end();
    let mut function = Function::new([(encoder.most_locals, ValType::I32)]);
    function.raw(encoder.bytes);

    let mut types = TypeSection::new();
    types.ty().function([ValType::I32], [ValType::I32]);
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut module = Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import("host", "memory", memory))
        .section(FunctionSection::new().function(0))
        .section(ExportSection::new().export("run", ExportKind::Func, 0))
        .section(CodeSection::new().function(&function));
    module.finish()
}

struct Encoder<'a> {
    program: &'a Program<'a>,
    heap: u32,
    bytes: Vec<u8>,
    /// The local that holds each instruction's result. Paths reuse each other's.
    locals: Vec<u32>,
    most_locals: u32,
}

impl Encoder<'_> {
    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    /// `depth` is the label of the next edge, and `taken` the locals that the blocks above have used.
    fn subtree(&mut self, mut index: usize, depth: u32, mut taken: u32) {
        loop {
            let (instructions, next) = self.program.block(index);
            instructions.iter().for_each(|&value| self.instruction(value, &mut taken));
            let Next::Branch { test, if_zero, likely, other } = next else {
                self.sink().br(depth);
                return;
            };
            self.push(test);
            if if_zero == other.is_some() {
                self.sink().i32_eqz();
            }
            if other.is_some() {
                self.sink().if_(BlockType::Empty);
                self.subtree(likely, depth + 1, taken);
                self.sink().end();
            } else {
                self.sink().br_if(depth + 2);
            }
            index = other.unwrap_or(likely);
        }
    }

    fn push(&mut self, value: Value) {
        let (number, local) = (self.program.code.number(value), self.locals[value.index()]);
        match number {
            Some(number) => self.sink().i32_const(number as i32),
            None => self.sink().local_get(local),
        };
    }

    fn instruction(&mut self, value: Value, taken: &mut u32) {
        let (instruction, heap) = (self.program.code[value], self.heap);
        if matches!(instruction, Instruction::Get(_) | Instruction::Set(..)) {
            self.sink().i32_const(0);
        }
        instruction.operands().for_each(|operand| self.push(operand));
        let at = |offset: u32| MemArg {
            offset: u64::from(heap + offset),
            align: 0,
            target: Default::default(),
            ordering: None,
        };
        let mut sink = self.sink();
        match instruction {
            Instruction::Constant(number) => sink.i32_const(number as i32),
            Instruction::Get(slot) => sink.i32_load(at(slot.offset())),
            Instruction::Read(base, _) => sink.i32_load8_u(at(base)),
            Instruction::Apply(Operator::And, ..) => sink.i32_and(),
            Instruction::Apply(Operator::Or, ..) => sink.i32_or(),
            Instruction::Apply(Operator::Xor, ..) => sink.i32_xor(),
            Instruction::Apply(Operator::Add, ..) => sink.i32_add(),
            Instruction::Apply(Operator::ShiftLeft, ..) => sink.i32_shl(),
            Instruction::Apply(Operator::ShiftRight, ..) => sink.i32_shr_u(),
            Instruction::Apply(Operator::Equal, ..) => sink.i32_eq(),
            Instruction::Apply(Operator::Unequal, ..) => sink.i32_ne(),
            Instruction::Select(..) => sink.select(),
            Instruction::Set(slot, _) => sink.i32_store(at(slot.offset())),
            Instruction::Write(base, ..) => sink.i32_store8(at(base)),
        };
        if !matches!(instruction, Instruction::Set(..) | Instruction::Write(..)) {
            *taken += 1;
            sink.local_set(*taken);
            self.locals[value.index()] = *taken;
            self.most_locals = self.most_locals.max(*taken);
        }
    }
}
