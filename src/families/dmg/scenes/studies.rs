//! Still scenes that each show one thing.

use super::art::{Backdrop, LETTER_WIDTH};
use super::builder::{GROUND, SceneBuilder, USUAL_LCDC, WINDOW_LCDC, frame_data};
use crate::bench::scene::Scene;
use crate::families::dmg::format::attribute::{BEHIND, MIRROR_X, SECOND_PALETTE};
use crate::families::dmg::format::{Object, WIDTH, lcdc};

/// A figure, its column and line, and its attributes.
type Placed = (&'static str, i32, i32, u8);

/// An empty field with centred captions, each on its line.
fn field(captions: &[(&str, usize)]) -> Backdrop {
    let mut field = Backdrop::from_map("field");
    for &(text, line) in captions {
        field.write(text, (WIDTH - LETTER_WIDTH * text.len()) / 2, line, 2);
    }
    field
}

fn still(
    mut stage: SceneBuilder,
    figures: &[Placed],
    settings: &[(&str, u8)],
    opening: (u32, u32),
    about: &str,
) -> Scene {
    let place = |&(name, column, line, attributes): &Placed| stage.figure(name, column, line, attributes);
    let objects: Vec<Object> = figures.iter().flat_map(place).collect();
    stage.scene(about, vec![frame_data(&objects, settings)], opening)
}

pub fn one_sprite() -> Scene {
    let mut stage = SceneBuilder::new(&field(&[]));
    // Not the first entry, so that its number differs from its slot's.
    let objects: Vec<Object> = [vec![Object::default(); 5], stage.figure("duckling", 40, 40, 0)].concat();
    let about = "Entry 5 puts one sprite at Y = 56 and X = 48. When the pixel counter reaches 48, the pixel clock \
                 stops for 11 dots while the sprite's row is fetched.";
    stage.scene(about, vec![frame_data(&objects, &[])], (44, 145))
}

/// Numbered ducklings, the last half a body lower than the rest.
fn row_of_eleven(caption: &str, control: u8, opening: (u32, u32), about: &str) -> Scene {
    let mut field = field(&[(caption, 72)]);
    let column = |entry: usize| 8 + 12 * entry;
    for entry in 0..=10 {
        field.write(&entry.to_string(), column(entry) + 2 - 3 * (entry / 10), 56, 2);
    }
    let duckling = |entry: usize| ("duckling", column(entry) as i32, if entry == 10 { 44 } else { 40 }, 0);
    still(
        SceneBuilder::new(&field),
        &(0..=10).map(duckling).collect::<Vec<Placed>>(),
        &[("LCDC", control)],
        opening,
        about,
    )
}

pub fn eleven() -> Scene {
    let about = "Eleven sprites cover lines 44 to 47, but there are only ten slots, so the last sprite loses its \
                 head. Lower down it has the line to itself, and is drawn.";
    row_of_eleven("TEN SLOTS A LINE", USUAL_LCDC, (44, 23), about)
}

pub fn objects_off() -> Scene {
    let about = "Clearing bit 1 of LCDC has switched these eleven sprites off. The scan still fills the slots, but no \
                 slot can match, so nothing is fetched and mode 3 is as short as it can be.";
    row_of_eleven("LCDC BIT 1 IS CLEAR", USUAL_LCDC & !lcdc::OBJECTS_ON, (44, 102), about)
}

pub fn priority() -> Scene {
    let mut field = field(&[]);
    for (text, column, line) in
        [("SAME X", 18, 28), ("DIFFERENT X", 66, 28), ("FIRST", 21, 84), ("LEFTMOST WINS", 66, 84), ("WINS", 24, 92)]
    {
        field.write(text, column, line, 2);
    }
    let duckling = |column, line| ("duckling", column, line, 0);
    let apple = |column, line| ("apple", column, line, SECOND_PALETTE);
    let figures = [
        [duckling(32, 40), apple(32, 40), duckling(76, 40), apple(72, 40)],
        [apple(32, 64), duckling(32, 64), apple(76, 64), duckling(72, 64)],
    ];
    let about = "The sprite that is loaded first stays in front. On the left the sprites have the same X, and the \
                 earlier entry wins. On the right the smaller X wins, although its entry comes later.";
    still(SceneBuilder::new(&field), figures.as_flattened(), &[], (44, 143), about)
}

pub fn behind() -> Scene {
    let figures = [
        ("duck", 25, 64, BEHIND),
        ("duck", 132, 64, MIRROR_X),
        ("duckling", 12, GROUND - 8, BEHIND),
        ("apple", 72, 64, BEHIND | SECOND_PALETTE),
        ("duckling", 76, 64, 0),
    ];
    let about = "Attribute bit 7 puts the left duck behind the background, so it shows only over colour 0. The right \
                 duck is in front. An apple hidden in the mountain cuts a hole in a duckling.";
    still(SceneBuilder::new(&Backdrop::from_map("meadow")), &figures, &[], (70, 129), about)
}

pub fn x_zero() -> Scene {
    let mut field = field(&[]);
    let steps = [(0, 40), (4, 56), (8, 72)];
    for (x, line) in steps {
        field.write(&format!("X={x}"), 16, line as usize + 2, 2);
    }
    let about = "Three sprites stand at X = 0, 4 and 8. The first is wholly off the left edge, but it still takes a \
                 slot, and its fetch stops the pixel clock for 11 dots.";
    still(SceneBuilder::new(&field), &steps.map(|(x, line)| ("duckling", x - 8, line, 0)), &[], (44, 97), about)
}

pub fn x_a7() -> Scene {
    let mut field = field(&[]);
    let steps = [(0xA7, 40), (0xA4, 56), (0xA8, 72)];
    for (x, line) in steps {
        field.write(&format!("X={x:X}"), 124, line as usize + 2, 2);
    }
    let about = "The pixel counter stops at $A7, so a sprite at X = $A7 shows one column. Its slot holds $58, which \
                 is $A7 inverted. The sprite at X = $A8 gets a slot but is never fetched.";
    still(
        SceneBuilder::new(&field),
        &steps.map(|(x, line)| ("apple", x - 8, line, SECOND_PALETTE)),
        &[],
        (44, 253),
        about,
    )
}

pub fn lcd_on() -> Scene {
    let about = "This is the first frame after the LCD is switched on, when a real screen stays blank. Line 0 has no \
                 scan, so the top sprites lose their first row. In frame 1 they are whole.";
    let figures = [
        ("duckling", 40, 0, 0),
        ("apple", 56, 0, SECOND_PALETTE),
        ("duckling", 40, 16, 0),
        ("apple", 56, 16, SECOND_PALETTE),
    ];
    Scene {
        cold_start: true,
        ..still(SceneBuilder::new(&field(&[("NO SCAN ON LINE 0", 40)])), &figures, &[], (0, 82), about)
    }
}

pub fn window() -> Scene {
    let mut panel = Backdrop::from_map("status");
    for (text, line) in [("THE WINDOW", 8), ("WX=87", 40), ("WY=64", 50)] {
        panel.write(text, 12, line, 0);
    }
    let stage = SceneBuilder::new(&Backdrop::from_map("meadow")).with_window(&panel);
    let figures = [("duck", 72, GROUND - 16, 0), ("duckling", 56, GROUND - 8, 0), ("apple", 116, 86, 0)];
    let about = "The window covers the background from column 80 and line 64. The pixel clock stops for 6 dots where \
                 the window starts, and sprites cross its edge unchanged.";
    still(stage, &figures, &[("LCDC", WINDOW_LCDC), ("WX", 87), ("WY", 64)], (70, 177), about)
}

pub fn lineup() -> Scene {
    let figures: Vec<Placed> = (0..26).map(|entry| ("duckling", 6 * entry, 100, 0)).collect();
    let about = "Twenty-six sprites stand on the same lines, six pixels apart. The first ten get a slot. Where two \
                 overlap, the left one is in front.";
    // Scrolled so that they stand on the turf.
    still(SceneBuilder::new(&field(&[])), &figures, &[("SCY", 252)], (104, 23), about)
}
