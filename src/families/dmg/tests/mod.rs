//! The Game Boy against its reference data, against the rules, and against what is commonly said of it.

mod bus;
mod matching;
mod pictures;
mod reference;
mod shifters;
mod store;
mod timing;
mod wiring;

use std::ops::Range;
use std::sync::Arc;

use super::reading::{Reading, Tap, Taps};
use crate::bench::scene::Scene;
use crate::bench::{LineRecording, Session};
use crate::circuit::sim::Reference;
use crate::families::dmg::format::{Object, TILE_BYTES, TOP, VRAM_BYTES};
use crate::package::Package;

/// Tiles of [`plain`] scenes. Tiles 0 to 3 are solid, in the colour of their number.
const LEFT_HALF: u8 = 4;

fn board() -> &'static Package {
    crate::package::builtin("dmg").unwrap()
}

fn builtin(name: &str) -> Scene {
    crate::testing::named_scene("dmg", Some(name))
}

/// On the reference engine, which is the quicker over a few lines.
fn session(scene: Scene) -> Session {
    Session::with_engine(board(), Arc::new(scene), &[], |circuit, state| Box::new(Reference::new(circuit, state)))
        .unwrap()
}

/// A solid object on lines 0 to 7.
fn at(x: u8) -> Object {
    Object { y: TOP, x, tile: 3, attributes: 0 }
}

/// Objects over a blank background. It starts cold, so line 1 costs two lines and not a frame.
fn plain(objects: &[Object], settings: &[(&str, u32)]) -> Scene {
    let rows = [[0, 0], [0xFF, 0], [0, 0xFF], [0xFF, 0xFF], [0xF0, 0]];
    let mut vram: Vec<u8> = rows.iter().flat_map(|row| row.repeat(TILE_BYTES / 2)).collect();
    vram.resize(VRAM_BYTES, 0);
    let mut scene = Scene { regions: [("vram".into(), vram.into())].into(), cold_start: true, ..builtin("one-sprite") };
    scene.frames[0].objects = objects.iter().flat_map(|object| object.bytes()).collect();
    for (name, value) in [("OBP0", 0xE4)].iter().chain(settings) {
        scene.set_register(name, *value);
    }
    scene
}

/// A recorded line, asked about in dots.
struct Study {
    taps: Taps,
    line: LineRecording,
    reading: Reading,
}

impl Study {
    fn new(session: &mut Session, frame: u32, line: u32) -> Self {
        let (taps, line) = (Taps::new(board()).unwrap(), session.line(frame, line).unwrap());
        Self { reading: Reading::new(&taps, &line), taps, line }
    }

    /// Line 1 of a [`plain`] scene.
    fn of(objects: &[Object], settings: &[(&str, u32)]) -> Self {
        Self::new(&mut session(plain(objects, settings)), 0, 1)
    }

    fn value(&self, tap: &Tap, dot: f32) -> u8 {
        tap.at(&self.line, (2.0 * dot) as u32)
    }

    fn word(&self, nets: &str, dot: f32) -> u32 {
        self.line.recording.word(&board().bus(nets).unwrap(), self.line.at_half((2.0 * dot) as u32))
    }

    /// The stretches of the line in which some nets, once settled, read `value`.
    fn spans(&self, nets: &str, value: u32) -> Vec<Range<f32>> {
        let halves: Vec<u32> =
            (0..self.taps.halves).filter(|&half| self.word(nets, half as f32 / 2.0) == value).collect();
        halves
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| run[0] as f32 / 2.0..(run[run.len() - 1] + 1) as f32 / 2.0)
            .collect()
    }

    fn high(&self, net: &str) -> Vec<Range<f32>> {
        self.spans(net, 1)
    }

    /// The only stretch in which some nets read `value`.
    #[track_caller]
    fn once(&self, nets: &str, value: u32) -> Range<f32> {
        let spans = self.spans(nets, value);
        assert_eq!(spans.len(), 1, "{nets} reads {value} during {spans:?}");
        spans[0].clone()
    }

    /// Not even for a gate delay.
    fn never_moves(&self, net: &str) -> bool {
        let changes = self.line.recording.changes(board().net(net).unwrap());
        changes.iter().all(|&(time, _)| self.line.half_of(time) >= self.taps.halves)
    }

    fn shades(&self, columns: Range<usize>) -> Vec<u8> {
        self.reading.columns[columns].iter().map(|half| self.taps.shade.at(&self.line, half.unwrap())).collect()
    }
}
