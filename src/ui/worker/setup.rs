//! What is being simulated.

use std::sync::Arc;

use crate::bench::scene::Scene;
use crate::bench::{Rig, Screen};
use crate::circuit::sim::{Circuit, Fault};
use crate::link::Link;
use crate::package::Package;

#[derive(Clone)]
pub struct Setup {
    pub board: &'static Package,
    pub scene: Arc<Scene>,
    pub faults: Vec<Fault>,
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.same_circuit(other) && self.scene == other.scene
    }
}

impl Setup {
    /// The built-in scene and the faults that a link names, if it names a board.
    pub fn of(link: &Link) -> Option<Self> {
        Some(Self { board: link.board?, scene: link.builtin_scene()?, faults: link.faults.clone() })
    }

    pub fn healthy(&self) -> Self {
        Self { faults: vec![], ..self.clone() }
    }

    /// With no faults and no changes.
    pub fn as_built(&self) -> Self {
        Self { board: self.board.original(), ..self.healthy() }
    }

    /// Whether the two differ only in a program's keys.
    pub fn same_program(&self, other: &Self) -> bool {
        self.same_circuit(other) && self.scene.first_difference(&other.scene).is_some()
    }

    pub fn same_circuit(&self, other: &Self) -> bool {
        self.board == other.board && self.faults == other.faults
    }

    /// The healthy circuit. Faults change none of its register and memory ids.
    pub fn circuit(&self) -> &'static Circuit {
        &self.board.circuit
    }

    pub fn rig(&self) -> &'static dyn Rig {
        &*self.board.rig
    }

    pub fn screen(&self) -> &'static Screen {
        &self.board.screen
    }
}
