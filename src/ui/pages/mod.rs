//! Pages: not written yet.

use web_sys::KeyboardEvent;

use crate::ui::prelude::*;

/// Keys and what they do, for the list that `?` shows. Alternatives are separated by spaces.
pub const KEYS: &[(&str, &str)] = &[];

/// Runs once, under the root owner, before any view is made.
pub fn install() {}

/// Every page but the explorer.
pub fn page(_page: Page) -> impl IntoView {
    view! { <a href="#/commando/2">"Commando"</a> }
}

/// Buttons for the top bar, with their dialogs.
pub fn tools() -> impl IntoView {}

/// Floats over the explorer's sheet.
pub fn overlay() -> impl IntoView {}

/// Sees a key before the explorer does, and says whether it was used.
pub fn key(_event: &KeyboardEvent) -> bool {
    false
}
