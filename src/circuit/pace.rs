//! The choice of delays and of crystal.

use serde::{Deserialize, Serialize};

use super::netlist::Timing;

pub const CRYSTALS: std::ops::RangeInclusive<u32> = 1..=1_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Grade {
    /// Every part takes one step
    #[default]
    Unit,
    /// Each part takes its typical time
    Typical,
    /// Each part takes the longest time that its maker allows
    Worst,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Unit, Self::Typical, Self::Worst];

    pub fn name(self) -> &'static str {
        ["unit", "typical", "worst"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|grade| grade.name() == name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    pub grade: Grade,
    /// In place of the board's own.
    pub crystal_hz: Option<u32>,
}

impl Pace {
    /// Another crystal means nothing with unit delays, so it brings typical ones unless others are named.
    pub fn new(grade: Option<Grade>, crystal_hz: Option<u32>) -> Self {
        let grade = grade.unwrap_or(if crystal_hz.is_some() { Grade::Typical } else { Grade::Unit });
        Self { grade, crystal_hz: crystal_hz.filter(|_| grade != Grade::Unit) }
    }

    pub fn is_real(self) -> bool {
        self.grade != Grade::Unit
    }

    /// For what makes sense only in nanoseconds.
    pub fn or_typical(self) -> Self {
        if self.is_real() { self } else { Self::new(Some(Grade::Typical), None) }
    }

    pub fn timing(self, own: Timing) -> Timing {
        Timing { crystal_hz: self.crystal_hz.unwrap_or(own.crystal_hz), has_real_delays: self.is_real(), ..own }
    }
}

impl Timing {
    /// With real delays, every edge is this far from the next.
    pub fn edge_picoseconds(&self) -> u64 {
        let hertz = u64::from(self.crystal_hz);
        (500_000_000_000 + hertz / 2) / hertz
    }
}
