//! The drawing rules that a program can judge.

mod clearance;
mod connectivity;

use std::collections::BTreeSet;

use super::block::nets_of_reading;
use super::geometry::{FURTHEST, Point, Spot, spot};
use super::placement::position;
use super::route::hints::Hints;
use super::symbol::unknown_port;
use super::wiring::{Run, Wiring};
use super::{Drawing, Placement};
use crate::circuit::netlist::{Board, SheetId, SymbolId};

/// More than this on one sheet would only hide the first of them.
const MOST_PROBLEMS: usize = 50;

/// What is wrong with a sheet's drawing, a sentence each, with the file to look in.
pub fn check(board: &Board, sheet: SheetId) -> Vec<String> {
    let placement = Placement::new(board, sheet);
    let name = &board[sheet].name;
    let mut problems: Vec<String> =
        board[sheet].symbols.iter().filter_map(|&symbol| misplaced(board, symbol)).collect();
    problems.extend(Hints::new(&placement).err());
    problems.extend(unreadable_hints(board, sheet));
    let mut unusable: Option<String> = None;
    match Wiring::stored(&placement) {
        Ok(wiring) => problems.extend(drawing_problems(&Drawing::with_wiring(placement, wiring))),
        Err(cause) => unusable = Some(format!("{name}.wires.json: {cause}; `spritescope route` writes it")),
    }
    if problems.len() > MOST_PROBLEMS {
        problems.truncate(MOST_PROBLEMS);
        problems.push(format!("has more problems than these {MOST_PROBLEMS}"));
    }
    problems.iter().map(|problem| format!("{name}.json: {problem}")).chain(unusable).collect()
}

fn unreadable_hints(board: &Board, sheet: SheetId) -> impl Iterator<Item = String> {
    let layout = &board[sheet].layout;
    let key_nets = layout.key_nets.iter().filter_map(|names| board.bus(names).err());
    let readings = layout.captions.iter().flat_map(|caption| caption.readings.iter().flatten());
    let readings = readings.filter_map(|reading| nets_of_reading(board, reading).err());
    key_nets.map(|cause| format!("\"key_nets\": {cause}")).chain(readings.map(|cause| format!("\"readings\": {cause}")))
}

fn drawing_problems(drawing: &Drawing) -> Vec<String> {
    let mut report = Report::default();
    clearance::check(drawing, &mut report);
    connectivity::check(drawing, &mut report);
    unmet_hints(drawing, &mut report);
    report.problems
}

fn unmet_hints(drawing: &Drawing, report: &mut Report) {
    let layout = &drawing.placement.board[drawing.placement.sheet].layout;
    let runs = || drawing.runs.iter().map(|(_, run)| run);
    let marked: BTreeSet<Point> = runs().flat_map(|run| &run.marks).map(|mark| mark.at).collect();
    let wired: BTreeSet<Point> = runs().flat_map(Run::steps).flat_map(<[Point; 2]>::from).collect();
    for (net, &at) in &layout.flags {
        if !marked.contains(&at) {
            report.add(spot(at), format!("there is no room for the flag of {net}, or no way to it"));
        }
    }
    for (net, at) in layout.via.iter().flat_map(|(net, points)| points.iter().map(move |&at| (net, at))) {
        if !wired.contains(&at) {
            report.add(spot(at), format!("{net} cannot pass through its \"via\" point"));
        }
    }
}

fn misplaced(board: &Board, id: SymbolId) -> Option<String> {
    let (symbol, name) = (&board[id], symbol_name(board, id));
    if position(board, id).is_none() {
        return Some(format!("{name} needs an \"at\" within {FURTHEST} steps of the origin"));
    }
    unknown_port(symbol.unit, &symbol.hints).map(|port| format!("{name} has no port {port}, which its \"draw\" lists"))
}

fn symbol_name(board: &Board, id: SymbolId) -> String {
    let chip = &board[board[id].chip];
    match chip.part.units.len() {
        1 => chip.name.clone(),
        _ => format!("{} unit {}", chip.name, char::from(b'A' + board[id].section as u8)),
    }
}

/// Each problem once, at the first place where it was seen.
#[derive(Default)]
struct Report {
    seen: BTreeSet<String>,
    problems: Vec<String>,
}

impl Report {
    /// With one more than is shown, which tells that there are more.
    fn is_full(&self) -> bool {
        self.problems.len() > MOST_PROBLEMS
    }

    fn add(&mut self, at: Spot, problem: String) {
        let [x, y] = at.map(|coordinate| coordinate.round() as i32);
        if !self.is_full() && self.seen.insert(problem.clone()) {
            self.problems.push(format!("at {x},{y}: {problem}"));
        }
    }
}
