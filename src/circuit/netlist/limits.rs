//! How large a board may be. `docs/board-format.md` states these, and all are many times what a real board needs.

use super::expand_names;
use super::format::SheetFile;

pub const LARGEST_FILE: u64 = 8 << 20;
pub const MOST_SHEETS: usize = 200;
pub const LONGEST_TEXT: usize = 2_000;
pub const MOST_MEMORY: usize = 64 << 20;
pub const MOST_INSTANT_GATES: usize = 100;
pub const MOST_DELAYS: usize = 100;
pub const LONGEST_DELAY: u8 = 32;
pub const MOST_FILLS: usize = 256;
const MOST_BYTES: usize = 32 << 20;
const MOST_LISTED_NAMES: usize = 100_000;
const MOST_SYMBOLS: usize = 50_000;
const MOST_SYMBOLS_A_SHEET: usize = 10_000;
const MOST_CAPTIONS_A_SHEET: usize = 500;
const MOST_VIAS_A_SHEET: usize = 1_000;

/// Counts what a board's files stand for as they are read, since a short file can stand for a great deal.
#[derive(Default)]
pub struct Budget {
    bytes: usize,
    listed_names: usize,
    symbols: usize,
}

impl Budget {
    pub fn spend_bytes(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        match self.bytes > MOST_BYTES {
            true => Err(format!("takes the board past its limit of {} MB, with repeats written out", MOST_BYTES >> 20)),
            false => Ok(()),
        }
    }

    /// A list that cannot be read costs nothing here, and is refused where it is used.
    pub fn spend_lists<'a>(&mut self, lists: impl IntoIterator<Item = &'a String>) -> Result<(), String> {
        lists.into_iter().try_for_each(|list| {
            self.listed_names += expand_names(list).map_or(0, |names| names.len());
            at_most(MOST_LISTED_NAMES, self.listed_names, "names in a board's notes, hints, connectors and aliases")
        })
    }

    /// For a sheet whose repeats have been written out.
    pub fn spend_sheet(&mut self, sheet: &SheetFile) -> Result<(), String> {
        let layout = &sheet.layout;
        let symbols: usize = sheet.chips.iter().map(|chip| chip.units.len().max(1)).sum();
        self.symbols += symbols;
        at_most(MOST_SYMBOLS_A_SHEET, symbols, "symbols on a sheet")?;
        at_most(MOST_SYMBOLS, self.symbols, "symbols on a board")?;
        at_most(MOST_CAPTIONS_A_SHEET, layout.captions.len(), "captions on a sheet")?;
        at_most(MOST_VIAS_A_SHEET, layout.via.values().map(Vec::len).sum(), "\"via\" points on a sheet")?;
        let readings = layout.captions.iter().flat_map(|caption| caption.readings.iter().flatten());
        self.spend_lists(readings.map(|reading| &reading.nets).chain(layout.rails.iter().map(|rails| &rails.nets)))?;
        self.spend_lists(sheet.nets.keys().chain(layout.flags.keys()).chain(layout.via.keys()))?;
        self.spend_lists([&layout.buses, &layout.wired, &layout.named, &layout.key_nets].into_iter().flatten())
    }
}

pub fn at_most(limit: usize, count: usize, what: &str) -> Result<(), String> {
    if count > limit { Err(format!("is past the limit of {limit} {what}")) } else { Ok(()) }
}

/// Refuses JSON with a long string in it, whatever the field, before any of it is parsed.
pub fn check_texts(json: &str) -> Result<(), String> {
    for (line, number) in json.lines().zip(1..).filter(|(line, _)| line.len() > LONGEST_TEXT) {
        // With these escapes gone, every second piece between quotes is a string.
        let line = line.replace(r"\\", "_").replace(r#"\""#, "_");
        if line.split('"').skip(1).step_by(2).any(|text| text.len() > LONGEST_TEXT) {
            return Err(format!("a text at line {number} is past the limit of {LONGEST_TEXT} bytes"));
        }
    }
    Ok(())
}
