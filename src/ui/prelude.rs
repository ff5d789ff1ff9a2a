//! What nearly every view needs.

pub use super::components::*;
pub use super::state::prelude::*;
