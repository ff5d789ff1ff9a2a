//! Chips laid out by their positions, such as `5K` or, on the A board, `A-3K`.

use std::collections::BTreeMap;

use crate::circuit::netlist::{Board, ChipId, Evidence};

/// Boards leave out the letters that look like digits.
const ROW_LETTERS: &str = "ABCDEFHJKLMNPRSTUVWXYZ";

/// One circuit board's grid, or the tray.
pub struct Field {
    pub title: String,
    /// The labels along each edge. The tray's are empty.
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// Each with its column and row.
    pub chips: Vec<(ChipId, [usize; 2])>,
}

pub struct BoardMap {
    /// The main board, any others, and last the tray of packages whose position is not known.
    pub fields: Vec<Field>,
}

/// The circuit board's prefix, and the column and row on it.
fn position(name: &str) -> Option<(&str, [usize; 2])> {
    let (prefix, place) = name.split_once('-').unwrap_or(("", name));
    let (number, letter) = place.split_at_checked(place.len().checked_sub(1)?)?;
    Some((prefix, [number.parse::<u8>().ok()?.into(), ROW_LETTERS.find(letter)?]))
}

fn known_position(board: &Board, chip: ChipId) -> Option<(&str, [usize; 2])> {
    let is_known = matches!(board[chip].provenance.designator, Evidence::Documented | Evidence::Corrected);
    position(&board[chip].name).filter(|_| is_known)
}

impl BoardMap {
    pub fn exists(board: &Board) -> bool {
        board.chip_ids().any(|chip| board[chip].is_logic() && known_position(board, chip).is_some())
    }

    /// `None` if no chip has a position, as on a die.
    pub fn new(board: &Board) -> Option<Self> {
        let mut placed: BTreeMap<&str, Vec<(ChipId, [usize; 2])>> = BTreeMap::new();
        let mut loose: Vec<ChipId> = vec![];
        for id in board.chip_ids().filter(|&chip| board[chip].is_logic()) {
            match known_position(board, id) {
                Some((prefix, place)) => placed.entry(prefix).or_default().push((id, place)),
                None => loose.push(id),
            }
        }
        let mut fields: Vec<Field> = placed.into_iter().map(|(prefix, chips)| grid(prefix, &chips)).collect();
        let rows = fields.iter().map(|field| field.rows.len()).max()?;
        if !loose.is_empty() {
            let columns = loose.len().div_ceil(rows);
            fields.push(Field {
                title: "Not placed".into(),
                columns: vec![String::new(); columns],
                rows: vec![String::new(); rows],
                chips: loose
                    .iter()
                    .enumerate()
                    .map(|(index, &chip)| (chip, [index % columns, index / columns]))
                    .collect(),
            });
        }
        Some(Self { fields })
    }
}

fn grid(prefix: &str, chips: &[(ChipId, [usize; 2])]) -> Field {
    let [columns, rows] = [0, 1].map(|axis| {
        let along = || chips.iter().map(move |(_, place)| place[axis]);
        along().min().unwrap_or(0)..along().max().unwrap_or(0) + 1
    });
    Field {
        title: if prefix.is_empty() { "Video board".into() } else { format!("{prefix} board") },
        chips: chips.iter().map(|&(chip, [column, row])| (chip, [column - columns.start, row - rows.start])).collect(),
        columns: columns.map(|column| column.to_string()).collect(),
        rows: ROW_LETTERS[rows].chars().map(String::from).collect(),
    }
}
