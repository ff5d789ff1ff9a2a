//! What a family offers if its boards can run programs. A program is a kind of [`Scene`].

use crate::bench::scene::Scene;
use crate::bench::{Halt, Instant, Session};

/// The name of the built-in scene that is a program.
pub const DEMONSTRATION: &str = "program";

/// What to run until.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Event {
    /// The instruction that test programs use for one is about to run.
    Breakpoint,
    /// The CPU has written to this address.
    Write(u16),
}

/// One write by the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CpuWrite {
    pub frame: u32,
    pub line: u32,
    /// The half dot in which its strobe starts.
    pub half: u32,
    pub address: u16,
    pub value: u8,
    /// The address of the instruction. A scene's writes have none.
    pub instruction: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Inspection {
    /// By lower-case name, in their usual order.
    pub registers: Vec<(String, u16)>,
    /// A byte for each address that was asked for.
    pub memory: Vec<u8>,
}

pub trait Programs: Sync {
    /// The scene that runs a program's file. An error reads on from the file's name.
    fn open(&self, bytes: &[u8]) -> Result<Scene, String>;
    fn demonstration(&self) -> Scene;
    /// The names of the bits of [`Program::keys`](crate::bench::scene::Program::keys), from bit 0.
    fn keys(&self) -> [&'static str; 8];
    /// The first time that it happens after `from` and before the frame `end`.
    fn run_until(&self, session: &mut Session, event: Event, from: Instant, end: u32) -> Result<Option<Instant>, Halt>;
    fn inspect(&self, session: &mut Session, at: Instant, addresses: &[u16]) -> Result<Inspection, Halt>;
    /// The last write to an address before a moment, looking back at most so many frames. If DMA put the byte there,
    /// the write that started the copy comes first, and then the last write to the byte that it copied.
    fn origin(&self, session: &mut Session, address: u16, before: Instant, frames: u32) -> Result<Vec<CpuWrite>, Halt>;
}
