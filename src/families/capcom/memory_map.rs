//! The two games' memory, as their dumps hold it.

use super::palette::Palette;
use crate::families::memory_map::{Area, MemoryMap, Place, Role};

const TAKES: &str = "A sprite table or memory dump, a ROM set (zip, 7z, folder or loose files) or a scene file";
const RECORD: [&str; 4] = ["tile", "attributes", "y", "x"];

/// The CPU cannot read the palette RAM of Ghosts'n Goblins, so MAME's debugger cannot either. Its Lua console can.
pub const MAME_LUA_LINE: &str = concat!(
    r#"f = io.open("palette.bin", "wb") for _, tag in ipairs{":palette_ext", ":palette"} do for i = 0, 255 do "#,
    "f:write(string.char(manager.machine.memory.shares[tag]:read_u8(i))) end end f:close()"
);

pub static COMMANDO: MemoryMap = MemoryMap {
    takes: TAKES,
    palette_command: None,
    read_palette: Palette::read,
    little_endian: true,
    takes_save_states: false,
    ram_at_zero: false,
    record: RECORD,
    locks_memory: false,
    areas: &[Area {
        role: Role::Objects,
        title: "the sprite table",
        address: 0xFE00,
        length: 384,
        within: &[(512, 0), (8192, 0x1E00)],
        place: Place::Objects,
    }],
};

pub static GNG: MemoryMap = MemoryMap {
    takes: TAKES,
    palette_command: Some(MAME_LUA_LINE),
    read_palette: Palette::read,
    little_endian: false,
    takes_save_states: false,
    ram_at_zero: true,
    record: RECORD,
    locks_memory: false,
    areas: &[
        // 384 bytes are the 96 records that matter. 0x512 comes of typing 512 where MAME reads hex.
        Area {
            role: Role::Objects,
            title: "the sprite table",
            address: 0x1E00,
            length: 512,
            within: &[(384, 0), (0x512, 0), (8192, 0x1E00), (0x3000, 0x1E00)],
            place: Place::Objects,
        },
        Area {
            role: Role::Tiles,
            title: "the tile map",
            address: 0x2800,
            length: 2048,
            within: &[(0x3000, 0x2800)],
            place: Place::Region("map"),
        },
    ],
};
