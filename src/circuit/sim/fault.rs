//! Faults. Each is a change to the wiring, made before an engine sees it, so none costs any speed.

use serde::{Deserialize, Serialize};

use super::BadCells;
use crate::circuit::netlist::{Board, ChipId, Miss, Names, NetId, PinRef, SymbolId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fault {
    /// `net:NAME=0`: shorted to a supply rail.
    StuckNet(NetId, bool),
    /// `CHIP.PIN=1`. An input misleads its own chip alone; an output holds its whole net;
    /// a pin that is both reads that level, and gives it whenever its chip drives.
    StuckPin(PinRef, bool),
    /// `CHIP=dead`: every output floats.
    Dead(ChipId),
    /// `CHIP.B=dead`: the same for one section.
    DeadSection(SymbolId),
    /// `bridge:A+B`: two nets shorted together. Low wins.
    Bridge(NetId, NetId),
    /// `CHIP.PIN=open`: the pin no longer touches its net.
    OpenPin(PinRef),
    /// `CHIP@FIRST-LAST=1`, or `CHIP.PIN@WORD=0` for one bit: some cells of a RAM always read that level.
    BadCells(BadCells),
}

const FORMS: &str =
    "write net:NAME=0|1, CHIP.PIN=0|1, CHIP=dead or bridge:NET+NET, or else CHIP.PIN=open or RAM@ADDRESS=0|1";

impl Fault {
    /// It is one fault, unless it kills an old package whose gates are now in several.
    pub fn parse(board: &Board, text: &str) -> Result<Vec<Self>, Miss> {
        Self::parse_with(board.names(), text)
    }

    pub fn parse_all(names: Names, texts: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<Self>, Miss> {
        let each = texts.into_iter().map(|text| Self::parse_with(names, text.as_ref()));
        Ok(each.collect::<Result<Vec<Vec<Self>>, Miss>>()?.concat())
    }

    fn parse_with(names: Names, text: &str) -> Result<Vec<Self>, Miss> {
        Self::read(names, text.trim()).map_err(|miss| Miss { message: format!("fault “{text}”: {miss}"), ..miss })
    }

    fn read(names: Names, text: &str) -> Result<Vec<Self>, Miss> {
        let net = |name: &str| names.net(name.trim());
        let forms = || Miss::from(FORMS.to_string());
        let after = |prefix: &str| {
            text.split_once(':').filter(|(kind, _)| kind.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
        };
        if let Some(pair) = after("bridge") {
            // A `+` typed into a link arrives as a space.
            let (a, b) = pair.split_once(['+', ' ', ',']).ok_or_else(forms)?;
            return Ok(vec![Self::Bridge(net(a)?, net(b)?)]);
        }
        let (target, value) = after("net").unwrap_or(text).rsplit_once('=').ok_or_else(forms)?;
        let level = match value.trim() {
            "0" => false,
            "1" => true,
            dead if dead.eq_ignore_ascii_case("dead") && after("net").is_none() => {
                return Ok(Self::killing(names.board, &names.symbols(target.trim())?));
            }
            open if open.eq_ignore_ascii_case("open") && after("net").is_none() => {
                return Ok(vec![Self::OpenPin(names.pin(target)?)]);
            }
            _ => return Err(forms()),
        };
        if let Some((place, words)) = target.split_once('@').filter(|_| after("net").is_none()) {
            return Ok(vec![Self::BadCells(BadCells::read(names, place.trim(), words, level)?)]);
        }
        match after("net") {
            Some(_) => Ok(vec![Self::StuckNet(net(target)?, level)]),
            None if target.contains('.') => Ok(vec![Self::StuckPin(names.pin(target)?, level)]),
            None => Err(forms()),
        }
    }

    /// A chip is dead as a whole if none of its sections is spared.
    pub fn killing(board: &Board, symbols: &[SymbolId]) -> Vec<Self> {
        let mut faults: Vec<Self> = vec![];
        for &symbol in symbols {
            let chip = board[symbol].chip;
            let whole = board[chip].symbols.iter().all(|section| symbols.contains(section));
            let fault = if whole { Self::Dead(chip) } else { Self::DeadSection(symbol) };
            faults.extend((!faults.contains(&fault)).then_some(fault));
        }
        faults
    }

    /// The form that [`Self::parse`] reads.
    pub fn text(self, board: &Board) -> String {
        match self {
            Self::StuckNet(net, level) => format!("net:{}={}", board[net].name, u8::from(level)),
            Self::StuckPin(pin, level) => {
                format!("{}.{}={}", board[board[pin.symbol].chip].name, board.pin(pin).1.name, u8::from(level))
            }
            Self::OpenPin(pin) => format!("{}=open", board.pin_text(pin)),
            Self::BadCells(cells) => cells.text(board),
            Self::Dead(chip) => format!("{}=dead", board[chip].name),
            Self::DeadSection(id) => format!("{}.{}=dead", board[board[id].chip].name, board[id].letter()),
            Self::Bridge(a, b) => format!("bridge:{}+{}", board[a].name, board[b].name),
        }
    }
}
