//! A way through the board, and the ways that changes really took in a recording.

use super::tracer::{LONGEST_CHAIN, Tracer};
use crate::circuit::netlist::{Board, ChipId, NetId, PinRef, SymbolId};
use crate::circuit::sim::{Recording, Time};

/// Where a path may start or end, or what it must pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spot {
    pub chips: Vec<ChipId>,
    pub nets: Vec<NetId>,
}

impl Spot {
    /// A chip, or else a net or a bus. `net:` in front means the net even if a chip has the name.
    pub fn parse(board: &Board, text: &str) -> Result<Self, String> {
        let nets = |name: &str| board.bus(name).map(|nets| Self { chips: vec![], nets });
        match (text.strip_prefix("net:"), board.names().chips(text)) {
            (Some(name), _) => nets(name),
            (None, Ok(chips)) => Ok(Self { chips, nets: vec![] }),
            (None, Err(_)) => nets(text).map_err(|_| format!("{} has no chip or net “{text}”", board.title)),
        }
    }

    pub(super) fn has(&self, board: &Board, hop: &Hop) -> bool {
        self.nets.contains(&hop.net) || self.chips.contains(&board[hop.symbol].chip)
    }
}

/// A cell, the net that it drives, and the picoseconds that it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub symbol: SymbolId,
    pub net: NetId,
    pub ticks: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub hops: Vec<Hop>,
    /// The input that stores what the last net carries, with its setup time.
    pub end: Option<(PinRef, u64)>,
}

impl Route {
    pub fn ticks(&self) -> u64 {
        self.steps().map(|hop| hop.ticks).sum()
    }

    /// The hops, and then the setup time as one more.
    pub fn steps(&self) -> impl Iterator<Item = Hop> {
        let end =
            self.end.zip(self.hops.last()).map(|((pin, ticks), last)| Hop { symbol: pin.symbol, net: last.net, ticks });
        self.hops.iter().copied().chain(end)
    }

    fn is_same_way(&self, other: &Self) -> bool {
        let way = |hop: Hop| (hop.symbol, hop.net);
        self.steps().map(way).eq(other.steps().map(way))
    }

    /// Adds a route to a list of the longest, which stays in order and holds no way twice.
    pub fn rank(self, longest: &mut Vec<Self>, count: usize) {
        let ticks = self.ticks();
        let place = longest.partition_point(|other| other.ticks() >= ticks);
        if place < count && !longest[..place].iter().any(|other| other.is_same_way(&self)) {
            longest.retain(|other| !other.is_same_way(&self));
            longest.insert(place, self);
            longest.truncate(count);
        }
    }
}

impl Tracer {
    /// The times at which a change set off from the route's first net and went all the way along it.
    pub fn departures(&self, recording: &Recording, route: &Route) -> Vec<Time> {
        let Some(last) = route.hops.last() else { return vec![] };
        let back = |time: Time, pair: &[Hop]| {
            let mut triggers = self.triggers(recording, pair[1].net, time).into_iter();
            triggers.find(|it| (it.driver.symbol, it.net) == (pair[1].symbol, pair[0].net)).map(|trigger| trigger.time)
        };
        Self::flips(recording, last.net).filter_map(|time| route.hops.windows(2).rev().try_fold(time, back)).collect()
    }

    /// The way that a change came, from a register or else from `from`. `None` if it did not come from there.
    pub(super) fn travelled(
        &self,
        recording: &Recording,
        mut net: NetId,
        mut time: Time,
        from: Option<&Spot>,
    ) -> Option<Vec<Hop>> {
        let mut hops: Vec<Hop> = vec![];
        while hops.len() < LONGEST_CHAIN {
            let trigger = self.triggers(recording, net, time).first().copied();
            if from.is_some_and(|from| from.nets.contains(&net)) {
                let symbol = trigger.map_or(self.board.driver(net), |trigger| trigger.driver).symbol;
                hops.push(Hop { symbol, net, ticks: 0 });
                break;
            }
            let trigger = trigger?;
            let hop = Hop { symbol: trigger.driver.symbol, net, ticks: self.ticks(time) - self.ticks(trigger.time) };
            hops.push(hop);
            match from {
                Some(from) if from.has(self.board, &hop) => break,
                Some(_) if trigger.leg.is_stored => return None,
                None if trigger.leg.is_stored => break,
                _ => (net, time) = (trigger.net, trigger.time),
            }
        }
        hops.reverse();
        Some(hops)
    }
}
