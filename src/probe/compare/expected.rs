//! What the simulation says that each captured net should do. Times are in dots from the start of the first line.

use crate::bench::{Halt, Session};
use crate::circuit::netlist::NetId;
use crate::probe::analyser::{Signal, Timebase, Wave};

/// Pulses shorter than this are left out.
const SPIKE: f64 = 0.1;
/// It bounds the memory, however many nets there are.
const MOST_EDGES: usize = 8_000_000;

/// One net's level against time.
#[derive(Clone, Default)]
pub struct Track {
    pub starts_high: bool,
    pub edges: Vec<f64>,
}

pub struct Expected {
    pub track: Track,
    /// How far it was simulated.
    pub length: f64,
    /// Whether it goes on in the same way for ever.
    pub repeats: bool,
}

impl Track {
    pub fn level_after(&self, edges: usize) -> bool {
        self.starts_high ^ (edges % 2 == 1)
    }

    fn change(&mut self, at: f64, high: bool) {
        if high != self.level_after(self.edges.len()) && self.edges.pop_if(|last| at - *last < SPIKE).is_none() {
            self.edges.push(at);
        }
    }
}

impl Expected {
    pub fn known_until(&self) -> f64 {
        if self.repeats { f64::INFINITY } else { self.length }
    }

    pub fn edge(&self, index: usize) -> f64 {
        let edges = &self.track.edges;
        match edges.get(index) {
            Some(&at) => at,
            None if self.repeats && !edges.is_empty() => {
                edges[index % edges.len()] + (index / edges.len()) as f64 * self.length
            }
            None => f64::INFINITY,
        }
    }

    pub fn edges_before(&self, at: f64) -> usize {
        let turns = if self.repeats { (at / self.length).floor().max(0.0) } else { 0.0 };
        let (edges, within) = (&self.track.edges, at - turns * self.length);
        turns as usize * edges.len() + edges.partition_point(|&edge| edge < within)
    }

    /// How much later `at` is than the nearest edge to this level.
    pub fn lateness(&self, at: f64, to_high: bool) -> f64 {
        let next = self.edges_before(at);
        let near = (next.saturating_sub(2)..next + 2).filter(|index| self.track.level_after(index + 1) == to_high);
        near.map(|index| at - self.edge(index)).min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(f64::INFINITY)
    }
}

/// Simulates some lines from a frame and a line. A net that is `periodic` needs only one frame of them.
/// With `by_dot`, each net is read once a dot, as `trace --sample dot` reads it.
pub fn record(
    session: &mut Session,
    nets: &[(NetId, bool)],
    (frame, first): (u32, u32),
    lines: u32,
    by_dot: bool,
) -> Result<Vec<Expected>, Halt> {
    let (board, timing) = (session.board, session.board.timing);
    let timebase = Timebase(timing);
    let signals: Vec<Signal> = nets.iter().map(|&(net, _)| Signal::net(board, net)).collect();
    let lines = if nets.iter().all(|&(_, periodic)| periodic) { lines.min(timing.lines) } else { lines };
    let blank = |_| Expected { track: Track::default(), length: 0.0, repeats: false };
    let mut all: Vec<Expected> = nets.iter().map(blank).collect();
    for done in 0..lines {
        let recorded = session.line(frame + (first + done) / timing.lines, (first + done) % timing.lines)?;
        let (start, line_start) = (f64::from(done) * f64::from(timing.dots), timebase.line_start(recorded.line));
        let waves = Wave::of_rows(&signals, &recorded, timebase);
        for ((expected, wave), &(net, periodic)) in all.iter_mut().zip(waves).zip(nets).filter(|it| !it.0.0.repeats) {
            let read = |dot: u32| (f64::from(dot), recorded.recording.level(net, recorded.at_half(2 * dot)).is_high());
            let in_dots = |at: u64| (at - line_start) as f64 / timebase.dot_length();
            let levels: Vec<(f64, bool)> = match by_dot {
                true => (0..timing.dots).map(read).collect(),
                false => wave.changes.iter().map(|&(at, sample)| (in_dots(at), sample.value == 1)).collect(),
            };
            if done == 0 {
                let before = recorded.recording.start.levels[net.index()].is_high();
                expected.track.starts_high = if by_dot { levels[0].1 } else { before };
            }
            levels.into_iter().for_each(|(at, high)| expected.track.change(start + at, high));
            expected.length = start + f64::from(timing.dots);
            expected.repeats = periodic && !by_dot && done + 1 == timing.lines;
        }
        if all.iter().map(|expected| expected.track.edges.len()).sum::<usize>() > MOST_EDGES {
            break;
        }
    }
    Ok(all)
}
