//! Symbols, wire routing and SVG.

use crate::netlist::Board;

/// Every sheet as an SVG file that stands alone: name and contents.
pub fn export(_board: &Board) -> Result<Vec<(String, Vec<u8>)>, String> {
    Err("not written yet".into())
}
