//! Finding room for names and off-sheet flags.

use super::Router;
use super::grid::{Owner, points_in};
use super::search::{Exit, STEP, Search, area};
use crate::circuit::draw::geometry::{HEADINGS, Point, Side, corners, distance, step, unit_steps};
use crate::circuit::draw::signal::Direction;
use crate::circuit::draw::wiring::{Mark, MarkKind};

/// How far a stub may go to find room for its name: a little in the best direction, then more in any.
const STUBS: [i32; 2] = [9, 28];

impl Router<'_> {
    pub(super) fn add_mark(&mut self, owner: Owner, mark: Mark) {
        let island = &mut self.islands[owner as usize];
        self.grid.block(self.signals[island.signal].figure(mark).bounds);
        if mark.kind != MarkKind::Over {
            self.grid.reserve(mark.anchor());
        }
        island.marks.push(mark);
        island.done = true;
    }

    pub(super) fn mark_fits(&self, owner: Owner, mark: Mark) -> bool {
        let bounds = self.signals[self.islands[owner as usize].signal].figure(mark).bounds;
        self.grid.has_room(bounds)
            && points_in(bounds.grown(0.3)).all(|point| self.foreign_lane(owner, point) != Some(1))
    }

    /// Writes the name above one of the island's own wires, near its source, if there is room.
    pub(super) fn name_over_wire(&mut self, owner: Owner) -> bool {
        let island = &self.islands[owner as usize];
        let over = |at: Point| Mark { kind: MarkKind::Over, at, side: Side::Right };
        let length = (self.signals[island.signal].figure(over([0, 0])).bounds.right() + 0.1).ceil() as i32;
        let mut places: Vec<Point> = vec![];
        for ends in island.wires.iter().flat_map(|wire| wire.windows(2)).filter(|ends| ends[0][1] == ends[1][1]) {
            places.extend((ends[0][0].min(ends[1][0])..=ends[0][0].max(ends[1][0]) - length).map(|x| [x, ends[0][1]]));
        }
        let source = island.terminals[0].at;
        places.sort_by_key(|&at| distance(at, source));
        let undotted =
            |at: Point| (0..=length).all(|along| self.grid.arms(step(at, [1, 0], along)).iter().flatten().count() < 3);
        let found = places.into_iter().find(|&at| undotted(at) && self.mark_fits(owner, over(at)));
        found.map(|at| self.add_mark(owner, over(at))).is_some()
    }

    /// Ends a lone pin, or a new stub from the island, in a name or a flag.
    pub(super) fn name_at_end(&mut self, owner: Owner, kind: MarkKind) -> bool {
        let island = &self.islands[owner as usize];
        let mark = |(at, heading): Exit| Mark { kind, at, side: if heading[0] < 0 { Side::Left } else { Side::Right } };
        let is_lone_pin = !self.is_bus(owner) && island.wires.is_empty() && island.terminals.len() == 1;
        if is_lone_pin && self.mark_fits(owner, mark(island.terminals[0].exits[0])) {
            self.add_mark(owner, mark(island.terminals[0].exits[0]));
            return true;
        }

        let exits = island.terminals.iter().flat_map(|terminal| &terminal.exits).copied();
        let branches =
            island.wires.iter().flat_map(|wire| unit_steps(wire)).filter(|&(_, to)| self.can_branch(owner, to));
        let from: Vec<Exit> = exits
            .filter(|&(point, _)| self.can_leave(owner, point))
            .chain(branches.flat_map(|(_, to)| HEADINGS.map(|heading| (to, heading))))
            .collect();
        let signal = &self.signals[island.signal];
        let best_way = match signal.direction {
            _ if is_lone_pin => None,
            Direction::In if kind == MarkKind::Flag => Some(-1),
            Direction::Out if kind == MarkKind::Flag => Some(1),
            // Away from the pins of its first comb.
            _ if signal.is_bus => {
                Some(if self.grid.node(step(island.terminals[0].at, [1, 0], 1)).in_comb { -1 } else { 1 })
            }
            _ => None,
        };
        // Inputs enter at the left and outputs leave at the right, as near the source as that allows.
        let [low, high] = area(from.iter().map(|exit| exit.0), 0);
        let start_cost = |at: Point| {
            let from_edge = match best_way {
                Some(-1) => at[0] - low[0],
                Some(_) => (high[0] - at[0]) / 3,
                None => 0,
            };
            from_edge * STEP / 2 + distance(at, island.terminals[0].at).min(40) * STEP / 10
        };
        let found = STUBS.into_iter().zip([best_way, None]).find_map(|(margin, way)| {
            let is_goal = |(at, heading): Exit| {
                heading[1] == 0
                    && way.is_none_or(|way| way == heading[0])
                    && !self.grid.node(at).reserved
                    && self.grid.arms(at) == [None; 4]
                    && self.mark_fits(owner, mark((at, heading)))
            };
            let within = area(from.iter().map(|exit| exit.0), margin);
            self.search(&Search {
                owner,
                from: &from,
                start_cost: &start_cost,
                within,
                is_goal: &is_goal,
                estimate: &|_| 0,
            })
        });
        let Some(points) = found else { return false };
        let (before, end) = (points[points.len() - 2], points[points.len() - 1]);
        self.lay(owner, corners(&points));
        self.add_mark(owner, mark((end, [end[0] - before[0], 0])));
        true
    }
}
