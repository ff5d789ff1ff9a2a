//! The whole line against time: the search, /MATCH, the slots filled, and the slots played back.

use std::ops::Range;

use super::reading::{line_at, linked, of_line};
use crate::families::capcom::reading::{FIRST_SLOT, Scan};
use crate::ui::panels::chart::cursor;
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

    let block = move |span: &Range<u32>, class: &str, text: &str| {
        let percent = |half: u32| 100.0 * half as f32 / halves as f32;
        format!(
            r#"<i class="{class}" style="left:{:.2}%;width:{:.2}%">{text}</i>"#,
            percent(span.start),
            percent(span.len() as u32)
        )
    };
    let tests = move || {
        let tests: String = scan
            .read()
            .tests
            .iter()
            .map(|test| block(&test.halves, if test.hit { "hit" } else { "miss" }, ""))
            .collect();
        tests + &copying.read().iter().map(|span| block(span, "note", "DMA is copying the table")).collect::<String>()
    };
    let pulses = move || {
        let scan = scan.read();
        let hits = scan.hits().map(|test| block(&test.halves, "hit", ""));
        matches.read().iter().map(|span| block(span, "pulse", "")).chain(hits).collect::<String>()
    };
    let filed = move || {
        let scan = scan.read();
        let slots = scan
            .slots
            .iter()
            .map(|slot| block(&slot.halves, if slot.record.is_some() { "hit" } else { "padding" }, ""));
        slots.chain(scan.full_at.map(|start| block(&(start..halves), "full", "full"))).collect::<String>()
    };
    let drawn = move || {
        // The second Y test's verdict is latched eight dots into a slot, as its pixels begin.
        let slot = |index: u32| {
            let span = index * HALVES_PER_SLOT..(index + 1) * HALVES_PER_SLOT;
            let in_use = played.read().iter().any(|low| low.contains(&(span.end - 1)));
            block(&span, if in_use { "slot hit" } else { "slot" }, &(FIRST_SLOT + index).to_string())
        };
        (0..halves / HALVES_PER_SLOT).map(slot).collect::<String>()
    };

    let summary = move || {
        let hits = scan.read().hits().count();
        format!("{} records tested, {hits} hits, {} pulses on /MATCH", scan.read().tests.len(), matches.read().len())
    };
    view! {
        <section class="panel capcom capcom-timeline">
            <h3>"Line " {move || line_at(live, 0)} " against time " <span data-summary>{summary}</span></h3>
            <div class="timeline">
                <div class="names">{TRACKS.map(|[name, net, about]| linked(live, net, about, name))}</div>
                <div class="tracks">
                    <div inner_html=tests></div>
                    <div class="pulses" inner_html=pulses></div>
                    <div inner_html=filed></div>
                    <div inner_html=drawn></div>
                    {cursor(live)}
                </div>
            </div>
        </section>
    }
    .into_any()
}
