//! Every trace so far, merged at their guards into a tree that is run from its root once an edge.

use super::code::Code;
use super::heap::Heap;
use super::instruction::Value;
use super::machine::Machine;
use super::packed::Packed;
use super::packing::Packer;
use super::routine;
use super::schedule::Schedule;
use super::trace::{Cause, Tracer};

pub const ROOT: usize = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    /// Goes on to the first block if the value is 0, and to the second if not.
    Branch(Value, [u32; 2]),
    /// The edge is complete. Only such a block stores anything.
    Done,
    #[default]
    Untraced,
    /// Only the reference engine can go this way.
    Untraceable,
}

#[derive(Default)]
pub struct Block {
    /// May use the results of the blocks above it.
    pub instructions: Box<[Value]>,
    pub exit: Exit,
    /// It completes an edge on which the bulky cells step, and so starts with their routine.
    pub steps_bulk: bool,
    /// The edges that the interpreter has finished here.
    pub visits: u32,
    parent: u32,
}

pub struct Tree {
    /// A block comes after its parent.
    pub blocks: Vec<Block>,
    /// The instructions in all the blocks.
    pub size: usize,
    /// The instructions interpreted so far.
    pub work: u64,
    packed: Packed,
}

impl Default for Tree {
    fn default() -> Self {
        Self { blocks: vec![Block::default()], size: 0, work: 0, packed: Packed::default() }
    }
}

impl Tree {
    /// Runs down to a block with no branch, and returns it.
    pub fn interpret(&mut self, code: &mut Code, heap: &mut Heap) -> usize {
        let mut index = ROOT;
        loop {
            let block = &mut self.blocks[index];
            if block.steps_bulk {
                code.interpret_routine(heap);
                self.work += code.routine.len() as u64;
            }
            code.interpret(&block.instructions, heap);
            self.work += block.instructions.len() as u64;
            let Exit::Branch(test, next) = block.exit else {
                block.visits = block.visits.saturating_add(1);
                return index;
            };
            index = next[usize::from(code.interpreter.result(test) != 0)] as usize;
        }
    }

    /// Traces the present state, which has led to this untraced block. The trace's first guards are the
    /// branches above it, because a trace's course depends on nothing but the outcome of its guards.
    /// Returns the effort that it took.
    pub fn grow(&mut self, mut index: usize, cause: Cause, machine: &mut Machine, code: &mut Code) -> u64 {
        let Machine { plan, heap, graph, .. } = machine;
        let mut tracer = Tracer::new(plan, heap, graph);
        let Some(effects) = tracer.follow(cause) else {
            self.blocks[index].exit = Exit::Untraceable;
            return tracer.logic.effort;
        };
        if effects.steps_bulk && code.routine.is_empty() {
            code.routine = routine::build(plan, heap, &tracer.logic, code);
        }
        let parent = |&index: &usize| (index != ROOT).then(|| self.blocks[index].parent as usize);
        let above: Vec<usize> = std::iter::successors(parent(&index), parent).collect();
        let mut packer = Packer::new(&tracer.logic, heap, code);
        let tests: Vec<_> =
            tracer.logic.guards[above.len()..].iter().map(|&guard| self.packed.guard(&mut packer, guard)).collect();
        let stores: Vec<Value> = self.packed.stores(&mut packer, &effects);

        let mut schedule = Schedule::new(code);
        above.iter().flat_map(|&index| &self.blocks[index].instructions).for_each(|&value| schedule.note_run(value));
        for test in tests {
            let next = [0, 1].map(|side| self.blocks.len() as u32 + side);
            self.blocks.extend(next.map(|_| Block { parent: index as u32, ..Block::default() }));
            self.fill(index, schedule.block(&[test.value]), Exit::Branch(test.value, next));
            index = next[usize::from(!test.high_if_zero)] as usize;
        }
        self.fill(index, schedule.block(&stores), Exit::Done);
        self.blocks[index].steps_bulk = effects.steps_bulk;
        tracer.logic.effort
    }

    fn fill(&mut self, index: usize, instructions: Vec<Value>, exit: Exit) {
        self.size += instructions.len();
        (self.blocks[index].instructions, self.blocks[index].exit) = (instructions.into(), exit);
    }
}
