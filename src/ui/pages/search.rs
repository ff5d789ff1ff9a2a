//! One box that finds chips, nets, parts and prose.

use std::borrow::Cow;
use std::cell::Cell;

use web_sys::{KeyboardEvent, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::content::search::{Item, Kind, search};
use crate::ui::prelude::*;

/// The switch of the dialog in the top bar, if there is a top bar.
#[derive(Default)]
struct Switch(Cell<Option<RwSignal<bool>>>);

/// Says whether there was a dialog to open.
pub fn open() -> bool {
    global::<Switch>().0.get().is_some_and(|open| open.try_set(true).is_none())
}

pub fn button() -> AnyView {
    let open = RwSignal::new(false);
    global::<Switch>().0.set(Some(open));
    view! {
        <IconButton icon="search" label="Search" shortcut="/" on:click=move |_| open.set(true) />
        <Dialog open title="Search" attr:class="search">{contents(open)}</Dialog>
    }
    .into_any()
}

/// A plain box takes what is typed until the search has been fetched.
fn contents(open: RwSignal<bool>) -> impl IntoView {
    let query = RwSignal::new(String::new());
    let plain = move || {
        let typed = move |event: web_sys::Event| query.set(event_target_value(&event));
        app().extras.read().is_none().then(|| view! { <input type="text" aria-label="Search" on:input=typed /> })
    };
    (plain, extra(move |extras| (extras.search)(open, query)))
}

pub fn finder(open: RwSignal<bool>, query: RwSignal<String>) -> AnyView {
    let active = RwSignal::new(0);
    let board = app().link.with_untracked(|link| link.board);
    let hits = Memo::new(move |_| search(&query.get(), board));
    let go = move |item: &Item| {
        let destination = item.link_from(app().link.get_untracked());
        open.set(false);
        send(Msg::Follow(destination));
    };
    let on_key = move |event: KeyboardEvent| {
        let (hits, at) = (hits.get_untracked(), active.get_untracked());
        match (&*event.key(), hits.len()) {
            ("ArrowDown", count @ 1..) => active.set((at + 1) % count),
            ("ArrowUp", count @ 1..) => active.set((at + count - 1) % count),
            ("Enter", 1..) => go(&hits[at]),
            _ => return,
        }
        event.prevent_default();
    };
    Effect::new(move |_| {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        document()
            .get_element_by_id(&format!("hit-{}", active.get()))
            .map(|hit| hit.scroll_into_view_with_scroll_into_view_options(&options))
    });
    let hit = move |(index, item): (usize, Cow<'static, Item>)| {
        let kind = match item.kind {
            Kind::Term => "glossary",
            Kind::Page => "page",
            Kind::Chip => "chip",
            Kind::Net => "net",
            Kind::Part => "part",
        };
        let place = item.link.board.map_or(kind.into(), |board| format!("{} {kind}", board.title));
        let (name, note, excerpt) = (item.name.clone(), item.note.clone(), item.excerpt(&query.get()));
        let is_name = !matches!(item.kind, Kind::Page | Kind::Term);
        view! {
            <li
                id=format!("hit-{index}")
                role="option"
                aria-selected=move || (active.get() == index).to_string()
                on:click=move |_| go(&item)
            >
                <span><b class:mono=is_name>{name}</b> " " {note}</span>
                <span class="badge">{place}</span>
                <span class="muted">{excerpt}</span>
            </li>
        }
    };
    let status = move || match (query.get().trim(), hits.with(Vec::len)) {
        ("", _) => "Try DMA, commando 7D, /MATCH, 74161 or slot counter.".into(),
        (query, 0) => format!("Nothing matches “{query}”."),
        _ => "↑ and ↓ choose, Enter opens.".to_string(),
    };
    // The dialog may have opened before this was fetched.
    let field = NodeRef::<leptos::html::Input>::new();
    field.on_load(move |field| {
        field.set_value(&query.get_untracked());
        _ = field.focus();
    });
    view! {
        <input
            node_ref=field
            type="text"
            role="combobox"
            aria-label="Search chips, nets, parts and pages"
            aria-controls="hits"
            aria-expanded=move || hits.with(|hits| !hits.is_empty()).to_string()
            aria-activedescendant=move || hits.with(|hits| !hits.is_empty()).then(|| format!("hit-{}", active.get()))
            autocomplete="off"
            spellcheck="false"
            on:input=move |event| {
                active.set(0);
                query.set(event_target_value(&event));
            }
            on:keydown=on_key
        />
        <ul id="hits" role="listbox" aria-label="Results">
            {move || rebuilt(hits.get().into_iter().enumerate().map(hit).collect_view())}
        </ul>
        <p class="muted" role="status">{status}</p>
    }
    .into_any()
}
