//! What the analyser shows for each sheet until the reader chooses.

use super::Signal;
use crate::circuit::netlist::{Board, NetId, SheetId};

const MOST_BY_RULE: usize = 10;

/// `listed` is the board's own list for the sheet. Without one, the nets that the sheet drives are shown,
/// starting with those that it sends to other sheets.
pub fn default_signals(board: &Board, sheet: SheetId, listed: Option<&str>) -> Vec<Signal> {
    listed.and_then(|list| Signal::parse_list(board, list).ok()).unwrap_or_else(|| driven(board, sheet))
}

fn driven(board: &Board, sheet: SheetId) -> Vec<Signal> {
    let starts_here = |&net: &NetId| board[net].drivers.iter().any(|pin| board[pin.symbol].sheet == sheet);
    let mut nets: Vec<NetId> = board.net_ids().filter(|&net| !board[net].unused).filter(starts_here).collect();
    nets.sort_by_cached_key(|&net| board.sheets_of_net(net).len() == 1);
    let mut signals: Vec<Signal> = vec![];
    for net in nets {
        if signals.len() < MOST_BY_RULE && !signals.iter().any(|known| known.nets.contains(&net)) {
            signals.push(Signal::bus_around(board, net).unwrap_or_else(|| Signal::net(board, net)));
        }
    }
    signals
}
