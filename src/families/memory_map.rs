//! Where a machine keeps what a scene needs, and so what a dump of it holds.

use crate::bench::scene::Rgb;

/// What the user says a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Objects,
    Tiles,
    Graphics,
    Scene,
    /// Dropped or pasted, so its contents must tell.
    Unstated,
}

pub struct MemoryMap {
    /// The kinds of file that the machine takes, as the start of a sentence.
    pub takes: &'static str,
    pub little_endian: bool,
    pub takes_save_states: bool,
    pub ram_at_zero: bool,
    /// What each byte of an object's record is, as a listing's heading would say.
    pub record: [&'static str; 4],
    /// The CPU reads FF from the picture's memories while a line is being drawn.
    pub locks_memory: bool,
    pub areas: &'static [Area],
    /// What saves the palette in MAME's Lua console, where its debugger cannot.
    pub palette_command: Option<&'static str>,
    /// The colours in a dump of the palette's RAM or PROMs, if it has the length of one.
    pub read_palette: fn(&[u8]) -> Option<Vec<Rgb>>,
}

pub struct Area {
    pub role: Role,
    pub title: &'static str,
    pub address: usize,
    pub length: usize,
    /// Other files that hold it, told by their length alone: that length, and where in it the area starts.
    pub within: &'static [(usize, usize)],
    pub place: Place,
}

pub enum Place {
    Objects,
    Region(&'static str),
    Registers {
        /// By their offset in the area.
        names: &'static [(usize, &'static str)],
        /// The bit of the first register that switches the screen on.
        screen_on: u8,
    },
}
