//! The monitor: the frame that the board sent, and where the beam is.

use gloo_timers::future::TimeoutFuture;

use super::readout::sentence;
use super::registry::panels_of;
use crate::bench::{Halt, Layer};
use crate::ui::prelude::*;

/// An ordinary change or fault has its picture sooner than this, so nothing flashes up for one.
const LATE_MS: u32 = 700;

/// Whether the picture on show has been out of date for long enough to mislead.
fn is_late(live: Live) -> Signal<bool> {
    let (is_late, job) = (RwSignal::new(false), Job::new());
    Effect::new(move || {
        // During play one frame can arrive and the next be asked for before this runs.
        live.frame.track();
        job.cancel();
        is_late.maybe_update(std::mem::take);
        if !live.frame_is_current.get() {
            job.start(async move {
                TimeoutFuture::new(LATE_MS).await;
                is_late.set(true);
            });
        }
    });
    is_late.into()
}

/// With no `layer` it shows what the real monitor would. Children cover the picture.
#[component]
pub fn Monitor(
    live: Live,
    #[prop(optional, into)] layer: Option<Signal<Layer>>,
    #[prop(optional, into)] upright: Signal<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let screen = live.setup.with_untracked(Setup::screen);
    let picture = Signal::derive(move || {
        let frame = live.frame.get().filter(|frame| frame.in_sync)?;
        frame.picture(layer.map(|layer| layer.get()).or(screen.layers.first().copied())?).cloned()
    });
    let label = Signal::derive(move || format!("The picture: {}", live.scene().title));

    let percent = |index: u32, count: usize| format!("{:.3}%", (f64::from(index) + 0.5) * 100.0 / count as f64);
    let row = Memo::new(move |_| {
        let line = live.moment.get().line;
        screen.lines.contains(&line).then(|| percent(line - screen.lines.start, screen.lines.len()))
    });
    let column = Memo::new(move |_| (panels_of(live.board()).beam_column)(live).map(|x| percent(x, screen.width)));

    let result = Memo::new(move |_| match (live.halt.get(), live.frame.get()) {
        (Some(Halt::Oscillation(cause, _)), _) => Some(("Oscillating", sentence(&cause))),
        (Some(Halt::Unrunnable(cause)), _) => Some(("No picture", sentence(&cause))),
        (None, None) => Some(("Simulating…", String::new())),
        (None, Some(frame)) if frame.in_sync => None,
        (None, Some(_)) => Some(("No sync", "The monitor is not getting the pulses that it needs to lock.".into())),
    });
    let notice = |(title, cause)| view! { <p class="screen-result" role="status"><b>{title}</b> " " {cause}</p> };
    let is_late = is_late(live);
    let wait = move || format!("Simulating frame {}…", live.moment.get().frame);
    view! {
        <div class="monitor" aria-busy=move || (!live.frame_is_current.get()).to_string()>
            <PictureCanvas setup=live.setup picture upright label>
                <div class="beam" hidden=move || row.get().is_none() || result.get().is_some() style:top=row>
                    <i hidden=move || column.get().is_none() style:left=column />
                </div>
                {children.map(|children| children())}
            </PictureCanvas>
            {move || result.get().map(notice)}
            {move || {
                (is_late.get() && live.frame.read().is_some())
                    .then(|| view! { <p class="screen-wait" role="status">{wait}</p> })
            }}
        </div>
    }
}
