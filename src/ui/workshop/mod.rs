//! The reader's own scenes: editing them, opening files, keeping them in the library, and taking results away.

mod browser;
mod editing;
mod editor;
mod export;
pub mod library;
mod library_list;
mod open;
mod overlay;
mod own_scene;
mod painter;
mod record;
mod scene_menu;
mod storage;

use crate::ui::prelude::*;
pub use browser::{Picked, copyable, picker, read as read_files};
pub use export::{EMBED, address_of};
pub use library_list::library_list;
pub use open::board_pickers;
pub use overlay::monitor_overlay;
pub use own_scene::scene;
pub use scene_menu::scene_menu;

const EDIT_TAB: &str = "edit";

pub const TABS: &[DockTab] =
    &[DockTab { id: EDIT_TAB, title: "Edit", needs_picture: true, view: || editor::editor().into_any() }];

/// Runs once, under the root owner, before any view is made.
pub fn install() {
    editing::editing();
    scene_menu::dialog_is_open();
    library::install();
    own_scene::install();
    open::listen();
}

/// Buttons for the top bar, with their dialogs.
pub fn tools(copy_sheet: export::CopySheet) -> impl IntoView {
    let exploring = Memo::new(|_| app().sheet.get().is_some());
    move || exploring.get().then(|| (open::button(), export::button(copy_sheet), scene_menu::dialog()))
}
