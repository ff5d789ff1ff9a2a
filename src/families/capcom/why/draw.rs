//! From a slot to the line buffer.

use super::search::{BYTE_NAMES, copy_halves};
use super::{OLD_PIXEL, Pipeline};
use crate::families::capcom::format::{SLOTS, TRANSPARENT_PEN};
use crate::families::capcom::reading::{FIRST_SLOT, STORES, Slot};
use crate::probe::why::{Course, Decision, Fate, PipelineStage, Source};

const DOTS_PER_SLOT: u32 = 16;
/// A slot's first pixel follows the reading of its four bytes.
const PIXEL_DELAY: u32 = 8;
const ROM_BUSES: [&str; 2] = ["DN0..7", "DL0..7"];

/// One read-modify-write of the buffer.
pub struct Plot {
    pub slot: u32,
    /// `None` for padding.
    pub record: Option<u32>,
    /// Which of the slot's sixteen it is.
    pixel: u32,
    /// The half dot of the write.
    pub half: u32,
    pub address: u32,
    pub clipped: bool,
    pen: u8,
    /// The pen in the RAM.
    pub before: u8,
    pub after: u8,
}

impl Plot {
    /// The second half of a dot, counted from the start of the slot.
    fn half_at(&self, dot: u32) -> u32 {
        2 * ((self.slot - FIRST_SLOT) * DOTS_PER_SLOT + dot) + 1
    }

    /// The last moment at which the ROMs offer this pixel's group of four.
    fn fetch_half(&self) -> u32 {
        self.half_at(PIXEL_DELAY - 1 + self.pixel / 4 * 4)
    }
}

impl Pipeline {
    pub(super) fn read_plots(&self) -> Vec<Plot> {
        let (recorded, pens) = (&self.drawing, self.drawing.reader().bus("COL0..3"));
        let plot = |index: u32| {
            let (slot, half) = (FIRST_SLOT + index / DOTS_PER_SLOT, 2 * (index + PIXEL_DELAY) + 1);
            let address = recorded.port(self.ram, "A", half);
            Plot {
                slot,
                record: self.scan.slots.iter().rfind(|filed| filed.number == slot).and_then(|filed| filed.record),
                pixel: index % DOTS_PER_SLOT,
                half,
                address,
                clipped: recorded.port(self.ram, "/CS", half) == 1,
                pen: recorded.reader().word(&pens, half) as u8,
                before: recorded.stored(self.ram, address, half - 1) & 15,
                after: recorded.stored(self.ram, address, half) & 15,
            }
        };
        (0..SLOTS as u32 * DOTS_PER_SLOT).map(plot).collect()
    }

    pub(super) fn draw(&self, slot: &Slot, x: Option<u32>, mut steps: Vec<Decision>) -> Course {
        let recorded = &self.drawing;
        let plots = || self.plots.iter().filter(|plot| plot.slot == slot.number && plot.record == slot.record);
        let here = x.and_then(|x| {
            let own = |plot: &&Plot| plot.slot == slot.number && plot.record == slot.record;
            self.last_write(x).filter(own).or_else(|| self.plots_at(x).find(own))
        });
        let least_telling = |plot: &&Plot| (plot.after == plot.before, plot.pen == TRANSPARENT_PEN, plot.clipped);
        let Some(plot) = here.or_else(|| plots().min_by_key(least_telling)) else {
            let text = format!("Slot {} is overwritten or never read back.", slot.number);
            let step =
                self.searching.anomaly(PipelineStage::Slot, self.searching.logic("OBA0"), slot.halves.start, text);
            return Course::ending(steps, Fate::Lost, step);
        };
        steps.extend(self.misreplayed(slot, plot));
        let position = self.position(plot);
        if x.is_some() && here.is_none() {
            let text = format!("{} None of the slot's sixteen writes goes to this column.", position.text);
            return Course::ending(steps, Fate::Lost, Decision { text, anomaly: true, ..position });
        }
        steps.push(position);
        if recorded.is_high("/VINZONEQ", plot.half) {
            let text = "The second Y test finds the slot off this line, and blanks its pixels.".into();
            // The drawing of Ghosts'n Goblins gives this net no bar.
            let step = recorded.anomaly(
                PipelineStage::Position,
                recorded.logic("/VINZONE"),
                plot.half_at(PIXEL_DELAY - 1),
                text,
            );
            return Course::ending(steps, Fate::Lost, step);
        }
        let sources = self.sources(plot);
        if sources.is_empty() && plot.pen == TRANSPARENT_PEN {
            let bank = recorded.value("AD8..9", plot.fetch_half());
            let text = format!(
                "The code selects bank {bank}, and no ROM answers. The undriven bus reads as pen 15, which is \
                 transparent. The sprite still uses a slot."
            );
            let step = recorded.step(PipelineStage::Fetch, recorded.logic("/BANK0"), plot.fetch_half(), text);
            return Course::ending(steps, Fate::EmptyBank, Decision { anomaly: bank != 3, ..step });
        }
        steps.extend(self.fetch(plot, &sources));
        let shift = self.shift(plot, &sources);
        if plot.pen == TRANSPARENT_PEN && plot.after == plot.before {
            return Course::ending(steps, Fate::Transparent, shift);
        }
        steps.push(shift);
        let (fate, last) = self.write(plot);
        Course::ending(steps, fate, last)
    }

    fn misreplayed(&self, slot: &Slot, plot: &Plot) -> Option<Decision> {
        let (recorded, store) = (&self.drawing, STORES[self.scan.store?]);
        let mut copied = copy_halves(slot).map(|half| self.searching.value(store, half));
        (0..).zip(BYTE_NAMES).find_map(|(byte, name)| {
            let half = plot.half_at(2 * byte + 1);
            let (kept, replayed) = (recorded.value(store, half), recorded.value("DF0..7", half));
            let (decider, text) = match copied.next() {
                None => (
                    recorded.memory(store, half)?,
                    format!(
                        "The line ended before the search had copied the record's {name} byte, \
                             so the slot still holds an older ${kept:02X}."
                    ),
                ),
                Some(sent) if sent != kept => (
                    recorded.memory_on(recorded.differing(store, sent, kept)?, half)?,
                    format!(
                        "The record's {name} byte went into the store as ${sent:02X} and comes back as ${kept:02X}."
                    ),
                ),
                Some(_) => (
                    recorded.logic_of(recorded.differing("DF0..7", kept, replayed)?),
                    format!(
                        "The record's {name} byte leaves the store as ${kept:02X} but is passed on as ${replayed:02X}."
                    ),
                ),
            };
            Some(recorded.anomaly(PipelineStage::Slot, decider, half, text))
        })
    }

    fn position(&self, plot: &Plot) -> Decision {
        let (recorded, counter) = (&self.drawing, self.in_buffer("P#_0..8"));
        let half = plot.half_at(PIXEL_DELAY) - 1;
        let (offered, loaded) = (recorded.value("DF0..7,HOVER", half - 1), recorded.value(&counter, half));
        let ninth = if loaded > 255 { " The ninth bit is set, so the sprite starts off the edge." } else { "" };
        let text =
            format!("A line later the slot is read back, and buffer {}'s counter loads {loaded}.{ninth}", self.buffer);
        match recorded.differing(&counter, offered, loaded) {
            Some(net) => recorded.anomaly(
                PipelineStage::Position,
                recorded.logic_of(net),
                half,
                format!("{text} It was offered {offered}."),
            ),
            None => recorded.step(PipelineStage::Position, recorded.logic(&counter), half, text),
        }
    }

    pub(super) fn sources(&self, plot: &Plot) -> Vec<Source> {
        let (recorded, half) = (&self.drawing, plot.fetch_half());
        let place = plot.pixel as u8 % 4;
        let low_bit = if recorded.is_high("OBHFLIPa", plot.half) { place } else { 3 - place };
        let source = |bus: &str| {
            let (rom, _) = recorded.memory(bus, half)?;
            let (address, byte) = (recorded.port(rom, "A", half), recorded.value(bus, half) as u8);
            Some(Source { chip: recorded.name(rom).into(), address, byte, bits: vec![low_bit + 4, low_bit] })
        };
        ROM_BUSES.into_iter().filter_map(source).collect()
    }

    fn fetch(&self, plot: &Plot, sources: &[Source]) -> Vec<Decision> {
        let (recorded, half) = (&self.drawing, plot.fetch_half());
        let roms = || ROM_BUSES.into_iter().filter_map(|bus| recorded.memory(bus, half));
        let Some((first, source)) = roms().zip(sources).next() else { return vec![] };
        let bytes: Vec<String> =
            sources.iter().map(|source| format!("${:02X} from {}", source.byte, source.chip)).collect();
        let text = format!(
            "Row {} of picture ${:03X} is at ${:04X}. The ROMs give {}. The pixel is bits {} and {} of each byte.",
            recorded.value("Vbeta0..3", half),
            recorded.value("AD0..9", half),
            source.address,
            bytes.join(" and "),
            source.bits[0],
            source.bits[1],
        );
        let wrong = roms().zip(sources).filter_map(|(rom, source)| {
            let held = recorded.stored(rom.0, source.address, half);
            let text = format!("{} holds ${held:02X} there, but its bus shows ${:02X}.", source.chip, source.byte);
            (held != source.byte).then(|| recorded.anomaly(PipelineStage::Fetch, rom, half, text))
        });
        [recorded.step(PipelineStage::Fetch, first, half, text)].into_iter().chain(wrong).collect()
    }

    fn shift(&self, plot: &Plot, sources: &[Source]) -> Decision {
        let recorded = &self.drawing;
        let transparent = if plot.pen == TRANSPARENT_PEN { ", which is transparent" } else { "" };
        let text = format!("The shifters deliver pixel {} of the row, with pen {}{transparent}.", plot.pixel, plot.pen);
        let bits = sources.iter().flat_map(|source| source.bits.iter().map(|bit| source.byte >> bit & 1));
        let fetched = bits.rev().fold(0, |pen, bit| pen << 1 | u32::from(bit));
        let ends = if recorded.is_high("OBHFLIPa", plot.half) { "ZD,YD,XD,WD" } else { "ZA,YA,XA,WA" };
        let astray = recorded
            .differing(ends, fetched, recorded.value(ends, plot.half))
            .or_else(|| recorded.differing("COL0..3", fetched, plot.pen.into()));
        match astray.filter(|_| sources.len() == ROM_BUSES.len()) {
            Some(net) => {
                let text = format!("{text} The fetched bits made pen {fetched}.");
                recorded.anomaly(PipelineStage::Shift, recorded.logic_of(net), plot.half, text)
            }
            None => recorded.step(PipelineStage::Shift, recorded.logic("COL0"), plot.half, text),
        }
    }

    fn write(&self, plot: &Plot) -> (Fate, Decision) {
        let (recorded, &Plot { address, before, after, pen, half, .. }) = (&self.drawing, plot);
        let logic = |names: &str| recorded.logic(&self.in_buffer(names));
        let judge = logic(if recorded.board.net("FREE1").is_some() { "FREE#" } else { "TAKEN#" });
        let step = |fate, decider, text| (fate, recorded.step(PipelineStage::Write, decider, half, text));
        let anomaly = |fate, decider, text| (fate, recorded.anomaly(PipelineStage::Write, decider, half, text));
        let held_high =
            ["/#ST", "/#WR"].map(|net| self.in_buffer(net)).into_iter().find(|net| recorded.is_high(net, half));
        let place = format!("Address {address} of buffer {}", self.buffer);
        if plot.clipped {
            let text = "The counter's ninth bit is high, which deselects the buffer RAM, so nothing is written.";
            step(Fate::Clipped, logic("P#_8"), text.into())
        } else if after != before && before == TRANSPARENT_PEN && after == pen {
            let colour = recorded.value(&self.in_buffer("D#_4..5"), half);
            let text = format!("{place} still holds pen 15, so it is free, and takes pen {pen} in colour {colour}.");
            step(Fate::Shown, judge, text)
        } else if after != before {
            let decider = if after == pen { judge } else { logic("D#_0") };
            anomaly(
                Fate::Shown,
                decider,
                format!("{place} held pen {before} and is offered pen {pen}, yet it takes pen {after}."),
            )
        } else if let Some(net) = held_high {
            anomaly(
                Fate::Disabled,
                recorded.logic(&net),
                format!("{net} stays high, so nothing is written to the buffer."),
            )
        } else if before != TRANSPARENT_PEN {
            let earlier = self
                .plots
                .iter()
                .rfind(|other| other.half < half && other.address == address && other.after != other.before);
            let owner =
                earlier.and_then(|other| other.record).map_or(String::new(), |record| format!(" from object {record}"));
            step(
                Fate::Covered,
                judge,
                format!(
                    "{place} already holds pen {before}{owner}, so that pixel is written back and this one is lost."
                ),
            )
        } else {
            let old = self.in_buffer(OLD_PIXEL);
            let read = recorded.value(&old, half) & 15;
            let decider = recorded.differing(&old, read, 15).map_or(logic("D#_0"), |net| recorded.logic_of(net));
            anomaly(
                Fate::Lost,
                decider,
                format!("{place} is free and is read as pen {read}, but pen {pen} does not get into it."),
            )
        }
    }
}
