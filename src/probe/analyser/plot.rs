//! Fitting waves into a strip of pixels.

use super::{GATE_DELAY, Picoseconds, Sample, Timebase, Wave};

/// The narrowest view, in gate delays.
const FEWEST_STEPS: f64 = 24.0;
/// Changes closer than this many pixels are drawn as one busy stretch.
const FINEST_DETAIL: f64 = 1.5;
const TICK_SPACING: f64 = 72.0;

/// The part of a frame that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub start: f64,
    pub length: f64,
}

/// Part of a wave, in pixels. With no sample, it changes too quickly to be drawn at this scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub left: f64,
    pub right: f64,
    pub sample: Option<Sample>,
}

impl Window {
    /// Moved and, if need be, resized to lie within the frame.
    pub fn new(start: f64, length: f64, timebase: Timebase) -> Self {
        let frame = timebase.frame_length() as f64;
        let length = length.clamp(FEWEST_STEPS * GATE_DELAY as f64, frame);
        Self { start: start.clamp(0.0, frame - length), length }
    }

    pub fn of_line(line: u32, timebase: Timebase) -> Self {
        let start = timebase.line_start(line);
        Self::new(start as f64, (timebase.line_start(line + 1) - start) as f64, timebase)
    }

    /// `length` long, with `pivot` left where it is on the screen.
    pub fn resized(self, length: f64, pivot: f64, timebase: Timebase) -> Self {
        let length = Self::new(0.0, length, timebase).length;
        Self::new(pivot - (pivot - self.start) / self.length * length, length, timebase)
    }

    pub fn contains(self, at: Picoseconds) -> bool {
        (self.start..self.start + self.length).contains(&(at as f64))
    }

    pub fn x(self, at: Picoseconds, width: f64) -> f64 {
        (at as f64 - self.start) / self.length * width
    }

    pub fn time(self, x: f64, width: f64) -> Picoseconds {
        (self.start + (x / width).clamp(0.0, 1.0) * (self.length - 1.0)) as Picoseconds
    }

    pub fn lines(self, timebase: Timebase) -> std::ops::RangeInclusive<u32> {
        timebase.locate(self.time(0.0, 1.0)).0..=timebase.locate(self.time(1.0, 1.0)).0
    }

    /// Adds the visible part of a wave that ends at `end`. The work is bounded by the width, not by the wave.
    pub fn plot(self, wave: &Wave, end: Picoseconds, width: f64, stretches: &mut Vec<Stretch>) {
        let Some(&(first, _)) = wave.changes.first() else { return };
        let finest = (FINEST_DETAIL * self.length / width).ceil() as Picoseconds;
        let (mut at, end) = (first.max(self.start as Picoseconds), end.min((self.start + self.length) as Picoseconds));
        while at < end {
            let next = wave.begun(at);
            let steady_until = wave.changes.get(next).map_or(end, |&(changed, _)| changed.min(end));
            let (until, sample) = match steady_until == end || steady_until - at >= finest {
                true => (steady_until, Some(wave.changes[next - 1].1)),
                false => ((at + finest).min(end), None),
            };
            let (left, right) = (self.x(at, width), self.x(until, width));
            match stretches.last_mut().filter(|last| last.sample == sample && last.right >= left) {
                Some(last) => last.right = right,
                None => stretches.push(Stretch { left, right, sample }),
            }
            at = until;
        }
    }

    /// Labelled marks for the ruler: lines, dots or gate delays, as the scale allows.
    pub fn ticks(self, timebase: Timebase, width: f64) -> Vec<(f64, String)> {
        let (timing, room) = (timebase.0, TICK_SPACING * self.length / width);
        let round = |least: f64| (least.max(1.0).ceil() as u32).next_power_of_two();
        let (halves, half_length) = (2 * timing.dots, timebase.dot_length() / 2.0);
        let every = round(room / half_length);
        let mut ticks: Vec<(Picoseconds, String)> = vec![];
        for line in self.lines(timebase) {
            if line.is_multiple_of(round(room / half_length / f64::from(halves))) {
                ticks.push((timebase.line_start(line), format!("line {line}")));
            }
            for half in (0..=halves.saturating_sub(every)).step_by(every as usize) {
                let start = timebase.at(line, timebase.half_span(half).0);
                ticks.extend((half > 0).then(|| (start, format!("dot {}", f64::from(half) / 2.0))));
                if room < half_length / 4.0 && (start as f64 - self.start).abs() < self.length + half_length {
                    let apart = u64::from(round(room / GATE_DELAY as f64));
                    let steps = (1..(half_length as u64 / GATE_DELAY) / apart).map(|count| count * apart);
                    ticks.extend(steps.map(|step| (start + step * GATE_DELAY, format!("+{step}"))));
                }
            }
        }
        ticks.into_iter().filter(|&(at, _)| self.contains(at)).map(|(at, label)| (self.x(at, width), label)).collect()
    }
}
