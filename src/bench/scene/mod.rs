//! What a board is asked to show: objects, graphics, registers, and how they move from frame to frame.

pub mod editing;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::circuit::netlist::ChipId;

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// As in links and after `--scene`.
    pub name: String,
    pub title: String,
    /// A sentence on what to look for.
    pub about: String,
    /// What the CPU supplies for each frame, looping. A still scene has one; none is never allowed.
    pub frames: Vec<FrameData>,
    /// Data that stays put, by the name that a chip's `contents` or the bench asks for.
    pub regions: BTreeMap<String, Arc<Vec<u8>>>,
    /// By palette index or, on the Game Boy, by shade.
    pub palette: Vec<Rgb>,
    pub flip: bool,
    /// Frame 0 is the very first frame after the display is switched on, not the first steady one.
    pub cold_start: bool,
    /// The line and dot at which something is happening.
    pub opening: (u32, u32),
    pub inputs: Inputs,
    /// Made in every frame.
    pub writes: TimedWrites,
    /// If there is one, it does all the writing, and `frames` has only the state that it starts from.
    pub program: Option<Program>,
}

/// A line and a dot, with a register's upper-case name and its new value.
pub type TimedWrite = ((u32, u32), (String, u32));
pub type TimedWrites = BTreeMap<(u32, u32), (String, u32)>;

/// What a scene needs to run a program, besides the regions that hold it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// The first values of the stand-ins' registers, in the rig's order.
    pub start: Vec<u32>,
    /// The keys that are down from the start of a frame on, a bit for each.
    pub keys: BTreeMap<u32, u8>,
}

impl Program {
    pub fn keys_in(&self, frame: u32) -> u8 {
        self.keys.range(..=frame).next_back().map_or(0, |(_, &keys)| keys)
    }
}

/// The level that a switch or a button takes at the start of a dot, counted from power-on.
pub type Inputs = BTreeMap<(u64, ChipId), bool>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameData {
    /// The raw object table, four bytes a record.
    pub objects: Vec<u8>,
    /// By upper-case name.
    pub registers: BTreeMap<String, u32>,
}

/// One of a family's scenes. Building one draws its art, so the list holds only the recipe.
#[derive(Clone, Copy)]
pub struct Builtin {
    pub name: &'static str,
    pub title: &'static str,
    pub build: fn() -> Scene,
}

impl Scene {
    pub fn frame(&self, frame: u32) -> &FrameData {
        &self.frames[frame as usize % self.frames.len()]
    }

    /// If another scene is this program with other keys, the first frame in which they differ.
    pub fn first_difference(&self, other: &Self) -> Option<u32> {
        let (ours, theirs) = self.program.as_ref().zip(other.program.as_ref())?;
        let is_same = (&ours.start, &self.frames, &self.regions) == (&theirs.start, &other.frames, &other.regions);
        let changes = ours.keys.keys().chain(theirs.keys.keys()).copied();
        is_same.then(|| changes.filter(|&frame| ours.keys_in(frame) != theirs.keys_in(frame)).min().unwrap_or(u32::MAX))
    }

    pub fn region(&self, name: &str) -> Option<&[u8]> {
        self.regions.get(name).map(|bytes| bytes.as_slice())
    }

    pub fn set_region(&mut self, name: &str, bytes: Vec<u8>) {
        self.regions.insert(name.into(), Arc::new(bytes));
    }

    /// Stops the animation on one frame, and returns that frame to be changed.
    pub fn freeze(&mut self, frame: u32) -> &mut FrameData {
        self.frames = vec![self.frame(frame).clone()];
        &mut self.frames[0]
    }

    pub fn set_register(&mut self, name: &str, value: u32) {
        for frame_data in &mut self.frames {
            frame_data.registers.insert(name.to_ascii_uppercase(), value);
        }
    }
}

impl FrameData {
    pub fn register(&self, name: &str) -> u32 {
        self.registers.get(name).copied().unwrap_or(0)
    }
}
