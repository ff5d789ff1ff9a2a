//! What is being simulated, and what the page needs to know of its bench.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::bench::{self, Rig, Screen};
use crate::link::Link;
use crate::netlist::Board;
use crate::scene::{self, Scene};
use crate::sim::{Circuit, Fault};

#[derive(Clone)]
pub struct Setup {
    pub board: &'static Board,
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
        let board = link.board()?;
        let scene = adjusted(builtin_scene(board, link.scene), &link.adjustments());
        Some(Self { board, scene, faults: link.faults.clone() })
    }

    pub fn healthy(&self) -> Self {
        Self { faults: vec![], ..self.clone() }
    }

    pub fn same_circuit(&self, other: &Self) -> bool {
        self.board.id == other.board.id && self.faults == other.faults
    }

    /// The healthy circuit. Faults change none of its register and memory ids.
    pub fn circuit(&self) -> &'static Circuit {
        &bench_of(self.board).circuit
    }

    pub fn rig(&self) -> &'static dyn Rig {
        &*bench_of(self.board).rig
    }

    pub fn screen(&self) -> &'static Screen {
        &bench_of(self.board).screen
    }
}

pub(super) struct Bench {
    circuit: Circuit,
    rig: Box<dyn Rig>,
    pub screen: Screen,
}

type SceneName = (&'static str, &'static str);

thread_local! {
    static BENCHES: RefCell<BTreeMap<&'static str, &'static Bench>> = RefCell::default();
    static SCENES: RefCell<BTreeMap<SceneName, Arc<Scene>>> = RefCell::default();
}

pub(super) fn bench_of(board: &'static Board) -> &'static Bench {
    let build = || -> &'static Bench {
        let circuit = Circuit::new(board, &[]);
        let rig = bench::rig(board, &circuit).expect("every built-in board has a bench");
        Box::leak(Box::new(Bench { screen: rig.screen(), circuit, rig }))
    };
    BENCHES.with_borrow_mut(|benches| *benches.entry(&board.id).or_insert_with(build))
}

pub(super) fn builtin_scene(board: &'static Board, name: Option<&'static str>) -> Arc<Scene> {
    let name = name.unwrap_or(scene::builtins(&board.id)[0].name);
    let build = || Arc::new(scene::builtin(&board.id, Some(name)).expect("links name built-in scenes"));
    SCENES.with_borrow_mut(|scenes| scenes.entry((&board.id, name)).or_insert_with(build).clone())
}

pub(super) fn adjusted(mut scene: Arc<Scene>, adjustments: &Link) -> Arc<Scene> {
    if *adjustments != Link::default() {
        adjustments.adjust(Arc::make_mut(&mut scene));
    }
    scene
}
