//! A board's functional blocks, the main connections between them, and a place for each on a grid.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::netlist::{Board, ChipId, PinRef, SheetId};

/// What one net between just two blocks weighs. A clock that goes everywhere shares this out.
const NET: u32 = 60;
/// A connection this heavy is always shown; so are each block's heaviest way in and heaviest way out.
const BUS: u32 = 4 * NET;
const SWEEPS: u32 = 120;

pub struct Block {
    pub name: String,
    pub chips: Vec<ChipId>,
    /// The sheet that shows most of it.
    pub sheet: SheetId,
}

/// From one block to another, by index.
#[derive(Clone, Copy, Debug)]
pub struct Connection {
    pub from: usize,
    pub to: usize,
    pub is_bus: bool,
}

pub struct Blocks {
    /// In the order of the sheets.
    pub blocks: Vec<Block>,
    pub connections: Vec<Connection>,
}

impl Blocks {
    pub fn new(board: &Board) -> Self {
        let mut blocks: Vec<Block> = vec![];
        for chip in board.chip_ids().filter(|&chip| !board[chip].block.is_empty()) {
            match blocks.iter_mut().find(|block| block.name == board[chip].block) {
                Some(block) => block.chips.push(chip),
                None => blocks.push(Block { name: board[chip].block.clone(), chips: vec![chip], sheet: SheetId(0) }),
            }
        }
        for block in &mut blocks {
            let sheets: Vec<SheetId> = block.chips.iter().flat_map(|&chip| board.sheets_of_chip(chip)).collect();
            let share = |sheet: &SheetId| Reverse(sheets.iter().filter(|other| *other == sheet).count());
            block.sheet = board.sheet_ids().min_by_key(share).unwrap_or(block.sheet);
        }
        let connections = main_connections(&weights(board, &blocks));
        Self { blocks, connections }
    }

    /// Each block's column and row. Pairs are swapped to shorten the arrows and point them right or down;
    /// early sweeps accept slightly worse swaps, so as not to stick at the first passable layout.
    pub fn arrange(&self, columns: usize) -> Vec<[i32; 2]> {
        let cells = self.blocks.len().next_multiple_of(columns);
        let mut places: Vec<[i32; 2]> =
            (0..cells).map(|cell| [(cell % columns) as i32, (cell / columns) as i32]).collect();
        let mut cost = self.cost(&places);
        let mut best = (cost, places.clone());
        for tolerance in (0..SWEEPS).rev().map(|left| (left % 30) as i32 / 2) {
            for (a, b) in (0..cells).flat_map(|a| (0..a).map(move |b| (a, b))) {
                places.swap(a, b);
                match self.cost(&places) {
                    swapped if swapped < cost + tolerance => cost = swapped,
                    _ => places.swap(a, b),
                }
                if cost < best.0 {
                    best = (cost, places.clone());
                }
            }
        }
        best.1[..self.blocks.len()].to_vec()
    }

    fn cost(&self, places: &[[i32; 2]]) -> i32 {
        let cost = |connection: &Connection| {
            let [across, down] = [0, 1].map(|axis| places[connection.to][axis] - places[connection.from][axis]);
            let (detour, backwards) = (across.abs() + down.abs() - 1, (-across).max(0) + (-down).max(0));
            (3 * detour + 2 * detour.min(1) + backwards) * if connection.is_bus { 2 } else { 1 }
        };
        self.connections.iter().map(cost).sum()
    }
}

fn weights(board: &Board, blocks: &[Block]) -> BTreeMap<(usize, usize), u32> {
    let block_of = |pin: &PinRef| blocks.iter().position(|block| block.name == board[board[pin.symbol].chip].block);
    let mut weights = BTreeMap::new();
    for net in &board.nets {
        let [drivers, loads] =
            [&net.drivers, &net.loads].map(|pins| pins.iter().filter_map(block_of).collect::<BTreeSet<_>>());
        let pairs = drivers.iter().flat_map(|&from| loads.iter().map(move |&to| (from, to)));
        let pairs: Vec<(usize, usize)> = pairs.filter(|(from, to)| from != to).collect();
        for &pair in &pairs {
            *weights.entry(pair).or_default() += NET / pairs.len() as u32;
        }
    }
    weights
}

fn main_connections(weights: &BTreeMap<(usize, usize), u32>) -> Vec<Connection> {
    let is_main = |&(&(from, to), &weight): &(&(usize, usize), &u32)| {
        let rivals = || weights.iter().filter(|(_, rival)| **rival > weight).map(|(pair, _)| *pair);
        weight >= BUS || rivals().all(|(other, _)| other != from) || rivals().all(|(_, other)| other != to)
    };
    weights
        .iter()
        .filter(is_main)
        .map(|(&(from, to), &weight)| Connection { from, to, is_bus: weight >= BUS })
        .collect()
}
