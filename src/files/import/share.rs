//! A scene as text for a link: its sprite table, its registers, and what the user painted by hand.
//! Graphics that came from files never go into one.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bench::scene::{FrameData, Scene};
use crate::package::Package;
use crate::packing;
use crate::packing::CRC32;

/// The largest table, of random bytes, takes about 750.
pub const LONGEST_PAYLOAD: usize = 4_000;
const LONGEST_UNPACKED: usize = 64 * 1024;
/// A painting travels in blocks of this many bytes, which is what one Capcom picture has in one ROM.
const BLOCK: usize = 64;
/// So many blocks, in hex, stay within [`LONGEST_UNPACKED`].
const MOST_BLOCKS: usize = 400;
const PALETTE: &str = "palette";
const DAMAGED: &str = "the scene in this link is damaged or cut short";

/// What a link carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    pub frame_data: FrameData,
    pub graphics: Graphics,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Graphics {
    BuiltIn,
    /// The blocks that differ from the built-in scene's, each as a region's name or "palette", a number, and hex.
    Painted(Vec<(String, usize, String)>),
    /// The receiver must supply the graphics that have this [`fingerprint`].
    Withheld(u32),
    /// Withheld by release 0.1, which did not say which they were.
    Unknown,
}

impl Graphics {
    pub fn is_withheld(&self) -> bool {
        matches!(self, Self::Withheld(_) | Self::Unknown)
    }
}

pub fn has_own_graphics(scene: &Scene, base: &Scene) -> bool {
    (&scene.regions, &scene.palette) != (&base.regions, &base.palette)
}

fn memories(scene: &Scene) -> impl Iterator<Item = (&str, &[u8])> {
    let regions = scene.regions.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    regions.chain([(PALETTE, scene.palette.as_flattened())])
}

/// Tells one set of graphics from another without giving them away.
pub fn fingerprint(scene: &Scene) -> u32 {
    let mut hasher = CRC32.digest();
    memories(scene).for_each(|(_, bytes)| hasher.update(bytes));
    hasher.finalize()
}

fn paint_block(scene: &mut Scene, (name, number, digits): &(String, usize, String)) -> Option<()> {
    let memory = match name.as_str() {
        PALETTE => scene.palette.as_flattened_mut(),
        _ => Arc::make_mut(scene.regions.get_mut(name)?).as_mut_slice(),
    };
    hex::decode_to_slice(digits, memory.chunks_mut(BLOCK).nth(*number)?).ok()
}

impl Shared {
    /// `base` is the built-in scene that the link names, and so the art that the receiver will have.
    pub fn of(scene: &Scene, frame: u32, base: &Scene) -> Self {
        let is_own = has_own_graphics(scene, base);
        let graphics = if is_own { Graphics::Withheld(fingerprint(scene)) } else { Graphics::BuiltIn };
        Self { frame_data: scene.frame(frame).clone(), graphics }
    }

    /// For a still scene whose graphics were changed only by hand. The changes go along if they fit.
    pub fn with_painting(scene: &Scene, base: &Scene) -> Self {
        let changed = memories(scene).zip(memories(base)).flat_map(|((name, own), (_, usual))| {
            let blocks =
                own.chunks(BLOCK).zip(usual.chunks(BLOCK)).enumerate().filter(|(_, (own, usual))| own != usual);
            blocks.map(move |(number, (own, _))| (name.to_string(), number, hex::encode(own)))
        });
        let blocks: Vec<_> = changed.take(MOST_BLOCKS + 1).collect();
        let may_fit = (1..=MOST_BLOCKS).contains(&blocks.len());
        Some(Self { frame_data: scene.frame(0).clone(), graphics: Graphics::Painted(blocks) })
            .filter(|painted| may_fit && painted.encode().len() <= LONGEST_PAYLOAD)
            .unwrap_or_else(|| Self::of(scene, 0, base))
    }

    /// The version, a dot, and zlib in URL-safe base 64 of: the graphics, the registers as JSON, a zero, the table.
    /// Version 1 gives the graphics as a flag byte, and version 2 as JSON and a zero.
    pub fn encode(&self) -> String {
        let (version, graphics) = match &self.graphics {
            Graphics::BuiltIn | Graphics::Unknown => (1, vec![u8::from(self.graphics.is_withheld())]),
            graphics => (2, [serde_json::to_vec(graphics).expect("plain data"), vec![0]].concat()),
        };
        let registers = serde_json::to_vec(&self.frame_data.registers).expect("plain data");
        let bytes = [&graphics[..], &registers, &[0], &self.frame_data.objects].concat();
        format!("{version}.{}", packing::to_link_text(&bytes))
    }

    pub fn decode(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST_PAYLOAD {
            return Err(format!("the scene in this link is longer than the limit of {LONGEST_PAYLOAD} characters"));
        }
        let (version, payload) = text.split_once('.').ok_or(DAMAGED)?;
        if !["1", "2"].contains(&version) {
            return Err(format!(
                "the scene in this link is in format version {version}; this release reads versions 1 and 2"
            ));
        }
        fn up_to_zero(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
            bytes.iter().position(|&byte| byte == 0).map(|end| (&bytes[..end], &bytes[end + 1..]))
        }
        let read = || -> Option<Self> {
            let bytes = packing::from_link_text(payload, LONGEST_UNPACKED)?;
            let (graphics, rest) = if version == "1" {
                let (flag, rest) = bytes.split_first()?;
                (if flag & 1 == 1 { Graphics::Unknown } else { Graphics::BuiltIn }, rest)
            } else {
                let (graphics, rest) = up_to_zero(&bytes)?;
                (serde_json::from_slice(graphics).ok()?, rest)
            };
            let (registers, objects) = up_to_zero(rest)?;
            let registers: BTreeMap<String, u32> = serde_json::from_slice(registers).ok()?;
            Some(Self { frame_data: FrameData { objects: objects.to_vec(), registers }, graphics })
        };
        read().ok_or_else(|| DAMAGED.into())
    }

    /// `base` with the link's table, registers and painting in place of its own.
    pub fn apply(&self, board: &Package, base: &Scene) -> Result<Scene, String> {
        let mut scene = base.clone();
        let objects = &mut scene.freeze(0).objects;
        if objects.len() != self.frame_data.objects.len() {
            return Err(format!(
                "the sprite table in this link has {} bytes, but this board's has {}",
                self.frame_data.objects.len(),
                objects.len()
            ));
        }
        objects.clone_from(&self.frame_data.objects);
        for (name, &value) in &self.frame_data.registers {
            scene.set_register(board.register(name, value)?, value);
        }
        if let Graphics::Painted(blocks) = &self.graphics {
            blocks.iter().try_for_each(|block| paint_block(&mut scene, block)).ok_or(DAMAGED)?;
        }
        Ok(scene)
    }
}
