//! Changing a scene by hand: its records field by field, and its pictures pixel by pixel.

mod history;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use super::{Rgb, Scene};
use crate::circuit::parts::mask;
pub use history::History;

pub type Record = [u8; 4];

/// How a family of boards stores its sprites. Edits go to the first frame of a scene, which should be frozen.
pub struct Format {
    /// What its makers call a record, and several.
    pub nouns: (&'static str, &'static str),
    /// Always X, Y and the picture first.
    pub fields: &'static [Field],
    /// Records that the board looks at, and sprites that it can draw on a line.
    pub records: usize,
    pub per_line: usize,
    pub pictures: u16,
    /// The side of a picture, in pixels.
    pub side: usize,
    pub pens: u8,
    pub clear_pen: u8,
    /// A record that is off the picture.
    pub parked: Record,
    /// The X and Y of a sprite in the top left corner: column 0, line 0.
    pub origin: [i32; 2],
    pub region: &'static str,
    /// A pixel's bits in that region, lowest first: byte and bit.
    pub pixel_bits: fn(u16, usize, usize) -> Vec<(usize, usize)>,
    pub height: fn(&Scene) -> i32,
    /// The entry of the scene's palette for one of a sprite's pens.
    pub palette_entry: fn(&Scene, Record, u8) -> usize,
}

pub struct Field {
    pub name: &'static str,
    pub about: &'static str,
    /// Lowest first.
    pub runs: &'static [Run],
    /// The top bit counts negative.
    pub signed: bool,
}

/// Neighbouring bits of a record: their byte, the first bit, the count, and a word for them in a figure.
pub type Run = (usize, u8, u8, &'static str);

/// A sprite's place on the screen, in columns and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Bounds {
    /// A corner for a copy: to the right of this sprite or, if the screen ends there, to its left.
    pub fn beside(self, screen_width: i32) -> [i32; 2] {
        let left =
            if self.left + 2 * self.width <= screen_width { self.left + self.width } else { self.left - self.width };
        [left.clamp(0, screen_width - self.width), self.top]
    }
}

impl Field {
    pub const fn new(name: &'static str, runs: &'static [Run], about: &'static str) -> Self {
        Self { name, about, runs, signed: false }
    }

    pub fn bits(&self) -> impl Iterator<Item = (usize, u8)> {
        self.runs.iter().flat_map(|&(byte, first, count, _)| (first..first + count).map(move |bit| (byte, bit)))
    }

    pub fn range(&self) -> Range<i32> {
        let values = 1 << self.runs.iter().map(|run| run.2).sum::<u8>();
        if self.signed { -values / 2..values / 2 } else { 0..values }
    }

    pub fn read(&self, record: Record) -> i32 {
        let append = |high: i32, &(byte, first, count, _): &Run| {
            high << count | i32::from(record[byte] >> first & mask(count) as u8)
        };
        let raw: i32 = self.runs.iter().rev().fold(0, append);
        if raw < self.range().end { raw } else { raw - self.range().len() as i32 }
    }

    /// A typed value, or a sentence on what may be typed.
    pub fn parse(&self, typed: &str) -> Result<i32, String> {
        let range = self.range();
        let value = typed.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("{} takes a whole number from {} to {}.", self.name, range.start, range.end - 1))
    }

    /// The nearest value that fits is stored.
    pub fn written(&self, mut record: Record, value: i32) -> Record {
        let mut rest = value.clamp(self.range().start, self.range().end - 1);
        for &(byte, first, count, _) in self.runs {
            let ones = mask(count) as u8;
            record[byte] = record[byte] & !(ones << first) | (rest as u8 & ones) << first;
            rest >>= count;
        }
        record
    }
}

pub fn records(scene: &Scene) -> &[Record] {
    scene.frame(0).objects.as_chunks().0
}

pub fn records_mut(scene: &mut Scene) -> &mut [Record] {
    scene.frames[0].objects.as_chunks_mut().0
}

/// Every cell on the straight way from one to another, since a quick pointer reports only a few of them.
pub fn stroke(from: [i32; 2], to: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let span = [0, 1].map(|axis| to[axis] - from[axis]);
    let steps = span[0].abs().max(span[1].abs());
    (0..=steps).map(move |step| {
        let share = f64::from(step) / f64::from(steps.max(1));
        [0, 1].map(|axis| from[axis] + (f64::from(span[axis]) * share).round() as i32)
    })
}

/// Reads a pen from some places in a region: byte and bit, lowest pen bit first.
pub fn gather(region: &[u8], bits: &[(usize, usize)]) -> u8 {
    bits.iter().rev().fold(0, |pen, &(byte, bit)| pen << 1 | (region[byte] >> bit & 1))
}

/// Writes a pen to such places.
pub fn scatter(region: &mut [u8], bits: &[(usize, usize)], pen: u8) {
    for (index, &(byte, bit)) in bits.iter().enumerate() {
        region[byte] = region[byte] & !(1 << bit) | (pen >> index & 1) << bit;
    }
}

impl Format {
    /// The runs of one byte, most significant first, each as its word and its width. Gaps are called unused.
    pub fn layout(&self, byte: usize) -> Vec<(&'static str, u8)> {
        let runs = || self.fields.iter().flat_map(|field| field.runs).filter(|run| run.0 == byte);
        let word = |bit: u8| runs().find(|run| (run.1..run.1 + run.2).contains(&bit)).map_or("unused", |run| run.3);
        let words: Vec<&str> = (0..8).rev().map(word).collect();
        words.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u8)).collect()
    }

    /// The column and line of a sprite's top left pixel, with the screen the right way up.
    pub fn corner(&self, record: Record) -> [i32; 2] {
        [0, 1].map(|axis| self.fields[axis].read(record) - self.origin[axis])
    }

    pub fn with_corner(&self, record: Record, corner: [i32; 2]) -> Record {
        (0..2).fold(record, |record, axis| self.fields[axis].written(record, corner[axis] + self.origin[axis]))
    }

    pub fn picture(&self, record: Record) -> u16 {
        self.fields[2].read(record) as u16
    }

    pub fn with_picture(&self, record: Record, picture: u16) -> Record {
        self.fields[2].written(record, picture.into())
    }

    /// What one bit of a record does.
    pub fn explain_bit(&self, byte: usize, bit: u8) -> String {
        let found =
            self.fields.iter().find_map(|field| Some((field, field.bits().position(|place| place == (byte, bit))?)));
        match found {
            Some((field, _)) if field.range().len() == 2 => format!("{}. {}", field.name, field.about),
            Some((field, index)) => format!("{}, bit {index}. {}", field.name, field.about),
            None => "Unused. Nothing on this board reads it.".into(),
        }
    }

    pub fn bounds(&self, scene: &Scene, record: Record) -> Bounds {
        let (width, height) = (self.side as i32, (self.height)(scene));
        let [left, top] = self.corner(record);
        if scene.flip {
            Bounds { left: 256 - width - left, top: 256 - height - top, width, height }
        } else {
            Bounds { left, top, width, height }
        }
    }

    /// The record moved so that its top left corner is here on the screen.
    pub fn placed(&self, scene: &Scene, record: Record, corner: [i32; 2]) -> Record {
        let now = self.bounds(scene, record);
        let step = [corner[0] - now.left, corner[1] - now.top].map(|step| if scene.flip { -step } else { step });
        (0..2)
            .fold(record, |record, axis| self.fields[axis].written(record, self.fields[axis].read(record) + step[axis]))
    }

    /// Whether a record touches any of these lines, and so uses a slot there.
    pub fn touches(&self, scene: &Scene, record: Record, lines: &Range<u32>) -> bool {
        let Bounds { top, height, .. } = self.bounds(scene, record);
        top < lines.end as i32 && top + height > lines.start as i32
    }

    /// How many sprites the table asks for on each line.
    pub fn demand(&self, scene: &Scene, lines: Range<u32>) -> Vec<usize> {
        let table = &records(scene)[..self.records];
        lines
            .map(|line| table.iter().filter(|&&record| self.touches(scene, record, &(line..line + 1))).count())
            .collect()
    }

    /// Puts a record in the first place that the board reads and that is not in use on these lines, and says where.
    pub fn add(&self, scene: &mut Scene, record: Record, lines: &Range<u32>) -> Option<usize> {
        let free = records(scene)[..self.records].iter().position(|&record| !self.touches(scene, record, lines))?;
        records_mut(scene)[free] = record;
        Some(free)
    }

    pub fn pen(&self, scene: &Scene, picture: u16, x: usize, y: usize) -> u8 {
        match scene.region(self.region).filter(|_| picture < self.pictures) {
            Some(region) => gather(region, &(self.pixel_bits)(picture, x, y)),
            None => self.clear_pen,
        }
    }

    pub fn paint(&self, scene: &mut Scene, picture: u16, x: usize, y: usize, pen: u8) {
        if let Some(region) = scene.regions.get_mut(self.region).filter(|_| picture < self.pictures) {
            scatter(Arc::make_mut(region).as_mut_slice(), &(self.pixel_bits)(picture, x, y), pen);
        }
    }

    /// `None` for the clear pen.
    pub fn colour(&self, scene: &Scene, record: Record, pen: u8) -> Option<Rgb> {
        scene.palette.get((self.palette_entry)(scene, record, pen)).copied().filter(|_| pen != self.clear_pen)
    }

    /// Cuts an image into pictures, from the record's own onwards, in the nearest of the record's colours.
    /// Returns how many.
    pub fn paint_sheet(
        &self,
        scene: &mut Scene,
        record: Record,
        width: usize,
        rgba: &[[u8; 4]],
    ) -> Result<usize, String> {
        let (side, first, height) = (self.side, self.picture(record), rgba.len() / width);
        if !width.is_multiple_of(side) || !height.is_multiple_of(side) {
            return Err(format!("is {width} × {height} pixels; a sheet's sides must be multiples of {side}"));
        }
        let (count, room) = (rgba.len() / side / side, self.pictures.saturating_sub(first));
        if count > room.into() {
            return Err(format!("holds {count} pictures, but there is room for {room} from picture {first} on"));
        }
        let colours: Vec<(u8, Rgb)> =
            (0..self.pens).filter_map(|pen| Some((pen, self.colour(scene, record, pen)?))).collect();
        for (index, pixel) in rgba.iter().enumerate() {
            let distance = |(_, colour): &&(u8, Rgb)| -> u32 {
                colour.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
            };
            let pen = colours
                .iter()
                .filter(|_| pixel[3] >= 128)
                .min_by_key(distance)
                .map_or(self.clear_pen, |nearest| nearest.0);
            let (x, y) = (index % width, index / width);
            self.paint(scene, first + (y / side * (width / side) + x / side) as u16, x % side, y % side, pen);
        }
        Ok(count)
    }
}
