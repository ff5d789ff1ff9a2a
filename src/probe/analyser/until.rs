//! Running until something happens, forwards or back.

use serde::{Deserialize, Serialize};

use super::Signal;
use crate::bench::{Halt, Session};
use crate::circuit::netlist::Timing;
use crate::circuit::sim::{Recording, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    Rises,
    Falls,
    Changes,
    Becomes(u32),
}

impl Condition {
    fn met(self, before: u32, after: u32) -> bool {
        match self {
            Self::Rises => after > before,
            Self::Falls => after < before,
            Self::Changes => after != before,
            Self::Becomes(value) => after == value && before != value,
        }
    }
}

/// A single gate delay of the simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Instant {
    pub frame: u32,
    pub line: u32,
    pub time: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Found(Instant),
    /// `glitches` counts the times it held for only a few gate delays, if those were passed over.
    Never {
        glitches: u32,
        reached_start: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    signal: Signal,
    condition: Condition,
    /// Not itself a possible answer.
    from: Instant,
    backwards: bool,
    /// Whether a value that is gone before the next clock edge counts.
    glitches: bool,
    next: (u32, u32),
    searched: u32,
    passed_over: u32,
}

impl Search {
    pub fn new(signal: Signal, condition: Condition, from: Instant, backwards: bool, glitches: bool) -> Self {
        let next = (from.frame, from.line);
        Self { signal, condition, from, backwards, glitches, next, searched: 0, passed_over: 0 }
    }

    /// Lines searched, and the most there can be: round a whole frame and back to the same line.
    pub fn progress(&self, timing: Timing) -> (u32, u32) {
        (self.searched, timing.lines + 1)
    }

    /// Searches one more line. Gives `None` while there is further to go.
    pub fn advance(&mut self, session: &mut Session) -> Result<Option<Outcome>, Halt> {
        let (timing, (frame, line)) = (session.board.timing, self.next);
        let recording = session.line(frame, line)?.recording;
        let ahead = |glitches: bool| -> Vec<Instant> {
            let instants =
                self.hits(&recording, timing, glitches).into_iter().map(|time| Instant { frame, line, time });
            instants.filter(|&hit| if self.backwards { hit < self.from } else { hit > self.from }).collect()
        };
        let hits = ahead(self.glitches);
        if let Some(&hit) = if self.backwards { hits.last() } else { hits.first() } {
            return Ok(Some(Outcome::Found(hit)));
        }
        self.passed_over += ahead(true).len() as u32;
        self.searched += 1;
        let reached_start = self.backwards && self.next == (0, 0);
        if reached_start || self.searched == self.progress(timing).1 {
            return Ok(Some(Outcome::Never { glitches: self.passed_over, reached_start }));
        }
        self.next = match (self.backwards, line) {
            (true, 0) => (frame - 1, timing.lines - 1),
            (true, _) => (frame, line - 1),
            (false, _) if line + 1 == timing.lines => (frame + 1, 0),
            (false, _) => (frame, line + 1),
        };
        Ok(None)
    }

    fn hits(&self, recording: &Recording, timing: Timing, glitches: bool) -> Vec<Time> {
        let mut times = self.signal.change_times(recording, timing);
        if !glitches {
            times = times.chunk_by(|a, b| a.edge() == b.edge()).map(|edge| edge[edge.len() - 1]).collect();
        }
        let mut before = crate::circuit::sim::word(&self.signal.nets, |net| recording.start.levels[net.index()]);
        times.retain(|&time| {
            let after = recording.word(&self.signal.nets, time);
            self.condition.met(std::mem::replace(&mut before, after), after)
        });
        times
    }
}
