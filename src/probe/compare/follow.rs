//! Following one captured net, edge by edge, until it really departs from the simulation. Times are in dots.

use super::expected::Expected;

/// How far an edge may stray, and how long a spike may be, on top of what sampling does to them.
const JITTER: f64 = 0.25;
const SPIKE: f64 = 0.2;

/// What a capture's sample period allows.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub edge: f64,
    /// The longest simulated pulse that the capture may miss, and the longest that it may add.
    pub missed: f64,
    added: f64,
}

impl Allowance {
    pub fn new(period: f64) -> Self {
        Self { edge: JITTER + period, missed: SPIKE + period, added: SPIKE.max(1.1 * period.min(0.4)) }
    }
}

#[derive(Clone)]
pub struct Follower {
    allowance: Allowance,
    /// The simulated edge that should come next.
    next: usize,
    start: f64,
    /// The last captured edge, which may yet turn out to begin a spike.
    pending: Option<f64>,
    /// When the two parted, and whether the simulated net was then high.
    pub departure: Option<(f64, bool)>,
}

impl Follower {
    pub fn new(expected: &Expected, allowance: Allowance, start: f64, is_high: bool) -> Self {
        let next = expected.edges_before(start - allowance.edge);
        let mut follower = Self { allowance, next, start, pending: None, departure: None };
        if expected.track.level_after(next) != is_high && start < expected.known_until() {
            match expected.edge(next) <= start + allowance.edge {
                true => follower.next += 1,
                false => follower.departure = Some((start, !is_high)),
            }
        }
        follower
    }

    /// Passes over the simulated pulses before `at` that the capture could not have seen.
    fn catch_up(&mut self, expected: &Expected, at: f64) {
        while expected.edge(self.next) < at - self.allowance.edge {
            let (begins, ends) = (expected.edge(self.next), expected.edge(self.next + 1));
            if ends - begins > self.allowance.missed && ends > self.start + self.allowance.edge {
                self.departure = Some((begins, expected.track.level_after(self.next + 1)));
                return;
            }
            self.next += 2;
        }
    }

    /// Takes in a captured edge. Returns how late the one before it was, if that was in its place.
    pub fn edge(&mut self, expected: &Expected, at: f64) -> Option<f64> {
        let last = self.pending.replace(at).filter(|_| self.departure.is_none())?;
        self.catch_up(expected, last.min(expected.known_until() - self.allowance.edge));
        if self.departure.is_some() || last + self.allowance.edge >= expected.known_until() {
            return None;
        }
        let fits = |edge: f64, index: usize| (edge - expected.edge(index)).abs() <= self.allowance.edge;
        if at - last <= self.allowance.added && !(fits(last, self.next) && fits(at, self.next + 1)) {
            self.pending = None;
            return None;
        }
        if !fits(last, self.next) {
            self.departure = Some((last, expected.track.level_after(self.next)));
            return None;
        }
        self.next += 1;
        Some(last - expected.edge(self.next - 1))
    }

    pub fn finish(&mut self, expected: &Expected, end: f64) {
        // An edge at the very end may be a spike that was cut short.
        let end = self.pending.take_if(|last| end - *last <= self.allowance.added).unwrap_or(end);
        self.edge(expected, f64::INFINITY);
        if self.departure.is_none() {
            self.catch_up(expected, end.min(expected.known_until()) - self.allowance.missed);
        }
    }
}
