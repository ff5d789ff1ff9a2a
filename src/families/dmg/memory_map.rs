//! The Game Boy's memory, as its dumps hold it.

use super::format::lcdc;
use crate::families::memory_map::{Area, MemoryMap, Place, Role};

pub static MAP: MemoryMap = MemoryMap {
    takes: "OAM and VRAM dumps, a 64 KB memory dump, a BESS save state or a scene file",
    palette_command: None,
    read_palette: |_| None,
    little_endian: true,
    takes_save_states: true,
    ram_at_zero: false,
    record: ["y", "x", "tile", "attributes"],
    locks_memory: true,
    areas: &[
        // 32 KB is 8000 to FFFF. 16 KB is both banks of a Game Boy Color's VRAM, of which this machine has one.
        Area {
            role: Role::Objects,
            title: "OAM",
            address: 0xFE00,
            length: 160,
            within: &[(256, 0), (0x8000, 0x7E00)],
            place: Place::Objects,
        },
        Area {
            role: Role::Graphics,
            title: "VRAM",
            address: 0x8000,
            length: 8192,
            within: &[(0x4000, 0), (0x8000, 0)],
            place: Place::Region("vram"),
        },
        Area {
            role: Role::Scene,
            title: "the LCD registers",
            address: 0xFF40,
            length: 12,
            within: &[(0x8000, 0x7F40)],
            place: Place::Registers {
                screen_on: lcdc::LCD_ON,
                names: &[
                    (0, "LCDC"),
                    (2, "SCY"),
                    (3, "SCX"),
                    (7, "BGP"),
                    (8, "OBP0"),
                    (9, "OBP1"),
                    (10, "WY"),
                    (11, "WX"),
                ],
            },
        },
    ],
};
