//! Rails: straight trunks that a sheet asks for, so that the rows and columns of an array look alike.

use super::Router;
use super::grid::Owner;
use super::island::Terminal;
use super::plan::{End, MOST_WIRED};
use crate::circuit::draw::geometry::{Point, Side, heading, reverse, step, unit_steps};
use crate::circuit::draw::signal::Direction;
use crate::circuit::draw::wiring::{Mark, MarkKind};

impl Router<'_> {
    /// Makes an island of a rail and all the pins of its net.
    pub(super) fn add_rail(&mut self, ends: &[End], [from, to]: [Point; 2]) -> Result<(), String> {
        if ends.len() > MOST_WIRED {
            let name = &self.placement.board[ends[0].net].name;
            return Err(format!("layout: rails: {name} is past the limit of {MOST_WIRED} pins on a rail"));
        }
        self.add_pins(ends);
        let (owner, along) = (self.islands.len() as Owner - 1, heading(from, to));
        let signal = &self.signals[self.islands[owner as usize].signal];
        let free = |&(from, to): &(Point, Point)| self.grid.is_open(from, along) && self.grid.lets_through(to, along);
        let obstacle = unit_steps(&[from, to]).find(|step| !free(step)).map(|(_, to)| to);
        if let Some([x, y]) = obstacle.or(self.grid.node(from).reserved.then_some(from)) {
            return Err(format!("layout: rails: something is in the way of {} at {x},{y}", signal.name));
        }

        let side = match along {
            [1, 0] => Side::Left,
            [-1, 0] => Side::Right,
            _ if signal.direction == Direction::In => Side::Left,
            _ => Side::Right,
        };
        let flag = (!signal.destinations.is_empty()).then_some(Mark { kind: MarkKind::Flag, at: from, side });
        self.lay(owner, vec![from, to]);
        if let Some(flag) = flag.filter(|&flag| self.mark_fits(owner, flag)) {
            self.add_mark(owner, flag);
        }
        let island = &mut self.islands[owner as usize];
        island.terminals.insert(0, Terminal { at: from, exits: vec![], spine: None, is_via: false });
        (island.has_rail, island.done) = (true, false);
        Ok(())
    }

    /// Cuts each rail back to its first and last branches.
    pub(super) fn trim_rails(&mut self) {
        for (owner, island) in (0..).zip(&mut self.islands).filter(|(_, island)| island.has_rail) {
            let rail = &mut island.wires[0];
            for end in [0, 1] {
                let inwards = heading(rail[end], rail[1 - end]);
                let is_bare = |grid: &super::Grid, point: Point| {
                    let arms = grid.arms(point).into_iter().filter(|&arm| arm == Some(owner)).count();
                    arms == 1 && !grid.node(point).reserved
                };
                while rail[0] != rail[1] && is_bare(&self.grid, rail[end]) {
                    rail[end] = step(rail[end], inwards, 1);
                    self.grid.set_wire(rail[end], reverse(inwards), None);
                }
            }
        }
    }
}
