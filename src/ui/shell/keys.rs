//! Decides who gets a key.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::ui::prelude::*;
use crate::ui::{explorer, pages};

pub fn listen(help: RwSignal<bool>) {
    focus::watch();
    let offer_to_page = move |event: &KeyboardEvent| {
        let is_for_joypad = || app().extras.get().is_some_and(|extras| (extras.joypad_key)(event));
        let used = untrack(|| is_for_joypad() || pages::key(event) || own_key(event, help) || explorer::key(event));
        if used {
            event.prevent_default();
            event.stop_propagation();
        }
        used
    };
    // The page is ahead of a control that the reader has finished with, and behind one that is in use.
    listen_first("keydown", move |event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
        if let Some(control) = target(event).filter(focus::is_finished)
            && offer_to_page(event)
        {
            focus::leave(&control);
        }
    });
    window_event_listener(leptos::ev::keydown, move |event| {
        if let Some(control) = target(&event).filter(|control| !focus::keeps(control, &event)) {
            // A field that is left half typed would go on showing the old moment.
            if offer_to_page(&event) && event.key().starts_with("Page") {
                focus::leave(&control);
            }
        }
    });
}

/// What has the focus, unless the browser, a dialog or that element's own handler has taken the key.
fn target(event: &KeyboardEvent) -> Option<Element> {
    // Some keyboards need Alt to type a bracket.
    let is_bracket = event.alt_key() && matches!(&*event.key(), "[" | "]");
    let is_taken = event.default_prevented()
        || ((event.meta_key() || event.ctrl_key() || event.alt_key()) && !is_bracket)
        || matches!(document().query_selector("dialog[open]"), Ok(Some(_)));
    // The focus stays in a dialog for a moment after it has closed.
    let focused = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let focused = focused.filter(|focused| matches!(focused.closest("dialog"), Ok(None)));
    focused.or(document().document_element()).filter(|_| !is_taken)
}

fn own_key(event: &KeyboardEvent, help: RwSignal<bool>) -> bool {
    match &*event.key() {
        "?" => help.set(true),
        "Escape" if !app().notices.get().is_empty() => send(Msg::DismissNotices),
        _ => return false,
    }
    true
}
