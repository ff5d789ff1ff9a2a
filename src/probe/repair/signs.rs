//! A board's `symptoms.txt`: what each fault did to the picture when it was tried. It is the same for every visitor,
//! so it is stored. It only decides where the dialogue looks first, so a board can do without it.

use std::collections::{BTreeMap, HashMap};

use super::{Depth, Look, Symptom, Trial, candidates, quick_trials};
use crate::bench::{Halt, Session};
use crate::circuit::netlist::Board;
use crate::circuit::sim::Fault;

pub const FILE: &str = "symptoms.txt";
const HEADING: &str =
    "# Written by `spritescope diagnose --store`. Each line has symptoms, and faults that show them.\n";
const UNCHANGED: &str = "unchanged";
/// The picture changed, but in no way that has a name.
const OTHER: &str = "other";
const LINE_WIDTH: usize = 120;

/// For each fault that was tried, its symptoms, or `None` if it changed nothing.
pub type Signs = HashMap<Fault, Option<Vec<Symptom>>>;

/// Whatever the board does not know is passed over.
pub fn read(board: &Board, text: &str) -> Signs {
    let mut signs = Signs::new();
    for (names, faults) in text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':')) {
        let names: Vec<String> = names.split_whitespace().map(str::to_lowercase).collect();
        let symptoms = Symptom::all().into_iter().filter(|symptom| names.iter().any(|name| name == symptom.id()));
        let symptoms: Option<Vec<Symptom>> = (names != [UNCHANGED]).then(|| symptoms.collect());
        let faults = faults.split_whitespace().flat_map(|fault| Fault::parse(board, fault).unwrap_or_default());
        signs.extend(faults.map(|fault| (fault, symptoms.clone())));
    }
    signs
}

/// Previews every fault. With stuck outputs, a dead chip whose preview shows nothing also gets a whole frame.
pub fn write(session: &mut Session, depth: Depth) -> Result<String, Halt> {
    let board = session.board;
    let look = Look::of(session, 0)?.ok_or_else(|| Halt::Unrunnable("the healthy board gives no picture".into()))?;
    let faults: Vec<Fault> = candidates(board, None, depth);
    let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (&fault, mut preview) in faults.iter().zip(quick_trials(session, &look, &faults)?) {
        if !preview.changed && depth == Depth::StuckOutputs && matches!(fault, Fault::Dead(_)) {
            let trial = Trial::run(board, session.scene(), &look, fault)?;
            preview.changed = trial.picture().as_ref() != Some(&look.picture);
            preview.symptoms = trial.symptoms.iter().map(|&(symptom, _)| symptom).collect();
        }
        preview.symptoms.sort();
        let names = match (preview.changed, &preview.symptoms[..]) {
            (false, _) => UNCHANGED.into(),
            (true, []) => OTHER.into(),
            (true, symptoms) => symptoms.iter().map(|symptom| symptom.id()).collect::<Vec<&str>>().join(" "),
        };
        groups.entry(names).or_default().push(match fault {
            Fault::StuckPin(pin, level) => format!("{}={}", board.pin_text(pin), u8::from(level)),
            _ => fault.text(board),
        });
    }
    let mut lines: Vec<String> = vec![];
    for (names, mut faults) in groups {
        faults.sort();
        let longest = faults.iter().map(String::len).max().unwrap_or(0);
        let each = (LINE_WIDTH.saturating_sub(names.len() + 1) / (longest + 1)).max(1);
        lines.extend(faults.chunks(each).map(|faults| format!("{names}: {}\n", faults.join(" "))));
    }
    Ok(HEADING.to_string() + &lines.concat())
}
