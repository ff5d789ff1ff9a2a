//! A net or a bus as a figure shows it: a label, a value, and its course along a line.

use crate::circuit::netlist::NetId;
use crate::link::Selection;
use crate::package::Package;
use crate::probe::analyser::{Radix, Signal};
use crate::probe::runs::Run;

/// In pixels.
const PULSE_PITCH: u32 = 5;
const DIGIT_WIDTH: u32 = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    pub label: String,
    /// As they were written.
    pub names: String,
    /// Least significant first. Never empty.
    pub nets: Vec<NetId>,
    radix: Radix,
}

impl Probe {
    /// `[label=]nets[:hex|:bin]`. The nets are written as for the analyser, or with commas between them.
    pub(super) fn parse(board: &Package, text: &str) -> Result<Self, String> {
        let (text, radix) = match text.trim().rsplit_once(':') {
            Some((text, "hex")) => (text, Radix::Hexadecimal),
            Some((text, "bin")) => (text, Radix::Binary),
            _ => (text.trim(), Radix::Decimal),
        };
        let (label, names) = text.split_once('=').unwrap_or((text, text));
        let nets = Signal::parse(board, &names.replace(',', "+"))?.nets;
        Ok(Self { label: label.replace('\'', "’"), names: names.into(), nets, radix })
    }

    /// With a long list of names cut down to its two ends.
    pub(super) fn briefly(self) -> Self {
        match self.names.split(',').collect::<Vec<&str>>()[..] {
            [first, _, _, .., last] => Self { label: format!("{first} … {last}"), ..self },
            _ => self,
        }
    }

    pub(super) fn in_each_radix(&self) -> impl Iterator<Item = Self> {
        [Radix::Decimal, Radix::Hexadecimal, Radix::Binary].into_iter().map(|radix| Self { radix, ..self.clone() })
    }

    /// The width in pixels that a track needs for its pulses to stand apart, or for its usual value to be written in.
    pub fn room_needed(&self, runs: &[Run]) -> u32 {
        let length = |run: &Run| run.halves.end - run.halves.start;
        let (whole, inner) = (runs.iter().map(length).sum::<u32>(), runs.get(1..runs.len().max(1) - 1).unwrap_or(&[]));
        let needed = if self.nets.len() == 1 {
            inner.windows(2).map(|pair| length(&pair[0]) + length(&pair[1])).min().map(|period| (PULSE_PITCH, period))
        } else {
            let mut lengths: Vec<u32> = inner.iter().map(length).collect();
            lengths.sort_unstable();
            let digits = inner.iter().map(|run| self.text(run.value).len() as u32).max().unwrap_or(0);
            lengths.get(lengths.len() / 2).map(|&usual| (DIGIT_WIDTH * digits + 2, usual))
        };
        needed.map_or(0, |(pixels, halves)| pixels * whole / halves)
    }

    /// The level at which a lone net does its work, going by its name. A bus has none.
    pub fn active_level(&self) -> Option<u32> {
        (self.nets.len() == 1).then(|| u32::from(!self.names.starts_with('/') && !self.names.ends_with("_n")))
    }

    pub fn text(&self, value: u32) -> String {
        self.radix.write(value, self.nets.len())
    }

    /// Whether one of its nets is selected, or is driven by a chip that is.
    pub fn is_lit(&self, board: &Package, selection: &Selection) -> bool {
        let driven =
            |net: NetId| board[net].drivers.iter().any(|pin| selection.chips.contains(&board[pin.symbol].chip));
        self.nets.iter().any(|&net| selection.nets.contains(&net) || driven(net))
    }
}
