//! The live panels of each family of boards.

mod capcom;
mod chart;
mod dmg;
mod readout;

use crate::ui::prelude::*;

/// What a family of boards adds to the explorer.
pub struct Family {
    /// The pages of the Live tab that follow [`OVERVIEW`].
    pub pages: fn(&Board) -> &'static [LivePage],
    /// One panel by name, as pages, lessons and figures ask for it.
    pub panel: fn(&str, Live) -> Option<AnyView>,
    /// Switches for the monitor.
    pub controls: fn() -> AnyView,
    pub beam_column: fn(Live) -> Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct LivePage {
    /// As in `live=timeline`.
    pub id: &'static str,
    pub title: &'static str,
    pub panels: &'static [&'static str],
}

pub const OVERVIEW: LivePage = LivePage { id: "overview", title: "Overview", panels: &["overview"] };

pub fn family(board: &Board) -> Family {
    match board.bench.as_deref() {
        Some("dmg") => Family {
            pages: |_| dmg::PAGES,
            panel: dmg::panel,
            controls: || dmg::controls().into_any(),
            beam_column: dmg::beam_column,
        },
        _ => Family {
            pages: capcom::pages,
            panel: capcom::panel,
            controls: || ().into_any(),
            beam_column: capcom::beam_column,
        },
    }
}

pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    (family(live.board()).panel)(id, live)
}

/// The four stages of a sprite engine, side by side in the order that a sprite meets them.
fn overview(live: Live, stages: [AnyView; 4]) -> AnyView {
    let marked = ["counters", "match", "slots", "buffers"].into_iter().zip(stages);
    let stages = marked.map(|(name, stage)| view! { <div data-live=name>{stage}</div> }).collect_view();
    let waiting = Memo::new(move |_| live.line.read().is_none());
    view! { <div class="overview" class:waiting=waiting>{stages}</div> }.into_any()
}
