//! The Game Boy's live panels and controls. Every value is read from the recorded line.

mod counters;
mod cpu;
mod gauge;
mod matching;
mod registers;
mod scan;
mod shifters;
mod slots;
mod timeline;

use super::overview::side_by_side;
use crate::families::dmg::format::{LEFT, WIDTH};
use crate::ui::prelude::*;
use gauge::{Gauges, taps_of};
pub use registers::controls;

pub fn overview(live: Live) -> AnyView {
    let (gauges, panels) = (Gauges::new(live), [counters::brief, matching::matching, slots::brief, shifters::brief]);
    side_by_side(live, panels.map(|panel| panel(gauges)))
}

pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    let gauges = Gauges::new(live);
    Some(match id {
        "counters" => counters::counters(gauges),
        "line" => timeline::timeline(gauges),
        "cpu" => cpu::cpu(gauges),
        "scan" => scan::scan(gauges),
        "slots" => slots::slots(gauges),
        "shifters" => shifters::shifters(gauges),
        "registers" => registers::registers(gauges),
        _ => return None,
    })
}

/// The pixel that the monitor is receiving at the cursor, if any.
pub fn beam_column(live: Live) -> Option<u32> {
    let taps = taps_of(live.board());
    let column = live.word(&taps.px.nets)?.checked_sub(LEFT.into())?;
    (live.word(&taps.drawing.nets)? == 1 && column < WIDTH as u32).then_some(column)
}
