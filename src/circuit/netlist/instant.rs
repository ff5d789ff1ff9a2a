//! Gates that only repeat a net, and that a board file asks to take no time.

use super::Connection::{Net, Tied};
use super::{Board, NetId, SymbolId};
use crate::circuit::parts::Shape;

pub const RULE: &str =
    "only an OR gate with one of its two inputs tied low, or an inverter that follows another, can be \"instant\"";

impl Board {
    /// The net whose level this gate's output repeats, and the gates that the level passes through.
    pub fn repeated_by(&self, gate: SymbolId) -> Option<(NetId, Vec<SymbolId>)> {
        match (self[gate].unit.shape, self[gate].pins.as_slice()) {
            (Shape::Or, &[Net(net), Tied(false), _] | &[Tied(false), Net(net), _]) if !self.inverts(gate) => {
                Some((net, vec![gate]))
            }
            _ => {
                let first = self[self.inverter_input(gate)?].drivers.first()?.symbol;
                Some((self.inverter_input(first)?, vec![first, gate]))
            }
        }
    }

    fn inverter_input(&self, gate: SymbolId) -> Option<NetId> {
        match (self[gate].unit.shape, self[gate].pins.as_slice()) {
            (Shape::Buffer, &[Net(input), _]) if self.inverts(gate) => Some(input),
            _ => None,
        }
    }

    fn inverts(&self, gate: SymbolId) -> bool {
        self[gate].unit.pins().last().is_some_and(|(_, output)| output.inverted)
    }
}
