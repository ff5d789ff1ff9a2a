//! The reader's own scenes: editing them, opening files, keeping them in the library, and taking results away.

mod browser;
mod editing;
mod editor;
mod exhibit;
mod export;
mod file_tools;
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
use crate::ui::program;
pub use browser::{Picked, copyable, picker, read as read_files};

pub use exhibit::exhibit;
pub use export::{EMBED, address_of, contents as export_dialog};
pub use file_tools::file_tools;
pub use library_list::library_list;
pub use open::{board_pickers, contents as open_dialog, listen as listen_for_files};
pub use overlay::monitor_overlay;
pub use own_scene::scene;
pub use scene_menu::{contents as scenes_dialog, open_saved_scene, saved_scenes, scene_menu};

const EDIT_TAB: &str = "edit";

pub const TABS: &[DockTab] =
    &[DockTab { id: EDIT_TAB, title: "Edit", needs_picture: true, view: || extra(|extras| (extras.edit_tab)()) }];

pub fn edit_tab() -> AnyView {
    let is_program = Memo::new(|_| program::is_running());
    let refusal = "A program fills the sprite table and the tiles itself. Choose another scene to edit them by hand.";
    let contents = move || match is_program.get() {
        true => view! { <p class="empty">{refusal}</p> }.into_any(),
        false => untrack(editor::editor).into_any(),
    };
    contents.into_any()
}

pub fn install() {
    library::install();
    own_scene::install();
}

/// Buttons for the top bar, with their dialogs.
pub fn tools() -> impl IntoView {
    let exploring = Memo::new(|_| app().sheet.get().is_some());
    move || exploring.get().then(|| (open::button(), export::button(), scene_menu::dialog()))
}
