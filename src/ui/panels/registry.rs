//! Which panels belong to which family.

use super::{capcom, dmg, free_running};
use crate::ui::prelude::*;

/// What a family of boards adds to the explorer.
pub struct Panels {
    /// One panel by name, as pages, lessons and figures ask for it.
    panel: fn(&str, Live) -> Option<AnyView>,
    /// The panels that are long and low, which a lesson puts under the sheet and not beside it.
    pub strips: &'static [&'static str],
    /// Switches for the monitor.
    pub controls: fn() -> AnyView,
    pub beam_column: fn(Live) -> Option<u32>,
}

const FREE_RUNNING: Panels =
    Panels { panel: free_running::panel, strips: &["overview"], controls: || ().into_any(), beam_column: |_| None };

/// By the family's name.
const FAMILIES: [(&str, Panels); 2] = [
    (
        "capcom",
        Panels { panel: capcom::panel, strips: capcom::STRIPS, beam_column: capcom::beam_column, ..FREE_RUNNING },
    ),
    (
        "dmg",
        Panels {
            panel: dmg::panel,
            controls: || dmg::controls().into_any(),
            beam_column: dmg::beam_column,
            ..FREE_RUNNING
        },
    ),
];

pub fn panels_of(board: &Package) -> Panels {
    let found = FAMILIES.into_iter().find(|(name, _)| board.family.is_some_and(|family| family.name() == *name));
    found.map_or(FREE_RUNNING, |(_, panels)| panels)
}

pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    (panels_of(live.board()).panel)(id, live)
}
