//! Knowing when an element changes size.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

use crate::ui::state::prelude::*;

struct Watching(ResizeObserver, #[expect(dead_code, reason = "the observer calls it")] Closure<dyn Fn()>);

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

/// Calls back before the element is first painted and after each change, for as long as the present owner lives.
pub fn on_resize(element: &Element, resized: impl Fn() + 'static) {
    let resized = Closure::<dyn Fn()>::new(resized);
    let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).expect("a resize observer");
    observer.observe(element);
    StoredValue::new_local(Watching(observer, resized));
}
