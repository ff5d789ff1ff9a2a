//! The Game Boy's scenes.
//!
//! The one region is `vram`. A frame's objects are the 160 bytes of OAM.

mod art;
mod builder;
mod meadow;
mod studies;

use crate::bench::scene::Builtin;
use crate::families::programs::DEMONSTRATION;

pub const SCENES: &[Builtin] = &[
    Builtin { name: "meadow", title: "Meadow", build: meadow::meadow },
    Builtin { name: "one-sprite", title: "One sprite", build: studies::one_sprite },
    Builtin { name: "eleven", title: "Eleven on a line", build: studies::eleven },
    Builtin { name: "priority", title: "Equal and unequal X", build: studies::priority },
    Builtin { name: "behind", title: "Behind the background", build: studies::behind },
    Builtin { name: "x-zero", title: "X = 0", build: studies::x_zero },
    Builtin { name: "x-a7", title: "X = $A7", build: studies::x_a7 },
    Builtin { name: "objects-off", title: "Sprites disabled", build: studies::objects_off },
    Builtin { name: "lcd-on", title: "LCD just switched on", build: studies::lcd_on },
    Builtin { name: "window", title: "The window", build: studies::window },
    Builtin { name: "lineup", title: "Line-up of 26", build: studies::lineup },
    Builtin { name: DEMONSTRATION, title: "A running program", build: super::program::demonstration },
];
