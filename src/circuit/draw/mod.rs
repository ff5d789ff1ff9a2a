//! Symbols, wire routing and SVG.
//!
//! A [`Placement`] is a sheet's symbols, [`route`] finds its wires at design time, and a [`Drawing`] is the two
//! together.

mod block;
mod check;
pub mod frame;
pub mod geometry;
pub mod lettering;
mod patches;
mod placement;
mod route;
pub mod signal;
mod svg;
pub mod symbol;
#[cfg(test)]
pub mod tests;
pub mod text;
pub mod wiring;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::circuit::netlist::{Board, NetId, SheetId, SymbolId};
pub use check::check;
use frame::Frame;
pub use geometry::Rect;
use geometry::spot;
use lettering::{Highlight, Lettering, OVERHANG, Owner, View};
pub use patches::PATCHER;
use patches::Patch;
pub use placement::Placement;
pub use route::route;
use signal::Signal;
pub use svg::GROUPS;
use wiring::{Run, Wiring};

/// SVG units in a grid step.
pub const SCALE: f32 = 10.0;

/// The pixels that the explorer has for a circuit in a window of 1366 × 650.
pub const LAPTOP: [f32; 2] = [1020.0, 426.0];

pub struct Drawing<'a> {
    pub placement: Placement<'a>,
    /// Buses first, then every net of the sheet.
    pub runs: Vec<(Signal, Run)>,
    /// The reader's changes, which lie over the sheet as it was built.
    pub patches: Vec<Patch>,
    /// All that is drawn inside the frame.
    circuit: Rect,
    /// The wires and marks of each net, and of the buses that carry it.
    wired: BTreeMap<NetId, Rect>,
    pub frame: Frame,
    lettered: lettering::Kept,
}

/// Whether a sheet's stored wires are there and still fit it.
pub fn is_routed(board: &Board, sheet: SheetId) -> bool {
    Wiring::stored(&Placement::new(board, sheet)).is_ok()
}

impl<'a> Drawing<'a> {
    /// Uses the stored wires. Without usable ones, it names the net at every pin.
    pub fn new(board: &'a Board, sheet: SheetId) -> Self {
        let placement = Placement::new(board.as_built(), sheet);
        let wiring = Wiring::stored(&placement).unwrap_or_else(|_| Wiring::names_only(&placement));
        let mut drawing = Self::with_wiring(placement, wiring);
        if let Some(patch) = (PATCHER.get)().filter(|_| !board.changes.is_empty()) {
            patch(&mut drawing, board);
        }
        drawing
    }

    /// With a changed board's wires drawn as plain wires, for a program that finds the nets by following them.
    pub fn redrawn(board: &'a Board, sheet: SheetId) -> Self {
        let (placement, before) = (Placement::new(board, sheet), Placement::new(board.as_built(), sheet));
        let is_as_built = |net: &NetId| {
            board.as_built().nets.get(net.index()).is_some_and(|it| Arc::ptr_eq(it, &board.nets[net.index()]))
        };
        let wiring = match placement.nets.keys().chain(before.nets.keys()).all(is_as_built) {
            true => Wiring::stored(&placement),
            false => route(board, sheet).and_then(|wires| Wiring::parse(&placement, &wires)),
        };
        let wiring = wiring.unwrap_or_else(|_| Wiring::names_only(&placement));
        Self::with_wiring(placement, wiring)
    }

    fn with_wiring(mut placement: Placement<'a>, mut wiring: Wiring) -> Self {
        let board = placement.board;
        let mut runs: Vec<(Signal, Run)> = vec![];
        for (name, run) in wiring.buses {
            let nets = run.nets.iter().filter_map(|name| board.net(name)).collect();
            runs.push((Signal::bus(&placement, name, nets), run));
        }
        for &net in placement.nets.keys() {
            runs.push((Signal::net(&placement, net), wiring.nets.remove(&board[net].name).unwrap_or_default()));
        }
        for (_, nets) in placement.figures.iter_mut().filter_map(|figure| figure.value.as_mut()) {
            read_as_on_bus(board, nets, &runs);
        }
        let (mut circuit, mut wired) = (placement.bounds(), BTreeMap::<NetId, Rect>::new());
        for (signal, run) in &runs {
            let Some(extent) = Rect::around(extents(signal, run)) else { continue };
            circuit = circuit.union(extent);
            for &net in &signal.nets {
                wired.entry(net).and_modify(|all| *all = all.union(extent)).or_insert(extent);
            }
        }
        let frame = Frame::around(circuit, &placement);
        Self { placement, runs, patches: vec![], circuit, wired, frame, lettered: Default::default() }
    }

    /// For a page that has `style/sheet.css`, with the owner of each of its [`GROUPS`] in the document's order.
    pub fn svg(&self, lettering: &Lettering) -> (String, Vec<Owner>) {
        let (root, owners) = svg::sheet(self, lettering);
        (root.to_string(), owners)
    }

    /// Some labels as one group, to go into their owner's.
    pub fn labels_svg(&self, labels: &[lettering::Label]) -> String {
        svg::labels(self.placement.board, labels).to_string()
    }

    /// How large the whole circuit is shown in so many pixels.
    pub fn fitted(&self, [width, height]: [f32; 2]) -> View {
        let scale = |pixels: f32, steps: f32| (pixels - 2.0 * OVERHANG) / steps.max(1.0);
        View {
            pixels_per_step: scale(width, self.circuit.width).min(scale(height, self.circuit.height)),
            type_size: 1.0,
        }
    }

    /// The whole sheet. Like the other bounds, it is in the SVG's units.
    pub fn bounds(&self) -> Rect {
        self.frame.paper.scaled(SCALE)
    }

    /// The circuit and its captions, without the frame and title block.
    pub fn circuit_bounds(&self) -> Rect {
        self.circuit.scaled(SCALE)
    }

    pub fn block_bounds(&self, block: usize) -> Option<Rect> {
        Some(self.placement.blocks.get(block)?.outline?.scaled(SCALE))
    }

    pub fn symbol_bounds(&self, symbol: SymbolId) -> Option<Rect> {
        Some(self.placement.figures.iter().find(|figure| figure.symbol == symbol)?.bounds().scaled(SCALE))
    }

    pub fn net_bounds(&self, net: NetId) -> Option<Rect> {
        Some(self.net_extent(net)?.scaled(SCALE))
    }

    /// In grid steps.
    fn net_extent(&self, net: NetId) -> Option<Rect> {
        let (board, placement) = (self.placement.board, &self.placement);
        let pins =
            board[net].drivers.iter().chain(&board[net].loads).filter(|pin| board[pin.symbol].sheet == placement.sheet);
        let leads = pins.flat_map(|&pin| placement.pin(pin).lead).map(Rect::at);
        Rect::around(leads.chain(self.wired.get(&net).copied()))
    }

    fn owner(&self, run: usize) -> Owner {
        let signal = &self.runs[run].0;
        if signal.is_bus { Owner::Bus(run) } else { Owner::Net(signal.nets[0]) }
    }
}

/// A board may wire a chip's outputs to a bus in any order. The number in the chip then follows the bus.
fn read_as_on_bus(board: &Board, outputs: &mut Vec<NetId>, runs: &[(Signal, Run)]) {
    let used: Vec<NetId> = outputs.iter().copied().filter(|&net| !board[net].unused).collect();
    let mut buses = runs.iter().map(|(signal, _)| signal).take_while(|signal| signal.is_bus);
    if let Some(bus) = buses.find(|bus| used.len() > 1 && used.iter().all(|net| bus.nets.contains(net))) {
        *outputs = bus.nets.iter().copied().filter(|net| used.contains(net)).collect();
    }
}

fn extents(signal: &Signal, run: &Run) -> impl Iterator<Item = Rect> {
    let corners = run.wires.iter().flat_map(|wire| &wire.0).map(|&at| Rect::at(spot(at)));
    corners.chain(run.marks.iter().map(|&mark| signal.figure(mark).bounds))
}

/// Every sheet as an SVG file that stands alone: name and contents.
pub fn export(board: &Board) -> Result<Vec<(String, Vec<u8>)>, String> {
    Ok(board.sheet_ids().map(|sheet| export_sheet(board, sheet)).collect())
}

pub fn export_sheet(board: &Board, sheet: SheetId) -> (String, Vec<u8>) {
    (format!("{}-{}.svg", board.id, board[sheet].name), svg::for_print(&Drawing::new(board, sheet)).into_bytes())
}

/// A sheet as it opens on a laptop, for its author to judge.
pub fn preview_sheet(board: &Board, sheet: SheetId) -> (String, Vec<u8>) {
    (format!("{}-{}-laptop.svg", board.id, board[sheet].name), picture(board, sheet, LAPTOP).into_bytes())
}

/// An SVG file of the circuit, lettered to be read in so many pixels.
pub fn picture(board: &Board, sheet: SheetId, pixels: [f32; 2]) -> String {
    let drawing = Drawing::new(board, sheet);
    let view = drawing.fitted(pixels);
    svg::for_screen(&drawing, view, &Lettering::for_screen(&drawing, view, &Highlight::default()))
}
