//! The explorer's cursor on the analyser's time axis, and the mark that measures from it.

use super::Analyser;
use crate::circuit::sim::Time;
use crate::probe::analyser::{GATE_DELAY, Instant, Picoseconds, Timebase, Window};
use crate::ui::prelude::*;

/// `FRAME,LINE,DOT,DELAYS`. The dot has whatever fraction picks out one crystal edge.
const MARK: &str = "mark";
/// In a view of fewer dots than this, the cursor stops at single gate delays.
const FINE_DOTS: f64 = 3.0;
/// An arrow key moves the cursor by about this share of the view.
const KEY_STEP: f64 = 1.0 / 400.0;

/// At its gate delay if it has one, and otherwise on the edge that starts its half dot.
pub fn position(timebase: Timebase) -> Memo<Picoseconds> {
    let live = app().live;
    Memo::new(move |_| {
        let moment = live.moment.get();
        // During play the recording trails the moment, and it is the recording that is drawn.
        let line = live.line.get().filter(|_| app().playing.get()).map_or(moment.line, |recorded| recorded.line);
        timebase.at(line, moment.exact.unwrap_or(timebase.half_span(moment.half).0))
    })
}

pub fn mark(Timebase(timing): Timebase) -> Memo<Option<Instant>> {
    Memo::new(move |_| {
        let [frame, line, dot, delays] = app().settings.with(|link| link.numbers(MARK))?;
        let edge = ((dot * f64::from(timing.edges_per_dot)).round() as u32).min(timing.edges_per_line() - 1) + 1;
        let line = (line as u32).min(timing.lines - 1);
        Some(Instant { frame: frame as u32, line, time: Time::new(edge, delays as u32) })
    })
}

impl Analyser {
    /// A step to another line keeps the same dots in view.
    pub(super) fn follow_cursor(self) {
        let Self { timebase, window, cursor, .. } = self;
        Effect::new(move |last: Option<Picoseconds>| {
            let (at, shown) = (cursor.get(), window.get_untracked());
            let line_start = |at: Picoseconds| timebase.line_start(timebase.locate(at).0) as f64;
            let moved = |start: f64| Window::new(start, shown.length, timebase);
            let alongside = moved(shown.start + line_start(at) - line_start(last.unwrap_or(at)));
            if !shown.contains(at) {
                window.set(if alongside.contains(at) { alongside } else { moved(at as f64 - shown.length / 4.0) });
            }
            at
        });
    }

    fn is_fine(self) -> bool {
        self.window.get_untracked().length < FINE_DOTS * self.timebase.dot_length()
    }

    pub(super) fn move_cursor(self, to: Picoseconds) {
        let (live, (line, time)) = (app().live, self.timebase.locate(to.min(self.timebase.frame_length() - 1)));
        let (half, exact) = (self.timebase.half_of(time), self.is_fine().then_some(time));
        live.seek(Moment { line, half, exact, ..live.moment.get_untracked() });
    }

    /// Puts the mark where the cursor would stop.
    pub(super) fn move_mark(self, to: Picoseconds) {
        let (line, time) = self.timebase.locate(to);
        let time = if self.is_fine() { time } else { self.timebase.half_span(self.timebase.half_of(time)).0 };
        self.set_mark(Some(self.timebase.at(line, time)));
    }

    pub(super) fn nudge_cursor(self, direction: i32) {
        let halves = 2.0 * self.window.get_untracked().length / self.timebase.dot_length();
        match self.is_fine() {
            true => self.move_cursor(
                self.cursor.get_untracked().saturating_add_signed(i64::from(direction) * GATE_DELAY as i64),
            ),
            false => send(Msg::Step(Stride::Half, direction * (halves * KEY_STEP).ceil() as i32)),
        }
    }

    pub(super) fn toggle_mark(self) {
        self.set_mark(self.mark.get_untracked().is_none().then(|| self.cursor.get_untracked()));
    }

    fn set_mark(self, at: Option<Picoseconds>) {
        let write = |Instant { frame, line, time }| {
            let dot = f64::from(time.edge() - 1) / f64::from(self.timebase.0.edges_per_dot);
            format!("{frame},{line},{dot},{}", time.step())
        };
        send(Msg::SetParam(MARK, at.map(|at| write(untrack(|| self.instant(at))))));
    }

    /// A place on the time axis, which starts with the explorer's frame. The last line's overhang is in the next.
    fn instant(self, at: Picoseconds) -> Instant {
        let ((line, time), lines) = (self.timebase.locate(at), self.timebase.0.lines);
        Instant { frame: app().live.moment.get().frame + line / lines, line: line % lines, time }
    }

    /// `None` unless the mark is in the frame that is in view.
    pub(super) fn mark_in_frame(self) -> Option<Picoseconds> {
        let mark = self.mark.get().filter(|mark| mark.frame == app().live.moment.get().frame)?;
        Some(self.timebase.at(mark.line, mark.time))
    }

    pub(super) fn measuring(self) -> impl IntoView {
        let Self { timebase, cursor, mark, .. } = self;
        let interval = move || {
            let text = timebase.interval_text(mark.get()?, self.instant(cursor.get()));
            Some(text.unwrap_or_else(|| "Now move the cursor".into()))
        };
        view! {
            <div class="group">
                <output class="interval" aria-label="Time from the mark to the cursor">{interval}</output>
                <button
                    title="Leave a second cursor here (press M, or click with Shift held)"
                    aria-pressed=move || mark.get().is_some().to_string()
                    on:click=move |_| self.toggle_mark()
                >
                    "Measure"
                </button>
            </div>
        }
    }
}
