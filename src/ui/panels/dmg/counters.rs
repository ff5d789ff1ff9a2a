//! The counters and the mode.

use super::gauge::{Gauges, section, source};
use crate::families::dmg::reading::Mode;
use crate::ui::panels::readout::explained;
use crate::ui::prelude::*;

pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Reset => "LCD off",
        Mode::Idle => "mode 0, H-blank",
        Mode::VerticalBlank => "mode 1, V-blank",
        Mode::Scan => "mode 2, scan",
        Mode::Draw => "mode 3, draw",
    }
}

pub fn brief(gauges: Gauges) -> AnyView {
    let line = ["LY", "Line (LY)", "LY counts the lines from 0 to 153. The first 144 are seen."];
    let entry = [
        "entry",
        "Entry being read",
        "An entry is the four bytes in OAM that describe one sprite. The scan goes through all 40 on every line.",
    ];
    let count = ["count", "Slots filled", "This counter picks the next slot to fill, and stops at ten."];
    let pixel = ["PX", "Pixel (PX)", "PX counts the pixels as they are drawn. It is the column on the screen plus 8."];
    let readouts = [
        (&gauges.taps.ly, line),
        (&gauges.taps.addressed, entry),
        (&gauges.taps.slot_count, count),
        (&gauges.taps.px, pixel),
    ];
    let content = view! { <div class="readouts">{readouts.map(|(tap, words)| gauges.readout(tap, words))}</div> };
    section("counters", "Counters", mode(gauges), content.into_any())
}

pub fn counters(gauges: Gauges) -> AnyView {
    view! { <div class="dmg-counters">{brief(gauges)} {gauges.narration()}</div> }.into_any()
}

fn mode(gauges: Gauges) -> AnyView {
    let name = move || gauges.ask(|reading| reading.mode_at(gauges.half.get())).map(mode_name);
    let chips = [&gauges.taps.drawing, &gauges.taps.scanning, &gauges.taps.blanking]
        .iter()
        .flat_map(|tap| tap.cells(gauges.board))
        .collect();
    let about = "Each line scans for sprites (mode 2), draws (mode 3) and rests (mode 0). Mode 1 is between frames.";
    let name = view! { <span data-readout="mode">{name}</span> }.into_any();
    explained(gauges.live, source(gauges.board, chips), "source", about.into(), name)
}
