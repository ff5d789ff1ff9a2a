//! Joining the terminals of one island: a set of pins, or of spines, that one tree of wire connects.

use std::collections::BTreeSet;

use super::Router;
use super::grid::Owner;
use super::search::{BEND, CROSSING, Exit, LONG_WIRE, STEP, Search, area, least_cost};
use crate::circuit::draw::geometry::{
    DOWN, HEADINGS, Point, UP, corners, distance, heading, reverse, step, unit_steps,
};
use crate::circuit::draw::symbol::PinFigure;
use crate::circuit::draw::wiring::Mark;

/// How far outside its terminals a wire may wander.
const DETOUR: i32 = 18;
const TIDYING_PASSES: usize = 2;
/// The search steps after which an island is no longer tried with those that it crosses.
const PAIRING_STEPS: u64 = 300_000;
/// Islands with more terminals are not rerouted in pairs, which would take long and gain little.
const LARGEST_PAIRED: usize = 4;

#[derive(Clone, Debug)]
pub struct Terminal {
    /// A pin's tip, or the top of a spine.
    pub at: Point,
    /// The ways that a wire may leave it.
    pub exits: Vec<Exit>,
    /// A spine and the rows of its taps.
    pub spine: Option<(Vec<Point>, Vec<i32>)>,
    /// Any number of wires may meet here.
    pub is_via: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Island {
    /// An index into the router's signals.
    pub signal: usize,
    /// The source comes first.
    pub terminals: Vec<Terminal>,
    pub wires: Vec<Vec<Point>>,
    pub marks: Vec<Mark>,
    /// Its first wire is a rail, which stays where it is.
    pub has_rail: bool,
    pub done: bool,
}

impl Terminal {
    pub fn facing(at: Point, heading: Point) -> Self {
        Self { at, exits: vec![(at, heading)], spine: None, is_via: false }
    }

    pub fn pin(pin: &PinFigure) -> Self {
        let mut terminal = Self::facing(pin.tip, pin.side.heading());
        terminal.exits.push((pin.tip, pin.outward()));
        terminal.exits.dedup();
        terminal
    }

    pub fn via(at: Point) -> Self {
        Self { at, exits: HEADINGS.map(|heading| (at, heading)).into(), spine: None, is_via: true }
    }

    fn distance(&self, other: &Self) -> i32 {
        let pairs = self.exits.iter().flat_map(|a| other.exits.iter().map(|b| distance(a.0, b.0)));
        pairs.min().unwrap_or(0)
    }
}

impl Island {
    /// Its routed wires and its spines.
    pub fn all_wires(&self) -> impl Iterator<Item = &Vec<Point>> {
        let spines = self.terminals.iter().filter_map(|terminal| Some(&terminal.spine.as_ref()?.0));
        spines.chain(&self.wires).filter(|wire| wire[0] != wire[1])
    }

    /// Short islands go first. Among a sheaf of wires that jog the same way, the outermost does.
    pub fn urgency(&self) -> (i32, i32, i32) {
        let [low, high] = area(self.terminals.iter().map(|terminal| terminal.at), 0);
        let (source, load) = (self.terminals[0].at, self.terminals[self.terminals.len() - 1].at);
        let class = if low[1] == high[1] {
            0
        } else if self.has_rail {
            1
        } else {
            1 + distance(low, high) / 32
        };
        (class, source[0], source[1] * (load[1] - source[1]).signum())
    }
}

impl Router<'_> {
    pub(super) fn lay(&mut self, owner: Owner, wire: Vec<Point>) {
        unit_steps(&wire).for_each(|(from, to)| self.grid.set_wire(from, heading(from, to), Some(owner)));
        self.islands[owner as usize].wires.push(wire);
    }

    fn rip_up(&mut self, owner: Owner) -> Vec<Vec<Point>> {
        let island = &mut self.islands[owner as usize];
        island.done = false;
        let wires = island.wires.split_off(usize::from(island.has_rail));
        for (from, to) in wires.iter().flat_map(|wire| unit_steps(wire)) {
            self.grid.set_wire(from, heading(from, to), None);
        }
        wires
    }

    /// Whether a new wire may end on this point of an island's wire, making a T.
    pub(super) fn can_branch(&self, owner: Owner, point: Point) -> bool {
        let arms = self.grid.arms(point);
        // On a bus, a dot would hide the slant of a tap in the next row.
        let beside_tap = || {
            self.is_bus(owner)
                && [UP, DOWN]
                    .iter()
                    .any(|&way| self.grid.node(step(point, way, 1)).reserved && self.grid.wire(point, way).is_some())
        };
        !self.grid.node(point).reserved
            && arms.iter().flatten().all(|&arm| arm == owner)
            && (1..=2).contains(&arms.iter().flatten().count())
            && !beside_tap()
    }

    /// Grows the island's tree, nearest terminal first. Returns the terminals that it could not reach.
    pub(super) fn connect(&mut self, owner: Owner) -> Vec<usize> {
        let terminals = self.islands[owner as usize].terminals.clone();
        let (mut joined, mut waiting, mut failed) = (vec![0], (1..terminals.len()).collect::<Vec<_>>(), vec![]);
        let mut gaps: Vec<i32> = terminals.iter().map(|terminal| terminal.distance(&terminals[0])).collect();
        while !waiting.is_empty() {
            // Points to pass through come first, in their given order, and a flag comes last.
            let order = |&place: &usize| {
                let terminal = &terminals[waiting[place]];
                (!terminal.is_via).then(|| (self.is_marked(owner, terminal), gaps[waiting[place]]))
            };
            let next = waiting.remove((0..waiting.len()).min_by_key(order).unwrap_or(0));
            let tree: Vec<&Terminal> = joined.iter().map(|&index| &terminals[index]).collect();
            if tree.iter().any(|terminal| terminal.at == terminals[next].at) {
                continue;
            }
            match self.join(owner, &terminals[next], &tree) {
                Some(points) => {
                    self.lay(owner, corners(&points));
                    joined.push(next);
                    for &index in &waiting {
                        gaps[index] = gaps[index].min(terminals[index].distance(&terminals[next]));
                    }
                }
                None => failed.push(next),
            }
        }
        self.islands[owner as usize].done = true;
        failed
    }

    fn is_marked(&self, owner: Owner, terminal: &Terminal) -> bool {
        self.islands[owner as usize].marks.iter().any(|mark| mark.at == terminal.at)
    }

    fn join(&self, owner: Owner, terminal: &Terminal, tree: &[&Terminal]) -> Option<Vec<Point>> {
        // A wire that must pass through a point carries on from there.
        let open_via =
            tree.last().filter(|last| last.is_via && !self.is_marked(owner, terminal)).map(std::slice::from_ref);
        let wires = if open_via.is_some() { &[][..] } else { &self.islands[owner as usize].wires };
        let exits: BTreeSet<Exit> = open_via.unwrap_or(tree).iter().flat_map(|joined| &joined.exits).copied().collect();
        let points: BTreeSet<Point> =
            wires.iter().flat_map(|wire| unit_steps(wire)).flat_map(<[Point; 2]>::from).collect();
        let lengths = wires.iter().flat_map(|wire| wire.windows(2)).map(|ends| area(ends.iter().copied(), 0));
        let targets: Vec<[Point; 2]> = lengths.chain(exits.iter().map(|&(point, _)| [point; 2])).collect();
        let is_goal = |(point, heading): Exit| {
            let at_terminal = || exits.contains(&(point, reverse(heading))) && self.can_leave(owner, point);
            let on_wire = || self.can_branch(owner, point) && points.contains(&point);
            (self.grid.node(point).reserved || self.grid.arms(point).contains(&Some(owner)))
                && (at_terminal() || on_wire())
        };
        let from: Vec<Exit> =
            terminal.exits.iter().copied().filter(|&(point, _)| self.can_leave(owner, point)).collect();
        self.search(&Search {
            owner,
            from: &from,
            start_cost: &|_| 0,
            within: area(targets.iter().flatten().copied().chain(from.iter().map(|exit| exit.0)), DETOUR),
            is_goal: &is_goal,
            estimate: &|exit| targets.iter().map(|&target| least_cost(exit, target)).min().unwrap_or(0),
        })
    }

    pub(super) fn can_leave(&self, owner: Owner, point: Point) -> bool {
        let arms = self.grid.arms(point).iter().flatten().count();
        let is_via =
            || self.islands[owner as usize].terminals.iter().any(|terminal| terminal.is_via && terminal.at == point);
        if self.grid.node(point).reserved {
            arms == 0 || (arms < 3 && (self.is_bus(owner) || is_via()))
        } else {
            self.can_branch(owner, point)
        }
    }

    fn crossed_by(&self, owner: Owner) -> impl Iterator<Item = Owner> {
        let steps = self.islands[owner as usize].wires.iter().flat_map(|wire| unit_steps(wire));
        steps.filter_map(move |(_, to)| self.grid.arms(to).into_iter().flatten().find(|&other| other != owner))
    }

    fn cost(&self, owner: Owner) -> i32 {
        let wire = |wire: &Vec<Point>| STEP * unit_steps(wire).count() as i32 + BEND * (wire.len() as i32 - 2);
        self.islands[owner as usize].wires.iter().map(wire).sum::<i32>()
            + CROSSING * self.crossed_by(owner).count() as i32
    }

    /// Routes some islands rebuilt, in the order given, and keeps the result unless it is worse.
    fn reroute(&mut self, owners: &[Owner]) {
        let total = |router: &Self| owners.iter().map(|&owner| router.cost(owner)).sum::<i32>();
        let before = total(self);
        let old: Vec<Vec<Vec<Point>>> = owners.iter().map(|&owner| self.rip_up(owner)).collect();
        if owners.iter().all(|&owner| self.connect(owner).is_empty()) && total(self) < before {
            return;
        }
        owners.iter().for_each(|&owner| drop(self.rip_up(owner)));
        for (&owner, wires) in owners.iter().zip(old) {
            wires.into_iter().for_each(|wire| self.lay(owner, wire));
            self.islands[owner as usize].done = true;
        }
    }

    /// Early wires were routed in ignorance of later ones: tries each again, alone and with each that it crosses.
    pub(super) fn tidy(&mut self, owners: &[Owner]) {
        let is_short = |&owner: &Owner| {
            let [low, high] = area(self.islands[owner as usize].terminals.iter().map(|terminal| terminal.at), 0);
            STEP * distance(low, high) < LONG_WIRE
        };
        let owners: Vec<Owner> = owners.iter().copied().filter(is_short).collect();
        let movable: BTreeSet<Owner> = owners.iter().copied().collect();
        let small = |router: &Self, owner: Owner| {
            movable.contains(&owner) && router.islands[owner as usize].terminals.len() <= LARGEST_PAIRED
        };
        for _ in 0..TIDYING_PASSES {
            for &owner in &owners {
                if self.islands[owner as usize].wires.iter().all(|wire| wire.len() == 2) {
                    continue;
                }
                self.reroute(&[owner]);
                let crossed: BTreeSet<Owner> = self.crossed_by(owner).collect();
                let last_step = self.steps.get() + PAIRING_STEPS;
                for other in crossed {
                    if self.steps.get() < last_step && small(self, owner) && small(self, other) {
                        self.reroute(&[owner, other]);
                    }
                }
            }
        }
    }
}
