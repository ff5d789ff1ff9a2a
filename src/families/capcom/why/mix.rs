//! From the mixer to the red, green and blue lines.

use crate::bench::scene::Rgb;
use crate::bench::{Layer, Picture, Session};
use crate::probe::why::RecordedLine;
use crate::probe::why::{Decision, PipelineStage};

const GUNS: [&str; 3] = ["RED0", "GREEN0", "BLUE0"];
const LAST_COLUMN: u32 = 255;

/// One line, as the monitor received it.
pub struct Mixer {
    pub scrolls: bool,
    first_sprite_colour: u8,
    shown: Picture,
    /// The scene's colour for each pixel's palette index.
    wanted: Vec<Rgb>,
}

impl Mixer {
    pub fn new(session: &Session, shown: &Picture) -> Self {
        let screen = session.rig.screen();
        Self {
            scrolls: screen.layers.contains(&Layer::Scroll),
            first_sprite_colour: screen.sprite_values.start,
            wanted: shown.pixels.iter().map(|&raw| session.rig.colour(session.scene(), Layer::Mixed, raw)).collect(),
            shown: shown.clone(),
        }
    }

    /// The palette index's top two bits are the mixer's choice of layer.
    pub fn shows_sprite(&self, x: u32) -> bool {
        self.shown.pixels[x as usize] & 0xC0 == self.first_sprite_colour
    }

    /// `half` is when the column leaves its line buffer.
    pub fn steps(&self, recorded: &RecordedLine, x: u32, half: u32, has_sprite: bool) -> [Decision; 2] {
        let choice = match (has_sprite, self.shows_sprite(x)) {
            (_, true) => "The mixer picks the sprite",
            (true, false) if self.scrolls && recorded.is_high("SCRWIN", half) => {
                "This tile has its priority bit set, so the mixer picks it over the sprite"
            }
            (true, false) => "The mixer picks another layer over the sprite",
            (false, false) => "With no sprite here, the mixer picks the background",
        };
        let text = format!("{choice}. The result is palette entry {}.", self.shown.pixels[x as usize]);
        [recorded.step(PipelineStage::Mix, recorded.logic("SEL0"), half + 1, text), self.colour(recorded, x, half + 3)]
    }

    fn colour(&self, recorded: &RecordedLine, x: u32, half: u32) -> Decision {
        let (colour, wanted) = (self.shown.colours[x as usize], self.wanted[x as usize]);
        let [found, should] = [colour, wanted].map(hex::encode_upper);
        let (gun, text) = match (0..3).find(|&gun| colour[gun] != wanted[gun]) {
            None => (0, format!("The palette puts that entry's colour, #{found}, on the red, green and blue lines.")),
            Some(gun) if self.scrolls && x == LAST_COLUMN && colour == Rgb::default() => {
                (gun, "Blanking has already switched the colour drivers off, so this last column is black.".into())
            }
            Some(gun) => {
                let text = format!("That entry should be #{should}, but the red, green and blue lines carry #{found}.");
                return recorded.anomaly(PipelineStage::Palette, recorded.logic(GUNS[gun]), half, text);
            }
        };
        recorded.step(PipelineStage::Palette, recorded.logic(GUNS[gun]), half, text)
    }
}
