//! What the tests of this folder share.

use std::sync::Arc;

use crate::bench::Session;
use crate::netlist::{Board, builtin};
use crate::scene::{self, Scene};
use crate::sim::Fault;

pub fn board(id: &str) -> &'static Board {
    builtin(id).unwrap()
}

/// A built-in scene; with no name, the demonstration.
pub fn scene(id: &str, name: &str) -> Scene {
    scene::builtin(id, Some(name).filter(|name| !name.is_empty())).unwrap()
}

pub fn faults(id: &str, spellings: &[&str]) -> Vec<Fault> {
    Fault::parse_all(board(id).names(), spellings).unwrap()
}

pub fn session(id: &str, name: &str, spellings: &[&str]) -> Session {
    Session::new(board(id), Arc::new(scene(id, name)), &faults(id, spellings)).unwrap()
}
