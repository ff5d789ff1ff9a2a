//! Reading one of the user's files.

use std::io::Read;
use std::path::Path;

use super::Outcome;
use crate::files::import::{self, File};

/// Stops one byte past the size limit, so that a pipe with no end is refused like any large file.
pub fn read(path: &Path) -> Outcome<File> {
    let name = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
    let mut bytes: Vec<u8> = vec![];
    let read = std::fs::File::open(path).and_then(|file| file.take(import::LARGEST_FILE + 1).read_to_end(&mut bytes));
    read.map_err(|error| format!("{name}: {error}"))?;
    Ok(File { name, bytes })
}
