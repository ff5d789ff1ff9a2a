//! This tab's view of the library of scenes and lessons.

use std::cell::RefCell;

use leptos::ev;

use super::storage::BrowserStorage;
use crate::files::library::{Item, Kind, Library};
use crate::ui::prelude::*;

thread_local! {
    static LIBRARY: RefCell<Library> = RefCell::new(Library::new(BrowserStorage));
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

pub fn install() {
    window_event_listener_untyped("storage", |_| change(Library::flush));
    // The browser then asks before it closes the tab.
    window_event_listener(ev::beforeunload, |event| {
        if LIBRARY.with_borrow(Library::has_unsaved) {
            event.prevent_default();
            // Chrome before 119 looks only at this.
            event.set_return_value("unsaved");
        }
    });
}

/// A view that calls this runs again when any tab changes the library.
pub fn read<T>(look: impl FnOnce(&Library) -> T) -> T {
    CHANGED.with(|changed| changed.track());
    LIBRARY.with_borrow(look)
}

pub fn change<T>(act: impl FnOnce(&mut Library) -> T) -> T {
    let result = LIBRARY.with_borrow_mut(act);
    CHANGED.with(|changed| changed.notify());
    result
}

pub fn items(kind: Kind) -> Vec<Item> {
    read(|library| library.items(kind))
}
