//! Finding chips, pins and nets by the names that people type: today's, `CHIP.PIN`, and those of earlier releases.

use super::aliases::{Alias, Gone, Moved, NOTHING};
use super::{Board, ChipId, Connection, NetId, PinRef, SymbolId, expand_names};
use crate::circuit::parts::PartKind;

/// Why a name leads to nothing.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Miss {
    pub message: String,
    /// Where to look, if the name is known but what it named is not there.
    pub nearest: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Chip(ChipId),
    Net(NetId),
}

impl Miss {
    /// For a reader who asked for the chip or net (`kind`) of this name.
    pub fn sentence(&self, board: &Board, kind: &str, name: &str) -> String {
        match self.nearest {
            Some(_) => format!("{self}."),
            None => format!("{} has no {kind} “{name}”.", board.title),
        }
    }
}

impl From<String> for Miss {
    fn from(message: String) -> Self {
        Self { message, nearest: None }
    }
}

impl From<Miss> for String {
    fn from(miss: Miss) -> Self {
        miss.message
    }
}

/// Which meaning a name has if it is both today's and an alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    TodayOnly,
    TodayFirst,
    /// For text that an earlier release is known to have written.
    AliasFirst,
}

/// Names match in any letter case.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub board: &'a Board,
    reading: Reading,
}

impl Board {
    pub fn names(&self) -> Names<'_> {
        self.names_read(Reading::TodayFirst)
    }

    pub fn names_read(&self, reading: Reading) -> Names<'_> {
        Names { board: self, reading }
    }

    /// For an old package whose gates are now in several, the first of them.
    pub fn chip(&self, name: &str) -> Option<ChipId> {
        self.names().chips(name).ok()?.first().copied()
    }

    pub fn net(&self, name: &str) -> Option<NetId> {
        self.names().net(name).ok()
    }

    /// The nets of a list such as `DF0..3,HOVER`, or why one of them is not on the board.
    pub fn bus(&self, names: &str) -> Result<Vec<NetId>, String> {
        Ok(self.names().bus(names)?)
    }

    /// The chip at the same position on another circuit board: `A-5L` for `5L`, and the other way round.
    pub fn namesake(&self, chip: ChipId) -> Option<ChipId> {
        let position = |chip: ChipId| {
            let name = self[chip].name.as_str();
            Some(name.split_once('-').map_or(name, |(_, position)| position)).filter(|_| self[chip].is_logic())
        };
        let own = position(chip).filter(|own| own.starts_with(|first: char| first.is_ascii_digit()))?;
        self.chip_ids().find(|&other| other != chip && position(other) == Some(own))
    }

    /// A line for each alias that leads nowhere.
    pub fn check_aliases(&self) -> Vec<String> {
        let today = self.names_read(Reading::TodayOnly);
        let mut problems: Vec<(&String, Option<Miss>)> = vec![];
        for (old, alias) in &self.lookup.aliases.chips {
            match alias {
                Alias::Renamed(new) => problems.push((old, today.chips(new).err())),
                Alias::Gone(gone) => problems.push((old, today.place(&gone.nearest).err())),
                Alias::Moved(moved) => {
                    problems.push((old, today.moved_symbols(moved).err()));
                    problems.extend(targets(moved.pins.values()).map(|new| (old, today.pin(new).err())));
                }
            }
        }
        for (old, alias) in &self.lookup.aliases.nets {
            match alias {
                Alias::Renamed(new) => problems.push((old, today.net(new).err())),
                Alias::Gone(gone) => problems.push((old, today.place(&gone.nearest).err())),
                Alias::Moved(never) => match *never {},
            }
        }
        let line = |(old, miss): (&String, Option<Miss>)| {
            Some(format!("aliases.json: {} leads nowhere: {}", old.to_uppercase(), miss?))
        };
        let mut lines: Vec<String> = problems.into_iter().filter_map(line).collect();
        lines.sort();
        lines
    }
}

fn targets<'a>(listed: impl Iterator<Item = &'a String>) -> impl Iterator<Item = &'a String> {
    listed.filter(|new| *new != NOTHING)
}

impl Names<'_> {
    /// One chip or, for an old package, each one that now holds a gate of it.
    pub fn chips(self, name: &str) -> Result<Vec<ChipId>, Miss> {
        let own = || self.own_chip(name).map(|chip| vec![chip]);
        self.either(own, self.board.lookup.aliases.chips.get(&name.to_ascii_lowercase()), |_| {
            let mut chips: Vec<ChipId> = vec![];
            for symbol in self.symbols(name)? {
                let chip = self.board[symbol].chip;
                chips.extend((!chips.contains(&chip)).then_some(chip));
            }
            Ok(chips)
        })
    }

    /// The sections of a chip, wherever they are today, or the one that `CHIP.A` names.
    pub fn symbols(self, name: &str) -> Result<Vec<SymbolId>, Miss> {
        let own = || match name.contains('.') {
            true => self.own_section(name).map(|symbol| vec![symbol]),
            false => self.own_chip(name).map(|chip| self.board[chip].symbols.clone()),
        };
        self.either(own, self.board.lookup.aliases.chips.get(&name.to_ascii_lowercase()), |alias| match alias {
            Alias::Renamed(new) => self.today().symbols(new),
            Alias::Moved(moved) => self.moved_symbols(moved),
            Alias::Gone(gone) => Err(self.gone("chip", name, gone)),
        })
    }

    /// `CHIP.PIN`, with the pin's number or name.
    pub fn pin(self, name: &str) -> Result<PinRef, Miss> {
        let (chip, pin) = name.split_once('.').ok_or_else(|| format!("{name} is not written as CHIP.PIN"))?;
        let (chip, pin) = (chip.trim(), pin.trim());
        let own = || self.own_pin(self.own_chip(chip)?, pin);
        self.either(own, self.board.lookup.aliases.chips.get(&chip.to_ascii_lowercase()), |alias| match alias {
            Alias::Renamed(new) => self.own_pin(self.own_chip(new)?, pin),
            Alias::Moved(moved) => self.moved_pin(moved, chip, pin),
            Alias::Gone(gone) => Err(self.gone("chip", chip, gone)),
        })
    }

    /// By its name, by a `CHIP.PIN` on it, or by the name of the die cell that drives it.
    pub fn net(self, name: &str) -> Result<NetId, Miss> {
        let (board, folded) = (self.board, name.to_ascii_lowercase());
        let named = board.lookup.nets.get(&folded).copied();
        if let Some((chip, _)) = folded.split_once('.') {
            // An unused output's net is called after its pin, which an alias may have moved.
            let named =
                named.filter(|_| self.reading != Reading::AliasFirst || !board.lookup.aliases.chips.contains_key(chip));
            return named.map_or_else(|| self.net_on(self.pin(name)?, name), Ok);
        }
        let unknown = || Miss::from(format!("{} has no net {name}", board.title));
        let own = || named.or_else(|| self.cell_output(name)).ok_or_else(unknown);
        self.either(own, board.lookup.aliases.nets.get(&folded), |alias| match alias {
            Alias::Renamed(new) => self.today().net(new),
            Alias::Gone(gone) => Err(self.gone("net", name, gone)),
            Alias::Moved(never) => match *never {},
        })
    }

    pub fn bus(self, names: &str) -> Result<Vec<NetId>, Miss> {
        expand_names(names)?.iter().map(|name| self.net(name)).collect()
    }

    fn today(self) -> Self {
        self.board.names_read(Reading::TodayOnly)
    }

    fn either<T, A>(
        self,
        own: impl FnOnce() -> Result<T, Miss>,
        alias: Option<A>,
        follow: impl FnOnce(A) -> Result<T, Miss>,
    ) -> Result<T, Miss> {
        match (self.reading, alias) {
            (Reading::TodayOnly, _) | (_, None) => own(),
            (Reading::AliasFirst, Some(alias)) => follow(alias),
            (Reading::TodayFirst, Some(alias)) => own().or_else(|miss| {
                // Of two failures, one that leads somewhere is the more use, and today's chip is the nearer.
                follow(alias).map_err(|old| if miss.nearest.is_some() { miss } else { old })
            }),
        }
    }

    fn own_chip(self, name: &str) -> Result<ChipId, Miss> {
        let chip = self.board.lookup.chips.get(&name.to_ascii_lowercase()).copied();
        chip.ok_or_else(|| format!("{} has no chip {name}", self.board.title).into())
    }

    fn own_section(self, name: &str) -> Result<SymbolId, Miss> {
        let (chip, letter) = name.split_once('.').unwrap_or((name, "A"));
        let chip = self.own_chip(chip)?;
        let symbol = self.board.symbol_of(chip, self.board[chip].part.section(letter)?);
        symbol.ok_or_else(|| format!("{} has no unit {letter} in use", self.board[chip].name).into())
    }

    fn own_pin(self, chip: ChipId, name: &str) -> Result<PinRef, Miss> {
        let board = self.board;
        board.find_pin(chip, name).ok_or_else(|| {
            let pins: Vec<&str> = board.pins_of(chip).map(|pin| board.pin(pin).1.name.as_str()).collect();
            let message = format!("{} has no pin {name} in use; it has {}", board[chip].name, pins.join(", "));
            Miss { message, nearest: Some(Place::Chip(chip)) }
        })
    }

    fn net_on(self, pin: PinRef, name: &str) -> Result<NetId, Miss> {
        match self.board.connection(pin) {
            Connection::Net(net) => Ok(net),
            Connection::Tied(high) => Err(Miss {
                message: format!("{name} is tied {}, so it is on no net", if high { "high" } else { "low" }),
                nearest: Some(Place::Chip(self.board[pin.symbol].chip)),
            }),
        }
    }

    /// Its first output that is wired, which for most flip-flops is `q`.
    fn cell_output(self, name: &str) -> Option<NetId> {
        let board = self.board;
        let cell = self.own_chip(name).ok().filter(|&chip| board[chip].part.kind == PartKind::Cell)?;
        let outputs = board.pins_of(cell).filter(|&pin| board.pin(pin).0.role.drives());
        outputs.filter_map(|pin| board.connection(pin).net()).min_by_key(|&net| board[net].unused)
    }

    fn moved_symbols(self, moved: &Moved) -> Result<Vec<SymbolId>, Miss> {
        let symbols: Vec<SymbolId> =
            targets(moved.sections.values()).map(|new| self.own_section(new)).collect::<Result<_, _>>()?;
        if symbols.is_empty() { Err("none of its sections is anywhere".to_string().into()) } else { Ok(symbols) }
    }

    fn moved_pin(self, moved: &Moved, chip: &str, pin: &str) -> Result<PinRef, Miss> {
        let (section, index) = moved.find_pin(pin).ok_or_else(|| format!("{chip} has no pin {pin} in use"))?;
        let (listed, new_section) = (moved.pins.get(&(section, index)), &moved.sections[&section]);
        if listed.unwrap_or(new_section) == NOTHING {
            let nearest = self.board[self.moved_symbols(moved)?[0]].chip;
            let message = format!(
                "{chip} pin {pin} has no counterpart on the real board. The nearest place is {}",
                self.board[nearest].name
            );
            return Err(Miss { message, nearest: Some(Place::Chip(nearest)) });
        }
        if let Some(new) = listed {
            return self.today().pin(new);
        }
        let (symbol, old_port) = (self.own_section(new_section)?, moved.part.units[section].pin(index).0);
        let bit = index - usize::from(old_port.first);
        let port = self.board[symbol].unit.port(old_port.name).filter(|port| bit < port.pins.len());
        let port = port.ok_or_else(|| format!("aliases.json does not say where {chip} pin {pin} is today"))?;
        Ok(PinRef { symbol, pin: usize::from(port.first) + bit })
    }

    fn place(self, name: &str) -> Result<Place, Miss> {
        match name.strip_prefix("net:") {
            Some(net) => self.today().net(net).map(Place::Net),
            None => self.own_chip(name).map(Place::Chip),
        }
    }

    fn gone(self, kind: &str, name: &str, gone: &Gone) -> Miss {
        let (title, nearest) = (&self.board.title, gone.nearest.trim_start_matches("net:"));
        let message = format!("{title} never had a {kind} {name}. {} The nearest place is {nearest}", gone.says);
        Miss { message, nearest: self.place(&gone.nearest).ok() }
    }
}
