//! A board as data: loading it, checking it, and finding things on it.

mod format;
mod instant;
pub mod layout;
mod library;
mod link;
mod load;
mod ranges;
mod repeat;
#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::parts::{Part, PartKind, Pin, Port, Unit};
pub use format::{Contents, Evidence, Provenance, Timing, Undriven};
use layout::{Point, SheetLayout, SymbolHints};
pub use library::{builtin, builtin_ids};
pub use load::{LoadError, load, load_folder};
pub use ranges::expand_names;

/// Declares an index into one of the board's lists, so that `board[id]` finds the item.
macro_rules! ids {
    ($($id:ident $list:ident $item:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(pub u32);

        impl $id {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$id> for Board {
            type Output = $item;
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }
    )*};
}
ids!(NetId nets Net, ChipId chips Chip, SymbolId symbols Symbol, SheetId sheets Sheet);

#[derive(Debug)]
pub struct Board {
    pub id: String,
    pub title: String,
    pub subtitle: String,
    pub sources: String,
    pub credit: String,
    pub licence: String,
    pub bench: Option<String>,
    pub undriven: Undriven,
    pub timing: Timing,
    pub diagram: format::Diagram,
    pub sheets: Vec<Sheet>,
    pub chips: Vec<Chip>,
    pub symbols: Vec<Symbol>,
    pub nets: Vec<Net>,
    chips_by_name: HashMap<String, ChipId>,
    nets_by_name: HashMap<String, NetId>,
}

#[derive(Debug)]
pub struct Sheet {
    /// As in links: `1`, `a1`.
    pub name: String,
    /// As the title block prints it: `1/6`.
    pub number: String,
    pub title: String,
    pub summary: String,
    pub symbols: Vec<SymbolId>,
    pub layout: SheetLayout,
    /// The text of `<name>.wires.json`, the router's stored result.
    pub wires: Option<String>,
}

#[derive(Debug)]
pub struct Chip {
    /// Its position or cell name.
    pub name: String,
    pub part: &'static Part,
    pub label: String,
    pub role: String,
    pub provenance: Provenance,
    pub block: String,
    pub twin: Option<ChipId>,
    pub counterparts: BTreeMap<String, String>,
    pub empty: bool,
    pub contents: Option<Contents>,
    /// The sections in use.
    pub symbols: Vec<SymbolId>,
}

/// One section of a chip, where it is used. It is drawn as one symbol and simulated as one cell.
#[derive(Debug)]
pub struct Symbol {
    pub chip: ChipId,
    pub sheet: SheetId,
    /// Which of the part's sections this is.
    pub section: usize,
    pub unit: &'static Unit,
    pub label: String,
    /// One for each of the unit's pins.
    pub pins: Vec<Connection>,
    /// A gate that repeats a net with no delay: see [`Board::repeated_by`].
    pub instant: bool,
    pub at: Option<Point>,
    pub hints: SymbolHints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Connection {
    Net(NetId),
    Tied(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PinRef {
    pub symbol: SymbolId,
    /// The index among the unit's pins, not the package's pin number.
    pub pin: usize,
}

#[derive(Debug)]
pub struct Net {
    pub name: String,
    pub about: String,
    /// An output that goes nowhere. It gets a net, named `CHIP.PIN`, so that it can still be probed.
    pub unused: bool,
    /// A pin that both reads and drives is in both lists.
    pub drivers: Vec<PinRef>,
    pub loads: Vec<PinRef>,
}

impl Connection {
    pub fn net(self) -> Option<NetId> {
        match self {
            Self::Net(net) => Some(net),
            Self::Tied(_) => None,
        }
    }
}

impl Timing {
    pub fn edges_per_line(&self) -> u32 {
        self.dots * self.edges_per_dot
    }

    pub fn dots_per_second(&self) -> f64 {
        2.0 * f64::from(self.crystal_hz) / f64::from(self.edges_per_dot)
    }
}

impl Evidence {
    pub fn word(self) -> &'static str {
        match self {
            Self::Documented => "documented",
            Self::Corrected => "documented, with a correction",
            Self::Reconstructed => "reconstructed",
            Self::StandIn => "a stand-in",
        }
    }
}

impl std::fmt::Display for Provenance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.wiring {
            Evidence::StandIn => write!(f, "A stand-in, not a part of the real board.")?,
            wiring => write!(
                f,
                "Designator {}; part {}; wiring {}.",
                self.designator.word(),
                self.part.word(),
                wiring.word()
            )?,
        }
        if self.note.is_empty() { Ok(()) } else { write!(f, " {}", self.note) }
    }
}

impl Chip {
    /// A package, socket or die cell, as opposed to a resistor or a stand-in.
    pub fn is_logic(&self) -> bool {
        matches!(self.part.kind, PartKind::Package | PartKind::Cell)
    }
}

/// Names match in any letter case.
impl Board {
    pub fn chip(&self, name: &str) -> Option<ChipId> {
        self.chips_by_name.get(&name.to_ascii_lowercase()).copied()
    }

    pub fn net(&self, name: &str) -> Option<NetId> {
        self.nets_by_name.get(&name.to_ascii_lowercase()).copied()
    }

    pub fn sheet(&self, name: &str) -> Option<SheetId> {
        self.sheet_ids().find(|&sheet| self[sheet].name.eq_ignore_ascii_case(name))
    }

    /// The nets of a list such as `DF0..3,HOVER`, or the first name that is not on the board.
    pub fn bus(&self, names: &str) -> Result<Vec<NetId>, String> {
        let find = |name: &String| self.net(name).ok_or_else(|| format!("{} has no net {name}", self.title));
        expand_names(names)?.iter().map(find).collect()
    }

    pub fn sheet_ids(&self) -> impl Iterator<Item = SheetId> + use<> {
        (0..self.sheets.len() as u32).map(SheetId)
    }

    pub fn chip_ids(&self) -> impl Iterator<Item = ChipId> + use<> {
        (0..self.chips.len() as u32).map(ChipId)
    }

    pub fn net_ids(&self) -> impl Iterator<Item = NetId> + use<> {
        (0..self.nets.len() as u32).map(NetId)
    }

    /// The sheets that show a chip, in reading order.
    pub fn sheets_of_chip(&self, chip: ChipId) -> Vec<SheetId> {
        self.sheets_showing(self[chip].symbols.iter().copied())
    }

    pub fn sheets_of_net(&self, net: NetId) -> Vec<SheetId> {
        self.sheets_showing(self[net].drivers.iter().chain(&self[net].loads).map(|pin| pin.symbol))
    }

    pub fn sheets_showing(&self, symbols: impl Iterator<Item = SymbolId>) -> Vec<SheetId> {
        let sheets: std::collections::BTreeSet<SheetId> = symbols.map(|symbol| self[symbol].sheet).collect();
        sheets.into_iter().collect()
    }

    /// The signal pins of every section of a chip that is in use.
    pub fn pins_of(&self, chip: ChipId) -> impl Iterator<Item = PinRef> {
        self[chip]
            .symbols
            .iter()
            .flat_map(|&symbol| (0..self[symbol].pins.len()).map(move |pin| PinRef { symbol, pin }))
    }

    pub fn pin(&self, pin: PinRef) -> (&'static Port, &'static Pin) {
        self[pin.symbol].unit.pin(pin.pin)
    }

    pub fn connection(&self, pin: PinRef) -> Connection {
        self[pin.symbol].pins[pin.pin]
    }

    /// The nets of the whole port that drives a net, unused outputs included.
    pub fn port_driving(&self, net: NetId) -> Vec<NetId> {
        let pin = self[net].drivers[0];
        let port = self.pin(pin).0;
        self[pin.symbol].pins[port.first.into()..][..port.pins.len()].iter().filter_map(|pin| pin.net()).collect()
    }

    /// A chip's pin by package number or datasheet name. Failing that, by name without the `/`,
    /// or as the board files count it (`CI`, `Q4`), where that can mean only one pin.
    pub fn find_pin(&self, chip: ChipId, name: &str) -> Option<PinRef> {
        let same = |a: &str| a.trim_start_matches('/').eq_ignore_ascii_case(name.trim_start_matches('/'));
        let only = |test: &dyn Fn(PinRef) -> bool| -> Option<PinRef> {
            let found: Vec<PinRef> = self.pins_of(chip).filter(|&pin| test(pin)).collect();
            (found.len() == 1).then(|| found[0])
        };
        let by_port = |found: PinRef| -> bool {
            let (port, pin) = self.pin(found);
            match port.pins.len() {
                1 => same(port.name),
                // `IO1` on a RAM whose datasheet counts from 1 must never mean a second pin.
                _ => {
                    pin.name.strip_prefix(port.name).is_none_or(|rest| rest.parse::<u8>().is_err())
                        && name.eq_ignore_ascii_case(&format!("{}{}", port.name, found.pin - port.first as usize))
                }
            }
        };
        only(&|pin| self.pin(pin).1.number.is_some_and(|number| name.parse() == Ok(number)))
            .or_else(|| only(&|pin| self.pin(pin).1.name.eq_ignore_ascii_case(name)))
            .or_else(|| only(&|pin| same(&self.pin(pin).1.name)))
            .or_else(|| only(&by_port))
    }
}
