//! Stopping a session between two dots, and running it until something happens.

use serde::{Deserialize, Serialize};

use super::rig::{Halt, after_edges, first_edges, perform};
use super::session::{Session, oscillation};
use crate::circuit::sim::{Engine, Reference, RegisterId, Unsettled};

/// The moment just before a dot's first edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Instant {
    pub frame: u32,
    pub line: u32,
    pub dot: u32,
}

/// A stand-in that sets `flag` when something happens, if `setting` holds `value`. Both are otherwise 0.
pub struct Watch {
    pub setting: RegisterId,
    pub value: u32,
    pub flag: RegisterId,
}

impl Session {
    /// An engine of its own that stands at that moment. The dot may be on the next line.
    pub fn paused_at(&mut self, at: Instant) -> Result<Reference, Halt> {
        self.seek((at.frame, at.line))?;
        let mut engine = Reference::new(&self.circuit, &self.runner.snapshot());
        let script = self.script((at.frame, at.line), at.dot);
        perform(&mut engine, &script).map_err(|unsettled| oscillation(self.board, &unsettled))?;
        Ok(engine)
    }

    /// The first moment after `from`, and before the frame `end`, at which the watch has set its flag.
    pub fn search(&mut self, watch: &Watch, from: Instant, end: u32) -> Result<Option<Instant>, Halt> {
        let (board, mut place) = (self.board, (from.frame, from.line));
        while place.0 < end {
            if place.1 == 0 || self.place != Some(place) {
                self.seek(place)?;
                self.check_crash()?;
            }
            self.place = None;
            let script = self.rig.line(self.scene(), place.0, place.1);
            let is_hit = watching(&mut *self.runner, watch, |engine| perform(engine, &script));
            let is_hit = is_hit.map_err(|unsettled| oscillation(board, &unsettled))?;
            self.place = Some(self.after(place));
            let first = if place == (from.frame, from.line) { from.dot } else { 0 };
            if is_hit && let Some(dot) = self.first_hit(watch, Instant { frame: place.0, line: place.1, dot: first })? {
                return Ok(Some(Instant { frame: place.0, line: place.1, dot }));
            }
            place = self.after(place);
        }
        self.seek(place)?;
        self.check_crash().map(|()| None)
    }

    /// Halves the rest of a line until it has found the dot.
    fn first_hit(&mut self, watch: &Watch, from: Instant) -> Result<Option<u32>, Halt> {
        let (board, place, edges) = (self.board, (from.frame, from.line), self.board.timing.edges_per_dot);
        self.seek(place)?;
        let (start, script) = (self.runner.snapshot(), self.rig.line(self.scene(), from.frame, from.line));
        let (before, rest) = (first_edges(script.clone(), from.dot * edges), after_edges(script, from.dot * edges));
        let (mut clear, mut hit) = (from.dot, board.timing.dots + 1);
        self.place = None;
        while clear + 1 < hit {
            let dot = clear.midpoint(hit);
            let stretch = first_edges(rest.clone(), (dot - from.dot) * edges);
            let is_hit = perform(&mut *self.runner, &before)
                .and_then(|()| watching(&mut *self.runner, watch, |engine| perform(engine, &stretch)));
            *(if is_hit.map_err(|unsettled| oscillation(board, &unsettled))? { &mut hit } else { &mut clear }) = dot;
            self.runner.restore(&start);
        }
        self.place = Some(place);
        Ok((hit <= board.timing.dots).then_some(hit))
    }
}

/// Whether the flag was set. It leaves no trace in the state, so that snapshots stay true.
fn watching(
    engine: &mut dyn Engine,
    watch: &Watch,
    run: impl FnOnce(&mut dyn Engine) -> Result<(), Unsettled>,
) -> Result<bool, Unsettled> {
    engine.set_register(watch.setting, watch.value)?;
    run(engine)?;
    let is_hit = engine.register(watch.flag) != 0;
    engine.set_register(watch.setting, 0)?;
    engine.set_register(watch.flag, 0).map(|()| is_hit)
}
