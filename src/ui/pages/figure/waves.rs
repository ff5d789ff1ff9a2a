//! Nets against time, and their values at the cursor.

use std::ops::Range;

use leptos::html;
use web_sys::PointerEvent;

use super::{Shown, percent};
use crate::circuit::parts::mask;
use crate::content::probes::Probe;
use crate::probe::analyser::Stretch;
use crate::probe::runs::{Run, runs};
use crate::ui::prelude::*;

/// As many as fit on a phone.
const MOST_TICKS: u32 = 6;
/// On a phone the tracks grow, up to this many pixels, until their detail can be read. They then wrap into strips.
const WIDEST_TRACK: u32 = 1200;
/// As in `style/figures.css`.
const PHONE: &str = "screen and (max-width: 36rem)";

type Course = (&'static Probe, Memo<Vec<Run>>);

fn name(live: Live, probe: &Probe) -> AnyView {
    let (selection, Probe { label, names, .. }) =
        (Selection { chips: vec![], nets: probe.nets.clone() }, probe.clone());
    let net = (label != names && probe.nets.len() == 1).then(|| view! { " " <small>{names.clone()}</small> });
    let class = if label == names { "net-link" } else { "probe-name" };
    view! { <SelectionLink live selection class title=names>{label} {net}</SelectionLink> }.into_any()
}

/// Nothing, until the line that the cursor is on has been recorded.
fn value(live: Live, probe: &Probe) -> Option<String> {
    live.word(&probe.nets).filter(|_| live.line_is_current.get()).map(|word| probe.text(word))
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
    let course = |probe: &'static Probe| {
        let halves = halves.clone();
        let line = move || shown.line().map(|line| runs(&line, &probe.nets, halves.clone()));
        (probe, Memo::new(move |_| line().unwrap_or_default()))
    };
    let courses: StoredValue<Vec<Course>> = StoredValue::new(probes.iter().map(course).collect());
    // It never shrinks, so that stepping through lines does not make the page jump.
    let room = Memo::new(move |before: Option<&u32>| {
        let courses = courses.read_value();
        let needs = courses.iter().map(|(probe, course)| probe.room_needed(&course.read()));
        needs.filter(|&need| need <= WIDEST_TRACK).chain(before.copied()).max().unwrap_or(0)
    });
    let element = NodeRef::<html::Div>::new();
    let width = width_on_a_phone(element);
    let count = Memo::new(move |_| width.get().map_or(1, |width| room.get().div_ceil(width).max(1)));
    let strips = move || {
        let (length, end) = ((halves.end - halves.start).div_ceil(count.get()).next_multiple_of(2), halves.end);
        let strip = |first: u32| strip(shown, &courses.read_value(), first..end.min(first + length));
        rebuilt(untrack(|| halves.clone().step_by(length as usize).map(strip).collect_view().into_any()))
    };
    let digits = probes.iter().map(|probe| probe.text(mask(probe.nets.len() as u8)).len()).max().unwrap_or(0);
    view! {
        <div
            class="figure-waves"
            node_ref=element
            class:waiting=move || shown.line().is_none()
            class:movable=shown.figure.dots.is_some()
            class:wrapped=move || { count.get() > 1 }
            style=format!("--digits:{digits}")
        >
            {strips}
        </div>
    }
    .into_any()
}

fn width_on_a_phone(element: NodeRef<html::Div>) -> RwSignal<Option<u32>> {
    let width = RwSignal::new(None);
    Effect::new(move |_| {
        let (waves, phone) = (element.get()?, window().match_media(PHONE).ok()??);
        on_resize(&waves.clone(), move || {
            let measured = Some(waves.client_width() as u32).filter(|&width| width > 0 && phone.matches());
            // New strips change the size again, which a browser will not have while it is reporting sizes.
            request_animation_frame(move || _ = width.try_set(measured));
        });
        Some(())
    });
    width
}

/// Every wave over one stretch of time, with its axis.
fn strip(shown: Shown, courses: &[Course], halves: Range<u32>) -> AnyView {
    let (first, count, movable) = (halves.start, halves.end - halves.start, shown.figure.dots.is_some());
    let on_pointer = move |event: PointerEvent| {
        if let Some([across, _]) = scrubbed_to(&event).filter(|_| movable) {
            shown.live.seek_half(first + ((across * f64::from(count)) as u32).min(count - 1));
        }
    };
    let cursor = move || (f64::from(shown.live.moment.get().half) - f64::from(first) + 0.5) / f64::from(count);
    view! {
        <div
            class="wave-strip"
            style=move || format!("--cursor:{}", percent(cursor(), 1))
            data-has-cursor=move || (0.0..1.0).contains(&cursor())
        >
            {courses.iter().map(|&course| row(shown, course, halves.clone())).collect_view()}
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

fn row(shown: Shown, (probe, whole): Course, halves: Range<u32>) -> AnyView {
    let (first, count, is_bus) = (halves.start, halves.end - halves.start, probe.nets.len() > 1);
    let within =
        move |run: &Run| Run { halves: run.halves.start.max(first)..run.halves.end.min(first + count), ..*run };
    let markup = move || {
        let runs: Vec<Run> = whole.read().iter().map(within).filter(|run| !run.halves.is_empty()).collect();
        let write: &dyn Fn(u32) -> String = &|value| probe.text(value);
        WaveDrawing {
            across: first.into()..(first + count).into(),
            stretches: &runs.into_iter().map(|run| driven(run.halves, run.value)).collect::<Vec<Stretch>>(),
            write: is_bus.then_some(write),
            slant: 0.0,
            is_active: &|_, level| Some(level) == probe.active_level(),
        }
        .markup()
    };
    view! {
        <div class="figure-wave" class:lit=move || shown.lit.with(|lit| probe.is_lit(shown.live.board(), lit))>
            <div>{name(shown.live, probe)}</div>
            <div class="wave-track" aria-hidden="true">
                <div class="wave" inner_html=markup />
                <i class="cursor" />
            </div>
            <b>{move || (shown.figure.dots.is_some() && shown.awake.get()).then(|| value(shown.live, probe))}</b>
        </div>
    }
    .into_any()
}
