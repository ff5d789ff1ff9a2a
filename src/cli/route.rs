//! `spritescope route`.

use std::path::{Path, PathBuf};

use super::check::chosen_sheets;
use super::{Outcome, output};
use crate::circuit::draw;
use crate::circuit::netlist::load_folder;
use crate::package::built_in;

#[derive(clap::Args)]
pub struct Options {
    /// A board under ./schematics, or a folder. With neither this nor DIR, all the built-in boards are routed
    #[arg(long, conflicts_with = "folder")]
    board: Option<String>,
    /// A folder that holds a board.json
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Route this sheet only
    #[arg(long, value_name = "N")]
    sheet: Option<String>,
    /// Also write each routed sheet into this folder as SVG: in full, and as it opens on a laptop
    #[arg(long, value_name = "DIR")]
    preview: Option<PathBuf>,
}

pub fn run(options: Options) -> Outcome {
    let in_checkout = |id: &str| Path::new("schematics").join(id.to_ascii_lowercase());
    let named =
        |id: &str| if Path::new(id).is_dir() && !in_checkout(id).is_dir() { id.into() } else { in_checkout(id) };
    let folders: Vec<PathBuf> = match options.folder.or(options.board.as_deref().map(named)) {
        Some(folder) => vec![folder],
        None => built_in::IDS.iter().map(|id| in_checkout(id)).collect(),
    };
    for folder in folders {
        if folder.is_file() {
            return Err(format!("{}: is a file; route stores wires, so give it a folder", folder.display()).into());
        }
        let mut board = load_folder(&folder)?;
        for sheet in chosen_sheets(&board, options.sheet.as_deref())? {
            let file = |ending: &str| folder.join(format!("{}.{ending}", board[sheet].name));
            let wires = draw::route(&board, sheet).map_err(|cause| format!("{}: {cause}", file("json").display()))?;
            output::write_file(&file("wires.json"), wires.as_bytes())?;
            output::print(&file("wires.json").display().to_string())?;
            board[sheet].wires = Some(wires);
            if let Some(preview) = &options.preview {
                output::write_folder(
                    preview,
                    &[draw::export_sheet(&board, sheet), draw::preview_sheet(&board, sheet)],
                )?;
            }
        }
    }
    Ok(())
}
