//! A line as stretches over which something does not change.

use std::ops::Range;

use crate::bench::LineRecording;
use crate::circuit::netlist::NetId;

/// Some half dots over which a value does not change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub halves: Range<u32>,
    pub value: u32,
}

/// Joins samples that have the same value at neighbouring times.
pub fn joined<T: PartialEq>(samples: impl Iterator<Item = (T, u32)>) -> Vec<(T, Range<u32>)> {
    let mut runs: Vec<(T, Range<u32>)> = vec![];
    for (value, time) in samples {
        match runs.last_mut() {
            Some((last, times)) if *last == value && times.end == time => times.end += 1,
            _ => runs.push((value, time..time + 1)),
        }
    }
    runs
}

/// The settled values of some nets, as far as the recording goes.
pub fn runs(line: &LineRecording, nets: &[NetId], halves: Range<u32>) -> Vec<Run> {
    let sample = |half: u32| (line.recording.word(nets, line.at_half(half)), half);
    let runs = joined((halves.start..halves.end.min(line.halves())).map(sample));
    runs.into_iter().map(|(value, halves)| Run { halves, value }).collect()
}

/// The runs that these half dots make up.
pub fn spans(halves: impl Iterator<Item = u32>) -> Vec<Range<u32>> {
    joined(halves.map(|half| ((), half))).into_iter().map(|((), span)| span).collect()
}
