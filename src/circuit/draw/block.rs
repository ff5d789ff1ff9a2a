//! A captioned part of a sheet.

use std::ops::Range;

use super::geometry::{Rect, Side};
use super::text::{Style, Text};
use crate::circuit::netlist::layout::{Caption, Reading};
use crate::circuit::netlist::{Board, NetId};

/// A reading's number fits a `u32`.
const WIDEST_READING: usize = 32;

#[derive(Clone)]
pub struct Block {
    pub outline: Option<Rect>,
    /// The heading, if it has one, and the lines of its note.
    pub texts: Vec<Text>,
    /// What it shows when it is closed, if it can be, with the nets of each.
    pub readings: Option<Vec<(Reading, Vec<NetId>)>>,
}

pub fn nets_of_reading(board: &Board, reading: &Reading) -> Result<Vec<NetId>, String> {
    let nets = board.bus(&reading.nets)?;
    if !(1..=WIDEST_READING).contains(&nets.len()) {
        return Err(format!("a reading takes 1 to {WIDEST_READING} nets, not {}", nets.len()));
    }
    Ok(nets)
}

impl Block {
    pub fn new(board: &Board, caption: &Caption) -> Self {
        let [x, y] = caption.at.map(|coordinate| coordinate as f32);
        // Half a step off the grid, so that no wire can run along it.
        let outline = caption.size.map(|[width, height]| {
            Rect::between([x - 0.5, y - 0.5], [x + width as f32 - 0.5, y + height as f32 - 0.5])
        });
        let room = outline.map_or(f32::MAX, |outline| (outline.width - 1.6).max(1.0));
        let (heading, notes) = caption.text.split_once('\n').unwrap_or((&caption.text, ""));
        let line = |words: &str, style: Style, size: f32, down: f32| {
            Text::centred(words, style, size, [x + 0.3, y + down]).towards(Side::Right).shrunk_to(room)
        };
        let mut texts: Vec<Text> = vec![];
        texts.extend((!heading.is_empty()).then(|| line(heading, Style::Heading, 1.3, 1.2)));
        let first_note = if heading.is_empty() { 0.7 } else { 2.5 };
        texts.extend(
            notes.lines().zip(0u16..).map(|(note, row)| line(note, Style::Note, 0.8, first_note + f32::from(row))),
        );
        let wired = |reading: &Reading| Some((reading.clone(), nets_of_reading(board, reading).ok()?));
        let readings = caption.readings.as_ref().map(|readings| readings.iter().filter_map(wired).collect());
        Self { outline, texts, readings }
    }

    pub fn heading(&self) -> Option<&str> {
        self.texts.first().filter(|text| text.style == Style::Heading).map(|text| text.words.as_str())
    }

    /// Its outline or, without one, its words.
    pub fn area(&self) -> Option<Rect> {
        self.outline.or_else(|| Rect::around(self.texts.iter().map(Text::bounds)))
    }

    /// Some of its readings in words, given the number on any nets.
    pub fn read(&self, which: Range<usize>, word: impl Fn(&[NetId]) -> u32) -> String {
        let number =
            |(reading, nets): &(Reading, Vec<NetId>)| word(nets) ^ if reading.inverted { all_ones(nets) } else { 0 };
        let mut readings = self.readings.iter().flatten();
        match readings.find_map(|wired| wired.0.means.get(&number(wired).to_string())) {
            Some(meaning) if which.start == 0 => meaning.clone(),
            Some(_) => String::new(),
            None => self.phrase(which, number),
        }
    }

    /// The widest that [`Self::read`] can give.
    pub fn widest_readings(&self, which: Range<usize>) -> String {
        let meanings = self.readings.iter().flatten().flat_map(|(reading, _)| reading.means.values().cloned());
        let numbers = self.phrase(which.clone(), |(_, nets)| all_ones(nets));
        let width = |words: &String| Style::Reading.width(words, 1.0);
        meanings.filter(|_| which.start == 0).fold(numbers, |a, b| if width(&b) > width(&a) { b } else { a })
    }

    fn phrase(&self, which: Range<usize>, number: impl Fn(&(Reading, Vec<NetId>)) -> u32) -> String {
        let readings = self.readings.iter().flat_map(|readings| &readings[which.clone()]);
        readings.map(|wired| format!("{} {}", wired.0.label, number(wired))).collect::<Vec<String>>().join(", ")
    }
}

fn all_ones(nets: &[NetId]) -> u32 {
    u32::MAX >> (WIDEST_READING - nets.len())
}
