//! `repairs.json`: repairs that people have published, as faults to try.

use serde::Deserialize;

#[derive(Default, Deserialize)]
pub(super) struct RepairsFile {
    pub repairs: Vec<Repair>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub title: String,
    pub credit: String,
    link: Option<String>,
    pub found: String,
    /// What the simulation gives, and where that differs from the log.
    pub simulated: String,
    pub faults: Vec<String>,
}

impl Repair {
    /// Only a web address, since any other kind could run a script.
    pub fn link(&self) -> Option<&str> {
        self.link.as_deref().filter(|link| link.starts_with("https://") || link.starts_with("http://"))
    }
}
