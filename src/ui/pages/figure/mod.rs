//! A live figure: some views of one simulation, and the controls that they share.

mod controls;
mod crop;
mod pictures;
mod record;
mod waves;

use std::time::Duration;

use leptos::html;
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit};

use crate::bench::{Frame, LineRecording};
use crate::content::Reference;
use crate::content::edits::{Edits, Family};
use crate::content::figure::{Figure, Stage, View};
use crate::ui::panels::panel;
use crate::ui::prelude::*;

/// Figures out of sight start one after another at this interval, so that the page can be printed whole.
const STAGGER: Duration = Duration::from_millis(1500);

/// What the views of one board in a figure share.
#[derive(Clone, Copy)]
struct Shown {
    figure: &'static Figure,
    live: Live,
    edits: RwSignal<Edits>,
    /// Nothing is simulated or drawn before this is set.
    awake: Signal<bool>,
    /// What the reader is pointing at in the prose.
    lit: Signal<Selection>,
}

impl Shown {
    fn line(self) -> Option<Arc<LineRecording>> {
        self.awake.get().then(|| self.live.line.get()).flatten()
    }

    fn frame(self) -> Option<Arc<Frame>> {
        self.awake.get().then(|| self.live.frame.get()).flatten()
    }

    fn family(self) -> Family {
        Family::of(self.live.board())
    }
}

/// `order` is its place on the page, and `pointed` the link in its prose that has the pointer or the focus.
pub fn figure(figure: &'static Figure, order: u32, pointed: Signal<Option<Reference>>) -> AnyView {
    let (element, edits) = (NodeRef::<html::Figure>::new(), RwSignal::new(Edits::default()));
    let awake = if order == 0 { Signal::stored(true) } else { wake_when_near(element, STAGGER * (order + 1)) };
    let start = |stage: &'static Stage| {
        let base = Setup::of(&stage.link).expect("a figure's link names a board");
        let opening = stage.link.moment(&base.scene);
        let setup = Signal::derive(move || {
            edits.with(|edits| Setup {
                board: base.board,
                scene: Arc::new(edits.apply(Family::of(base.board), &base.scene)),
                faults: edits.faults.clone(),
            })
        });
        let on_this_board = move || pointed.get().filter(|pointed| pointed.link.board == stage.link.board);
        let lit = Memo::new(move |_| on_this_board().map(|pointed| pointed.link.selection).unwrap_or_default());
        Shown { figure, live: Live::figure(setup, opening), edits, awake, lit: lit.into() }
    };
    let shown: Vec<Shown> = figure.stages.iter().map(start).collect();
    let first = shown[0];
    preview_moments(first, pointed);
    let stage_view = |(stage, &shown): (&'static Stage, &Shown)| {
        let name =
            (figure.stages.len() > 1).then(|| view! { <p class="view-name">{shown.live.board().title.as_str()}</p> });
        (name, stage.views.iter().map(|view| view_of(shown, view)).collect_view())
    };
    let stages = figure.stages.iter().zip(&shown).map(stage_view).collect_view();
    view! {
        <figure class="figure" node_ref=element>
            <div class="views">{stages} {crop::peek(shown, pointed)}</div>
            {controls::controls(first)}
            <figcaption><span>{figure.caption.as_str()} " " {controls::way_in(first)}</span> {controls::reset(first)}</figcaption>
        </figure>
    }
    .into_any()
}

fn view_of(shown: Shown, view: &'static View) -> AnyView {
    match view {
        View::Picture(crop) => pictures::picture(shown, *crop),
        View::Compare(crop) => pictures::comparison(shown, *crop),
        View::Beam => pictures::beam(shown),
        View::Record(number) => record::record(shown, *number),
        View::Sheet(sheet, symbols) => {
            let crop = move || {
                shown.awake.get().then(|| untrack(|| crop::crop(shown.live, *sheet, symbols.clone(), shown.lit)))
            };
            view! { <div class="crop-space">{crop}</div> }.into_any()
        }
        View::Waves(probes) => waves::waves(shown, probes),
        View::Values(probes) => waves::values(shown, probes),
        View::Panel(id) => {
            view! { <div class="panels">{move || shown.awake.get().then(|| untrack(|| panel(id, shown.live)))}</div> }
                .into_any()
        }
        View::Tally => {
            let told =
                tell_line(shown.live, Signal::derive(move || shown.awake.get().then(|| shown.live.moment.get().line)));
            view! { <p class="tally" role="status">{told}</p> }.into_any()
        }
    }
}

/// A sentence on who got a slot on a line.
pub fn tell_line(live: Live, line: Signal<Option<u32>>) -> Signal<Option<String>> {
    let wanted = Memo::new(move |_| Some((live.moment.get().frame, line.get()?)));
    latest(move || {
        let ((frame, line), setup) = (wanted.get()?, live.setup.get());
        Some(async move {
            let summary = worker::summary(&setup, frame, line).await;
            summary.map_or_else(|halt| halt.to_string(), |summary| Family::of(setup.board).tell(&summary))
        })
    })
}

/// While the reader points at a moment that the figure can show, it shows it.
fn preview_moments(shown: Shown, pointed: Signal<Option<Reference>>) {
    Effect::new(move |before: Option<Option<(Moment, Moment)>>| {
        let wanted = pointed.get().and_then(|pointed| shown.figure.moment_of(&pointed));
        let now = shown.live.moment.get_untracked();
        let own = before.flatten().filter(|(_, previewed)| *previewed == now).map_or(now, |(own, _)| own);
        shown.live.seek(wanted.unwrap_or(own));
        wanted.map(|previewed| (own, previewed))
    });
}

fn wake_when_near(element: NodeRef<html::Figure>, at_the_latest: Duration) -> Signal<bool> {
    let awake = RwSignal::new(false);
    set_timeout(move || _ = awake.try_set(true), at_the_latest);
    let on_change =
        Closure::<dyn Fn(Vec<IntersectionObserverEntry>)>::new(move |entries: Vec<IntersectionObserverEntry>| {
            if entries.iter().any(IntersectionObserverEntry::is_intersecting) {
                awake.try_set(true);
            }
        });
    let options = IntersectionObserverInit::new();
    options.set_root_margin("500px");
    let observer =
        IntersectionObserver::new_with_options(on_change.as_ref().unchecked_ref(), &options).expect("an observer");
    let watch = StoredValue::new_local((observer, on_change));
    Effect::new(move |_| element.get().map(|element| watch.with_value(|(observer, _)| observer.observe(&element))));
    on_cleanup(move || _ = watch.try_with_value(|(observer, _)| observer.disconnect()));
    Memo::new(move |_| awake.get()).into()
}

fn percent(part: impl Into<f64>, whole: impl Into<f64>) -> String {
    format!("{:.3}%", 100.0 * part.into() / whole.into())
}
