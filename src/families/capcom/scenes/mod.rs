//! The Capcom boards' scenes.
//!
//! Regions: `sprites` (six ROMs: banks 0 to 2 of pen bits 0-1, then of pen bits 2-3), and on
//! Ghosts'n Goblins `tiles` (six ROMs: two for pen bit 2, two for bit 1, two for bit 0) and `map`.
//! Registers, there only: `SCROLLX` and `SCROLLY`.

mod art;
mod game;
mod graveyard;
mod skirmish;
mod studies;

use crate::bench::scene::Builtin;
use game::Game::{Commando, Gng};

/// A board's own scenes around the studies that both boards share.
macro_rules! scenes {
    ($game:expr, $demonstration:expr $(, $own:expr)*) => {
        &[
            $demonstration,
            Builtin { name: "one-sprite", title: "One sprite", build: || studies::one_sprite($game) },
            Builtin { name: "overlap", title: "Overlap", build: || studies::overlap($game) },
            Builtin { name: "edges", title: "Both edges", build: || studies::edges($game) },
            Builtin { name: "mirrors", title: "Mirrors", build: || studies::mirrors($game) },
            Builtin { name: "crowded", title: "25 on a line", build: || studies::crowded($game) },
            Builtin { name: "bank-3", title: "The empty fourth bank", build: || studies::empty_bank($game) },
            $($own,)*
            Builtin { name: "lineup", title: "Line-up of 26", build: || studies::lineup($game) },
        ]
    };
}

pub const COMMANDO_SCENES: &[Builtin] =
    scenes!(Commando, Builtin { name: "skirmish", title: "Skirmish", build: skirmish::scene });

pub const GNG_SCENES: &[Builtin] = scenes!(
    Gng,
    Builtin { name: "graveyard", title: "Graveyard", build: graveyard::scene },
    Builtin { name: "beyond-96", title: "Records beyond 96", build: studies::beyond_96 },
    Builtin { name: "priority-tile", title: "Behind a priority tile", build: studies::priority_tile }
);
