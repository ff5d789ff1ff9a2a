//! Recorded lines, the last few of which are kept so that a step to a neighbour needs no wait.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use super::client;
use super::setup::Setup;
use crate::bench::scene::Scene;
use crate::bench::{Halt, LineRecording};
use crate::circuit::pace::Pace;
use crate::circuit::sim::Fault;
use crate::package::Package;
use crate::ui::global::global;
use crate::worker::protocol::Question;

const MOST_KEPT: usize = 4;

struct Kept {
    board: &'static Package,
    /// Weak, since the client counts a scene's holders.
    scene: Weak<Scene>,
    faults: Vec<Fault>,
    pace: Pace,
    line: Arc<LineRecording>,
}

fn kept() -> RefMut<'static, VecDeque<Kept>> {
    global::<RefCell<VecDeque<Kept>>>().borrow_mut()
}

pub fn line(setup: &Setup, frame: u32, line: u32) -> impl Future<Output = Result<Arc<LineRecording>, Halt>> + use<> {
    let setup = setup.clone();
    async move {
        let (board, scene, faults) = (setup.board, Arc::downgrade(&setup.scene), setup.faults.clone());
        let pace = setup.pace;
        let answers = |kept: &Kept| {
            (kept.board, &kept.faults, kept.pace) == (board, &faults, pace)
                && kept.scene.ptr_eq(&scene)
                && (kept.line.frame, kept.line.line) == (frame, line)
        };
        let place = kept().iter().position(answers);
        let line: Arc<LineRecording> = match place.and_then(|place| kept().remove(place)) {
            Some(kept) => kept.line,
            None => client::ask(setup, Question::Line { frame, line }).await?,
        };
        kept().push_front(Kept { board, scene, faults, pace, line: line.clone() });
        kept().truncate(MOST_KEPT);
        Ok(line)
    }
}
