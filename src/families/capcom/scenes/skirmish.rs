//! Commando's demonstration: a patrol seen from above. It advances along the scan lines, which is
//! up the screen once the monitor is turned as in the cabinet.

use super::art::colour::*;
use super::art::object;
use super::art::picture::*;
use super::game::{Game, facing_left, swing};
use crate::bench::scene::Scene;
use crate::families::capcom::format::Object;

/// The ground moves a pixel a frame, and X has 512 values.
const FRAMES: i32 = 512;

pub fn scene() -> Scene {
    let frames = (0..FRAMES).map(|frame| Game::Commando.frame(objects(frame), 0)).collect();
    Game::Commando.scene(
        "A patrol is under fire. Every soldier, shot and tree is a sprite, and the scene has no background.",
        (118, 44),
        frames,
    )
}

/// Front to back, as the table wants them.
fn objects(frame: i32) -> Vec<Object> {
    let stride = |offset: i32| WALKER + [0, 1, 2, 1][((frame + offset) / 8 % 4) as usize];
    let mut objects: Vec<Object> = vec![];

    for (x, y) in [(10, 20), (196, 24), (96, 204), (226, 200), (330, 30), (420, 196), (300, 190), (470, 40)] {
        objects.extend(block(PALM, GREEN, [2, 2], [x - frame, y], false));
    }
    for (offset, y) in [(50, 72), (18, 160)] {
        let age = (frame + offset) % 64;
        objects.push(match age {
            ..32 => object(GRENADE, GREEN, 64 + 3 * age, y + swing(age, 64, -12)),
            _ => object(BLAST + (age / 8 - 4) as u16, BLUE, 192 - age, y),
        });
    }
    for (index, (x, y)) in (0..).zip([(56, 114), (34, 78), (30, 150)]) {
        let y_at = |frame: i32| y + swing(frame + 128 * index, 256, 12);
        objects.push(object(stride(8 * index), BLUE, x, y_at(frame)));
        for age in [(frame + 20 * index + 8) % 64, (frame + 20 * index + 40) % 64] {
            objects.push(object(SHOT, BLUE, x + 14 + 3 * age, y_at(frame - age)));
        }
    }
    for (index, (x, y)) in
        (0..).zip([(150, 118), (214, 140), (136, 58), (232, 66), (350, 100), (380, 150), (440, 84), (480, 128)])
    {
        let (x, y) = (x - frame, y + swing(frame + 64 * index, 128, 6));
        objects.push(facing_left(object(stride(4 * index), RED, x, y)));
        if index % 2 == 1 {
            objects.push(facing_left(object(SHOT, RED, x - 14 - 2 * ((frame + 8 * index) % 32), y)));
        }
    }
    objects.extend(block(TANK, RED, [2, 2], [196 - frame, 94], true));
    objects.extend(block(TANK, VIOLET, [2, 2], [460 - 2 * frame, 160], true));
    objects.extend(block(JEEP, BLUE, [2, 1], [20 + swing(frame, 512, 24), 184], false));
    let litter = [
        (SANDBAGS, 196, 132),
        (SANDBAGS, 196, 146),
        (SANDBAGS, 120, 52),
        (SANDBAGS, 364, 146),
        (CRATE, 236, 156),
        (CRATE, 400, 60),
        (ROCK, 84, 30),
        (ROCK, 170, 196),
        (ROCK, 290, 76),
        (BUSH, 60, 212),
        (BUSH, 150, 22),
        (BUSH, 380, 214),
        (BUSH, 270, 24),
    ];
    objects.extend(litter.map(|(picture, x, y)| object(picture, GREEN, x - frame, y)));
    objects
}

/// A figure several sprites wide and high. Mirroring it swaps its columns too.
fn block(
    first: u16,
    colour: u8,
    [columns, rows]: [i32; 2],
    [x, y]: [i32; 2],
    mirror_x: bool,
) -> impl Iterator<Item = Object> {
    (0..columns * rows).map(move |index| {
        let column = if mirror_x { columns - 1 - index % columns } else { index % columns };
        Object { mirror_x, ..object(first + index as u16, colour, x + 16 * column, y + 16 * (index / columns)) }
    })
}
