//! The Y test: /MATCH now and over the whole line, and what the search makes of it.

use super::reading::{half, line_at, of_line, source, value};
use crate::families::capcom::reading::{SCAN_LEAD, Scan};
use crate::ui::panels::chart::{cursor, wave};
use crate::ui::panels::readout::readout;
use crate::ui::prelude::*;

const ABOUT: &str = "/MATCH falls to 0 when the byte being read, taken as a Y, is on the line being searched for. \
                     The coloured pulses are the real matches; the others are bytes that are not a Y.";

pub fn view(live: Live, scan: Memo<Scan>) -> AnyView {
    let (level, half) = (value(live, "/MATCH"), half(live));
    let pulses = of_line(live, |reader| reader.low_spans("/MATCH"));
    let hits = Memo::new(move |_| scan.read().hits().map(|test| test.halves.clone()).collect());
    let target = move || scan.read().store.map(|_| format!("for line {}", line_at(live, SCAN_LEAD as i32)));
    let words = ["match", "/MATCH, 0 for a match", ABOUT];
    view! {
        <section class="panel capcom">
            <h3>"Y match " <span>{target}</span></h3>
            {readout(live, source(live.board(), "/MATCH"), words, level.into_any())}
            <div class="chart">{wave(live, true, pulses, hits)} {cursor(live)}</div>
            <p class="narration">{move || scan.read().narrate(half.get())}</p>
        </section>
    }
    .into_any()
}
