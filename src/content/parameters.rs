//! The parameters that only a step's address has, and the mistakes that can be made in them.

use super::condition::Condition;
use super::edits::Family;
use super::figure::Crop;
use crate::bench;
use crate::files::import::share::Shared;
use crate::link::Link;
use crate::netlist::Board;
use crate::sim::Circuit;

/// What a teacher types by hand, and so may misspell.
const TYPED: [&str; 11] =
    ["panels", "until", "picture", "chip", "net", "scene", "line", "dot", "frame", "fault", "flip"];
/// Other features' parameters, which are one letter away from one of those.
const NEIGHBOURS: [&str; 1] = ["live"];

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

/// Whether one letter added, dropped or changed, or two swapped, makes one word of the other.
fn is_slip(typed: &str, meant: &str) -> bool {
    let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let (typed, meant) = (&typed[same..], &meant[same..]);
    let is_swap = matches!((typed, meant), ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b, rest) == (d, c, other));
    let same_after =
        |(from_typed, from_meant)| typed.get(from_typed..).is_some_and(|rest| Some(rest) == meant.get(from_meant..));
    is_swap || [(1usize, 0usize), (0, 1), (1, 1)].into_iter().any(same_after)
}

/// What is wrong with a link's further parameters.
pub(super) fn mistakes(link: &Link) -> Vec<String> {
    let Some(board) = link.board() else { return vec![] };
    let mut mistakes: Vec<String> = panels(link).iter().filter_map(|name| check_panel(board, name).err()).collect();
    mistakes.extend(link.params("until").iter().filter_map(|text| Condition::parse(board, text).err()));
    mistakes.extend(picture(link).and_then(Result::err));
    let damage = link.param("data").and_then(|data| Shared::decode(data).err());
    mistakes.extend(damage.map(|cause| format!("The step would show the built-in scene, because {cause}.")));
    for name in link.extra.keys().filter(|name| !TYPED.contains(&name.as_str()) && !NEIGHBOURS.contains(&name.as_str()))
    {
        let meant = TYPED.iter().find(|meant| is_slip(name, meant));
        mistakes.extend(meant.map(|meant| format!("An address has no “{name}”. Did you mean “{meant}”?")));
    }
    mistakes
}
