//! What the charts of a whole line share: a net's wave, lanes of bars, and the cursor.

use std::ops::Range;

use web_sys::PointerEvent;

use crate::link::dot_text;
use crate::probe::analyser::Stretch;
use crate::probe::runs::joined;
use crate::ui::prelude::*;

/// Stretches of the line, in half dots.
pub type Spans = Memo<Vec<Range<u32>>>;

/// Its kind, its name and what it shows.
pub type Lane = (&'static str, AnyView, AnyView);
/// Half dots of a lane, their kind and their text. The text is written as markup, so it is never a user's.
pub type Bar = (Range<u32>, &'static str, String);

fn halves(live: Live) -> u32 {
    2 * live.board().timing.dots
}

/// The spans are in order.
fn is_in(spans: &[Range<u32>], half: u32) -> bool {
    spans.get(spans.partition_point(|span| span.end <= half)).is_some_and(|span| span.contains(&half))
}

/// A net that leaves its resting level during `pulses`. `counted` are the pulses that count.
pub fn wave(live: Live, rests_high: bool, pulses: Spans, counted: Spans) -> AnyView {
    let (end, rest) = (halves(live), u32::from(rests_high));
    let markup = move || {
        let (pulses, counted) = (pulses.read(), counted.read());
        let level = |half: u32| ((rest ^ u32::from(is_in(&pulses, half)), is_in(&counted, half)), half);
        let stretches: Vec<Stretch> =
            joined((0..end).map(level)).into_iter().map(|((level, _), halves)| driven(halves, level)).collect();
        let is_active = &|stretch: &Stretch, _| is_in(&counted, stretch.left as u32);
        WaveDrawing { across: 0.0..end.into(), stretches: &stretches, write: None, slant: 0.0, is_active }.markup()
    };
    view! { <div class="wave" aria-hidden="true" inner_html=markup /> }.into_any()
}

/// Rows against the line's time, with the cursor over them.
pub fn lanes(live: Live, rows: impl IntoIterator<Item = Lane>) -> AnyView {
    let row = |(kind, name, content): Lane| {
        view! { <div class="lane-name">{name}</div><div class="lane" data-lane=kind>{content}</div> }
    };
    view! { <div class="lanes">{rows.into_iter().map(row).collect_view()} {cursor(live)}</div> }.into_any()
}

pub fn bars(live: Live, bars: impl Fn() -> Vec<Bar> + Send + 'static) -> AnyView {
    let end = f64::from(halves(live));
    let bar = move |(halves, kind, text): Bar| {
        let [left, width] = [halves.start, halves.end - halves.start].map(|halves| 100.0 * f64::from(halves) / end);
        format!(r#"<span data-kind="{kind}" style="left:{left:.3}%;width:{width:.3}%">{text}</span>"#)
    };
    let markup = move || bars().into_iter().map(bar).collect::<String>();
    view! { <div class="bars" inner_html=markup /> }.into_any()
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
