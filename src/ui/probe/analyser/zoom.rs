//! How much time is in view. The link holds the length, and the view opens around the cursor.

use super::Analyser;
use crate::probe::analyser::{GATE_DELAY, Picoseconds, Timebase, Window};
use crate::ui::prelude::*;

/// In dots. Without it, one line is in view.
const ZOOM: &str = "zoom";

fn line_length(timebase: Timebase) -> f64 {
    Window::of_line(0, timebase).length
}

fn is_close(length: f64, other: f64) -> bool {
    (length / other - 1.0).abs() < 0.01
}

fn around(at: Picoseconds, length: f64, timebase: Timebase) -> Window {
    match is_close(length, line_length(timebase)) {
        true => Window::of_line(timebase.locate(at).0, timebase),
        false => Window::new(at as f64 - length / 4.0, length, timebase),
    }
}

pub fn window(timebase: Timebase, cursor: Memo<Picoseconds>) -> RwSignal<Window> {
    let linked = Memo::new(move |_| {
        let length = app().settings.with(|link| link.numbers(ZOOM)).map(|[dots]| dots * timebase.dot_length());
        Window::new(0.0, length.unwrap_or(line_length(timebase)), timebase).length
    });
    let window = RwSignal::new(around(cursor.get_untracked(), linked.get_untracked(), timebase));
    Effect::new(move || {
        if !is_close(linked.get(), window.get_untracked().length) {
            window.set(around(cursor.get_untracked(), linked.get(), timebase));
        }
    });
    window
}

impl Analyser {
    pub(super) fn zooming(self) -> impl IntoView {
        let Self { timebase, window, cursor, .. } = self;
        let scales = [
            ("Frame", timebase.frame_length() as f64),
            ("Line", line_length(timebase)),
            ("Dots", 32.0 * timebase.dot_length()),
            ("Gates", 48.0 * GATE_DELAY as f64),
        ];
        let scale = move |(name, length): (&'static str, f64)| {
            let choose = move |_| self.show(around(cursor.get_untracked(), length, timebase));
            let pressed = move || is_close(window.get().length, length).to_string();
            view! { <button aria-pressed=pressed on:click=choose>{name}</button> }
        };
        view! {
            <div class="group">
                <IconButton icon="minus" label="Show more time" on:click=move |_| self.zoom(2.0, None) />
                <div class="segmented" role="group" aria-label="Time in view">{scales.map(scale)}</div>
                <IconButton icon="plus" label="Show less time" on:click=move |_| self.zoom(0.5, None) />
            </div>
        }
    }

    /// About `pivot`, or else the cursor if that is in view.
    pub(super) fn zoom(self, factor: f64, pivot: Option<Picoseconds>) {
        let window = self.window.get_untracked();
        let pivot = pivot.or(Some(self.cursor.get_untracked()).filter(|&at| window.contains(at)));
        let pivot = pivot.map_or(window.start + window.length / 2.0, |at| at as f64);
        self.show(window.resized(window.length * factor, pivot, self.timebase));
    }

    pub(super) fn pan(self, share: f64) {
        self.window
            .update(|window| *window = Window::new(window.start + share * window.length, window.length, self.timebase));
    }

    fn show(self, window: Window) {
        self.window.set(window);
        let dots = (window.length / self.timebase.dot_length() * 1000.0).round() / 1000.0;
        send(Msg::SetParam(ZOOM, (!is_close(window.length, line_length(self.timebase))).then(|| dots.to_string())));
    }
}
