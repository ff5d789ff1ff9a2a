//! The functions that must be compiled to bring the compiled code up to date with a tree.
//!
//! Functions call each other through a table, so one can be replaced while the rest keep their code. A function
//! that is out of date is still right, and only knows fewer paths.

use rustc_hash::FxHashMap;

use super::code::Code;
use super::instruction::Value;
use super::outline::{Weight, outline};
use super::schedule::Schedule;
use super::tree::{Exit, ROOT, Tree};

/// The function that runs edges, each from the root of the tree.
pub const EDGE_ROW: u32 = 0;
/// The routine of the bulky cells.
pub const BULK_ROW: u32 = 1;

/// What the table of functions holds.
#[derive(Default)]
pub struct Directory {
    /// For the block at which each starts, its row and its checksum.
    rows: FxHashMap<usize, (u32, Option<u64>)>,
    has_bulk: bool,
    /// The instructions in all the programs so far, some of which have since been replaced.
    pub size: usize,
}

impl Directory {
    fn entry(&mut self, block: usize) -> &mut (u32, Option<u64>) {
        let row = if block == ROOT { EDGE_ROW } else { self.length() };
        self.rows.entry(block).or_insert((row, None))
    }

    fn length(&self) -> u32 {
        BULK_ROW + 1 + self.rows.len() as u32
    }
}

pub struct Program<'a> {
    pub code: &'a Code,
    /// Each with its row in the table. Those that are called return 0 if they finish the edge, and 1 if they cannot.
    pub functions: Vec<(u32, Body)>,
    pub table_length: u32,
    /// The instructions in these functions.
    pub size: usize,
}

/// Straight-line code with side exits. It stores nothing until it has passed them all.
#[derive(Default)]
pub struct Body {
    pub statements: Vec<Statement>,
    /// The row of the function that finishes the edge, if the statements do not.
    pub call: Option<u32>,
}

pub enum Statement {
    Compute(Value),
    /// Calls the function in [`BULK_ROW`].
    StepBulk,
    /// Leaves if whether `test` is 0 equals `if_zero`. With no body to go to, the interpreter takes the edge over.
    Exit {
        test: Value,
        if_zero: bool,
        to: Option<Box<Body>>,
    },
}

impl<'a> Program<'a> {
    /// The functions that `directory` lacks, for the paths taken at least `fewest` times. `None` if there are none.
    pub fn new(tree: &Tree, code: &'a Code, fewest: u32, directory: &mut Directory) -> Option<Self> {
        let weights: &[Weight] = &outline(tree, fewest);
        let mut cutter = Cutter { tree, code, weights, directory, schedule: Schedule::new(code) };
        let (mut functions, mut size): (Vec<(u32, Body)>, usize) = (vec![], 0);
        for (block, weight) in weights.iter().enumerate().filter(|(_, weight)| weight.starts_function) {
            let (row, checksum) = cutter.directory.entry(block);
            if checksum.replace(weight.checksum) != Some(weight.checksum) {
                functions.push((*row, cutter.body(block, block)));
                size += weight.size;
            }
        }
        if size > 0 && !code.routine.is_empty() && !std::mem::replace(&mut directory.has_bulk, true) {
            let statements: Vec<Statement> = code.routine.iter().copied().map(Statement::Compute).collect();
            functions.push((BULK_ROW, Body { statements, call: None }));
        }
        directory.size += size;
        (size > 0).then(|| Self { code, functions, table_length: directory.length(), size })
    }
}

struct Cutter<'a> {
    tree: &'a Tree,
    code: &'a Code,
    weights: &'a [Weight],
    directory: &'a mut Directory,
    schedule: Schedule<'a>,
}

impl Cutter<'_> {
    /// Follows the likelier side of each branch, within the function that starts at `first`.
    fn body(&mut self, mut index: usize, first: usize) -> Body {
        let (mut body, start) = (Body::default(), self.schedule.here());
        loop {
            if index != first && self.weights[index].starts_function {
                body.call = Some(self.directory.entry(index).0);
                break;
            }
            let block = &self.tree.blocks[index];
            let is_store = |&value: &Value| self.code[value].is_store();
            let goals: Vec<Value> = match block.exit {
                Exit::Branch(test, _) => vec![test],
                _ => block.instructions.iter().copied().filter(is_store).collect(),
            };
            body.statements.extend(block.steps_bulk.then_some(Statement::StepBulk));
            body.statements.extend(self.schedule.block(&goals).into_iter().map(Statement::Compute));
            let Exit::Branch(test, next) = block.exit else { break };
            let [zero, nonzero] = next.map(|next| next as usize);
            let if_zero = self.weights[zero].visits < self.weights[nonzero].visits;
            let (likely, other) = if if_zero { (nonzero, zero) } else { (zero, nonzero) };
            let to = (self.weights[other].visits > 0).then(|| Box::new(self.body(other, first)));
            body.statements.push(Statement::Exit { test, if_zero, to });
            index = likely;
        }
        self.schedule.go_back(start);
        body
    }
}
