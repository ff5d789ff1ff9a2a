//! Moving from chip to chip without a pointer.

use super::Selection;
use crate::circuit::netlist::{Board, ChipId, NetId, SheetId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Towards {
    Drivers,
    Loads,
}

impl Selection {
    /// The chips one net away from the last thing picked, in pin order, each with the net that leads to it.
    pub fn neighbours(&self, board: &Board, towards: Towards) -> Vec<(ChipId, NetId)> {
        let from = self.chips.last().copied();
        let facing = |pin| {
            let role = board.pin(pin).0.role;
            let faces = if towards == Towards::Drivers { role.reads() } else { role.drives() };
            board.connection(pin).net().filter(|_| faces)
        };
        let nets = from.map_or_else(|| self.nets.clone(), |chip| board.pins_of(chip).filter_map(facing).collect());
        let mut found: Vec<(ChipId, NetId)> = vec![];
        for net in nets {
            let pins = if towards == Towards::Drivers { &board[net].drivers } else { &board[net].loads };
            for chip in pins.iter().map(|pin| board[pin.symbol].chip) {
                if Some(chip) != from && found.iter().all(|&(known, _)| known != chip) {
                    found.push((chip, net));
                }
            }
        }
        found
    }

    /// The chip after or before the last one picked, going round the sheet column by column.
    pub fn next_chip(&self, board: &Board, sheet: SheetId, forwards: bool) -> Option<ChipId> {
        let mut symbols = board[sheet].symbols.clone();
        symbols.sort_by_key(|&symbol| board[symbol].at);
        let chips = symbols.iter().map(|&symbol| Self::chip(board[symbol].chip));
        let mut chips = chips.fold(Self::default(), |all, chip| all.with(&chip)).chips;
        if !forwards {
            chips.reverse();
        }
        let here = chips.iter().position(|chip| self.chips.last() == Some(chip));
        here.and_then(|here| chips.get(here + 1)).or(chips.first()).copied()
    }
}
