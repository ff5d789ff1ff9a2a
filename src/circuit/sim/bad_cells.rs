//! Cells of a RAM that always read one level.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::circuit::netlist::{Board, Miss, Names, PinRef, SymbolId};
use crate::circuit::parts::{Expr, Op, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BadCells {
    pub symbol: SymbolId,
    /// The data pin whose bit is bad. With none, whole words are.
    data_pin: Option<u8>,
    /// Addresses, as the chip's own pins see them.
    pub first: u32,
    pub last: u32,
    pub level: bool,
}

/// The address that a RAM reads, if its unit is no more than a RAM.
fn address(unit: &Unit) -> Option<&Expr> {
    match &unit.drives.first()?.value.op {
        Op::Read { address, .. } if !unit.memories[0].writes.is_empty() => Some(address),
        _ => None,
    }
}

impl BadCells {
    /// `place` is `CHIP` or `CHIP.PIN`, and `words` is an address or a range of them, in hex.
    pub fn read(names: Names, place: &str, words: &str, level: bool) -> Result<Self, Miss> {
        let pin = place.contains('.').then(|| names.pin(place)).transpose()?;
        let symbol = pin.map_or_else(|| names.symbols(place).map(|symbols| symbols[0]), |pin| Ok(pin.symbol))?;
        let unit = names.board[symbol].unit;
        let address = address(unit).filter(|_| pin.is_none_or(|pin| unit.drive_of(pin.pin).is_some()));
        let size = 1_u32 << address.ok_or_else(|| format!("{place} is neither a RAM chip nor its data pin"))?.width;
        let hex = |text: &str| u32::from_str_radix(text.trim().trim_start_matches('$').trim_start_matches("0x"), 16);
        let (first, last) = words.split_once('-').unwrap_or((words, words));
        match (hex(first), hex(last)) {
            (Ok(first), Ok(last)) if first <= last && last < size => {
                Ok(Self { symbol, data_pin: pin.map(|pin| pin.pin as u8), first, last, level })
            }
            _ => Err(format!("write an address or a rising range in hex, within 0-{:X}", size - 1).into()),
        }
    }

    pub fn pin(self) -> Option<PinRef> {
        self.data_pin.map(|pin| PinRef { symbol: self.symbol, pin: pin.into() })
    }

    pub fn text(self, board: &Board) -> String {
        let pin = self.pin().map_or(String::new(), |pin| format!(".{}", board.pin(pin).1.name));
        let last = if self.first == self.last { String::new() } else { format!("-{:X}", self.last) };
        format!("{}{pin}@{:X}{last}={}", board[board[self.symbol].chip].name, self.first, u8::from(self.level))
    }

    /// The RAM with the fault written into its behaviour, so that both engines and the Verilog export have it.
    pub(super) fn spoil(self, unit: &'static Unit) -> &'static Unit {
        // Units are never freed, so each is made only once.
        static MADE: Mutex<Vec<(&Unit, BadCells, &Unit)>> = Mutex::new(vec![]);
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., spoilt)) = made.iter().find(|&&(from, cells, _)| std::ptr::eq(from, unit) && cells == self) {
            return spoilt;
        }
        let mut spoilt = unit.clone();
        let (address, drive) = (&unit.memories[0].writes[0].address, &mut spoilt.drives[0]);
        let bits = Expr::constant(self.data_pin.map_or(u32::MAX, |pin| 1 << (pin - drive.first)), drive.value.width);
        let bad = self.covers(address).choose(&bits, &Expr::constant(0, bits.width));
        drive.value = if self.level { &drive.value | bad } else { &drive.value & !bad };
        let spoilt = Box::leak(Box::new(spoilt));
        made.push((unit, self, spoilt));
        spoilt
    }

    /// The range as aligned blocks, each of which is one test of the address's high bits.
    fn covers(self, address: &Expr) -> Expr {
        let (mut covers, mut at) = (Expr::constant(0, 1), self.first);
        while at <= self.last {
            let low = at.trailing_zeros().min((self.last + 1 - at).ilog2()).min(u32::from(address.width) - 1) as u8;
            covers = covers | address.slice(low, address.width - low).equals(at >> low);
            at += 1 << low;
        }
        covers
    }
}
