//! Turning a list of objects into a scene for one of the two boards.

use std::collections::BTreeMap;

use super::art::{BACKDROP, SPRITES};
use super::format::{Object, RECORDS};
use crate::scene::{Cue, Rgb, Scene};

/// Commando's background is on a third board, so a plain colour stands behind the sprites.
const SAND: Rgb = [0xB0, 0x96, 0x62];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Commando,
    Gng,
}

impl Stage {
    /// A table that starts with these objects, the rest parked.
    pub fn cue(self, objects: impl IntoIterator<Item = Object>, scroll_x: u32) -> Cue {
        let records = if self == Self::Gng { 128 } else { RECORDS };
        let table = objects.into_iter().chain(std::iter::repeat(Object::PARKED)).take(records);
        let scroll = [("SCROLLX".into(), scroll_x), ("SCROLLY".into(), 0)];
        Cue {
            objects: table.flat_map(Object::bytes).collect(),
            registers: if self == Self::Gng { scroll.into() } else { BTreeMap::new() },
        }
    }

    pub fn scene(self, about: &str, opening: (u32, u32), cues: Vec<Cue>) -> Scene {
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
        Scene {
            name: String::new(),
            title: String::new(),
            about: about.into(),
            cues,
            regions,
            palette,
            flip: false,
            cold_start: false,
            opening,
        }
    }

    pub fn still(self, about: &str, opening: (u32, u32), objects: impl IntoIterator<Item = Object>) -> Scene {
        self.scene(about, opening, vec![self.cue(objects, 0)])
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
