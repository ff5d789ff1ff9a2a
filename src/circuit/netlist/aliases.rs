//! `aliases.json`: the names that earlier releases gave to chips, pins and nets.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use super::ranges::{expand_names, pair_names};
use crate::circuit::parts::{self, Part};

/// Marks a section or a pin that has no counterpart today.
pub const NOTHING: &str = "-";

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AliasFile {
    #[serde(rename = "$schema", default)]
    _schema: Option<String>,
    #[serde(rename = "version")]
    _version: u32,
    /// The old name of a chip, and its name today. Its pins and sections are the same.
    #[serde(default)]
    chips: BTreeMap<String, String>,
    /// By its old name, a chip whose sections or pins are now elsewhere.
    #[serde(default)]
    moved: BTreeMap<String, MovedEntry>,
    /// Old net names, and for each the net or `CHIP.PIN` that it is today. Both sides take commas and ranges.
    #[serde(default)]
    nets: BTreeMap<String, String>,
    #[serde(default)]
    gone: Vec<Gone>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct MovedEntry {
    /// The type that it had.
    part: String,
    /// Each section that was in use, and where it is today: `"A": "8B.C"`, or `"A": "1M"` for section A, or `-`.
    sections: BTreeMap<String, String>,
    /// The pins that did not keep their place in the section: `"1": "8B.10"`, or `-`. Both sides take commas and
    /// ranges.
    #[serde(default)]
    pins: BTreeMap<String, String>,
}

/// Names of chips or nets that the real board never had.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Gone {
    chips: Option<String>,
    nets: Option<String>,
    /// A short sentence on what the board has in their place.
    pub says: String,
    /// The place to open: a chip, or `net:NAME`.
    pub nearest: String,
}

#[derive(Debug)]
pub enum Alias<T> {
    Renamed(String),
    Moved(T),
    Gone(Gone),
}

#[derive(Debug)]
pub struct Moved {
    pub part: &'static Part,
    pub sections: BTreeMap<usize, String>,
    /// By section and index among its pins.
    pub pins: BTreeMap<(usize, usize), String>,
}

/// By old name, in lower case. Each is followed when it is asked for, so one that leads nowhere stops nothing else.
#[derive(Debug, Default)]
pub struct Aliases {
    pub chips: HashMap<String, Alias<Moved>>,
    pub nets: HashMap<String, Alias<std::convert::Infallible>>,
}

impl AliasFile {
    /// Every list of old names.
    pub fn lists(&self) -> impl Iterator<Item = &String> {
        let gone = self.gone.iter().flat_map(|gone| gone.chips.iter().chain(&gone.nets));
        self.nets.keys().chain(self.moved.values().flat_map(|entry| entry.pins.keys())).chain(gone)
    }
}

impl Aliases {
    pub fn new(file: AliasFile) -> Result<Self, String> {
        let mut aliases = Self::default();
        for (old, new) in file.chips {
            add(&mut aliases.chips, &old, Alias::Renamed(new))?;
        }
        for (old, entry) in file.moved {
            let moved = Moved::new(entry).map_err(|cause| format!("{old}: {cause}"))?;
            add(&mut aliases.chips, &old, Alias::Moved(moved))?;
        }
        for (old, new) in pair_names(&file.nets)? {
            add(&mut aliases.nets, &old, Alias::Renamed(new))?;
        }
        for gone in &file.gone {
            let listed = |names: &Option<String>| names.as_deref().map_or(Ok(vec![]), expand_names);
            listed(&gone.chips)?.iter().try_for_each(|old| add(&mut aliases.chips, old, Alias::Gone(gone.clone())))?;
            listed(&gone.nets)?.iter().try_for_each(|old| add(&mut aliases.nets, old, Alias::Gone(gone.clone())))?;
        }
        Ok(aliases)
    }
}

fn add<T>(table: &mut HashMap<String, T>, old: &str, alias: T) -> Result<(), String> {
    table.insert(old.to_ascii_lowercase(), alias).map_or(Ok(()), |_| Err(format!("{old} is listed twice")))
}

impl Moved {
    fn new(entry: MovedEntry) -> Result<Self, String> {
        let part = parts::find(&entry.part).ok_or_else(|| format!("there is no part type {}", entry.part))?;
        let mut moved = Self { part, sections: BTreeMap::new(), pins: BTreeMap::new() };
        for (letter, new) in entry.sections {
            moved.sections.insert(part.section(&letter)?, new);
        }
        for (old, new) in pair_names(&entry.pins)? {
            let pin = moved.find_pin(&old).ok_or_else(|| format!("its listed sections have no pin {old}"))?;
            moved.pins.insert(pin, new);
        }
        Ok(moved)
    }

    pub fn find_pin(&self, name: &str) -> Option<(usize, usize)> {
        self.part.find_pin(self.sections.keys().copied(), name)
    }
}
