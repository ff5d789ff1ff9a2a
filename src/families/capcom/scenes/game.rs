//! Turning a list of objects into a scene for one of the two boards.

use std::collections::BTreeMap;

use super::art::{BACKDROP, SPRITES};
use crate::bench::scene::{FrameData, Rgb, Scene};
use crate::families::capcom::format::{FORMAT, Object, RECORDS};

/// Commando's background is on a third board, so a plain colour stands behind the sprites.
const SAND: Rgb = [0xB0, 0x96, 0x62];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Commando,
    Gng,
}

impl Game {
    /// A table that starts with these objects, the rest parked.
    pub fn frame(self, objects: impl IntoIterator<Item = Object>, scroll_x: u32) -> FrameData {
        let records = if self == Self::Gng { 128 } else { RECORDS };
        let table = objects.into_iter().map(Object::bytes).chain(std::iter::repeat(FORMAT.parked)).take(records);
        let scroll = [("SCROLLX".into(), scroll_x), ("SCROLLY".into(), 0)];
        FrameData {
            objects: table.flatten().collect(),
            registers: if self == Self::Gng { scroll.into() } else { BTreeMap::new() },
        }
    }

    pub fn scene(self, about: &str, opening: (u32, u32), frames: Vec<FrameData>) -> Scene {
        let mut regions = BTreeMap::from([("sprites".to_string(), SPRITES.roms.clone())]);
        let mut palette: Vec<Rgb> = match self {
            Self::Commando => vec![SAND; 128],
            Self::Gng => {
                regions.extend([("tiles".into(), BACKDROP.roms.clone()), ("map".into(), BACKDROP.map.clone())]);
                BACKDROP.palette.clone()
            }
        };
        palette.extend(&SPRITES.palette);
        palette.resize(256, [0; 3]);
        Scene { about: about.into(), frames, regions, palette, opening, ..Scene::default() }
    }

    pub fn still(self, about: &str, opening: (u32, u32), objects: impl IntoIterator<Item = Object>) -> Scene {
        self.scene(about, opening, vec![self.frame(objects, 0)])
    }
}

/// Turns an object to face left.
pub fn facing_left(object: Object) -> Object {
    Object { mirror_x: true, ..object }
}

/// Swings between `-size` and `size`, once in `period` frames. In integers, so that the browser and
/// the command line agree to the pixel.
pub fn swing(frame: i32, period: i32, size: i32) -> i32 {
    let half = period / 2;
    let (phase, sign) = (frame.rem_euclid(half), if frame.rem_euclid(period) < half { 1 } else { -1 });
    sign * 4 * size * phase * (half - phase) / (half * half)
}
