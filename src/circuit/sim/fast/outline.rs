//! Which paths of a tree are worth compiling, and where they are cut into functions.
//!
//! Functions are small, because compilers take more than twice as long over one of twice the size. The cuts depend
//! mostly on size, so a new path alters few of them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::tree::{Exit, ROOT, Tree};

/// The most that are in use at once.
const MOST_INSTRUCTIONS: usize = 1_000_000;
/// A subtree this small is not worth a call.
const INLINE_SIZE: usize = 100;
/// The instructions at which a function is cut.
const FUNCTION_SIZE: usize = 1000;
/// A call costs about as much as a short path. The first function therefore holds the guards that one edge in this many
/// passes, and the paths that one in this many takes.
const BUSY_GUARD_SHARE: u64 = 64;
const BUSY_PATH_SHARE: u64 = 8;

/// The chosen paths through a block.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub visits: u64,
    pub starts_function: bool,
    /// This and the next two are of the part that is in the block's own function.
    pub size: usize,
    pub checksum: u64,
    has_calls: bool,
}

/// A weight for each block, from the paths taken at least `fewest` times, or more if those are too many.
pub fn outline(tree: &Tree, mut fewest: u32) -> Vec<Weight> {
    loop {
        let weights: Vec<Weight> = weigh(tree, fewest);
        let size: usize = weights.iter().filter(|weight| weight.starts_function).map(|weight| weight.size).sum();
        match fewest.checked_add(fewest.div_ceil(2)) {
            _ if size <= MOST_INSTRUCTIONS => return weights,
            Some(more) => fewest = more,
            None => return vec![Weight::default(); weights.len()],
        }
    }
}

fn weigh(tree: &Tree, fewest: u32) -> Vec<Weight> {
    let mut weights: Vec<Weight> = vec![Weight::default(); tree.blocks.len()];
    let edges: u64 = tree.blocks.iter().map(|block| u64::from(block.visits)).sum();
    for (index, block) in tree.blocks.iter().enumerate().rev() {
        let mut weight = Weight { size: block.instructions.len() + 1, checksum: index as u64, ..Weight::default() };
        match block.exit {
            Exit::Branch(_, next) => {
                let [a, b] = next.map(|next| weights[next as usize]);
                let cuts = [is_cut(a, b, edges), is_cut(b, a, edges)];
                for (next, cut) in next.into_iter().zip(cuts) {
                    let side = &mut weights[next as usize];
                    side.starts_function = cut;
                    let (size, checksum) = if side.starts_function { (1, 1) } else { (side.size, side.checksum) };
                    weight.visits += side.visits;
                    weight.size += size;
                    weight.checksum = FxBuildHasher.hash_one((weight.checksum, checksum));
                    weight.has_calls |= side.has_calls || side.starts_function;
                }
            }
            Exit::Done if block.visits >= fewest => weight.visits = block.visits.into(),
            _ => {}
        }
        if weight.visits > 0 {
            weights[index] = Weight { starts_function: index == ROOT, ..weight };
        }
    }
    weights
}

/// Whether one side of a branch gets a function of its own. `edges` is the sum of all visits.
fn is_cut(side: Weight, other: Weight, edges: u64) -> bool {
    let is_full = side.size + other.size > FUNCTION_SIZE;
    if other.visits == 0 || side.size <= INLINE_SIZE {
        false
    } else if !side.has_calls {
        // Guards that lead to calls stay together, so that an edge makes few calls.
        (is_full || other.has_calls) && side.visits * BUSY_PATH_SHARE < edges
    } else if (side.visits + other.visits) * BUSY_GUARD_SHARE >= edges {
        side.visits * BUSY_GUARD_SHARE < edges
    } else {
        is_full
    }
}
