//! Reads the connections off the drawing, as a person would, and compares them with the netlist.
//!
//! Only what can be seen counts: lines, dots, pin tips and the words of names. Which net a wire was
//! routed for is used only to word the messages.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::undirected::connected_components::separate_components;

use super::{Report, symbol_name};
use crate::circuit::draw::Drawing;
use crate::circuit::draw::geometry::{Point, heading, spot, step};
use crate::circuit::draw::signal::Signal;
use crate::circuit::draw::wiring::{Mark, MarkKind};
use crate::circuit::netlist::{NetId, PinRef};

/// Something that conducts. At a plain crossing the two directions are different things.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Conductor<'a> {
    Across(Point),
    Down(Point),
    /// A name's words, and whether they are a bus's.
    Name(&'a str, bool),
}

/// The lines that leave each point, by heading.
type Arms<'a> = BTreeMap<Point, BTreeMap<Point, &'a Signal>>;

struct Reading<'a> {
    drawing: &'a Drawing<'a>,
    arms: Arms<'a>,
    pins: BTreeMap<Point, Vec<PinRef>>,
    marks: Vec<(&'a Signal, Mark)>,
}

pub fn check(drawing: &Drawing, report: &mut Report) {
    let mut reading = Reading { drawing, arms: Arms::new(), pins: BTreeMap::new(), marks: vec![] };
    for (signal, run) in &drawing.runs {
        for (from, to) in run.steps().flat_map(|(from, to)| [(from, to), (to, from)]) {
            if let Some(other) = reading.arms.entry(from).or_default().insert(heading(from, to), signal) {
                report.add(spot(from), format!("wire {} runs along wire {}", signal.name, other.name));
            }
        }
        reading.marks.extend(run.marks.iter().map(|&mark| (signal, mark)));
    }
    for figure in &drawing.placement.figures {
        for (pin, drawn) in figure.pins.iter().enumerate() {
            reading.pins.entry(drawn.tip).or_default().push(PinRef { symbol: figure.symbol, pin });
        }
    }
    let joins = reading.joins(report);
    reading.check_marks(report);
    reading.compare(&joins, report);
}

impl<'a> Reading<'a> {
    fn pin_name(&self, pin: PinRef) -> String {
        let board = self.drawing.placement.board;
        format!("{} pin {}", symbol_name(board, pin.symbol), board.pin(pin).1.name)
    }

    /// Sets of conductors that touch.
    fn joins(&self, report: &mut Report) -> Vec<Vec<Conductor<'a>>> {
        let dots: BTreeSet<Point> = self.drawing.runs.iter().flat_map(|(_, run)| run.junctions()).collect();
        let ends = self.marks.iter().filter(|(_, mark)| mark.kind != MarkKind::Over);
        let ends: BTreeSet<Point> = ends.flat_map(|(_, mark)| [mark.at, mark.anchor()]).collect();
        let mut joins: Vec<Vec<Conductor>> = self.pins.keys().map(|&tip| vec![Conductor::Across(tip)]).collect();
        for (&point, arms) in &self.arms {
            let conductor =
                |point: Point, way: Point| if way[1] == 0 { Conductor::Across(point) } else { Conductor::Down(point) };
            joins.extend(arms.keys().map(|&way| vec![conductor(point, way), conductor(step(point, way, 1), way)]));
            let dotted = dots.contains(&point);
            if arms.len() < 4 || dotted {
                joins.push(vec![Conductor::Across(point), Conductor::Down(point)]);
            }
            let names: BTreeSet<&str> = arms.values().map(|signal| signal.name.as_str()).collect();
            let names = names.into_iter().collect::<Vec<_>>().join(" and ");
            let problem = match arms.len() + self.pins.get(&point).map_or(0, Vec::len) {
                1 if !ends.contains(&point) => "ends in nothing",
                3 if !dotted => "makes a join with no dot",
                4.. if dotted => "makes a four-way join, which reads as a crossing",
                _ => continue,
            };
            report.add(spot(point), format!("wire {names} {problem}"));
        }
        for (signal, mark) in &self.marks {
            joins.push(vec![Conductor::Across(mark.anchor()), Conductor::Name(&signal.name, signal.is_bus)]);
        }
        joins
    }

    fn check_marks(&self, report: &mut Report) {
        let mut flagged: BTreeSet<NetId> = BTreeSet::new();
        for &(signal, mark) in &self.marks {
            if !self.arms.contains_key(&mark.anchor()) && !self.pins.contains_key(&mark.anchor()) {
                report.add(spot(mark.at), format!("the name {} is on no wire", signal.name));
            }
            let bus = self.arms.get(&mark.at).and_then(|arms| arms.get(&[0, mark.lean()]));
            if mark.is_tap() && !bus.is_some_and(|bus| bus.is_bus && bus.nets.contains(&signal.nets[0])) {
                report.add(spot(mark.at), format!("the tap {} meets no bus that carries it", signal.name));
            }
            flagged.extend(signal.nets.iter().filter(|_| mark.kind == MarkKind::Flag));
        }
        let placement = &self.drawing.placement;
        for (&net, pins) in &placement.nets {
            if !flagged.contains(&net) && !placement.destinations(&[net]).is_empty() {
                let name = &placement.board[net].name;
                report.add(spot(placement.pin(pins[0]).tip), format!("{name} leaves the sheet, but has no flag"));
            }
        }
    }

    fn compare(&self, joins: &[Vec<Conductor<'a>>], report: &mut Report) {
        let (placement, board) = (&self.drawing.placement, self.drawing.placement.board);
        let (group_of, _) = separate_components(joins);
        // What each group of conductors is said to be, by the first pin or name found on it.
        let mut claims: BTreeMap<usize, (String, String)> = BTreeMap::new();
        let mut claim = |at: Point, signal: String, pin_or_name: String, report: &mut Report| {
            let (first, by) =
                claims.entry(group_of[&Conductor::Across(at)]).or_insert((signal.clone(), pin_or_name.clone()));
            if *first != signal {
                report.add(spot(at), format!("{pin_or_name} is joined to {by}, which the netlist keeps apart"));
            }
        };
        for (&tip, pins) in &self.pins {
            for &pin in pins {
                let name = self.pin_name(pin);
                match board.connection(pin).net().filter(|&net| !board[net].unused) {
                    Some(net) => claim(tip, board[net].name.clone(), format!("{name} ({})", board[net].name), report),
                    None if self.arms.contains_key(&tip) => {
                        report.add(spot(tip), format!("{name} should take no wire"))
                    }
                    None => claim(tip, name.clone(), name, report),
                }
            }
        }
        for (signal, mark) in &self.marks {
            let words = if signal.is_bus { format!("bus {}", signal.name) } else { signal.name.clone() };
            claim(mark.anchor(), words.clone(), format!("the name {words}"), report);
        }

        let named: BTreeSet<Point> = self.marks.iter().map(|(_, mark)| mark.anchor()).collect();
        for (&net, pins) in &placement.nets {
            let group = |pin: PinRef| group_of[&Conductor::Across(placement.pin(pin).tip)];
            for &pin in pins {
                let (tip, name) = (placement.pin(pin).tip, self.pin_name(pin));
                if !self.arms.contains_key(&tip) && !named.contains(&tip) && self.pins[&tip].len() == 1 {
                    report.add(
                        spot(tip),
                        format!("{name} is loose; it needs room for a wire or the name {}", board[net].name),
                    );
                } else if group(pin) != group(pins[0]) {
                    report.add(
                        spot(tip),
                        format!("{name} is not joined to {}, as {} should be", self.pin_name(pins[0]), board[net].name),
                    );
                }
            }
        }
    }
}
