//! A signal against real time.

use serde::{Deserialize, Serialize};

use super::{Instant, Signal};
use crate::bench::LineRecording;
use crate::circuit::netlist::Timing;
use crate::circuit::sim::{Level, Recording, STEP_LIMIT, Time};

pub type Picoseconds = u64;

/// How long a step is drawn with unit delays.
pub const GATE_DELAY: Picoseconds = 1000;
const SECOND: u128 = 1_000_000_000_000;

/// Turns crystal edges and gate delays into time since the start of line 0.
#[derive(Clone, Copy, Debug)]
pub struct Timebase(pub Timing);

impl Timebase {
    fn edges_per_second(self) -> u128 {
        2 * u128::from(self.0.crystal_hz)
    }

    fn edge_start(self, edge: u64) -> Picoseconds {
        match self.0.has_real_delays {
            true => edge * self.0.edge_picoseconds(),
            false => (u128::from(edge) * SECOND).div_ceil(self.edges_per_second()) as Picoseconds,
        }
    }

    /// How long one of a recording's steps is, and the last that an edge can have.
    fn steps(self) -> (Picoseconds, u32) {
        if self.0.has_real_delays { (1, u32::MAX) } else { (GATE_DELAY, STEP_LIMIT - 1) }
    }

    fn since_edge(self, time: Time) -> Picoseconds {
        let (length, last) = self.steps();
        u64::from(time.step().min(last)) * length
    }

    pub fn line_start(self, line: u32) -> Picoseconds {
        self.at(line, Time::new(1, 0))
    }

    pub fn frame_length(self) -> Picoseconds {
        self.line_start(self.0.lines)
    }

    pub fn dot_length(self) -> f64 {
        SECOND as f64 / self.0.dots_per_second()
    }

    /// Steps never spill into the next edge, however many there are.
    pub fn at(self, line: u32, time: Time) -> Picoseconds {
        let first = u64::from(line) * u64::from(self.0.edges_per_line());
        let Some(edge) = time.edge().checked_sub(1).map(|edge| first + u64::from(edge)) else {
            return self.edge_start(first);
        };
        (self.edge_start(edge) + self.since_edge(time)).min(self.edge_start(edge + 1) - 1)
    }

    /// The line, and the time in that line's recording.
    pub fn locate(self, at: Picoseconds) -> (u32, Time) {
        let edge = match self.0.has_real_delays {
            true => at / self.0.edge_picoseconds(),
            false => (u128::from(at) * self.edges_per_second() / SECOND) as u64,
        };
        let per_line = u64::from(self.0.edges_per_line());
        let (length, last) = self.steps();
        let step = ((at - self.edge_start(edge)) / length).min(last.into());
        ((edge / per_line) as u32, Time::new((edge % per_line) as u32 + 1, step as u32))
    }

    /// The time between two instants, in whatever frames they are: `64.00 µs = 384 dots`. `None` if they are one.
    pub fn interval_text(self, from: Instant, to: Instant) -> Option<String> {
        let edge = |Instant { frame, line, time }| {
            let lines = u64::from(frame) * u64::from(self.0.lines) + u64::from(line);
            lines * u64::from(self.0.edges_per_line()) + u64::from(time.edge().max(1))
        };
        let edges = edge(to) as i64 - edge(from) as i64;
        let within = self.since_edge(to.time) as i64 - self.since_edge(from.time) as i64;
        let by_edges = edges as f64 * SECOND as f64 / self.edges_per_second() as f64;
        let apart = (by_edges + within as f64).abs();
        Some(match (edges, within.unsigned_abs() / self.steps().0) {
            (0, 0) => return None,
            (0, _) if self.0.has_real_delays => duration_text(apart),
            (0, 1) => "1 gate delay".into(),
            (0, steps) => format!("{steps} gate delays"),
            _ => format!("{} = {} dots", duration_text(apart), (apart / self.dot_length() * 100.0).round() / 100.0),
        })
    }

    pub fn half_of(self, time: Time) -> u32 {
        time.edge().saturating_sub(1) / (self.0.edges_per_dot / 2)
    }

    /// When a half dot begins, and when it has settled.
    pub fn half_span(self, half: u32) -> (Time, Time) {
        let edges = self.0.edges_per_dot / 2;
        (Time::new(half * edges + 1, 0), Time::settled((half + 1) * edges))
    }
}

/// Four significant figures in the unit that suits: `64.00 µs`.
pub fn duration_text(length: f64) -> String {
    let (unit, size) =
        [("s", 1e12), ("ms", 1e9), ("µs", 1e6)].into_iter().find(|&(_, size)| length >= size).unwrap_or(("ns", 1e3));
    let value = length / size;
    format!("{value:.decimals$} {unit}", decimals = 3 - value.max(1.0).log10().min(3.0) as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drive {
    Driven,
    /// No bit has a driver or a resistor.
    Floating,
    /// Some bit is driven both ways.
    Contested,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    /// What logic reads.
    pub value: u32,
    pub drive: Drive,
}

impl Signal {
    pub fn sample(&self, recording: &Recording, time: Time) -> Sample {
        let levels = || self.nets.iter().map(|&net| recording.level(net, time));
        let drive = if levels().any(|level| level == Level::Contested) {
            Drive::Contested
        } else if levels().all(|level| matches!(level, Level::FloatingLow | Level::FloatingHigh)) {
            Drive::Floating
        } else {
            Drive::Driven
        };
        Sample { value: recording.word(&self.nets, time), drive }
    }

    /// The times at which a bit changes within the line proper, without the overhang.
    pub(super) fn change_times(&self, recording: &Recording, timing: Timing) -> Vec<Time> {
        let changes = self.nets.iter().flat_map(|&net| recording.changes(net));
        let mut times: Vec<Time> =
            changes.map(|&(time, _)| time).filter(|time| time.edge() <= timing.edges_per_line()).collect();
        times.sort();
        times.dedup();
        times
    }
}

/// Samples in order of time, each lasting until the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    pub changes: Vec<(Picoseconds, Sample)>,
}

impl Wave {
    /// A wave for each signal, through one recorded line.
    pub fn of_rows(signals: &[Signal], recorded: &LineRecording, timebase: Timebase) -> Vec<Self> {
        let LineRecording { line, recording, .. } = recorded;
        let trace = |signal: &Signal| {
            let times = std::iter::once(Time::default()).chain(signal.change_times(recording, timebase.0));
            let mut wave = Self::default();
            wave.extend(times.map(|time| (timebase.at(*line, time), signal.sample(recording, time))));
            wave
        };
        signals.iter().map(trace).collect()
    }

    /// Adds later samples. Of two at the same time, the second stands.
    pub fn extend(&mut self, later: impl IntoIterator<Item = (Picoseconds, Sample)>) {
        for (at, sample) in later {
            self.changes.pop_if(|(last, _)| *last == at);
            if self.changes.last().is_none_or(|&(_, last)| last != sample) {
                self.changes.push((at, sample));
            }
        }
    }

    /// How many samples have begun by this time.
    pub(super) fn begun(&self, at: Picoseconds) -> usize {
        self.changes.partition_point(|&(changed, _)| changed <= at)
    }

    /// The change closest to a time, for a cursor to snap to.
    pub fn nearest_change(&self, at: Picoseconds) -> Option<Picoseconds> {
        let next = self.begun(at);
        // The first sample is where the recording starts, not a change.
        let around = self.changes.get(next.saturating_sub(1).max(1)..)?.iter().take(2);
        around.map(|&(changed, _)| changed).min_by_key(|changed| changed.abs_diff(at))
    }
}
