//! Deciding, before any wire is drawn, which pins are wired together, tapped from a bus or joined by name.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::undirected::connected_components::separate_components;

use super::hints::{Bus, Hints, NARROWEST_BUS};
use crate::circuit::draw::Placement;
use crate::circuit::draw::geometry::{Point, Side, distance};
use crate::circuit::netlist::{NetId, PinRef};
use crate::circuit::parts::PortRole;

/// How far apart, across and down, facing pins of a bus net can be and still get a plain wire.
const NEIGHBOURS: Point = [24, 14];
/// The most rows between two taps of one spine.
const LONGEST_GAP: i32 = 14;
/// How far a bus goes out of its way for a single pin.
const STRAY_REACH: i32 = 26;
/// The pins, or the combs of a bus, that one tree of wire may join. Each is joined by a search of the whole tree.
pub const MOST_WIRED: usize = 64;
const CLOCK_REACH: i32 = 12;
/// A net with this many pins on a sheet is wired only half as far.
const CROWD: usize = 7;
/// Added to the distance between pins that a wire must double back to join.
const DOUBLING_BACK: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub pin: PinRef,
    pub net: NetId,
    pub tip: Point,
    pub side: Side,
    pub drives: bool,
}

/// Pins of one bus in one column, from the top.
pub type Comb = Vec<End>;

pub fn ends(placement: &Placement, net: NetId) -> Vec<End> {
    let end = |&pin: &PinRef| {
        let figure = placement.pin(pin);
        End { pin, net, tip: figure.tip, side: figure.side, drives: placement.drives(pin) }
    };
    placement.nets[&net].iter().map(end).collect()
}

/// Groups items that a chain of `near` pairs links, keeping their order. Near items are within `reach` in `x`.
fn clusters<T: Clone>(items: &[T], x: impl Fn(&T) -> i32, reach: i32, near: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut free: BTreeSet<(i32, usize)> = items.iter().map(&x).zip(0..).collect();
    let mut groups: Vec<Vec<T>> = vec![];
    for first in 0..items.len() {
        let mut group: Vec<usize> = free.take(&(x(&items[first]), first)).iter().map(|&(_, index)| index).collect();
        let mut done = 0;
        while let Some(item) = group.get(done).map(|&index| &items[index]) {
            let window = (x(item).saturating_sub(reach.max(0)), 0)..=(x(item).saturating_add(reach.max(0)), usize::MAX);
            group.extend(free.extract_if(window, |&(_, other)| near(item, &items[other])).map(|(_, index)| index));
            done += 1;
        }
        group.sort_unstable();
        groups.extend((done > 0).then(|| group.iter().map(|&index| items[index].clone()).collect()));
    }
    groups
}

/// The same, but a group too large for one tree of wire is cut into strips, which names will join.
fn islands<T: Clone>(items: &[T], tip: fn(&T) -> Point, reach: i32, near: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let grouped = |items: &[T]| clusters(items, |item| tip(item)[0], reach, &near);
    let cut = |mut group: Vec<T>| {
        if group.len() <= MOST_WIRED {
            return vec![group];
        }
        group.sort_by_key(tip);
        group.chunks(MOST_WIRED).flat_map(grouped).collect()
    };
    grouped(items).into_iter().flat_map(cut).collect()
}

fn face_each_other(a: &End, b: &End) -> bool {
    a.side != b.side && (b.tip[0] - a.tip[0]) * a.side.heading()[0] >= 0
}

/// The pins of one net, in the groups that are wired together.
pub fn wired_groups(placement: &Placement, hints: &Hints, ends: &[End]) -> Vec<Vec<End>> {
    let Some(&End { net, .. }) = ends.first() else { return vec![] };
    let clocks = ends.iter().filter(|end| placement.board.pin(end.pin).0.role == PortRole::Clock).count();
    let arrives = !ends.iter().any(|end| end.drives);
    let reach = match () {
        () if hints.named.contains(&net) => -1,
        () if hints.wired.contains(&net) || hints.via.contains_key(&net) => i32::MAX,
        () if clocks > 2 || (clocks > 0 && arrives) => CLOCK_REACH.min(hints.reach),
        () if arrives || ends.len() >= CROWD => hints.reach / 2,
        () => hints.reach,
    };
    let within = |ends: &[End], reach: i32| {
        islands(
            ends,
            |end| end.tip,
            reach,
            |a, b| {
                let direct = face_each_other(a, b) || a.side == b.side;
                distance(a.tip, b.tip) + if direct { 0 } else { DOUBLING_BACK } <= reach
            },
        )
    };
    // A long wire between two loads that are fed by name shows nothing.
    let regroup = |group: Vec<End>| {
        if reach == hints.reach && !group.iter().any(|end| end.drives) {
            within(&group, reach / 2)
        } else {
            vec![group]
        }
    };
    within(ends, reach).into_iter().flat_map(regroup).collect()
}

/// The combs of a bus, in the groups that one thick line joins.
pub fn bused_groups(placement: &Placement, hints: &Hints, bus: &Bus) -> Vec<Vec<Comb>> {
    let mut columns: BTreeMap<(i32, Side), Comb> = BTreeMap::new();
    for end in tapped_nets(placement, bus).into_iter().flat_map(|net| ends(placement, net)) {
        columns.entry((end.tip[0], end.side)).or_default().push(end);
    }
    let mut combs: Vec<Comb> = vec![];
    for column in columns.values_mut() {
        column.sort_by_key(|end| end.tip[1]);
        combs.extend(column.chunk_by(|a, b| b.tip[1] - a.tip[1] <= LONGEST_GAP).map(<[End]>::to_vec));
    }
    let (combs, strays): (Vec<Comb>, Vec<Comb>) = combs.into_iter().partition(|comb| width(comb) > 1);

    let steered = bus.nets.iter().any(|net| hints.via.contains_key(net));
    let reach = if steered { i32::MAX } else { 2 * hints.reach };
    let near = |a: &Comb, b: &Comb| a.iter().any(|a| b.iter().any(|b| distance(a.tip, b.tip) <= reach));
    let mut groups = islands(&combs, |comb| comb[0].tip, reach, near);
    groups.retain(|group| width(&group.concat()) >= NARROWEST_BUS);
    for stray in strays.into_iter().filter(|stray| stray.len() == 1) {
        let near = |end: &End| distance(end.tip, stray[0].tip) <= STRAY_REACH.min(hints.reach);
        let combs = |group: &&mut Vec<Comb>| group.iter().filter(|comb| comb.len() > 1).flatten().any(near);
        groups.iter_mut().find(combs).into_iter().for_each(|group| group.push(stray.clone()));
    }
    groups
}

fn width(ends: &[End]) -> usize {
    ends.iter().map(|end| end.net).collect::<BTreeSet<NetId>>().len()
}

/// Leaves out nets that only run between neighbours, unless they share a port with one that goes further.
fn tapped_nets(placement: &Placement, bus: &Bus) -> BTreeSet<NetId> {
    let neighbours = |a: &End, b: &End| {
        face_each_other(a, b) && (0..2).all(|axis| (a.tip[axis] - b.tip[axis]).abs() <= NEIGHBOURS[axis])
    };
    let local = |net: NetId| {
        let ends = ends(placement, net);
        let level = ends.iter().all(|end| end.tip[1] == ends[0].tip[1]);
        placement.destinations(&[net]).is_empty()
            && (ends.len() == 2 || level)
            && clusters(&ends, |end| end.tip[0], NEIGHBOURS[0], neighbours).len() == 1
    };
    let ports = |net: NetId| placement.nets[&net].iter().map(|&pin| (pin.symbol, placement.board.pin(pin).0.first));
    let ports_of_nets: Vec<Vec<_>> = bus.nets.iter().map(|&net| ports(net).collect()).collect();
    let (group_of, _) = separate_components(&ports_of_nets);
    let group = |net: NetId| ports(net).next().map(|port| group_of[&port]);
    let going_further: BTreeSet<_> = bus.nets.iter().filter(|&&net| !local(net)).map(|&net| group(net)).collect();
    bus.nets.iter().copied().filter(|&net| bus.is_listed || going_further.contains(&group(net))).collect()
}
