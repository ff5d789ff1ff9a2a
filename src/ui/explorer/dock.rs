//! The tabs under the sheet: the board's live panels, and the tools.

use leptos::html;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use crate::ui::panels::family;
use crate::ui::prelude::*;
use crate::ui::{probe, workshop};

/// Its view exists only while the tab is open.
#[derive(Clone, Copy)]
pub struct DockTab {
    /// As in `dock=why`.
    pub id: &'static str,
    pub title: &'static str,
    pub view: fn() -> AnyView,
}

const LIVE: DockTab = DockTab { id: "live", title: "Live", view: || (family(app().live.board()).panels)(app().live) };
/// The dock's height, as a percentage of the window's.
const HEIGHTS: std::ops::RangeInclusive<f64> = 12.0..=70.0;

pub fn dock(board: &'static Board) -> impl IntoView {
    let (app, wanted) = (app(), app().param("dock"));
    let tabs = || [LIVE].into_iter().chain(probe::TABS.iter().copied()).chain(workshop::TABS.iter().copied());
    let current = Memo::new(move |_| {
        let wanted = wanted.get().unwrap_or_default();
        tabs().find(|tab| tab.id.eq_ignore_ascii_case(&wanted)).unwrap_or(LIVE).id
    });
    let button = move |tab: DockTab| {
        let pressed = move || (app.dock_open.get() && current.get() == tab.id).to_string();
        view! { <button aria-pressed=pressed on:click=move |_| send(Msg::OpenDock(tab.id))>{tab.title}</button> }
    };
    let body = move || {
        let tab = tabs().find(|tab| app.dock_open.get() && tab.id == current.get() && app.live.is_of(board))?;
        let contents = untrack(tab.view);
        Some(view! { <div class="dock-body" tabindex="0" role="group" aria-label=tab.title>{contents}</div> })
    };

    let (section, height) = (NodeRef::<html::Section>::new(), RwSignal::new(None::<f64>));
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
            data-tab=current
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
                <div class="dock-tabs">{tabs().map(button).collect_view()}</div>
                {credit(board)}
                <IconButton
                    icon="down"
                    label="Bottom panels"
                    shortcut="D"
                    attr:aria-expanded=move || app.dock_open.get().to_string()
                    on:click=move |_| send(Msg::FoldDock(app.dock_open.get_untracked()))
                />
                <IconButton
                    icon="side"
                    label="Side panels"
                    shortcut="E"
                    attr:aria-expanded=move || app.side_open.get().to_string()
                    on:click=move |_| send(Msg::FoldSide(app.side_open.get_untracked()))
                />
            </div>
            {move || afresh(body())}
        </section>
    }
}

fn credit(board: &'static Board) -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button class="credit quiet" on:click=move |_| open.set(true)>"Credit" <span>"· " {board.licence.as_str()}</span></button>
        <Dialog open title=format!("{}: sources and credit", board.title)>
            <p>{board.sources.as_str()}</p>
            <p>{board.credit.as_str()}</p>
            <p>"Licence of these sheets: " {board.licence.as_str()} "."</p>
        </Dialog>
    }
}
