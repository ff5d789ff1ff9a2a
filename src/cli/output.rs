//! Writing results, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Outcome;
use crate::files::{NamedFile, earlier_export};

pub fn write_file(path: &Path, bytes: &[u8]) -> Outcome {
    write_stream(path, |out| out.write_all(bytes))
}

fn fill(file: fs::File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = io::BufWriter::new(file);
    write(&mut out).and_then(|()| out.flush())
}

/// For a result that is too large to hold in memory.
pub fn write_stream(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let written = match fs::symlink_metadata(path) {
        // A link, a pipe or a device must stay what it is.
        Ok(existing) if !existing.is_file() => {
            unless_reader_left(fs::File::create(path).and_then(|file| fill(file, write)))
        }
        Ok(existing) if existing.permissions().readonly() => Err(io::Error::other("is read-only")),
        existing => replace(path, write, existing.ok().map(|existing| existing.permissions())),
    };
    written.map_err(|error| format!("{}: {error}", path.display()).into())
}

/// Writes beside the target and renames, so a failure leaves an older file as it was.
fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    permissions: Option<fs::Permissions>,
) -> io::Result<()> {
    let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
    let written = {
        let file = fs::File::create_new(&partial)?;
        let kept = permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions));
        kept.and_then(|()| fill(file, write))
    };
    written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| _ = fs::remove_file(&partial))
}

/// The user chose the folder but not the names, so nothing is written if one of them is someone else's file.
pub fn write_folder(folder: &Path, files: &[NamedFile]) -> Outcome {
    let present = |(name, _): &NamedFile| {
        let path = folder.join(name);
        path.symlink_metadata().ok()?;
        Some((name.clone(), path.is_file().then(|| super::reading::read(&path).ok()).flatten().map(|file| file.bytes)))
    };
    let present: Vec<(String, Option<Vec<u8>>)> = files.iter().filter_map(present).collect();
    let others = earlier_export::others_among(&present, files);
    if !others.is_empty() {
        let (folder, others) = (folder.display(), others.join(", "));
        let advice = "nothing was written; choose another folder";
        return Err(format!("{folder}: already holds {others}, which spritescope did not write; {advice}").into());
    }
    fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    files.iter().try_for_each(|(name, bytes)| write_file(&folder.join(name), bytes))
}

/// A reader that stops early, as `head` does, is no error.
fn unless_reader_left(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn print(text: &str) -> Outcome {
    Ok(unless_reader_left(writeln!(io::stdout(), "{text}"))?)
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

pub fn warn(warning: &str) {
    tell(&format!("spritescope: warning: {warning}\n"));
}

/// A JSON array with a row a line, so that `grep` and `diff` work on it.
pub fn print_rows<T: serde::Serialize>(rows: &[T]) -> Outcome {
    let rows: Vec<String> = rows.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
    print(&format!("[\n{}\n]", rows.join(",\n")))
}

/// A file's extension in lower case, which must be one of `known`. A pipe or a device that has none gets the first.
pub fn extension(path: &Path, known: &[&'static str]) -> Outcome<&'static str> {
    let found =
        known.iter().find(|known| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known)));
    let is_stream = path.extension().is_none() && path.symlink_metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    let found = found.or(known.first().filter(|_| is_stream));
    Ok(found.ok_or_else(|| format!("{}: the name must end in .{}", path.display(), known.join(" or .")))?)
}
