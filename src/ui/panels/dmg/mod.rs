//! The Game Boy's live panels and controls. Every value is read from the recorded line.

mod counters;
mod gauge;
mod registers;
mod scan;
mod shifters;
mod slots;
mod timeline;

use crate::scene::dmg::format::{LEFT, WIDTH};
use crate::ui::prelude::*;
use gauge::{Gauges, TAPS};
pub use registers::controls;

/// A panel's name in stories, and how it is made.
type Panel = (&'static str, fn(Gauges) -> AnyView);

const PANELS: [Panel; 6] = [
    ("counters", counters::counters),
    ("line", timeline::timeline),
    ("scan", scan::scan),
    ("slots", slots::slots),
    ("shifters", shifters::shifters),
    ("registers", registers::registers),
];

/// The dock's first tab.
pub fn panels(live: Live) -> impl IntoView {
    let gauges = Gauges::new(live);
    view! { <div class="panels">{PANELS.map(|(_, panel)| panel(gauges))}</div> }
}

/// One panel alone, as a story's figure.
pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    PANELS.iter().find(|(name, _)| *name == id).map(|(_, panel)| panel(Gauges::new(live)))
}

/// The pixel that the monitor is receiving at the cursor, if any.
pub fn beam_column(live: Live) -> Option<u32> {
    let column = live.word(&TAPS.px.nets)?.checked_sub(LEFT.into())?;
    (live.word(&TAPS.drawing.nets)? == 1 && column < WIDTH as u32).then_some(column)
}
