//! How the Capcom boards keep their 256 colours: four bits each of red, green and blue.

use crate::bench::scene::Rgb;

pub const ENTRIES: usize = 256;
/// What each bit of one of Commando's PROMs adds to its gun, as MAME weighs the resistors.
const PROM_WEIGHTS: [u8; 4] = [14, 31, 67, 143];
/// MAME gives Ghosts'n Goblins sixteen even steps.
const RAM_WEIGHTS: [u8; 4] = [17, 34, 68, 136];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// Commando: the red PROM, then the green, then the blue.
    Proms,
    /// Ghosts'n Goblins: a page with red and green in each byte, then a page with blue in the high half.
    Ram,
}

impl Palette {
    /// The brightness, out of 255, for each value of a gun's four bits.
    pub fn levels(self) -> [u8; 16] {
        let weights = if self == Self::Proms { PROM_WEIGHTS } else { RAM_WEIGHTS };
        std::array::from_fn(|bits| (0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| weights[bit]).sum())
    }

    /// The bits that come nearest to a colour.
    fn bits(self, colour: Rgb) -> [u8; 3] {
        let levels = self.levels();
        colour.map(|wanted| (0..16).min_by_key(|&bits| levels[usize::from(bits)].abs_diff(wanted)).unwrap_or(0))
    }

    fn colour(self, bits: [u8; 3]) -> Rgb {
        let levels = self.levels();
        bits.map(|bits| levels[usize::from(bits & 15)])
    }

    /// The nearest colour that the board can show.
    pub fn rounded(self, colour: Rgb) -> Rgb {
        self.colour(self.bits(colour))
    }

    /// What the chips hold for these colours. Entries past the last are black.
    pub fn encode(self, colours: &[Rgb]) -> Vec<u8> {
        let entries: Vec<[u8; 3]> =
            (0..ENTRIES).map(|entry| self.bits(colours.get(entry).copied().unwrap_or_default())).collect();
        let pages: &[fn(&[u8; 3]) -> u8] = match self {
            Self::Proms => &[|bits| bits[0], |bits| bits[1], |bits| bits[2]],
            Self::Ram => &[|bits| bits[0] << 4 | bits[1], |bits| bits[2] << 4],
        };
        pages.iter().flat_map(|page| entries.iter().map(page)).collect()
    }

    /// The colours in a dump, which its length shows to be of the RAM or of the PROMs.
    pub fn read(bytes: &[u8]) -> Option<Vec<Rgb>> {
        let kind = [(Self::Ram, 2), (Self::Proms, 3)].into_iter().find(|(_, pages)| bytes.len() == pages * ENTRIES);
        kind.map(|(palette, _)| palette.decode(bytes))
    }

    /// The colours in all the pages that [`Self::encode`] gives.
    pub fn decode(self, bytes: &[u8]) -> Vec<Rgb> {
        let bits = |entry: usize| match self {
            Self::Proms => [0, 1, 2].map(|page| bytes[page * ENTRIES + entry]),
            Self::Ram => [bytes[entry] >> 4, bytes[entry], bytes[ENTRIES + entry] >> 4],
        };
        (0..ENTRIES).map(|entry| self.colour(bits(entry))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_goes_to_the_nearest_that_four_bits_can_make() {
        assert_eq!(Palette::Ram.rounded([0xB0, 0x08, 0xFF]), [0xAA, 0x00, 0xFF]);
        assert_eq!(Palette::Proms.rounded([0xB0, 0x08, 0x80]), [174, 14, 143]);
        let greys: Vec<Rgb> = (0..=255).map(|level| [level, !level, level / 2]).collect();
        for palette in [Palette::Proms, Palette::Ram] {
            let rounded: Vec<Rgb> = greys.iter().map(|&colour| palette.rounded(colour)).collect();
            assert_eq!(palette.decode(&palette.encode(&greys)), rounded);
        }
    }
}
