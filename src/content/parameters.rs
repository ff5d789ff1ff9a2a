//! The parameters that only a step's address has, and the mistakes that can be made in them.

use super::condition::Condition;
use super::crop::Crop;
use crate::families::Family;
use crate::files::import::share::Shared;
use crate::link::Link;
use crate::package::Package;

pub fn panel_names(board: &Package) -> Vec<&'static str> {
    let own =
        |family: &dyn Family| [&["monitor", "overview", "counters", "slots"], family.panels(&board.screen)].concat();
    board.family.map_or(vec!["overview"], own)
}

pub(super) fn check_panel(board: &Package, name: &str) -> Result<(), String> {
    let known = panel_names(board);
    if known.contains(&name) {
        return Ok(());
    }
    Err(format!("{} has no panel “{name}”. Its panels are {}.", board.title, known.join(", ")))
}

/// The panels that a link asks for. Spaces and capitals make no difference.
pub fn panels(link: &Link) -> Vec<String> {
    let usual = if link.board.is_some_and(|board| board.family.is_none()) { "none" } else { "monitor" };
    let names = link.param("panels").unwrap_or(usual).split(',').map(|name| name.trim().to_lowercase());
    names.filter(|name| name != "none").collect()
}

/// The part of the picture that a link asks to have enlarged.
pub fn picture(link: &Link) -> Option<Result<Crop, String>> {
    let (text, board) = (link.param("picture")?, link.board?);
    Some(Crop::parse(text).and_then(|crop| crop.within(&board.screen)))
}

/// What is wrong with a link's further parameters.
pub(super) fn mistakes(link: &Link) -> Vec<String> {
    let Some(board) = link.board else { return vec![] };
    let mut mistakes: Vec<String> = panels(link).iter().filter_map(|name| check_panel(board, name).err()).collect();
    mistakes.extend(link.params("until").iter().filter_map(|text| Condition::parse(board, text).err()));
    mistakes.extend(picture(link).and_then(Result::err));
    let damage = link.param("data").and_then(|data| Shared::decode(data).err());
    mistakes.extend(damage.map(|cause| format!("The step would show the built-in scene, because {cause}.")));
    mistakes.extend(link.clone().drop_mistakes());
    mistakes
}
