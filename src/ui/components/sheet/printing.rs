//! Knowing when the page is being printed.

use std::cell::Cell;

use leptos::ev;
use wasm_bindgen::prelude::*;

use crate::ui::state::prelude::*;

/// For whatever is made after printing has started.
#[derive(Default)]
struct IsPrinting(Cell<bool>);

/// Calls back as printing starts and ends, for as long as the present owner lives.
/// A browser's own preview sends the two events, and one that is only styled for print changes the media query.
pub fn watch(changed: impl Fn(bool) + Copy + 'static) {
    let announce = move |is_printing: bool| {
        global::<IsPrinting>().0.set(is_printing);
        changed(is_printing);
    };
    let listeners = [
        window_event_listener(ev::beforeprint, move |_| announce(true)),
        window_event_listener(ev::afterprint, move |_| announce(false)),
    ];
    let Ok(Some(media)) = window().match_media("print") else { return };
    let query = media.clone();
    let on_change = Closure::<dyn Fn()>::new(move || changed(query.matches()));
    media.set_onchange(Some(on_change.as_ref().unchecked_ref()));
    changed(media.matches() || global::<IsPrinting>().0.get());
    let kept = StoredValue::new_local((media, on_change));
    on_cleanup(move || {
        listeners.into_iter().for_each(WindowListenerHandle::remove);
        kept.try_with_value(|(media, _)| media.set_onchange(None));
    });
}
