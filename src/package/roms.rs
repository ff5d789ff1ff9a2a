//! `roms.json`: how the files of a game's ROM set are recognised.

use serde::{Deserialize, Deserializer};

use crate::circuit::netlist::{Board, Contents};

const MOST_ENTRIES: usize = 100;

#[derive(Deserialize)]
pub struct KnownRoms {
    /// The name of the parent set's archive.
    pub set: String,
    pub sockets: Vec<Socket>,
    #[serde(default)]
    pub doubles: Vec<Double>,
    /// File names in the order of `sockets`, one list for each way that sets name them.
    /// The first is the parent set's; `=` is the same name as there.
    namings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Socket {
    pub chip: String,
    /// Of every known dump, the parent set's first.
    pub crc32: Vec<Checksum>,
    /// Where the chip's contents lie in a scene. These three come from the netlist.
    #[serde(skip)]
    pub region: String,
    #[serde(skip)]
    pub offset: usize,
    #[serde(skip)]
    pub length: usize,
}

/// A mask ROM of twice the size, with the sockets that its two halves fill. `-` is a blank half.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Double {
    pub crc32: Checksum,
    pub file: String,
    pub halves: [String; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Checksum(pub u32);

impl<'de> Deserialize<'de> for Checksum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        let refuse = |_| serde::de::Error::custom(format!("“{digits}” is not a CRC32 in hex"));
        u32::from_str_radix(&digits, 16).map(Self).map_err(refuse)
    }
}

impl KnownRoms {
    /// Finds each socket on the board.
    pub(super) fn fitted(mut self, board: &Board) -> Result<Self, String> {
        if self.sockets.len().max(self.doubles.len()).max(self.namings.len()) > MOST_ENTRIES {
            return Err(format!("is past the limit of {MOST_ENTRIES} sockets, doubles or namings"));
        }
        let is_whole = |naming: &String| naming.split_whitespace().count() == self.sockets.len();
        if self.namings.is_empty() || !self.namings.iter().all(is_whole) {
            return Err("needs at least one naming, and each must have a file name for every socket".into());
        }
        for socket in &mut self.sockets {
            let chip = board.chip(&socket.chip).map(|chip| &board[chip]);
            let found = chip.and_then(|chip| Some((chip.contents.as_ref()?, chip.part.units[0].memories.first()?)));
            let Some((Contents::Scene { region, offset }, memory)) = found else {
                return Err(format!("{} is not a memory that takes its contents from the scene", socket.chip));
            };
            (socket.region, socket.offset, socket.length) = (region.clone(), *offset, 1 << memory.address_bits);
        }
        Ok(self)
    }

    /// Each naming as a file name for every socket.
    pub fn names(&self) -> Vec<Vec<&str>> {
        let parent = || self.namings[0].split_whitespace();
        let names = self.namings.iter().map(|naming| naming.split_whitespace().zip(parent()));
        names.map(|names| names.map(|(name, usual)| if name == "=" { usual } else { name }).collect()).collect()
    }

    /// The length of its largest ROM.
    pub fn rom_length(&self) -> usize {
        self.sockets.iter().map(|socket| socket.length).max().unwrap_or(0)
    }
}
