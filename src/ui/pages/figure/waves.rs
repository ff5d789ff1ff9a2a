//! Nets against time, and their values at the cursor.

use std::ops::Range;

use leptos::html;
use web_sys::PointerEvent;

use super::{Shown, percent};
use crate::content::probes::{Probe, Run, runs};
use crate::parts::mask;
use crate::ui::prelude::*;

/// A run shorter than this share of the track has no room for its value.
const NARROWEST_LABELLED: u32 = 80;
/// As many as fit on a phone.
const MOST_TICKS: u32 = 6;
/// On a phone the tracks grow, up to this many pixels, until their detail can be read. They then scroll sideways.
const WIDEST_TRACK: u32 = 1200;

fn name(live: Live, probe: &Probe) -> AnyView {
    let (selection, Probe { label, names, .. }) =
        (Selection { chips: vec![], nets: probe.nets.clone() }, probe.clone());
    let net = (label != names && probe.nets.len() == 1).then(|| view! { " " <small>{names.clone()}</small> });
    let class = if label == names { "net-link" } else { "probe-name" };
    view! { <SelectionLink live selection class title=names>{label} {net}</SelectionLink> }.into_any()
}

/// Nothing, until the line that the cursor is on has been recorded.
fn value(live: Live, probe: &Probe) -> Option<String> {
    live.word(&probe.nets).filter(|_| live.line_is_current.get()).map(|word| probe.spell(word))
}

/// Nothing is simulated before `awake` is set.
pub fn values(live: Live, probes: Vec<Probe>, awake: Signal<bool>, lit: Signal<Selection>) -> AnyView {
    let readout = |probe: Probe| {
        let (name, watched) = (name(live, &probe), probe.clone());
        let is_lit = move || lit.with(|lit| !lit.is_empty() && watched.is_lit(live.board(), lit));
        let value = move || awake.get().then(|| value(live, &probe));
        view! { <div class:lit=is_lit><dt>{name}</dt> <dd>{value}</dd></div> }
    };
    view! { <dl class="figure-values">{probes.into_iter().map(readout).collect_view()}</dl> }.into_any()
}

pub fn waves(shown: Shown, probes: &'static [Probe]) -> AnyView {
    let halves = shown.figure.halves().unwrap_or(0..2 * shown.live.board().timing.dots);
    let (first, count, movable) = (halves.start, halves.end - halves.start, shown.figure.dots.is_some());
    let on_pointer = move |event: PointerEvent| {
        if let Some([across, _]) = scrubbed_to(&event).filter(|_| movable) {
            shown.live.seek_half(first + ((across * f64::from(count)) as u32).min(count - 1));
        }
    };
    let course = |probe: &'static Probe| {
        let line = move || shown.line().map(|line| runs(&line, &probe.nets, first..first + count));
        (probe, Memo::new(move |_| line().unwrap_or_default()))
    };
    let courses: Vec<(&Probe, Memo<Vec<Run>>)> = probes.iter().map(course).collect();
    let rows = courses.iter().map(|&(probe, course)| row(shown, probe, course, halves.clone())).collect_view();
    let room = Memo::new(move |_| {
        let needs = courses.iter().map(|(probe, course)| probe.room_needed(&course.read()));
        needs.filter(|&need| need <= WIDEST_TRACK).max().unwrap_or(0)
    });
    let cursor = move || (f64::from(shown.live.moment.get().half) - f64::from(first) + 0.5) / f64::from(count);
    let digits = probes.iter().map(|probe| probe.spell(mask(probe.nets.len() as u8)).len()).max().unwrap_or(0);
    let style = move || format!("--digits:{digits};--room:{}px;--cursor:{}", room.get(), percent(cursor(), 1));
    let element = NodeRef::<html::Div>::new();
    let scrolls = keep_in_view(element, move || room.with(|_| movable.then(cursor)));
    view! {
        <div
            class="figure-waves"
            node_ref=element
            class:waiting=move || shown.line().is_none()
            class:movable=movable
            class:scrolls=scrolls
            style=style
        >
            {rows}
            <div class="axis-name">{move || shown.line().map(|line| format!("line {}, dot", line.line))}</div>
            <div class="wave-axis" aria-hidden="true">{ticks(halves)}</div>
            <div class="scrub" on:pointerdown=on_pointer on:pointermove=on_pointer on:pointerup=on_pointer />
        </div>
    }
    .into_any()
}

/// Round numbers, each with room for its digits before the next one or the end.
fn ticks(halves: Range<u32>) -> impl IntoView {
    let count = halves.end - halves.start;
    let spacing = (count / 2).div_ceil(MOST_TICKS).next_power_of_two();
    let has_room = |dot: &u32| dot.is_multiple_of(spacing) && (halves.end - 2 * dot) * MOST_TICKS >= count;
    let tick = |dot: u32| view! { <span style:left=percent(2 * dot - halves.start, count)>{dot}</span> };
    (halves.start / 2..halves.end / 2).filter(has_room).map(tick).collect_view()
}

/// Scrolls tracks that are wider than the figure to the cursor, which is a fraction of their length. Says if they are.
fn keep_in_view(element: NodeRef<html::Div>, cursor: impl Fn() -> Option<f64> + 'static) -> RwSignal<bool> {
    let scrolls = RwSignal::new(false);
    Effect::new(move |_| {
        let (waves, scrub) = (element.get()?, element.get()?.last_element_child()?);
        let watched = waves.clone();
        on_resize(&scrub, move || _ = scrolls.try_set(watched.scroll_width() > watched.client_width() + 1));
        Some(())
    });
    Effect::new(move |_| {
        let (waves, cursor) = (element.get().filter(|_| scrolls.get())?, cursor()?);
        let track = waves.last_element_child()?.client_width();
        let (at, seen) = ((cursor * f64::from(track)) as i32, track + waves.client_width() - waves.scroll_width());
        if !(0..seen).contains(&(at - waves.scroll_left())) {
            waves.set_scroll_left(at - seen / 2);
        }
        Some(())
    });
    scrolls
}

/// A box round a run, on a track ten units high.
fn cell(run: &Run) -> String {
    format!("M{0} 1H{1}V9H{0}z", run.halves.start, run.halves.end)
}

fn row(shown: Shown, probe: &'static Probe, course: Memo<Vec<Run>>, halves: Range<u32>) -> AnyView {
    let (first, count, is_bus) = (halves.start, halves.end - halves.start, probe.nets.len() > 1);
    let path = move |draw: fn(&Run) -> String| course.with(|course| course.iter().map(draw).collect::<String>());
    let outline = move || match is_bus {
        true => path(cell),
        false => format!("M{first} 9{}", path(|run| format!("V{}H{}", 9 - 8 * run.value, run.halves.end))),
    };
    let shading = move || {
        let active = course.get().into_iter().filter(|run| Some(run.value) == probe.active_level());
        active.map(|run| cell(&run)).collect::<String>()
    };
    let label = move |run: &Run| {
        let length = run.halves.end - run.halves.start;
        (is_bus && length * NARROWEST_LABELLED >= count).then(|| {
            let (left, width) = (percent(run.halves.start - first, count), percent(length, count));
            view! { <span style:left=left style:width=width>{probe.spell(run.value)}</span> }
        })
    };
    view! {
        <div class="figure-wave" class:lit=move || shown.lit.with(|lit| probe.is_lit(shown.live.board(), lit))>
            <div>{name(shown.live, probe)}</div>
            <div class="wave-track" class:bus=is_bus aria-hidden="true">
                <svg viewBox=format!("{first} 0 {count} 10") preserveAspectRatio="none">
                    <path class="active" d=shading />
                    <path d=outline />
                </svg>
                {move || course.with(|course| course.iter().filter_map(label).collect_view())}
                <i class="cursor" />
            </div>
            <b>{move || (shown.figure.dots.is_some() && shown.awake.get()).then(|| value(shown.live, probe))}</b>
        </div>
    }
    .into_any()
}
