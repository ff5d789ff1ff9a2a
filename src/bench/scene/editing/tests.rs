//! Edits, checked against the formats that the boards read.

use super::*;
use crate::families::capcom::format::{Object, sprite_pen};
use crate::families::dmg::format::tile_colour;
use crate::testing::{format_of, named_scene, plain_scene};

#[test]
fn fields_are_the_bits_that_the_board_reads() {
    let format = format_of("gng");
    let record = format
        .fields
        .iter()
        .zip([-8, 100, 0x2A5, 3, 1, 0])
        .fold([0; 4], |record, (field, value)| field.written(record, value));
    assert_eq!(
        Object::from_bytes(record),
        Object { code: 0x2A5, colour: 3, mirror_x: true, mirror_y: false, x: -8, y: 100 }
    );
    assert_eq!(format.fields[0].read(record), -8);
    assert_eq!(format.fields[0].read(format.fields[0].written(record, 900)), 255);
    assert!(format.explain_bit(1, 0).starts_with("X, bit 8") && format.explain_bit(1, 1).starts_with("Unused"));
}

#[test]
fn an_object_goes_where_it_is_put() {
    for (board, flip) in [("commando", false), ("gng", true), ("dmg", false)] {
        let (format, scene) = (format_of(board), Scene { flip, ..plain_scene(board) });
        let Bounds { left, top, .. } = format.bounds(&scene, format.placed(&scene, records(&scene)[5], [-3, 70]));
        assert_eq!((left, top), (-3, 70), "{board}");
    }
}

#[test]
fn the_gauge_counts_what_the_table_asks_for() {
    let mut scene = named_scene("commando", Some("crowded"));
    let (format, first) = (format_of("gng"), records(&scene)[0]);
    assert_eq!(format.demand(&scene, 99..101), [0, 25]);
    assert_eq!(format.add(&mut scene, first, &(16..240)), Some(25));
    assert_eq!(format.demand(&scene, 115..117), [26, 0]);
}

#[test]
fn an_added_sprite_is_one_that_the_board_draws() {
    let (format, mut scene) = (format_of("gng"), plain_scene("gng"));
    let record = records(&scene)[5];
    let added: Vec<usize> = std::iter::from_fn(|| format.add(&mut scene, record, &(16..240))).collect();
    assert_eq!((added.len(), added.last(), records(&scene).len()), (95, Some(&95), 128));

    let beside = |left| Bounds { left, top: 50, width: 16, height: 16 }.beside(256)[0];
    assert_eq!([-100, 0, 224, 225, 255].map(beside), [0, 16, 240, 209, 239]);
}

#[test]
fn a_field_refuses_what_it_cannot_hold() {
    let x = &format_of("gng").fields[0];
    assert_eq!(x.parse("-256"), Ok(-256));
    for typed in ["256", "", "1.5"] {
        assert_eq!(x.parse(typed).unwrap_err(), "X takes a whole number from -256 to 255.");
    }
}

#[test]
fn a_quick_stroke_has_no_gaps() {
    assert_eq!(stroke([3, 3], [3, 3]).collect::<Vec<_>>(), [[3, 3]]);
    assert_eq!(stroke([2, 0], [1, 3]).collect::<Vec<_>>(), [[2, 0], [2, 1], [1, 2], [1, 3]]);
}

#[test]
fn a_sheet_is_cut_into_pictures_in_the_nearest_colours() {
    let (format, mut scene) = (format_of("gng"), plain_scene("gng"));
    let record = records(&scene)[5];
    let mut rgba = vec![[0; 4]; 32 * 16];
    rgba[2 * 32 + 17] = [250, 252, 255, 255];
    assert_eq!(format.paint_sheet(&mut scene, record, 32, &rgba), Ok(2));
    assert_eq!([0x123, 0x124].map(|code| sprite_pen(scene.region("sprites").unwrap(), code, 1, 2)), [15, 8]);
    assert!(format.paint_sheet(&mut scene, record, 8, &rgba).unwrap_err().contains("multiples of 16"));
    assert!(
        format.paint_sheet(&mut scene, format.with_picture(record, 767), 32, &rgba).unwrap_err().contains("room for 1")
    );

    let mut scene = plain_scene("dmg");
    format_of("dmg").paint(&mut scene, 200, 1, 2, 2);
    assert_eq!(tile_colour(scene.region("vram").unwrap(), 200, 1, 2), 2);
}

#[test]
fn history_goes_back_and_forward_and_a_change_ends_the_future() {
    let mut history = History::default();
    history.remember(1);
    history.remember(2);
    assert_eq!(
        [history.travel(false, 3), history.travel(true, 2), history.travel(true, 3), history.travel(false, 3)],
        [Some(2), Some(3), None, Some(2)]
    );
    history.remember(2);
    assert!(history.can_travel(false) && !history.can_travel(true));
}
