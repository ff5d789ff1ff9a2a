//! How the Capcom boards pack object records, sprite pictures and background tiles.

use crate::bench::scene::editing::{Field, Format, Record, gather};

pub const ROM_BYTES: usize = 0x4000;
/// Records that the engine looks at, whatever the table has room for.
pub const RECORDS: usize = 96;
pub const SLOTS: usize = 24;
pub const TRANSPARENT_PEN: u8 = 15;
/// Three banks of 256. Codes above these select the bank that was never fitted.
pub const PICTURES: u16 = 768;
pub const MAP_BYTES: usize = 2048;

/// Where sprite colours start in the palette.
pub fn first_sprite_colour(has_scroll_layer: bool) -> u8 {
    if has_scroll_layer { 64 } else { 128 }
}

pub static FORMAT: Format = Format {
    nouns: ("record", "records"),
    fields: &FIELDS,
    records: RECORDS,
    per_line: SLOTS,
    pictures: PICTURES,
    side: 16,
    pens: 16,
    clear_pen: TRANSPARENT_PEN,
    parked: [0, 0, Object::PARKED.y, 0],
    origin: [0, 0],
    region: "sprites",
    pixel_bits: |picture, x, y| sprite_bits(picture, x, y).into(),
    height: |_| 16,
    palette_entry: |scene, record, pen| {
        (first_sprite_colour(scene.region("map").is_some()) + 16 * Object::from_bytes(record).colour + pen).into()
    },
};

static FIELDS: [Field; 6] = [
    Field {
        signed: true,
        ..Field::new(
            "X",
            &[(3, 0, 8, "X"), (1, 0, 1, "X − 256")],
            "It gives the column of the left edge. Bit 8 subtracts 256.",
        )
    },
    Field::new("Y", &[(2, 0, 8, "Y")], "It gives the line of the top row."),
    Field::new(
        "Picture",
        &[(0, 0, 8, "picture"), (1, 6, 2, "bank")],
        "It chooses the 16 × 16 picture. Bits 8 and 9 choose the ROM bank, and the fourth bank is empty.",
    ),
    Field::new("Colour", &[(1, 4, 2, "colour")], "It chooses one of four sets of 15 colours."),
    Field::new("Mirror X", &[(1, 2, 1, "mirror X")], "It runs the shifters the other way."),
    Field::new("Mirror Y", &[(1, 3, 1, "mirror Y")], "It reads the picture's rows from the bottom up."),
];

/// One four-byte record of the object table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Object {
    /// Ten bits; the top two are the ROM bank.
    pub code: u16,
    pub colour: u8,
    pub mirror_x: bool,
    pub mirror_y: bool,
    /// −256 to 255: the ninth bit makes it negative.
    pub x: i16,
    pub y: u8,
}

impl Object {
    /// Below the picture, flipped or not.
    pub const PARKED: Self = Self { code: 0, colour: 0, mirror_x: false, mirror_y: false, x: 0, y: 0xF8 };

    pub fn from_bytes(record: Record) -> Self {
        let [x, y, code, colour, mirror_x, mirror_y] = FIELDS.each_ref().map(|field| field.read(record));
        let (mirror_x, mirror_y) = (mirror_x == 1, mirror_y == 1);
        Self { code: code as u16, colour: colour as u8, mirror_x, mirror_y, x: x as i16, y: y as u8 }
    }

    pub fn bytes(self) -> Record {
        let Self { code, colour, mirror_x, mirror_y, x, y } = self;
        let values: [i32; 6] = [x.into(), y.into(), code.into(), colour.into(), mirror_x.into(), mirror_y.into()];
        FIELDS.iter().zip(values).fold([0; 4], |record, (field, value)| field.written(record, value))
    }

    /// The raw value of the sprite layer at a place in this object, mirrors applied. `None` where it is clear.
    pub fn pixel(self, region: &[u8], x: usize, y: usize) -> Option<u8> {
        let pen = sprite_pen(region, self.code, mirrored(x, self.mirror_x), mirrored(y, self.mirror_y));
        (pen != TRANSPARENT_PEN).then_some(self.colour * 16 + pen)
    }

    pub fn table(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks::<4>().0.iter().map(|&record| Self::from_bytes(record))
    }
}

/// Where the four bits of a sprite pixel are in the `sprites` region: byte and bit, lowest pen bit first.
pub fn sprite_bits(code: u16, x: usize, y: usize) -> [(usize, usize); 4] {
    let byte = usize::from(code) * 64 + x / 8 * 32 + y * 2 + x / 4 % 2;
    let upper = byte + 3 * ROM_BYTES;
    [(byte, 7 - x % 4), (byte, 3 - x % 4), (upper, 7 - x % 4), (upper, 3 - x % 4)]
}

/// The same for a background pixel in the `tiles` region.
pub fn tile_bits(code: u16, x: usize, y: usize) -> [(usize, usize); 3] {
    let byte = usize::from(code) * 32 + x / 8 * 16 + y;
    [4, 2, 0].map(|rom| (rom * ROM_BYTES + byte, 7 - x % 8))
}

pub fn sprite_pen(region: &[u8], code: u16, x: usize, y: usize) -> u8 {
    if code < PICTURES { gather(region, &sprite_bits(code, x, y)) } else { TRANSPARENT_PEN }
}

pub fn tile_pen(region: &[u8], code: u16, x: usize, y: usize) -> u8 {
    gather(region, &tile_bits(code, x, y))
}

fn mirrored(position: usize, mirror: bool) -> usize {
    if mirror { 15 - position } else { position }
}

/// One of the 32 × 32 entries of the background map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub code: u16,
    pub colour: u8,
    pub mirror_x: bool,
    pub mirror_y: bool,
    /// In front of sprites, but for pens 0 and 6.
    pub priority: bool,
}

impl Tile {
    pub fn from_bytes(code: u8, attributes: u8) -> Self {
        Self {
            code: u16::from(attributes >> 6) << 8 | u16::from(code),
            colour: attributes & 7,
            priority: attributes & 8 != 0,
            mirror_x: attributes & 16 != 0,
            mirror_y: attributes & 32 != 0,
        }
    }

    pub fn read(map: &[u8], column: usize, row: usize) -> Self {
        Self::from_bytes(map[column * 32 + row], map[1024 + column * 32 + row])
    }

    /// The raw value of the scroll layer at a place in this tile, mirrors applied.
    pub fn pixel(self, region: &[u8], x: usize, y: usize) -> u8 {
        let pen = tile_pen(region, self.code, mirrored(x, self.mirror_x), mirrored(y, self.mirror_y));
        u8::from(self.priority) * 64 + self.colour * 8 + pen
    }

    pub fn write(self, map: &mut [u8], column: usize, row: usize) {
        let flags = u8::from(self.mirror_y) << 5 | u8::from(self.mirror_x) << 4 | u8::from(self.priority) << 3;
        map[column * 32 + row] = self.code as u8;
        map[1024 + column * 32 + row] = ((self.code >> 8) as u8) << 6 | flags | self.colour;
    }
}
