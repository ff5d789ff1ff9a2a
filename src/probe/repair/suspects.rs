//! From a symptom to the chips that can cause it, by trying each fault on a healthy board.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Look, Symptom};
use crate::bench::scene::Scene;
use crate::bench::{Bench, Halt, Picture, Session};
use crate::circuit::netlist::{Board, ChipId, PinRef, SheetId};
use crate::circuit::sim::Fault;
use crate::packing;
use crate::packing::CRC32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    DeadChips,
    /// Dead chips first, and then each output stuck low and stuck high.
    StuckOutputs,
}

/// The faults to try, on one sheet or on all.
pub fn candidates(board: &Board, sheet: Option<SheetId>, depth: Depth) -> Vec<Fault> {
    let in_scope = |&chip: &ChipId| sheet.is_none_or(|sheet| board.sheets_of_chip(chip).contains(&sheet));
    let mut chips: Vec<ChipId> =
        board.chip_ids().filter(|&chip| board[chip].is_logic() && !board[chip].empty).filter(in_scope).collect();
    // Scattered, so that a search stopped early has seen something of every sheet.
    chips.sort_by_key(|&chip| CRC32.checksum(board[chip].name.as_bytes()));
    let wired_output = |&pin: &PinRef| {
        board.pin(pin).0.role.drives() && board.connection(pin).net().is_some_and(|net| !board[net].unused)
    };
    let outputs = chips.iter().filter(|_| depth == Depth::StuckOutputs).flat_map(|&chip| board.pins_of(chip));
    let stuck = outputs.filter(wired_output).flat_map(|pin| [false, true].map(|level| Fault::StuckPin(pin, level)));
    chips.iter().map(|&chip| Fault::Dead(chip)).chain(stuck).collect()
}

/// The chip to blame. For a stuck or bridged net, that is the first chip to drive it.
pub fn chip_at_fault(board: &Board, fault: Fault) -> Option<ChipId> {
    match fault {
        Fault::Dead(chip) => Some(chip),
        Fault::DeadSection(symbol) => Some(board[symbol].chip),
        Fault::StuckPin(pin, _) | Fault::OpenPin(pin) => Some(board[pin.symbol].chip),
        Fault::BadCells(cells) => Some(board[cells.symbol].chip),
        Fault::StuckNet(net, _) | Fault::Bridge(net, _) => board[net].drivers.first().map(|pin| board[pin.symbol].chip),
    }
}

/// One fault, simulated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub fault: Fault,
    pub symptoms: Vec<(Symptom, f32)>,
    /// With its pixels deflated, and its colours taken out and deflated, since a search keeps thousands.
    packed: Option<(Picture, Vec<u8>)>,
}

impl Trial {
    pub fn run(board: &'static Bench, scene: &Arc<Scene>, healthy: &Look, fault: Fault) -> Result<Self, Halt> {
        let look = match Session::new(board, scene.clone(), &[fault]) {
            Err(Halt::Oscillation(..)) => None,
            session => Look::of(&mut session?, 0)?,
        };
        let deflate = |bytes: &[u8]| packing::deflate(bytes, 1);
        let pack = |picture: Picture| {
            let colours = deflate(picture.colours.as_flattened());
            (Picture { pixels: deflate(&picture.pixels), colours: vec![], ..picture }, colours)
        };
        Ok(Self { fault, symptoms: healthy.symptoms(look.as_ref()), packed: look.map(|look| pack(look.picture)) })
    }

    /// `None` if the fault leaves no sync.
    pub fn picture(&self) -> Option<Picture> {
        let (packed, colours) = self.packed.as_ref()?;
        let inflate = |bytes: &[u8]| packing::inflate(bytes, usize::MAX);
        Some(Picture { pixels: inflate(&packed.pixels)?, colours: inflate(colours)?.as_chunks().0.to_vec(), ..*packed })
    }

    /// In percent, by the symptom that fits worst.
    fn fit(&self, seen: &[Symptom]) -> u32 {
        let of =
            |wanted: &Symptom| self.symptoms.iter().find(|(symptom, _)| symptom == wanted).map_or(0.0, |fit| fit.1);
        seen.iter().map(|symptom| (of(symptom) * 20.0).round() as u32 * 5).min().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suspect {
    pub chip: ChipId,
    /// Its fault that fits best, and the index of that fault's trial.
    pub fault: Fault,
    pub trial: usize,
    /// In percent.
    pub fit: u32,
}

/// The chips that can show all of `seen` by one of the faults `among`, best first. Among equals come those that
/// show nothing else, then memories, which are what the published repairs mostly found.
pub fn rank(board: &Board, trials: &[Trial], among: &[Fault], seen: &[Symptom]) -> Vec<Suspect> {
    let among: HashSet<&Fault> = among.iter().collect();
    let merit = |suspect: &Suspect| {
        let others = trials[suspect.trial].symptoms.iter().filter(|(symptom, _)| !seen.contains(symptom)).count();
        let is_memory = board[suspect.chip].part.units.iter().any(|unit| !unit.memories.is_empty());
        (Reverse(suspect.fit), others, !is_memory, suspect.trial)
    };
    let mut best: BTreeMap<ChipId, Suspect> = BTreeMap::new();
    for (index, trial) in trials.iter().enumerate().filter(|(_, trial)| among.contains(&trial.fault)) {
        if let (Some(chip), fit @ 1..) = (chip_at_fault(board, trial.fault), trial.fit(seen)) {
            let suspect = Suspect { chip, fault: trial.fault, trial: index, fit };
            let known = best.entry(chip).or_insert(suspect);
            *known = std::cmp::min_by_key(*known, suspect, merit);
        }
    }
    let mut suspects: Vec<Suspect> = best.into_values().collect();
    suspects.sort_by_key(merit);
    suspects
}
