//! The back end for the command line: machine code from Cranelift.

use std::error::Error;
use std::time::{Duration, Instant};

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::code::Code;
use super::heap::Heap;
use super::instruction::{Instruction, Operator, Value};
use super::program::{BULK_ROW, Body, EDGE_ROW, Program, Statement};

/// Compiling an instruction quickly takes about as long as interpreting this many.
pub const COMPILE_COST: u64 = 200;
/// A path taken fewer times than this is left to the interpreter.
pub const FEWEST_VISITS: u32 = 48;
/// Thorough compiling pays once quickly compiled code has run for this many times as long as it took to make.
const THOROUGH_COST: u32 = 2;

type Entry = unsafe extern "C" fn(heap: *mut u8, table: *const *const u8, edges: u32) -> u32;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Quick,
    Thorough,
}

pub struct Compiled {
    /// [`EDGE_ROW`] holds an [`Entry`]. The other functions take only the heap and the table.
    table: Vec<*const u8>,
    /// The code touches no byte of a heap from here on.
    heap_needed: usize,
    module: Option<JITModule>,
    effort: Effort,
    compiling: Duration,
    running: Duration,
}

impl Compiled {
    /// Adds a program's functions to the earlier ones, or replaces them all if they deserve better.
    /// `None` where Cranelift does not know the processor, or the system refuses executable memory.
    pub fn extend(earlier: Option<Self>, program: &Program, _heap: &Heap) -> Option<Self> {
        let mut compiled = match earlier {
            None => Self::new(Effort::Quick, false).ok()?,
            Some(earlier) if earlier.deserves_better() => Self::new(Effort::Thorough, false).ok()?,
            Some(earlier) => earlier,
        };
        compiled.add(program).ok().map(|()| compiled)
    }

    /// Cranelift's verifier is slow, so only the tests of this engine ask for it.
    pub fn new(effort: Effort, verify: bool) -> Result<Self, Box<dyn Error>> {
        use cranelift_codegen::settings::{self, Configurable};
        let mut flags = settings::builder();
        flags.set("enable_verifier", &verify.to_string())?;
        flags.set("regalloc_algorithm", if effort == Effort::Thorough { "backtracking" } else { "single_pass" })?;
        let isa = cranelift_native::builder()?.finish(settings::Flags::new(flags))?;
        if isa.endianness() != ir::Endianness::Little {
            return Err("the heap is little-endian".into());
        }
        let module = Some(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())));
        Ok(Self { table: vec![], heap_needed: 0, module, effort, compiling: Duration::ZERO, running: Duration::ZERO })
    }

    pub fn add(&mut self, program: &Program) -> Result<(), Box<dyn Error>> {
        let (start, module) = (Instant::now(), self.module.as_mut().ok_or("the code has been freed")?);
        // Offsets in the code are signed.
        self.heap_needed = self.heap_needed.max(i32::try_from(program.code.heap_needed())? as usize);
        let mut translation = Translation {
            context: module.make_context(),
            scratch: FunctionBuilderContext::new(),
            values: vec![None; program.code.size()],
        };
        let define = |(row, body): &(u32, Body)| translation.define(module, program.code, body, *row == EDGE_ROW);
        let ids: Vec<FuncId> = program.functions.iter().map(define).collect::<Result<_, _>>()?;
        module.finalize_definitions()?;
        self.table.resize(self.table.len().max(program.table_length as usize), give_up as *const u8);
        for ((row, _), id) in program.functions.iter().zip(ids) {
            self.table[*row as usize] = module.get_finalized_function(id);
        }
        self.compiling += start.elapsed();
        Ok(())
    }

    pub fn deserves_better(&self) -> bool {
        self.effort == Effort::Quick && self.running > self.compiling * THOROUGH_COST
    }

    /// Runs until an edge takes a path that was not compiled, and returns the edges left, that one included.
    pub fn run(&mut self, heap: &mut Heap, edges: u32) -> u32 {
        assert!(heap.bytes.len() >= self.heap_needed, "the heap is too small for this code");
        let start = Instant::now();
        // SAFETY: the function was built with this signature, in the platform's calling convention. Whatever the heap
        // holds, the code stays below `heap_needed`, because it masks every address. Every row holds a function.
        let left = unsafe {
            let entry = std::mem::transmute::<*const u8, Entry>(self.table[EDGE_ROW as usize]);
            entry(heap.bytes.as_mut_ptr(), self.table.as_ptr(), edges)
        };
        self.running += start.elapsed();
        left
    }
}

/// Fills the rows that have no code.
extern "C" fn give_up(_heap: *mut u8, _table: *const *const u8) -> u32 {
    1
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `table` has the only pointers into the module, and it goes with it.
            unsafe { module.free_memory() }
        }
    }
}

/// What lasts from one function to the next.
struct Translation {
    context: cranelift_codegen::Context,
    scratch: FunctionBuilderContext,
    /// The latest translation of each instruction.
    values: Vec<Option<ir::Value>>,
}

impl Translation {
    fn define(
        &mut self,
        module: &mut JITModule,
        code: &Code,
        body: &Body,
        is_main: bool,
    ) -> Result<FuncId, Box<dyn Error>> {
        module.clear_context(&mut self.context);
        let function = &mut self.context.func;
        function.signature.params.extend([AbiParam::new(module.target_config().pointer_type()); 2]);
        function.signature.returns.push(AbiParam::new(types::I32));
        let signature = function.signature.clone();
        let callee = function.import_signature(signature);
        function.signature.params.extend(is_main.then(|| AbiParam::new(types::I32)));
        let id = module.declare_anonymous_function(&function.signature)?;

        let mut builder = FunctionBuilder::new(function, &mut self.scratch);
        let [entry, done, leave] = [(); 3].map(|()| builder.create_block());
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        builder.set_cold_block(leave);
        let [heap, table] = [0, 1].map(|index| builder.block_params(entry)[index]);
        let mut translator = Translator { code, builder, heap, table, values: &mut self.values, callee, done, leave };
        if is_main {
            translator.edge_loop(entry, body)
        } else {
            translator.one_edge(body)
        }
        translator.builder.seal_all_blocks();
        translator.builder.finalize(module.target_config());
        module.define_function(id, &mut self.context)?;

        Ok(id)
    }
}

struct Translator<'a> {
    code: &'a Code,
    builder: FunctionBuilder<'a>,
    heap: ir::Value,
    table: ir::Value,
    values: &'a mut [Option<ir::Value>],
    callee: ir::SigRef,
    /// Where an edge goes when it is complete, and when it is left to the interpreter.
    done: ir::Block,
    leave: ir::Block,
}

impl Translator<'_> {
    fn edge_loop(&mut self, entry: ir::Block, body: &Body) {
        let [head, root] = [(); 2].map(|()| self.builder.create_block());
        let (edges, left) = (self.builder.block_params(entry)[2], self.builder.append_block_param(head, types::I32));
        self.builder.ins().jump(head, &[edges.into()]);
        self.builder.switch_to_block(head);
        self.builder.ins().brif(left, root, &[], self.leave, &[]);
        self.builder.switch_to_block(root);
        self.body(body);
        self.builder.switch_to_block(self.done);
        let one = self.builder.ins().iconst(types::I32, 1);
        let fewer = self.builder.ins().isub(left, one);
        self.builder.ins().jump(head, &[fewer.into()]);
        self.builder.switch_to_block(self.leave);
        self.builder.ins().return_(&[left]);
    }

    fn one_edge(&mut self, body: &Body) {
        self.body(body);
        for (block, result) in [(self.done, 0), (self.leave, 1)] {
            self.builder.switch_to_block(block);
            let result = self.builder.ins().iconst(types::I32, result);
            self.builder.ins().return_(&[result]);
        }
    }

    fn body(&mut self, body: &Body) {
        for step in &body.statements {
            let (test, if_zero, to) = match step {
                Statement::Compute(value) => {
                    self.values[value.index()] = self.instruction(*value);
                    continue;
                }
                Statement::StepBulk => {
                    self.call(BULK_ROW);
                    continue;
                }
                Statement::Exit { test, if_zero, to } => (self.operand(*test), *if_zero, to),
            };
            let onward = self.builder.create_block();
            let aside = if to.is_some() { self.builder.create_block() } else { self.leave };
            let (nonzero, zero) = if if_zero { (onward, aside) } else { (aside, onward) };
            self.builder.ins().brif(test, nonzero, &[], zero, &[]);
            if let Some(to) = to {
                self.builder.switch_to_block(aside);
                self.body(to);
            }
            self.builder.switch_to_block(onward);
        }
        if let Some(row) = body.call {
            let gave_up = self.call(row);
            self.builder.ins().brif(gave_up, self.leave, &[], self.done, &[]);
        } else {
            self.builder.ins().jump(self.done, &[]);
        }
    }

    fn call(&mut self, row: u32) -> ir::Value {
        let (pointer, flags) = (self.builder.func.dfg.value_type(self.table), MemFlagsData::trusted());
        let function = self.builder.ins().load(pointer, flags, self.table, (row * pointer.bytes()) as i32);
        let call = self.builder.ins().call_indirect(self.callee, function, &[self.heap, self.table]);
        self.builder.inst_results(call)[0]
    }

    fn operand(&mut self, value: Value) -> ir::Value {
        match self.code.number(value) {
            Some(number) => self.builder.ins().iconst(types::I32, i64::from(number)),
            None => self.values[value.index()].expect("operands come first"),
        }
    }

    fn address(&mut self, offset: Value) -> ir::Value {
        let mask = self.builder.ins().iconst(types::I32, i64::from(self.code.possible(offset)));
        let (offset, pointer) = (self.operand(offset), self.builder.func.dfg.value_type(self.heap));
        let mut offset = self.builder.ins().band(offset, mask);
        if pointer != types::I32 {
            offset = self.builder.ins().uextend(pointer, offset);
        }
        self.builder.ins().iadd(self.heap, offset)
    }

    fn instruction(&mut self, value: Value) -> Option<ir::Value> {
        let flags = MemFlagsData::new().with_notrap();
        Some(match self.code[value] {
            Instruction::Constant(_) => return None,
            Instruction::Get(slot) => self.builder.ins().load(types::I32, flags, self.heap, slot.offset() as i32),
            Instruction::Read(base, address) => {
                let address = self.address(address);
                self.builder.ins().uload8(types::I32, flags, address, base as i32)
            }
            Instruction::Apply(operator, a, b) => {
                let (a, b) = (self.operand(a), self.operand(b));
                self.apply(operator, a, b)
            }
            Instruction::Select(test, a, b) => {
                let [test, a, b] = [test, a, b].map(|operand| self.operand(operand));
                self.builder.ins().select(test, a, b)
            }
            Instruction::Set(slot, word) => {
                let word = self.operand(word);
                self.builder.ins().store(flags, word, self.heap, slot.offset() as i32);
                return None;
            }
            Instruction::Write(base, address, byte) => {
                let (address, byte) = (self.address(address), self.operand(byte));
                self.builder.ins().istore8(flags, byte, address, base as i32);
                return None;
            }
        })
    }

    fn apply(&mut self, operator: Operator, a: ir::Value, b: ir::Value) -> ir::Value {
        let insert = self.builder.ins();
        let flag = match operator {
            Operator::And => return insert.band(a, b),
            Operator::Or => return insert.bor(a, b),
            Operator::Xor => return insert.bxor(a, b),
            Operator::Add => return insert.iadd(a, b),
            Operator::ShiftLeft => return insert.ishl(a, b),
            Operator::ShiftRight => return insert.ushr(a, b),
            Operator::Equal => insert.icmp(IntCC::Equal, a, b),
            Operator::Unequal => insert.icmp(IntCC::NotEqual, a, b),
        };
        self.builder.ins().uextend(types::I32, flag)
    }
}
