//! The healthy picture, the faulty one and their difference.

use crate::bench::{Frame, Halt, Picture};
use crate::explain::probe::repair::Difference;
use crate::ui::prelude::*;

type Outcome = Result<Arc<Frame>, Halt>;

pub fn comparison() -> impl IntoView {
    let (live, upright) = (app().live, app().upright);
    let (board, number) = (live.board(), Memo::new(move |_| live.moment.get().frame));
    // Both come from one errand, so that during play they are always of the same frame.
    let frames = latest(move || {
        let (setup, number) = (Some(live.setup.get()).filter(|_| live.is_of(board))?, number.get());
        Some(
            async move { ([worker::frame(&setup.healthy(), number).await, worker::frame(&setup, number).await], setup) },
        )
    });
    let outcome = move |which: usize| -> Option<Outcome> { Some(frames.get()?.0[which].clone()) };
    let picture = move |which: usize| -> Option<Picture> {
        outcome(which)?.ok().filter(|frame| frame.in_sync)?.picture(app().layer.get()).cloned()
    };
    let difference = Memo::new(move |_| Some(Difference::between(&picture(0)?, &picture(1)?)));
    let image = Signal::derive(move || {
        difference.get().map(|Difference { width, height, rgba, .. }| Image { width, height, rgba })
    });
    let count = move || {
        difference.with(|difference| match difference.as_ref()?.pixels {
            0 => Some("none".to_string()),
            1 => Some("1 pixel".into()),
            count => Some(format!("{count} pixels")),
        })
    };
    let notice = move |which: usize| {
        let text = match outcome(which) {
            None => "Simulating…",
            Some(Err(Halt::Oscillation(_))) => "Oscillating",
            Some(Err(Halt::Unrunnable(_))) => "No picture",
            Some(Ok(frame)) => (!frame.in_sync).then_some("No sync")?,
        };
        Some(view! { <p class="screen-result"><b>{text}</b></p> })
    };
    let monitor = move |which: usize, caption: &'static str| {
        view! {
            <figure>
                <figcaption>{caption}</figcaption>
                <div class="monitor">
                    <PictureCanvas setup=live.setup picture=Signal::derive(move || picture(which)) upright label=caption />
                    {move || notice(which)}
                </div>
            </figure>
        }
    };
    let is_busy = move || frames.get().is_none_or(|(_, setup)| setup != live.setup.get());
    view! {
        <div class="comparison" class:upright=upright aria-busy=move || is_busy().to_string()>
            {monitor(0, "Healthy")}
            {monitor(1, "Now")}
            <figure>
                <figcaption>"Difference " <output class="muted">{count}</output></figcaption>
                <PictureCanvas setup=live.setup picture=Signal::stored(None) upright label="Where the two pictures differ">
                    <Pixels image label="The pixels that differ, in yellow" />
                </PictureCanvas>
            </figure>
        </div>
    }
}
