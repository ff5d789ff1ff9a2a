//! What the monitor received.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::rig::Rig;
use super::screen::Layer;
use crate::bench::scene::{Rgb, Scene};
use crate::circuit::sim::Engine;

/// Raw values in the order that the beam draws them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub layer: Layer,
    pub width: usize,
    pub height: usize,
    #[serde(with = "serde_bytes")]
    pub pixels: Vec<u8>,
    /// What the red, green and blue lines carried for each pixel. Empty for a picture that did not come that way.
    #[serde(serialize_with = "write_colours", deserialize_with = "read_colours")]
    pub colours: Vec<Rgb>,
}

/// As one run of bytes, which is quick enough for every frame of play.
fn write_colours<S: Serializer>(colours: &[Rgb], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(colours.as_flattened())
}

fn read_colours<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Rgb>, D::Error> {
    Ok(serde_bytes::ByteBuf::deserialize(deserializer)?.as_chunks().0.to_vec())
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
    /// Reads the monitor's memories for a layer.
    pub fn read(rig: &dyn Rig, layer: Layer, engine: &dyn Engine) -> Self {
        let screen = rig.screen();
        let memory = rig.layer_memory(layer).map(|memory| engine.read_memory(memory)).unwrap_or_default();
        let raw: [u8; 256] = std::array::from_fn(|stored| rig.raw_value(layer, stored as u8));
        let rows: Vec<&[u8]> = memory.chunks(256).take(screen.lines.len()).map(|row| &row[..screen.width]).collect();
        let mut pixels: Vec<u8> = rows.concat();
        pixels.iter_mut().for_each(|pixel| *pixel = raw[usize::from(*pixel)]);
        let colours = if layer == Layer::Mixed { rig.received_colours(engine) } else { vec![] };
        Self { layer, width: screen.width, height: screen.lines.len(), pixels, colours }
    }

    pub fn rows(&self, rows: Range<usize>) -> Self {
        let span = rows.start * self.width..rows.end * self.width;
        let colours = self.colours.get(span.clone()).unwrap_or_default().to_vec();
        Self { height: rows.len(), pixels: self.pixels[span].to_vec(), colours, ..*self }
    }

    /// A pixel's raw value and colour, as one number to compare.
    pub fn dot(&self, index: usize) -> u32 {
        let [red, green, blue] = self.colours.get(index).copied().unwrap_or_default();
        u32::from_le_bytes([self.pixels[index], red, green, blue])
    }

    /// Four bytes a pixel, as a canvas or a PNG takes them.
    pub fn rgba(&self, rig: &dyn Rig, scene: &Scene) -> Vec<u8> {
        let opaque = |[red, green, blue]: Rgb| [red, green, blue, 255];
        let pixels: Vec<[u8; 4]> = if self.colours.is_empty() {
            let by_raw: Vec<[u8; 4]> = (0..=255).map(|raw| opaque(rig.colour(scene, self.layer, raw))).collect();
            self.pixels.iter().map(|&raw| by_raw[usize::from(raw)]).collect()
        } else {
            self.colours.iter().copied().map(opaque).collect()
        };
        pixels.into_flattened()
    }
}
