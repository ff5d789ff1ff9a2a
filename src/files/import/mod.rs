//! Users' own files: memory dumps, ROM sets, save states and scene files, all turned into a scene.

mod archive;
mod dump;
mod hex_text;
mod memory_map;
pub mod palette;
mod rom_names;
mod rom_set;
mod save_state;
pub mod scene_file;
pub mod share;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::netlist::Board;
use crate::scene::Scene;
pub use archive::{LARGEST_FILE, MOST_FILES, check_limits};
use dump::Dump;
pub use memory_map::debugger_commands;
use memory_map::{Area, MemoryMap};
pub use rom_set::Fitting;

#[derive(Clone, Debug)]
pub struct File {
    /// As the user knows it. A file from a folder or an archive has its path from there, with `/`.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What the user says a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Objects,
    Tiles,
    Graphics,
    Scene,
    /// Dropped or pasted, so its contents must tell.
    Unstated,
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

/// Applies files to a copy of `scene`, so that an error loses nothing. Errors name the file and the cause.
pub fn import(board: &Board, scene: &Scene, files: Vec<(Role, File)>) -> Result<Imported, String> {
    check_limits(files.iter().map(|(_, file)| (file.name.as_str(), file.bytes.len() as u64)))?;
    let map = MemoryMap::of(board)?;
    let mut imported = Imported { scene: scene.clone(), notes: vec![], warnings: vec![], fittings: vec![] };
    let (mut roms, mut dumps): (Vec<File>, Vec<(Role, String, Dump)>) = (vec![], vec![]);
    let mut unreadable: Option<String> = None;
    let has_roms = rom_names::known(&board.id).is_some();
    let with_roms =
        has_roms && files.iter().any(|(role, file)| *role == Role::Unstated && rom_set::could_hold_roms(file));

    for (role, file) in files {
        let named = |cause: String| format!("{}: {cause}", file.name);
        if role == Role::Scene && !save_state::is_one(&file.bytes)
            || role == Role::Unstated && scene_file::is_one(&file.bytes)
        {
            imported.scene = scene_file::read(board, &file.bytes).map_err(named)?;
            imported.notes.push(named("a scene".into()));
        } else if has_roms && role == Role::Graphics || role == Role::Unstated && with_roms && rom_set::belongs(&file) {
            roms.push(file);
        } else {
            match Dump::read(&file.bytes, map).and_then(|dump| map.areas_in(&dump, role).map(|_| dump)) {
                Ok(dump) => dumps.push((role, file.name, dump)),
                // Loose ROM sets come with program ROMs and read-me files, which are of no use here.
                Err(cause) if role == Role::Unstated && with_roms => _ = unreadable.get_or_insert(named(cause)),
                Err(cause) => return Err(named(cause)),
            }
        }
    }
    if !roms.is_empty() {
        rom_set::fit(board, roms, &mut imported)?;
    }
    imported.warnings.extend(unreadable.map(|message| format!("ignored {message}")));

    // A file given for one purpose wins over another's whole-machine dump.
    let mut areas: Vec<(bool, &str, &Area, Vec<u8>)> = vec![];
    for (role, name, dump) in &dumps {
        areas.extend(
            map.areas_in(dump, *role)?
                .into_iter()
                .map(|(area, bytes)| (area.role == *role, name.as_str(), area, bytes)),
        );
    }
    areas.sort_by_key(|area| area.0);
    for (_, name, area, bytes) in areas {
        imported.notes.push(format!("{name}: {}", area.title));
        map.store(area, bytes, &mut imported.scene);
    }
    Ok(imported)
}

fn set_region(scene: &mut Scene, name: &str, bytes: Vec<u8>) {
    scene.regions.insert(name.into(), Arc::new(bytes));
}

/// A number as people type it: decimal, or hex after `0x`.
pub fn parse_number(text: &str) -> Option<u32> {
    match text.trim().to_ascii_lowercase().as_str() {
        hex if hex.starts_with("0x") => u32::from_str_radix(&hex[2..], 16).ok(),
        decimal => decimal.parse().ok(),
    }
}

/// Sets a register, if the board has it and the value fits.
pub fn set_register(board: &Board, scene: &mut Scene, name: &str, value: u32) -> Result<(), String> {
    let registers = crate::bench::screen(board).map_err(|halt| halt.to_string())?.registers;
    let names: Vec<&str> = registers.iter().map(|register| register.0).collect();
    match registers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) {
        Some(&(name, largest)) if value > largest => return Err(format!("{name} goes up to {largest}, not {value}")),
        Some((name, _)) => scene.set_register(name, value),
        None if names.is_empty() => return Err(format!("{} has no registers to set", board.title)),
        None => return Err(format!("{} has no register {name}; it has {}", board.title, names.join(", "))),
    }
    Ok(())
}
