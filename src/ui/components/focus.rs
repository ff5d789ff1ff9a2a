//! Which keys the control with the focus may keep. It keeps those that work it, and only while it is in use:
//! once the reader has clicked it, chosen from it or pressed Enter in it, the keys are the page's again.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement, KeyboardEvent, MouseEvent};

use super::window::listen_first;
use crate::ui::state::prelude::*;

const TEXT: &str = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color], [type=file])";
const CONTROLS: &str = "button, summary, select, input, textarea, [role=application]";
/// A click picks one of these so that the arrows can steer it, and so does not finish with it.
const STEERED: &str = "[data-steered]";

#[derive(Default)]
struct Control {
    /// The one that the reader has finished with, though it may still have the focus.
    finished: RefCell<Option<Element>>,
    /// Whether keys are working it, as when the arrows go down a closed list.
    keyed: Cell<bool>,
    /// What Esc puts back in a field.
    committed: RefCell<String>,
}

fn in_use() -> &'static Control {
    global()
}

fn is(element: &Element, selector: &str) -> bool {
    element.matches(selector).unwrap_or(false)
}

/// A dialog keeps every key, and gives the focus back as it found it.
fn outside_dialogs(event: &Event) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok().filter(|target| !is(target, "dialog, dialog *"))
}

fn note_value(field: &Element) {
    in_use().committed.replace(field.dyn_ref::<HtmlInputElement>().map(HtmlInputElement::value).unwrap_or_default());
}

pub fn watch() {
    let on = |name, handle: fn(&Event, Element)| {
        listen_first(name, move |event| outside_dialogs(&event).into_iter().for_each(|target| handle(&event, target)));
    };
    on("pointerdown", |_, _| {
        in_use().finished.take();
        in_use().keyed.set(false);
    });
    on("focusin", |_, target| {
        in_use()
            .finished
            .replace(in_use().finished.take().filter(|finished| *finished == target && is(finished, "button")));
        in_use().keyed.set(false);
        note_value(&target);
    });
    on("click", |event, _| {
        if event.dyn_ref::<MouseEvent>().is_some_and(|click| click.detail() > 0) {
            in_use()
                .finished
                .replace(document().active_element().filter(|focus| !is(focus, TEXT) && !is(focus, STEERED)));
        }
    });
    // A file chooser that is closed with no choice sends the second.
    for name in ["change", "cancel"] {
        on(name, |_, target| {
            note_value(&target);
            if !in_use().keyed.get() && document().active_element().as_ref() == Some(&target) {
                in_use().finished.replace(Some(target));
            }
        });
    }
    // Not as Enter goes down, which has yet to send the field's form.
    on("keyup", |event, target| {
        let is_enter = event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Enter");
        if is_enter && is(&target, TEXT) && is_finished(&target) {
            leave(&target);
        }
    });
}

/// On the reading pages the arrows turn the page, so there a control keeps its keys as the browser has it.
pub fn is_finished(control: &Element) -> bool {
    app().sheet.get_untracked().is_some()
        && in_use().finished.borrow().as_ref() == Some(control)
        && !is(control, "select:open")
}

/// Whether Undo and Paste belong to a text field.
pub fn is_typing() -> bool {
    document().active_element().is_some_and(|focus| is(&focus, TEXT) && !is_finished(&focus))
}

/// Tab then goes on from where the focus was.
pub fn leave(control: &Element) {
    if is(control, CONTROLS) {
        in_use().finished.take();
        _ = control.unchecked_ref::<HtmlElement>().blur();
    }
}

/// Offers a key to a control that is in use, and says whether it keeps it.
pub fn keeps(control: &Element, event: &KeyboardEvent) -> bool {
    let key = event.key();
    let is_list = is(control, "select");
    let was_keyed = in_use().keyed.replace(!(is_list && (key == " " || key == "Enter")));
    match &*key {
        _ if event.is_composing() || (is(control, "textarea") || is(control, "select:open")) && key != "Escape" => true,
        "Escape" if is(control, "select, input, textarea, [role=application]") => {
            abandon(control);
            true
        }
        // It confirms what the arrows chose, where it would otherwise open the list.
        "Enter" if is_list && was_keyed => {
            event.prevent_default();
            leave(control);
            true
        }
        "Enter" if is(control, TEXT) => {
            in_use().finished.replace(Some(control.clone()).filter(|field| !is(field, "form :invalid")));
            true
        }
        // A clicker has only these.
        "PageDown" | "PageUp" => false,
        _ if is_list || is(control, TEXT) => true,
        " " => is(control, "button, summary, input:not([type=range])"),
        _ => key.starts_with("Arrow") && is(control, "[type=range], [type=radio]"),
    }
}

fn abandon(control: &Element) {
    if let Some(field) = control.dyn_ref::<HtmlInputElement>().filter(|_| is(control, TEXT)) {
        field.set_value(&in_use().committed.borrow());
        _ = Event::new("input").and_then(|typed| field.dispatch_event(&typed));
    }
    leave(control);
}
