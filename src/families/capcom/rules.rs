//! The Capcom picture by rule.

use crate::bench::scene::{FrameData, Scene};
use crate::bench::{Layer, Picture};
#[cfg(test)]
use crate::families::capcom::format;
use crate::families::capcom::format::{Object, Tile, first_sprite_colour};
use crate::families::capcom::rig::{NO_SPRITE, VISIBLE_LINES};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub records: usize,
    pub per_line: usize,
}

impl Limits {
    #[cfg(test)]
    pub const BOARD: Self = Self { records: format::RECORDS, per_line: format::SLOTS };
    /// As MAME draws: the whole table, however crowded a line is.
    pub const NONE: Self = Self { records: usize::MAX, per_line: usize::MAX };
}

/// [`Layer::Mixed`] is the palette index.
pub fn render(scene: &Scene, frame: u32, layer: Layer, limits: Limits) -> Picture {
    let (frame_data, first_colour) = (scene.frame(frame), first_sprite_colour(scene.region("map").is_some()));
    let mut pixels: Vec<u8> = vec![];
    for line in VISIBLE_LINES {
        let objects = objects_on_line(scene, frame, line, limits);
        pixels.extend((0..=255).map(|column| {
            let sprite = || sprite_at(scene, &objects, column, line).map(|(_, value)| value);
            let scroll = || scroll_at(scene, frame_data, flipped(scene, column), flipped(scene, line as u8));
            match layer {
                Layer::Sprites => sprite().unwrap_or(NO_SPRITE),
                Layer::Scroll => scroll(),
                Layer::Mixed => mix(sprite().map(|sprite| first_colour + sprite), scroll()),
            }
        }));
    }
    Picture { layer, width: 256, height: VISIBLE_LINES.len(), pixels, colours: vec![] }
}

fn flipped(scene: &Scene, position: u8) -> u8 {
    if scene.flip { !position } else { position }
}

/// The records that get a slot on a picture line, each with its number.
pub fn objects_on_line(scene: &Scene, frame: u32, line: u32, limits: Limits) -> Vec<(usize, Object)> {
    let touches = |(_, object): &(usize, Object)| flipped(scene, line as u8).wrapping_sub(object.y) < 16;
    Object::table(&scene.frame(frame).objects)
        .enumerate()
        .take(limits.records)
        .filter(touches)
        .take(limits.per_line)
        .collect()
}

/// The record in front at a pixel, and its raw value.
pub fn sprite_at(scene: &Scene, objects: &[(usize, Object)], column: u8, line: u32) -> Option<(usize, u8)> {
    let region = scene.region("sprites")?;
    objects.iter().find_map(|&(record, object)| {
        let x = usize::try_from(i16::from(flipped(scene, column)) - object.x).ok().filter(|&x| x < 16)?;
        let y = usize::from(flipped(scene, line as u8).wrapping_sub(object.y));
        Some((record, object.pixel(region, x, y)?))
    })
}

fn scroll_at(scene: &Scene, frame_data: &FrameData, column: u8, line: u8) -> u8 {
    let (Some(map), Some(tiles)) = (scene.region("map"), scene.region("tiles")) else { return 0 };
    let x = (usize::from(column) + frame_data.register("SCROLLX") as usize) % 512;
    let y = (usize::from(line) + frame_data.register("SCROLLY") as usize) % 512;
    Tile::read(map, x / 16, y / 16).pixel(tiles, x % 16, y % 16)
}

fn mix(sprite: Option<u8>, scroll: u8) -> u8 {
    let covers = scroll & 64 != 0 && !matches!(scroll & 7, 0 | 6);
    sprite.filter(|_| !covers).unwrap_or(scroll & 63)
}
