//! The scripts that run a board.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::scene::{Rgb, Scene};
use super::screen::{Layer, Screen};
use crate::circuit::netlist::NetId;
use crate::circuit::sim::{Engine, MemoryId, RegisterId, State, Unsettled};

/// One thing that the bench does to the circuit. A list of them is a test bench in any language.
#[derive(Clone, Debug)]
pub enum Command {
    Run { edges: u32 },
    Set { register: RegisterId, value: u32 },
    Load { memory: MemoryId, offset: usize, bytes: Vec<u8> },
}

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Halt {
    /// With the nets that keep changing.
    #[error("{0}")]
    Oscillation(String, Vec<NetId>),
    /// The scene or the board cannot be run at all, such as a Game Boy with its LCD off.
    #[error("{0}")]
    Unrunnable(String),
}

/// The part of the bench that differs from one family of boards to the next. It only writes scripts;
/// the stand-in CPU and monitor are parts of the netlist.
///
/// The methods from [`Self::sync`] on are about the monitor, and a rig that has none leaves them as they are.
pub trait Rig: Send + Sync {
    fn screen(&self) -> Screen;
    /// Refuses a scene that can give no frame.
    fn check(&self, scene: &Scene) -> Result<(), Halt>;
    /// Flip-flop outputs that start at 1.
    fn presets(&self) -> Vec<NetId> {
        vec![]
    }
    /// Nets that the CPU or a stand-in drives, but that keep one level for as long as any game shows a picture.
    fn steady_nets(&self) -> &'static str {
        ""
    }
    /// The scene's palette as the board's PROMs hold it. Their `contents` name it as the region `palette`.
    fn palette_region(&self, _scene: &Scene) -> Vec<u8> {
        vec![]
    }
    /// Whether a frame depends on all those before it. If so, [`Self::power_up`] can only lead to frame 0.
    fn has_history(&self) -> bool {
        false
    }
    /// Whether it makes a scene's timed writes.
    fn makes_writes(&self) -> bool {
        false
    }
    /// What has stopped the scene's program for good.
    fn crash(&self, _scene: &Scene, _engine: &dyn Engine) -> Option<String> {
        None
    }
    /// From power-on to the start of line 0 of a frame.
    fn power_up(&self, scene: &Scene, frame: u32) -> Vec<Command>;
    /// One line, exactly as many edges long as the board's timing says.
    fn line(&self, scene: &Scene, frame: u32, line: u32) -> Vec<Command>;
    /// The monitor's count of line sync pulses, and how many a frame may have if it is to lock.
    fn sync(&self) -> Option<(RegisterId, Range<u32>)> {
        None
    }
    /// Whether a program has switched the screen off, so that it is blank and needs no sync.
    fn is_switched_off(&self, _scene: &Scene, _engine: &dyn Engine) -> bool {
        false
    }
    /// The monitor's memory for a layer: a byte a pixel, 256 to a row, from the first visible line.
    fn layer_memory(&self, _layer: Layer) -> Option<MemoryId> {
        None
    }
    /// A byte of that memory as the raw value that a `.pgm` holds.
    fn raw_value(&self, _layer: Layer, stored: u8) -> u8 {
        stored
    }
    /// What the red, green and blue lines carried for each pixel of the mixed layer, on a board that has such lines.
    fn received_colours(&self, _engine: &dyn Engine) -> Vec<Rgb> {
        vec![]
    }
    /// The colour that a healthy board gives a raw value.
    fn colour(&self, scene: &Scene, _layer: Layer, raw: u8) -> Rgb {
        scene.palette.get(usize::from(raw)).copied().unwrap_or_default()
    }
    /// The memory to empty for a picture with no sprites, on a board whose values do not tell sprites apart.
    fn sprite_memory(&self) -> Option<MemoryId> {
        None
    }
}

impl dyn Rig {
    /// Whether the monitor has had the sync pulses of one frame since `start`.
    pub fn kept_sync(&self, start: &State, engine: &dyn Engine) -> bool {
        self.sync().is_none_or(|(counter, expected)| {
            expected.contains(&(engine.register(counter).wrapping_sub(start.registers[counter.0 as usize]) & 0xFFFF))
        })
    }

    /// The same state with [`Rig::sprite_memory`] emptied, if there is one.
    pub fn without_sprites(&self, state: &State) -> Option<State> {
        let (table, mut bare) = (self.sprite_memory()?, state.clone());
        Arc::make_mut(&mut bare.memories[table.0 as usize]).fill(0);
        Some(bare)
    }
}

pub fn perform(engine: &mut dyn Engine, steps: &[Command]) -> Result<(), Unsettled> {
    steps.iter().try_for_each(|step| match step {
        Command::Run { edges } => engine.run(*edges),
        Command::Set { register, value } => engine.set_register(*register, *value),
        Command::Load { memory, offset, bytes } => engine.write_memory(*memory, *offset, bytes),
    })
}

/// What [`first_edges`] leaves out.
pub(super) fn after_edges(steps: Vec<Command>, mut skipped: u32) -> Vec<Command> {
    let shorten = |mut step: Command| {
        let wanted = skipped == 0;
        let Command::Run { edges } = &mut step else { return wanted.then_some(step) };
        (*edges, skipped) = (edges.saturating_sub(skipped), skipped.saturating_sub(*edges));
        (*edges > 0).then_some(step)
    };
    steps.into_iter().filter_map(shorten).collect()
}

/// A script cut short after some edges.
pub(super) fn first_edges(steps: Vec<Command>, mut left: u32) -> Vec<Command> {
    let shorten = |mut step: Command| {
        let wanted = left > 0;
        if let Command::Run { edges } = &mut step {
            *edges = left.min(*edges);
            left -= *edges;
        }
        wanted.then_some(step)
    };
    steps.into_iter().map_while(shorten).collect()
}
