//! Whether two formulas of a few variables are the same function, by trying every case.

use rustc_hash::FxHashMap;

use super::{Bit, Gate, Graph};

/// Six variables fill a word with their cases; each one more doubles the work.
const MOST_VARIABLES: usize = 12;
const CASES: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// False if they differ, and also if they have too many variables to tell.
pub fn equivalent(graph: &Graph, a: Bit, b: Bit) -> bool {
    let mut trial = Trial { graph, variables: 0, batch: 0, columns: FxHashMap::default() };
    loop {
        if trial.column(a) != trial.column(b) || trial.variables > MOST_VARIABLES {
            return false;
        }
        trial.batch += 1;
        if trial.batch >= 1 << trial.variables.saturating_sub(CASES.len()) {
            return true;
        }
        trial.variables = 0;
        trial.columns.clear();
    }
}

/// 64 cases. Variables are numbered as they are met, which is the same in every batch.
struct Trial<'a> {
    graph: &'a Graph,
    variables: usize,
    batch: u64,
    columns: FxHashMap<Bit, u64>,
}

impl Trial<'_> {
    fn column(&mut self, bit: Bit) -> u64 {
        let column = self.columns.get(&bit.upright()).copied().unwrap_or_else(|| match self.graph.gate(bit) {
            Gate::Low => 0,
            Gate::And(a, b) => self.column(a) & self.column(b),
            Gate::Xor(a, b) => self.column(a) ^ self.column(b),
            Gate::Mux(selector, high, low) => {
                let selector = self.column(selector);
                selector & self.column(high) | !selector & self.column(low)
            }
            Gate::Stored(..) | Gate::Of(..) => {
                let number = self.variables.min(MOST_VARIABLES);
                self.variables += 1;
                CASES.get(number).copied().unwrap_or_else(|| (self.batch >> (number - CASES.len()) & 1).wrapping_neg())
            }
        });
        self.columns.insert(bit.upright(), column);
        if bit.is_inverted() { !column } else { column }
    }
}
