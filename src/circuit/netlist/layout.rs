//! Where things stand on a sheet, and the hints that guide its drawing. Units are grid steps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub type Point = [i32; 2];

/// Nets are listed as in `pins`: with commas and ranges.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SheetLayout {
    pub captions: Vec<Caption>,
    /// Lists of nets to draw as one bus each, such as `DF0..7`, or `ADDR=LOW0..3,BANK` to name it.
    pub buses: Vec<String>,
    /// Nets joined by plain wires however far apart their pins are.
    pub wired: Vec<String>,
    /// Nets that are named at every pin and never wired.
    pub named: Vec<String>,
    /// Pins further apart than this, across plus down, are joined by name.
    pub reach: Option<i32>,
    /// Where the off-sheet flag of a net, or of the bus that holds it, stands.
    pub flags: BTreeMap<String, Point>,
    /// Points that a net, or the bus that holds it, passes through.
    pub via: BTreeMap<String, Vec<Point>>,
    pub rails: Vec<Rails>,
    /// The few nets that are named even when the whole sheet is in view.
    pub key_nets: Vec<String>,
}

/// A straight trunk for each of some nets, which all its pins join. Its flag stands at `from`.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rails {
    pub nets: String,
    pub from: Point,
    pub to: Point,
    /// How far each net's rail is from the one before.
    #[serde(default)]
    pub step: Point,
}

/// A quiet heading over a functional group.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Caption {
    /// The first line is the heading, and any others are a note in small type.
    pub text: String,
    /// The top left corner.
    pub at: Point,
    /// The width and height of an outline around the group.
    pub size: Option<Point>,
    /// With this, even empty, the outlined group is shown from afar as one box with these live numbers in it.
    pub readings: Option<Vec<Reading>>,
}

/// A number that a closed block shows.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Reading {
    /// The words before the number, such as `row` or `X =`.
    pub label: String,
    /// Least significant first. They may be on any sheet.
    pub nets: String,
    /// The nets carry the number with every bit inverted.
    #[serde(default)]
    pub inverted: bool,
    /// Numbers at which a word says all that the block holds, such as `{"255": "empty"}`.
    #[serde(default)]
    pub means: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SymbolHints {
    /// Mirrors the symbol, so that its inputs are on the right.
    pub flip: bool,
    /// The ports of the input side from the top, separated by spaces. `_` is an empty row.
    pub left: Option<String>,
    /// Likewise for the output side.
    pub right: Option<String>,
    /// Where the symbol's label goes.
    pub label: Option<LabelPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum LabelPlace {
    Above,
    Below,
    /// Left to a caption, as in a row of identical slices.
    Hidden,
}
