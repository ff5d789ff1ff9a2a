//! Prepares what is likely to be asked for next, while the reader is still.

use gloo_timers::future::TimeoutFuture;

use super::stage::prepare;
use crate::ui::prelude::*;
use crate::ui::state::extras;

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

/// So that Next frame and Play are quick the first time. A board with no picture has no need of it.
pub fn warm_up_engine() {
    let (live, job) = (app().live, Job::new());
    Effect::new(move || {
        job.cancel();
        let setup = live.setup.get();
        let is_idle = || !app().playing.get() && live.line_is_current.get() && live.frame_is_current.get();
        if setup.board.screen.has_picture() && is_idle() {
            job.start(async move {
                TimeoutFuture::new(STILL_MS).await;
                while worker::warm_up_engine(&setup).await {}
            });
        }
    });
}

/// Only once the sheet is live, so that nothing delays that. A failure is reported when the reader asks for one.
pub fn fetch_extras() {
    let (live, job) = (app().live, Job::new());
    Effect::new(move || {
        if app().extras.get().is_none() && (live.line_is_current.get() || live.halt.get().is_some()) {
            job.start(async {
                TimeoutFuture::new(STILL_MS).await;
                _ = extras::fetch().await;
            });
        }
    });
}

/// The nearest, one at a time so that no click waits long. Their wires come with the extras.
pub fn draw_other_sheets(board: &'static Package, sheet: Memo<SheetId>) {
    let job = Job::new();
    let left: StoredValue<Vec<SheetId>> = StoredValue::new(vec![]);
    Effect::new(move |before: Option<SheetId>| {
        job.cancel();
        let here = sheet.get();
        if before != Some(here) {
            let mut others: Vec<SheetId> = board.sheet_ids().filter(|&other| other != here).collect();
            others.sort_by_key(|other| (other.0.abs_diff(here.0), *other < here));
            left.set_value(others.into_iter().take(SHEETS_KEPT - 1).rev().collect());
        }
        // After a change every sheet needs drawing again, and the picture must not wait for that.
        let has_picture =
            || board.changes.is_empty() || !board.screen.has_picture() || app().live.frame_is_current.get();
        if !app().playing.get() && app().live.line_is_current.get() && has_picture() && app().extras.read().is_some() {
            job.start(async move {
                while left.try_with_value(|left| !left.is_empty()) == Some(true) {
                    TimeoutFuture::new(STILL_MS).await;
                    left.try_update_value(Vec::pop).flatten().into_iter().for_each(|next| prepare(board, next));
                }
            });
        }
        here
    });
}
