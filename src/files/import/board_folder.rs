//! Finding a board's folder among the files that a user gave, loose or in an archive.

use super::{File, archive};
use crate::package::{self, Package, Source};

const MAIN_FILE: &str = "board.json";
/// Any other folder is left out, so that a link to the board carries nothing but the board.
const FOLDERS: [&str; 5] = ["", "scenes", "stories", "lessons", "sheets"];

fn folder_and_name(file: &File) -> (&str, &str) {
    file.name.rsplit_once('/').unwrap_or(("", &file.name))
}

/// `None` if there is no `board.json` among them.
pub fn open(files: &[File]) -> Option<Result<&'static Package, String>> {
    let unpacked = archive::unpack(files.to_vec()).ok()?;
    let files: Vec<File> = unpacked.entries.into_iter().map(|entry| entry.file).collect();
    let mut roots: Vec<&str> =
        files.iter().map(folder_and_name).filter(|(_, name)| *name == MAIN_FILE).map(|(folder, _)| folder).collect();
    roots.sort_by_key(|root| root.split_terminator('/').count());
    Some(match roots[..] {
        [] => return None,
        [root, other, ..] if !root.is_empty() && !other.starts_with(&format!("{root}/")) => {
            Err(format!("{root} and {other} each hold a board; open one at a time"))
        }
        [root, ..] => package::open(source(root, &files)).map_err(|error| error.within(root.as_ref()).to_string()),
    })
}

fn source(root: &str, files: &[File]) -> Source {
    let own = |file: &File| {
        let path = if root.is_empty() { &file.name } else { file.name.strip_prefix(root)?.strip_prefix('/')? };
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let is_read = [".json", ".md"].iter().any(|ending| name.ends_with(ending)) && !name.starts_with('.');
        (is_read && FOLDERS.contains(&folder)).then(|| (path.to_string(), file.text()))
    };
    Source::Held(files.iter().filter_map(own).collect())
}

/// Why an archive that was given as a board holds none.
pub fn absence(file: File) -> String {
    let missing = file.says(format!("is not a folder or an archive with a {MAIN_FILE} in it"));
    archive::unpack(vec![file])
        .map_or_else(|cause| cause, |unpacked| unpacked.problems.into_iter().next().unwrap_or(missing))
}
