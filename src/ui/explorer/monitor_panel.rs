//! The monitor, the choice of scene, and the switches that change the picture.

use web_sys::{Element, KeyboardEvent, MouseEvent};

use crate::bench::{Layer, Screen};
use crate::ui::panels::Monitor;
use crate::ui::panels::panels_of;
use crate::ui::prelude::*;
use crate::ui::{probe, workshop};

pub fn monitor_panel(board: &'static Package) -> impl IntoView {
    let (app, live) = (app(), app().live);
    let screen = live.setup.with_untracked(Setup::screen);
    let flipped = Memo::new(move |_| live.scene().flip);
    let layer = move |&layer: &Layer| {
        let choose = move |_| send(Msg::SetParam("layer", (layer != screen.layers[0]).then(|| layer.name().into())));
        view! {
            <button aria-pressed=move || (app.layer.get() == layer).to_string() on:click=choose>{layer.name()}</button>
        }
    };
    // Sprites mixed with nothing look the same as sprites alone.
    let layers = (screen.layers.len() > 2).then(|| {
        view! {
            <div class="segmented" role="group" aria-label="Layer">
                {screen.layers.iter().map(layer).collect_view()}
            </div>
        }
    });
    let upright = screen.on_its_side.then(|| {
        let turn = move |_| send(Msg::SetParam("view", (!app.upright.get_untracked()).then(|| "upright".into())));
        let pressed = move || app.upright.get().to_string();
        view! {
            <button aria-pressed=pressed title="Turn the monitor as it stands in the cabinet" on:click=turn>
                "Upright"
            </button>
        }
    });
    let flip = screen.can_flip.then(|| {
        let flip = move |_| send(Msg::SetFlip(!flipped.get_untracked()));
        let pressed = move || flipped.get().to_string();
        view! {
            <button aria-pressed=pressed title="The board’s screen-flip signal, for a cocktail table" on:click=flip>
                "Flip"
            </button>
        }
    });
    let broken = move || {
        let words = match app.faults.read().len() {
            0 => return None,
            1 => "1 fault".into(),
            count => format!("{count} faults"),
        };
        let open = |_| send(Msg::OpenDock("repair"));
        Some(view! {
            <button class="broken" title="This board is broken. Open the Repair tab" on:click=open>{words}</button>
        })
    };
    let is_program = Memo::new(move |_| live.scene().program.is_some());
    let controls = move || {
        let joypad = || extra_once_fetched(|extras| (extras.joypad)());
        rebuilt(untrack(if is_program.get() { joypad } else { panels_of(board).controls }))
    };
    view! {
        <section class="monitor-panel" class:program=is_program aria-label="Monitor">
            {workshop::scene_menu(board)}
            <Monitor live layer=app.layer upright=app.upright>
                {pixel_picker(screen)}
                <div class="overlay">{probe::monitor_overlay()}</div>
                <div class="overlay">{extra_once_fetched(|extras| (extras.edit_overlay)())}</div>
            </Monitor>
            <div class="switches">{layers} {upright} {flip} {controls} {broken}</div>
        </section>
    }
}

/// A pixel is chosen by a click, or by the arrows and Enter.
fn pixel_picker(screen: &'static Screen) -> impl IntoView {
    let size = [screen.width as i32, screen.lines.len() as i32];
    let cursor = RwSignal::new(size.map(|length| length / 2));
    let point = move |at: [i32; 2]| cursor.set([0, 1].map(|axis| at[axis].clamp(0, size[axis] - 1)));
    let pixel = move || (cursor.get_untracked()[0] as u32, cursor.get_untracked()[1] as u32 + screen.lines.start);
    let on_click = move |event: MouseEvent| {
        let is_from_pointer = event.detail() > 0;
        if is_from_pointer {
            let frame = event_target::<Element>(&event).get_bounding_client_rect();
            let across = (f64::from(event.client_x()) + 0.5 - frame.x()) / frame.width();
            let down = (f64::from(event.client_y()) + 0.5 - frame.y()) / frame.height();
            let share = if app().upright.get_untracked() { [1.0 - down, across] } else { [across, down] };
            point([0, 1].map(|axis| (share[axis] * f64::from(size[axis])) as i32));
        }
        probe::pixel_clicked(pixel().0, pixel().1);
    };
    let on_key = move |event: KeyboardEvent| {
        let Some([across, down]) = super::keys::arrow(&event) else { return };
        event.prevent_default();
        let by = if app().upright.get_untracked() { [-down, across] } else { [across, down] };
        point([0, 1].map(|axis| cursor.get_untracked()[axis] + by[axis] * if event.shift_key() { 8 } else { 1 }));
        send(Msg::Announce(format!("X {}, line {}", pixel().0, pixel().1)));
    };
    let place =
        move |axis: usize| format!("{}%", (f64::from(cursor.get()[axis]) + 0.5) * 100.0 / f64::from(size[axis]));
    view! {
        <button
            class="pixel-picker"
            aria-label="Ask about a pixel: the arrows move and Enter asks"
            on:click=on_click
            on:keydown=on_key
        >
            <i style:left=move || place(0) style:top=move || place(1) />
        </button>
    }
}
