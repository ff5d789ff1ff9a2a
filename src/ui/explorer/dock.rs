//! The tabs under the sheet: the board's live panels, and the tools.

use leptos::html;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::live_tab::live_tab;
use crate::ui::prelude::*;
use crate::ui::{probe, workshop};

const LIVE: DockTab = DockTab { id: "live", title: "Live", needs_picture: false, view: live_tab };
/// The dock's height, as a percentage of the window's.
const HEIGHTS: std::ops::RangeInclusive<f64> = 12.0..=70.0;

/// It outlasts the explorer, which is made again for each change.
#[derive(Default)]
struct Height(RwSignal<Option<f64>>);

fn tabs(board: &'static Package) -> impl Iterator<Item = DockTab> {
    let all = [LIVE].into_iter().chain(probe::TABS.iter().copied()).chain(workshop::TABS.iter().copied());
    all.filter(|tab| board.screen.has_picture() || !tab.needs_picture)
}

/// The id of the tab whose contents are in sight, if any.
pub fn open_tab(board: &'static Package, presenting: Memo<bool>) -> Memo<Option<&'static str>> {
    let wanted = app().param("dock");
    Memo::new(move |_| {
        let wanted = wanted.get().unwrap_or_default();
        let tab = tabs(board).find(|tab| tab.id.eq_ignore_ascii_case(&wanted)).unwrap_or(LIVE);
        (app().dock_open.get() && !presenting.get()).then_some(tab.id)
    })
}

pub fn dock(board: &'static Package, current: Memo<Option<&'static str>>) -> impl IntoView {
    let app = app();
    let button = move |tab: DockTab| {
        let pressed = move || (current.get() == Some(tab.id)).to_string();
        view! { <button aria-pressed=pressed on:click=move |_| send(Msg::OpenDock(tab.id))>{tab.title}</button> }
    };
    let body = move || {
        let tab = tabs(board).find(|tab| current.get() == Some(tab.id) && app.live.is_of(board))?;
        let contents = untrack(tab.view);
        Some(view! { <div class="dock-body" tabindex="0" role="group" aria-label=tab.title>{contents}</div> })
    };

    let (section, height) = (NodeRef::<html::Section>::new(), global::<Height>().0);
    let set_height = move |percent: f64| height.set(Some(percent.clamp(*HEIGHTS.start(), *HEIGHTS.end())));
    let percent =
        |pixels: f64| 100.0 * pixels / window().inner_height().ok().and_then(|tall| tall.as_f64()).unwrap_or(1.0);
    let measured = move || percent(section.get().map_or(0, |section| section.offset_height()).into());
    let on_press = |event: PointerEvent| _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
    let on_drag = move |event: PointerEvent| {
        if event_target::<Element>(&event).has_pointer_capture(event.pointer_id()) {
            set_height(100.0 - percent(event.client_y().into()));
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if let Some((_, by)) = [("ArrowUp", 4.0), ("ArrowDown", -4.0)].iter().find(|(key, _)| *key == event.key()) {
            event.prevent_default();
            set_height(untrack(measured) + by);
        }
    };
    view! {
        <section
            class="dock"
            node_ref=section
            aria-label="Panels and tools"
            style=move || height.get().map(|height| format!("--dock-height:{height}dvh"))
        >
            <div
                class="dock-grip"
                role="separator"
                tabindex="0"
                aria-label="Height of the panels"
                aria-valuenow=move || height.get().unwrap_or(30.0).round()
                on:pointerdown=on_press
                on:pointermove=on_drag
                on:keydown=on_key
            />
            <div class="dock-bar">
                <div class="dock-tabs">{tabs(board).map(button).collect_view()}</div>
                <IconButton
                    icon="down"
                    label="Bottom panels"
                    shortcut="D"
                    attr:aria-expanded=move || app.dock_open.get().to_string()
                    on:click=move |_| send(Msg::FoldDock(app.dock_open.get_untracked()))
                />
            </div>
            {move || rebuilt(body())}
        </section>
    }
}
