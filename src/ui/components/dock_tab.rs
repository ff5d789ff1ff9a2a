//! What a feature adds to the tabs under the sheet.

use leptos::prelude::AnyView;

/// Its view exists only while the tab is open.
#[derive(Clone, Copy)]
pub struct DockTab {
    /// As in `dock=why`.
    pub id: &'static str,
    pub title: &'static str,
    /// It is left out on a board that runs free.
    pub needs_picture: bool,
    pub view: fn() -> AnyView,
}
