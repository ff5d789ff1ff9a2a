//! Users' own files: memory dumps, ROM sets, save states and scene files, all turned into a scene.

pub mod archive;
pub mod board_folder;
mod dump;
mod dump_file;
mod foreign;
mod limits;
mod memory_map;
pub mod palette;
mod rom_set;
mod save_state;
pub mod share;
mod sorting;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::bench::scene::Scene;
pub use crate::families::memory_map::Role;
use crate::package::Package;
use crate::package::{self, scene_file};
pub use limits::{LARGEST_FILE, MOST_FILES, check_limits, leave_out_large};
pub use memory_map::debugger_commands;
pub use rom_set::Fitting;
use sorting::{Content, Piece, Sorted};
pub use text::{parse_number, parse_register};

#[derive(Clone, Debug)]
pub struct File {
    /// As the user knows it. A file from a folder or an archive has its path from there, with `/`.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn text(&self) -> String {
        encoding_rs::UTF_8.decode(&self.bytes).0.into_owned()
    }

    fn says(&self, cause: impl std::fmt::Display) -> String {
        format!("{}: {cause}", self.name)
    }

    /// Without its folders, in lower case.
    fn base_name(&self) -> String {
        rom_set::file_name(&self.name)
    }
}

#[derive(Clone, Debug)]
pub struct Imported {
    pub scene: Scene,
    /// What was read from which file.
    pub notes: Vec<String>,
    /// What was not found, and what stands in for it.
    pub warnings: Vec<String>,
    pub fittings: Vec<Fitting>,
}

/// The board that these files choose for themselves, as a scene file does.
pub fn board_for(files: &[File]) -> Option<&'static Package> {
    files.iter().rev().find_map(|file| package::find(&scene_file::board_of(&file.bytes)?))
}

/// Applies files to a copy of `scene`, so that an error loses nothing. Errors name the file and the cause.
///
/// `stock` is the built-in scene that `scene` began as, unless the user asked to have the files shown in that scene.
pub fn import(
    board: &Package,
    scene: &Scene,
    stock: Option<&Scene>,
    files: Vec<(Role, File)>,
) -> Result<Imported, String> {
    check_limits(files.iter().map(|(_, file)| (file.name.as_str(), file.bytes.len() as u64)))?;
    let family = board.need_family().map_err(|halt| format!("{halt}, so it takes no files"))?;
    let map = family.memory_map(&board.screen);
    let Sorted { scene: own, roms, mut pieces, warnings } = sorting::sort(board, map, files, stock.is_some())?;
    let mut imported = Imported { scene: scene.clone(), notes: vec![], warnings: vec![], fittings: vec![] };

    if let Some((file, scene)) = own {
        imported.scene = scene;
        imported.notes.push(format!("{file}: a scene"));
    } else if let Some(stock) = stock.filter(|_| pieces.iter().any(|piece| piece.content.role() == Role::Objects)) {
        clear_stage(&mut imported.scene, stock, board.plain_scene());
    }
    if let Some(roms) = roms {
        rom_set::fit(board, map, roms, &mut imported)?;
    }
    // A file given for one purpose wins over another's whole-machine dump.
    pieces.sort_by_key(|piece| piece.is_stated);
    let last: BTreeMap<&str, (usize, String, bool)> = (pieces.iter().enumerate())
        .map(|(index, piece)| (piece.content.title(), (index, piece.file.clone(), piece.is_stated)))
        .collect();
    for (index, Piece { file, content, is_stated }) in pieces.into_iter().enumerate() {
        let (title, (winner, rival, rival_is_stated)) = (content.title(), &last[content.title()]);
        if index != *winner {
            let is_tie = is_stated == *rival_is_stated && file != *rival;
            imported
                .warnings
                .extend(is_tie.then(|| format!("{file} and {rival} both give {title}; the second is used")));
            continue;
        }
        imported.notes.push(format!("{file}: {title}"));
        match content {
            Content::Palette(colours) => imported.scene.palette[..colours.len()].copy_from_slice(&colours),
            Content::Memory(found) => {
                let warning = map.store(found, family.format().parked, &mut imported.scene);
                imported.warnings.extend(warning.map(|warning| format!("{file}: {warning}")));
            }
        }
    }
    imported.warnings.extend(warnings);
    Ok(imported)
}

/// Someone's own table does not belong with a built-in scene's scroll, window and backdrop.
/// What is still as `stock` made it gives way to the plain scene's; what the user changed stays.
fn clear_stage(scene: &mut Scene, stock: &Scene, plain: Scene) {
    let frame_data = scene.freeze(0);
    if stock.frames.iter().any(|usual| usual.registers == frame_data.registers) {
        frame_data.registers.clone_from(&plain.frame(0).registers);
    }
    if scene.palette == stock.palette {
        scene.palette = plain.palette;
    }
    let untouched = plain.regions.into_iter().filter(|(name, _)| scene.region(name) == stock.region(name));
    let untouched: Vec<(String, Arc<Vec<u8>>)> = untouched.collect();
    scene.regions.extend(untouched);
}
