//! The kind of picture that a board makes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    Sprites,
    Scroll,
    Mixed,
}

impl Layer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sprites => "sprites",
            Self::Scroll => "scroll",
            Self::Mixed => "mixed",
        }
    }
}

/// The picture that a board makes, and how it is presented. A board with no monitor has no layers.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub width: usize,
    /// The lines that are seen, on the scale of links.
    pub lines: Range<u32>,
    /// What can be viewed. The first is what the monitor shows.
    pub layers: &'static [Layer],
    /// The cabinet's monitor is turned a quarter turn anticlockwise.
    pub on_its_side: bool,
    pub can_flip: bool,
    /// The values of the first layer that only a sprite can give. Empty if a value does not tell.
    pub sprite_values: Range<u8>,
    /// Bytes in the object table.
    pub table_bytes: usize,
    /// The registers a scene may set, each with its largest value.
    pub registers: &'static [(&'static str, u32)],
}

impl Screen {
    pub fn has_picture(&self) -> bool {
        !self.layers.is_empty()
    }

    /// The layer that answers a request. Where there is only one picture, the sprites are in it.
    pub fn layer(&self, asked: Layer) -> Result<Layer, String> {
        match self.layers {
            layers if layers.contains(&asked) => Ok(asked),
            [only] if asked == Layer::Sprites => Ok(*only),
            _ => Err(format!("this board has no {} layer", asked.name())),
        }
    }
}
