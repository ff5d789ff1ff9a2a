//! A Capcom picture line: searched for two lines before it is seen, and drawn one line before.

mod draw;
mod mix;
mod search;
mod show;

use crate::bench::{Halt, Picture, Session};
use crate::circuit::netlist::ChipId;
use crate::families::capcom::format::{Object, RECORDS};
use crate::families::capcom::reading::{SCAN_LEAD, Scan};
use crate::families::capcom::rig::{TABLE_ADDRESS, VISIBLE_LINES, work_ram};
use crate::probe::why::RecordedLine;
use crate::probe::why::{Area, Course, Decision, Line, Source};
use draw::Plot;
use mix::Mixer;
use show::Column;

const SIDE: i32 = 16;
/// A line buffer's old pixel, after its register: `OB10..15` on Commando, and `OBJ10..15` on Ghosts'n Goblins.
const OLD_PIXEL: &str = "Q#_0..5";

pub struct Pipeline {
    searching: RecordedLine,
    drawing: RecordedLine,
    showing: RecordedLine,
    /// The line and half dot at which the DMA stops, on a board whose table goes on past that.
    copy_end: Option<(RecordedLine, u32)>,
    /// The table as the CPU left it.
    table: Vec<[u8; 4]>,
    scan: Scan,
    /// 1 or 2, as in the names of its nets.
    buffer: u32,
    /// The RAM that holds that buffer's pens.
    ram: ChipId,
    plots: Vec<Plot>,
    columns: Vec<Column>,
    mixer: Mixer,
}

impl Pipeline {
    /// `shown` is this line of the layer on the monitor.
    pub fn record(session: &mut Session, frame: u32, line: u32, shown: &Picture) -> Result<Self, Halt> {
        let searching = RecordedLine::record(session, frame, line - SCAN_LEAD)?;
        let (drawing, showing) =
            (RecordedLine::record(session, frame, line - 1)?, RecordedLine::record(session, frame, line)?);
        // Commando's drawing calls this net V1a.
        let buffer = if showing.is_high("V1Q", showing.board.timing.dots) { 2 } else { 1 };
        let ram = showing.reader().rams(&format!("D{buffer}_0"))[0];
        let work_ram = work_ram(session.board).and_then(|chip| session.circuit.memory_of(session.board, chip));
        let work_ram = searching.line.recording.memory(work_ram.expect("the bench has found it"), Default::default());
        let table = work_ram[TABLE_ADDRESS..][..session.rig.screen().table_bytes].as_chunks().0.to_vec();
        let mut pipeline = Self {
            copy_end: if table.len() > RECORDS { copy_end(session, frame)? } else { None },
            scan: Scan::read(searching.reader()),
            mixer: Mixer::new(session, shown),
            plots: vec![],
            columns: vec![],
            searching,
            drawing,
            showing,
            table,
            buffer,
            ram,
        };
        pipeline.plots = pipeline.read_plots();
        pipeline.columns = pipeline.read_columns();
        Ok(pipeline)
    }

    /// Names with `#` standing for the buffer's number.
    fn in_buffer(&self, names: &str) -> String {
        names.replace('#', &self.buffer.to_string())
    }

    fn plots_at(&self, x: u32) -> impl DoubleEndedIterator<Item = &Plot> {
        self.plots.iter().filter(move |plot| plot.address == self.columns[x as usize].address && !plot.clipped)
    }

    /// The write that left its pen at a column.
    fn last_write(&self, x: u32) -> Option<&Plot> {
        self.plots_at(x).rfind(|plot| plot.after != plot.before)
    }
}

fn copy_end(session: &mut Session, frame: u32) -> Result<Option<(RecordedLine, u32)>, Halt> {
    for line in VISIBLE_LINES.end..session.board.timing.lines {
        let recorded = RecordedLine::record(session, frame, line)?;
        let end = recorded.edges("BLEN", false).next();
        if let Some(half) = end {
            return Ok(Some((recorded, half)));
        }
    }
    Ok(None)
}

impl Line for Pipeline {
    fn records(&self) -> u32 {
        self.table.len() as u32
    }

    fn area(&self, record: u32) -> Area {
        let object = Object::from_bytes(self.table[record as usize]);
        let place = |start: i32| if self.showing.is_high("FLIP", 0) { 256 - SIDE - start } else { start };
        Area { left: place(object.x.into()), top: place(object.y.into()), width: SIDE, height: SIDE }
    }

    fn offered(&self, x: u32) -> Option<u32> {
        self.last_write(x).filter(|_| self.columns[x as usize].is_opaque())?.record
    }

    fn sprite_wins(&self, x: u32) -> bool {
        self.mixer.shows_sprite(x)
    }

    fn visitors(&self, x: u32) -> Vec<u32> {
        self.plots_at(x).filter_map(|plot| plot.record).collect()
    }

    fn course(&self, record: u32, x: Option<u32>) -> Course {
        match self.search(record) {
            Ok((slot, steps)) => self.draw(slot, x, steps),
            Err(course) => course,
        }
    }

    fn output(&self, x: u32) -> Vec<Decision> {
        self.show(x)
    }

    fn slot_and_sources(&self, _record: u32, x: u32) -> (Option<u32>, Vec<Source>) {
        self.last_write(x).map(|plot| (Some(plot.slot), self.sources(plot))).unwrap_or_default()
    }
}
