//! The sheets as KiCad schematics.

use super::NamedFile;
use crate::netlist::Board;

pub fn export(_board: &Board) -> Result<Vec<NamedFile>, String> {
    Err("not written yet".into())
}
