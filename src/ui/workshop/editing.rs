//! What the editor's controls share: the chosen record, and changes that Undo can take back.

use super::own_scene::{open_scenes, place, save, show, still};
use crate::bench::scene::Scene;
use crate::bench::scene::editing::{Format, Record, records};
use crate::files::library::scenes::Change;
use crate::ui::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Editing {
    /// The record being edited.
    pub chosen: RwSignal<usize>,
    /// A drag or a stroke has changed the scene, and has not ended yet.
    under_way: StoredValue<bool>,
}

pub fn editing() -> Editing {
    *global()
}

/// Only a board with a picture has an editor, but its views may outlast the board by an instant.
pub fn format() -> &'static Format {
    let family =
        app().board.get_untracked().family.or_else(|| crate::package::builtins().find_map(|board| board.family));
    family.expect("a built-in board has a family").format()
}

/// What this board calls a sprite's four bytes.
pub fn record_noun() -> &'static str {
    format().nouns.0
}

impl Editing {
    pub fn record(self, scene: &Scene) -> Record {
        records(scene).get(self.chosen.get()).copied().unwrap_or_default()
    }

    fn apply(self, how: Change, change: impl FnOnce(&mut Scene)) {
        let (place, shown) = untrack(|| (place(), still()));
        let mut changed = shown.clone();
        change(&mut changed);
        if changed != shown {
            let destination = open_scenes().write().change(&place, shown, changed, how);
            self.under_way.set_value(true);
            show(destination);
        }
    }

    /// Shows a change without storing it, as during a drag. Undo takes back as one all that come before `finish`.
    pub fn preview(self, change: impl FnOnce(&mut Scene)) {
        self.apply(if self.under_way.get_value() { Change::Continued } else { Change::ByHand }, change);
    }

    pub fn finish(self) {
        if self.under_way.try_update_value(std::mem::take) == Some(true) {
            save();
        }
    }

    pub fn edit(self, change: impl FnOnce(&mut Scene)) {
        self.apply(Change::ByHand, change);
        self.finish();
    }

    /// An edit that brings in graphics from a file.
    pub fn load(self, change: impl FnOnce(&mut Scene)) {
        self.apply(Change::FromFile, change);
        self.finish();
    }

    pub fn travel(self, forward: bool) {
        let (place, shown) = untrack(|| (place(), still()));
        let destination = open_scenes().write().travel(&place, shown, forward);
        if let Some(destination) = destination {
            show(destination);
            save();
        }
    }

    pub fn can_travel(self, forward: bool) -> bool {
        let place = place();
        open_scenes().read().can_travel(&place, forward)
    }
}
