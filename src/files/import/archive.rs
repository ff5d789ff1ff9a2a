//! Unpacking zip and 7z archives, within limits.

use std::io::{Cursor, Read};

use super::File;

/// A whole merged set of either game is under 2 MB, in about 200 files.
pub const LARGEST_FILE: u64 = 32 << 20;
pub const LARGEST_TOTAL: u64 = 128 << 20;
pub const MOST_FILES: usize = 5_000;
/// An archive in an archive in an archive.
const DEEPEST_NESTING: usize = 3;

const ZIP: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
const SEVEN_ZIP: &[u8] = b"7z\xBC\xAF\x27\x1C";

/// A file, and the archive or folder that it came in.
pub struct Entry {
    pub source: String,
    pub file: File,
}

pub fn is_one(bytes: &[u8]) -> bool {
    ZIP.iter().chain([&SEVEN_ZIP]).any(|magic| bytes.starts_with(magic))
}

/// Counts files and bytes against the limits, before any of them is read.
#[derive(Default)]
struct Budget {
    files: usize,
    bytes: u64,
}

impl Budget {
    fn spend(&mut self, name: &str, size: u64) -> Result<(), String> {
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(size));
        if size > LARGEST_FILE {
            Err(format!("{name}: is larger than the limit of {} MB for one file", LARGEST_FILE >> 20))
        } else if self.bytes > LARGEST_TOTAL {
            Err(format!("{name}: takes the files past the limit of {} MB in all, unpacked", LARGEST_TOTAL >> 20))
        } else if self.files > MOST_FILES {
            Err(format!("{name}: is past the limit of {MOST_FILES} files"))
        } else {
            Ok(())
        }
    }
}

/// Refuses files by their names and sizes alone.
pub fn check_limits(files: impl IntoIterator<Item = (impl AsRef<str>, u64)>) -> Result<(), String> {
    let mut budget = Budget::default();
    files.into_iter().try_for_each(|(name, size)| budget.spend(name.as_ref(), size))
}

/// Replaces each archive by what is in it.
pub fn unpack(files: Vec<File>) -> Result<Vec<Entry>, String> {
    let (mut budget, mut entries): (Budget, Vec<Entry>) = (Budget::default(), vec![]);
    let mut waiting: Vec<(usize, String, File)> = vec![];
    for file in files.into_iter().rev() {
        waiting.push((0, file.name.rsplit_once('/').map_or("", |(folder, _)| folder).into(), file));
    }
    while let Some((depth, source, file)) = waiting.pop() {
        if !is_one(&file.bytes) {
            entries.push(Entry { source, file });
        } else if depth == DEEPEST_NESTING {
            return Err(format!("{}: archives are nested more than {DEEPEST_NESTING} deep", file.name));
        } else {
            let inside = if file.bytes.starts_with(SEVEN_ZIP) {
                seven_zip(&file, &mut budget)?
            } else {
                zip(&file, &mut budget)?
            };
            waiting.extend(inside.into_iter().rev().map(|inner| (depth + 1, file.name.clone(), inner)));
        }
    }
    Ok(entries)
}

fn damaged(archive: &File, error: impl std::fmt::Display) -> String {
    format!("{}: cannot be unpacked: {error}", archive.name)
}

/// Reads no more than an entry's header declared, whatever its data would unpack to.
fn extract(archive: &File, name: &str, size: u64, reader: impl Read) -> std::io::Result<File> {
    let mut bytes: Vec<u8> = vec![];
    if reader.take(size + 1).read_to_end(&mut bytes)? as u64 > size {
        return Err(std::io::Error::other(format!("{name} is longer than its header says")));
    }
    Ok(File { name: format!("{}/{}", archive.name, name.replace('\\', "/")), bytes })
}

fn zip(archive: &File, budget: &mut Budget) -> Result<Vec<File>, String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(&archive.bytes)).map_err(|error| damaged(archive, error))?;
    let entries = 0..zip.len();
    for index in entries.clone() {
        budget.spend(&archive.name, zip.by_index_raw(index).map_err(|error| damaged(archive, error))?.size())?;
    }
    let read = |index: usize| -> Result<File, Box<dyn std::error::Error>> {
        let entry = zip.by_index(index)?;
        let name: String = String::from_utf8_lossy(entry.name_raw()).into();
        Ok(extract(archive, &name, entry.size(), entry)?)
    };
    entries.map(read).collect::<Result<_, _>>().map_err(|error| damaged(archive, error))
}

fn seven_zip(archive: &File, budget: &mut Budget) -> Result<Vec<File>, String> {
    let reader = sevenz_rust2::ArchiveReader::new(Cursor::new(&archive.bytes), sevenz_rust2::Password::empty());
    let mut reader = reader.map_err(|error| damaged(archive, error))?;
    reader.archive().files.iter().try_for_each(|entry| budget.spend(&archive.name, entry.size))?;
    let mut files: Vec<File> = vec![];
    let read = reader.for_each_entries(|entry, data| {
        files.push(extract(archive, &entry.name, entry.size, data)?);
        Ok(true)
    });
    read.map(|()| files).map_err(|error| damaged(archive, error))
}
