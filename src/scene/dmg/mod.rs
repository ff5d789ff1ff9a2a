//! The Game Boy's scenes.

use super::Builtin;

pub const SCENES: &[Builtin] = &[];
