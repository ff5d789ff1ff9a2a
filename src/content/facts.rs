//! Holding what the prose says of a moment against the simulation.
//!
//! A fact is `NETS=VALUE` at the link's dot; `rises(NET)=N` or `falls(NET)=N` over its line; `slots=`, `dropped=` or
//! a figure such as `mode3_dots=` from the line's summary; or `packages(1..6)=N`, the chips fitted on those sheets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::figure::range;
use super::{Reference, chips};
use crate::bench::{LineRecording, Session};
use crate::link::{Link, Page};
use crate::package::Package;
use crate::probe::runs::runs;

/// Keeps a session for each scene, and each line recorded.
#[derive(Default)]
pub struct Checker {
    sessions: BTreeMap<String, Session>,
    lines: BTreeMap<(String, u32, u32), Arc<LineRecording>>,
}

/// The part of a link that decides what is simulated.
fn setup(link: &Link) -> String {
    let kept = Link {
        board: link.board,
        page: Page::Board,
        scene: link.scene,
        faults: link.faults.clone(),
        ..link.adjustments()
    };
    kept.to_string()
}

impl Checker {
    pub fn session(&mut self, link: &Link) -> &mut Session {
        let start = || Session::new(link.board.unwrap(), link.builtin_scene().unwrap(), &link.faults).unwrap();
        self.sessions.entry(setup(link)).or_insert_with(start)
    }

    pub fn line(&mut self, link: &Link) -> Arc<LineRecording> {
        let key = (setup(link), link.frame, link.line.expect("a link with a line"));
        if !self.lines.contains_key(&key) {
            let recorded = self.session(link).line(key.1, key.2).unwrap();
            self.lines.insert(key.clone(), Arc::new(recorded));
        }
        self.lines[&key].clone()
    }

    /// Says what is wrong with each fact that does not hold.
    pub fn check(&mut self, reference: &Reference) -> Vec<String> {
        let first = reference.link.line.unwrap_or(0);
        let mut wrong: Vec<String> = vec![];
        for line in first..=reference.last_line.unwrap_or(first) {
            let link = Link { line: Some(line), ..reference.link.clone() };
            let failures =
                reference.facts.split_whitespace().filter_map(|fact| Some((fact, self.fact(&link, fact).err()?)));
            wrong.extend(failures.map(|(fact, why)| format!("{link}: not {fact}: {why}")));
        }
        wrong
    }

    fn fact(&mut self, link: &Link, fact: &str) -> Result<(), String> {
        let board = link.board.ok_or("the link has no board")?;
        let (subject, claim) = fact.rsplit_once('=').ok_or("it has no =")?;
        let claimed: Vec<u32> = match claim.strip_prefix("0x") {
            Some(hex) => vec![u32::from_str_radix(hex, 16).map_err(|error| error.to_string())?],
            None => range(claim)?.collect(),
        };
        let found: Vec<u32> = match subject.strip_suffix(')').and_then(|call| call.split_once('(')) {
            Some(("packages", sheets)) => vec![packages(board, sheets)?],
            Some((edge @ ("rises" | "falls"), net)) => {
                let (line, nets) = (self.line(link), board.bus(net)?);
                let course = runs(&line, &nets, 0..2 * board.timing.dots);
                let mut before = u32::from(line.recording.start.levels[nets[0].index()].is_high());
                let arrivals = course.iter().filter(|run| std::mem::replace(&mut before, run.value) != run.value);
                vec![arrivals.filter(|run| run.value == u32::from(edge == "rises")).count() as u32]
            }
            _ if board.bus(subject).is_ok() => return self.value(link, board, subject, &claimed),
            _ => {
                let summary = link
                    .board
                    .unwrap()
                    .family
                    .unwrap()
                    .summarise(self.session(link), link.frame, link.line.unwrap())
                    .unwrap();
                match subject {
                    "slots" => summary.slots,
                    "dropped" => summary.dropped,
                    _ => vec![*summary.figures.get(subject).ok_or("there is no such net or figure")?],
                }
            }
        };
        if found == claimed { Ok(()) } else { Err(format!("it is {found:?}")) }
    }

    fn value(&mut self, link: &Link, board: &Package, names: &str, claimed: &[u32]) -> Result<(), String> {
        let (line, nets, half) = (self.line(link), board.bus(names)?, link.half.ok_or("the link has no dot")?);
        let found = line.recording.word(&nets, line.at_half(half));
        if claimed == [found] {
            return Ok(());
        }
        let mut times = runs(&line, &nets, 0..line.halves());
        times.retain(|run| claimed == [run.value]);
        let nearest = times.iter().min_by_key(|run| run.halves.start.abs_diff(half));
        let dots = nearest.map(|run| f64::from(run.halves.start) / 2.0..f64::from(run.halves.end) / 2.0);
        Err(format!("it is {found} ({found:#X}); the nearest dots at which it holds are {dots:?}"))
    }
}

fn packages(board: &Package, sheets: &str) -> Result<u32, String> {
    let sheets = range::<u32>(sheets)?.filter_map(|number| board.sheet(&number.to_string()));
    let fitted: BTreeSet<_> = sheets.flat_map(|sheet| chips::on_sheet(board, sheet)).collect();
    Ok(chips::count_fitted(board, fitted) as u32)
}
