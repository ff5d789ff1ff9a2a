//! The workshop: not written yet.

use crate::scene::Scene;
use crate::ui::prelude::*;

pub const TABS: &[DockTab] = &[];

/// Runs once, under the root owner, before any view is made.
pub fn install() {}

/// The scene to show, given the built-in one that the link names. Runs inside a memo.
pub fn scene(builtin: Arc<Scene>) -> Arc<Scene> {
    builtin
}

/// Covers the explorer's picture.
pub fn monitor_overlay() -> impl IntoView {}

/// Buttons for the top bar, with their dialogs.
pub fn tools() -> impl IntoView {}

/// A view to show in place of the whole frame. Runs again when a signal that it read changes.
pub fn embed() -> Option<AnyView> {
    None
}
