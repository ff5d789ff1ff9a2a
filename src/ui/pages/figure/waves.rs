//! Nets against time, and their values at the cursor.

use std::ops::Range;

use web_sys::PointerEvent;

use super::{Shown, percent};
use crate::content::probes::{Probe, Run, runs};
use crate::parts::mask;
use crate::ui::prelude::*;

/// A run shorter than this share of the track has no room for its value.
const NARROWEST_LABELLED: u32 = 80;

fn name(shown: Shown, probe: &'static Probe) -> AnyView {
    let selection = Selection { chips: vec![], nets: probe.nets.clone() };
    let net = (probe.label != probe.names && probe.nets.len() == 1)
        .then(|| view! { " " <small>{probe.names.as_str()}</small> });
    let class = if probe.label == probe.names { "net-link" } else { "probe-name" };
    view! { <SelectionLink live=shown.live selection class title=probe.names.as_str()>{probe.label.as_str()} {net}</SelectionLink> }.into_any()
}

fn value(shown: Shown, probe: &'static Probe) -> Option<String> {
    Some(probe.spell(shown.line()?.recording.word(&probe.nets, shown.live.time.get())))
}

fn is_lit(shown: Shown, probe: &Probe) -> bool {
    shown.lit.with(|lit| probe.is_lit(shown.live.board(), lit))
}

pub fn values(shown: Shown, probes: &'static [Probe]) -> AnyView {
    let readout = |probe: &'static Probe| {
        view! { <div class:lit=move || is_lit(shown, probe)><dt>{name(shown, probe)}</dt> <dd>{move || value(shown, probe)}</dd></div> }
    };
    view! { <dl class="figure-values">{probes.iter().map(readout).collect_view()}</dl> }.into_any()
}

pub fn waves(shown: Shown, probes: &'static [Probe]) -> AnyView {
    let halves = shown.figure.halves().unwrap_or(0..2 * shown.live.board().timing.dots);
    let (first, count, movable) = (halves.start, halves.end - halves.start, shown.figure.dots.is_some());
    let on_pointer = move |event: PointerEvent| {
        if let Some([across, _]) = scrubbed_to(&event).filter(|_| movable) {
            shown.live.seek_half(first + ((across * f64::from(count)) as u32).min(count - 1));
        }
    };
    let cursor = move || percent(f64::from(shown.live.moment.get().half) - f64::from(first) + 0.5, count);
    let tick = |dot: u32| view! { <span style:left=percent(2 * dot - first, count)>{dot}</span> };
    let digits = probes.iter().map(|probe| probe.spell(mask(probe.nets.len() as u8)).len()).max().unwrap_or(0);
    let spacing = (count / 16).next_power_of_two() as usize;
    let ticks =
        (first / 2..halves.end / 2).filter(|dot| (*dot as usize).is_multiple_of(spacing)).map(tick).collect_view();
    view! {
        <div class="figure-waves" class:waiting=move || shown.line().is_none() style=format!("--digits:{digits}")>
            {probes.iter().map(|probe| row(shown, probe, halves.clone())).collect_view()}
            <div class="axis-name">{move || format!("line {}, dot", shown.live.moment.get().line)}</div>
            <div class="wave-axis" aria-hidden="true">{ticks}</div>
            <div
                class="scrub"
                class:movable=movable
                on:pointerdown=on_pointer
                on:pointermove=on_pointer
                on:pointerup=on_pointer
            >
                <i hidden=!movable style:left=cursor />
            </div>
        </div>
    }
    .into_any()
}

/// A box round a run, on a track ten units high.
fn cell(run: &Run) -> String {
    format!("M{0} 1H{1}V9H{0}z", run.halves.start, run.halves.end)
}

fn row(shown: Shown, probe: &'static Probe, halves: Range<u32>) -> AnyView {
    let (first, count, is_bus) = (halves.start, halves.end - halves.start, probe.nets.len() > 1);
    let course =
        Memo::new(move |_| shown.line().map(|line| runs(&line, &probe.nets, halves.clone())).unwrap_or_default());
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
        <div class="figure-wave" class:lit=move || is_lit(shown, probe)>
            {name(shown, probe)}
            <div class="wave-track" class:bus=is_bus aria-hidden="true">
                <svg viewBox=format!("{first} 0 {count} 10") preserveAspectRatio="none">
                    <path class="active" d=shading />
                    <path d=outline />
                </svg>
                {move || course.with(|course| course.iter().filter_map(label).collect_view())}
            </div>
            <b>{move || shown.figure.dots.as_ref().and_then(|_| value(shown, probe))}</b>
        </div>
    }
    .into_any()
}
