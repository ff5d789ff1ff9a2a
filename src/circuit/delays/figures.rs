//! Delays as they are written down: the library's for each part, and a board's own in its `delays.json`.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Deserialize;

use super::Ticks;
use crate::circuit::netlist::{Board, ChipId};
use crate::circuit::parts::{self, Part, PartKind, Unit};

const LIBRARY: &str = include_str!("parts.json");
const VERSION: u32 = 1;
/// In nanoseconds.
const LONGEST: f64 = 10_000.0;
const FORMS: &str = "write “INPUTS > OUTPUTS: RISE FALL”, with “on” or “off” before the colon for a three-state \
                     output, or “INPUTS setup: TIME”; worst-case figures may follow a “/”";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(default)]
    groups: Vec<Group>,
}

/// Figures that share a source. A key is one name or several, and its value is rows with `;` between them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    source: String,
    #[serde(default)]
    parts: BTreeMap<String, String>,
    #[serde(default)]
    chips: BTreeMap<String, String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Level,
    On,
    Off,
    Setup,
}

#[derive(Clone)]
pub(super) struct Row {
    action: Action,
    from: Vec<String>,
    to: Vec<String>,
    /// A fall, and a rise.
    pub typical: [Ticks; 2],
    pub worst: [Ticks; 2],
}

pub(super) struct Entry {
    pub rows: Vec<Row>,
    pub source: Arc<str>,
}

pub struct Figures {
    parts: HashMap<&'static str, Entry>,
    chips: HashMap<ChipId, Entry>,
    /// For a part that nothing lists.
    cell: Entry,
    stand_in: Entry,
    wire: Entry,
}

impl Figures {
    /// The library's, and over them those in the text of the board's own file.
    pub fn new(board: &Board, own: Option<&str>) -> Result<Self, String> {
        let estimate =
            |row: &str, source: &str| Row::parse(row).map(|row| Entry { rows: vec![row], source: source.into() });
        let mut figures = Self {
            parts: HashMap::new(),
            chips: HashMap::new(),
            cell: estimate("* > *: 0.5", "An estimate for a cell whose wires are not known")?,
            stand_in: estimate("* > *: 1", "A stand-in, which has no datasheet")?,
            wire: estimate("* > *: 0", "Plain wire")?,
        };
        for text in [Some(LIBRARY), own].into_iter().flatten() {
            figures.add(board.as_built(), text).map_err(|cause| format!("delays.json: {cause}"))?;
        }
        Ok(figures)
    }

    fn add(&mut self, board: &Board, text: &str) -> Result<(), String> {
        let file: File =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
        if file.version != VERSION {
            return Err(format!("it is version {}, and this spritescope reads version {VERSION}", file.version));
        }
        for Group { source, parts, chips } in &file.groups {
            let source: Arc<str> = source.as_str().into();
            let entry = |name: &str, part: &Part, rows: &str| {
                let rows = rows.split(';').filter(|row| !row.trim().is_empty()).map(|row| {
                    Row::parse(row)
                        .and_then(|row| row.checked(part))
                        .map_err(|cause| format!("{name}: “{}”: {cause}", row.trim()))
                });
                rows.collect::<Result<_, _>>().map(|rows| Entry { rows, source: source.clone() })
            };
            for (name, rows) in each_name(parts) {
                let part = parts::find(name).ok_or_else(|| format!("there is no part “{name}”"))?;
                self.parts.insert(part.name, entry(name, part, rows)?);
            }
            for (name, rows) in each_name(chips) {
                let chip = board.chip(name).ok_or_else(|| format!("the board has no chip “{name}”"))?;
                self.chips.insert(chip, entry(name, board[chip].part, rows)?);
            }
        }
        Ok(())
    }

    pub(super) fn of_part(&self, part: &Part) -> &Entry {
        self.parts.get(part.name).unwrap_or(match part.kind {
            PartKind::Cell | PartKind::Package => &self.cell,
            PartKind::StandIn => &self.stand_in,
            PartKind::Resistor | PartKind::Control => &self.wire,
        })
    }

    /// A chip that a reader has swapped for another part loses its own figures.
    pub(super) fn of_chip(&self, board: &Board, chip: ChipId) -> Option<&Entry> {
        self.chips.get(&chip).filter(|_| std::ptr::eq(board[chip].part, board.as_built()[chip].part))
    }
}

fn each_name(entries: &BTreeMap<String, String>) -> impl Iterator<Item = (&str, &str)> {
    entries.iter().flat_map(|(names, rows)| names.split_whitespace().map(move |name| (name, rows.as_str())))
}

/// A port, a pin with or without its section's number, or `*` for any.
fn names_pin(name: &str, unit: &Unit, index: usize) -> bool {
    if name == "*" {
        return true;
    }
    let (port, pin) = unit.pin(index);
    let bare = pin.name.trim_start_matches(|letter: char| letter.is_ascii_digit());
    port.name == name || unit.port(name).is_none() && (pin.name == name || bare == name)
}

impl Row {
    fn parse(text: &str) -> Result<Self, String> {
        let (pins, times) = text.split_once(':').ok_or(FORMS)?;
        let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<String>>();
        let (pins, action) = match pins.trim().rsplit_once(' ') {
            Some((pins, "on")) => (pins, Action::On),
            Some((pins, "off")) => (pins, Action::Off),
            Some((pins, "setup")) => (pins, Action::Setup),
            _ => (pins, Action::Level),
        };
        let (from, to) = match (pins.split_once('>'), action) {
            (None, Action::Setup) => (words(pins), words("*")),
            (Some((from, to)), _) if action != Action::Setup => (words(from), words(to)),
            _ => return Err(FORMS.into()),
        };
        let pair = |text: &str| {
            let ticks = |word: &str| match word.parse::<f64>() {
                Ok(time) if (0.0..=LONGEST).contains(&time) => Ok((time * 1000.0).round() as Ticks),
                _ => Err(format!("“{word}” is not a number of nanoseconds from 0 to {LONGEST}")),
            };
            match text.split_whitespace().map(ticks).collect::<Result<Vec<Ticks>, String>>()?[..] {
                [both] => Ok([both; 2]),
                [rise, fall] if action != Action::Setup => Ok([fall, rise]),
                _ => Err(FORMS.to_string()),
            }
        };
        let (typical, worst) = times.split_once('/').unwrap_or((times, times));
        if from.is_empty() || to.is_empty() {
            return Err(FORMS.into());
        }
        Ok(Self { action, from, to, typical: pair(typical)?, worst: pair(worst)? })
    }

    fn checked(self, part: &Part) -> Result<Self, String> {
        let exists = |name: &&String| {
            part.units.iter().any(|unit| (0..unit.pins().count()).any(|pin| names_pin(name, unit, pin)))
        };
        match self.from.iter().chain(&self.to).find(|name| !exists(name)) {
            Some(name) => Err(format!("a {} has no pin “{name}”", part.name)),
            None => Ok(self),
        }
    }

    pub fn covers(&self, unit: &Unit, action: Action, from: usize, to: usize) -> bool {
        let has = |names: &[String], pin: usize| names.iter().any(|name| names_pin(name, unit, pin));
        self.action == action && has(&self.from, from) && has(&self.to, to)
    }
}
