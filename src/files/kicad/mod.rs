//! The sheets as a KiCad project, in the format of KiCad 6, which later releases also open.

mod library;
mod sheet;
mod syntax;
#[cfg(test)]
mod tests;

use super::NamedFile;
use crate::circuit::draw::frame::credit;
use crate::circuit::draw::geometry::Spot;
use crate::circuit::draw::text::Style;
use crate::circuit::netlist::{Board, Chip, SheetId};
use library::{Library, NICKNAME};
use syntax::{LINE, effects, pair, quoted, uuid};

/// The nets of strapped pins, and of each package's supply pins.
const SUPPLY: &str = "VCC";
const GROUND: &str = "GND";

/// Kinds of identifier.
const FILE_IDS: u16 = 1;
const SHEET_IDS: u16 = 2;
const SYMBOL_IDS: u16 = 3;
const CREDIT_IDS: u16 = 4;

pub fn export(board: &Board) -> Result<Vec<NamedFile>, String> {
    if let Some(net) = board.nets.iter().find(|net| [SUPPLY, GROUND].contains(&net.name.as_str())) {
        return Err(format!("KiCad would join the net {} to the supply; give it another name", net.name));
    }
    let (library, id) = (Library::new(board), &board.id);
    let table = format!(
        "(sym_lib_table\n  (lib (name \"{NICKNAME}\")(type \"KiCad\")(uri \"${{KIPRJMOD}}/{id}.kicad_sym\")(options \
         \"\")(descr \"\"))\n)\n"
    );
    let project = serde_json::json!({ "meta": { "filename": format!("{id}.kicad_pro"), "version": 1 } });
    let files = [
        (format!("{id}.kicad_pro"), format!("{project:#}\n")),
        (format!("{id}.kicad_sch"), contents_page(board)),
        (format!("{id}.kicad_sym"), library.file(board)),
        ("sym-lib-table".into(), table),
    ];
    let sheets = board.sheet_ids().map(|sheet| (file_name(board, sheet), sheet::file(board, sheet, &library)));
    Ok(files.into_iter().chain(sheets).map(|(name, text)| (name, text.into_bytes())).collect())
}

fn file_name(board: &Board, sheet: SheetId) -> String {
    format!("{}-{}.kicad_sch", board.id, board[sheet].name)
}

/// KiCad wants a reference to end in a number, which `7D` and `FEPO` do not.
fn reference(chip: &Chip) -> String {
    let is_usual =
        chip.name.starts_with(char::is_alphabetic) && chip.name.ends_with(|last: char| last.is_ascii_digit());
    if is_usual { chip.name.clone() } else { format!("{}_1", chip.name) }
}

/// The start of a schematic file, with the board's credit.
fn header(board: &Board, file: usize, title: &str, size: Spot, symbols: &str) -> String {
    let lines = Style::Note.wrap(&credit(board), 1.0, (size[0] - 62.0) / 0.9).join("\n");
    let credit = format!(
        "(text {} (at {} 0) {} (uuid {}))",
        quoted(&lines),
        pair([7.0, size[1] - 6.0]),
        effects(0.8, "(justify left bottom)"),
        uuid(CREDIT_IDS, file)
    );
    format!(
        "(kicad_sch (version 20211123) (generator spritescope)\n  (uuid {})\n  (paper \"User\" {})\n  (title_block \
         (title {}) (company {}) (comment 1 {}))\n  (lib_symbols\n{symbols}  )\n  {credit}\n",
        uuid(FILE_IDS, file),
        pair(size),
        quoted(title),
        quoted(&board.title),
        quoted(&board.licence)
    )
}

/// The root: a box for each sheet, and the table that gives each symbol its reference.
fn contents_page(board: &Board) -> String {
    const COLUMNS: usize = 3;
    let height = 40.0 + 10.0 * board.sheets.len().div_ceil(COLUMNS) as f32;
    let mut text = header(board, 0, &board.title, [130.0, height], "");
    let (mut pages, mut symbols) = (String::new(), String::new());
    for (index, sheet) in board.sheet_ids().enumerate() {
        let [x, y] = [10.0 + 38.0 * (index % COLUMNS) as f32, 12.0 + 10.0 * (index / COLUMNS) as f32];
        let (id, name) =
            (uuid(SHEET_IDS, index), format!("{} {}", board[sheet].name, board[sheet].title.replace('/', " of ")));
        let field = |number: u8, field: &str, value: &str, y: f32| {
            format!(
                "\n    (property \"{field}\" {} (id {number}) (at {} 0) {})",
                quoted(value),
                pair([x + 1.0, y]),
                effects(1.1, "(justify left)")
            )
        };
        let fields =
            field(0, "Sheet name", &name, y + 2.0) + &field(1, "Sheet file", &file_name(board, sheet), y + 4.0);
        text += &format!(
            "  (sheet (at {}) (size {}) {LINE} (fill (color 0 0 0 0)) (uuid {id}){fields})\n",
            pair([x, y]),
            pair([34.0, 6.0])
        );
        pages += &format!("\n    (path \"/{id}\" (page \"{}\"))", index + 2);
        for &symbol in &board[sheet].symbols {
            let chip = &board[board[symbol].chip];
            symbols += &format!(
                "\n    (path \"/{id}/{}\" (reference {}) (unit {}) (value {}) (footprint \"\"))",
                uuid(SYMBOL_IDS, symbol.index()),
                quoted(&reference(chip)),
                board[symbol].section + 1,
                quoted(chip.part.name)
            );
        }
    }
    format!("{text}  (sheet_instances\n    (path \"/\" (page \"1\")){pages})\n  (symbol_instances{symbols})\n)\n")
}
