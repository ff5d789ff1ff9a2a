//! The Y and X matches, now and over the whole line.

use super::gauge::{Gauges, section};
use crate::families::dmg::reading::Tap;
use crate::ui::panels::chart::{cursor, wave};
use crate::ui::prelude::*;

const ABOUT_Y: &str =
    "CARE is 1 when the scan finds an entry whose Y is on this line. That entry gets a slot, if one is free.";
const ABOUT_X: &str =
    "FEPO is 1 when the X in a slot equals PX. Drawing then stops while that sprite’s pixels are fetched.";

pub fn matching(gauges: Gauges) -> AnyView {
    let wave = |tap: &'static Tap| {
        let spans =
            Memo::new(move |_| gauges.line().map(|line| tap.spans(&line, gauges.taps.halves)).unwrap_or_default());
        wave(gauges.live, false, spans, spans)
    };
    let content = view! {
        <div class="matches">
            {gauges.readout(&gauges.taps.care, ["y-match", "Y", ABOUT_Y])}
            {gauges.readout(&gauges.taps.fepo, ["x-match", "X", ABOUT_X])}
            <div class="chart">{wave(&gauges.taps.care)} {wave(&gauges.taps.fepo)} {cursor(gauges.live)}</div>
        </div>
        {gauges.narration()}
    };
    section("match", "Y and X matches", (), content.into_any())
}
