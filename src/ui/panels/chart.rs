//! What the charts of a whole line share: a net's wave, and the cursor.

use std::ops::Range;

use web_sys::PointerEvent;

use crate::link::dot_text;
use crate::ui::prelude::*;

/// Stretches of the line, in half dots.
pub type Spans = Memo<Vec<Range<u32>>>;

fn halves(live: Live) -> u32 {
    2 * live.board().timing.dots
}

/// A net that leaves its resting level during `pulses`. `shaded` are the pulses that count.
pub fn wave(live: Live, rests_high: bool, pulses: Spans, shaded: Spans) -> AnyView {
    let (end, [rest, active]) = (halves(live), if rests_high { [1, 9] } else { [9, 1] });
    let outline = move || {
        let pulse = |span: &Range<u32>| format!("H{}V{active}H{}V{rest}", span.start, span.end);
        format!("M0 {rest}{}H{end}", pulses.read().iter().map(pulse).collect::<String>())
    };
    let block = |span: &Range<u32>| format!("M{} 1H{}V9H{0}z", span.start, span.end);
    let shading = move || shaded.read().iter().map(block).collect::<String>();
    view! {
        <svg class="line-wave" viewBox=format!("0 0 {end} 10") preserveAspectRatio="none" aria-hidden="true">
            <path d=outline />
            <path class="shaded" d=shading />
        </svg>
    }
    .into_any()
}

/// Covers a chart, marks the dot being shown, and moves it. The slider is for the keyboard.
pub fn cursor(live: Live) -> AnyView {
    let (end, half) = (halves(live), Memo::new(move |_| live.moment.get().half));
    let scrub = move |event: PointerEvent| {
        if let Some([across, _]) = scrubbed_to(&event) {
            live.seek_half(((across * f64::from(end)) as u32).min(end - 1));
        }
    };
    view! {
        <div class="line-cursor" on:pointerdown=scrub on:pointermove=scrub on:pointerup=scrub>
            <input
                class="visually-hidden"
                type="range"
                aria-label="Cursor on the line"
                max=end - 1
                aria-valuetext=move || format!("dot {}", dot_text(half.get()))
                prop:value=half
                on:input=move |event| live.seek_half(event_target_value(&event).parse().unwrap_or(0))
            />
            <i style:left=move || format!("{:.2}%", (100.0 * (half.get() as f32 + 0.5) / end as f32).min(100.0)) />
        </div>
    }
    .into_any()
}
