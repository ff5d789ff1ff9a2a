//! Putting a scene together as a game would: tiles and maps in VRAM, objects in a table.

use super::art::{self, Backdrop, SIDE};
use crate::bench::scene::{FrameData, Scene};
use crate::families::dmg::format::{
    LEFT, MAPS, OAM_BYTES, Object, SHADES, TILE_BYTES, TOP, VRAM_BYTES, attribute, lcdc,
};

pub const USUAL_LCDC: u8 = lcdc::LCD_ON | lcdc::UNSIGNED_TILES | lcdc::OBJECTS_ON | lcdc::BACKGROUND_ON;
pub const WINDOW_LCDC: u8 = USUAL_LCDC | lcdc::WINDOW_ON | lcdc::SECOND_WINDOW_MAP;
/// The first line of turf in the backgrounds.
pub const GROUND: i32 = 104;

type Tile = [u8; TILE_BYTES];

pub struct SceneBuilder {
    tiles: Vec<Tile>,
    /// The background's, then the window's.
    maps: [Vec<u8>; 2],
}

impl SceneBuilder {
    pub fn new(background: &Backdrop) -> Self {
        let mut stage = Self { tiles: vec![Tile::default()], maps: [vec![], vec![]] };
        stage.maps[0] = stage.cut_up(background);
        stage
    }

    pub fn with_window(mut self, window: &Backdrop) -> Self {
        self.maps[1] = self.cut_up(window);
        self
    }

    /// The objects that show a figure with its top left corner at a column and line, in reading order.
    pub fn figure(&mut self, name: &str, column: i32, line: i32, attributes: u8) -> Vec<Object> {
        let grid = art::figure(name);
        let (width, height) = grid.size();
        let corners = (0..height).step_by(8).flat_map(|top| (0..width).step_by(8).map(move |left| (left, top)));
        let object = |(left, top): (usize, usize)| {
            let across = if attributes & attribute::MIRROR_X == 0 { left } else { width - 8 - left };
            Object {
                y: ((line + top as i32) as u8).wrapping_add(TOP),
                x: ((column + across as i32) as u8).wrapping_add(LEFT),
                tile: self.tile(|x, y| grid.colour(left + x, top + y).unwrap_or(0)),
                attributes,
            }
        };
        corners.map(object).collect()
    }

    pub fn scene(self, about: &str, frames: Vec<FrameData>, opening: (u32, u32)) -> Scene {
        let mut vram: Vec<u8> = self.tiles.into_flattened();
        vram.resize(VRAM_BYTES, 0);
        for (start, map) in MAPS.into_iter().zip(self.maps) {
            vram[start..][..map.len()].copy_from_slice(&map);
        }
        let regions = [("vram".into(), vram.into())].into();
        Scene { about: about.into(), frames, regions, palette: SHADES.into(), opening, ..Scene::default() }
    }

    fn cut_up(&mut self, backdrop: &Backdrop) -> Vec<u8> {
        let corners = (0..SIDE).step_by(8).flat_map(|top| (0..SIDE).step_by(8).map(move |left| (left, top)));
        corners.map(|(left, top)| self.tile(|x, y| backdrop.colour(left + x, top + y))).collect()
    }

    /// The number of the tile with these colours, which is added if it is new.
    fn tile(&mut self, colour: impl Fn(usize, usize) -> u8) -> u8 {
        let tile: Tile =
            std::array::from_fn(|byte| (0..8).fold(0, |bits, x| bits << 1 | colour(x, byte / 2) >> (byte % 2) & 1));
        let number = self.tiles.iter().position(|known| *known == tile).unwrap_or_else(|| {
            self.tiles.push(tile);
            self.tiles.len() - 1
        });
        number.try_into().expect("a scene has at most 256 tiles")
    }
}

/// The first object palette gives pale figures and the second dark ones.
pub fn frame_data(objects: &[Object], settings: &[(&str, u8)]) -> FrameData {
    let usual = [
        ("LCDC", USUAL_LCDC),
        ("SCX", 0),
        ("SCY", 0),
        ("WX", 87),
        ("WY", 64),
        ("BGP", 0xE4),
        ("OBP0", 0xD0),
        ("OBP1", 0xE4),
    ];
    let mut bytes: Vec<u8> = objects.iter().flat_map(|object| object.bytes()).collect();
    bytes.resize(OAM_BYTES, 0);
    FrameData {
        objects: bytes,
        registers: usual.iter().chain(settings).map(|&(name, value)| (name.into(), value.into())).collect(),
    }
}
