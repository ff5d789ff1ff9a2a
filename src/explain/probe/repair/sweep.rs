//! Kills chips one at a time. Nothing may hang or panic, and the manual lists exactly those whose
//! death changes no picture.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::bench::{Frame, Halt, Layer, Session};
use crate::explain::probe::testing::{board, scene};
use crate::explain::probe::why::Enquiry;
use crate::netlist::ChipId;
use crate::scene::{Scene, builtins};
use crate::sim::Fault;

const MANUAL: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/probing.md"));
const CELLS_SAMPLED: usize = 30;

/// The chips in the manual's table for a board: rows of board, chip and reason.
fn listed(id: &str) -> BTreeSet<String> {
    let rows =
        MANUAL.lines().map(|line| line.split('|').map(|cell| cell.trim().trim_matches('`')).collect::<Vec<&str>>());
    rows.filter_map(|row| match row[..] {
        ["", board, chip, reason, ""] if board == id && !reason.is_empty() => Some(chip.into()),
        _ => None,
    })
    .collect()
}

/// Every built-in scene, and then each flipped.
fn scenes(id: &str, can_flip: bool) -> Vec<Arc<Scene>> {
    let flips = [false, true].into_iter().filter(|&flip| can_flip || !flip);
    builtins(id)
        .iter()
        .flat_map(|builtin| flips.clone().map(|flip| Arc::new(Scene { flip, ..scene(id, builtin.name) })))
        .collect()
}

fn harmless(id: &str, chips: impl Iterator<Item = ChipId>) -> BTreeSet<String> {
    let board = board(id);
    let mut healthy = Session::new(board, Arc::new(scene(id, "")), &[]).unwrap();
    let scenes = scenes(id, healthy.rig.screen().can_flip);
    let frame_of =
        |session: &mut Session, scene: &Arc<Scene>| session.set_scene(scene.clone()).and_then(|()| session.frame(0));
    let expected: Vec<Frame> = scenes.iter().map(|scene| frame_of(&mut healthy, scene).unwrap()).collect();
    let changes_nothing = |&chip: &ChipId| {
        let mut session = match Session::new(board, scenes[0].clone(), &[Fault::Dead(chip)]) {
            Err(Halt::Oscillation(_)) => return false,
            session => session.unwrap(),
        };
        let unchanged =
            scenes.iter().zip(&expected).all(|(scene, frame)| frame_of(&mut session, scene).as_ref() == Ok(frame));
        ask_everything(&mut session);
        unchanged
    };
    chips.filter(changes_nothing).map(|chip| board[chip].name.clone()).collect()
}

/// However broken the board, a question gets an answer or a reason.
fn ask_everything(session: &mut Session) {
    let (screen, line) = (session.rig.screen(), session.scene().opening.0);
    let Ok(enquiry) = Enquiry::new(session, 0, line.clamp(screen.lines.start, screen.lines.end - 1)) else { return };
    assert!(enquiry.objects().iter().all(|object| !object.steps.is_empty()));
    assert!((0..screen.width as u32).step_by(17).all(|x| !enquiry.pixel(x, Layer::Mixed).unwrap().steps.is_empty()));
}

fn every_chip(id: &str) {
    let chips: Vec<ChipId> = board(id).chip_ids().filter(|&chip| board(id)[chip].is_logic()).collect();
    assert!(chips.len() > 120);
    assert_eq!(harmless(id, chips.into_iter()), listed(id));
}

#[test]
fn every_commando_chip_matters_unless_listed() {
    every_chip("commando");
}

#[test]
fn every_gng_chip_matters_unless_listed() {
    every_chip("gng");
}

#[test]
fn sampled_game_boy_cells_matter_unless_listed() {
    let mut cells: Vec<ChipId> = board("dmg").chip_ids().filter(|&cell| board("dmg")[cell].is_logic()).collect();
    cells.sort_by_key(|&cell| crc32fast::hash(board("dmg")[cell].name.as_bytes()));
    assert_eq!(harmless("dmg", cells.into_iter().take(CELLS_SAMPLED)), listed("dmg"));
}
