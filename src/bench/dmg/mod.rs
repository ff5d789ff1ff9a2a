//! The bench around the Game Boy's sprite path.

use super::Rig;
use crate::netlist::Board;
use crate::sim::Circuit;

pub fn rig(board: &Board, _circuit: &Circuit) -> Result<Box<dyn Rig>, String> {
    Err(format!("{} has no bench yet", board.title))
}
