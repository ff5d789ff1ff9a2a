//! The router. It runs at design time, and the same sheet always gets the same wires.
//!
//! Pins are grouped into islands. Lone pins are named, buses get their combs, each island is joined
//! by a tree of wire, and then whatever must be told apart from other islands or sheets is named.

mod combs;
mod grid;
pub mod hints;
mod island;
mod naming;
mod plan;
mod rails;
mod search;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::Placement;
use super::geometry::{DOWN, Point, Rect, Side, distance, spot, unit_steps};
use super::signal::Signal;
use super::wiring::{Mark, MarkKind, Wire, Wiring};
use crate::circuit::netlist::{Board, NetId, PinRef, SheetId};
use grid::{Grid, Owner};
use hints::{Bus, Hints, range_name};
use island::{Island, Terminal};
#[cfg(test)]
pub use plan::MOST_WIRED;
use plan::{Comb, End};
#[cfg(test)]
pub use search::EXACT_STEPS;

/// The text of the sheet's `.wires.json`.
pub fn route(board: &Board, sheet: SheetId) -> Result<String, String> {
    route_counting_steps(board, sheet).map(|(wires, _)| wires)
}

pub fn route_counting_steps(board: &Board, sheet: SheetId) -> Result<(String, u64), String> {
    let placement = Placement::new(board, sheet);
    let hints = Hints::new(&placement)?;
    let steering = hints.flags.values().chain(hints.via.values().flatten()).chain(hints.rails.values().flatten());
    let mut router = Router {
        grid: Grid::new(&placement, steering.map(|&at| Rect::between(spot(at), spot(at)))),
        signals: placement.nets.keys().map(|&net| Signal::net(&placement, net)).collect(),
        signal_of: placement.nets.keys().copied().zip(0..).collect(),
        bus_of: BTreeMap::new(),
        islands: vec![],
        islands_of: BTreeMap::new(),
        steps: Cell::new(0),
        placement: &placement,
        hints: &hints,
    };
    router.run()?;
    Ok((router.wiring().to_json(), router.steps.get()))
}

struct Router<'a> {
    placement: &'a Placement<'a>,
    hints: &'a Hints,
    grid: Grid,
    /// The sheet's nets, then its buses.
    signals: Vec<Signal>,
    signal_of: BTreeMap<NetId, usize>,
    bus_of: BTreeMap<NetId, usize>,
    islands: Vec<Island>,
    /// By signal.
    islands_of: BTreeMap<usize, Vec<Owner>>,
    /// The points that searches have tried. Work is bounded by this count, so that no clock has a say in the result.
    steps: Cell<u64>,
}

impl Router<'_> {
    fn run(&mut self) -> Result<(), String> {
        let mut combs: Vec<(Owner, Comb)> = self.hints.buses.iter().flat_map(|bus| self.add_bus(bus)).collect();
        let tapped: BTreeSet<PinRef> = combs.iter().flat_map(|(_, comb)| comb).map(|end| end.pin).collect();
        for &net in self.placement.nets.keys() {
            let mut ends = plan::ends(self.placement, net);
            ends.retain(|end| !tapped.contains(&end.pin));
            match self.hints.rails.get(&net) {
                Some(&rail) => self.add_rail(&ends, rail)?,
                None => {
                    plan::wired_groups(self.placement, self.hints, &ends).iter().for_each(|group| self.add_pins(group))
                }
            }
        }
        self.steer();
        self.name_lone_pins(self.owners());

        // Short combs first, so that they lie inside long ones.
        combs.sort_by_key(|(_, comb)| comb[comb.len() - 1].tip[1] - comb[0].tip[1]);
        for (bus, comb) in combs {
            self.lay_comb(bus, &comb).iter().for_each(|&end| self.add_pins(&[end]));
        }
        self.steer();
        self.name_lone_pins(self.owners());
        self.wire_islands();
        self.trim_rails();
        self.name_islands();
        self.lean_taps();
        Ok(())
    }

    fn owners(&self) -> impl Iterator<Item = Owner> + use<> {
        0..self.islands.len() as Owner
    }

    fn islands_of(&self, signal: usize) -> impl Iterator<Item = (Owner, &Island)> {
        self.islands_of.get(&signal).into_iter().flatten().map(|&owner| (owner, &self.islands[owner as usize]))
    }

    fn push_island(&mut self, island: Island) -> Owner {
        let owner = self.islands.len() as Owner;
        self.islands_of.entry(island.signal).or_default().push(owner);
        self.islands.push(island);
        owner
    }

    fn is_bus(&self, owner: Owner) -> bool {
        self.signals[self.islands[owner as usize].signal].is_bus
    }

    fn add_bus(&mut self, bus: &Bus) -> Vec<(Owner, Comb)> {
        let mut combs: Vec<(Owner, Comb)> = vec![];
        let groups = plan::bused_groups(self.placement, self.hints, bus);
        let tapped: BTreeSet<NetId> = groups.iter().flatten().flatten().map(|end| end.net).collect();
        let nets: Vec<NetId> = bus.nets.iter().filter(|net| tapped.contains(net)).copied().collect();
        self.bus_of.extend(nets.iter().map(|&net| (net, self.signals.len())));
        if !nets.is_empty() {
            let names: Vec<&str> = nets.iter().map(|&net| self.placement.board[net].name.as_str()).collect();
            self.signals.push(Signal::bus(
                self.placement,
                bus.name.clone().unwrap_or_else(|| range_name(&names)),
                nets,
            ));
        }
        for group in groups {
            let owner = self.push_island(Island { signal: self.signals.len() - 1, ..Island::default() });
            combs.extend(group.into_iter().map(|comb| (owner, comb)));
        }
        combs
    }

    fn add_pins(&mut self, ends: &[End]) {
        let mut ends = ends.to_vec();
        ends.sort_by_key(|end| (!end.drives, end.tip));
        let terminals = ends.iter().map(|end| Terminal::pin(self.placement.pin(end.pin))).collect();
        self.add_island(self.signal_of[&ends[0].net], terminals);
    }

    fn add_island(&mut self, signal: usize, terminals: Vec<Terminal>) {
        for terminal in terminals.iter().filter(|terminal| terminal.spine.is_none() && terminal.exits.len() == 1) {
            self.grid.keep_lane(terminal.at, terminal.exits[0].1, i32::MAX, self.islands.len() as Owner);
        }
        self.push_island(Island { signal, terminals, ..Island::default() });
    }

    /// Gives the sheet's `flags` and `via` points to the nearest island of their bus, or else their net.
    fn steer(&mut self) {
        let hints = self.hints;
        for (net, points) in &hints.via {
            for &at in points {
                if let Some((owner, _)) = self.nearest_island(*net, at) {
                    self.grid.reserve(at);
                    self.islands[owner as usize].terminals.push(Terminal::via(at));
                }
            }
        }
        for (&net, &at) in &hints.flags {
            let Some((owner, from)) = self.nearest_island(net, at) else { continue };
            let side = if at[0] < from[0] { Side::Left } else { Side::Right };
            let mark = Mark { kind: self.first_name(owner), at, side };
            if self.mark_fits(owner, mark) {
                self.add_mark(owner, mark);
                self.grid.keep_lane(at, side.opposite().heading(), 1, owner);
                let island = &mut self.islands[owner as usize];
                island.terminals.push(Terminal::facing(at, side.opposite().heading()));
                island.done = false;
            }
        }
    }

    /// With its nearest terminal. There is none if the point is taken.
    fn nearest_island(&self, net: NetId, at: Point) -> Option<(Owner, Point)> {
        let islands = self.islands_of(*self.bus_of.get(&net).or(self.signal_of.get(&net))?);
        let terminals =
            islands.flat_map(|(owner, island)| island.terminals.iter().map(move |terminal| (owner, terminal.at)));
        let is_free = !self.grid.node(at).reserved && self.grid.arms(at) == [None; 4];
        terminals.min_by_key(|&(_, from)| distance(from, at)).filter(|_| is_free)
    }

    /// A flag, if the signal leaves the sheet and nothing says so yet.
    fn first_name(&self, owner: Owner) -> MarkKind {
        let index = self.islands[owner as usize].signal;
        let signal = &self.signals[index];
        let flagged = |(_, island): (Owner, &Island)| island.marks.iter().any(|mark| mark.kind == MarkKind::Flag);
        let on_bus = !signal.is_bus && self.bus_of.contains_key(&signal.nets[0]);
        if signal.destinations.is_empty() || on_bus || self.islands_of(index).any(flagged) {
            return MarkKind::End;
        }
        // The flag belongs at the source, or else at the leftmost pin.
        let rank = |island: &Island| {
            island.terminals.first().map(|first| (first.exits.first().is_none_or(|exit| exit.1 != [1, 0]), first.at))
        };
        let mut rivals = self.islands_of(index).map(|(_, island)| island).filter(|island| island.marks.is_empty());
        let outranked =
            rivals.any(|island| rank(island).is_some() && rank(island) < rank(&self.islands[owner as usize]));
        let steered = signal.nets.iter().any(|net| self.hints.flags.contains_key(net));
        if steered || !outranked { MarkKind::Flag } else { MarkKind::End }
    }

    fn name_lone_pins(&mut self, owners: impl Iterator<Item = Owner>) {
        for owner in owners {
            let island = &self.islands[owner as usize];
            if island.terminals.len() == 1 && !island.done && !island.has_rail && !self.is_bus(owner) {
                self.name_at_end(owner, self.first_name(owner));
            }
        }
    }

    /// Terminals that cannot be reached become islands of their own, to be joined by name.
    fn wire_islands(&mut self) {
        let mut waiting: Vec<Owner> =
            self.owners().filter(|&owner| self.islands[owner as usize].terminals.len() > 1).collect();
        waiting.sort_by_key(|&owner| self.islands[owner as usize].urgency());
        for &owner in &waiting {
            let first_adopted = self.islands.len() as Owner;
            let mut failed = self.connect(owner);
            failed.sort();
            for index in failed.into_iter().rev() {
                let island = &mut self.islands[owner as usize];
                let (signal, terminal) = (island.signal, island.terminals.remove(index));
                let marks = island.marks.len();
                island.marks.retain(|mark| mark.at != terminal.at);
                if !terminal.is_via && island.marks.len() == marks {
                    self.adopt(signal, terminal);
                }
            }
            self.name_lone_pins([owner].into_iter().chain(first_adopted..self.islands.len() as Owner));
        }
        self.name_lone_pins(self.owners());
        waiting.retain(|&owner| self.islands[owner as usize].terminals.len() > 1);
        self.tidy(&waiting);
    }

    fn adopt(&mut self, signal: usize, terminal: Terminal) {
        let owner = self.islands.len() as Owner;
        for (from, _) in terminal.spine.iter().flat_map(|(spine, _)| unit_steps(spine)) {
            self.grid.set_wire(from, DOWN, Some(owner));
        }
        self.add_island(signal, vec![terminal]);
    }

    fn name_islands(&mut self) {
        let unnamed = |island: &Island| island.marks.is_empty() && !island.terminals.is_empty();
        let mut optional: Vec<Owner> = vec![];
        for owner in self.owners().filter(|&owner| unnamed(&self.islands[owner as usize])).collect::<Vec<_>>() {
            let signal = self.islands[owner as usize].signal;
            let kind = self.first_name(owner);
            let is_alone = self.islands_of[&signal].len() == 1;
            if kind != MarkKind::Flag && is_alone && !self.is_bus(owner) && self.signals[signal].destinations.is_empty()
            {
                optional.push(owner);
            } else if kind == MarkKind::Flag || !self.name_over_wire(owner) {
                self.name_at_end(owner, kind);
            }
        }
        for owner in optional {
            if !self.is_named_after_driver(self.signals[self.islands[owner as usize].signal].nets[0]) {
                self.name_over_wire(owner);
            }
        }
    }

    /// Such a name, beside its cell, would only repeat it.
    fn is_named_after_driver(&self, net: NetId) -> bool {
        let board = self.placement.board;
        let stem = board[net].name.split('_').next().unwrap_or_default();
        board[net].drivers.iter().any(|pin| board[board[pin.symbol].chip].name.eq_ignore_ascii_case(stem))
    }

    fn wiring(&self) -> Wiring {
        let mut wiring = Wiring::new(self.placement);
        for island in
            self.islands.iter().filter(|island| island.all_wires().next().is_some() || !island.marks.is_empty())
        {
            let signal = &self.signals[island.signal];
            let runs = if signal.is_bus { &mut wiring.buses } else { &mut wiring.nets };
            let run = runs.entry(signal.name.clone()).or_default();
            if signal.is_bus {
                run.nets = signal.nets.iter().map(|&net| self.placement.board[net].name.clone()).collect();
            }
            run.wires.extend(island.all_wires().cloned().map(Wire));
            run.marks.extend(&island.marks);
        }
        wiring
    }
}
