//! The two families' records and pictures, described for the editor.

use super::{Field, Format};
use crate::scene::capcom::format as capcom;
use crate::scene::dmg::format as dmg;

const fn field(name: &'static str, runs: &'static [(usize, u8, u8)], about: &'static str) -> Field {
    Field { name, about, runs, signed: false }
}

pub fn format_of(bench: &str) -> &'static Format {
    if bench == "dmg" { &GAME_BOY } else { &CAPCOM }
}

const CAPCOM: Format = Format {
    fields: &[
        Field {
            signed: true,
            ..field("X", &[(3, 0, 8), (1, 0, 1)], "It gives the column of the left edge. Bit 8 subtracts 256.")
        },
        field("Y", &[(2, 0, 8)], "It gives the line of the top row."),
        field(
            "Picture",
            &[(0, 0, 8), (1, 6, 2)],
            "It chooses the 16 × 16 picture. Bits 8 and 9 choose the ROM bank, and the fourth bank is empty.",
        ),
        field("Colour", &[(1, 4, 2)], "It chooses one of four sets of 15 colours."),
        field("Mirror X", &[(1, 2, 1)], "It runs the shifters the other way."),
        field("Mirror Y", &[(1, 3, 1)], "It reads the picture's rows from the bottom up."),
    ],
    records: capcom::RECORDS,
    per_line: capcom::SLOTS,
    pictures: capcom::PICTURES,
    side: 16,
    pens: 16,
    clear_pen: capcom::TRANSPARENT_PEN,
    parked: [0, 0, capcom::Object::PARKED.y, 0],
    origin: [0, 0],
    region: "sprites",
    pixel_bits: |picture, x, y| capcom::sprite_bits(picture, x, y).into(),
    height: |_| 16,
    palette_entry: |scene, record, pen| {
        (capcom::first_sprite_colour(scene.region("map").is_some())
            + 16 * capcom::Object::from_bytes(record).colour
            + pen)
            .into()
    },
};

const GAME_BOY: Format = Format {
    fields: &[
        field("X", &[(1, 0, 8)], "It gives the column of the left edge, plus 8."),
        field("Y", &[(0, 0, 8)], "It gives the line of the top row, plus 16."),
        field("Tile", &[(2, 0, 8)], "It chooses the 8 × 8 tile. Tall sprites ignore bit 0."),
        field("OBP1", &[(3, 4, 1)], "The sprite takes its shades from OBP1 instead of OBP0."),
        field("Mirror X", &[(3, 5, 1)], "It reverses each fetched byte."),
        field("Mirror Y", &[(3, 6, 1)], "It reads the tile's rows from the bottom up."),
        field("Behind", &[(3, 7, 1)], "Background colours 1 to 3 cover the sprite."),
    ],
    records: dmg::ENTRIES,
    per_line: dmg::SLOTS,
    pictures: 256,
    side: 8,
    pens: 4,
    clear_pen: 0,
    parked: [0; 4],
    origin: [dmg::LEFT as i32, dmg::TOP as i32],
    region: "vram",
    pixel_bits: |tile, x, y| [0, 1].map(|plane| (usize::from(tile) * dmg::TILE_BYTES + 2 * y + plane, 7 - x)).into(),
    height: |scene| dmg::object_height(scene.cue(0).register("LCDC") as u8).into(),
    palette_entry: |scene, record, pen| {
        let register = if record[3] & dmg::attribute::SECOND_PALETTE == 0 { "OBP0" } else { "OBP1" };
        dmg::shade(scene.cue(0).register(register) as u8, pen).into()
    },
};
