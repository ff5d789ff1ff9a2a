//! The part of a tree that is worth turning into machine code.

use super::code::{Code, Value};
use super::tree::{Exit, ROOT, Tree};

/// Bounds the pause for compiling, and the memory that it takes.
const MOST_INSTRUCTIONS: usize = 400_000;

pub struct Program<'a> {
    pub code: &'a Code,
    tree: &'a Tree,
    /// For each block, the visits to the chosen paths through it.
    weights: Vec<u64>,
    pub size: usize,
}

/// How a compiled block ends.
pub enum Next {
    Edge,
    /// `likely` follows if whether the value is 0 equals `if_zero`. With no `other`, the interpreter takes over.
    Branch {
        test: Value,
        if_zero: bool,
        likely: usize,
        other: Option<usize>,
    },
}

impl<'a> Program<'a> {
    /// The paths taken at least `fewest` times. `None` if there are none.
    pub fn new(tree: &'a Tree, code: &'a Code, mut fewest: u32) -> Option<Self> {
        loop {
            let mut program = Self { code, tree, weights: vec![0; tree.blocks.len()], size: 0 };
            for (index, block) in tree.blocks.iter().enumerate().rev() {
                program.weights[index] = match block.exit {
                    Exit::Branch(_, next) => next.iter().map(|&next| program.weights[next as usize]).sum(),
                    Exit::Done if block.visits >= fewest => block.visits.into(),
                    _ => 0,
                };
                program.size += if program.weights[index] > 0 { block.instructions.len() + 1 } else { 0 };
            }
            if program.size <= MOST_INSTRUCTIONS {
                return (program.weights[ROOT] > 0).then_some(program);
            }
            fewest = fewest.checked_add(fewest.div_ceil(2))?;
        }
    }

    pub fn block(&self, index: usize) -> (&'a [Value], Next) {
        let block = &self.tree.blocks[index];
        let Exit::Branch(test, next) = block.exit else { return (&block.instructions, Next::Edge) };
        let [zero, nonzero] = next.map(|next| next as usize);
        let if_zero = self.weights[zero] >= self.weights[nonzero];
        let (likely, other) = if if_zero { (zero, nonzero) } else { (nonzero, zero) };
        (&block.instructions, Next::Branch { test, if_zero, likely, other: (self.weights[other] > 0).then_some(other) })
    }
}
