//! Prepares what is likely to be asked for next, while the reader is still.

use gloo_timers::future::TimeoutFuture;

use crate::ui::prelude::*;

/// Longer than the gaps within a drag, whose every move would make the work useless.
const STILL_MS: u32 = 80;

pub fn record_neighbouring_lines() {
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

pub fn draw_next_sheet(board: &'static Board, sheet: Memo<SheetId>) {
    let job = Job::new();
    Effect::new(move || {
        job.cancel();
        let next = board.sheet_ids().nth(sheet.get().index() + 1);
        if let Some(next) = next.filter(|_| !app().playing.get() && app().live.line_is_current.get()) {
            job.start(async move {
                TimeoutFuture::new(STILL_MS).await;
                draw_ahead(board, next);
            });
        }
    });
}
