//! `spritescope nets`.

use std::path::PathBuf;

use super::input::parse_board;
use super::{Outcome, output};
use crate::netlist::{Board, Net, load_folder};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Options {
    /// commando, gng or dmg
    #[arg(long, value_parser = parse_board)]
    board: Option<&'static Board>,
    /// A folder that holds a board.json
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

#[derive(serde::Serialize)]
struct Row {
    net: String,
    /// Those that drive the net come first.
    pins: Vec<String>,
}

pub fn run(options: Options) -> Outcome {
    let loaded: Option<Board> = options.folder.as_deref().map(load_folder).transpose()?;
    let board = options.board.or(loaded.as_ref()).ok_or("name a board or a folder")?;
    let row = |net: &Net| {
        let inputs = net.loads.iter().filter(|&&pin| !board.pin(pin).0.role.drives());
        Row { net: net.name.clone(), pins: net.drivers.iter().chain(inputs).map(|&pin| board.spell_pin(pin)).collect() }
    };
    output::print_rows(&board.nets.iter().map(row).collect::<Vec<Row>>())
}
