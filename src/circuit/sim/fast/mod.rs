//! The fast engine: code generated from a circuit's primitives while it runs.
//!
//! The first time an edge takes some course, `trace` follows it with formulas (`logic`), `packing` makes
//! word-wide instructions of them (`code`), and they join the `tree` of known courses. The tree is interpreted.
//! From time to time the paths that have become busy (`outline`, `program`) are added to its machine code.

#[cfg(target_arch = "wasm32")]
mod browser;
mod bulk;
mod code;
mod control;
mod heap;
mod instruction;
mod interpreter;
mod logic;
mod machine;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod numbering;
mod outline;
mod packed;
mod packing;
mod plan;
mod planning;
mod program;
mod register_groups;
mod routine;
mod schedule;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
#[cfg(any(test, target_arch = "wasm32"))]
mod wasm;
mod weights;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Circuit, Engine, MemoryId, Reference, RegisterId, State, Unsettled};
#[cfg(target_arch = "wasm32")]
use browser::{COMPILE_COST, Compiled, FEWEST_VISITS};
use code::Code;
use heap::Slot;
use machine::Machine;
#[cfg(not(target_arch = "wasm32"))]
use native::{COMPILE_COST, Compiled, FEWEST_VISITS};
use program::{Directory, Program};
use trace::Cause;
use tree::{Exit, Tree};

/// The reference engine runs an edge in about the time of this much tracing effort.
const EFFORT_PER_EDGE: i64 = 16;
/// The effort allowed before the edges run have paid for it: that of a few frames. It stops a circuit that never
/// repeats itself from running much more slowly than it would on the reference engine.
const MOST_CREDIT: i64 = 1_000_000 * EFFORT_PER_EDGE;
/// The bytes of traces at which they are dropped and made again, which keeps memory flat.
const MOST_BYTES: usize = 32 << 20;
/// What a block, a gate or a distinct instruction takes, with its overheads.
const RECORD_BYTES: usize = 64;
/// The edges given to the reference engine at a time, so that the hand-over costs little.
const REFERENCE_STRETCH: u32 = 128;
/// Replaced functions keep their memory, so after this many instructions everything is compiled anew.
const MOST_COMPILED: usize = 3_000_000;
/// However little it holds, a compilation costs as much as one of this size.
const SMALLEST_PROGRAM: u64 = 8000;

/// The fastest engine that can run this circuit exactly, starting from `state`.
pub fn engine(circuit: &Arc<Circuit>, state: &State) -> Box<dyn Engine> {
    if circuit.cells.iter().all(|cell| plan::is_traceable(cell.unit)) {
        Box::new(Fast::new(circuit, state))
    } else {
        Box::new(Reference::new(circuit, state))
    }
}

struct Fast {
    machine: Machine,
    code: Code,
    edges: Tree,
    /// A tree for each register that the bench has set.
    settings: FxHashMap<usize, Tree>,
    compiled: Option<Compiled>,
    directory: Directory,
    /// The interpreter's work at which to compile again.
    compile_at: u64,
    /// The effort that may still be spent on tracing.
    credit: i64,
    /// Its size at which to forget.
    most_bytes: usize,
    reference: Option<Reference>,
}

impl Fast {
    fn new(circuit: &Arc<Circuit>, state: &State) -> Self {
        let machine = Machine::new(circuit, state);
        Self {
            most_bytes: MOST_BYTES + RECORD_BYTES * machine.graph.size(),
            machine,
            code: Code::default(),
            edges: Tree::default(),
            settings: FxHashMap::default(),
            compiled: None,
            directory: Directory::default(),
            compile_at: SMALLEST_PROGRAM * COMPILE_COST,
            credit: MOST_CREDIT,
            reference: None,
        }
    }

    /// Interprets one event, tracing it first if it is new. False if it is left undone.
    fn interpret(&mut self, cause: Cause) -> bool {
        let tree = match cause {
            Cause::Edge => &mut self.edges,
            Cause::Set(register) => self.settings.entry(register).or_default(),
        };
        let mut end = tree.interpret(&mut self.code, &mut self.machine.heap);
        if tree.blocks[end].exit == Exit::Untraced && self.credit > 0 {
            self.credit -= tree.grow(end, cause, &mut self.machine, &mut self.code) as i64;
            end = tree.interpret(&mut self.code, &mut self.machine.heap);
        }
        tree.blocks[end].exit == Exit::Done
    }

    fn compile(&mut self) {
        self.compiled.take_if(|_| self.directory.size > MOST_COMPILED);
        if self.compiled.as_ref().is_none_or(Compiled::deserves_better) {
            self.directory = Directory::default();
        }
        let program = Program::new(&self.edges, &self.code, FEWEST_VISITS, &mut self.directory);
        // Looking over the tree costs something, even if nothing has changed.
        let size = program.as_ref().map_or(0, |program| program.size).max(self.edges.blocks.len() / 4);
        self.compile_at = self.edges.work + SMALLEST_PROGRAM.max(size as u64) * COMPILE_COST;
        if let Some(program) = program {
            self.compiled = Compiled::extend(self.compiled.take(), &program, &self.machine.heap);
        }
    }

    fn forget_if_full(&mut self) {
        let records = self.code.size() + self.edges.blocks.len() + self.machine.graph.size();
        if self.edges.size * size_of::<instruction::Value>() + RECORD_BYTES * records > self.most_bytes {
            let state = self.machine.snapshot();
            *self = Self { credit: self.credit, ..Self::new(&self.machine.plan.circuit, &state) };
        }
    }

    fn on_reference(&mut self, action: impl FnOnce(&mut Reference) -> Result<(), Unsettled>) -> Result<(), Unsettled> {
        let state = self.machine.snapshot();
        let reference = self.reference.get_or_insert_with(|| Reference::new(&self.machine.plan.circuit, &state));
        reference.restore(&state);
        let outcome = action(reference);
        self.machine.restore(&reference.snapshot());
        outcome
    }
}

impl Engine for Fast {
    fn run(&mut self, mut edges: u32) -> Result<(), Unsettled> {
        self.credit = (self.credit + i64::from(edges) * EFFORT_PER_EDGE).min(MOST_CREDIT);
        if self.compiled.as_ref().is_some_and(Compiled::deserves_better) {
            self.compile();
        }
        loop {
            if let Some(compiled) = &mut self.compiled {
                edges = compiled.run(&mut self.machine.heap, edges);
            }
            if edges == 0 {
                return Ok(());
            } else if self.interpret(Cause::Edge) {
                edges -= 1;
            } else {
                let stretch = edges.min(REFERENCE_STRETCH);
                self.on_reference(|reference| reference.run(stretch))?;
                edges -= stretch;
            }
            self.forget_if_full();
            if self.edges.work >= self.compile_at {
                self.compile();
            }
        }
    }

    fn set_register(&mut self, register: RegisterId, value: u32) -> Result<(), Unsettled> {
        self.machine.heap.set(Slot::INPUT, value);
        if self.register(register) == value || self.interpret(Cause::Set(register.0 as usize)) {
            return Ok(());
        }
        self.on_reference(|reference| reference.set_register(register, value))
    }

    fn write_memory(&mut self, memory: MemoryId, offset: usize, bytes: &[u8]) -> Result<(), Unsettled> {
        self.on_reference(|reference| reference.write_memory(memory, offset, bytes))
    }

    fn register(&self, register: RegisterId) -> u32 {
        self.machine.register(register.0 as usize)
    }

    fn read_memory(&self, memory: MemoryId) -> Arc<Vec<u8>> {
        self.machine.memory(memory.0 as usize)
    }

    fn snapshot(&mut self) -> State {
        self.machine.snapshot()
    }

    fn restore(&mut self, state: &State) {
        match self.machine.has_room_for(state) {
            true => self.machine.restore(state),
            false => *self = Self::new(&self.machine.plan.circuit, state),
        }
    }
}
