//! How long each part of a board takes, from each input to each output.

mod figures;
mod influence;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use super::netlist::{Board, Symbol};
use super::pace::{Grade, Pace};
use super::parts::{Strength, Unit};
pub use figures::Figures;
use figures::{Action, Row};
pub use influence::{Store, bits_of, stores};

/// Picoseconds or, with unit delays, steps.
pub type Ticks = u32;

/// No part is quicker, so a cause always comes before its effect.
pub const SHORTEST: Ticks = 1;
/// With unit delays a circuit settles between two edges, so they count as far apart.
const UNIT_EDGE: u64 = 1 << 20;

pub struct Delays {
    pub grade: Grade,
    /// From one edge of the crystal to the next.
    pub edge_length: u64,
    /// One for each of the board's symbols.
    pub cells: Vec<Arc<CellDelays>>,
}

pub struct CellDelays {
    /// By pin. Nothing leads to a pin that is only an input.
    pub outputs: Vec<Output>,
    /// By pin: how long a change takes to reach what the part stores. Outputs count from then.
    pub setups: Vec<Ticks>,
    /// Where the figures are from.
    pub source: String,
}

/// A three-state output has a level and a switch, and each follows its own inputs in its own time.
#[derive(Default)]
pub struct Output {
    pub level: Vec<Leg>,
    pub on: Vec<Leg>,
    pub off: Vec<Leg>,
}

/// The way from one input to an output.
#[derive(Clone, Copy)]
pub struct Leg {
    pub pin: usize,
    /// When the output falls, and when it rises. To stop driving low counts as a rise.
    pub ticks: [Ticks; 2],
    /// Whether the output can move as the input does, and whether it can move the other way.
    pub senses: [bool; 2],
    /// It goes through a register or a latch, so paths start here and do not pass through.
    pub is_stored: bool,
    pub is_clock: bool,
}

impl Output {
    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.level.iter().chain(&self.on).chain(&self.off)
    }
}

/// The slowest of the legs whose pins have changed.
#[inline]
pub fn slowest(legs: &[Leg], changed: u64, rises: bool) -> Ticks {
    legs.iter()
        .filter(|leg| changed >> leg.pin & 1 == 1)
        .fold(SHORTEST, |most, leg| most.max(leg.ticks[usize::from(rises)]))
}

impl Delays {
    pub fn new(board: &Board, figures: &Figures, pace: Pace) -> Self {
        let mut shared: HashMap<*const Unit, Arc<CellDelays>> = HashMap::new();
        let of_symbol = |symbol: &Arc<Symbol>| {
            let (of_part, own) = (figures.of_part(board[symbol.chip].part), figures.of_chip(board, symbol.chip));
            let make = |rows: &[Row], source: &str| Arc::new(CellDelays::new(symbol.unit, rows, source, pace.grade));
            match own {
                Some(own) => make(&[&of_part.rows[..], &own.rows].concat(), &own.source),
                None => shared.entry(symbol.unit).or_insert_with(|| make(&of_part.rows, &of_part.source)).clone(),
            }
        };
        Self {
            grade: pace.grade,
            edge_length: if pace.is_real() { pace.timing(board.timing).edge_picoseconds() } else { UNIT_EDGE },
            cells: board.symbols.iter().map(of_symbol).collect(),
        }
    }
}

impl CellDelays {
    fn new(unit: &Unit, rows: &[Row], source: &str, grade: Grade) -> Self {
        let pins = 0..unit.pins().count();
        let find = |action: Action, from: usize, to: usize| {
            let row = rows.iter().rev().find(|row| row.covers(unit, action, from, to))?;
            Some(if grade == Grade::Worst { row.worst } else { row.typical })
        };
        let setup = |pin| find(Action::Setup, pin, pin).filter(|_| grade != Grade::Unit).map_or(0, |ticks| ticks[0]);
        let setups: Vec<Ticks> = pins.clone().map(setup).collect();
        let output = |to: usize| {
            let Some(drive) = unit.drive_of(to) else { return Output::default() };
            let legs = |action: Action, reach: influence::Reach| {
                let leg = |pin: usize| {
                    let figures = find(action, pin, to).or_else(|| find(Action::Level, pin, to)).unwrap_or_default();
                    let ticks = figures.map(|ticks| ticks.saturating_sub(setups[pin]).max(SHORTEST));
                    let has = |pins: u64| pins >> pin & 1 == 1;
                    Leg {
                        pin,
                        ticks: if grade == Grade::Unit { [1; 2] } else { ticks },
                        senses: reach.senses.map(|pins| has(pins | reach.stored) || action != Action::Level),
                        is_stored: !has(reach.senses[0] | reach.senses[1]),
                        is_clock: has(reach.clocks),
                    }
                };
                bits_of(reach.pins()).map(leg).collect()
            };
            let switch = match &drive.strength {
                Strength::When(enable) => influence::reach(unit, enable, 0),
                _ => influence::Reach::default(),
            };
            let level = legs(Action::Level, influence::reach(unit, &drive.value, to as u8 - drive.first));
            Output { level, on: legs(Action::On, switch), off: legs(Action::Off, switch) }
        };
        Self { outputs: pins.map(output).collect(), setups: setups.clone(), source: source.into() }
    }
}
