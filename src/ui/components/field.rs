//! A text field that never goes on showing a value that was not taken.

use web_sys::{Event, HtmlInputElement};

use crate::ui::state::prelude::*;

/// Handles a field's `change`. `take` is given what was typed, and returns the value that now holds. A binding alone
/// would not put that in the field when it is the same as before.
pub fn commit_field(event: &Event, take: impl FnOnce(&str) -> String) {
    let field: HtmlInputElement = event_target(event);
    field.set_value(&take(field.value().trim()));
}
