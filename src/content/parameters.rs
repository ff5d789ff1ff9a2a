//! The parameters that only a step's address has, and the mistakes that can be made in them.

use super::condition::Condition;
use super::edits::Family;
use super::figure::Crop;
use crate::bench;
use crate::files::import::share::Shared;
use crate::link::Link;
use crate::netlist::Board;
use crate::sim::Circuit;

pub fn panel_names(board: &Board) -> Vec<&'static str> {
    let own: &[&str] = match Family::of(board) {
        Family::GameBoy => &["scan", "line", "shifters", "registers"],
        Family::Capcom if board.net("SX0").is_some() => {
            &["search", "timeline", "records", "buffers", "map", "tile", "registers"]
        }
        Family::Capcom => &["search", "timeline", "records", "buffers"],
    };
    [&["monitor", "overview", "counters", "slots"], own].concat()
}

pub(super) fn check_panel(board: &Board, name: &str) -> Result<(), String> {
    let known = panel_names(board);
    if known.contains(&name) {
        return Ok(());
    }
    Err(format!("{} has no panel “{name}”. Its panels are {}.", board.title, known.join(", ")))
}

/// The panels that a link asks for. Spaces and capitals make no difference.
pub fn panels(link: &Link) -> Vec<String> {
    let names = link.param("panels").unwrap_or("monitor").split(',').map(|name| name.trim().to_lowercase());
    names.filter(|name| name != "none").collect()
}

/// The part of the picture that a link asks to have enlarged.
pub fn picture(link: &Link) -> Option<Result<Crop, String>> {
    let (text, board) = (link.param("picture")?, link.board()?);
    let screen = bench::rig(board, &Circuit::new(board, &[])).ok()?.screen();
    Some(Crop::parse(text).and_then(|crop| crop.within(&screen)))
}

/// What is wrong with a link's further parameters.
pub(super) fn mistakes(link: &Link) -> Vec<String> {
    let Some(board) = link.board() else { return vec![] };
    let mut mistakes: Vec<String> = panels(link).iter().filter_map(|name| check_panel(board, name).err()).collect();
    mistakes.extend(link.params("until").iter().filter_map(|text| Condition::parse(board, text).err()));
    mistakes.extend(picture(link).and_then(Result::err));
    let damage = link.param("data").and_then(|data| Shared::decode(data).err());
    mistakes.extend(damage.map(|cause| format!("The step would show the built-in scene, because {cause}.")));
    mistakes.extend(link.clone().drop_mistakes());
    mistakes
}
