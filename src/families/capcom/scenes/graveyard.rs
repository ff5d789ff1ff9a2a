//! The Ghosts'n Goblins demonstration: a knight walks through a graveyard that scrolls past him.

use super::art::colour::*;
use super::art::object;
use super::art::picture::*;
use super::game::{Game, facing_left, swing};
use crate::bench::scene::Scene;
use crate::families::capcom::format::Object;

/// Once round the 512-pixel map, a pixel a frame.
const FRAMES: i32 = 512;
const GROUND: i32 = 176;

pub fn scene() -> Scene {
    let frames = (0..FRAMES).map(|frame| Game::Gng.frame(objects(frame), frame as u32)).collect();
    let about = "Sprites move over a scrolling background. Some gravestones have their priority bit set, so the \
                 sprites pass behind them.";
    Game::Gng.scene(about, (182, 44), frames)
}

fn objects(frame: i32) -> Vec<Object> {
    let beat = |offset: i32| ((frame + offset) / 8 % 2) as u16;
    let height_at =
        |frame: i32| if frame.rem_euclid(128) < 96 { GROUND } else { GROUND - swing(frame.rem_euclid(32), 64, 30) };
    let mut objects: Vec<Object> = vec![object(KNIGHT + beat(0), BLUE, 72, height_at(frame))];
    let thrown = (frame + 6) % 64;
    objects.push(object(DAGGER, BLUE, 86 + 3 * thrown, height_at(frame - thrown)));
    for (index, x) in (0..).zip([136, 170, 214, 290, 350, 420, 470]) {
        let ghoul = object(
            GHOUL + beat(4 * index),
            [GREEN, VIOLET, RED][index as usize % 3],
            x - frame + swing(frame + 40 * index, 256, 10),
            GROUND,
        );
        objects.push(facing_left(ghoul));
    }
    for (index, (x, y)) in (0..).zip([(150, 60), (176, 76), (222, 50), (40, 70), (330, 90), (430, 56)]) {
        objects.push(facing_left(object(
            BAT + beat(3 * index),
            VIOLET,
            x - 2 * frame,
            y + swing(frame + 20 * index, 64, 8),
        )));
    }
    for (index, (x, y)) in (0..).zip([(120, 128), (228, 140), (400, 120)]) {
        objects.push(facing_left(object(
            GHOST,
            BLUE,
            x - frame + swing(frame, 256, 30),
            y + swing(frame + 30 * index, 128, 10),
        )));
    }
    objects.extend([56, 300, 410].map(|x| object(TORCH + beat(x), BLUE, x - frame, GROUND)));
    objects
}
