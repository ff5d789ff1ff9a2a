//! What the page and the worker say to each other. Both are the same build, so it needs no version.
//!
//! The worker posts `null` when it is ready, bytes in answer to each request, and a string if it panics.

use std::sync::Arc;

use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::bench::scene::Scene;
use crate::bench::{Instant, Layer};
use crate::circuit::pace::Pace;
use crate::circuit::sim::Fault;
use crate::families::programs::Event;
use crate::link::keys::Keys;
use crate::package::Source;
use crate::probe::analyser::{Search, Signal};
use crate::probe::repair::{Look, Surveyor};
use crate::probe::why::{ObjectHistory, PixelHistory};

/// Few enough that a step of the explorer does not wait noticeably behind them.
pub const LINES_AT_ONCE: usize = 6;

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// Which of the worker's sessions is asked. The page keeps track of what each holds.
    pub slot: usize,
    pub preparation: Preparation,
    pub question: Question,
}

/// What must be done to the session first.
#[derive(Serialize, Deserialize)]
pub enum Preparation {
    Nothing,
    Scene(Arc<Scene>),
    /// The same program with other keys, which spares sending its cartridge again.
    Keys(Keys),
    Everything {
        board: Arc<Source>,
        changes: Vec<String>,
        scene: Arc<Scene>,
        faults: Vec<Fault>,
        pace: Pace,
    },
}

/// Each has its own type of answer, which the function that asks it knows.
#[derive(Serialize, Deserialize)]
pub enum Question {
    Line { frame: u32, line: u32 },
    Frame(u32),
    WarmUp,
    Summary { frame: u32, line: u32 },
    Why { frame: u32, line: u32, pixel: Option<(u32, Layer)> },
    Waves { frame: u32, lines: Vec<u32>, rows: Vec<Signal> },
    Search(Search),
    RunUntil { event: Event, from: Instant, end: u32 },
    Inspect(Instant),
    Origin { address: u16, before: Instant, frames: u32 },
    Survey(Surveyor),
    FirstMiss(u32),
    Look,
    QuickTrials { healthy: Arc<Look>, faults: Vec<Fault> },
    Trial { healthy: Arc<Look>, fault: Fault },
    Consult(serde_bytes::ByteBuf),
    Compare(serde_bytes::ByteBuf),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub pixel: Option<PixelHistory>,
    pub objects: Vec<ObjectHistory>,
    /// The bytes of memory behind the pixel, each with what it is.
    pub bytes: Vec<(String, u16)>,
}

impl Question {
    /// How many later requests may go first: none for what a reader is waiting on.
    pub fn patience(&self) -> u64 {
        match self {
            Self::Line { .. } | Self::Summary { .. } => 0,
            Self::Frame(_) => 4,
            _ => 12,
        }
    }

    /// The others read settled levels, or run many frames, and so always have unit delays.
    pub fn follows_pace(&self) -> bool {
        matches!(
            self,
            Self::Line { .. }
                | Self::Frame(_)
                | Self::WarmUp
                | Self::Waves { .. }
                | Self::Search(_)
                | Self::FirstMiss(_)
        )
    }

    /// Only the Why, Analyser and Repair tabs need more than the simulator.
    pub fn is_for_probing(&self) -> bool {
        !matches!(self, Self::Line { .. } | Self::Frame(_) | Self::WarmUp | Self::Summary { .. })
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message that postcard can write")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("a message from this same build")
}

/// A message to post, and the list of what to transfer with it. It goes in the buffer of the one last received, if
/// it fits. A new buffer for every frame of play would leave tens of megabytes waiting for the garbage collector.
pub fn envelope(bytes: &[u8], received: Option<Uint8Array>) -> (Uint8Array, Array) {
    let length = bytes.len() as u32;
    let buffer = received.map(|received| received.buffer()).filter(|buffer| buffer.byte_length() >= length);
    let buffer = buffer.unwrap_or_else(|| js_sys::ArrayBuffer::new(length));
    let message = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
    message.copy_from(bytes);
    (message, Array::of1(&buffer))
}
