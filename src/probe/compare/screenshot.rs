//! Which pixels of someone else's picture differ from ours, whatever its scale and palette.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::bench::{Picture, Screen};

/// Two of our colours this close in every gun may be one colour in another palette.
const ALIKE: u8 = 24;

type Colour = [u8; 4];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    pub width: usize,
    /// For each pixel, in the order that the beam draws them.
    pub differs: Vec<bool>,
    pub first_line: u32,
    /// The screenshot with one pixel for each of ours, in the same order.
    pub rgba: Vec<u8>,
}

impl Mismatch {
    /// `colours` is `ours` as the monitor shows it. The error is a clause about the screenshot.
    pub fn between(
        screen: &Screen,
        ours: &Picture,
        colours: &[u8],
        width: usize,
        shot: &[Colour],
    ) -> Result<Self, String> {
        let (columns, rows, height) = (ours.width, ours.height, shot.len() / width.max(1));
        let scale = |across: usize, down: usize| {
            (width.is_multiple_of(across) && height.is_multiple_of(down)).then(|| (width / across, height / down))
        };
        // A picture of a monitor on its side may have been turned either way, or not at all.
        let turns = [(0, scale(columns, rows)), (1, scale(rows, columns)), (3, scale(rows, columns))];
        let views = turns.into_iter().filter(|&(turn, _)| turn == 0 || screen.on_its_side);
        let compare = |(turn, scale): (u8, Option<(usize, usize)>)| {
            let (across, down) = scale?;
            let pixel = |index: usize| {
                let (x, y) = match (turn, index % columns, index / columns) {
                    (0, x, y) => (x, y),
                    (1, x, y) => (y, columns - 1 - x),
                    (_, x, y) => (rows - 1 - y, x),
                };
                let [red, green, blue, _] = shot[(y * down + down / 2) * width + x * across + across / 2];
                [red, green, blue, 255]
            };
            let theirs: Vec<Colour> = (0..columns * rows).map(pixel).collect();
            let differs = differences(ours, colours.as_chunks().0, &theirs);
            Some(Self { width: columns, differs, first_line: screen.lines.start, rgba: theirs.into_flattened() })
        };
        views.filter_map(compare).min_by_key(Self::count).ok_or_else(|| {
            format!(
                "is {width} × {height} pixels, which is no whole multiple of the board's {columns} × {rows}; save it \
                 with no border and no stretching"
            )
        })
    }

    pub fn count(&self) -> usize {
        self.differs.iter().filter(|&&differs| differs).count()
    }

    /// The column and the line of each pixel that differs.
    pub fn pixels(&self) -> impl Iterator<Item = (u32, u32)> {
        let indices = (0..self.differs.len()).filter(|&index| self.differs[index]);
        indices.map(|index| ((index % self.width) as u32, self.first_line + (index / self.width) as u32))
    }
}

/// Pairs each of our values with the colour that most often stands for it. A colour cannot stand for two that look
/// different, or a blank picture would match anything.
fn differences(ours: &Picture, colours: &[Colour], theirs: &[Colour]) -> Vec<bool> {
    let mut counts: BTreeMap<(u32, Colour, Colour), usize> = BTreeMap::new();
    (0..theirs.len())
        .for_each(|index| *counts.entry((ours.dot(index), colours[index], theirs[index])).or_default() += 1);
    let mut pairs: Vec<_> = counts.into_iter().collect();
    pairs.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let (mut meaning, mut owners) = (HashMap::<u32, Colour>::new(), HashMap::<Colour, Colour>::new());
    for ((value, own, theirs), _) in pairs {
        let is_alike = |owner: &Colour| owner.iter().zip(own).all(|(a, b)| a.abs_diff(b) <= ALIKE);
        if !meaning.contains_key(&value) && is_alike(owners.entry(theirs).or_insert(own)) {
            meaning.insert(value, theirs);
        }
    }
    let paired = Vec::from_iter((0..theirs.len()).map(|index| meaning.get(&ours.dot(index)) != Some(&theirs[index])));
    // If most of our colours are there in their places, the screenshot is in our palette and nothing need be guessed.
    let exact: Vec<bool> = colours.iter().zip(theirs).map(|(own, theirs)| own != theirs).collect();
    let [own, kept]: [HashSet<&Colour>; 2] =
        [colours.iter().collect(), colours.iter().zip(theirs).filter(|(a, b)| a == b).map(|(own, _)| own).collect()];
    if paired.contains(&true) && 4 * kept.len() > 3 * own.len() { exact } else { paired }
}
