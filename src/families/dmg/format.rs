//! How the Game Boy lays out its objects, tiles and registers.

use crate::bench::scene::Rgb;
use crate::bench::scene::editing::{Field, Format};

pub const WIDTH: usize = 160;
pub const HEIGHT: usize = 144;
pub const ENTRIES: usize = 40;
pub const SLOTS: usize = 10;
pub const OAM_BYTES: usize = 4 * ENTRIES;
pub const VRAM_BYTES: usize = 0x2000;
pub const TILE_BYTES: usize = 16;
/// Where the two maps of 32 by 32 tiles start in VRAM.
pub const MAPS: [usize; 2] = [0x1800, 0x1C00];
/// The X of an object on column 0, which is also what PX reads there.
pub const LEFT: u8 = 8;
/// The Y of an object whose top row is on line 0.
pub const TOP: u8 = 16;

/// Each with its largest value.
pub const REGISTERS: &[(&str, u32)] =
    &[("LCDC", 255), ("SCX", 255), ("SCY", 255), ("WX", 255), ("WY", 255), ("BGP", 255), ("OBP0", 255), ("OBP1", 255)];

/// The picture processor's registers, from $FF40.
const BUS_REGISTERS: [&str; 12] = ["LCDC", "STAT", "SCY", "SCX", "LY", "LYC", "DMA", "BGP", "OBP0", "OBP1", "WY", "WX"];
pub const DMA_ADDRESS: u32 = 0xFF46;

pub fn register_address(name: &str) -> Option<u32> {
    BUS_REGISTERS.iter().position(|known| *known == name).map(|index| 0xFF40 + index as u32)
}

pub fn register_at(address: u16) -> Option<&'static str> {
    BUS_REGISTERS.get(usize::from(address.checked_sub(0xFF40)?)).copied()
}

/// The panel's four shades, lightest first.
pub const SHADES: [Rgb; 4] = [[0xDD, 0xE8, 0xB4], [0x9C, 0xB8, 0x6C], [0x4C, 0x72, 0x4A], [0x16, 0x2C, 0x26]];

/// The bits of the LCD control register.
pub mod lcdc {
    pub const BACKGROUND_ON: u8 = 1 << 0;
    pub const OBJECTS_ON: u8 = 1 << 1;
    pub const TALL_OBJECTS: u8 = 1 << 2;
    pub const SECOND_BACKGROUND_MAP: u8 = 1 << 3;
    /// The background numbers its tiles as objects do, from the start of VRAM.
    pub const UNSIGNED_TILES: u8 = 1 << 4;
    pub const WINDOW_ON: u8 = 1 << 5;
    pub const SECOND_WINDOW_MAP: u8 = 1 << 6;
    pub const LCD_ON: u8 = 1 << 7;
}

/// The bits of an object's fourth byte.
pub mod attribute {
    pub const SECOND_PALETTE: u8 = 1 << 4;
    pub const MIRROR_X: u8 = 1 << 5;
    pub const MIRROR_Y: u8 = 1 << 6;
    /// Hidden by background colours 1 to 3.
    pub const BEHIND: u8 = 1 << 7;
}

const fn flag(attribute: u8, word: &'static str) -> (usize, u8, u8, &'static str) {
    (3, attribute.trailing_zeros() as u8, 1, word)
}

pub static FORMAT: Format = Format {
    nouns: ("entry", "entries"),
    fields: &[
        Field::new("X", &[(1, 0, 8, "X")], "It gives the column of the left edge, plus 8."),
        Field::new("Y", &[(0, 0, 8, "Y")], "It gives the line of the top row, plus 16."),
        Field::new("Tile", &[(2, 0, 8, "tile")], "It chooses the 8 × 8 tile. Tall sprites ignore bit 0."),
        Field::new(
            "OBP1",
            &[flag(attribute::SECOND_PALETTE, "palette")],
            "The sprite takes its shades from OBP1 instead of OBP0.",
        ),
        Field::new("Mirror X", &[flag(attribute::MIRROR_X, "mirror X")], "It reverses each fetched byte."),
        Field::new(
            "Mirror Y",
            &[flag(attribute::MIRROR_Y, "mirror Y")],
            "It reads the tile's rows from the bottom up.",
        ),
        Field::new("Behind", &[flag(attribute::BEHIND, "behind")], "Background colours 1 to 3 cover the sprite."),
    ],
    records: ENTRIES,
    per_line: SLOTS,
    pictures: 256,
    side: 8,
    pens: 4,
    clear_pen: 0,
    parked: [0; 4],
    origin: [LEFT as i32, TOP as i32],
    region: "vram",
    pixel_bits: |tile, x, y| [0, 1].map(|plane| (usize::from(tile) * TILE_BYTES + 2 * y + plane, 7 - x)).into(),
    height: |scene| object_height(scene.frame(0).register("LCDC") as u8).into(),
    palette_entry: |scene, record, pen| {
        let register = if record[3] & attribute::SECOND_PALETTE == 0 { "OBP0" } else { "OBP1" };
        shade(scene.frame(0).register(register) as u8, pen).into()
    },
};

/// An entry of the object memory, as it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Object {
    pub y: u8,
    pub x: u8,
    pub tile: u8,
    pub attributes: u8,
}

impl Object {
    pub fn table(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks().0.iter().map(|&[y, x, tile, attributes]| Self { y, x, tile, attributes })
    }

    pub fn bytes(self) -> [u8; 4] {
        [self.y, self.x, self.tile, self.attributes]
    }

    pub fn has(self, attribute: u8) -> bool {
        self.attributes & attribute != 0
    }

    /// Its colour, 0 to 3, at a place counted from its top left corner on the screen.
    pub fn colour(self, vram: &[u8], height: u8, x: u8, y: u8) -> u8 {
        let x = if self.has(attribute::MIRROR_X) { 7 - x } else { x };
        let y = if self.has(attribute::MIRROR_Y) { height - 1 - y } else { y };
        let first = if height > 8 { self.tile & !1 } else { self.tile };
        tile_colour(vram, usize::from(first + y / 8), x, y % 8)
    }
}

pub fn object_height(control: u8) -> u8 {
    if control & lcdc::TALL_OBJECTS == 0 { 8 } else { 16 }
}

/// Memory that a scene leaves unfilled reads as all ones.
pub fn vram_byte(vram: &[u8], address: usize) -> u8 {
    vram.get(address).copied().unwrap_or(0xFF)
}

/// A row of a tile is two bytes, low bit plane first, with the leftmost pixel in bit 7.
pub fn tile_colour(vram: &[u8], tile: usize, x: u8, y: u8) -> u8 {
    let plane = |plane: usize| vram_byte(vram, tile * TILE_BYTES + 2 * usize::from(y) + plane) >> (7 - x) & 1;
    plane(0) | plane(1) << 1
}

/// A colour as a palette register shows it.
pub fn shade(palette: u8, colour: u8) -> u8 {
    palette >> (2 * colour) & 3
}
