//! The fast engine: machine code generated from a circuit's primitives.

use std::sync::Arc;

use super::{Circuit, Engine, Reference, State};

/// The fastest engine that can run this circuit exactly, starting from `state`.
pub fn engine(circuit: &Arc<Circuit>, state: &State) -> Box<dyn Engine> {
    Box::new(Reference::new(circuit, state))
}
