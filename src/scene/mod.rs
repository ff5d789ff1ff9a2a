//! What a board is asked to show: objects, graphics, registers, and how they move from frame to frame.

pub mod capcom;
pub mod dmg;
pub mod editing;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// As in links and after `--scene`.
    pub name: String,
    pub title: String,
    /// A sentence on what to look for.
    pub about: String,
    /// What the CPU supplies for each frame, looping. A still scene has one; none is never allowed.
    pub cues: Vec<Cue>,
    /// Data that stays put, by the name that a chip's `contents` or the bench asks for.
    pub regions: BTreeMap<String, Arc<Vec<u8>>>,
    /// By palette index or, on the Game Boy, by shade.
    pub palette: Vec<Rgb>,
    pub flip: bool,
    /// Frame 0 is the very first frame after the display is switched on, not the first steady one.
    pub cold_start: bool,
    /// The line and dot at which something is happening.
    pub opening: (u32, u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    /// The raw object table, four bytes a record.
    pub objects: Vec<u8>,
    /// By upper-case name.
    pub registers: BTreeMap<String, u32>,
}

/// A built-in scene. Building one draws its art, so the list holds only the recipe.
#[derive(Clone, Copy)]
pub struct Builtin {
    pub name: &'static str,
    pub title: &'static str,
    pub build: fn() -> Scene,
}

impl Scene {
    pub fn cue(&self, frame: u32) -> &Cue {
        &self.cues[frame as usize % self.cues.len()]
    }

    pub fn region(&self, name: &str) -> Option<&[u8]> {
        self.regions.get(name).map(|bytes| bytes.as_slice())
    }

    /// Stops the animation on one frame, and returns that frame to be changed.
    pub fn freeze(&mut self, frame: u32) -> &mut Cue {
        self.cues = vec![self.cue(frame).clone()];
        &mut self.cues[0]
    }

    pub fn set_register(&mut self, name: &str, value: u32) {
        for cue in &mut self.cues {
            cue.registers.insert(name.to_ascii_uppercase(), value);
        }
    }
}

impl Cue {
    pub fn register(&self, name: &str) -> u32 {
        self.registers.get(name).copied().unwrap_or(0)
    }
}

/// A board's built-in scenes. The first is its demonstration.
pub fn builtins(board: &str) -> &'static [Builtin] {
    match board {
        "commando" => capcom::COMMANDO_SCENES,
        "gng" => capcom::GNG_SCENES,
        "dmg" => dmg::SCENES,
        _ => &[],
    }
}

/// The scene of that name, or with no name the demonstration.
pub fn builtin(board: &str, name: Option<&str>) -> Option<Scene> {
    let found = builtins(board).iter().find(|scene| name.is_none_or(|name| scene.name.eq_ignore_ascii_case(name)))?;
    Some(Scene { name: found.name.into(), title: found.title.into(), ..(found.build)() })
}

/// A still scene with no scroll and ordinary registers: the footing for someone's own object table.
pub fn plain(board: &str) -> Option<Scene> {
    builtin(board, Some("one-sprite"))
}
