//! Reading a board's files.

use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::aliases::Aliases;
use super::format::{BoardFile, FORMAT_VERSION, SheetFile};
use super::{Board, link, repeat};

const LARGEST_FILE: u64 = 8 << 20;
const MOST_SHEETS: usize = 200;
const ALIASES: &str = "aliases.json";

/// Finds a file of the board's folder by name. `Ok(None)` means that there is no such file.
pub type BoardFiles<'a> = &'a dyn Fn(&str) -> Result<Option<Vec<u8>>, String>;

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct LoadError {
    pub file: String,
    pub cause: String,
}

pub fn load_folder(folder: &Path) -> Result<Board, LoadError> {
    let read = |name: &str| -> Result<Option<Vec<u8>>, String> {
        let mut bytes: Vec<u8> = vec![];
        match std::fs::File::open(folder.join(name))
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        {
            Ok(length) if length as u64 > LARGEST_FILE => Err(format!("is larger than {} MB", LARGEST_FILE >> 20)),
            Ok(_) => Ok(Some(bytes)),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    };
    load(&read).map_err(|error| LoadError { file: folder.join(&error.file).display().to_string(), ..error })
}

pub fn load(files: BoardFiles) -> Result<Board, LoadError> {
    let in_board_file = |cause: String| LoadError { file: "board.json".into(), cause };
    let board: BoardFile = parse(files, "board.json")?;
    check_header(&board).map_err(in_board_file)?;
    let mut sheets: Vec<(SheetFile, Option<String>)> = vec![];
    for name in &board.sheets {
        let file = format!("{name}.json");
        let mut sheet: SheetFile = parse(files, &file)?;
        repeat::expand(&mut sheet).map_err(|cause| LoadError { file, cause })?;
        sheets.push((sheet, text(files, &format!("{name}.wires.json"))?));
    }
    let mut board = link::link(board, sheets)?;
    // A board from before there were aliases may have a sheet of that name.
    if board.sheet("aliases").is_none() && text(files, ALIASES)?.is_some() {
        board.aliases =
            Aliases::new(parse(files, ALIASES)?).map_err(|cause| LoadError { file: ALIASES.into(), cause })?;
    }
    Ok(board)
}

fn check_header(board: &BoardFile) -> Result<(), String> {
    let timing = board.timing;
    if board.sheets.is_empty() || board.sheets.len() > MOST_SHEETS {
        return Err(format!("a board has 1 to {MOST_SHEETS} sheets, not {}", board.sheets.len()));
    }
    // These become file names and parts of links.
    let plain = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if let Some(name) = board.sheets.iter().chain([&board.id]).find(|name| !plain(name)) {
        return Err(format!("“{name}” may hold only letters, digits, - and _"));
    }
    let in_range = [timing.edges_per_dot, timing.dots, timing.lines].iter().all(|count| (1..=1024).contains(count));
    if !in_range || timing.crystal_hz == 0 || timing.edges_per_dot % 2 == 1 {
        return Err("timing needs a crystal_hz above 0, and dots, lines and an even edges_per_dot of 1 to 1024".into());
    }
    Ok(())
}

fn text(files: BoardFiles, file: &str) -> Result<Option<String>, LoadError> {
    let bytes = files(file).map_err(|cause| LoadError { file: file.into(), cause })?;
    Ok(bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

fn parse<T: DeserializeOwned>(files: BoardFiles, file: &str) -> Result<T, LoadError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let fail = |cause: String| LoadError { file: file.into(), cause };
    let text = text(files, file)?.ok_or_else(|| fail("no such file".into()))?;
    // The version comes first, so that a newer file is named as such and not for its first new field.
    match serde_json::from_str::<Versioned>(&text).map_err(|error| fail(error.to_string()))?.version {
        FORMAT_VERSION => serde_json::from_str(&text).map_err(|error| fail(error.to_string())),
        other => Err(fail(format!("is in format version {other}; this release reads version {FORMAT_VERSION}"))),
    }
}
