//! Still scenes that each show one thing.

use std::iter::repeat_n;

use super::art::colour::*;
use super::art::object;
use super::art::picture::*;
use super::game::{Game, facing_left};
use crate::bench::scene::Scene;
use crate::families::capcom::format::{Object, PICTURES};

fn soldier(index: i32, x: i32, y: i32) -> Object {
    object(SOLDIER, (index % 4) as u8, x, y)
}

pub fn one_sprite(game: Game) -> Scene {
    let objects = repeat_n(Object::PARKED, 5).chain([Object::from_bytes([0x23, 0x60, 0x64, 0x32])]);
    game.still(
        "Record 5 puts one soldier at X = 50, Y = 100. The board finds his top row on line 98, draws it on line 99 \
         and shows it on line 100.",
        (98, 10),
        objects,
    )
}

pub fn overlap(game: Game) -> Scene {
    let objects = (0..3).map(|index| soldier(index, 100 + 8 * index, 100 + 4 * index));
    game.still(
        "Three soldiers overlap. The first sprite to reach a pixel of the line buffer keeps that pixel, so record 0 \
         is in front.",
        (109, 28),
        objects,
    )
}

pub fn edges(game: Game) -> Scene {
    let about = "One soldier starts at X = −8 and one at X = 248. The ninth bit of the position counter cuts both off \
                 at the edge of the screen.";
    game.still(about, (107, 12), [soldier(0, -8, 100), soldier(1, 248, 100)])
}

pub fn mirrors(game: Game) -> Scene {
    let mirrored = |index: i32| Object {
        mirror_x: index & 1 == 1,
        mirror_y: index & 2 == 2,
        ..object(SOLDIER, GREEN, 64 + 32 * index, 100)
    };
    game.still(
        "Four sprites use the same picture: plain, mirrored in X, mirrored in Y, and mirrored in both.",
        (103, 28),
        (0..4).map(mirrored),
    )
}

pub fn crowded(game: Game) -> Scene {
    let objects = (0..25).map(|index| soldier(index, 8 + 9 * index, 100));
    game.still(
        "The sprite table has 25 soldiers on the same lines. There are only 24 slots, so the last is never drawn.",
        (98, 240),
        objects,
    )
}

pub fn empty_bank(game: Game) -> Scene {
    let unseen = (0..24).map(|index| Object { code: PICTURES + index as u16, ..soldier(index, 8 + 9 * index, 100) });
    let about = "Twenty-four sprites take their pictures from an empty ROM socket. They are invisible, but they fill \
                 every slot, so the soldier after them loses his top half.";
    game.still(about, (108, 240), unseen.chain([object(SOLDIER, GREEN, 120, 108)]))
}

pub fn lineup(game: Game) -> Scene {
    let objects = (0..26).map(|index| soldier(index, 6 * index, 100));
    game.still(
        "Twenty-six sprites stand on the same lines, six pixels apart. All three machines have this scene, so you can \
         compare them.",
        (98, 240),
        objects,
    )
}

pub fn beyond_96() -> Scene {
    let ghouls = (0..12).map(|index| object(GHOUL, (index % 4) as u8, 24 + 18 * index, 100));
    let about = "Records 90 to 101 each hold a ghoul. The board never looks past record 95, so only six appear.";
    Game::Gng.still(about, (98, 238), repeat_n(Object::PARKED, 90).chain(ghouls))
}

pub fn priority_tile() -> Scene {
    let objects = [object(KNIGHT, BLUE, 120, 176), facing_left(object(GHOUL, GREEN, 234, 176))];
    let about = "The knight's gravestone has its priority bit set, so it covers him. The ghoul's gravestone does \
                 not, so it stays behind the ghoul.";
    Game::Gng.still(about, (184, 268), objects)
}
