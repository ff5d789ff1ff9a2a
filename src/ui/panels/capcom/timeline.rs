//! The whole line against time: the search, /MATCH, the slots filled, and the slots played back.

use std::ops::Range;

use super::reading::{line_at, linked, of_line};
use crate::families::capcom::reading::{FIRST_SLOT, Scan};
use crate::ui::panels::chart::{Bar, bars, lanes, wave};
use crate::ui::prelude::*;

/// A slot is played back over 16 dots.
const HALVES_PER_SLOT: u32 = 32;

/// Each track's name, the net that it leads to, and what it shows.
const TRACKS: [[&str; 3]; 4] = [
    ["Tests", "TEST", "Each mark is the test of one record’s Y. The tall ones matched."],
    ["/MATCH", "/MATCH", "Low when the byte being read, taken as a Y, is on the line being searched for."],
    [
        "Filing",
        "/OBJABWR",
        "A record that matched is copied into a slot. Hatched slots are spare, and are filled with $FF.",
    ],
    ["Drawing", "/VINZONE", "Meanwhile each slot of the other store has 16 dots. The coloured ones hold a sprite."],
];

pub fn view(live: Live, scan: Memo<Scan>) -> AnyView {
    let halves = 2 * live.board().timing.dots;
    let low_spans = move |name: &'static str| of_line(live, move |reader| reader.low_spans(name));
    let (matches, copying, played) = (low_spans("/MATCH"), low_spans("/BLCNTEN"), low_spans("/VINZONEQ"));

    let bar = |span: &Range<u32>, kind: &'static str, text: &str| -> Bar { (span.clone(), kind, text.into()) };
    let tests = move || {
        let (scan, copying) = (scan.read(), copying.read());
        let tests = scan.tests.iter().map(|test| bar(&test.halves, if test.hit { "hit" } else { "miss" }, ""));
        tests.chain(copying.iter().map(|span| bar(span, "note", "DMA is copying the table"))).collect()
    };
    let hits = Memo::new(move |_| scan.read().hits().map(|test| test.halves.clone()).collect());
    let filed = move || {
        let scan = scan.read();
        let slots = scan.slots.iter().map(|slot| bar(&slot.halves, slot.record.map_or("padding", |_| "hit"), ""));
        slots.chain(scan.full_at.map(|start| bar(&(start..halves), "full", "full"))).collect()
    };
    let drawn = move || {
        // The second Y test's verdict is latched eight dots into a slot, as its pixels begin.
        let slot = |index: u32| {
            let span = index * HALVES_PER_SLOT..(index + 1) * HALVES_PER_SLOT;
            let in_use = played.read().iter().any(|low| low.contains(&(span.end - 1)));
            bar(&span, if in_use { "hit" } else { "unused" }, &(FIRST_SLOT + index).to_string())
        };
        (0..halves / HALVES_PER_SLOT).map(slot).collect()
    };
    let contents = [bars(live, tests), wave(live, true, matches, hits), bars(live, filed), bars(live, drawn)];
    let row =
        |([name, net, about], content): ([&'static str; 3], AnyView)| (name, linked(live, net, about, name), content);

    let summary = move || {
        let hits = scan.read().hits().count();
        format!("{} records tested, {hits} hits, {} pulses on /MATCH", scan.read().tests.len(), matches.read().len())
    };
    view! {
        <section class="panel capcom capcom-timeline">
            <h3>"Line " {move || line_at(live, 0)} " against time " <span data-summary>{summary}</span></h3>
            {lanes(live, TRACKS.into_iter().zip(contents).map(row))}
        </section>
    }
    .into_any()
}
