//! A board's functional blocks, placed and joined as its diagram says, and whether the netlist agrees.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::circuit::netlist::{Board, ChipId, PinRef, SheetId};

pub struct Block {
    pub name: String,
    pub chips: Vec<ChipId>,
    /// The sheet that shows most of it.
    pub sheet: SheetId,
    /// Column and row.
    pub place: [i32; 2],
}

/// From one block to another, by index.
#[derive(Clone, Copy, Debug)]
pub struct Connection {
    pub from: usize,
    pub to: usize,
    pub carries_data: bool,
}

pub struct Blocks {
    /// Row by row.
    pub blocks: Vec<Block>,
    pub connections: Vec<Connection>,
}

impl Blocks {
    pub fn new(board: &Board) -> Self {
        let block = |name: &String, place: [i32; 2]| {
            let chips: Vec<ChipId> = board.chip_ids().filter(|&chip| board[chip].block == *name).collect();
            let sheets: Vec<SheetId> = chips.iter().flat_map(|&chip| board.sheets_of_chip(chip)).collect();
            let share = |sheet: &SheetId| Reverse(sheets.iter().filter(|other| *other == sheet).count());
            Block { name: name.clone(), chips, sheet: board.sheet_ids().min_by_key(share).unwrap_or(SheetId(0)), place }
        };
        let blocks: Vec<Block> = cells(board).map(|(name, place)| block(name, place)).collect();
        let index = |name: &str| blocks.iter().position(|block| block.name == name);
        let connect = |(from, to, carries_data)| Some(Connection { from: index(from)?, to: index(to)?, carries_data });
        Self { connections: arrows(board).filter_map(connect).collect(), blocks }
    }
}

fn cells(board: &Board) -> impl Iterator<Item = (&String, [i32; 2])> {
    let rows = board.diagram.rows.iter().zip(0..);
    let cells = rows.flat_map(|(names, row)| names.iter().zip(0..).map(move |(name, column)| (name, [column, row])));
    cells.filter(|(name, _)| !name.is_empty())
}

/// Each arrow's ends, and whether it carries data.
fn arrows(board: &Board) -> impl Iterator<Item = (&str, &str, bool)> {
    let chains = [(&board.diagram.data, true), (&board.diagram.control, false)].into_iter();
    chains.flat_map(|(chains, carries_data)| {
        let pairs = chains.iter().flat_map(|chain| chain.windows(2));
        pairs.map(move |pair| (pair[0].as_str(), pair[1].as_str(), carries_data))
    })
}

/// Where the diagram, if the board has one, leaves out a block or claims a connection that no net makes.
pub fn check_diagram(board: &Board) -> Vec<String> {
    if board.diagram.rows.is_empty() {
        return vec![];
    }
    let block_of = |pin: &PinRef| board[board[pin.symbol].chip].block.as_str();
    let mut wired: BTreeSet<(&str, &str)> = BTreeSet::new();
    for net in &board.nets {
        let [drivers, loads] =
            [&net.drivers, &net.loads].map(|pins| pins.iter().map(block_of).collect::<BTreeSet<_>>());
        wired.extend(drivers.iter().flat_map(|&from| loads.iter().map(move |&to| (from, to))));
    }
    let named = board.chips.iter().map(|chip| chip.block.as_str()).filter(|name| !name.is_empty());
    let mut placings: BTreeMap<&str, usize> = named.map(|name| (name, 0)).collect();
    let mut problems: Vec<String> = vec![];
    for (name, _) in cells(board) {
        match placings.get_mut(name.as_str()) {
            Some(count) => *count += 1,
            None => problems.push(format!("no chip is in the block “{name}”")),
        }
    }
    let misplaced = placings.iter().filter(|(_, count)| **count != 1);
    problems.extend(misplaced.map(|(name, count)| format!("the block “{name}” has {count} places, not one")));
    let unwired = arrows(board).filter(|&(from, to, _)| from == to || !wired.contains(&(from, to)));
    problems.extend(unwired.map(|(from, to, _)| format!("no net runs from “{from}” to “{to}”")));
    problems.into_iter().map(|problem| format!("board.json: diagram: {problem}")).collect()
}
