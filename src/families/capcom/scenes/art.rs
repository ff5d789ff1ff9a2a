//! Our own pictures, packed into ROMs as the boards read them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use crate::bench::scene::Rgb;
use crate::bench::scene::editing::scatter;
use crate::families::capcom::format::{MAP_BYTES, Object, PICTURES, ROM_BYTES, Tile, sprite_bits, tile_bits};

/// Places on the sprite sheet. Larger figures run left to right, then down.
pub mod picture {
    pub const WALKER: u16 = 0;
    pub const SOLDIER: u16 = 3;
    pub const SHOT: u16 = 4;
    pub const GRENADE: u16 = 5;
    pub const BLAST: u16 = 6;
    pub const TANK: u16 = 10;
    pub const JEEP: u16 = 14;
    pub const PALM: u16 = 16;
    pub const SANDBAGS: u16 = 20;
    pub const ROCK: u16 = 21;
    pub const BUSH: u16 = 22;
    pub const CRATE: u16 = 23;
    pub const KNIGHT: u16 = 24;
    pub const GHOUL: u16 = 26;
    pub const BAT: u16 = 28;
    pub const GHOST: u16 = 30;
    pub const DAGGER: u16 = 31;
    pub const TORCH: u16 = 32;
}

pub mod colour {
    pub const BLUE: u8 = 0;
    pub const RED: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const VIOLET: u8 = 3;
}

const SHEET_PICTURES: u16 = 36;

/// A picture at a place. The sheet repeats through the ROMs, so that a wrong code still shows
/// something, and pictures are taken from different copies, so that all three banks are in use.
pub fn object(picture: u16, colour: u8, x: i32, y: i32) -> Object {
    let copy = picture * 5 % (PICTURES / SHEET_PICTURES);
    let x = ((x + 256).rem_euclid(512) - 256) as i16;
    Object { code: copy * SHEET_PICTURES + picture, colour, x, y: y as u8, ..Object::default() }
}

pub struct Sprites {
    pub roms: Arc<Vec<u8>>,
    pub palette: Vec<Rgb>,
}

pub struct Backdrop {
    pub roms: Arc<Vec<u8>>,
    pub map: Arc<Vec<u8>>,
    pub palette: Vec<Rgb>,
}

pub static SPRITES: LazyLock<Sprites> = LazyLock::new(|| {
    let (cells, palette) = cut(include_bytes!(concat!(env!("OUT_DIR"), "/sprites")));
    let mut roms: Vec<u8> = vec![0; 6 * ROM_BYTES];
    for (code, cell) in (0..PICTURES).zip(cells.iter().cycle()) {
        for (index, value) in cell.iter().enumerate() {
            scatter(&mut roms, &sprite_bits(code, index % 16, index / 16), value & 15);
        }
    }
    Sprites { roms: Arc::new(roms), palette }
});

pub static BACKDROP: LazyLock<Backdrop> = LazyLock::new(|| {
    let (cells, palette) = cut(include_bytes!(concat!(env!("OUT_DIR"), "/graveyard")));
    let (mut roms, mut map): (Vec<u8>, Vec<u8>) = (vec![0; 6 * ROM_BYTES], vec![0; MAP_BYTES]);
    let mut codes: HashMap<Cell, u16> = HashMap::new();
    for (place, cell) in cells.iter().enumerate() {
        let mirrored = |mirror_x: bool, mirror_y: bool| -> Cell {
            std::array::from_fn(|index| {
                cell[index ^ (usize::from(mirror_x) * 0x0F) ^ (usize::from(mirror_y) * 0xF0)] & 7
            })
        };
        let mut mirrors = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let (mirror_x, mirror_y) = mirrors.find(|&(x, y)| codes.contains_key(&mirrored(x, y))).unwrap_or_default();
        // An odd stride visits every code once, and spreads the tiles over both rows of ROMs.
        let unused = (codes.len() * 37 % 1024) as u16;
        let pens = mirrored(mirror_x, mirror_y);
        let code = *codes.entry(pens).or_insert(unused);
        for (index, &pen) in pens.iter().enumerate() {
            scatter(&mut roms, &tile_bits(code, index % 16, index / 16), pen);
        }
        Tile { code, colour: cell[0] >> 3 & 7, mirror_x, mirror_y, priority: cell[0] >= 64 }.write(
            &mut map,
            place % 32,
            place / 32,
        );
    }
    Backdrop { roms: Arc::new(roms), map: Arc::new(map), palette }
});

type Cell = [u8; 256];

/// A picture's cells and colours, as `build.rs` wrote them.
fn cut(file: &[u8]) -> (&[Cell], Vec<Rgb>) {
    let (palette, cells) = file.split_at(3 * 64);
    (cells.as_chunks().0, palette.as_chunks().0.to_vec())
}
