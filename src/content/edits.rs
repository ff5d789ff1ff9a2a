//! What a reader has done to a figure's scene, and what a figure needs to know of an object record.

use std::collections::BTreeMap;

use crate::bench::rules::capcom::Limits;
use crate::bench::{Layer, Picture, rules};
use crate::explain::LineSummary;
use crate::netlist::Board;
use crate::scene::Scene;
use crate::scene::capcom::format as capcom;
use crate::scene::dmg::format as dmg;
use crate::sim::Fault;

pub type Record = [u8; 4];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    pub flip: bool,
    pub faults: Vec<Fault>,
    pub registers: BTreeMap<String, u32>,
    pub records: BTreeMap<usize, Record>,
    /// Columns and lines, which mean the same on every board. They override the records' own.
    pub places: BTreeMap<usize, (i32, i32)>,
    /// Records from this one on are parked.
    pub count: Option<usize>,
}

/// The layout of a board's object records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Capcom,
    GameBoy,
}

/// A field of a record: what it is, and how many bits it has.
pub type Field = (&'static str, u8);

impl Edits {
    pub fn set_record(&mut self, number: usize, record: Record) {
        self.places.remove(&number);
        self.records.insert(number, record);
    }

    pub fn apply(&self, family: Family, scene: &Scene) -> Scene {
        let mut scene = Scene { flip: self.flip, ..scene.clone() };
        let cue = scene.freeze(0);
        cue.registers.extend(self.registers.clone());
        for (number, record) in cue.objects.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *record = self.records.get(&number).copied().unwrap_or(*record);
            *record = self.places.get(&number).map_or(*record, |&place| family.moved(*record, place));
            if self.count.is_some_and(|count| number >= count) {
                *record = family.parked();
            }
        }
        scene
    }
}

pub fn record(scene: &Scene, number: usize) -> Option<Record> {
    scene.cue(0).objects.as_chunks().0.get(number).copied()
}

impl Family {
    pub fn of(board: &Board) -> Self {
        if board.bench.as_deref() == Some("dmg") { Self::GameBoy } else { Self::Capcom }
    }

    /// What its makers call a record, and several.
    pub fn nouns(self) -> (&'static str, &'static str) {
        match self {
            Self::Capcom => ("record", "records"),
            Self::GameBoy => ("entry", "entries"),
        }
    }

    /// An object's width and height.
    pub fn size(self, scene: &Scene) -> (i32, i32) {
        match self {
            Self::Capcom => (16, 16),
            Self::GameBoy => (8, dmg::object_height(scene.cue(0).register("LCDC") as u8).into()),
        }
    }

    /// The column and line of its top left pixel.
    pub fn place(self, record: Record) -> (i32, i32) {
        match self {
            Self::Capcom => {
                let object = capcom::Object::from_bytes(record);
                (object.x.into(), object.y.into())
            }
            Self::GameBoy => (i32::from(record[1]) - i32::from(dmg::LEFT), i32::from(record[0]) - i32::from(dmg::TOP)),
        }
    }

    fn moved(self, record: Record, (column, line): (i32, i32)) -> Record {
        let byte = |value: i32| value.clamp(0, 255) as u8;
        match self {
            Self::Capcom => capcom::Object {
                x: column.clamp(-256, 255) as i16,
                y: byte(line),
                ..capcom::Object::from_bytes(record)
            }
            .bytes(),
            Self::GameBoy => {
                [byte(line + i32::from(dmg::TOP)), byte(column + i32::from(dmg::LEFT)), record[2], record[3]]
            }
        }
    }

    pub fn parked(self) -> Record {
        match self {
            Self::Capcom => capcom::Object::PARKED.bytes(),
            Self::GameBoy => dmg::Object::default().bytes(),
        }
    }

    /// The fields of each byte, most significant first.
    pub fn fields(self) -> [&'static [Field]; 4] {
        match self {
            Self::Capcom => [
                &[("picture", 8)],
                &[("bank", 2), ("colour", 2), ("mirror Y", 1), ("mirror X", 1), ("unused", 1), ("X − 256", 1)],
                &[("Y", 8)],
                &[("X", 8)],
            ],
            Self::GameBoy => [
                &[("Y", 8)],
                &[("X", 8)],
                &[("tile", 8)],
                &[("behind", 1), ("mirror Y", 1), ("mirror X", 1), ("palette", 1), ("unused", 4)],
            ],
        }
    }

    /// The picture by rule, as an emulator would draw it. On the Capcom boards that is MAME's way, with no limits.
    pub fn emulated(self, scene: &Scene, layer: Layer) -> Picture {
        match self {
            Self::Capcom => rules::capcom::render(scene, 0, layer, Limits::NONE),
            Self::GameBoy => rules::dmg::render(scene, 0),
        }
    }

    /// Who got a slot and who did not, as a sentence or two.
    pub fn tell(self, summary: &LineSummary) -> String {
        let named = |numbers: &[u32]| {
            format!("{} {}", if numbers.len() == 1 { self.nouns().0 } else { self.nouns().1 }, list(numbers))
        };
        let mut text = match summary.slots.len() {
            0 => format!("Nothing is on line {}.", summary.line),
            1 => format!("Line {} uses 1 slot, for {}.", summary.line, named(&summary.slots)),
            count => format!("Line {} uses {count} slots, for {}.", summary.line, named(&summary.slots)),
        };
        if !summary.dropped.is_empty() {
            text += &format!(" Dropped: {}.", named(&summary.dropped));
        }
        text + &summary.figures.get("mode3_dots").map_or(String::new(), |dots| format!(" Mode 3 lasts {dots} dots."))
    }
}

/// `0–23, 30, 31`.
fn list(numbers: &[u32]) -> String {
    let spell = |run: &[u32]| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<String>>().join(", "),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(spell).collect::<Vec<String>>().join(", ")
}
