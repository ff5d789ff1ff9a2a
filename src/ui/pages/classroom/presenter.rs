//! Presenter mode: the full screen, and a class on the page for the stylesheet to do the rest.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::content::tour::is_presenting;
use crate::ui::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// web-sys drops the promise, whose refusal would then be reported as an error.
    type Expandable;
    #[wasm_bindgen(method, catch, js_name = requestFullscreen)]
    fn request_fullscreen(this: &Expandable) -> Result<js_sys::Promise, JsValue>;
}

pub fn present(on: bool) {
    send(Msg::SetParam("present", on.then(|| "1".into())));
}

/// A browser allows it only just after a click or a key, so a pasted link stays in its window.
/// An iPhone has no such call, and presents in its window too.
fn fill_screen() {
    let Some(page) = document().document_element() else { return };
    if let Ok(request) = page.unchecked_into::<Expandable>().request_fullscreen() {
        spawn_local(async move { _ = JsFuture::from(request).await });
    }
}

pub fn install() {
    let presenting = Memo::new(|_| app().link.with(is_presenting));
    Effect::new(move |_| {
        let on = presenting.get();
        match (on, document().fullscreen_element()) {
            (true, None) => fill_screen(),
            (false, Some(_)) => document().exit_fullscreen(),
            _ => {}
        }
        document().document_element()?.class_list().toggle_with_force("presenter", on).ok()
    });
    // The browser keeps Esc to itself while the screen is full.
    window_event_listener_untyped("fullscreenchange", move |_| {
        if document().fullscreen_element().is_none() && presenting.get_untracked() {
            present(false);
        }
    });
}
