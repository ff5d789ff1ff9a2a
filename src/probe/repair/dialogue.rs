//! Repair as a dialogue: each reading of a logic probe reweighs the suspects, and picks the next pin.

use serde::{Deserialize, Serialize};

use super::effects::{Effect, Effects};
use super::signs::{self, Signs};
use super::{Depth, Reading, Survey, Symptom, candidates, chip_at_fault};
use crate::bench::Bench;
use crate::circuit::netlist::{Board, ChipId, Evidence, NetId, PinRef, SheetId};
use crate::circuit::sim::Fault;
use crate::probe::depends_on_data;

/// A net that carries a game's data is asked about only if it rises this often in a frame. It then pulses whatever
/// the picture is, so long as there are sprites and scenery in it.
const BRISK_RISES: f64 = 100.0;
/// One way for one output to stick, beside a chip that is dead altogether.
const STUCK_ODDS: f32 = 0.12;
/// The chance of a reading that nothing explains, such as a slip of the probe.
const SLIP: f32 = 0.003;
/// The chance that a net next to a fault is not as [`Effects`] has it. It falls with the distance.
const SURPRISE: f32 = 0.12;
/// The dialogue ends when one chip has this share of the weight, or no pin would give this many bits.
const SURE: f32 = 0.92;
const LEAST_GAIN: f32 = 0.012;
/// A chip is listed while it has this share of the leader's weight.
const LISTED: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Low,
    High,
    Pulsing,
    Unreachable,
}

impl Answer {
    pub const ALL: [Self; 4] = [Self::High, Self::Low, Self::Pulsing, Self::Unreachable];

    pub fn word(self) -> &'static str {
        ["low", "high", "pulsing", "unreachable"][self as usize]
    }

    /// A floating net counts as the level that a gate reads on it.
    pub fn on(survey: &Survey, net: NetId) -> Self {
        match survey[net] {
            activity if activity.reading == Reading::Pulsing => Self::Pulsing,
            activity if activity.high_share > 0.5 => Self::High,
            _ => Self::Low,
        }
    }
}

/// A pin and what the repairer found there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Probed {
    pub pin: PinRef,
    pub answer: Answer,
}

impl Probed {
    /// `7D.11=high`.
    pub fn parse(board: &Board, text: &str) -> Result<Self, String> {
        let forms = || format!("reading “{text}”: write CHIP.PIN=high, low, pulsing or unreachable");
        let (pin, word) = text.rsplit_once('=').ok_or_else(forms)?;
        let answer = Answer::ALL.into_iter().find(|answer| answer.word().eq_ignore_ascii_case(word.trim()));
        let pin = board.names().pin(pin).map_err(|miss| format!("reading “{text}”: {miss}"))?;
        Ok(Self { pin, answer: answer.ok_or_else(forms)? })
    }

    pub fn text(self, board: &Board) -> String {
        format!("{}={}", board.pin_text(self.pin), self.answer.word())
    }
}

/// All that the repairer has said.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub symptoms: Vec<Symptom>,
    /// The sheet to which the suspects are kept.
    pub sheet: Option<SheetId>,
    pub readings: Vec<Probed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// The pin to probe, and what a healthy board shows there. `None` when the dialogue is over.
    pub next: Option<(PinRef, Answer)>,
    /// Likeliest first, each with its share of the weight.
    pub suspects: Vec<(ChipId, f32)>,
}

struct Chip {
    id: ChipId,
    distances: Vec<u8>,
    /// Each with the nets that it changes, in order.
    faults: Vec<(Fault, Vec<(NetId, Effect)>)>,
}

/// The chances of low, high and pulsing.
type Odds = [f32; 3];

pub struct Dialogue {
    board: &'static Bench,
    pub(super) survey: Survey,
    pub(super) depends_on_data: Vec<bool>,
    signs: Signs,
    chips: Vec<Chip>,
}

impl Dialogue {
    /// `survey` is of the healthy board's demonstration scene, and `signs` is the text of [`signs::FILE`].
    pub fn new(board: &'static Bench, survey: Survey, signs: &str) -> Self {
        let (effects, mut faults) = (Effects::new(board, &survey), candidates(board, None, Depth::StuckOutputs));
        faults.sort_by_key(|&fault| chip_at_fault(board, fault));
        let chip = |faults: &[Fault]| {
            let id = chip_at_fault(board, faults[0])?;
            let faults = faults.iter().map(|&fault| (fault, effects.of(fault))).collect();
            Some(Chip { id, distances: effects.distances(id), faults })
        };
        let chips = faults.chunk_by(|&a, &b| chip_at_fault(board, a) == chip_at_fault(board, b)).filter_map(chip);
        let (depends_on_data, signs) = (depends_on_data(board), signs::read(board, signs));
        Self { board, chips: chips.collect(), survey, depends_on_data, signs }
    }

    pub fn board(&self) -> &'static Bench {
        self.board
    }

    pub(super) fn rises_in_a_frame(&self, net: NetId) -> f64 {
        let timing = self.board.timing;
        f64::from(self.survey[net].hertz) * timing.dots_before(1, 0) as f64 / timing.dots_per_second()
    }

    /// Whether a logic probe reads the same there whatever the game shows. Probes differ on mere spikes.
    pub fn can_ask(&self, net: NetId) -> bool {
        match (self.depends_on_data[net.index()], self.survey[net]) {
            (true, _) => self.rises_in_a_frame(net) >= BRISK_RISES,
            (false, activity) => activity.reading == Reading::Pulsing || !activity.glitches,
        }
    }

    /// A pin of a real chip on this net, at a position that the drawings give if there is one.
    pub(super) fn pin_on(&self, net: NetId, case: &Case) -> Option<PinRef> {
        let chip = |pin: &PinRef| &self.board[self.board[pin.symbol].chip];
        let pins = self.board[net].drivers.iter().chain(&self.board[net].loads).copied();
        let is_new = |pin: &PinRef| case.readings.iter().all(|reading| reading.pin != *pin);
        let pins = pins.filter(|pin| chip(pin).is_logic() && !chip(pin).empty).filter(is_new);
        pins.min_by_key(|pin| chip(pin).provenance.designator != Evidence::Documented)
    }

    /// How well a fault explains the symptoms.
    fn fit(&self, chip: ChipId, fault: Fault, seen: &[Symptom]) -> f32 {
        let fit = |symptom: &Symptom| match (self.signs.get(&fault), self.signs.get(&Fault::Dead(chip))) {
            (Some(Some(shown)), _) if shown.contains(symptom) => 1.0,
            // A preview is short, so what the whole chip's death shows counts too.
            (None, Some(Some(shown))) if shown.contains(symptom) => 0.6,
            (_, Some(Some(shown))) if shown.contains(symptom) => 0.2,
            (_, Some(None)) => 0.015,
            _ => 0.03,
        };
        seen.iter().map(fit).product()
    }

    fn odds(&self, net: NetId, distance: u8, effect: Option<Effect>) -> Odds {
        let healthy = Answer::on(&self.survey, net);
        let share = self.survey[net].high_share.clamp(0.1, 0.9);
        // A net that pulses rarely is the likelier to miss its moment, and then rests where it mostly was.
        let rarity = if healthy == Answer::Pulsing && (share == 0.1 || share == 0.9) { 2.5 } else { 1.0 };
        let surprise = if distance == u8::MAX { SLIP } else { SLIP + rarity * SURPRISE / f32::from(distance + 1) };
        let doubt = if distance == 0 { SLIP } else { 0.03 };
        match (effect, healthy) {
            (Some(Effect::Low), _) => [1.0 - 2.0 * doubt, doubt, doubt],
            (Some(Effect::High), _) => [doubt, 1.0 - 2.0 * doubt, doubt],
            (Some(Effect::Frozen), _) => [0.48, 0.48, 0.04],
            (Some(Effect::Moving), _) => [0.3, 0.3, 0.4],
            (None, Answer::Pulsing) => [surprise * (1.0 - share), surprise * share, 1.0 - surprise],
            (None, Answer::High) => [surprise / 2.0, 1.0 - surprise, surprise / 2.0],
            (None, _) => [1.0 - surprise, surprise / 2.0, surprise / 2.0],
        }
    }

    /// For each chip, a weight for each of its faults. They add up to 1.
    fn weights(&self, case: &Case, readings: &[(NetId, Answer)]) -> Vec<Vec<f32>> {
        let weigh = |chip: &Chip, (fault, effects): &(Fault, Vec<(NetId, Effect)>)| {
            let in_scope = case.sheet.is_none_or(|sheet| self.board.sheets_of_chip(chip.id).contains(&sheet));
            let odds = if matches!(fault, Fault::Dead(_)) { 1.0 } else { STUCK_ODDS };
            let chance = |&(net, answer): &(NetId, Answer)| {
                let effect = effects.binary_search_by_key(&net, |&(net, _)| net).ok().map(|at| effects[at].1);
                f64::from(self.odds(net, chip.distances[net.index()], effect)[answer as usize])
            };
            let before = f32::from(in_scope) * odds * self.fit(chip.id, *fault, &case.symptoms);
            f64::from(before) * readings.iter().map(chance).product::<f64>()
        };
        let weights: Vec<Vec<f64>> =
            self.chips.iter().map(|chip| chip.faults.iter().map(|fault| weigh(chip, fault)).collect()).collect();
        let total = weights.iter().flatten().sum::<f64>().max(f64::MIN_POSITIVE);
        weights.iter().map(|faults| faults.iter().map(|weight| (weight / total) as f32).collect()).collect()
    }

    /// For each net, the bits that its reading would give about which chip is at fault.
    fn gains(&self, weights: &[Vec<f32>], nets: &[NetId]) -> Vec<f32> {
        let spread = |odds: Odds| -> f32 {
            let total: f32 = odds.iter().sum();
            odds.iter().filter(|&&chance| chance > 0.0).map(|chance| chance * (total / chance).log2()).sum()
        };
        let (mut overall, mut within) = (vec![[0.0; 3]; nets.len()], vec![0.0; nets.len()]);
        for (chip, weights) in self.chips.iter().zip(weights) {
            let total: f32 = weights.iter().sum();
            if total < 1e-5 {
                continue;
            }
            let plain = |net: NetId| self.odds(net, chip.distances[net.index()], None);
            let mut odds: Vec<Odds> = nets.iter().map(|&net| plain(net).map(|chance| chance * total)).collect();
            for ((_, effects), weight) in chip.faults.iter().zip(weights) {
                for &(net, effect) in effects {
                    let Ok(at) = nets.binary_search(&net) else { continue };
                    let (plain, changed) = (plain(net), self.odds(net, chip.distances[net.index()], Some(effect)));
                    (0..3).for_each(|answer| odds[at][answer] += weight * (changed[answer] - plain[answer]));
                }
            }
            for (at, odds) in odds.into_iter().enumerate() {
                (0..3).for_each(|answer| overall[at][answer] += odds[answer]);
                within[at] += spread(odds);
            }
        }
        overall.into_iter().zip(within).map(|(overall, within)| spread(overall) - within).collect()
    }

    pub fn advise(&self, case: &Case) -> Advice {
        let taken = case.readings.iter().filter(|reading| reading.answer != Answer::Unreachable);
        let on_net = |reading: &Probed| Some((self.board.connection(reading.pin).net()?, reading.answer));
        let readings: Vec<(NetId, Answer)> = taken.filter_map(on_net).filter(|&(net, _)| self.can_ask(net)).collect();
        let weights = self.weights(case, &readings);
        let mut suspects: Vec<(ChipId, f32)> =
            self.chips.iter().zip(&weights).map(|(chip, weights)| (chip.id, weights.iter().sum())).collect();
        suspects.sort_by(|a, b| b.1.total_cmp(&a.1));
        let lead = suspects.first().map_or(0.0, |&(_, share)| share);
        suspects.retain(|&(_, share)| share > LISTED * lead);
        if lead >= SURE {
            return Advice { next: None, suspects: suspects[..1].to_vec() };
        }
        let is_open = |&net: &NetId| self.can_ask(net) && readings.iter().all(|&(known, _)| known != net);
        let nets: Vec<NetId> = self.board.net_ids().filter(is_open).collect();
        let useful = nets.iter().zip(self.gains(&weights, &nets)).filter(|&(_, gain)| gain >= LEAST_GAIN);
        let asked = useful.filter_map(|(&net, gain)| Some((gain, self.pin_on(net, case)?, net)));
        let next = asked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pin, net)| (pin, Answer::on(&self.survey, net)));
        Advice { next, suspects }
    }
}
