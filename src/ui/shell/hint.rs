//! Shows the `aria-description` of whatever has the pointer or the keyboard's focus, or of a term that is tapped.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent};

use super::listen_first;
use crate::ui::prelude::*;

#[derive(Clone, PartialEq)]
struct Hint {
    text: String,
    /// The point of the window that it stands on.
    at: [f64; 2],
}

fn hint_of(element: &Element) -> Option<Hint> {
    let described = element.closest("[aria-description]").ok()??;
    // Above the whole dock, it covers none of the values that the reader is comparing.
    let below = described.closest(".dock, .panel:not(.dock *)").ok()?.unwrap_or(described.clone());
    let at = [described.get_bounding_client_rect().x(), below.get_bounding_client_rect().y()];
    Some(Hint { text: described.get_attribute("aria-description")?, at })
}

pub fn hint() -> impl IntoView {
    let wanted = RwSignal::new(None::<Hint>);
    let shown = Memo::new(move |_| wanted.get());
    let target = |event: &Event| event.target().and_then(|target| target.dyn_into::<Element>().ok());
    listen_first("pointerover", move |event| {
        let is_mouse = event.dyn_ref::<PointerEvent>().is_some_and(|event| event.pointer_type() == "mouse");
        wanted.set(target(&event).filter(|_| is_mouse).as_ref().and_then(hint_of));
    });
    listen_first("focusin", move |event| {
        let by_keyboard = |focus: &Element| focus.matches(":focus-visible").unwrap_or(false);
        wanted.set(target(&event).filter(by_keyboard).as_ref().and_then(hint_of));
    });
    listen_first("click", move |event| {
        wanted.set(target(&event).filter(|clicked| clicked.class_list().contains("term")).as_ref().and_then(hint_of));
    });
    for name in ["focusout", "keydown", "wheel", "touchmove", "popstate", "resize"] {
        listen_first(name, move |_| wanted.set(None));
    }
    move || {
        let Hint { text, at: [x, y] } = shown.get()?;
        Some(view! { <p class="hint-bubble" aria-hidden="true" style=format!("--x:{x}px;--y:{y}px")>{text}</p> })
    }
}
