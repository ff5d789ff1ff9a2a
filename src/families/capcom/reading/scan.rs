//! The search of one line: which records were tested, which were filed, and which came too late.

use std::ops::Range;

use super::{OBJECT_RAM, Reader};
use crate::families::capcom::format::RECORDS;

/// Half dots in one cycle of the 3 MHz scan clock.
const HALVES_PER_CLOCK: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    /// The store being filled, 0 for A. `None` outside scan mode.
    pub store: Option<usize>,
    pub tests: Vec<Test>,
    pub slots: Vec<Slot>,
    /// The half dot at which the slot counter reached 32.
    pub full_at: Option<u32>,
    /// Records that the search never reached, and that its adders would have matched.
    pub dropped: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub record: u32,
    pub halves: Range<u32>,
    /// The byte on the bus.
    pub y: u8,
    pub hit: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The slot counter's value, 8 to 31.
    pub number: u32,
    /// `None` for the padding that follows record 95.
    pub record: Option<u32>,
    pub halves: Range<u32>,
}

/// What the search has made of a record, part way through a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Waiting,
    Testing,
    Missed,
    Hit,
    Dropped,
    /// The search stopped before it, and it would have missed.
    Skipped,
    BeyondTable,
}

impl Fate {
    pub fn name(self) -> &'static str {
        self.spellings().0
    }

    pub fn words(self) -> &'static str {
        self.spellings().1
    }

    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Waiting => ("waiting", "not yet tested"),
            Self::Testing => ("testing", "under test"),
            Self::Missed => ("missed", "miss"),
            Self::Hit => ("hit", "hit"),
            Self::Dropped => ("dropped", "dropped (predicted from its Y)"),
            Self::Skipped => ("skipped", "not reached"),
            Self::BeyondTable => ("beyond", "never looked at"),
        }
    }
}

impl Scan {
    pub fn hits(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.hit)
    }

    /// What the search is doing, in a sentence or two.
    pub fn narrate(&self, half: u32) -> String {
        let found = match self.hits().filter(|test| test.halves.start <= half).count() {
            0 => "No record has".into(),
            1 => "One record has".into(),
            count => format!("{count} records have"),
        };
        let testing = self.tests.iter().find(|test| test.halves.contains(&half));
        let filing = self.slots.iter().find(|slot| slot.halves.contains(&half));
        match (testing, filing.and_then(|slot| Some((slot.record?, slot.number)))) {
            (Some(Test { record, y, hit: true, .. }), _) => {
                format!("Record {record} has Y = {y}. It matches, and gets a slot.")
            }
            (Some(Test { record, y, .. }), _) => {
                format!("Record {record} has Y = {y}, and misses. {found} matched so far.")
            }
            (_, Some((record, slot))) => format!("Record {record} matched, and is being copied into slot {slot}."),
            _ if self.tests.is_empty() => "No record is tested during this line.".into(),
            _ if self.tests.iter().any(|test| half < test.halves.start) => format!("{found} matched so far."),
            _ => format!("The search is over. {found} matched."),
        }
    }

    pub fn fate(&self, record: u32, half: u32) -> Fate {
        let ended = self.full_at.or(self.slots.last().map(|slot| slot.halves.start)).is_some_and(|end| end <= half);
        match self.tests.iter().find(|test| test.record == record) {
            Some(test) if half < test.halves.start => Fate::Waiting,
            Some(test) if test.hit => Fate::Hit,
            Some(test) if half < test.halves.end => Fate::Testing,
            Some(_) => Fate::Missed,
            None if record as usize >= RECORDS => Fate::BeyondTable,
            None if !ended => Fate::Waiting,
            None if self.dropped.contains(&record) => Fate::Dropped,
            None => Fate::Skipped,
        }
    }

    pub fn read(reader: Reader) -> Self {
        let [scanning, testing, not_hit, in_table, not_writing, full, record, slot, data] =
            ["TM2496", "TEST", "/HIT", "/OVER96", "/OBJABWR", "OVER24", "OB2..8", "OBA0..4", OBJECT_RAM]
                .map(|names| reader.bus(names));
        let mut scan = Self::default();
        for start in (0..2 * reader.board.timing.dots).step_by(HALVES_PER_CLOCK as usize) {
            let halves = start..start + HALVES_PER_CLOCK;
            let read = |nets: &[_]| reader.word(nets, start + HALVES_PER_CLOCK - 1);
            if read(&scanning) == 0 {
                continue;
            }
            let record = (read(&in_table) == 1).then(|| read(&record));
            if let Some(record) = record.filter(|_| read(&testing) == 1) {
                scan.tests.push(Test {
                    record,
                    halves: halves.clone(),
                    y: read(&data) as u8,
                    hit: read(&not_hit) == 0,
                });
            }
            if read(&not_writing) == 0 {
                match scan.slots.last_mut() {
                    Some(last) if last.number == read(&slot) && last.halves.end == start => {
                        last.halves.end = halves.end
                    }
                    _ => scan.slots.push(Slot { number: read(&slot), record, halves }),
                }
            }
            if read(&full) == 1 {
                scan.full_at.get_or_insert(start);
            }
        }
        let middle = reader.board.timing.dots;
        scan.store = ["/OBASEL", "/OBBSEL"].iter().position(|select| reader.value(select, middle) == 0);
        if let Some(last) = scan.tests.last() {
            let table = reader.bytes(OBJECT_RAM, reader.line.at_half(middle));
            let addend = reader.value("VA0..7", middle) as u8;
            let would_match = |record: &u32| table[*record as usize * 4 + 2].wrapping_add(addend) >= 0xF0;
            scan.dropped = (last.record + 1..RECORDS as u32).filter(would_match).collect();
        }
        scan
    }
}
