//! A cheap first look at a fault: it strikes a running, healthy board just before the busiest few
//! lines of the picture. That misses whatever needs a frame to show, so it only sets the order of trials.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Look, Symptom};
use crate::bench::{Halt, Picture, Session, perform};
use crate::circuit::sim::{Circuit, Engine, Fault, Reference, State};

const BAND_LINES: usize = 10;
/// No board starts work on a line sooner than this before it is shown.
const LEAD_LINES: u32 = 2;
/// About the cost of half a trial.
const QUICK_TRIALS_AT_ONCE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuickTrial {
    pub changed: bool,
    pub symptoms: Vec<Symptom>,
}

/// `session` is healthy, and `look` is its frame 0.
pub fn quick_trials(session: &mut Session, look: &Look, faults: &[Fault]) -> Result<Vec<QuickTrial>, Halt> {
    let (rows, top) = (look.busiest_rows(BAND_LINES), session.rig.screen().lines.start);
    let lines = (top + rows.start as u32).saturating_sub(LEAD_LINES)..top + rows.end as u32 + 1;
    let band = Band { start: session.line(0, lines.start)?.recording.start, session, rows, lines };
    let (healthy, pulses) =
        band.look(&[]).ok_or_else(|| Halt::Unrunnable("the healthy board does not settle".into()))?;
    let quick_trial = |fault: &Fault| {
        let faulty = band.look(&[*fault]).filter(|&(_, found)| found == pulses).map(|(look, _)| look);
        let symptoms = healthy.symptoms(faulty.as_ref()).into_iter().map(|(symptom, _)| symptom).collect();
        QuickTrial { changed: faulty.as_ref() != Some(&healthy), symptoms }
    };
    Ok(faults.iter().map(quick_trial).collect())
}

struct Band<'a> {
    session: &'a Session,
    /// Of the picture.
    rows: Range<usize>,
    /// What must be simulated to draw them.
    lines: Range<u32>,
    start: State,
}

impl Band<'_> {
    /// The band, and the monitor's count of sync pulses. `None` if the circuit oscillates.
    fn look(&self, faults: &[Fault]) -> Option<(Look, u32)> {
        let (board, screen) = (self.session.board, self.session.rig.screen());
        let circuit = Arc::new(Circuit::new(board, faults));
        let (picture, pulses) = self.draw(&circuit, &self.start)?;
        let backdrop =
            self.session.rig.without_sprites(&self.start).and_then(|bare| Some(self.draw(&circuit, &bare)?.0));
        Some((Look::new(&screen, picture, backdrop), pulses))
    }

    fn draw(&self, circuit: &Arc<Circuit>, start: &State) -> Option<(Picture, u32)> {
        let (rig, scene) = (self.session.rig, self.session.scene());
        let mut engine = Reference::new(circuit, &Reference::power_up(circuit, start).ok()?);
        self.lines.clone().try_for_each(|line| perform(&mut engine, &rig.line(scene, 0, line))).ok()?;
        let whole = Picture::read(rig, rig.screen().layers[0], &engine);
        Some((whole.rows(self.rows.clone()), engine.register(rig.sync()?.0)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NextTrial {
    Quick(Vec<Fault>),
    Full(Fault),
}

/// What a search should do next, so that the likely suspects come first and every fault is tried in the end.
pub fn next_trial(
    faults: &[Fault],
    tried: &HashSet<Fault>,
    tried_quickly: &HashMap<Fault, QuickTrial>,
    seen: &[Symptom],
) -> Option<NextTrial> {
    let untried = || faults.iter().copied().filter(|fault| !tried.contains(fault));
    let known = || untried().filter_map(|fault| Some((fault, tried_quickly.get(&fault)?)));
    let shared =
        |quick_trial: &QuickTrial| seen.iter().filter(|symptom| quick_trial.symptoms.contains(symptom)).count();
    let best = known().min_by_key(|(_, quick_trial)| {
        (seen.len() - shared(quick_trial), !quick_trial.changed, quick_trial.symptoms.len())
    });
    let unknown: Vec<Fault> =
        untried().filter(|fault| !tried_quickly.contains_key(fault)).take(QUICK_TRIALS_AT_ONCE).collect();
    match best {
        Some((fault, quick_trial)) if unknown.is_empty() || (!seen.is_empty() && shared(quick_trial) == seen.len()) => {
            Some(NextTrial::Full(fault))
        }
        _ => (!unknown.is_empty()).then_some(NextTrial::Quick(unknown)),
    }
}
