//! Finding where in the frame a capture begins, and how fast its clock runs. Times are in dots.

use super::expected::{Expected, Track};
use super::follow::Allowance;

/// How far the board's crystal and the analyser's may differ between them.
const MOST_DRIFT: f64 = 0.02;
/// How much later or earlier than the others a whole channel may be, through gates and leads.
const MOST_DELAY: f64 = 0.4;
/// Of each kind, timing and data: the channels that are scored, and those whose first edge is tried in every place.
const SCORED: usize = 12;
const ANCHORS: usize = 3;
const MOST_PLACES: usize = 20_000;
/// The edges of a channel that are looked for, from its start and again from all over it.
const SAMPLED: usize = 20;
const MOST_TIES: usize = 300;

/// A captured net beside its simulation.
pub struct Pair<'a> {
    pub captured: &'a Track,
    pub expected: &'a Expected,
    pub depends_on_data: bool,
}

/// Turns a capture's time into the simulation's.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub offset: f64,
    pub scale: f64,
}

impl Fit {
    pub fn at(self, captured: f64) -> f64 {
        self.offset + captured * self.scale
    }
}

pub struct Aligner<'a> {
    /// Those that change least come first, since they tell most.
    pairs: Vec<&'a Pair<'a>>,
    allowance: Allowance,
    /// How much of the capture is looked at.
    length: f64,
}

impl<'a> Aligner<'a> {
    pub fn new(all: &'a [Pair<'a>], allowance: Allowance, length: f64) -> Self {
        let of_kind = |depends_on_data: bool| {
            let mut pairs: Vec<&Pair> = all.iter().filter(|pair| pair.depends_on_data == depends_on_data).collect();
            pairs.sort_by_key(|pair| (pair.captured.edges.is_empty(), pair.expected.track.edges.len()));
            pairs.into_iter().take(SCORED)
        };
        Self { pairs: of_kind(false).chain(of_kind(true)).collect(), allowance, length }
    }

    /// The crystal's speed by the steadiest timing channel, then as it should be, then by the steadiest data channel.
    pub fn scales(&self) -> Vec<f64> {
        let best = |depends_on_data: bool| {
            let pairs = self.pairs.iter().filter(|pair| pair.depends_on_data == depends_on_data);
            pairs.filter_map(|pair| self.scale_by(pair)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(scale, _)| scale)
        };
        let by_timing = best(false);
        [by_timing, Some(1.0), best(true).filter(|_| by_timing.is_none())].into_iter().flatten().collect()
    }

    /// From the channel's usual period, with a measure of the error.
    fn scale_by(&self, pair: &Pair) -> Option<(f64, f64)> {
        let periods = |edges: &[f64]| Vec::from_iter(edges.windows(3).step_by(2).map(|three| three[2] - three[0]));
        let (mut ours, theirs) = (periods(&pair.expected.track.edges), periods(&pair.captured.edges));
        ours.sort_by(f64::total_cmp);
        let usual = *ours.get(ours.len() / 2).filter(|&&usual| usual > 1.5 * self.allowance.missed)?;
        let is_usual = |period: &f64| (period - usual).abs() <= usual * MOST_DRIFT + self.allowance.edge;
        let total =
            |periods: &[f64]| periods.iter().filter(|it| is_usual(it)).fold((0.0, 0.0), |a, b| (a.0 + b, a.1 + 1.0));
        let ((our_time, our_count), (their_time, their_count)) = (total(&ours), total(&theirs));
        let breaks = theirs.iter().filter(|period| !is_usual(period)).count();
        let scale = (our_time / our_count) / (their_time / their_count);
        ((scale - 1.0).abs() <= MOST_DRIFT).then(|| (scale, (1.0 + breaks as f64) / their_time))
    }

    fn sampled(&self, pair: &Pair) -> impl Iterator<Item = usize> + use<> {
        let count = pair.captured.edges.partition_point(|&at| at < self.length);
        (0..count.min(SAMPLED)).chain((SAMPLED..count).step_by((count / SAMPLED) | 1))
    }

    fn lateness(&self, pair: &Pair, fit: Fit) -> impl Iterator<Item = f64> {
        let late = move |index: usize| {
            pair.expected.lateness(fit.at(pair.captured.edges[index]), pair.captured.level_after(index + 1))
        };
        self.sampled(pair).map(late)
    }

    fn is_near(&self, lateness: &f64) -> bool {
        lateness.abs() <= self.allowance.edge + MOST_DELAY / 2.0
    }

    /// The edges that the capture has, and that the simulation has in the same time.
    fn counts(&self, pair: &Pair, fit: Fit) -> (usize, usize) {
        let expected = pair.expected.edges_before(fit.at(self.length)) - pair.expected.edges_before(fit.offset);
        (pair.captured.edges.partition_point(|&at| at < self.length), expected)
    }

    /// How badly it fits. The count stops once it has passed `enough`.
    pub fn cost(&self, fit: Fit, enough: usize) -> usize {
        let mut cost = 0;
        for pair in &self.pairs {
            let (captured, expected) = self.counts(pair, fit);
            let lacking = SAMPLED * expected.saturating_sub(captured + 1) / expected.max(SAMPLED);
            let is_wrong = |step: &usize| {
                let at = self.length * (*step as f64 + 0.5) / 4.0;
                let level = pair.captured.level_after(pair.captured.edges.partition_point(|&edge| edge < at));
                let [before, after] = [-1.0, 1.0].map(|side| fit.at(at) + side * (self.allowance.edge + MOST_DELAY));
                let edges = pair.expected.edges_before(before);
                edges == pair.expected.edges_before(after) && pair.expected.track.level_after(edges) != level
            };
            let misplaced = self.lateness(pair, fit).filter(|late| !self.is_near(late)).count();
            cost += (lacking + misplaced + (0..4).filter(is_wrong).count()) * if pair.depends_on_data { 1 } else { 50 };
            if cost > enough {
                break;
            }
        }
        cost
    }

    /// The fits that are as good as any, among those that start before `span`.
    pub fn search(&self, span: f64) -> Vec<Fit> {
        let anchors = [false, true].into_iter().flat_map(|kind| {
            let changing = self.pairs.iter().filter(|pair| !pair.captured.edges.is_empty());
            changing.filter(move |pair| pair.depends_on_data == kind).take(ANCHORS)
        });
        let (mut best, mut fits) = (usize::MAX, Vec::<Fit>::new());
        for scale in self.scales() {
            for Pair { captured, expected, .. } in anchors.clone() {
                let first = captured.edges[0] * scale;
                let places = expected.edges_before(first - self.allowance.edge)..expected.edges_before(first + span);
                let places = places.filter(|&index| expected.track.level_after(index) == captured.starts_high);
                for fit in places.take(MOST_PLACES).map(|index| Fit { offset: expected.edge(index) - first, scale }) {
                    let cost = self.cost(fit, best);
                    if cost < best {
                        (best, fits) = (cost, vec![]);
                    }
                    let is_new = || fits.iter().all(|known| (known.offset - fit.offset).abs() > 0.75);
                    if cost == best && fits.len() < MOST_TIES && is_new() {
                        fits.push(fit);
                    }
                }
            }
        }
        fits.retain(|&fit| self.is_convincing(fit));
        fits
    }

    /// A few edges fit somewhere by chance, so a channel that agrees must have more, unless they all agree.
    fn is_convincing(&self, fit: Fit) -> bool {
        let agrees = |pair: &&Pair| {
            let (captured, expected) = self.counts(pair, fit);
            let near = self.lateness(pair, fit).filter(|late| self.is_near(late)).count();
            4 * near >= 3 * self.sampled(pair).count() && captured.max(expected) <= 2 * captured.min(expected) + 1
        };
        self.pairs.iter().all(agrees) || self.pairs.iter().any(|pair| agrees(pair) && self.counts(pair, fit).0 >= 4)
    }

    /// How late a channel is as a whole.
    pub fn delay(&self, pair: &Pair, fit: Fit) -> f64 {
        let mut lateness: Vec<f64> = self.lateness(pair, fit).filter(|late| self.is_near(late)).collect();
        lateness.sort_by(f64::total_cmp);
        let middle = &lateness[lateness.len() / 4..lateness.len() - lateness.len() / 4];
        (middle.iter().sum::<f64>() / middle.len().max(1) as f64).clamp(-MOST_DELAY, MOST_DELAY)
    }
}
