//! This tab's view of the library of scenes and lessons.

use std::cell::RefCell;

use leptos::ev;

use super::storage::BrowserStorage;
use crate::files::library::{Item, Kind, Library};
use crate::ui::prelude::*;

struct Watched {
    library: RefCell<Library>,
    changed: Trigger,
}

impl Default for Watched {
    fn default() -> Self {
        Self { library: RefCell::new(Library::new(BrowserStorage)), changed: Trigger::new() }
    }
}

fn watched() -> &'static Watched {
    global()
}

pub fn install() {
    window_event_listener_untyped("storage", |_| change(Library::flush));
    // The browser then asks before it closes the tab.
    window_event_listener(ev::beforeunload, |event| {
        if watched().library.borrow().has_unsaved() {
            event.prevent_default();
            // Chrome before 119 looks only at this.
            event.set_return_value("unsaved");
        }
    });
}

/// A view that calls this runs again when any tab changes the library.
pub fn read<T>(look: impl FnOnce(&Library) -> T) -> T {
    watched().changed.track();
    look(&watched().library.borrow())
}

pub fn change<T>(act: impl FnOnce(&mut Library) -> T) -> T {
    let result = act(&mut watched().library.borrow_mut());
    watched().changed.notify();
    result
}

pub fn items(kind: Kind) -> Vec<Item> {
    read(|library| library.items(kind))
}
