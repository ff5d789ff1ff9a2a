//! What surrounds a board: it takes a scene and gives frames and recorded lines.

pub mod capcom;
pub mod dmg;
mod picture;
pub mod rules;
mod session;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::netlist::{Board, NetId};
use crate::scene::{Rgb, Scene};
use crate::sim::{Circuit, Engine, MemoryId, RegisterId, Unsettled};
pub use picture::{Frame, Layer, Picture};
pub use session::{LineRecording, OVERHANG_DOTS, Session};

/// One thing that the bench does to the circuit. A list of them is a test bench in any language.
#[derive(Clone, Debug)]
pub enum Step {
    Run { edges: u32 },
    Set { register: RegisterId, value: u32 },
    Load { memory: MemoryId, offset: usize, bytes: Vec<u8> },
}

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Halt {
    #[error("{0}")]
    Oscillation(String),
    /// The scene or the board cannot be run at all, such as a Game Boy with its LCD off.
    #[error("{0}")]
    Unrunnable(String),
}

/// The picture that a board makes, and how it is presented.
#[derive(Clone, Debug)]
pub struct Screen {
    pub width: usize,
    /// The lines that are seen, on the scale of links.
    pub lines: Range<u32>,
    /// What can be viewed. The first is what the monitor shows.
    pub layers: &'static [Layer],
    /// The cabinet's monitor is turned a quarter turn anticlockwise.
    pub on_its_side: bool,
    pub can_flip: bool,
    /// Bytes in the object table.
    pub table_bytes: usize,
    /// The registers a scene may set, each with its largest value.
    pub registers: &'static [(&'static str, u32)],
}

impl Screen {
    /// The layer that answers a request. Where there is only one picture, the sprites are in it.
    pub fn layer(&self, asked: Layer) -> Result<Layer, String> {
        match self.layers {
            layers if layers.contains(&asked) => Ok(asked),
            [only] if asked == Layer::Sprites => Ok(*only),
            _ => Err(format!("this board has no {} layer", asked.name())),
        }
    }
}

/// The part of the bench that differs from one family of boards to the next. It only writes scripts;
/// the stand-in CPU and monitor are parts of the netlist.
pub trait Rig {
    fn screen(&self) -> Screen;
    /// Refuses a scene that can give no frame.
    fn check(&self, scene: &Scene) -> Result<(), Halt>;
    /// Flip-flop outputs that start at 1.
    fn presets(&self) -> Vec<NetId>;
    /// The scene's palette as the board's PROMs hold it. Their `contents` name it as the region `palette`.
    fn palette_region(&self, _scene: &Scene) -> Vec<u8> {
        vec![]
    }
    /// From power-on to the start of line 0 of a frame.
    fn power_up(&self, scene: &Scene, frame: u32) -> Vec<Step>;
    /// One line, exactly as many edges long as the board's timing says.
    fn line(&self, scene: &Scene, frame: u32, line: u32) -> Vec<Step>;
    /// The monitor's count of line sync pulses, and how many a frame may have if it is to lock.
    fn sync(&self) -> (RegisterId, Range<u32>);
    /// The monitor's memory for a layer: a byte a pixel, 256 to a row, from the first visible line.
    fn layer_memory(&self, layer: Layer) -> MemoryId;
    /// A byte of that memory as the raw value that a `.pgm` holds.
    fn raw_value(&self, layer: Layer, stored: u8) -> u8;
    /// What the red, green and blue lines carried for each pixel of the mixed layer, on a board that has such lines.
    fn received_colours(&self, _engine: &dyn Engine) -> Vec<Rgb> {
        vec![]
    }
    /// The colour that a healthy board gives a raw value.
    fn colour(&self, scene: &Scene, layer: Layer, raw: u8) -> Rgb;
}

/// The rig that a board's file names. `circuit` may have any faults.
pub fn rig(board: &Board, circuit: &Circuit) -> Result<Box<dyn Rig>, Halt> {
    match board.bench.as_deref() {
        Some("capcom") => capcom::rig(board, circuit),
        Some("dmg") => dmg::rig(board, circuit),
        Some(other) => Err(format!("there is no bench called {other}")),
        None => Err(format!("{} names no bench", board.title)),
    }
    .map_err(Halt::Unrunnable)
}

pub fn screen(board: &Board) -> Result<Screen, Halt> {
    Ok(rig(board, &Circuit::new(board, &[]))?.screen())
}

pub fn perform(engine: &mut dyn Engine, steps: &[Step]) -> Result<(), Unsettled> {
    steps.iter().try_for_each(|step| match step {
        Step::Run { edges } => engine.run(*edges),
        Step::Set { register, value } => engine.set_register(*register, *value),
        Step::Load { memory, offset, bytes } => engine.write_memory(*memory, *offset, bytes),
    })
}

/// A script cut short after some edges.
fn first_edges(steps: Vec<Step>, mut left: u32) -> Vec<Step> {
    let shorten = |mut step: Step| {
        let wanted = left > 0;
        if let Step::Run { edges } = &mut step {
            *edges = left.min(*edges);
            left -= *edges;
        }
        wanted.then_some(step)
    };
    steps.into_iter().map_while(shorten).collect()
}
