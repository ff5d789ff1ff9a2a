//! The text grids of `art/dmg`, and painting with them.

const FIGURES: &str = include_str!("../../../../art/dmg/figures.txt");
const SCENERY: &str = include_str!("../../../../art/dmg/scenery.txt");
const MAPS: &str = include_str!("../../../../art/dmg/maps.txt");
const LETTERS: &str = include_str!("../../../../art/dmg/letters.txt");

/// Pixels along each side of a tile map.
pub const SIDE: usize = 256;
pub const LETTER_WIDTH: usize = 6;

/// A line `= heading`, and the rows under it.
pub struct Grid {
    heading: &'static str,
    rows: Vec<&'static str>,
}

fn grids(file: &'static str) -> impl Iterator<Item = Grid> {
    file.split("\n= ").skip(1).map(|text| {
        let mut lines = text.lines().filter(|line| !line.is_empty());
        Grid { heading: lines.next().unwrap_or_default(), rows: lines.collect() }
    })
}

fn named(file: &'static str, name: &str) -> Grid {
    grids(file).find(|grid| grid.heading == name).unwrap_or_else(|| panic!("art/dmg has no {name}"))
}

pub fn figure(name: &str) -> Grid {
    named(FIGURES, name)
}

impl Grid {
    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.rows[0].len(), self.rows.len())
    }

    pub fn colour(&self, x: usize, y: usize) -> Option<u8> {
        b"o-+#".iter().position(|&mark| mark == self.rows[y].as_bytes()[x]).map(|colour| colour as u8)
    }

    /// Every column and row that is not a dot, with its character.
    fn marks(&self) -> impl Iterator<Item = (usize, usize, char)> {
        let all =
            self.rows.iter().enumerate().flat_map(|(y, row)| row.char_indices().map(move |(x, mark)| (x, y, mark)));
        all.filter(|&(.., mark)| mark != '.')
    }
}

/// A whole background, before it is cut into tiles.
pub struct Backdrop(Vec<[u8; SIDE]>);

impl Backdrop {
    pub fn from_map(name: &str) -> Self {
        let mut backdrop = Self(vec![[0; SIDE]; SIDE]);
        let pieces: Vec<Grid> = grids(SCENERY).collect();
        for (column, row, letter) in named(MAPS, name).marks() {
            let piece = pieces.iter().find(|piece| piece.heading.ends_with(letter)).expect("a letter of scenery.txt");
            for (x, y, _) in piece.marks() {
                backdrop.0[8 * row + y][(8 * column + x) % SIDE] = piece.colour(x, y).unwrap_or(0);
            }
        }
        backdrop
    }

    pub fn colour(&self, x: usize, y: usize) -> u8 {
        self.0[y][x]
    }

    /// Capitals, digits and `=`. Anything else leaves a space.
    pub fn write(&mut self, text: &str, left: usize, top: usize, colour: u8) {
        for strip in grids(LETTERS) {
            for (place, letter) in text.chars().enumerate() {
                let index = strip.heading.find(letter);
                for (x, y, _) in strip.marks().filter(|&(x, ..)| Some(x / LETTER_WIDTH) == index) {
                    self.0[top + y][left + place * LETTER_WIDTH + x % LETTER_WIDTH] = colour;
                }
            }
        }
    }
}
