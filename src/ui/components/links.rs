//! Links that open the explorer on a chip or a net, at the moment being shown.

use web_sys::MouseEvent;

use crate::ui::state::prelude::*;

/// In the explorer, Shift adds to the selection.
#[component]
pub fn SelectionLink(
    live: Live,
    selection: Selection,
    #[prop(optional)] sheet: Option<SheetId>,
    #[prop(optional)] class: &'static str,
    #[prop(optional, into)] title: String,
    children: Children,
) -> impl IntoView {
    let (selection, board) = (StoredValue::new(selection), live.board());
    let onwards = move |link: Link| {
        Link { page: sheet.map_or(link.page.clone(), Page::Sheet), ..link }.showing(selection.get_value())
    };
    let on_click = move |event: MouseEvent| {
        if live.is_explorer() && is_plain_click(&event) {
            event.prevent_default();
            let link = app().link.get_untracked();
            send(match event.shift_key() {
                true => Msg::Select(link.selection.toggled(&selection.get_value())),
                false => Msg::Go(onwards(link)),
            });
        }
    };
    // The explorer has many links and its address changes with every step, so only one within reach keeps up.
    let in_reach = RwSignal::new(!live.is_explorer());
    let href = move || {
        let link = if in_reach.get() { live.link() } else { app().link.get_untracked() };
        (link.board == Some(board)).then(|| onwards(link).to_string())
    };
    let hover = move |on: bool| {
        in_reach.try_set(on || !live.is_explorer());
        app().hover.set(selection.try_get_value().filter(|_| on).unwrap_or_default());
    };
    view! {
        <a
            class=class
            title=(!title.is_empty()).then_some(title)
            href=href
            on:click=on_click
            on:pointerenter=move |_| hover(true)
            on:pointerleave=move |_| hover(false)
            on:focus=move |_| hover(true)
            on:blur=move |_| hover(false)
        >
            {children()}
        </a>
    }
}

#[component]
pub fn ChipLink(live: Live, chip: ChipId, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let found = &live.board()[chip];
    let title = format!("{} {} {}", found.name, found.part.name, found.label);
    view! {
        <SelectionLink live selection=Selection::chip(chip) class="chip-link" title=title.trim_end()>
            {children.map_or_else(|| found.name.as_str().into_any(), |children| children())}
        </SelectionLink>
    }
}

#[component]
pub fn NetLink(live: Live, net: NetId, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let found = &live.board()[net];
    view! {
        <SelectionLink live selection=Selection::net(net) class="net-link" title=found.about.as_str()>
            {children.map_or_else(|| found.name.as_str().into_any(), |children| children())}
        </SelectionLink>
    }
}
