//! The cheapest way across the grid, by A*.

use pathfinding::directed::astar::astar;
use rustc_hash::FxHashSet;

use super::Router;
use super::grid::Owner;
use crate::circuit::draw::geometry::{HEADINGS, Point, distance, reverse, step};

pub const STEP: i32 = 100;
pub const BEND: i32 = 320;
pub const CROSSING: i32 = 260;
/// Joining a wire from the side, where carrying straight on from a corner would make one trunk.
const SQUARE_JOIN: i32 = 280;
const NEAR_SYMBOL: i32 = 70;
const IN_COMB: i32 = 260;
const IN_LANE: i32 = 250;
/// Running right beside another wire, where one of the two is a bus.
const BESIDE_BUS: i32 = 45;

/// The points that a search may try before it settles for a good wire, and again before it gives up.
pub const EXACT_STEPS: u64 = 100_000;
/// A wire this long is too dear to be searched for exactly, or to be routed again.
pub const LONG_WIRE: i32 = 300 * STEP;
/// How much a hasty search overrates the distance left, which keeps it from trying a whole rectangle of equal routes.
const HASTE: i32 = 3;

/// A point and the way a wire leaves it, or the way it arrived.
pub type Exit = (Point, Point);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Start,
    Leaving(Exit),
    Arrived(Exit),
}

pub struct Search<'a> {
    pub owner: Owner,
    pub from: &'a [Exit],
    pub start_cost: &'a dyn Fn(Point) -> i32,
    /// The corners of the area to stay in.
    pub within: [Point; 2],
    /// Whether a wire that arrives so is complete.
    pub is_goal: &'a dyn Fn(Exit) -> bool,
    /// No more than the cost that remains.
    pub estimate: &'a dyn Fn(Exit) -> i32,
}

/// The corners of the area within `margin` of some points.
pub fn area(points: impl Iterator<Item = Point>, margin: i32) -> [Point; 2] {
    points.fold([[i32::MAX; 2], [i32::MIN; 2]], |[low, high], point| {
        [
            [0, 1].map(|axis| low[axis].min(point[axis] - margin)),
            [0, 1].map(|axis| high[axis].max(point[axis] + margin)),
        ]
    })
}

/// The least that it can cost to reach an area.
pub fn least_cost((point, _): Exit, [low, high]: [Point; 2]) -> i32 {
    let nearest = [0, 1].map(|axis| point[axis].clamp(low[axis], high[axis]));
    STEP * distance(point, nearest) + if point[0] != nearest[0] && point[1] != nearest[1] { BEND } else { 0 }
}

impl Router<'_> {
    /// Every point of the wire, in order.
    pub(super) fn search(&self, search: &Search) -> Option<Vec<Point>> {
        let before = self.steps.get();
        if search.from.iter().any(|&exit| (search.estimate)(exit) < LONG_WIRE) {
            let found = self.search_with(search, 1);
            if self.steps.get() - before < EXACT_STEPS {
                return found;
            }
        }
        self.search_with(search, HASTE)
    }

    fn search_with(&self, search: &Search, haste: i32) -> Option<Vec<Point>> {
        let last_step = self.steps.get() + EXACT_STEPS;
        // A hasty search would otherwise go over the same points again for every slightly cheaper way to them.
        let mut tried: FxHashSet<State> = FxHashSet::default();
        let onward = |state: &State| -> Vec<(State, i32)> {
            if self.steps.get() == last_step || (haste > 1 && !tried.insert(*state)) {
                return vec![];
            }
            self.steps.set(self.steps.get() + 1);
            match *state {
                State::Start => {
                    search.from.iter().map(|&exit| (State::Leaving(exit), (search.start_cost)(exit.0))).collect()
                }
                State::Leaving(exit) => self.advance(search, exit, 0).into_iter().collect(),
                State::Arrived((point, heading)) => {
                    let may_turn = self.may_turn(search.owner, point);
                    let headings =
                        HEADINGS.into_iter().filter(|&next| next == heading || (may_turn && next != reverse(heading)));
                    headings
                        .filter_map(|next| self.advance(search, (point, next), if next == heading { 0 } else { BEND }))
                        .collect()
                }
            }
        };
        let estimate =
            |state: &State| if let State::Arrived(exit) = *state { haste * (search.estimate)(exit) } else { 0 };
        let done = |state: &State| matches!(*state, State::Arrived(exit) if (search.is_goal)(exit));
        let (states, _) = astar(&State::Start, onward, estimate, done)?;
        let point = |state: State| match state {
            State::Start => None,
            State::Leaving((point, _)) | State::Arrived((point, _)) => Some(point),
        };
        let points: Vec<Point> = states.into_iter().filter_map(point).collect();
        let crosses_itself = points.iter().collect::<FxHashSet<&Point>>().len() < points.len();
        (!crosses_itself).then_some(points)
    }

    /// How many steps a point is in front of someone else's pin that is still to be wired.
    pub(super) fn foreign_lane(&self, owner: Owner, point: Point) -> Option<i32> {
        let (other, steps) = self.grid.node(point).lane?;
        (other != owner && !self.islands[other as usize].done).then_some(steps)
    }

    fn may_turn(&self, owner: Owner, point: Point) -> bool {
        self.grid.arms(point) == [None; 4] && self.foreign_lane(owner, point) != Some(1)
    }

    fn advance(&self, search: &Search, (from, heading): Exit, mut cost: i32) -> Option<(State, i32)> {
        let (to, [low, high]) = (step(from, heading, 1), search.within);
        if !self.grid.is_open(from, heading) || (0..2).any(|axis| to[axis] < low[axis] || to[axis] > high[axis]) {
            return None;
        }
        let across = [heading[1], heading[0]];
        let crossed = self.grid.wire(to, across);
        if self.grid.lets_through(to, heading) && crossed != Some(search.owner) {
            cost += if crossed.is_some() { CROSSING } else { 0 };
        } else if !(search.is_goal)((to, heading)) {
            return None;
        } else if !self.grid.node(to).reserved && self.grid.wire(to, heading).is_none() {
            cost += SQUARE_JOIN;
        }
        if self.foreign_lane(search.owner, to).is_some() {
            cost += if heading[1] == 0 { IN_LANE } else { CROSSING / 2 };
        }
        if self.grid.node(to).in_comb && heading[0] == 0 {
            cost += IN_COMB;
        }
        if self.grid.node(to).near_symbol {
            cost += NEAR_SYMBOL;
        }
        for other in [1, -1].into_iter().filter_map(|sign| self.grid.wire(step(from, across, sign), heading)) {
            cost += if self.is_bus(other) || self.is_bus(search.owner) { BESIDE_BUS } else { 0 };
        }
        // Among equal routes, take the one that jogs nearest its start, so that parallel wires nest.
        if cost >= BEND && heading[0] == 0 {
            cost += (to[0] - search.from[0].0[0]).abs().min(40);
        }
        Some((State::Arrived((to, heading)), cost + STEP))
    }
}
