//! Where two simulated waves part.

use crate::probe::analyser::{Picoseconds, Wave};

/// The start of the first stretch, before `end`, over which the values differ for longer than a spike lasts.
pub fn first_difference(a: &Wave, b: &Wave, end: Picoseconds, spike: Picoseconds) -> Option<Picoseconds> {
    let value = |wave: &Wave, at: Picoseconds| {
        let begun = wave.changes.partition_point(|&(changed, _)| changed <= at);
        wave.changes.get(begun.checked_sub(1)?).map(|(_, sample)| sample.value)
    };
    let mut times: Vec<Picoseconds> = a.changes.iter().chain(&b.changes).map(|&(at, _)| at).chain([end]).collect();
    times.sort();
    let mut since = None;
    for at in times {
        if since.is_some_and(|since| at - since > spike) {
            return since;
        }
        since = (value(a, at) != value(b, at)).then(|| since.unwrap_or(at));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::probe::analyser::{Drive, Sample};

    #[test]
    fn a_spike_is_no_difference_and_a_late_edge_is() {
        let wave = |changes: &[(Picoseconds, u32)]| Wave {
            changes: changes.iter().map(|&(at, value)| (at, Sample { value, drive: Drive::Driven })).collect(),
        };
        let healthy = wave(&[(0, 0), (500, 1)]);
        assert_eq!(first_difference(&healthy, &wave(&[(0, 0), (100, 1), (105, 0), (503, 1)]), 1000, 20), None);
        assert_eq!(first_difference(&healthy, &wave(&[(0, 0), (600, 1)]), 1000, 20), Some(500));
        assert_eq!(first_difference(&healthy, &wave(&[(0, 0), (500, 1), (900, 0)]), 1000, 20), Some(900));
    }
}
