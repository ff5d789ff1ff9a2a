//! The browser window as a whole.

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;

pub fn set_title(title: &str) {
    document().set_title(&if title.is_empty() { "spritescope".into() } else { format!("{title} · spritescope") });
}

/// Hears an event anywhere on the page before its target does, for as long as the page lasts.
pub fn listen_first(name: &str, handle: impl Fn(web_sys::Event) + 'static) {
    let listener = Closure::<dyn Fn(web_sys::Event)>::new(handle).into_js_value();
    _ = window().add_event_listener_with_callback_and_bool(name, listener.unchecked_ref(), true);
}
