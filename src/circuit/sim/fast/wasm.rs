//! A program as a WebAssembly module. It imports `host.memory` and `host.table`, and puts its functions in the table.
//! It exports the one for [`EDGE_ROW`] as `run(edges)`, which returns the edges left when one takes a path that was
//! not compiled.

use std::borrow::Cow;

use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, ElementSection, Elements, ExportKind, ExportSection, Function, FunctionSection,
    ImportSection, InstructionSink, MemArg, MemoryType, Module, RefType, TableType, TypeSection, ValType,
};

use super::code::Code;
use super::instruction::{Instruction, Operator, Value};
use super::program::{BULK_ROW, Body, EDGE_ROW, Program, Statement};

/// The types of the functions in the table, and of `run`.
const ROW_TYPE: u32 = 0;
const RUN_TYPE: u32 = 1;
/// The parameter of `run`. The other functions leave this local unused.
const EDGES_LEFT: u32 = 0;

/// `heap` is the address of the heap in the imported memory.
pub fn encode(program: &Program, heap: u32) -> Vec<u8> {
    let mut encoder = Encoder::new(program.code, heap);
    let (mut types, mut functions) = (TypeSection::new(), FunctionSection::new());
    let (mut exports, mut elements, mut code) = (ExportSection::new(), ElementSection::new(), CodeSection::new());
    types.ty().function([], [ValType::I32]);
    types.ty().function([ValType::I32], [ValType::I32]);
    for (row, body) in &program.functions {
        if *row == EDGE_ROW {
            exports.export("run", ExportKind::Func, functions.len());
            functions.function(RUN_TYPE);
            code.function(&encoder.edge_loop(body));
        } else {
            let row = ConstExpr::i32_const(*row as i32);
            elements.active(None, &row, Elements::Functions(Cow::Borrowed(&[functions.len()])));
            functions.function(ROW_TYPE);
            code.function(&encoder.one_edge(body));
        }
    }

    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let table = TableType { element_type: RefType::FUNCREF, table64: false, minimum: 0, maximum: None, shared: false };
    let mut module = Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import("host", "memory", memory).import("host", "table", table))
        .section(&functions)
        .section(&exports)
        .section(&elements)
        .section(&code);
    module.finish()
}

struct Encoder<'a> {
    code: &'a Code,
    heap: u32,
    bytes: Vec<u8>,
    /// For each computation of the function in turn, whether its result needs a local. A browser's first compiler
    /// slows down with every local, so a result that is used once, straight away, is worked out where it is used.
    is_kept: Vec<bool>,
    /// The first computation since the last store or branch.
    run_start: usize,
    /// For each instruction, its latest computation and whether that has been used.
    latest: Vec<(usize, bool)>,
    /// The computations that have been written.
    written: usize,
    /// The local that holds each instruction's result. Paths reuse each other's.
    locals: Vec<Option<u32>>,
    most_locals: u32,
}

impl<'a> Encoder<'a> {
    fn new(code: &'a Code, heap: u32) -> Self {
        let (latest, locals) = (vec![(0, false); code.size()], vec![None; code.size()]);
        Self { code, heap, bytes: vec![], is_kept: vec![], run_start: 0, latest, written: 0, locals, most_locals: 0 }
    }

    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    /// Here and in the loop, label 0 completes the edge and label 2 gives it up.
    fn one_edge(&mut self, body: &Body) -> Function {
        self.count_uses(body);
        self.sink().block(BlockType::Empty).block(BlockType::Empty).block(BlockType::Empty);
        self.body(body, 0, EDGES_LEFT + 1);
        self.sink().end().i32_const(0).return_().end().end().i32_const(1).end();
        self.finish()
    }

    fn edge_loop(&mut self, body: &Body) -> Function {
        self.count_uses(body);
        self.sink().block(BlockType::Empty).loop_(BlockType::Empty).local_get(EDGES_LEFT).i32_eqz().br_if(1);
        self.sink().block(BlockType::Empty);
        self.body(body, 0, EDGES_LEFT + 1);
        self.sink().end().local_get(EDGES_LEFT).i32_const(1).i32_sub().local_set(EDGES_LEFT).br(0);
        self.sink().end().end().local_get(EDGES_LEFT).end();
        self.finish()
    }

    fn finish(&mut self) -> Function {
        let mut function = Function::new([(std::mem::take(&mut self.most_locals), ValType::I32)]);
        function.raw(self.bytes.drain(..));
        function
    }

    fn count_uses(&mut self, body: &Body) {
        for statement in &body.statements {
            match statement {
                &Statement::Compute(value) => {
                    self.code[value].each_operand(|operand| self.count_use(operand));
                    self.latest[value.index()] = (self.is_kept.len(), false);
                    self.is_kept.push(false);
                    if self.code[value].is_store() {
                        self.run_start = self.is_kept.len();
                    }
                }
                Statement::StepBulk => self.run_start = self.is_kept.len(),
                Statement::Exit { test, to, .. } => {
                    self.count_use(*test);
                    self.run_start = self.is_kept.len();
                    to.iter().for_each(|to| self.count_uses(to));
                }
            }
        }
    }

    #[inline(always)]
    fn count_use(&mut self, value: Value) {
        if self.code.number(value).is_none() {
            let (computation, is_used) = &mut self.latest[value.index()];
            self.is_kept[*computation] |= std::mem::replace(is_used, true) || *computation < self.run_start;
        }
    }

    /// `depth` counts the `if`s around the body, and `taken` the locals in use.
    fn body(&mut self, body: &Body, depth: u32, mut taken: u32) {
        for statement in &body.statements {
            match statement {
                &Statement::Compute(value) => {
                    let local = self.is_kept[self.written].then_some(taken);
                    self.written += 1;
                    if local.is_some() || self.code[value].is_store() {
                        self.instruction(value);
                    }
                    if local.is_some() {
                        self.sink().local_set(taken);
                        taken += 1;
                        self.most_locals = self.most_locals.max(taken);
                    }
                    self.locals[value.index()] = local;
                }
                Statement::StepBulk => _ = self.sink().i32_const(BULK_ROW as i32).call_indirect(0, ROW_TYPE).drop(),
                Statement::Exit { test, if_zero, to } => {
                    self.push(*test);
                    if *if_zero {
                        self.sink().i32_eqz();
                    }
                    if let Some(to) = to {
                        self.sink().if_(BlockType::Empty);
                        self.body(to, depth + 1, taken);
                        self.sink().end();
                    } else {
                        self.sink().br_if(depth + 2);
                    }
                }
            }
        }
        if let Some(row) = body.call {
            self.sink().i32_const(row as i32).call_indirect(0, ROW_TYPE).br_if(depth + 2);
        }
        self.sink().br(depth);
    }

    fn push(&mut self, value: Value) {
        match self.locals[value.index()] {
            Some(local) => _ = self.sink().local_get(local),
            None => self.instruction(value),
        }
    }

    fn instruction(&mut self, value: Value) {
        let (instruction, heap) = (self.code[value], self.heap);
        if matches!(instruction, Instruction::Get(_) | Instruction::Set(..)) {
            self.sink().i32_const(0);
        }
        let mut is_address = matches!(instruction, Instruction::Read(..) | Instruction::Write(..));
        instruction.each_operand(|operand| {
            self.push(operand);
            // The mask keeps an address inside its memory, whatever the heap holds.
            if std::mem::take(&mut is_address) {
                let mask = self.code.possible(operand);
                self.sink().i32_const(mask as i32).i32_and();
            }
        });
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
    }
}
