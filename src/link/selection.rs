//! The chips and nets that a reader has picked out.

use std::collections::BTreeSet;

use crate::circuit::netlist::{Board, ChipId, NetId, Place, SheetId, SymbolId};

/// Each list is in the order of picking.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub chips: Vec<ChipId>,
    pub nets: Vec<NetId>,
}

impl Selection {
    pub fn chip(chip: ChipId) -> Self {
        Self { chips: vec![chip], nets: vec![] }
    }

    pub fn net(net: NetId) -> Self {
        Self { chips: vec![], nets: vec![net] }
    }

    pub fn is_empty(&self) -> bool {
        self.chips.is_empty() && self.nets.is_empty()
    }

    pub fn with(mut self, other: &Self) -> Self {
        add(&mut self.chips, &other.chips);
        add(&mut self.nets, &other.nets);
        self
    }

    /// Adds `other` or, if all of it is here already, takes it away.
    pub fn toggled(mut self, other: &Self) -> Self {
        let joined = self.clone().with(other);
        if joined != self {
            return joined;
        }
        self.chips.retain(|chip| !other.chips.contains(chip));
        self.nets.retain(|net| !other.nets.contains(net));
        self
    }

    /// The nets picked, and those on the pins of the chips picked.
    pub fn lit_nets(&self, board: &Board) -> BTreeSet<NetId> {
        let pins = self.chips.iter().flat_map(|&chip| board.pins_of(chip));
        pins.filter_map(|pin| board.connection(pin).net()).chain(self.nets.iter().copied()).collect()
    }

    /// The nets on the outputs of the chips picked.
    pub fn driven_nets(&self, board: &Board) -> BTreeSet<NetId> {
        let pins = self.chips.iter().flat_map(|&chip| board.pins_of(chip));
        pins.filter(|&pin| board.pin(pin).0.role.drives()).filter_map(|pin| board.connection(pin).net()).collect()
    }

    /// The symbols of the chips picked. Where a net is picked with its chip, only the gate that drives it is meant.
    pub fn symbols(&self, board: &Board) -> Vec<SymbolId> {
        let drives =
            |symbol: &SymbolId| self.nets.iter().flat_map(|&net| &board[net].drivers).any(|pin| pin.symbol == *symbol);
        let meant = |&chip: &ChipId| {
            let drivers: Vec<SymbolId> = board[chip].symbols.iter().copied().filter(drives).collect();
            if drivers.is_empty() { board[chip].symbols.clone() } else { drivers }
        };
        self.chips.iter().flat_map(meant).collect()
    }

    /// The sheets that show the first chip or, with no chip, the first net.
    pub fn home_sheets(&self, board: &Board) -> Vec<SheetId> {
        match (self.chips.first(), self.nets.first()) {
            (Some(&chip), _) => {
                board.sheets_showing(self.symbols(board).into_iter().filter(|&symbol| board[symbol].chip == chip))
            }
            (None, Some(&net)) => board.sheets_of_net(net),
            (None, None) => vec![],
        }
    }
}

impl From<Place> for Selection {
    fn from(place: Place) -> Self {
        match place {
            Place::Chip(chip) => Self::chip(chip),
            Place::Net(net) => Self::net(net),
        }
    }
}

fn add<T: Copy + PartialEq>(list: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !list.contains(item) {
            list.push(*item);
        }
    }
}
