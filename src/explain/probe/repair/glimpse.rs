//! A cheap first look at a fault: it strikes a running, healthy board just before the busiest few
//! lines of the picture. That misses whatever needs a frame to show, so it only sets the order of trials.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Look, Symptom};
use crate::bench::{Halt, Picture, Session, perform};
use crate::explain::capcom::SCAN_LEAD;
use crate::sim::{Circuit, Engine, Fault, Reference, State};

const BAND_LINES: usize = 10;
/// About the cost of half a trial.
const GLIMPSES_AT_ONCE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glimpse {
    pub changed: bool,
    pub symptoms: Vec<Symptom>,
}

/// `session` is healthy, and `look` is its frame 0.
pub fn glimpses(session: &mut Session, look: &Look, faults: &[Fault]) -> Result<Vec<Glimpse>, Halt> {
    let (rows, top) = (look.busiest_rows(BAND_LINES), session.rig.screen().lines.start);
    let lines = (top + rows.start as u32).saturating_sub(SCAN_LEAD)..top + rows.end as u32 + 1;
    let band = Band { start: session.line(0, lines.start)?.recording.start, session, rows, lines };
    let (healthy, pulses) =
        band.look(&[]).ok_or_else(|| Halt::Unrunnable("the healthy board does not settle".into()))?;
    let glimpse = |fault: &Fault| {
        let faulty = band.look(&[*fault]).filter(|&(_, found)| found == pulses).map(|(look, _)| look);
        let symptoms = healthy.symptoms(faulty.as_ref()).into_iter().map(|(symptom, _)| symptom).collect();
        Glimpse { changed: faulty.as_ref() != Some(&healthy), symptoms }
    };
    Ok(faults.iter().map(glimpse).collect())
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
        let backdrop = board.chip("OAM").and_then(|table| circuit.memory_of(board, table)).and_then(|table| {
            let mut bare = self.start.clone();
            Arc::make_mut(&mut bare.memories[table.0 as usize]).fill(0);
            Some(self.draw(&circuit, &bare)?.0)
        });
        Some((Look::new(&screen, picture, backdrop), pulses))
    }

    fn draw(&self, circuit: &Arc<Circuit>, start: &State) -> Option<(Picture, u32)> {
        let (rig, scene) = (&*self.session.rig, self.session.scene());
        let mut engine = Reference::new(circuit, &Reference::power_up(circuit, start).ok()?);
        self.lines.clone().try_for_each(|line| perform(&mut engine, &rig.line(scene, 0, line))).ok()?;
        let whole = Picture::read(rig, rig.screen().layers[0], &engine);
        Some((whole.rows(self.rows.clone()), engine.register(rig.sync().0)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    Glimpse(Vec<Fault>),
    Try(Fault),
}

/// What a search should do next, so that the likely suspects come first and every fault is tried in the end.
pub fn next_errand(
    faults: &[Fault],
    tried: &HashSet<Fault>,
    glimpsed: &HashMap<Fault, Glimpse>,
    seen: &[Symptom],
) -> Option<Errand> {
    let untried = || faults.iter().copied().filter(|fault| !tried.contains(fault));
    let known = || untried().filter_map(|fault| Some((fault, glimpsed.get(&fault)?)));
    let shared = |glimpse: &Glimpse| seen.iter().filter(|symptom| glimpse.symptoms.contains(symptom)).count();
    let best =
        known().min_by_key(|(_, glimpse)| (seen.len() - shared(glimpse), !glimpse.changed, glimpse.symptoms.len()));
    let unknown: Vec<Fault> = untried().filter(|fault| !glimpsed.contains_key(fault)).take(GLIMPSES_AT_ONCE).collect();
    match best {
        Some((fault, glimpse)) if unknown.is_empty() || (!seen.is_empty() && shared(glimpse) == seen.len()) => {
            Some(Errand::Try(fault))
        }
        _ => (!unknown.is_empty()).then_some(Errand::Glimpse(unknown)),
    }
}
