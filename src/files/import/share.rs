//! A scene's object table and registers as text for a link. Graphics and dumps never go into one.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::set_register;
use crate::netlist::Board;
use crate::scene::{Cue, Scene};

/// The largest table, of random bytes, takes about 750.
pub const LONGEST_PAYLOAD: usize = 4_000;
const VERSION: &str = "1";

/// What a link carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    pub cue: Cue,
    /// The sender had graphics of their own, which the receiver must supply.
    pub own_graphics: bool,
}

pub fn has_own_graphics(scene: &Scene, base: &Scene) -> bool {
    (&scene.regions, &scene.palette) != (&base.regions, &base.palette)
}

impl Shared {
    /// `base` is the built-in scene that the link names, and so the art that the receiver will have.
    pub fn of(scene: &Scene, frame: u32, base: &Scene) -> Self {
        Self { cue: scene.cue(frame).clone(), own_graphics: has_own_graphics(scene, base) }
    }

    /// The version, a dot, and then zlib in URL-safe base 64 of: a flag byte, the registers as JSON, a zero, the table.
    pub fn encode(&self) -> String {
        let registers = serde_json::to_vec(&self.cue.registers).expect("plain data");
        let bytes = [&[u8::from(self.own_graphics)], &registers[..], &[0], &self.cue.objects].concat();
        format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 9)))
    }

    pub fn decode(text: &str) -> Result<Self, String> {
        const DAMAGED: &str = "the scene in this link is damaged or cut short";
        if text.len() > LONGEST_PAYLOAD {
            return Err(format!("the scene in this link is longer than the limit of {LONGEST_PAYLOAD} characters"));
        }
        let (version, payload) = text.split_once('.').ok_or(DAMAGED)?;
        if version != VERSION {
            return Err(format!(
                "the scene in this link is in format version {version}; this release reads version {VERSION}"
            ));
        }
        let read = || -> Option<Self> {
            let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(
                &URL_SAFE_NO_PAD.decode(payload).ok()?,
                LONGEST_PAYLOAD,
            )
            .ok()?;
            let (&flag, rest) = bytes.split_first()?;
            let end = rest.iter().position(|&byte| byte == 0)?;
            let registers: BTreeMap<String, u32> = serde_json::from_slice(&rest[..end]).ok()?;
            Some(Self { cue: Cue { objects: rest[end + 1..].to_vec(), registers }, own_graphics: flag & 1 == 1 })
        };
        read().ok_or_else(|| DAMAGED.into())
    }

    /// `base` with the link's table and registers in place of its own.
    pub fn apply(&self, board: &Board, base: &Scene) -> Result<Scene, String> {
        let mut scene = base.clone();
        let objects = &mut scene.freeze(0).objects;
        if objects.len() != self.cue.objects.len() {
            return Err(format!(
                "the object table in this link has {} bytes, but this board's has {}",
                self.cue.objects.len(),
                objects.len()
            ));
        }
        objects.clone_from(&self.cue.objects);
        self.cue.registers.iter().try_for_each(|(name, value)| set_register(board, &mut scene, name, *value))?;
        Ok(scene)
    }
}
