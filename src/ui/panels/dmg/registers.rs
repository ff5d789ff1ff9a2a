//! The eight registers as controls. Only the explorer's can be changed.

use super::gauge::{Gauges, section};
use crate::families::dmg::format::{lcdc, register_address, shade};
use crate::families::dmg::rig::SWITCH_ON_DOT;
use crate::ui::prelude::*;

/// The bits of LCDC, highest first.
const CONTROL_BITS: [(u8, &str); 8] = [
    (lcdc::LCD_ON, "LCD"),
    (lcdc::SECOND_WINDOW_MAP, "Window map 1"),
    (lcdc::WINDOW_ON, "Window"),
    (lcdc::UNSIGNED_TILES, "Tiles at $8000"),
    (lcdc::SECOND_BACKGROUND_MAP, "Background map 1"),
    (lcdc::TALL_OBJECTS, "8 × 16"),
    (lcdc::OBJECTS_ON, "Sprites"),
    (lcdc::BACKGROUND_ON, "Background"),
];
const UNDER_THE_MONITOR: u8 = lcdc::LCD_ON | lcdc::WINDOW_ON | lcdc::OBJECTS_ON | lcdc::BACKGROUND_ON;

/// The board's own switches, under the monitor.
pub fn controls() -> impl IntoView {
    let switches = CONTROL_BITS.into_iter().filter(|(bit, _)| bit & UNDER_THE_MONITOR != 0);
    let control = setting(app().live, "LCDC");
    switches.map(|bit| switch(control, bit)).collect_view()
}

pub fn registers(gauges: Gauges) -> AnyView {
    let live = gauges.live;
    let control = held(live, "LCDC");
    let changed = Memo::new(move |_| app().settings.with(|link| link.cold_start || !link.registers.is_empty()));
    let restore = move |_| {
        send(Msg::Replace(Link { registers: Default::default(), cold_start: false, ..app().link.get_untracked() }));
    };
    let is_program = move || live.scene().program.is_some();
    let content = view! {
        <fieldset disabled=move || !live.is_explorer() || is_program()>
            <legend class="visually-hidden">"Registers"</legend>
            <div class="row">
                {name(live, "LCDC")}
                <span class="mono">{move || hex(control.get().into(), 8)}</span>
                {CONTROL_BITS.map(|bit| switch(control, bit))}
            </div>
            <div class="row">
                {["SCX", "SCY", "WX", "WY"].map(|register| position(live, register))}
                {["BGP", "OBP0", "OBP1"].map(|register| palette(gauges, register))}
                <button hidden=move || !(live.is_explorer() && changed.get()) on:click=restore>
                    "Restore the scene's values"
                </button>
            </div>
        </fieldset>
    };
    let note =
        move || if is_program() { "as the program has them at this dot" } else { "change one and watch the monitor" };
    section("registers", "Registers", note, content.into_any())
}

/// From the scene and not the recording, so that the controls work while the LCD is off.
fn setting(live: Live, register: &'static str) -> Memo<u8> {
    Memo::new(move |_| live.scene().frame(live.moment.get().frame).register(register) as u8)
}

fn name(live: Live, register: &'static str) -> AnyView {
    live.board().chip(register).map(|chip| view! { <ChipLink live chip>{register}</ChipLink> }).into_any()
}

/// A program writes the registers itself, so for one this reads their latches.
fn held(live: Live, register: &'static str) -> Memo<u8> {
    let (board, setting) = (live.board(), setting(live, register));
    let by_address = || board.bus(&format!("{:x}_d0..7", register_address(register)?)).ok();
    let nets = by_address().or_else(|| board.bus(&format!("{register}_d0..7")).ok()).unwrap_or_default();
    Memo::new(move |_| if live.scene().program.is_some() { live.word(&nets).unwrap_or(0) as u8 } else { setting.get() })
}

fn switch(control: Memo<u8>, (bit, label): (u8, &'static str)) -> AnyView {
    let toggle = move |_| match control.get_untracked() ^ bit {
        value if value & bit == lcdc::LCD_ON => switch_on(value),
        value => send(Msg::SetRegister("LCDC", value.into())),
    };
    let pressed = move || (control.get() & bit != 0).to_string();
    view! {
        <button
            class="lcdc-bit"
            aria-pressed=pressed
            title=format!("LCDC bit {}", bit.trailing_zeros())
            on:click=toggle
        >
            {label}
        </button>
    }
    .into_any()
}

/// Time starts again, at the instant of switching on.
fn switch_on(control: u8) {
    let mut link = Link { cold_start: true, ..app().link.get_untracked() }.at(Moment::new(0, 0, 2 * SWITCH_ON_DOT));
    link.registers.insert("LCDC".into(), control.into());
    send(Msg::Play(false));
    send(Msg::Replace(link));
    send(Msg::Notify("The LCD has just been switched on. This is its first line, which has no scan.".into()));
}

fn position(live: Live, register: &'static str) -> AnyView {
    let value = held(live, register);
    let change = move |event: web_sys::Event| {
        let field: web_sys::HtmlInputElement = event_target(&event);
        match field.value().parse::<u8>() {
            Ok(typed) => send(Msg::SetRegister(register, typed.into())),
            Err(_) => {
                send(Msg::Notify(format!("{register} takes a whole number from 0 to 255.")));
                field.set_value(&value.get_untracked().to_string());
            }
        }
    };
    view! {
        <span class="register">
            {name(live, register)}
            <input type="number" min=0 max=255 aria-label=register prop:value=move || value.get() on:change=change />
        </span>
    }
    .into_any()
}

/// A button for each colour, which steps through the four shades.
fn palette(gauges: Gauges, register: &'static str) -> AnyView {
    let value = held(gauges.live, register);
    let button = |colour: u8| {
        let shown = move || shade(value.get(), colour);
        let step = move |_| {
            let others = value.get_untracked() & !(3 << (2 * colour));
            send(Msg::SetRegister(register, (others | ((untrack(shown) + 1) % 4) << (2 * colour)).into()));
        };
        let label = move || format!("{register} colour {colour}: shade {}", shown());
        view! {
            <button aria-label=label title=label on:click=step>
                {gauges.swatch(Signal::derive(move || Some(shown())))}
            </button>
        }
    };
    view! { <span class="register palette">{name(gauges.live, register)} {[0, 1, 2, 3].map(button)}</span> }.into_any()
}
