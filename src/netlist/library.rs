//! The boards that are built in.

use std::sync::OnceLock;

use super::{Board, load};

#[derive(rust_embed::Embed)]
#[folder = "schematics"]
struct Schematics;

const IDS: [&str; 3] = ["commando", "gng", "dmg"];

/// In the order they are presented.
pub fn builtin_ids() -> &'static [&'static str] {
    &IDS
}

/// A built-in board, loaded when it is first asked for.
pub fn builtin(id: &str) -> Option<&'static Board> {
    static BOARDS: [OnceLock<Board>; IDS.len()] = [const { OnceLock::new() }; IDS.len()];
    let index = IDS.iter().position(|known| known.eq_ignore_ascii_case(id))?;
    let files = |name: &str| Ok(Schematics::get(&format!("{}/{name}", IDS[index])).map(|file| file.data.into_owned()));
    Some(BOARDS[index].get_or_init(|| load(&files).unwrap_or_else(|error| panic!("schematics/{id}/{error}"))))
}
