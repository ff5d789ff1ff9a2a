//! The animated demonstration: a duck leads her brood through a scrolling meadow.

use super::art::Backdrop;
use super::builder::{GROUND, SceneBuilder, WINDOW_LCDC, frame_data};
use crate::bench::scene::{FrameData, Scene};
use crate::families::dmg::format::Object;
use crate::families::dmg::format::attribute::{BEHIND, MIRROR_X, SECOND_PALETTE};

/// The background moves a pixel a frame, so this is once round it.
const FRAMES: i32 = 256;
const STATUS_LINE: u8 = 128;

pub fn meadow() -> Scene {
    let mut status = Backdrop::from_map("status");
    status.write("MEADOW 1", 6, 6, 0);
    status.write("DUCKLINGS 5", 89, 6, 1);
    let mut stage = SceneBuilder::new(&Backdrop::from_map("meadow")).with_window(&status);
    let frame = |frame: i32| -> FrameData {
        frame_data(
            &cast(&mut stage, frame),
            &[("LCDC", WINDOW_LCDC), ("SCX", frame as u8), ("WX", 7), ("WY", STATUS_LINE)],
        )
    };
    let frames: Vec<FrameData> = (0..FRAMES).map(frame).collect();
    let about = "A duck leads her ducklings over a scrolling background, and the window makes a status bar. The lines \
                 through the ducklings come close to the limit of ten sprites.";
    stage.scene(about, frames, (100, 173))
}

fn cast(stage: &mut SceneBuilder, frame: i32) -> Vec<Object> {
    let pose = |poses: [&'static str; 2], frames: i32, lead: i32| poses[((frame / frames + lead) % 2) as usize];
    let snail: i32 = 30 - frame;
    // Each walker hops over the snail as it passes beneath.
    let hop = |centre: i32| {
        let distance = (snail + 8 - centre + 128).rem_euclid(256) - 128;
        (14 - distance * distance / 24).max(0)
    };
    let sway = |period: i32, lead: i32| ((frame + lead) % period - period / 2).abs() / 4;

    let mut objects = stage.figure(pose(["duck", "duck-stepping"], 8, 0), 92, GROUND - 16 - hop(100), 0);
    for place in 0..5 {
        let column = 80 - 11 * place;
        let name = pose(["duckling", "duckling-stepping"], 4, place);
        objects.extend(stage.figure(name, column, GROUND - 8 - hop(column + 4), 0));
    }
    objects.extend(stage.figure("snail", snail, GROUND - 8, SECOND_PALETTE));
    for (start, line, attributes) in
        [(112, 22, SECOND_PALETTE), (134, 30, SECOND_PALETTE), (56, 54, SECOND_PALETTE | BEHIND)]
    {
        let name = pose(["bird", "bird-gliding"], 8, start / 2);
        objects.extend(stage.figure(name, start - 2 * frame, line + sway(32, start), attributes));
    }
    for (column, line) in [(6, 72), (17, 65), (151, 69)] {
        objects.extend(stage.figure("apple", column - frame, line, 0));
    }
    objects.extend(stage.figure(
        pose(["bee", "bee-beating"], 2, 0),
        60 + 2 * sway(128, 40),
        34 + sway(64, 0),
        MIRROR_X,
    ));
    objects
}
