//! Where a pointer is on an element, in fractions of its width and height.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

use crate::ui::global::global;

/// A finger that has moved less than this, in pixels, may yet scroll the page.
const WOBBLE: i32 = 10;

/// Where a finger came down, until it is known to be scrubbing.
#[derive(Default)]
struct Undecided(Cell<Option<[i32; 2]>>);

/// Where a pointer that was pressed on an element now is. Give it both the press and the moves.
pub fn dragged_to(event: &PointerEvent) -> Option<[f64; 2]> {
    let element: Element = event.current_target()?.unchecked_into();
    if event.type_() == "pointerdown" {
        element.set_pointer_capture(event.pointer_id()).ok()?;
    }
    element.has_pointer_capture(event.pointer_id()).then(|| {
        let area = element.get_bounding_client_rect();
        [
            (f64::from(event.client_x()) - area.x()) / area.width(),
            (f64::from(event.client_y()) - area.y()) / area.height(),
        ]
    })
}

/// The same for a chart on a page that scrolls, where a finger counts only if it taps or moves sideways.
/// Give it the release too.
pub fn scrubbed_to(event: &PointerEvent) -> Option<[f64; 2]> {
    let ([x, y], at) = ([event.client_x(), event.client_y()], dragged_to(event)?);
    if event.type_() == "pointerdown" {
        global::<Undecided>().0.set((event.pointer_type() != "mouse").then_some([x, y]));
    }
    if let Some([from_x, from_y]) = global::<Undecided>().0.get() {
        let [across, down] = [(x - from_x).abs(), (y - from_y).abs()];
        let is_tap = event.type_() == "pointerup" && down <= WOBBLE;
        if !is_tap && across <= down.max(WOBBLE) {
            return None;
        }
        global::<Undecided>().0.set(None);
    }
    Some(at)
}
