//! From the object table to a slot.

use super::Pipeline;
use crate::families::capcom::format::{Object, RECORDS};
use crate::families::capcom::reading::{OBJECT_RAM, STORES, Slot, Test};
use crate::probe::why::{Course, Decision, Fate, PipelineStage};

pub const BYTE_NAMES: [&str; 4] = ["code", "attribute", "Y", "X"];
const Y_BYTE: usize = 2;
const HALVES_PER_BYTE: usize = 4;

impl Pipeline {
    /// The slot that a record was given and the steps that led there, or how it failed to get one.
    pub(super) fn search(&self, record: u32) -> Result<(&Slot, Vec<Decision>), Course> {
        let recorded = &self.searching;
        let Some(test) = self.scan.tests.iter().find(|test| test.record == record) else {
            return Err(self.untested(record));
        };
        let half = test.halves.end - 1;
        let slot = self.scan.slots.iter().find(|slot| slot.record == Some(record));
        let mut steps = vec![self.record_step(record, half)];
        let copied = slot.into_iter().flat_map(|slot| copy_halves(slot).enumerate());
        steps.extend(copied.chain([(Y_BYTE, half)]).find_map(|(byte, half)| self.misread(record, byte, half)));
        let verdict = self.verdict(test);
        let Some(slot) = slot.filter(|_| test.hit) else {
            if recorded.is_high("/MATCH", half) && !test.hit {
                return Err(Course::ending(steps, Fate::NoYMatch, verdict));
            }
            steps.push(verdict);
            let net = if test.hit { "/OBJABWR" } else { "/HIT" };
            let text = format!("{net} stays high, so the record is not copied to a slot.");
            return Err(Course::ending(
                steps,
                Fate::Lost,
                recorded.anomaly(PipelineStage::Slot, recorded.logic(net), half + 4, text),
            ));
        };
        let store = self.scan.store.map_or("neither store", |store| ["store A", "store B"][store]);
        let text =
            format!("The slot counter reads {0}, so the four bytes are copied to slot {0} of {store}.", slot.number);
        steps
            .extend([verdict, recorded.step(PipelineStage::Slot, recorded.logic("OBA0"), slot.halves.start + 3, text)]);
        steps.extend(self.miscopied(slot));
        Ok((slot, steps))
    }

    fn record_step(&self, record: u32, half: u32) -> Decision {
        let recorded = &self.searching;
        let Object { code, colour, mirror_x, mirror_y, x, y } = Object::from_bytes(self.table[record as usize]);
        let mirror = ["", ", mirrored in X", ", mirrored in Y", ", mirrored both ways"]
            [usize::from(mirror_x) + 2 * usize::from(mirror_y)];
        let text = format!("Record {record} asks for picture ${code:03X} in colour {colour} at X {x}, Y {y}{mirror}.");
        recorded.step(PipelineStage::Record, recorded.memory(OBJECT_RAM, half).expect("an object RAM"), half, text)
    }

    fn misread(&self, record: u32, byte: usize, half: u32) -> Option<Decision> {
        let recorded = &self.searching;
        let (written, read) = (*self.table[record as usize].get(byte)?, recorded.value(OBJECT_RAM, half));
        let ram = recorded.memory_on(recorded.differing(OBJECT_RAM, written.into(), read)?, half)?;
        let text = format!(
            "The CPU's table has ${written:02X} for this record's {} byte, but the object RAM gives ${read:02X}.",
            BYTE_NAMES[byte]
        );
        Some(recorded.anomaly(PipelineStage::Record, ram, half, text))
    }

    fn verdict(&self, test: &Test) -> Decision {
        let (recorded, half) = (&self.searching, test.halves.end - 1);
        let (addend, top) = (recorded.value("VA0..7", half), recorded.value("CMP4..7", half));
        let matched = !recorded.is_high("/MATCH", half);
        let text = format!(
            "Y (${:02X}) plus the negated line (${addend:02X}) has {top:04b} as its top four bits, so /MATCH {}.",
            test.y,
            if matched { "goes low" } else { "stays high. A match needs 1111" }
        );
        match recorded.differing("CMP4..7", (u32::from(test.y) + addend) >> 4 & 15, top) {
            Some(net) => recorded.anomaly(
                PipelineStage::YMatch,
                recorded.logic_of(net),
                half,
                format!("{text} That is not their sum."),
            ),
            None => Decision {
                anomaly: matched != (top == 15),
                ..recorded.step(PipelineStage::YMatch, recorded.logic("/MATCH"), half, text)
            },
        }
    }

    fn miscopied(&self, slot: &Slot) -> Option<Decision> {
        let (recorded, store) = (&self.searching, STORES[self.scan.store?]);
        copy_halves(slot).zip(BYTE_NAMES).find_map(|(half, name)| {
            let (sent, arrived) = (recorded.value(OBJECT_RAM, half), recorded.value(store, half));
            let text =
                format!("The record's {name} byte is sent as ${sent:02X} and reaches the store as ${arrived:02X}.");
            Some(recorded.anomaly(
                PipelineStage::Slot,
                recorded.logic_of(recorded.differing(store, sent, arrived)?),
                half,
                text,
            ))
        })
    }

    fn untested(&self, record: u32) -> Course {
        let (recorded, middle) = (&self.searching, self.searching.board.timing.dots);
        let ending = |fate, step| Course::ending(vec![], fate, step);
        if record >= RECORDS as u32 {
            let (recorded, half) =
                self.copy_end.as_ref().map_or((recorded, middle), |(recorded, half)| (recorded, *half));
            let text = format!(
                "/OVER96 stops the copy into the object RAM after record 95, so record {record} never reaches this \
                 board."
            );
            return ending(
                Fate::PastLastRecord,
                recorded.step(PipelineStage::Record, recorded.logic("/OVER96"), half, text),
            );
        }
        let Some(half) = self.scan.full_at else {
            let (fate, net, text) = match recorded.is_high("TM2496", middle) {
                true => (Fate::Lost, "OB2", format!("The record counter never stops on {record} for a test.")),
                false => (Fate::NotScanned, "TM2496", "TM2496 is low, so no search is made for this line.".into()),
            };
            return ending(fate, recorded.anomaly(PipelineStage::YMatch, recorded.logic(net), middle, text));
        };
        let filled = self.scan.slots.iter().filter(|slot| slot.record.is_some()).count();
        let stopped = format!(
            "With {filled} slots filled, OVER24 is high and the record counter stops at {}. \
             Record {record} is never tested",
            recorded.value("OB2..8", half)
        );
        let (fate, text) = match self.scan.dropped.contains(&record) || self.scan.tests.is_empty() {
            true => (Fate::SlotsFull, format!("{stopped}.")),
            false => (Fate::NoYMatch, format!("{stopped}, but its Y would not have matched anyway.")),
        };
        // The object RAM never puts this record on its bus, so no step can show it there.
        ending(fate, recorded.step(PipelineStage::Slot, recorded.logic("OVER24"), half, text))
    }
}

/// When each byte of a slot is written. There are fewer than four if the line ends first.
pub fn copy_halves(slot: &Slot) -> impl Iterator<Item = u32> {
    slot.halves.clone().skip(HALVES_PER_BYTE - 1).step_by(HALVES_PER_BYTE)
}
