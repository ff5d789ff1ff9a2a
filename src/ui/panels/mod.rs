//! The live panels of each family of boards.

pub mod capcom;
pub mod dmg;

use crate::ui::prelude::*;

/// What a family of boards adds to the explorer.
pub struct Family {
    pub panels: fn(Live) -> AnyView,
    pub controls: fn() -> AnyView,
    pub beam_column: fn(Live) -> Option<u32>,
}

pub fn family(board: &Board) -> Family {
    match board.bench.as_deref() {
        Some("dmg") => Family {
            panels: |live| dmg::panels(live).into_any(),
            controls: || dmg::controls().into_any(),
            beam_column: dmg::beam_column,
        },
        _ => Family {
            panels: |live| capcom::panels(live).into_any(),
            controls: || capcom::controls().into_any(),
            beam_column: capcom::beam_column,
        },
    }
}
