//! The Game Boy's live panels and controls. Every value is read from the recorded line.

mod counters;
mod gauge;
mod matching;
mod registers;
mod scan;
mod shifters;
mod slots;
mod timeline;

use super::{LivePage, overview};
use crate::scene::dmg::format::{LEFT, WIDTH};
use crate::ui::prelude::*;
use gauge::{Gauges, TAPS};
pub use registers::controls;

pub const PAGES: &[LivePage] = &[
    LivePage { id: "timeline", title: "Timeline", panels: &["counters", "line"] },
    LivePage { id: "store", title: "Store", panels: &["scan", "slots"] },
    LivePage { id: "shifters", title: "Shifters", panels: &["counters", "shifters"] },
    LivePage { id: "registers", title: "Registers", panels: &["registers"] },
];

pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    let gauges = Gauges::new(live);
    let stages = [counters::brief, matching::matching, slots::brief, shifters::brief];
    Some(match id {
        "overview" => overview(live, stages.map(|stage| stage(gauges))),
        "counters" => counters::counters(gauges),
        "line" => timeline::timeline(gauges),
        "scan" => scan::scan(gauges),
        "slots" => slots::slots(gauges),
        "shifters" => shifters::shifters(gauges),
        "registers" => registers::registers(gauges),
        _ => return None,
    })
}

/// The pixel that the monitor is receiving at the cursor, if any.
pub fn beam_column(live: Live) -> Option<u32> {
    let column = live.word(&TAPS.px.nets)?.checked_sub(LEFT.into())?;
    (live.word(&TAPS.drawing.nets)? == 1 && column < WIDTH as u32).then_some(column)
}
