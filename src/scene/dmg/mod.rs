//! The Game Boy's data formats and scenes.

pub mod format;

use super::{Builtin, Cue, Scene};

pub const SCENES: &[Builtin] = &[Builtin { name: "meadow", title: "Meadow", build: plain }];

fn plain() -> Scene {
    let registers = [("LCDC", 0x93), ("BGP", 0xE4), ("OBP0", 0xE4)].map(|(name, value)| (name.into(), value)).into();
    let noise: Vec<u8> = (0..format::VRAM_BYTES).map(|index| (index * 37 + index / 64) as u8).collect();
    Scene {
        name: String::new(),
        title: String::new(),
        about: String::new(),
        cues: vec![Cue { objects: vec![56, 48, 1, 0], registers }],
        regions: [("vram".into(), noise.into())].into(),
        palette: format::SHADES.into(),
        flip: false,
        cold_start: false,
        opening: (40, 140),
    }
}
