//! What the monitor received.

use serde::{Deserialize, Serialize};

use super::Rig;
use crate::scene::Scene;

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

/// Raw values in the order that the beam draws them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub layer: Layer,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub number: u32,
    /// One for each of the screen's layers, in the same order.
    pub pictures: Vec<Picture>,
    /// Whether the monitor got the sync pulses it needs. Without them the pictures mean nothing.
    pub in_sync: bool,
}

impl Frame {
    pub fn picture(&self, layer: Layer) -> Option<&Picture> {
        self.pictures.iter().find(|picture| picture.layer == layer)
    }
}

impl Picture {
    /// Reads the monitor's memory for a layer.
    pub fn from_memory(rig: &dyn Rig, layer: Layer, memory: &[u8]) -> Self {
        let screen = rig.screen();
        let raw: Vec<u8> = (0..=255).map(|stored| rig.raw_value(layer, stored)).collect();
        let rows = memory.chunks(256).take(screen.lines.len());
        let pixels = rows.flat_map(|row| &row[..screen.width]).map(|&stored| raw[usize::from(stored)]).collect();
        Self { layer, width: screen.width, height: screen.lines.len(), pixels }
    }

    /// Four bytes a pixel, as a canvas or a PNG takes them.
    pub fn rgba(&self, rig: &dyn Rig, scene: &Scene) -> Vec<u8> {
        let colours: Vec<[u8; 4]> =
            (0..=255).map(|raw| rig.colour(scene, self.layer, raw)).map(|[r, g, b]| [r, g, b, 255]).collect();
        self.pixels.iter().map(|&raw| colours[usize::from(raw)]).collect::<Vec<[u8; 4]>>().into_flattened()
    }
}
