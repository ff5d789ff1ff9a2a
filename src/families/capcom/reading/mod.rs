//! Reading a recorded line of a Capcom board. Chips are found by the nets that they drive. Where the
//! two drawings name one net differently, we use an alias that both boards know.

mod roms;
mod scan;

use std::collections::BTreeMap;

use crate::bench::{Halt, Session};
use crate::probe::{LineSummary, Reader};
pub use roms::read_roms;
pub use scan::{Fate, Scan, Slot, Test};

/// A picture line is searched for this many lines before it is shown.
pub const SCAN_LEAD: u32 = 2;
pub const FIRST_SLOT: u32 = 8;
/// The data buses of the object RAM, the two stores and the two line buffers.
pub const OBJECT_RAM: &str = "DE0..7";
pub const STORES: [&str; 2] = ["DEA0..7", "DEB0..7"];
pub const BUFFERS: [&str; 2] = ["D1_0..7", "D2_0..7"];

pub fn summarise(session: &mut Session, frame: u32, line: u32) -> Result<LineSummary, Halt> {
    let recorded = session.line(frame, line - SCAN_LEAD)?;
    let scan = Scan::read(Reader { board: session.board, circuit: &session.circuit, line: &recorded });
    let slots = scan.slots.iter().filter_map(|slot| slot.record).collect();
    Ok(LineSummary { line, slots, dropped: scan.dropped, figures: BTreeMap::new() })
}
