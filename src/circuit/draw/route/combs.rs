//! Where a bus meets a column of pins: a spine, with a labelled, slanted tap for each.

use std::collections::BTreeSet;

use super::Router;
use super::grid::{Owner, points_in};
use super::island::{Island, Terminal};
use super::plan::End;
use crate::circuit::draw::geometry::{DOWN, Point, Rect, Side, UP, heading, spot, step, unit_steps};
use crate::circuit::draw::wiring::{Mark, MarkKind};

/// How much further out than its labels need a spine may stand, to clear what is in the way.
const SLACK: i32 = 12;

impl Router<'_> {
    /// Lays a comb for a bus's island, in pieces if it must. Returns the pins for which there was no room.
    pub(super) fn lay_comb(&mut self, bus: Owner, comb: &[End]) -> Vec<End> {
        let label = |end: &End| self.signals[self.signal_of[&end.net]].figure(tap(end, end.tip[0])).bounds.width;
        let nearest = (comb.iter().map(label).fold(0.0, f32::max) + 1.0).ceil() as i32;
        let mut columns = (nearest..=nearest + SLACK).map(|out| step(comb[0].tip, comb[0].side.heading(), out)[0]);
        if let Some(x) = columns.find(|&x| self.comb_fits(bus, comb, x)) {
            self.add_comb(bus, comb, x);
            return vec![];
        }
        if comb.len() == 1 {
            return comb.to_vec();
        }
        let gap = |&index: &usize| (comb[index].tip[1] - comb[index - 1].tip[1], index.min(comb.len() - index));
        let (upper, lower) = comb.split_at((1..comb.len()).max_by_key(gap).unwrap_or(1));
        [self.lay_comb(bus, upper), self.lay_comb(bus, lower)].concat()
    }

    fn comb_fits(&self, bus: Owner, comb: &[End], x: i32) -> bool {
        let (top, bottom) = (comb[0].tip[1], comb[comb.len() - 1].tip[1]);
        let passable = |wire: &[Point]| {
            unit_steps(wire).all(|(from, to)| {
                self.grid.is_open(from, heading(from, to)) && self.grid.lets_through(to, heading(from, to))
            })
        };
        let empty = |point: Point| self.grid.arms(point) == [None; 4] && self.foreign_lane(bus, point) != Some(1);
        let tap_fits = |end: &End| {
            let mark = tap(end, x);
            passable(&[end.tip, mark.at])
                && empty(mark.at)
                && empty(mark.anchor())
                && self.grid.has_room(self.signals[self.signal_of[&end.net]].figure(mark).bounds)
        };
        let beside_another =
            (top - 2..=bottom + 2).any(|y| (x - 1..=x + 1).any(|x| self.grid.wire([x, y], DOWN).is_some()));
        let has_way_out = passable(&[[x, top], [x, top - 1]]) || passable(&[[x, bottom], [x, bottom + 1]]);
        !beside_another && has_way_out && passable(&[[x, top], [x, bottom]]) && comb.iter().all(tap_fits)
    }

    fn add_comb(&mut self, bus: Owner, comb: &[End], x: i32) {
        for end in comb {
            let (mark, signal) = (tap(end, x), self.signal_of[&end.net]);
            let owner = self.push_island(Island { signal, done: true, ..Island::default() });
            self.lay(owner, vec![end.tip, mark.anchor()]);
            self.add_mark(owner, mark);
            self.grid.reserve(mark.at);
        }
        let rows: Vec<i32> = comb.iter().map(|end| end.tip[1]).collect();
        let (top, bottom) = ([x, rows[0]], [x, rows[rows.len() - 1]]);
        unit_steps(&[top, bottom]).for_each(|(from, _)| self.grid.set_wire(from, DOWN, Some(bus)));
        points_in(Rect::between(spot(comb[0].tip), spot(bottom)))
            .for_each(|point| self.grid.edit(point, |node| node.in_comb = true));
        let mut exits = vec![(top, UP), (bottom, DOWN)];
        exits.iter().for_each(|&(end, heading)| self.grid.keep_lane(end, heading, 2, bus));
        let between_taps = (top[1]..bottom[1]).filter(|y| !rows.contains(y));
        exits.extend(between_taps.map(|y| ([x, y], comb[0].side.heading())));
        let terminal = Terminal { at: top, exits, spine: Some((vec![top, bottom], rows)), is_via: false };
        let terminals = &mut self.islands[bus as usize].terminals;
        terminals.insert(if comb[0].drives { 0 } else { terminals.len() }, terminal);
    }

    /// Leans each tap towards the rest of its bus.
    pub(super) fn lean_taps(&mut self) {
        let mut leaning_down: BTreeSet<Point> = BTreeSet::new();
        let spines = |(bus, island): (Owner, &Island)| -> Vec<_> {
            island.terminals.iter().filter_map(|terminal| Some((bus, terminal.spine.clone()?))).collect()
        };
        for (bus, (spine, rows)) in self.owners().zip(&self.islands).flat_map(spines) {
            let ([x, top], bottom) = (spine[0], spine[1][1]);

            let leaves = |y: i32, way: Point| self.grid.wire([x, y], way) == Some(bus);
            let sideways = |&y: &i32| leaves(y, Side::Left.heading()) || leaves(y, Side::Right.heading());
            let outlet = if leaves(top, UP) {
                top
            } else {
                (top..bottom).find(sideways).unwrap_or(bottom + i32::from(leaves(bottom, DOWN)))
            };
            leaning_down.extend(rows.iter().filter(|&&y| y < outlet).map(|&y| [x, y]));
        }
        for mark in self.islands.iter_mut().flat_map(|island| &mut island.marks) {
            if mark.is_tap() && leaning_down.contains(&mark.at) {
                mark.kind = MarkKind::TapDown;
            }
        }
    }
}

fn tap(end: &End, x: i32) -> Mark {
    Mark { kind: MarkKind::TapUp, at: [x, end.tip[1]], side: end.side.opposite() }
}
