//! The back end for the command line: machine code from Cranelift.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::code::{Instruction, Operator, Value};
use super::heap::Heap;
use super::program::{Next, Program};
use super::tree::ROOT;

/// Compiling an instruction quickly takes about as long as interpreting this many.
pub const COMPILE_COST: u64 = 500;
/// A path taken fewer times than this is left to the interpreter.
pub const FEWEST_VISITS: u32 = 48;
/// Thorough compiling pays for itself in about this many edges for each instruction.
const THOROUGH_COST: u64 = 200;

type Entry = unsafe extern "C" fn(heap: *mut u8, edges: u32) -> u32;

pub struct Compiled {
    entry: Entry,
    module: Option<JITModule>,
    /// The edges to run before compiling thoroughly is worth its time, unless that has been done.
    probation: Option<u64>,
}

impl Compiled {
    /// `None` where Cranelift does not know the processor, or the system refuses executable memory.
    pub fn new(program: &Program, _heap: &Heap, earlier: Option<&Self>) -> Option<Self> {
        use cranelift_codegen::settings::{self, Configurable};
        let mut flags = settings::builder();
        flags.set("enable_verifier", "false").ok()?;
        let thorough = earlier.is_some_and(Self::deserves_better);
        flags.set("regalloc_algorithm", if thorough { "backtracking" } else { "single_pass" }).ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        if isa.endianness() != ir::Endianness::Little {
            return None;
        }
        let mut module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        let pointer = module.target_config().pointer_type();
        context.func.signature.params = vec![AbiParam::new(pointer), AbiParam::new(types::I32)];
        context.func.signature.returns = vec![AbiParam::new(types::I32)];
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        translate(program, FunctionBuilder::new(&mut context.func, &mut scratch)).finalize(module.target_config());
        module.define_function(id, &mut context).ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: the function was built with this signature, in the platform's calling convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Some(Self {
            entry,
            module: Some(module),
            probation: (!thorough).then_some(program.size as u64 * THOROUGH_COST),
        })
    }

    pub fn deserves_better(&self) -> bool {
        self.probation == Some(0)
    }

    /// Runs until an edge takes a path that was not compiled, and returns the edges left, that one included.
    pub fn run(&mut self, heap: &mut Heap, edges: u32) -> u32 {
        // SAFETY: the code touches only slots and memories of the plan that this heap was made for,
        // and every address is masked to the size of its memory.
        let left = unsafe { (self.entry)(heap.bytes.as_mut_ptr(), edges) };
        self.probation = self.probation.map(|probation| probation.saturating_sub((edges - left).into()));
        left
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only pointer into the module, and it goes with it.
            unsafe { module.free_memory() }
        }
    }
}

struct Translator<'a, 'b> {
    program: &'a Program<'a>,
    builder: FunctionBuilder<'b>,
    heap: ir::Value,
    /// The latest translation of each instruction.
    values: Vec<ir::Value>,
    next_edge: ir::Block,
    leave: ir::Block,
}

fn translate<'b>(program: &Program, mut builder: FunctionBuilder<'b>) -> FunctionBuilder<'b> {
    let [entry, head, root, next_edge, leave] = [(); 5].map(|()| builder.create_block());
    builder.append_block_params_for_function_params(entry);
    let (heap, edges) = (builder.block_params(entry)[0], builder.block_params(entry)[1]);
    let left = builder.append_block_param(head, types::I32);
    builder.switch_to_block(entry);
    builder.ins().jump(head, &[edges.into()]);
    builder.switch_to_block(head);
    builder.ins().brif(left, root, &[], leave, &[]);

    let values = vec![heap; program.code.size()];
    let mut translator = Translator { program, builder, heap, values, next_edge, leave };
    translator.subtree(ROOT, root);

    let mut builder = translator.builder;
    builder.switch_to_block(next_edge);
    let one = builder.ins().iconst(types::I32, 1);
    let fewer = builder.ins().isub(left, one);
    builder.ins().jump(head, &[fewer.into()]);
    builder.switch_to_block(leave);
    builder.set_cold_block(leave);
    builder.ins().return_(&[left]);
    builder.seal_all_blocks();
    builder
}

impl Translator<'_, '_> {
    fn subtree(&mut self, index: usize, block: ir::Block) {
        let mut pending: Vec<(usize, ir::Block)> = vec![(index, block)];
        // Depth first, so that what a block's ancestors left in `values` is still there for it.
        while let Some((index, block)) = pending.pop() {
            self.builder.switch_to_block(block);
            let (instructions, next) = self.program.block(index);
            instructions.iter().for_each(|&value| self.instruction(value));
            let Next::Branch { test, if_zero, likely, other } = next else {
                self.builder.ins().jump(self.next_edge, &[]);
                continue;
            };
            let likely = (likely, self.builder.create_block());
            let other = other.map(|other| (other, self.builder.create_block()));
            let unlikely = other.map_or(self.leave, |(_, block)| block);
            let (nonzero, zero) = if if_zero { (unlikely, likely.1) } else { (likely.1, unlikely) };
            let test = self.operand(test);
            self.builder.ins().brif(test, nonzero, &[], zero, &[]);
            pending.extend(other.into_iter().chain([likely]));
        }
    }

    fn operand(&mut self, value: Value) -> ir::Value {
        match self.program.code.number(value) {
            Some(number) => self.builder.ins().iconst(types::I32, i64::from(number)),
            None => self.values[value.index()],
        }
    }

    fn address(&mut self, offset: Value) -> ir::Value {
        let (mut offset, pointer) = (self.operand(offset), self.builder.func.dfg.value_type(self.heap));
        if pointer != types::I32 {
            offset = self.builder.ins().uextend(pointer, offset);
        }
        self.builder.ins().iadd(self.heap, offset)
    }

    fn instruction(&mut self, value: Value) {
        let flags = MemFlagsData::new().with_notrap();
        self.values[value.index()] = match self.program.code[value] {
            Instruction::Constant(_) => return,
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
                return;
            }
            Instruction::Write(base, address, byte) => {
                let (address, byte) = (self.address(address), self.operand(byte));
                self.builder.ins().istore8(flags, byte, address, base as i32);
                return;
            }
        };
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
