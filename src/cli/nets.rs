//! `spritescope nets`.

use std::path::PathBuf;

use super::input::{open_board, parse_board};
use super::{Outcome, output};
use crate::circuit::netlist::Net;
use crate::package::Package;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Options {
    /// commando, gng or dmg
    #[arg(long, value_parser = parse_board)]
    board: Option<&'static Package>,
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
    let board =
        options.board.or(options.folder.as_deref().map(open_board).transpose()?).ok_or("name a board or a folder")?;
    let row = |net: &Net| {
        let inputs = net.loads.iter().filter(|&&pin| !board.pin(pin).0.role.drives());
        Row { net: net.name.clone(), pins: net.drivers.iter().chain(inputs).map(|&pin| board.pin_text(pin)).collect() }
    };
    output::print_rows(&board.nets.iter().map(|net| &**net).map(row).collect::<Vec<Row>>())
}
