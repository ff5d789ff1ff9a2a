//! `delays=` and `crystal=`.

use super::Link;
use crate::circuit::pace::{CRYSTALS, Grade, Pace};

pub(super) fn crystal(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|hertz| CRYSTALS.contains(hertz))
}

impl Link {
    pub fn pace(&self) -> Pace {
        Pace::new(self.param("delays").and_then(Grade::named), self.param("crystal").and_then(crystal))
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.set_params("delays", Vec::from_iter(pace.is_real().then(|| pace.grade.name().into())));
        self.set_params("crystal", Vec::from_iter(pace.crystal_hz.map(|hertz| hertz.to_string())));
    }
}
