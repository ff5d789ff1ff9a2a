//! Finding the rows of a function table that apply to the levels on a unit's pins.

use super::{FunctionTable, Port, TableRow, Unit, mask};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    No,
    Now,
    /// All but its clock edge, which has yet to come.
    AtEdge,
}

impl Port {
    /// The number on its pins, given a bit for each pin of the unit.
    pub fn value(&self, pins: u64) -> u32 {
        (pins >> self.first) as u32 & mask(self.pins.len() as u8)
    }
}

impl TableRow {
    /// Whether its clock edge is a rise, if it has one.
    pub fn rises(&self) -> Option<bool> {
        self.inputs.iter().find_map(|cell| rises(cell))
    }
}

impl FunctionTable {
    /// `before` and `now` are the pins on either side of the last change, and `stored` is the first register.
    pub fn fit(&self, row: &TableRow, unit: &Unit, [before, now]: [u64; 2], stored: u32) -> Fit {
        let mut fit = Fit::Now;
        for (column, cell) in self.inputs.iter().zip(&row.inputs) {
            let port = unit.ports.iter().find(|port| port.name == column);
            let [before, now] = [before, now].map(|pins| port.map_or(stored, |port| port.value(pins)));
            match rises(cell) {
                Some(true) if before < now => {}
                Some(false) if before > now => {}
                Some(_) => fit = Fit::AtEdge,
                _ if wanted(cell, port.map_or(32, |port| port.pins.len()))
                    .is_none_or(|(bits, value)| now & bits == value) => {}
                _ => return Fit::No,
            }
        }
        fit
    }

    /// Levels for the pins with which the most demanding row applies, or waits only for its edge. That row is
    /// usually the part's real work, such as counting. Of equally demanding rows, one that drives all its outputs wins.
    pub fn working_levels(&self, unit: &Unit) -> u64 {
        let demands = |row: &TableRow| {
            let ports = self.inputs.iter().map(|column| unit.ports.iter().find(|port| port.name == column));
            let level = |(port, cell): (Option<&Port>, &String)| {
                let port = port?;
                let value = match rises(cell) {
                    Some(rises) => u32::from(!rises),
                    None => wanted(cell, port.pins.len())?.1,
                };
                (cell != "X").then_some(u64::from(value) << port.first)
            };
            ports.zip(&row.inputs).filter_map(level).collect::<Vec<u64>>()
        };
        let rank = |row: &&TableRow| (demands(row).len(), row.outputs.iter().all(|cell| cell != "Z"));
        self.rows.iter().rev().max_by_key(rank).map_or(0, |row| demands(row).iter().sum())
    }
}

/// Whether a cell is a rising edge, if it is an edge.
fn rises(cell: &str) -> Option<bool> {
    match cell {
        "↑" => Some(true),
        "↓" => Some(false),
        _ => None,
    }
}

/// The bits that a cell fixes, and their value. A variable fixes none.
fn wanted(cell: &str, width: usize) -> Option<(u32, u32)> {
    if !cell.chars().all(|sign| "LHX".contains(sign)) {
        return cell.parse().ok().map(|number| (u32::MAX, number));
    }
    let pattern = cell.repeat(if cell.len() == 1 { width } else { 1 });
    let bits =
        |is_set: fn(char) -> bool| pattern.chars().fold(0, |bits: u32, sign| bits << 1 | u32::from(is_set(sign)));
    Some((bits(|sign| sign != 'X'), bits(|sign| sign == 'H')))
}
