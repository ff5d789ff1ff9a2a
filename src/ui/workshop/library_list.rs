//! Saved scenes or lessons as a list, in which each can be opened, renamed, exported and deleted.

use wasm_bindgen::JsValue;

use super::library;
use crate::files::library::{Item, LONGEST_NAME};
use crate::ui::prelude::*;

/// `current` is the key of the item that is open.
pub fn library_list(items: Memo<Vec<Item>>, current: Signal<Option<String>>, open: Callback<Item>) -> AnyView {
    let row = move |first: Item| {
        let item = Memo::new(move |last: Option<&Item>| {
            items.read().iter().find(|item| item.key == first.key).or(last).unwrap_or(&first).clone()
        });
        row(item, Signal::derive(move || current.get().as_ref() == Some(&item.read().key)), open)
    };
    view! { <ul class="library"><For each=move || items.get() key=|item| item.key.clone() children=row /></ul> }
        .into_any()
}

fn when(item: &Item) -> String {
    match (item.refusal, item.changed) {
        (Some(_), _) => "Not saved".into(),
        (None, 0) => String::new(),
        (None, changed) => {
            let style = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#).unwrap_or_default();
            js_sys::Date::new(&JsValue::from(changed as f64)).to_locale_string("en-GB", &style).into()
        }
    }
}

fn row(item: Memo<Item>, is_current: Signal<bool>, open: Callback<Item>) -> AnyView {
    let name = Memo::new(move |_| item.read().name.clone());
    let label = move |verb: &'static str| move || format!("{verb} {}", name.get());
    let rename = move |event| {
        let item = item.get_untracked();
        commit_field(&event, |typed| library::change(|library| library.rename(&item, typed)));
    };
    let export = move |_| {
        let (name, bytes) = item.get_untracked().exported();
        download(&name, &bytes);
    };
    let delete = move |_| {
        let item = item.get_untracked();
        library::change(|library| library.delete(&item));
        send(Msg::DismissNotices);
    };
    // One button asks and then withdraws the question, so the focus stays put and a double click deletes nothing.
    let asking = RwSignal::new(false);
    let ask = move |_| asking.update(|asking| *asking = !*asking);
    let toggle_word = move || if asking.get() { "Keep" } else { "Delete" };
    view! {
        <li aria-current=move || is_current.get().then_some("true")>
            <input aria-label=label("Rename") title="Type to rename" maxlength=LONGEST_NAME prop:value=name
                on:change=rename />
            <span class="when" class:unsaved=move || item.read().refusal.is_some() title=move || item.read().warning()>
                {move || when(&item.read())}
            </span>
            <span class="actions">
                <button hidden=asking aria-label=label("Open") on:click=move |_| open.run(item.get_untracked())>
                    "Open"
                </button>
                <button hidden=asking aria-label=label("Export") on:click=export>"Export"</button>
                <button hidden=move || !asking.get() class="danger" on:click=delete>"Delete for good"</button>
                <button aria-label=move || label(toggle_word())() on:click=ask>{toggle_word}</button>
            </span>
        </li>
    }
    .into_any()
}
