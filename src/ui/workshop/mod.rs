//! The reader's own scene: editing it, opening files into it, and taking results away.

mod browser;
mod desk;
mod editor;
mod embed;
mod export;
mod open;
mod overlay;
mod painter;
mod record;

use crate::scene::Scene;
use crate::ui::prelude::*;
pub use browser::copyable;
pub use embed::embed;
pub use export::address_of;
pub use overlay::monitor_overlay;

const EDIT_TAB: &str = "edit";

pub const TABS: &[DockTab] = &[DockTab { id: EDIT_TAB, title: "Edit", view: || editor::editor().into_any() }];

/// Runs once, under the root owner, before any view is made.
pub fn install() {
    desk::install();
    open::listen();
}

/// The scene to show, given the built-in one that the link names. Runs inside a memo.
pub fn scene(builtin: Arc<Scene>) -> Arc<Scene> {
    desk::resolve(&builtin).0.unwrap_or(builtin)
}

/// Buttons for the top bar, with their dialogs.
pub fn tools() -> impl IntoView {
    let exploring = Memo::new(|_| app().sheet.get().is_some());
    move || exploring.get().then(|| (open::button(), export::button()))
}
