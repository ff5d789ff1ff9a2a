//! The options that say what to simulate.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Outcome, output};
use crate::bench::{self, Session};
use crate::files::import::{self, File, Imported, Role};
use crate::netlist::{Board, builtin, builtin_ids};
use crate::scene::{self, Scene};
use crate::sim::Fault;

pub fn parse_board(id: &str) -> Result<&'static Board, String> {
    builtin(id).ok_or_else(|| format!("the boards are {}", builtin_ids().join(", ")))
}

#[derive(clap::Args)]
pub struct Input {
    /// commando, gng or dmg
    #[arg(long, value_parser = parse_board)]
    pub board: &'static Board,
    /// A built-in scene's name, or a scene file
    #[arg(long, value_name = "NAME|FILE")]
    scene: Option<String>,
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
    /// net:NAME=0|1, CHIP.PIN=0|1, CHIP=dead or bridge:NET+NET; may be repeated
    #[arg(long)]
    fault: Vec<String>,
}

impl Input {
    pub fn session(&self) -> Outcome<Session> {
        let faults: Vec<Fault> = Fault::parse_all(self.board.names(), &self.fault)?;
        Ok(Session::new(self.board, Arc::new(self.scene()?), &faults)?)
    }

    /// Refuses to write a result over a file that it is made from.
    pub fn check_not_among_files(&self, out: &Path) -> Outcome {
        let scene = self.scene.as_ref().map(PathBuf::from);
        let mut paths = scene.iter().chain(&self.objects).chain(&self.tiles).chain(&self.graphics);
        match out.canonicalize() {
            Ok(real) if real.is_file() && paths.any(|path| path.canonicalize().is_ok_and(|path| path == real)) => {
                Err(format!("{}: is also an input; choose another name for --out", out.display()).into())
            }
            _ => Ok(()),
        }
    }

    fn scene(&self) -> Outcome<Scene> {
        let id = self.board.id.as_str();
        let mut files: Vec<(Role, File)> = vec![];
        let base = scene::builtin(id, self.scene.as_deref());
        if let (None, Some(name)) = (&base, &self.scene) {
            if !Path::new(name).exists() {
                let names: Vec<&str> = scene::builtins(id).iter().map(|scene| scene.name).collect();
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
        let base = base.or_else(|| scene::plain(id)).ok_or("this board has no scenes")?;
        let stock = self.scene.is_none().then_some(&base);
        let Imported { mut scene, warnings, .. } = import::import(self.board, &base, stock, files)?;
        warnings.iter().for_each(|warning| output::warn(warning));

        for (name, value) in &self.reg {
            import::set_register(self.board, &mut scene, name, *value).map_err(|cause| format!("--reg: {cause}"))?;
        }
        if self.flip && !bench::screen(self.board)?.can_flip {
            return Err(format!("--flip: {} has no screen flip", self.board.title).into());
        }
        scene.flip |= self.flip;
        Ok(scene)
    }
}

fn parse_register(setting: &str) -> Result<(String, u32), String> {
    let parsed = setting.split_once('=').and_then(|(name, value)| Some((name.into(), import::parse_number(value)?)));
    parsed.ok_or_else(|| {
        "write NAME=VALUE, with the value in decimal or in hex as 0x8F; a shell needs quotes around $8F".into()
    })
}

/// Stops one byte past the size limit, so that a pipe with no end is refused like any large file.
pub fn read(path: &Path) -> Outcome<File> {
    let name = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
    let mut bytes: Vec<u8> = vec![];
    let read = std::fs::File::open(path).and_then(|file| file.take(import::LARGEST_FILE + 1).read_to_end(&mut bytes));
    read.map_err(|error| format!("{name}: {error}"))?;
    Ok(File { name, bytes })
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
