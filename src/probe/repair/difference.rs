//! Where two pictures differ.

use crate::bench::Picture;

const CHANGED: [u8; 4] = [0xFF, 0xD5, 0x4A, 0xFF];
const PLAIN: [u8; 4] = [0x10, 0x13, 0x18, 0xFF];
/// The healthy picture's outlines, so that a change can be placed.
const OUTLINE: [u8; 4] = [0x32, 0x39, 0x43, 0xFF];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
    /// How many differ.
    pub pixels: usize,
}

impl Difference {
    pub fn between(healthy: &Picture, faulty: &Picture) -> Self {
        let colour = |index: usize| match healthy.pixels.get(index + 1) {
            _ if healthy.dot(index) != faulty.dot(index) => CHANGED,
            Some(&next) if next != healthy.pixels[index] => OUTLINE,
            _ => PLAIN,
        };
        let colours: Vec<[u8; 4]> = (0..healthy.pixels.len().min(faulty.pixels.len())).map(colour).collect();
        let pixels = colours.iter().filter(|&&colour| colour == CHANGED).count();
        Self { width: healthy.width, height: healthy.height, rgba: colours.into_flattened(), pixels }
    }
}
