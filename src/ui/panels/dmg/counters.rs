//! LY, PX and the mode, and a sentence on what is happening.

use super::gauge::{Gauges, TAPS, board, section};
use crate::explain::dmg::Mode;
use crate::ui::prelude::*;

pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Reset => "LCD off",
        Mode::Idle => "0 · H-blank",
        Mode::VerticalBlank => "1 · V-blank",
        Mode::Scan => "2 · scan",
        Mode::Draw => "3 · draw",
    }
}

pub fn counters(gauges: Gauges) -> AnyView {
    let mode = move || gauges.ask(|reading| reading.mode_at(gauges.half.get())).map_or("–", mode_name);
    let chips = [&TAPS.drawing, &TAPS.scanning, &TAPS.blanking].iter().flat_map(|tap| tap.cells(board())).collect();
    let content = view! {
        <dl>
            <div><dt title="The line counter">"LY"</dt><dd>{gauges.number(&TAPS.ly)}</dd></div>
            <div><dt title="The pixel counter: the column plus 8">"PX"</dt><dd>{gauges.number(&TAPS.px)}</dd></div>
            <div>
                <dt>"Mode"</dt>
                <dd><SelectionLink live=gauges.live selection=Selection { chips, nets: vec![] } class="dmg-value dmg-mode">{mode}</SelectionLink></dd>
            </div>
        </dl>
        <p class="narration">{move || gauges.ask(|reading| Some(reading.narrate(gauges.half.get())))}</p>
    };
    section("counters", "Now", content.into_any())
}
