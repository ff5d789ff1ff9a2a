//! Which panels belong to which family.

use wasm_split_helpers::SplitLoaderError;

use super::{capcom, dmg};
use crate::on_demand::{OnDemand, on_demand};
use crate::ui::prelude::*;

/// What a family of boards adds to the explorer.
#[derive(Clone, Copy)]
pub struct Panels {
    pub overview: fn(Live) -> AnyView,
    /// The panels that are long and low, which a lesson puts under the sheet and not beside it.
    pub strips: &'static [&'static str],
    /// Switches for the monitor.
    pub controls: fn() -> AnyView,
    pub beam_column: fn(Live) -> Option<u32>,
}

const FREE_RUNNING: Panels = Panels {
    overview: |live| extra(move |extras| (extras.free_running)(live)),
    strips: &["overview"],
    controls: || ().into_any(),
    beam_column: |_| None,
};

/// By the family's name.
pub const FAMILIES: [(&str, OnDemand<Panels>); 2] =
    [("capcom", on_demand!(capcom_panels, Panels, CAPCOM)), ("dmg", on_demand!(dmg_panels, Panels, DMG))];

const CAPCOM: Panels =
    Panels { overview: capcom::overview, strips: capcom::STRIPS, beam_column: capcom::beam_column, ..FREE_RUNNING };
const DMG: Panels = Panels {
    overview: dmg::overview,
    controls: || dmg::controls().into_any(),
    beam_column: dmg::beam_column,
    ..FREE_RUNNING
};

type Further = fn(&str, Live) -> Option<AnyView>;

/// These are listed apart, so that the explorer can open without them.
const FURTHER_PANELS: [(&str, Further); 2] = [("capcom", capcom::panel), ("dmg", dmg::panel)];

fn of_family<T>(board: &Package, list: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
    let family = board.family?.name();
    list.into_iter().find_map(|(name, found)| (name == family).then_some(found))
}

pub fn panels_of(board: &Package) -> Panels {
    of_family(board, FAMILIES).map_or(FREE_RUNNING, |panels| (panels.get)().expect("they come with the board"))
}

pub async fn fetch_panels(board: &Package) -> Result<(), SplitLoaderError> {
    let Some(panels) = of_family(board, FAMILIES) else { return Ok(()) };
    (panels.fetch)().await.map(drop)
}

/// One panel by name, as pages, lessons and figures ask for it.
pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    match id {
        "overview" => Some((panels_of(live.board()).overview)(live)),
        _ => of_family(live.board(), FURTHER_PANELS)?(id, live),
    }
}
