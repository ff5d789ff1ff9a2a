//! The 40 entries of OAM as the scan judges them, and the slot counter.

use super::gauge::{Gauges, section};
use crate::families::dmg::format::ENTRIES;
use crate::families::dmg::reading::Verdict;
use crate::ui::prelude::*;

pub fn scan(gauges: Gauges) -> AnyView {
    let content = view! {
        <p class="key"><i class="stored" /> "stored" <i class="dropped" /> "dropped"</p>
        <div class="entries">{(0..ENTRIES).map(|place| entry(gauges, place)).collect_view()}</div>
        <p class="summary">
            <span>"Addressing " {gauges.number(&gauges.taps.addressed)}</span>
            <span>"Y match " {gauges.lamp(&gauges.taps.y_match)}</span>
            {gauges.named_lamp(&gauges.taps.care)}
        </p>
        <p class="summary">
            <span>"Count " {gauges.number(&gauges.taps.slot_count)}</span>
            {[3, 2, 1, 0].map(|bit| gauges.named_lamp(&gauges.taps.slot_count.bit(bit)))}
        </p>
    };
    section("scan", "Scan of the 40 entries", (), content.into_any())
}

fn entry(gauges: Gauges, place: usize) -> AnyView {
    let verdict: Memo<Option<Verdict>> = Memo::new(move |_| gauges.ask(|reading| reading.scan.get(place).copied()));
    let outcome = move || match verdict.get() {
        Some(Verdict { slot: Some(_), .. }) => "stored",
        Some(Verdict { care: true, .. }) => "dropped",
        _ => "passed",
    };
    let when = Memo::new(move |_| {
        let (half, verdict) = (gauges.half.get(), verdict.get()?);
        let current = gauges.ask(|reading| reading.verdict_at(half).copied()) == Some(verdict);
        Some(if current {
            "now"
        } else if verdict.half < half {
            "past"
        } else {
            "future"
        })
    });
    view! {
        <button
            data-outcome=outcome
            data-when=when
            disabled=move || verdict.get().is_none()
            title=move || verdict.get().map(|verdict| verdict.sentence())
            on:click=move |_| _ = verdict.get_untracked().map(|verdict| gauges.live.seek_half(verdict.half))
        >
            {move || verdict.get().map_or(place, |verdict| verdict.entry.into())}
        </button>
    }
    .into_any()
}
