//! The Game Boy's picture by rule.
//!
//! The rules leave out two oddities of the die's window: at WX = 0 fine scroll shifts it, and at
//! WX = 166 it spills over the following lines.

use crate::bench::scene::Scene;
use crate::bench::{Layer, Picture};
use crate::families::dmg::format::{
    ENTRIES, HEIGHT, LEFT, MAPS, Object, SLOTS, TOP, WIDTH, attribute, lcdc, object_height, shade, tile_colour,
    vram_byte,
};
use crate::families::dmg::rig::VISIBLE_LINES;

/// The WX that puts the window on column 0.
const WINDOW_LEFT: u8 = 7;

/// Why a pixel has its shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub shade: u8,
    /// The colour of the background or the window, 0 to 3, before its palette.
    pub background: u8,
    /// The entry that beats the other objects here, and its colour, even if the background then hides it.
    pub foremost: Option<(usize, u8)>,
    /// The entry that is seen.
    pub object: Option<usize>,
}

/// One line of a frame.
pub struct Line<'a> {
    scene: &'a Scene,
    frame: u32,
    line: u8,
    /// The entries that get a slot, each with its number, first slot first.
    pub stored: Vec<(usize, Object)>,
    /// The entries on this line that come too late for one.
    pub dropped: Vec<(usize, Object)>,
}

pub fn render(scene: &Scene, frame: u32) -> Picture {
    let row = |line| {
        let line = Line::new(scene, frame, line);
        (0..WIDTH as u8).map(move |column| line.pixel(column).shade)
    };
    Picture {
        layer: Layer::Mixed,
        width: WIDTH,
        height: HEIGHT,
        pixels: VISIBLE_LINES.flat_map(row).collect(),
        colours: vec![],
    }
}

impl<'a> Line<'a> {
    pub fn new(scene: &'a Scene, frame: u32, line: u32) -> Self {
        let mut this = Self { scene, frame, line: line as u8, stored: vec![], dropped: vec![] };
        let scanned = if scene.cold_start && (frame, line) == (0, 0) { 0 } else { ENTRIES };
        let table = Object::table(&scene.frame(frame).objects).enumerate().take(scanned);
        this.stored = table.filter(|&(_, object)| this.row_of(object) < this.height()).collect();
        this.dropped = this.stored.split_off(this.stored.len().min(SLOTS));
        this
    }

    pub fn pixel(&self, column: u8) -> Pixel {
        let background = if self.enabled(lcdc::BACKGROUND_ON) { self.background(column) } else { 0 };
        let opaque = |&(entry, object): &(usize, Object)| {
            let x = (column + LEFT).checked_sub(object.x).filter(|&x| x < 8 && self.enabled(lcdc::OBJECTS_ON))?;
            let colour = object.colour(self.vram(), self.height(), x, self.row_of(object));
            (colour != 0).then_some((entry, object, colour))
        };
        let foremost = self.stored.iter().filter_map(opaque).min_by_key(|&(entry, object, _)| (object.x, entry));
        let seen = foremost.filter(|(_, object, _)| background == 0 || !object.has(attribute::BEHIND));
        let (palette, colour) = match seen {
            Some((_, object, colour)) if object.has(attribute::SECOND_PALETTE) => ("OBP1", colour),
            Some((_, _, colour)) => ("OBP0", colour),
            None => ("BGP", background),
        };
        Pixel {
            shade: shade(self.register(palette), colour),
            background,
            foremost: foremost.map(|(entry, _, colour)| (entry, colour)),
            object: seen.map(|(entry, ..)| entry),
        }
    }

    fn background(&self, column: u8) -> u8 {
        let in_window = (column + WINDOW_LEFT).checked_sub(self.register("WX")).filter(|_| self.has_window());
        let (second_map, x, y) = match in_window {
            Some(x) => (lcdc::SECOND_WINDOW_MAP, x, self.line - self.register("WY")),
            None => (
                lcdc::SECOND_BACKGROUND_MAP,
                column.wrapping_add(self.register("SCX")),
                self.line.wrapping_add(self.register("SCY")),
            ),
        };
        let map = MAPS[usize::from(self.enabled(second_map))];
        let number = usize::from(vram_byte(self.vram(), map + 32 * usize::from(y / 8) + usize::from(x / 8)));
        let tile = if number < 128 && !self.enabled(lcdc::UNSIGNED_TILES) { number + 256 } else { number };
        tile_colour(self.vram(), tile, x % 8, y % 8)
    }

    fn has_window(&self) -> bool {
        self.enabled(lcdc::WINDOW_ON)
            && self.line >= self.register("WY")
            && usize::from(self.register("WX")) < WIDTH + usize::from(WINDOW_LEFT)
    }

    fn row_of(&self, object: Object) -> u8 {
        self.line.wrapping_add(TOP).wrapping_sub(object.y)
    }

    fn height(&self) -> u8 {
        object_height(self.register("LCDC"))
    }

    fn enabled(&self, bit: u8) -> bool {
        self.register("LCDC") & bit != 0
    }

    fn register(&self, name: &str) -> u8 {
        self.scene.frame(self.frame).register(name) as u8
    }

    fn vram(&self) -> &[u8] {
        self.scene.region("vram").unwrap_or_default()
    }
}

#[cfg(test)]
impl Line<'_> {
    /// Mode 3 of a line with no objects, fine scroll or window.
    const BARE_MODE3_DOTS: u32 = 173;
    /// What every fetch costs, on top of any wait for the background fetcher.
    const FETCH_DOTS: u32 = 6;

    /// `None` on a line with the window, which the rule does not cover.
    pub fn mode3_dots(&self) -> Option<u32> {
        let fine = u32::from(self.register("SCX") % 8);
        let fetched = |x: &u32| *x < WIDTH as u32 + u32::from(LEFT) && self.enabled(lcdc::OBJECTS_ON);
        let xs = self.stored.iter().map(|(_, object)| u32::from(object.x)).filter(fetched);
        let mut places: Vec<u32> = xs.map(|x| if x == 0 { 0 } else { x + fine }).collect();
        places.sort_unstable();
        // Only the first object over each background tile has to wait for that tile's fetch.
        let waits: u32 = places.chunk_by(|a, b| a / 8 == b / 8).map(|tile| 5u32.saturating_sub(tile[0] % 8)).sum();
        (!self.has_window()).then_some(Self::BARE_MODE3_DOTS + fine + Self::FETCH_DOTS * places.len() as u32 + waits)
    }
}
