//! A chip's pins in the order that a probe walks round the package.

use crate::circuit::netlist::{Board, ChipId, Connection, NetId, PinRef};
use crate::circuit::parts::Pin;
use crate::circuit::sim::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinUse {
    Supply,
    /// In a section that the board leaves idle.
    Spare,
    Signal(PinRef),
}

#[derive(Clone, Debug)]
pub struct PinRow {
    pub pin: &'static Pin,
    pub usage: PinUse,
    /// The net on the same pin of the chip's twin.
    pub twin_net: Option<NetId>,
}

pub fn probe_table(board: &Board, chip: ChipId) -> Vec<PinRow> {
    let part = board[chip].part;
    let twin = board[chip].twin.filter(|&twin| std::ptr::eq(board[twin].part, part));
    let mut rows: Vec<PinRow> =
        part.supply.iter().map(|pin| PinRow { pin, usage: PinUse::Supply, twin_net: None }).collect();
    for (section, unit) in part.units.iter().enumerate() {
        for (index, (_, pin)) in unit.pins().enumerate() {
            let on = |chip: ChipId| board.symbol_of(chip, section).map(|symbol| PinRef { symbol, pin: index });
            let twin_net = twin.and_then(on).map(|pin| board.connection(pin)).and_then(Connection::net);
            rows.push(PinRow { pin, usage: on(chip).map_or(PinUse::Spare, PinUse::Signal), twin_net });
        }
    }
    rows.sort_by_key(|row| row.pin.number);
    rows
}

/// `7D pin 11 (QD)`, or `FEPO pin y` where pins have no numbers.
pub fn pin_name(board: &Board, pin: PinRef) -> String {
    let (chip, pin) = (&board[board[pin.symbol].chip].name, board.pin(pin).1);
    match pin.number {
        Some(number) => format!("{chip} pin {number} ({})", pin.name),
        None => format!("{chip} pin {}", pin.name),
    }
}

/// A fault as a clause: `7D is dead`.
pub fn describe(board: &Board, fault: Fault) -> String {
    let way = |high: bool| if high { "high" } else { "low" };
    match fault {
        Fault::Dead(chip) => format!("{} is dead", board[chip].name),
        Fault::DeadSection(id) => format!("section {} of {} is dead", board[id].letter(), board[board[id].chip].name),
        Fault::StuckPin(pin, level) => format!("{} is stuck {}", pin_name(board, pin), way(level)),
        Fault::OpenPin(pin) => format!("{} is open", pin_name(board, pin)),
        Fault::BadCells(cells) => {
            let chip = &board[board[cells.symbol].chip].name;
            let bit = cells.pin().map_or(String::new(), |pin| format!("bit {} of ", board.pin(pin).1.name));
            match (cells.first, cells.last) {
                (first, last) if first == last => {
                    format!("{bit}word ${first:X} in {chip} is stuck {}", way(cells.level))
                }
                (first, last) => format!("{chip} has {bit}words ${first:X} to ${last:X} stuck {}", way(cells.level)),
            }
        }
        Fault::StuckNet(net, level) => format!("{} is stuck {}", board[net].name, way(level)),
        Fault::Bridge(a, b) => format!("{} is bridged to {}", board[a].name, board[b].name),
    }
}
