//! What the rest of the program asks of a family of boards.

use super::memory_map::MemoryMap;
use super::programs::Programs;
use crate::bench::scene::editing::Format;
use crate::bench::scene::{Builtin, Scene};
use crate::bench::{Halt, Layer, Picture, Rig, Screen, Session};
use crate::circuit::netlist::Board;
use crate::circuit::sim::Circuit;
use crate::on_demand::{NOT_FETCHED, OnDemand};
use crate::probe::LineSummary;
use crate::probe::why::{Enquiry, Line};

/// Records what is needed to explain a frame's line. The picture is that line of the layer on the monitor.
pub type Recorder = fn(&mut Session, u32, u32, &Picture) -> Result<Box<dyn Line>, Halt>;

/// Boards of one family may differ. Where that matters, a method is told the board's screen.
pub trait Family: Sync {
    /// As `board.json` gives it.
    fn name(&self) -> &'static str;
    /// Refuses a board that lacks anything that the family's code reads or drives.
    fn rig(&self, board: &Board, circuit: &Circuit) -> Result<Box<dyn Rig>, String>;
    /// The first is the demonstration, and one is called `one-sprite`.
    fn scenes(&self, screen: &Screen) -> &'static [Builtin];
    fn format(&self) -> &'static Format;
    fn memory_map(&self, screen: &Screen) -> &'static MemoryMap;
    /// The pages of the Live tab that follow the overview.
    fn live_pages(&self, screen: &Screen) -> &'static [LivePage];
    /// The panels that lessons and figures may name, besides those that every family has.
    fn panels(&self, screen: &Screen) -> &'static [&'static str];
    /// Which objects a visible line got.
    fn summarise(&self, session: &mut Session, frame: u32, line: u32) -> Result<LineSummary, Halt>;
    fn recorder(&self) -> OnDemand<Recorder>;
    fn programs(&self) -> Option<OnDemand<&'static dyn Programs>> {
        None
    }
    /// Frame 0 by rule, as an emulator would draw it. It exists only to be compared with the simulation.
    fn draw_by_rule(&self, scene: &Scene, layer: Layer) -> Picture;
}

impl dyn Family {
    pub fn enquire(&self, session: &mut Session, frame: u32, line: u32) -> Result<Enquiry, Halt> {
        Enquiry::new(session, frame, line, &(self.recorder().get)().ok_or(Halt::Unrunnable(NOT_FETCHED.into()))?)
    }

    /// A summary of each visible line.
    pub fn summarise_frame(&self, session: &mut Session, frame: u32) -> Result<Vec<LineSummary>, Halt> {
        session.board.screen.lines.clone().map(|line| self.summarise(session, frame, line)).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct LivePage {
    /// As in `live=timeline`.
    pub id: &'static str,
    pub title: &'static str,
    pub panels: &'static [&'static str],
}

pub const OVERVIEW: LivePage = LivePage { id: "overview", title: "Overview", panels: &["overview"] };

pub(super) fn check_timing(board: &Board, dots: u32, lines: u32) -> Result<(), String> {
    match (board.timing.dots, board.timing.lines) == (dots, lines) {
        true => Ok(()),
        false => Err(format!("the bench needs {dots} dots in a line and {lines} lines in a frame")),
    }
}

/// `names` are nets and ranges, with spaces between them.
pub(super) fn check_nets(board: &Board, names: &str) -> Result<(), String> {
    let missing = names.split_whitespace().find(|name| board.bus(name).is_err());
    missing.map_or(Ok(()), |name| Err(format!("the bench needs a net called {name}")))
}
