//! Questions about the netlist, asked by cell name.

use std::collections::HashMap;

use super::board;
use crate::circuit::netlist::{NetId, PinRef, Symbol, SymbolId};

fn symbol(cell: &str) -> &'static Symbol {
    &board()[board()[board().chip(cell).unwrap_or_else(|| panic!("no cell {cell}"))].symbols[0]]
}

fn owner(pin: &PinRef) -> &'static str {
    &board()[board()[pin.symbol].chip].name
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names
}

fn inputs(symbol: &Symbol) -> impl Iterator<Item = NetId> {
    symbol.unit.pins().zip(&symbol.pins).filter(|((port, _), _)| port.role.reads()).filter_map(|(_, pin)| pin.net())
}

pub fn kind(cell: &str) -> &'static str {
    board()[symbol(cell).chip].part.name
}

/// The name of the net on a pin.
pub fn net(cell: &str, port: &str) -> &'static str {
    let symbol = symbol(cell);
    &board()[symbol.pins[usize::from(symbol.unit.port(port).unwrap().first)].net().unwrap()].name
}

/// The cell that drives a pin.
pub fn source(cell: &str, port: &str) -> &'static str {
    driver(net(cell, port))
}

pub fn driver(net: &str) -> &'static str {
    owner(&board()[board().net(net).unwrap()].drivers[0])
}

/// The cells that read a net, in alphabetical order.
pub fn readers(net: &str) -> Vec<&'static str> {
    sorted(board()[board().net(net).unwrap()].loads.iter().map(owner))
}

/// Each line is `CELL type FEEDER…`, with the feeders in any order.
#[track_caller]
pub fn assert_gates(gates: &str) {
    for gate in gates.lines() {
        let words: Vec<&str> = gate.split_whitespace().collect();
        let feeders = sorted(inputs(symbol(words[0])).map(|net| owner(&board()[net].drivers[0])));
        assert_eq!((kind(words[0]), feeders), (words[1], sorted(words[2..].iter().copied())), "{}", words[0]);
    }
}

/// Eight flip-flops on the pixel clock, each feeding the next.
#[track_caller]
pub fn assert_pipe(shifted_in: &str, cells: &str) {
    let mut input = shifted_in;
    for cell in cells.split(' ') {
        assert_eq!((kind(cell), source(cell, "clk"), net(cell, "d")), ("dffsr", "SACU", input), "{cell}");
        input = net(cell, "q");
    }
    assert_eq!(cells.split(' ').count(), 8);
}

/// The gates on the longest path from the output of one cell to that of another, not passing any storage.
pub fn longest_path(from: &str, to: &str) -> Option<Vec<&'static str>> {
    type Path = Option<Vec<&'static str>>;
    fn back(from: &str, at: SymbolId, known: &mut HashMap<SymbolId, Path>) -> Path {
        let (symbol, name) = (&board()[at], board()[board()[at].chip].name.as_str());
        if name == from || !symbol.unit.registers.is_empty() {
            return (name == from).then(Vec::new);
        }
        if !known.contains_key(&at) {
            // Entered first, so that a loop of gates ends the search.
            known.insert(at, None);
            let feeders = inputs(symbol).flat_map(|net| &board()[net].drivers);
            let longest = feeders.filter_map(|pin| back(from, pin.symbol, known)).max_by_key(Vec::len);
            known.insert(at, longest.map(|path| [path, vec![name]].concat()));
        }
        known[&at].clone()
    }
    back(from, board()[symbol(to).chip].symbols[0], &mut HashMap::new())
}
