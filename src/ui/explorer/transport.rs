//! Steps, play, and the moment being shown.

use leptos::html;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use crate::bench::OVERHANG_DOTS;
use crate::ui::prelude::*;
use crate::ui::state::{SPEEDS, Speed};

pub const LINE_INPUT: &str = "line";

pub fn transport(board: &'static Package) -> impl IntoView {
    let (app, timing) = (app(), board.timing);
    let moment = app.live.moment;
    let step = |icon, label, shortcut, stride: Stride, count: i32| {
        view! { <IconButton icon label shortcut on:click=move |_| send(Msg::Step(stride, count)) /> }
    };
    let frame = Memo::new(move |_| moment.get().frame);
    let (half, dot) = (Memo::new(move |_| moment.get().half), Memo::new(move |_| moment.get().dot()));
    let scrub =
        move |event: Event| app.live.seek_half(event_target::<HtmlInputElement>(&event).value_as_number() as u32);
    let speed = move |(index, speed): (usize, &'static Speed)| {
        view! { <option value=index prop:selected=move || app.player.speed() == index>{speed.name}</option> }
    };
    view! {
        <section class="transport" aria-label="Time">
            <button
                class="primary play"
                title="Play or pause (Space)"
                on:click=move |_| send(Msg::Play(!app.playing.get_untracked()))
            >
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
                {line_box(timing.lines)}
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
            <select
                aria-label="Speed"
                on:change=|event| send(Msg::SetSpeed(event_target_value(&event).parse().unwrap_or(0)))
            >
                {SPEEDS.iter().enumerate().map(speed).collect_view()}
            </select>
        </section>
    }
}

fn line_box(lines: u32) -> impl IntoView {
    let (moment, input, has_focus) = (app().live.moment, NodeRef::<html::Input>::new(), RwSignal::new(false));
    let line = Memo::new(move |_| moment.get().line);
    // Play must not write over what is being typed.
    let is_typed_in = Memo::new(move |_| has_focus.get() && app().playing.get());
    Effect::new(move |_| {
        let input = input.get().filter(|_| !is_typed_in.get())?;
        input.set_value(&line.get().to_string());
        Some(())
    });
    let go = move |input: HtmlInputElement| {
        let typed = input.value_as_number();
        let line = if typed.is_nan() { line.get_untracked() } else { (typed as u32).min(lines - 1) };
        input.set_value(&line.to_string());
        send(Msg::Seek(Moment { line, exact: None, ..moment.get_untracked() }));
    };
    // ↓ is the next line here as everywhere, though in a number field it would be one less.
    let on_key = move |event: KeyboardEvent| match super::arrow(&event) {
        Some([0, down]) => {
            event.prevent_default();
            go(event_target(&event));
            send(Msg::Step(Stride::Line, down));
        }
        _ if event.key() == "Enter" => go(event_target(&event)),
        _ => {}
    };
    view! {
        <label title="Go to a line (G)">
            <span class="unit">"line "</span>
            <input
                id=LINE_INPUT
                node_ref=input
                type="number"
                min="0"
                max=lines - 1
                value=line.get_untracked()
                on:change=move |event| go(event_target(&event))
                on:keydown=on_key
                on:focus=move |event| {
                    has_focus.set(true);
                    event_target::<HtmlInputElement>(&event).select();
                }
                on:blur=move |_| _ = has_focus.try_set(false)
            />
        </label>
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
