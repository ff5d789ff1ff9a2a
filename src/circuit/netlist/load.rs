//! Reading a board's files.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::aliases::{AliasFile, Aliases};
use super::format::{BoardFile, FORMAT_VERSION, SheetFile};
use super::limits::{Budget, LARGEST_FILE, MOST_SHEETS, check_texts};
use super::{Board, link, repeat};

const ALIASES: &str = "aliases.json";

/// Finds a file of the board's folder by name. `Ok(None)` means that there is no such file.
pub type BoardFiles<'a> = &'a dyn Fn(&str) -> Result<Option<String>, String>;

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct LoadError {
    pub file: String,
    pub cause: String,
}

/// One file of a folder on disk, as [`BoardFiles`] gives it.
pub fn read_file(folder: &Path, name: &str) -> Result<Option<String>, String> {
    let mut bytes: Vec<u8> = vec![];
    match std::fs::File::open(folder.join(name)).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
        Ok(length) => check_length(length).map(|()| Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.to_string()),
    }
}

fn check_length(bytes: usize) -> Result<(), String> {
    if bytes as u64 > LARGEST_FILE { Err(format!("is larger than {} MB", LARGEST_FILE >> 20)) } else { Ok(()) }
}

impl LoadError {
    /// With the file named from outside the board's folder.
    pub fn within(self, folder: &Path) -> Self {
        Self { file: folder.join(&self.file).display().to_string(), ..self }
    }
}

pub fn load_folder(folder: &Path) -> Result<Board, LoadError> {
    load(&|name| read_file(folder, name)).map_err(|error| error.within(folder))
}

/// A file that a board need not have. An older board may have a sheet of the same name, and then has no such file.
pub fn read_optional<T: DeserializeOwned>(
    board: &Board,
    files: BoardFiles,
    stem: &str,
) -> Result<Option<T>, LoadError> {
    let file = format!("{stem}.json");
    let is_there = board.sheet(stem).is_none() && text(files, &file, &mut Budget::default())?.is_some();
    is_there.then(|| parse(files, &file, &mut Budget::default())).transpose()
}

pub fn load(files: BoardFiles) -> Result<Board, LoadError> {
    let in_board_file = |cause: String| LoadError { file: "board.json".into(), cause };
    let budget = &mut Budget::default();
    let board: BoardFile = parse(files, "board.json", budget)?;
    check_header(&board).map_err(in_board_file)?;
    budget.spend_lists(board.connectors.values().flat_map(|pins| pins.keys())).map_err(in_board_file)?;
    let mut sheets: Vec<(SheetFile, Option<String>)> = vec![];
    for name in &board.sheets {
        let file = format!("{name}.json");
        let mut sheet: SheetFile = parse(files, &file, budget)?;
        repeat::expand(&mut sheet, budget)
            .and_then(|()| budget.spend_sheet(&sheet))
            .map_err(|cause| LoadError { file, cause })?;
        sheets.push((sheet, text(files, &format!("{name}.wires.json"), budget)?));
    }
    let mut board = link::link(board, sheets)?;
    if let Some(file) = read_optional::<AliasFile>(&board, files, "aliases")? {
        let aliases = budget.spend_lists(file.lists()).and_then(|()| Aliases::new(file));
        board.lookup_mut().aliases = aliases.map_err(|cause| LoadError { file: ALIASES.into(), cause })?;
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
    let mut seen: HashSet<String> = HashSet::new();
    if let Some(name) = board.sheets.iter().find(|name| !seen.insert(name.to_ascii_lowercase())) {
        return Err(format!("sheet {name} is listed twice"));
    }
    let in_range = [timing.edges_per_dot, timing.dots, timing.lines].iter().all(|count| (1..=1024).contains(count));
    if !in_range || timing.crystal_hz == 0 || timing.edges_per_dot % 2 == 1 {
        return Err("timing needs a crystal_hz above 0, and dots, lines and an even edges_per_dot of 1 to 1024".into());
    }
    Ok(())
}

fn text(files: BoardFiles, file: &str, budget: &mut Budget) -> Result<Option<String>, LoadError> {
    let fail = |cause: String| LoadError { file: file.into(), cause };
    let text = files(file).map_err(fail)?;
    let length = text.as_ref().map_or(0, String::len);
    check_length(length).and_then(|()| budget.spend_bytes(length)).map_err(fail)?;
    Ok(text)
}

fn parse<T: DeserializeOwned>(files: BoardFiles, file: &str, budget: &mut Budget) -> Result<T, LoadError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let fail = |cause: String| LoadError { file: file.into(), cause };
    let text = text(files, file, budget)?.ok_or_else(|| fail("no such file".into()))?;
    check_texts(&text).map_err(fail)?;
    // The version comes first, so that a newer file is named as such and not for its first new field.
    match serde_json::from_str::<Versioned>(&text).map_err(|error| fail(error.to_string()))?.version {
        FORMAT_VERSION => serde_json::from_str(&text).map_err(|error| fail(error.to_string())),
        other => Err(fail(format!("is in format version {other}; this release reads version {FORMAT_VERSION}"))),
    }
}
