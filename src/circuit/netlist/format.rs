//! The board format as it is written: `board.json` and one file a sheet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::layout::{Caption, Point, SheetLayout, SymbolHints};

pub const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BoardFile {
    #[serde(rename = "$schema", default)]
    _schema: Option<String>,
    #[serde(rename = "version")]
    _version: u32,
    /// The board's name in links and on the command line.
    pub id: String,
    pub title: String,
    /// Maker, board number and year.
    #[serde(default)]
    pub subtitle: String,
    /// Where the wiring comes from and what is reconstructed, for the title block.
    #[serde(default)]
    pub sources: String,
    #[serde(default)]
    pub credit: String,
    #[serde(default)]
    pub licence: String,
    /// The family whose bench feeds the board a scene. Without one, the board runs free and has no monitor.
    #[serde(rename = "bench", alias = "family")]
    pub family: Option<String>,
    #[serde(default)]
    pub undriven: Undriven,
    pub timing: Timing,
    /// Applies to every chip that gives none of its own.
    pub provenance: Option<Provenance>,
    /// Sheet names in reading order. Sheet `1` is in `1.json`.
    pub sheets: Vec<String>,
    #[serde(default)]
    pub diagram: Diagram,
    /// For each connector, its pins and the nets on them: `"CN-2": {"C18": "/HINIT", "D1..4": "AB0..3"}`.
    #[serde(default)]
    pub connectors: BTreeMap<String, BTreeMap<String, String>>,
    #[serde(default)]
    pub delays: Vec<DelayEntry>,
}

/// Inputs that a change of their net reaches late.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DelayEntry {
    /// With commas between them: `U1.3,U2.CLK`.
    pub pins: String,
    /// The steps that a rise takes to arrive, from 1 to 32.
    pub rise: u8,
    /// The same for a fall.
    pub fall: u8,
    /// The reason, for whoever reads the file.
    #[serde(rename = "note", default)]
    _note: String,
}

/// The block diagram, in the names that chips give as their `block`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Diagram {
    /// The blocks, row by row. An empty name leaves a gap.
    pub rows: Vec<Vec<String>>,
    /// Chains of blocks, with a heavy arrow from each to the next.
    pub data: Vec<Vec<String>>,
    /// The same with light arrows.
    pub control: Vec<Vec<String>>,
}

/// What a net reads when nothing drives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Undriven {
    /// An open TTL input reads 1.
    #[default]
    High,
    /// A CMOS bus keeps its charge.
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Timing {
    pub crystal_hz: u32,
    /// Crystal edges, rising and falling, in one dot. An even number.
    pub edges_per_dot: u32,
    /// Dots in a line.
    pub dots: u32,
    /// Lines in a frame.
    pub lines: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Provenance {
    pub designator: Evidence,
    pub part: Evidence,
    pub wiring: Evidence,
    /// The source, or what is uncertain.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The `drawing` of each sheet that shows the chip, if its wiring comes from there.
    #[serde(skip)]
    pub drawings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// A source states it.
    Documented,
    /// A source states it, with a mistake that is put right here.
    Corrected,
    /// Worked out from a sister board or from need. A reconstructed designator is our own label.
    Reconstructed,
    /// Not on the real board.
    StandIn,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SheetFile {
    #[serde(rename = "$schema", default)]
    _schema: Option<String>,
    #[serde(rename = "version")]
    _version: u32,
    pub title: String,
    /// As the title block prints it, such as `2/6`.
    pub number: Option<String>,
    /// The maker's drawing that it transcribes, such as `Capcom 85605-B-1, sheet 2/6`. Its documented chips cite it.
    pub drawing: Option<String>,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub chips: Vec<ChipEntry>,
    #[serde(default)]
    pub repeats: Vec<Repeat>,
    /// What a net or a range of nets means.
    #[serde(default)]
    pub nets: BTreeMap<String, String>,
    #[serde(default)]
    pub layout: SheetLayout,
}

/// Ports to comma-separated nets, least significant first. `DF0..3` is a range, `0` and `1` are
/// tied, and `-` leaves an output unused. Every port must be given.
pub type PortMap = BTreeMap<String, String>;

/// A chip, or more sections of a chip that an entry with the same `id` and a `part` declares.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ChipEntry {
    pub id: String,
    pub part: Option<String>,
    /// A word or two of purpose, printed at the symbol.
    #[serde(default)]
    pub label: String,
    /// A sentence on its job on this board.
    #[serde(default)]
    pub role: String,
    pub provenance: Option<Provenance>,
    /// The functional block it belongs to, for block diagrams.
    #[serde(default)]
    pub block: String,
    /// The chip on this board that does the same job in a parallel circuit.
    pub twin: Option<String>,
    /// The chip with the same job on other boards, by board.
    #[serde(default)]
    pub counterparts: BTreeMap<String, String>,
    /// A wired socket with nothing in it, or a jumper that is open.
    #[serde(default)]
    pub empty: bool,
    pub contents: Option<Contents>,
    /// For a part with one section.
    pub pins: Option<PortMap>,
    pub at: Option<Point>,
    #[serde(default)]
    pub draw: SymbolHints,
    /// For a part with several.
    #[serde(default)]
    pub units: Vec<UnitEntry>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct UnitEntry {
    /// `A` for the package's first section, `B` for its second, and so on.
    pub unit: String,
    /// Replaces the chip's label at this symbol.
    #[serde(default)]
    pub label: String,
    pub pins: PortMap,
    /// For an OR gate with one input tied low, or an inverter that follows another: it repeats a net with no delay.
    #[serde(default)]
    pub instant: bool,
    pub at: Option<Point>,
    #[serde(default)]
    pub draw: SymbolHints,
}

/// What a memory holds at power-up.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Contents {
    /// Part of one of the scene's regions.
    Scene { region: String, offset: usize },
    /// First address, last address and value. Later runs overwrite earlier ones.
    Runs(Vec<(usize, usize, u8)>),
    /// The memory as rows of `width` words. Each area is a column, a row, a width, a height and a value.
    /// Later areas overwrite earlier ones.
    Areas { width: usize, areas: Vec<(usize, usize, usize, usize, u8)> },
}

/// A slice or slot written once and stamped out for each row of a table.
/// `{column}` stands for the row's value in any text inside, nested rows included,
/// and `{COLUMN}` for the same in capitals.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    /// Names, separated by spaces.
    pub columns: String,
    /// Values, separated by spaces, or by `|` if any holds a space.
    pub rows: Vec<String>,
    /// How far each row is drawn from the one before.
    #[serde(default)]
    pub step: Point,
    /// Each chip's twin is the one at the same place in the next row; the last row's are in the first.
    #[serde(default)]
    pub twins: bool,
    #[serde(default)]
    pub chips: Vec<ChipEntry>,
    #[serde(default)]
    pub captions: Vec<Caption>,
    #[serde(default)]
    pub nets: BTreeMap<String, String>,
    #[serde(default)]
    pub repeats: Vec<Repeat>,
}
