//! Where each machine keeps what a scene needs, and so what a dump of a given length or address holds.

use super::dump::Dump;
use super::{Role, set_region};
use crate::netlist::Board;
use crate::scene::Scene;
use crate::scene::capcom::format::Object;

const ADDRESS_SPACE: usize = 0x1_0000;

pub struct MemoryMap {
    board: &'static str,
    pub little_endian: bool,
    pub takes_save_states: bool,
    areas: &'static [Area],
}

pub struct Area {
    pub role: Role,
    pub title: &'static str,
    address: usize,
    length: usize,
    /// Other files that hold it, told by their length alone: that length, and where in it the area starts.
    within: &'static [(usize, usize)],
    place: Place,
}

enum Place {
    Objects,
    Region(&'static str),
    /// Register names by their offset in the area.
    Registers(&'static [(usize, &'static str)]),
}

const MAPS: [MemoryMap; 3] = [
    MemoryMap {
        board: "commando",
        little_endian: true,
        takes_save_states: false,
        areas: &[Area {
            role: Role::Objects,
            title: "the object table",
            address: 0xFE00,
            length: 384,
            within: &[(512, 0), (8192, 0x1E00)],
            place: Place::Objects,
        }],
    },
    MemoryMap {
        board: "gng",
        little_endian: false,
        takes_save_states: false,
        areas: &[
            // 384 bytes are the 96 records that matter. 0x512 comes of typing 512 where MAME reads hex.
            Area {
                role: Role::Objects,
                title: "the object table",
                address: 0x1E00,
                length: 512,
                within: &[(384, 0), (0x512, 0), (8192, 0x1E00)],
                place: Place::Objects,
            },
            Area {
                role: Role::Tiles,
                title: "the tile map",
                address: 0x2800,
                length: 2048,
                within: &[],
                place: Place::Region("map"),
            },
        ],
    },
    MemoryMap {
        board: "dmg",
        little_endian: true,
        takes_save_states: true,
        areas: &[
            Area {
                role: Role::Objects,
                title: "OAM",
                address: 0xFE00,
                length: 160,
                within: &[(256, 0)],
                place: Place::Objects,
            },
            Area {
                role: Role::Graphics,
                title: "VRAM",
                address: 0x8000,
                length: 8192,
                within: &[],
                place: Place::Region("vram"),
            },
            Area {
                role: Role::Scene,
                title: "the LCD registers",
                address: 0xFF40,
                length: 12,
                within: &[],
                place: Place::Registers(&[
                    (0, "LCDC"),
                    (2, "SCY"),
                    (3, "SCX"),
                    (7, "BGP"),
                    (8, "OBP0"),
                    (9, "OBP1"),
                    (10, "WY"),
                    (11, "WX"),
                ]),
            },
        ],
    },
];

/// What to type in MAME's debugger to save each thing that a board can load: its name and the command.
pub fn debugger_commands(board: &Board) -> Vec<(&'static str, String)> {
    let command = |area: &Area| match area.place {
        Place::Objects => (area.title, format!("save objects.bin,{:x},{:x}", area.address, area.length)),
        Place::Region(name) => (area.title, format!("save {name}.bin,{:x},{:x}", area.address, area.length)),
        Place::Registers(_) => ("everything, registers included", format!("save all.bin,0,{ADDRESS_SPACE:x}")),
    };
    MemoryMap::of(board).map(|map| map.areas.iter().map(command).collect()).unwrap_or_default()
}

impl MemoryMap {
    pub fn of(board: &Board) -> Result<&'static Self, String> {
        MAPS.iter().find(|map| map.board == board.id).ok_or_else(|| format!("{} takes no files", board.title))
    }

    /// The areas to take from a dump that was given in this role.
    pub fn areas_in(&self, dump: &Dump, role: Role) -> Result<Vec<(&'static Area, Vec<u8>)>, String> {
        let found: Vec<(&Area, Vec<u8>)> =
            self.areas.iter().filter_map(|area| Some((area, area.find(dump)?.to_vec()))).collect();
        let Some(wanted) = self.areas.iter().find(|area| area.role == role || role == Role::Unstated) else {
            return Err("this board has no tile map to load".into());
        };
        if found.iter().any(|(area, _)| area.role == role || role == Role::Unstated) {
            // A whole Game Boy is of little use in part. An arcade dump gives only what was asked for.
            // Registers that are all zero were not saved: no picture can be made with them.
            let useful = |(area, bytes): &(&Area, Vec<u8>)| match area.place {
                Place::Registers(_) => bytes.iter().any(|&byte| byte != 0),
                _ => area.role == role || role == Role::Unstated || self.takes_save_states,
            };
            return Ok(found.into_iter().filter(useful).collect());
        }
        let length = dump.bytes.len();
        let mut message = match dump.start {
            Some(start) => {
                let missing =
                    if (start..start + length).contains(&wanted.address) { start + length } else { wanted.address };
                let (last, end) = (start + length - 1, wanted.address + wanted.length - 1);
                format!(
                    "holds addresses {start:04X} to {last:04X} ({length} bytes), but {} is at {:04X} to {end:04X}: {missing:04X} is missing",
                    wanted.title, wanted.address
                )
            }
            None => {
                let asked = self
                    .areas
                    .iter()
                    .filter(|area| area.role == role || role == Role::Unstated && area.role != Role::Scene);
                let sizes: Vec<String> = asked.map(|area| format!("{} is {} bytes", area.title, area.length)).collect();
                format!("holds {length} bytes, but {}, and a whole memory dump {ADDRESS_SPACE}", sizes.join(", "))
            }
        };
        if let Some((other, _)) = found.first() {
            message += &format!("; this looks like {}", other.title);
        }
        Err(message)
    }

    pub fn store(&self, area: &Area, mut bytes: Vec<u8>, scene: &mut Scene) {
        match area.place {
            Place::Objects => {
                bytes.extend(Object::PARKED.bytes().repeat((area.length - bytes.len()) / 4));
                scene.freeze(0).objects = bytes;
            }
            Place::Region(name) => set_region(scene, name, bytes),
            Place::Registers(names) => {
                names.iter().for_each(|&(offset, name)| scene.set_register(name, bytes[offset].into()))
            }
        }
    }
}

impl Area {
    fn find<'a>(&self, dump: &'a Dump) -> Option<&'a [u8]> {
        let length = dump.bytes.len();
        let by_length = || self.within.iter().find(|file| file.0 == length).map(|file| file.1);
        let offset = match dump.start {
            Some(start) if start == self.address && by_length() == Some(0) => 0,
            Some(start) => self.address.checked_sub(start).filter(|offset| offset + self.length <= length)?,
            None if length == ADDRESS_SPACE => self.address,
            None if length == self.length && self.role != Role::Scene => 0,
            None => by_length()?,
        };
        Some(&dump.bytes[offset..length.min(offset + self.length)])
    }
}
