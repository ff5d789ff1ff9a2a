//! Writing results, whole or not at all.

use std::io::Write;
use std::path::Path;

use super::Outcome;
use crate::files::NamedFile;

/// Writes beside the target and renames, so a failure leaves an older file as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Outcome {
    let mut partial = path.as_os_str().to_owned();
    partial.push(format!(".{}.partial", std::process::id()));
    std::fs::write(&partial, bytes).and_then(|()| std::fs::rename(&partial, path)).map_err(|error| {
        let _ = std::fs::remove_file(&partial);
        format!("{}: {error}", path.display()).into()
    })
}

pub fn write_folder(folder: &Path, files: &[NamedFile]) -> Outcome {
    std::fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    files.iter().try_for_each(|(name, bytes)| write_file(&folder.join(name), bytes))
}

/// A reader that stops early, as `head` does, is no error.
pub fn print(text: &str) -> Outcome {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// A JSON array with a row a line, so that `grep` and `diff` work on it.
pub fn print_rows<T: serde::Serialize>(rows: &[T]) -> Outcome {
    let rows: Vec<String> = rows.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
    print(&format!("[\n{}\n]", rows.join(",\n")))
}

/// A file's extension in lower case, which must be one of `known`.
pub fn extension(path: &Path, known: &[&'static str]) -> Outcome<&'static str> {
    let found =
        known.iter().find(|known| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known)));
    Ok(found.ok_or_else(|| format!("{}: the name must end in .{}", path.display(), known.join(" or .")))?)
}
