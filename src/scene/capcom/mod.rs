//! The Capcom boards' data formats and scenes.
//!
//! Regions: `sprites` (six ROMs: banks 0 to 2 of pen bits 0-1, then of pen bits 2-3), and on
//! Ghosts'n Goblins `tiles` (six ROMs: two for pen bit 2, two for bit 1, two for bit 0) and `map`.
//! Registers, there only: `SCROLLX` and `SCROLLY`.

pub mod format;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Builtin, Cue, Scene};

pub const COMMANDO_SCENES: &[Builtin] = &[Builtin { name: "skirmish", title: "Skirmish", build: || plain(96) }];
pub const GNG_SCENES: &[Builtin] = &[Builtin { name: "graveyard", title: "Graveyard", build: || plain(128) }];

fn plain(records: usize) -> Scene {
    let mut objects = format::Object::PARKED.bytes().repeat(records);
    objects[20..24].copy_from_slice(&[0x23, 0x60, 0x64, 0x32]);
    let noise = |length: usize| Arc::new((0..length).map(|index| (index * 37 + index / 64) as u8).collect());
    Scene {
        name: String::new(),
        title: String::new(),
        about: String::new(),
        cues: vec![Cue { objects, registers: BTreeMap::new() }],
        regions: [("sprites", 6 * format::ROM_BYTES), ("tiles", 6 * format::ROM_BYTES), ("map", 2048)]
            .map(|(name, length)| (name.into(), noise(length)))
            .into(),
        palette: (0..=255u8)
            .map(|index| [index.wrapping_mul(53), index.wrapping_mul(97), index.wrapping_mul(29)])
            .collect(),
        flip: false,
        cold_start: false,
        opening: (98, 10),
    }
}
