//! The whole line against time: the search, /MATCH, the slots filled, and the slots played back.

use std::ops::Range;

use leptos::ev::PointerEvent;
use leptos::html::Div;

use super::reading::{half, line_at, linked, of_line, scan};
use crate::explain::capcom::FIRST_SLOT;
use crate::ui::prelude::*;

/// A slot is played back over 16 dots.
const HALVES_PER_SLOT: u32 = 32;

pub fn view(live: Live) -> impl IntoView {
    let halves = 2 * live.board().timing.dots;
    let (scan, cursor) = (scan(live), half(live));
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
        let hits = scan.tests.iter().filter(|test| test.hit).map(|test| block(&test.halves, "hit", ""));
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

    let tracks: NodeRef<Div> = NodeRef::new();
    let scrub = move |event: PointerEvent| {
        if let Some(tracks) = tracks.get_untracked().filter(|_| event.buttons() == 1) {
            let _ = tracks.set_pointer_capture(event.pointer_id());
            let frame = tracks.get_bounding_client_rect();
            let dot = (event.client_x() as f64 - frame.left()) / frame.width() * f64::from(halves / 2);
            live.seek_half(2 * (dot as u32).min(halves / 2 - 1));
        }
    };
    let summary = move || {
        let hits = scan.read().tests.iter().filter(|test| test.hit).count();
        format!("{} records tested, {hits} hits, {} pulses on /MATCH", scan.read().tests.len(), matches.read().len())
    };
    view! {
        <section class="panel capcom capcom-timeline">
            <h3>"Line " {move || line_at(live, 0)} " against time" <span class="muted" data-summary>{summary}</span></h3>
            <div class="timeline">
                <div class="names">
                    {linked(live, "TEST", "Tests")} {linked(live, "/MATCH", "/MATCH")}
                    {linked(live, "/OBJABWR", "Filing")} {linked(live, "/VINZONE", "Drawing")}
                </div>
                <div class="tracks" node_ref=tracks on:pointerdown=scrub on:pointermove=scrub role="img" aria-label=summary>
                    <div inner_html=tests></div>
                    <div class="wave" inner_html=pulses></div>
                    <div inner_html=filed></div>
                    <div inner_html=drawn></div>
                    <b class="cursor" style:left=move || format!("{}%", 100.0 * (cursor.get() as f32 + 0.5) / halves as f32)></b>
                </div>
            </div>
        </section>
    }
}
