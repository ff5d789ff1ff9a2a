//! The options that say what to simulate.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reading::read;
use super::{Outcome, keys, output};
use crate::bench::Session;
use crate::bench::scene::Scene;
use crate::circuit::pace::Pace;
use crate::circuit::sim::Fault;
use crate::files::import::{self, File, Imported, Role, board_folder};
use crate::link::{parse_input, parse_write};
use crate::package::{self, Package, Source};

/// A built-in board's id, or else the path of a board's folder or archive.
pub fn parse_board(text: &str) -> Result<&'static Package, String> {
    match package::builtin(text) {
        Some(board) => Ok(board),
        None if Path::new(text).exists() => open_board(Path::new(text)),
        None => {
            Err(format!("the boards are {}, and there is no such folder or zip", package::built_in::IDS.join(", ")))
        }
    }
}

pub fn open_board(path: &Path) -> Result<&'static Package, String> {
    let folder = if path.ends_with("board.json") { path.parent().unwrap_or(path) } else { path };
    if !folder.is_file() {
        return package::open(Source::Folder(folder.into())).map_err(|error| error.within(folder).to_string());
    }
    let file = read(path).map_err(|error| error.to_string())?;
    import::check_limits([(&file.name, file.bytes.len() as u64)])?;
    board_folder::open(std::slice::from_ref(&file)).unwrap_or_else(|| Err(board_folder::absence(file)))
}

#[derive(clap::Args)]
pub struct Input {
    /// commando, gng or dmg, or the folder or zip of a board
    #[arg(long, value_name = "ID|DIR|ZIP", value_parser = parse_board)]
    pub board: &'static Package,
    /// A built-in scene's name, or a scene file
    #[arg(long, value_name = "NAME|FILE")]
    scene: Option<String>,
    /// A program to run in place of a scene: a Game Boy cartridge's .gb file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scene", "objects", "graphics", "tiles", "reg", "write"])]
    program: Option<PathBuf>,
    /// Hold a key of a program's joypad for ten frames, or up to the frame LAST; may be repeated
    #[arg(long, value_name = "KEY@FRAME[-LAST]")]
    press: Vec<String>,
    /// An object table, or a memory dump or save state that holds one; binary or hex text
    #[arg(long, value_name = "FILE")]
    objects: Option<PathBuf>,
    /// Graphics ROMs (zip, 7z, folder or loose files), or a Game Boy's VRAM; may be repeated
    #[arg(long, value_name = "FILE|DIR")]
    graphics: Vec<PathBuf>,
    /// The background's tile map
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,
    /// Turn the screen flip on
    #[arg(long)]
    flip: bool,
    /// Set a register, in decimal or in hex as 0x8F or '$8F'; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_register)]
    reg: Vec<(String, u32)>,
    /// Write a register at this point of every frame; may be repeated
    #[arg(long, value_name = "LINE:DOT:REG=VALUE")]
    write: Vec<String>,
    /// Rewire the board: CHIP.PIN=0|1|open|NET or CHIP=PART; may be repeated
    #[arg(long)]
    change: Vec<String>,
    /// net:NAME=0|1, CHIP.PIN=0|1|open, CHIP=dead, RAM@ADDRESS=0|1 or bridge:NET+NET; may be repeated
    #[arg(long)]
    fault: Vec<String>,
    /// Move a switch or a button at a dot, counted from power-on; may be repeated
    #[arg(long, value_name = "SWITCH=0|1@DOT")]
    input: Vec<String>,
}

impl Input {
    /// The board with the changes made.
    pub fn changed_board(&self) -> Outcome<&'static Package> {
        let (board, refusals) = self.board.with_changes(&self.change);
        refusals.into_iter().next().map_or(Ok(board), |refusal| Err(refusal.into()))
    }

    pub fn session(&self) -> Outcome<Session> {
        self.session_at(Pace::default())
    }

    pub fn session_at(&self, pace: Pace) -> Outcome<Session> {
        let board = self.changed_board()?;
        board.fights.iter().for_each(|&net| output::warn(&board.describe_fight(net)));
        let faults: Vec<Fault> = Fault::parse_all(board.names(), &self.fault)?;
        Ok(board.session(Arc::new(self.scene()?), &faults, pace)?)
    }

    /// Refuses to write a result over a file that it is made from.
    pub fn check_not_among_files(&self, out: &Path) -> Outcome {
        let scene = self.scene.as_ref().map(PathBuf::from);
        let mut paths = scene.iter().chain(&self.program).chain(&self.objects).chain(&self.tiles).chain(&self.graphics);
        match out.canonicalize() {
            Ok(real) if real.is_file() && paths.any(|path| path.canonicalize().is_ok_and(|path| path == real)) => {
                Err(format!("{}: is also an input; choose another name for --out", out.display()).into())
            }
            _ => Ok(()),
        }
    }

    fn scene(&self) -> Outcome<Scene> {
        let mut files: Vec<(Role, File)> = vec![];
        let base = self.board.scene(self.scene.as_deref());
        if let (None, Some(name)) = (&base, &self.scene) {
            if !Path::new(name).exists() {
                let names: Vec<&str> = self.board.scenes().map(|(name, _)| name).collect();
                return Err(format!(
                    "{name}: no such file or built-in scene; {} has {}",
                    self.board.title,
                    names.join(", ")
                )
                .into());
            }
            files.push((Role::Scene, read(Path::new(name))?));
        }
        for (role, path) in [(Role::Objects, &self.objects), (Role::Tiles, &self.tiles)] {
            files.extend(path.as_deref().map(read).transpose()?.map(|file| (role, file)));
        }
        for path in list_graphics(&self.graphics)? {
            match read(&path) {
                Err(cause) if !self.graphics.contains(&path) => output::warn(&format!("ignored {cause}")),
                file => files.push((Role::Graphics, file?)),
            }
        }
        let mut scene = match &self.program {
            Some(path) => {
                let (programs, file) = (self.board.programs()?, read(path)?);
                programs.open(&file.bytes).map_err(|cause| format!("{}: {cause}", file.name))?
            }
            None => base.map_or_else(|| self.board.plain_scene(), Arc::unwrap_or_clone),
        };
        if scene.program.is_some() && !(files.is_empty() && self.reg.is_empty()) {
            return Err("a program sets its own registers, objects and graphics".into());
        }
        if !self.press.is_empty() {
            let program = scene.program.as_mut().ok_or("--press: only a program reads the keys")?;
            let keys = keys::parse(self.board.programs()?.keys(), &self.press);
            program.keys = keys.map_err(|cause| format!("--press: {cause}"))?;
        }
        if !files.is_empty() {
            let stock = self.scene.is_none().then_some(&scene);
            let Imported { scene: imported, warnings, .. } = import::import(self.board, &scene, stock, files)?;
            warnings.iter().for_each(|warning| output::warn(warning));
            scene = imported;
        }
        for &(ref name, value) in &self.reg {
            scene.set_register(self.board.register(name, value).map_err(|cause| format!("--reg: {cause}"))?, value);
        }
        for text in &self.write {
            scene.writes.extend([parse_write(self.board, text).map_err(|cause| format!("--write: {cause}"))?]);
        }
        for text in &self.input {
            scene.inputs.extend([parse_input(self.board, text).map_err(|cause| format!("--input: {cause}"))?]);
        }
        if self.flip && !self.board.screen.can_flip {
            return Err(format!("--flip: {} has no screen flip", self.board.title).into());
        }
        scene.flip |= self.flip;
        Ok(scene)
    }
}

fn parse_register(setting: &str) -> Result<(String, u32), String> {
    import::parse_register(setting).map_err(|advice| advice + "; a shell needs quotes around $8F")
}

/// The paths, with each folder replaced by the files in and below it that are small enough to be of use.
fn list_graphics(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let describe = |(path, size): &(PathBuf, u64)| (path.display().to_string(), *size);
    let mut files: Vec<(PathBuf, u64)> = vec![];
    for path in paths {
        let mut found = list_files(path)?;
        if found.is_empty() {
            return Err(format!("{}: the folder holds no files, so the graphics are missing", path.display()).into());
        }
        import::leave_out_large(&mut found, describe)?.iter().for_each(|warning| output::warn(warning));
        files.extend(found);
    }
    import::check_limits(files.iter().map(describe))?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// A file, or the files in and below a folder, with their sizes. A broken link in the folder gets only a warning.
pub fn list_files(path: &Path) -> Outcome<Vec<(PathBuf, u64)>> {
    let mut files: Vec<(PathBuf, u64)> = vec![];
    let entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().take(2 * import::MOST_FILES) {
        match entry {
            Ok(entry) if entry.file_type().is_file() || entry.depth() == 0 && !entry.file_type().is_dir() => {
                files.push((entry.path().into(), entry.metadata()?.len()));
            }
            Ok(_) => {}
            Err(error) => {
                let cause = error.io_error().map_or("is a link to a folder that holds it".into(), ToString::to_string);
                let message = format!("{}: {cause}", error.path().unwrap_or(path).display());
                if error.depth() == 0 {
                    return Err(message.into());
                }
                output::warn(&format!("ignored {message}"));
            }
        }
    }
    Ok(files)
}
