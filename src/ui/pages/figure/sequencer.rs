//! The sequencer as a state diagram, with the state that its nets are in and the arrow that it takes next.

use super::Shown;
use crate::families::capcom::sequencer::{ARROWS, Sequencer, State};
use crate::ui::prelude::*;

/// For each of [`ARROWS`]: its path, the place and angle of its head, and its label with the label's place.
const DRAWN: [(&str, [i32; 3], &str, [i32; 2]); ARROWS.len()] = [
    ("M24 52V26H60V46", [60, 52, 90], "miss", [42, 19]),
    ("M80 74H118", [124, 74, 0], "hit", [100, 66]),
    ("M178 74H190", [196, 74, 0], "", [0, 0]),
    ("M250 74H262", [268, 74, 0], "", [0, 0]),
    ("M322 74H334", [340, 74, 0], "", [0, 0]),
    ("M354 96V124H60V102", [60, 96, -90], "next record", [207, 117]),
    ("M367 52V26H151V46", [151, 52, 90], "no records left: fill the next slot", [259, 19]),
    ("M380 96V162H253", [247, 162, 180], "all 24 slots full", [316, 155]),
    ("M167 162H24V102", [24, 96, -90], "new line", [96, 155]),
];

fn arrow(index: usize, is_next: Signal<bool>) -> impl IntoView {
    let (path, [x, y, angle], label, [across, down]) = DRAWN[index];
    view! {
        <g class="arrow" class:next=is_next>
            <path d=path />
            <path class="head" d="M0 0l-9-4.5v9z" transform=format!("translate({x} {y}) rotate({angle})") />
            <text x=across y=down>{label}</text>
        </g>
    }
}

fn state_box(state: State, is_now: Signal<bool>) -> impl IntoView {
    let ([x, y, width], name, detail) = match state {
        State::Test => ([4, 52, 76], "Test Y", "byte 2".into()),
        State::Copy(byte) => ([124 + 72 * byte, 52, 54], "Copy", format!("byte {byte}")),
        State::Stopped => ([167, 140, 80], "Stopped", "waits".into()),
    };
    view! {
        <g class="state" class:now=is_now>
            <rect x=x y=y width=width height="44" rx="10" />
            <text class="name" x={x + width / 2} y={y + 19}>{name}</text>
            <text x={x + width / 2} y={y + 35}>{detail}</text>
        </g>
    }
}

pub fn sequencer(shown: Shown, sequencer: &'static Sequencer) -> AnyView {
    let reading = Memo::new(move |_| Some(sequencer.read(&*shown.current_line()?, shown.live.moment.get().half)));
    let is_next =
        |wanted| Signal::derive(move || reading.get().and_then(|it| Some((it.state, it.next?))) == Some(wanted));
    let is_now = |wanted| Signal::derive(move || reading.get().is_some_and(|it| it.state == wanted));
    let arrows = ARROWS.into_iter().enumerate().map(|(index, ends)| arrow(index, is_next(ends))).collect_view();
    let states = [State::Test, State::Stopped].into_iter().chain((0..4).map(State::Copy));
    view! {
        <svg class="figure-states" viewBox="0 0 398 188" role="img" aria-label="The sequencer’s states">
            {arrows} {states.map(|state| state_box(state, is_now(state))).collect_view()}
        </svg>
        <p class="tally" role="status">{move || reading.get().map(|reading| reading.sentence)}</p>
    }
    .into_any()
}
