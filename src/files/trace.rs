//! Recorded signals as VCD, for waveform viewers, and as CSV.

use std::collections::HashSet;
use std::io;

use vcd::{IdCode, ReferenceIndex, SimulationCommand, TimescaleUnit, Value, VarType};

use super::parts_list::cell_text;
use crate::circuit::netlist::{Board, Timing};
use crate::probe::analyser::{GATE_DELAY, Picoseconds, Signal, Timebase, Wave};

/// Whole lines of one frame. Both formats count time from the start of the first, and hold the levels that logic reads.
pub struct Trace<'a> {
    pub board: &'a Board,
    /// With the crystal and the delays that the waves were recorded with.
    pub timing: Timing,
    pub frame: u32,
    pub lines: std::ops::RangeInclusive<u32>,
    /// Each wave covers exactly those lines.
    pub rows: Vec<(Signal, Wave)>,
}

/// A row taking a new value.
struct Change {
    at: Picoseconds,
    row: usize,
    value: u32,
}

/// A VCD file has no escapes, and any word that starts with `$` could end a declaration.
fn without_keywords(text: &str) -> String {
    text.replace(|sign: char| sign == '$' || sign.is_control(), "_")
}

impl Trace<'_> {
    fn timebase(&self) -> Timebase {
        Timebase(self.timing)
    }

    fn start(&self) -> Picoseconds {
        self.timebase().line_start(*self.lines.start())
    }

    /// In order of time. A net that only changes who drives it is left out.
    fn changes(&self) -> Vec<Change> {
        let mut changes: Vec<Change> = vec![];
        for (row, (_, wave)) in self.rows.iter().enumerate() {
            let steady = wave.changes.chunk_by(|a, b| a.1.value == b.1.value);
            changes.extend(steady.map(|run| Change { at: run[0].0, row, value: run[0].1.value }));
        }
        changes.sort_by_key(|change| change.at);
        changes
    }

    /// The rows' names as `write` gives them. Readers find a row by its name, so a second `V` becomes `V_2`.
    fn names(&self, taken: &[&str], write: fn(&str) -> String) -> Vec<String> {
        let wanted: Vec<String> = self.rows.iter().map(|(signal, _)| write(&signal.name)).collect();
        let mut taken: HashSet<String> = taken.iter().map(|&name| name.into()).collect();
        let is_first: Vec<bool> = wanted.iter().map(|name| taken.insert(name.clone())).collect();
        let distinct = |(name, is_first): (String, bool)| match is_first {
            true => name,
            false => (2..).map(|copy| format!("{name}_{copy}")).find(|name| taken.insert(name.clone())).unwrap_or(name),
        };
        wanted.into_iter().zip(is_first).map(distinct).collect()
    }

    pub fn vcd(&self) -> io::Result<Vec<u8>> {
        let mut bytes: Vec<u8> = vec![];
        let mut writer = vcd::Writer::new(&mut bytes);
        writer.version(concat!("spritescope ", env!("CARGO_PKG_VERSION")))?;
        let delays = match self.timing.has_real_delays {
            true => format!("each part takes its own delay, and the crystal runs at {} Hz", self.timing.crystal_hz),
            false => format!("each gate delay is drawn as {} ns", GATE_DELAY / 1000),
        };
        writer.comment(&format!(
            "{}, frame {}, from the start of line {}. Clock edges are at their real times; {delays}.",
            without_keywords(&self.board.title),
            self.frame,
            self.lines.start(),
        ))?;
        writer.timescale(1, TimescaleUnit::PS)?;
        writer.add_module(&self.board.id)?;
        let declare = |((signal, _), name): (&(Signal, Wave), String)| {
            let width = signal.nets.len() as u32;
            let bits = signal.is_bus().then_some(ReferenceIndex::Range(width as i32 - 1, 0));
            writer.add_var(VarType::Wire, width, &name, bits)
        };
        // Viewers take a dot for a level of hierarchy.
        let names = self.names(&[], |name| without_keywords(name).replace("..", "_").replace('.', "_"));
        let codes: Vec<IdCode> = self.rows.iter().zip(names).map(declare).collect::<io::Result<_>>()?;
        writer.upscope()?;
        writer.enddefinitions()?;

        for (index, together) in self.changes().chunk_by(|a, b| a.at == b.at).enumerate() {
            writer.timestamp(together[0].at - self.start())?;
            if index == 0 {
                writer.begin(SimulationCommand::Dumpvars)?;
            }
            for &Change { row, value, .. } in together {
                let bit = |bit: usize| Value::from(value >> bit & 1 == 1);
                match self.rows[row].0.nets.len() {
                    1 => writer.change_scalar(codes[row], bit(0))?,
                    width => writer.change_vector(codes[row], (0..width).rev().map(bit))?,
                }
            }
            if index == 0 {
                writer.end()?;
            }
        }
        writer.timestamp(self.timebase().line_start(self.lines.end() + 1) - self.start())?;
        Ok(bytes)
    }

    /// A row for each time at which anything changes. Buses are in decimal.
    pub fn csv(&self) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(vec![]);
        let when =
            ["time_ns", "line", "dot", if self.timing.has_real_delays { "ps_after_edge" } else { "gate_delays" }];
        writer.write_record(when.map(String::from).into_iter().chain(self.names(&when, cell_text)))?;
        let mut values: Vec<String> = vec![String::new(); self.rows.len()];
        for together in self.changes().chunk_by(|a, b| a.at == b.at) {
            together.iter().for_each(|change| values[change.row] = change.value.to_string());
            let (line, time) = self.timebase().locate(together[0].at);
            let dot = f64::from(time.edge() - 1) / f64::from(self.board.timing.edges_per_dot);
            let nanoseconds = (together[0].at - self.start()) as f64 / 1000.0;
            let when = [format!("{nanoseconds:.3}"), line.to_string(), dot.to_string(), time.step().to_string()];
            writer.write_record(when.iter().chain(&values))?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}
