//! Symbols, wire routing and SVG.
//!
//! A [`Placement`] is a sheet's symbols, [`route`] finds its wires at design time, and a [`Drawing`] is the two together.

mod check;
pub mod frame;
pub mod geometry;
mod placement;
mod route;
pub mod signal;
mod svg;
pub mod symbol;
#[cfg(test)]
pub mod tests;
pub mod text;
pub mod wiring;

use crate::netlist::{Board, ChipId, NetId, SheetId, SymbolId};
pub use check::check;
use frame::Frame;
pub use geometry::Rect;
use geometry::spot;
pub use placement::Placement;
pub use route::route;
use signal::Signal;
use wiring::{Run, Wiring};

/// SVG units in a grid step.
const SCALE: f32 = 10.0;

pub struct Drawing<'a> {
    pub placement: Placement<'a>,
    /// Buses first, then every net of the sheet.
    pub runs: Vec<(Signal, Run)>,
    pub frame: Frame,
}

/// A number that is shown live.
#[derive(Clone)]
pub struct Value {
    /// Least significant first.
    pub nets: Vec<NetId>,
    /// The symbol whose outputs they are, unless it is a bus's value.
    pub symbol: Option<SymbolId>,
}

impl<'a> Drawing<'a> {
    /// Uses the stored wires. Without usable ones, it names the net at every pin.
    pub fn new(board: &'a Board, sheet: SheetId) -> Self {
        let placement = Placement::new(board, sheet);
        let wiring = Wiring::stored(&placement).unwrap_or_else(|_| Wiring::names_only(&placement));
        Self::with_wiring(placement, wiring)
    }

    fn with_wiring(placement: Placement<'a>, mut wiring: Wiring) -> Self {
        let board = placement.board;
        let mut runs: Vec<(Signal, Run)> = vec![];
        for (name, run) in wiring.buses {
            let nets = run.nets.iter().filter_map(|name| board.net(name)).collect();
            runs.push((Signal::bus(&placement, name, nets), run));
        }
        for &net in placement.nets.keys() {
            runs.push((Signal::net(&placement, net), wiring.nets.remove(&board[net].name).unwrap_or_default()));
        }
        let content = runs.iter().flat_map(|(signal, run)| extents(signal, run)).fold(placement.bounds(), Rect::union);
        let frame = Frame::around(content, &placement);
        Self { placement, runs, frame }
    }

    /// For a page that has `style/sheet.css`.
    pub fn svg(&self) -> String {
        svg::sheet(self).to_string()
    }

    pub fn standalone_svg(&self) -> String {
        svg::standalone(self)
    }

    /// The whole sheet. Like the other bounds, it is in the SVG's units.
    pub fn bounds(&self) -> Rect {
        self.frame.paper.scaled(SCALE)
    }

    pub fn chip_bounds(&self, chip: ChipId) -> Option<Rect> {
        let figures = self.placement.figures.iter().filter(|figure| self.placement.board[figure.symbol].chip == chip);
        Some(Rect::around(figures.map(symbol::Figure::bounds))?.scaled(SCALE))
    }

    pub fn symbol_bounds(&self, symbol: SymbolId) -> Option<Rect> {
        Some(self.placement.figures.iter().find(|figure| figure.symbol == symbol)?.bounds().scaled(SCALE))
    }

    pub fn net_bounds(&self, net: NetId) -> Option<Rect> {
        let (board, placement) = (self.placement.board, &self.placement);
        let pins =
            board[net].drivers.iter().chain(&board[net].loads).filter(|pin| board[pin.symbol].sheet == placement.sheet);
        let leads = pins.flat_map(|&pin| &placement.pin(pin).lead).map(|&at| Rect::between(at, at));
        let runs = self.runs.iter().filter(|(signal, _)| signal.nets.contains(&net));
        Some(Rect::around(leads.chain(runs.flat_map(|(signal, run)| extents(signal, run))))?.scaled(SCALE))
    }

    /// What belongs in each `text.value`, by its `data-value`.
    pub fn values(&self) -> Vec<Value> {
        let in_symbol = |figure: &symbol::Figure| {
            Some(Value { nets: figure.value.as_ref()?.1.clone(), symbol: Some(figure.symbol) })
        };
        let buses = self.runs.iter().filter(|(signal, _)| signal.is_bus);
        let on_buses =
            buses.flat_map(|(signal, run)| run.marks.iter().map(|_| Value { nets: signal.nets.clone(), symbol: None }));
        self.placement.figures.iter().filter_map(in_symbol).chain(on_buses).collect()
    }
}

fn extents(signal: &Signal, run: &Run) -> impl Iterator<Item = Rect> {
    let corners = run.wires.iter().flat_map(|wire| &wire.0).map(|&at| Rect::between(spot(at), spot(at)));
    corners.chain(run.marks.iter().map(|&mark| signal.figure(mark).bounds))
}

/// Every sheet as an SVG file that stands alone: name and contents.
pub fn export(board: &Board) -> Result<Vec<(String, Vec<u8>)>, String> {
    Ok(board.sheet_ids().map(|sheet| export_sheet(board, sheet)).collect())
}

pub fn export_sheet(board: &Board, sheet: SheetId) -> (String, Vec<u8>) {
    (format!("{}-{}.svg", board.id, board[sheet].name), Drawing::new(board, sheet).standalone_svg().into_bytes())
}
