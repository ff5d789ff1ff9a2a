//! An addition as a board's adders do it, column by column.

use super::probes::Probe;
use crate::circuit::netlist::{ChipId, Connection, NetId, PinRef, SymbolId};
use crate::package::Package;

#[derive(Clone, Debug, PartialEq)]
pub struct Sum {
    pub labels: [String; 2],
    /// Least significant first.
    pub columns: Vec<Column>,
    pub carry_out: NetId,
    pub judge: Option<Judge>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub adder: ChipId,
    pub inputs: [Connection; 2],
    pub output: NetId,
    /// Whether the judge reads it.
    pub is_judged: bool,
}

/// A gate that reads some bits of the sum.
#[derive(Clone, Debug, PartialEq)]
pub struct Judge {
    pub gate: ChipId,
    pub output: Probe,
}

fn on_port(board: &Package, symbol: SymbolId, name: &str, bit: usize) -> Option<Connection> {
    let port = board[symbol].unit.ports.iter().find(|port| port.name == name)?;
    Some(board.connection(PinRef { symbol, pin: usize::from(port.first) + bit }))
}

impl Sum {
    /// `label=nets | label[=nets] [| net]`: the two numbers, and the output of a gate that reads their sum.
    pub(super) fn parse(board: &Package, text: &str) -> Result<Self, String> {
        let parts: Vec<&str> = text.split('|').map(str::trim).collect();
        let [first, second, rest @ ..] = &parts[..] else { return Err(format!("“{text}” is not two numbers.")) };
        let first = Probe::parse(board, first)?;
        let other = second.contains('=').then(|| Probe::parse(board, second)).transpose()?;
        let verdict = rest.first().map(|net| Probe::parse(board, net)).transpose()?;
        let gate = verdict.as_ref().and_then(|verdict| board[verdict.nets[0]].drivers.first()).map(|pin| pin.symbol);

        let column = |(bit, &net): (usize, &NetId)| {
            board[net].loads.iter().find_map(|&pin| {
                let port = board.pin(pin).0;
                let opposite = [("A", "B"), ("B", "A")].into_iter().find(|(own, _)| *own == port.name)?.1;
                let place = pin.pin - usize::from(port.first);
                let output = on_port(board, pin.symbol, "S", place).filter(|_| port.pins.len() > 1)?.net()?;
                let carry = on_port(board, pin.symbol, "CO", 0)?.net()?;
                let added = on_port(board, pin.symbol, opposite, place)?;
                let is_judged = board[output].loads.iter().any(|load| Some(load.symbol) == gate);
                let (adder, inputs) = (board[pin.symbol].chip, [Connection::Net(net), added]);
                let is_wanted = other.as_ref().is_none_or(|other| other.nets.get(bit).copied() == added.net());
                is_wanted.then_some((Column { adder, inputs, output, is_judged }, carry))
            })
        };
        let missing = || format!("No adders of {} make the sum “{text}”.", board.title);
        let found: Vec<(Column, NetId)> =
            first.nets.iter().enumerate().map(column).collect::<Option<_>>().ok_or_else(missing)?;
        let carry_out = found.last().ok_or_else(missing)?.1;
        let columns: Vec<Column> = found.into_iter().map(|(column, _)| column).collect();
        if verdict.is_some() && !columns.iter().any(|column| column.is_judged) {
            return Err(format!("The gate named in “{text}” does not read the sum."));
        }
        let judge = verdict.zip(gate).map(|(output, gate)| Judge { gate: board[gate].chip, output });
        let labels = [first.label, other.map_or(second.to_string(), |other| other.label)];
        Ok(Self { labels, columns, carry_out, judge })
    }

    /// The carries, the two numbers and their sum. `level` reads a net.
    pub fn rows(&self, level: impl Fn(NetId) -> bool) -> [u32; 4] {
        let word = |pick: fn(&Column) -> Connection| {
            let is_high = |column: &Column| match pick(column) {
                Connection::Net(net) => level(net),
                Connection::Tied(high) => high,
            };
            self.columns.iter().rev().fold(0, |word, column| word << 1 | u32::from(is_high(column)))
        };
        let (a, b, sum) = (word(|it| it.inputs[0]), word(|it| it.inputs[1]), word(|it| Connection::Net(it.output)));
        // Most carries never leave their adder, but each column's three pins tell what came into it.
        [a ^ b ^ sum | u32::from(level(self.carry_out)) << self.columns.len(), a, b, sum]
    }
}
