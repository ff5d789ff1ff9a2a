//! Decides who gets a key.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::ui::prelude::*;
use crate::ui::{explorer, pages};

pub fn listen(help: RwSignal<bool>) {
    window_event_listener(leptos::ev::keydown, move |event| {
        if !is_spoken_for(&event) && untrack(|| pages::key(&event) || own_key(&event, help) || explorer::key(&event)) {
            event.prevent_default();
        }
    });
}

/// Whether the browser, a dialog or the control with the focus has a use for the key.
fn is_spoken_for(event: &KeyboardEvent) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    // The focus stays in a dialog for a moment after it has closed.
    let target = target.filter(|target| matches!(target.closest("dialog:not([open])"), Ok(None)));
    let within = |selector: &str| target.as_ref().is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))));
    let key = event.key();
    // Some keyboards need Alt to type a bracket.
    let is_bracket = event.alt_key() && matches!(&*key, "[" | "]");
    event.default_prevented()
        || ((event.meta_key() || event.ctrl_key() || event.alt_key()) && !is_bracket)
        || within("dialog[open], textarea, select, input:not([type=range], [type=checkbox], [type=radio])")
        || matches!(document().query_selector(":popover-open"), Ok(Some(_)))
        || (key == " " && within("button, summary, input:not([type=range])"))
        || (key.starts_with("Arrow") && within("input"))
}

fn own_key(event: &KeyboardEvent, help: RwSignal<bool>) -> bool {
    match &*event.key() {
        "?" => help.set(true),
        "Escape" if !app().notices.get().is_empty() => send(Msg::DismissNotices),
        _ => return false,
    }
    true
}
