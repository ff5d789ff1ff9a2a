//! A whole board at a glance: where its chips stand, and how its blocks connect.

mod arrows;
mod blocks;
mod map;
#[cfg(test)]
mod tests;

pub use arrows::{BLOCK, Outline};
pub use blocks::{Blocks, check_diagram};
pub use map::{BoardMap, Field};
