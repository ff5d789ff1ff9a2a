//! Where things stand on a sheet, and the hints that guide its drawing. Units are grid steps.

use serde::Deserialize;

pub type Point = [i32; 2];

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SheetLayout {
    pub captions: Vec<Caption>,
}

/// A quiet heading over a functional group.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Caption {
    pub text: String,
    pub at: Point,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SymbolHints {}
