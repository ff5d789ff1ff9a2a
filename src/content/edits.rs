//! What a reader has done to a figure's scene.

use std::collections::BTreeMap;

use crate::bench::scene::Scene;
use crate::bench::scene::editing::{Format, Record};
use crate::circuit::sim::Fault;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    pub flip: bool,
    pub faults: Vec<Fault>,
    pub crystal_hz: Option<u32>,
    pub registers: BTreeMap<String, u32>,
    pub records: BTreeMap<usize, Record>,
    /// Columns and lines, which mean the same on every board. They override the records' own.
    pub places: BTreeMap<usize, (i32, i32)>,
    /// Records from this one on are parked.
    pub count: Option<usize>,
}

impl Edits {
    pub fn set_record(&mut self, number: usize, record: Record) {
        self.places.remove(&number);
        self.records.insert(number, record);
    }

    pub fn apply(&self, format: &Format, scene: &Scene) -> Scene {
        let mut scene = Scene { flip: self.flip, ..scene.clone() };
        let frame_data = scene.freeze(0);
        frame_data.registers.extend(self.registers.clone());
        for (number, record) in frame_data.objects.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *record = self.records.get(&number).copied().unwrap_or(*record);
            *record = self.places.get(&number).map_or(*record, |&place| format.with_corner(*record, place.into()));
            if self.count.is_some_and(|count| number >= count) {
                *record = format.parked;
            }
        }
        scene
    }
}
