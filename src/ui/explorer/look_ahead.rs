//! Records the lines on either side of the one shown, while the reader is still.

use gloo_timers::future::TimeoutFuture;

use crate::ui::prelude::*;

/// Longer than the gaps within a drag, whose every move would make the work useless.
const STILL_MS: u32 = 80;

pub fn look_ahead() {
    let (live, job) = (app().live, Job::new());
    let place = Memo::new(move |_| live.moment.with(|moment| Moment::new(moment.frame, moment.line, 0)));
    Effect::new(move || {
        job.cancel();
        if app().playing.get() || !live.line_is_current.get() {
            return;
        }
        let (setup, here) = (live.setup.get(), place.get());
        job.start(async move {
            TimeoutFuture::new(STILL_MS).await;
            for Moment { frame, line, .. } in [1, -1].map(|by| here.stepped(setup.board.timing, Stride::Line, by)) {
                // Whatever stops this line is reported if the reader goes there.
                _ = worker::line(&setup, frame, line).await;
            }
        });
    });
}
