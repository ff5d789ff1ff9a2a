//! The packages that are built in, and those that have been opened since the program started.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::built_in::{self, IDS};
use super::contents::Package;
use super::scene_file;
use super::source::Source;
use crate::bench::scene::Scene;
use crate::circuit::netlist::LoadError;
use crate::on_demand::{OnDemand, on_demand};

type ReadScenes = fn(&Package) -> Result<Vec<Arc<Scene>>, LoadError>;
/// The page fetches it before any board that may have scene files. The worker is sent its scenes, and never does.
pub const SCENE_READER: OnDemand<ReadScenes> = on_demand!(extras, ReadScenes, scene_file::read_folder);

/// The one opened last is last.
static OPENED: Mutex<Vec<&'static Package>> = Mutex::new(vec![]);

fn opened() -> MutexGuard<'static, Vec<&'static Package>> {
    OPENED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read(source: Source) -> Result<Package, LoadError> {
    let package = Package::read(source)?;
    if let Some(read_scenes) = (SCENE_READER.get)() {
        package.set_own_scenes(read_scenes(&package)?);
    }
    Ok(package)
}

/// A built-in board, read when it is first asked for. A browser has only those that it has fetched.
pub fn builtin(id: &str) -> Option<&'static Package> {
    static BOARDS: [OnceLock<Package>; IDS.len()] = [const { OnceLock::new() }; IDS.len()];
    let index = IDS.iter().position(|known| known.eq_ignore_ascii_case(id))?;
    (built_in::FOLDERS[index].circuit.get)()?;
    let read = || read(Source::BuiltIn(IDS[index].into())).unwrap_or_else(|error| panic!("schematics/{id}/{error}"));
    Some(BOARDS[index].get_or_init(read))
}

pub fn builtins() -> impl Iterator<Item = &'static Package> {
    IDS.iter().copied().filter_map(builtin)
}

/// Opening the same files again gives the same package.
pub fn open(source: Source) -> Result<&'static Package, LoadError> {
    if let Source::BuiltIn(id) = &source
        && let Some(package) = builtin(id)
    {
        return Ok(package);
    }
    let known = opened().iter().copied().find(|package| *package.source == source);
    let package: &'static Package = known.map_or_else(|| read(source).map(|new| &*Box::leak(Box::new(new))), Ok)?;
    let mut opened = opened();
    opened.retain(|other| *other != package);
    opened.push(package);
    Ok(package)
}

/// The built-in board with this id, or else the last that was opened.
pub fn find(id: &str) -> Option<&'static Package> {
    builtin(id).or_else(|| opened().iter().copied().rfind(|package| package.id.eq_ignore_ascii_case(id)))
}

/// Every board that [`find`] can give.
pub fn all() -> Vec<&'static Package> {
    let own: Vec<&Package> = opened().clone();
    builtins().chain(own.into_iter().filter(|&package| find(&package.id) == Some(package))).collect()
}
