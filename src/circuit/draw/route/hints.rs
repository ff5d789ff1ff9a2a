//! A sheet's routing hints, with their nets looked up, and the buses that need no hint.

use std::collections::{BTreeMap, BTreeSet};

use crate::circuit::draw::Placement;
use crate::circuit::draw::geometry::{FURTHEST, Point, in_range};
use crate::circuit::netlist::{Board, NetId};

const USUAL_REACH: i32 = 50;
/// Fewer nets than this are not worth a bus.
pub const NARROWEST_BUS: usize = 3;

pub struct Hints {
    pub buses: Vec<Bus>,
    pub wired: BTreeSet<NetId>,
    pub named: BTreeSet<NetId>,
    pub reach: i32,
    pub flags: BTreeMap<NetId, Point>,
    pub via: BTreeMap<NetId, Vec<Point>>,
    pub rails: BTreeMap<NetId, [Point; 2]>,
}

pub struct Bus {
    pub name: Option<String>,
    /// The sheet asks for it, so it is a bus even between neighbours.
    pub is_listed: bool,
    /// Least significant first.
    pub nets: Vec<NetId>,
}

impl Hints {
    pub fn new(placement: &Placement) -> Result<Self, String> {
        let (board, layout) = (placement.board, &placement.board[placement.sheet].layout);
        let find = |hint: &str, list: &str| board.bus(list).map_err(|cause| format!("layout: {hint}: {cause}"));
        let all = |hint: &str, lists: &[String]| -> Result<BTreeSet<NetId>, String> {
            lists.iter().try_fold(BTreeSet::new(), |nets, list| Ok(nets.into_iter().chain(find(hint, list)?).collect()))
        };
        let captions = layout.captions.iter().flat_map(|caption| caption.size.iter().chain([&caption.at]));
        let mut points = layout.flags.values().chain(layout.via.values().flatten()).chain(captions);
        if let Some([x, y]) = points.find(|&&point| !in_range(point)) {
            return Err(format!("layout: {x},{y} is more than {FURTHEST} steps from the origin"));
        }

        let mut hints = Self {
            buses: vec![],
            wired: all("wired", &layout.wired)?,
            named: all("named", &layout.named)?,
            reach: layout.reach.unwrap_or(USUAL_REACH).clamp(0, 4 * FURTHEST),
            flags: BTreeMap::new(),
            via: BTreeMap::new(),
            rails: BTreeMap::new(),
        };
        for (list, &at) in &layout.flags {
            hints.flags.insert(find("flags", list)?[0], at);
        }
        for (list, points) in &layout.via {
            hints.via.insert(find("via", list)?[0], points.clone());
        }
        for rails in &layout.rails {
            for (net, count) in find("rails", &rails.nets)?.into_iter().zip(0..) {
                let shifted =
                    |end: Point| [0, 1].map(|axis| end[axis].saturating_add(rails.step[axis].saturating_mul(count)));
                let [from, to] = [rails.from, rails.to].map(shifted);
                if !in_range(from) || !in_range(to) || (from[0] == to[0]) == (from[1] == to[1]) {
                    return Err(format!(
                        "layout: rails: that of {} must run across or down the sheet",
                        board[net].name
                    ));
                }
                hints.rails.insert(net, [from, to]);
            }
        }
        for written in &layout.buses {
            let (name, list) = written.split_once('=').map_or((None, &**written), |(name, list)| (Some(name), list));
            hints.buses.push(Bus {
                name: name.map(|name| name.trim().into()),
                is_listed: true,
                nets: find("buses", list)?,
            });
        }
        hints.buses.extend(families(board).into_iter().map(|nets| Bus { name: None, is_listed: false, nets }));

        let mut taken: BTreeSet<NetId> = hints.wired.union(&hints.named).chain(hints.rails.keys()).copied().collect();
        for bus in &mut hints.buses {
            bus.nets.retain(|net| placement.nets.contains_key(net) && taken.insert(*net));
        }
        hints.buses.retain(|bus| bus.nets.len() > 1);
        Ok(hints)
    }
}

/// A name around its last number: `V`, 16, `F`.
fn numbered(name: &str) -> Option<(&str, u32, &str)> {
    let head = name.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let prefix = head.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((prefix, head[prefix.len()..].parse().ok()?, &name[head.len()..]))
}

/// Nets that differ only in a number, where several of them meet one port that is not a decoder's.
fn families(board: &Board) -> Vec<Vec<NetId>> {
    let family = |net: NetId| {
        let (prefix, number, suffix) = numbered(&board[net].name).filter(|_| !board[net].unused)?;
        (!prefix.is_empty()).then_some(((prefix, suffix), number))
    };
    let mut members: BTreeMap<(&str, &str), BTreeMap<u32, NetId>> = BTreeMap::new();
    for symbol in &board.symbols {
        for port in symbol.unit.ports.iter().filter(|port| !port.pins[0].inverted) {
            let pins = &symbol.pins[port.first.into()..][..port.pins.len()];
            let found: BTreeSet<_> = pins.iter().filter_map(|pin| family(pin.net()?)).collect();
            for &(key, _) in &found {
                if found.iter().filter(|(other, _)| *other == key).count() >= NARROWEST_BUS {
                    members.entry(key).or_default();
                }
            }
        }
    }
    for (net, (key, number)) in board.net_ids().filter_map(|net| Some((net, family(net)?))) {
        if let Some(nets) = members.get_mut(&key) {
            nets.insert(number, net);
        }
    }
    members.into_values().map(|nets| nets.into_values().collect()).collect()
}

/// Names as ranges: `DF0..7`. Names that give weights, as `V1`, `V2` and `V4` do, become `V1…V4`.
pub fn range_name(names: &[&str]) -> String {
    let follows = |a: &str, b: &str, next: fn(u32) -> u32| match (numbered(a), numbered(b)) {
        (Some((prefix, number, suffix)), Some(after)) => (prefix, next(number), suffix) == after,
        _ => false,
    };
    if names.len() > 2 && names.windows(2).all(|pair| follows(pair[0], pair[1], |number| number.saturating_mul(2))) {
        return format!("{}…{}", names[0], names[names.len() - 1]);
    }
    let range = |run: &[&str]| match (numbered(run[0]), numbered(run[run.len() - 1])) {
        (Some((prefix, first, suffix)), Some((_, last, _))) if run.len() > 1 => {
            format!("{prefix}{first}..{last}{suffix}")
        }
        _ => run[0].into(),
    };
    names.chunk_by(|a, b| follows(a, b, |number| number.saturating_add(1))).map(range).collect::<Vec<_>>().join(",")
}
