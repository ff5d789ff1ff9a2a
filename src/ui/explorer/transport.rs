//! Steps, play, and the moment being shown.

use web_sys::{Event, HtmlInputElement};

use crate::bench::OVERHANG_DOTS;
use crate::ui::prelude::*;
use crate::ui::state::{SPEEDS, Speed};

pub const LINE_INPUT: &str = "line";

pub fn transport(board: &'static Board) -> impl IntoView {
    let (app, timing) = (app(), board.timing);
    let moment = app.live.moment;
    let step = |icon, label, shortcut, stride: Stride, count: i32| {
        view! { <IconButton icon label shortcut on:click=move |_| send(Msg::Step(stride, count)) /> }
    };
    let (frame, line) = (Memo::new(move |_| moment.get().frame), Memo::new(move |_| moment.get().line));
    let (half, dot) = (Memo::new(move |_| moment.get().half), Memo::new(move |_| moment.get().dot()));
    let go_to_line = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        let typed = input.value_as_number();
        let line = if typed.is_nan() { line.get_untracked() } else { (typed as u32).min(timing.lines - 1) };
        input.set_value_as_number(line.into());
        send(Msg::Seek(Moment { line, exact: None, ..moment.get_untracked() }));
    };
    let scrub =
        move |event: Event| app.live.seek_half(event_target::<HtmlInputElement>(&event).value_as_number() as u32);
    let speed = move |(index, speed): (usize, &'static Speed)| {
        view! { <option value=index prop:selected=move || app.player.speed() == index>{speed.name}</option> }
    };
    view! {
        <section class="transport" aria-label="Time">
            <button class="primary play" title="Play or pause (Space)" on:click=move |_| send(Msg::Play(!app.playing.get_untracked()))>
                <Icon name=Signal::derive(move || if app.playing.get() { "pause" } else { "play" }) />
                <span>{move || if app.playing.get() { "Pause" } else { "Play" }}</span>
            </button>
            <div class="stepper frames">
                {step("frame-back", "Previous frame", "[", Stride::Frame, -1)}
                <span><span class="unit">"frame "</span> <b id="frame">{frame}</b></span>
                {step("frame-on", "Next frame", "]", Stride::Frame, 1)}
            </div>
            <div class="stepper lines">
                {step("up", "Previous line", "↑", Stride::Line, -1)}
                <label title="Go to a line (G)">
                    <span class="unit">"line "</span>
                    <input id=LINE_INPUT type="number" min="0" max=timing.lines - 1 prop:value=line on:change=go_to_line />
                </label>
                {step("down", "Next line", "↓", Stride::Line, 1)}
            </div>
            <div class="stepper dots">
                {step("left", "Previous dot", ",", Stride::Dot, -1)}
                <span><span class="unit">"dot "</span> <b id="dot">{dot}</b></span>
                {step("right", "Next dot", ".", Stride::Dot, 1)}
            </div>
            <input
                class="scrubber"
                type="range"
                min="0"
                max=2 * (timing.dots + OVERHANG_DOTS) - 1
                aria-label="Dot"
                aria-valuetext=dot
                prop:value=half
                on:input=scrub
            />
            <span class="share muted">{move || app.player.share().map(share)}</span>
            <select aria-label="Speed" on:change=|event| send(Msg::SetSpeed(event_target_value(&event).parse().unwrap_or(0)))>
                {SPEEDS.iter().enumerate().map(speed).collect_view()}
            </select>
        </section>
    }
}

fn share(share: f64) -> String {
    if share >= 0.01 {
        return format!("{:.0}% of real speed", 100.0 * share);
    }
    let times = 1.0 / share;
    let precision = 10_f64.powf(times.log10().floor() - 1.0);
    format!("1/{:.0} of real speed", (times / precision).round() * precision)
}
