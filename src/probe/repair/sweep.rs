//! Kills chips one at a time. Nothing may hang or panic, and the manual lists exactly those whose
//! death changes no picture.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Look, quick_trials};
use crate::bench::scene::Scene;
use crate::bench::{Frame, Halt, Layer, Session};
use crate::circuit::netlist::ChipId;
use crate::circuit::sim::Fault;
use crate::packing::CRC32;
use crate::testing::{board, scene};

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

/// The demonstration, the same with every object and tile drawn from noise, and that flipped or made tall.
fn scenes(id: &str) -> Vec<Arc<Scene>> {
    let noise = |length: usize, seed: usize| -> Vec<u8> {
        (0..length).map(|at| CRC32.checksum(&((at + seed) as u64).pow(3).to_le_bytes()) as u8).collect()
    };
    let mut noisy = scene(id, "");
    noisy.regions.values_mut().for_each(|region| *region = Arc::new(noise(region.len(), 1)));
    let frame_data = noisy.freeze(0);
    frame_data.objects = noise(frame_data.objects.len(), 1000);
    if id == "gng" {
        [("SCROLLX", 0x135), ("SCROLLY", 0x14B)].into_iter().for_each(|(name, value)| noisy.set_register(name, value));
    }
    let mut turned = Scene { flip: id != "dmg", ..noisy.clone() };
    if id == "dmg" {
        for (index, entry) in noisy.frames[0].objects.chunks_mut(4).enumerate() {
            (entry[0], entry[1]) = (16 + entry[0] % 8 + 35 * (index as u8 / 10), entry[1] % 168);
        }
        turned = noisy.clone();
        [("LCDC", 0xE7), ("WX", 83), ("WY", 45), ("SCX", 181), ("SCY", 90), ("OBP1", 0x1B)]
            .into_iter()
            .for_each(|(name, value)| turned.set_register(name, value));
    }
    [noisy, turned, scene(id, "")].map(Arc::new).into()
}

/// With `shortcut`, a chip whose death mid-frame spoils the next few lines is not also run from power-up.
fn harmless(id: &str, mut chips: Vec<ChipId>, shortcut: bool) -> BTreeSet<String> {
    let (board, scenes) = (board(id), scenes(id));
    let mut healthy = Session::new(board, scenes[0].clone(), &[]).unwrap();
    let frame_of =
        |session: &mut Session, scene: &Arc<Scene>| session.set_scene(scene.clone()).and_then(|()| session.frame(0));
    let mut expected: Vec<Frame> = vec![];
    for scene in &scenes {
        expected.push(frame_of(&mut healthy, scene).unwrap());
        if shortcut {
            let look = Look::of(&mut healthy, 0).unwrap().unwrap();
            let deaths: Vec<Fault> = chips.iter().map(|&chip| Fault::Dead(chip)).collect();
            let mut quick_trials = quick_trials(&mut healthy, &look, &deaths).unwrap().into_iter();
            chips.retain(|_| !quick_trials.next().unwrap().changed);
        }
    }
    let changes_nothing = |&chip: &ChipId| {
        let mut session = match Session::new(board, scenes[0].clone(), &[Fault::Dead(chip)]) {
            Err(Halt::Oscillation(..)) => return false,
            session => session.unwrap(),
        };
        let unchanged =
            scenes.iter().zip(&expected).all(|(scene, frame)| frame_of(&mut session, scene).as_ref() == Ok(frame));
        ask_everything(&mut session);
        unchanged
    };
    chips.into_iter().filter(changes_nothing).map(|chip| board[chip].name.clone()).collect()
}

/// However broken the board, a question gets an answer or a reason.
fn ask_everything(session: &mut Session) {
    let screen = session.rig.screen();
    let Ok(enquiry) = crate::testing::enquire(session, 0, 110) else { return };
    assert!(enquiry.objects().iter().all(|object| !object.steps.is_empty()));
    assert!((0..screen.width as u32).step_by(17).all(|x| !enquiry.pixel(x, Layer::Mixed).unwrap().steps.is_empty()));
}

fn sweep(id: &str, shortcut: bool) {
    let mut chips: Vec<ChipId> = board(id).chip_ids().filter(|&chip| board(id)[chip].is_logic()).collect();
    assert!(chips.len() > 120);
    if id == "dmg" {
        chips.sort_by_key(|&cell| CRC32.checksum(board(id)[cell].name.as_bytes()));
        chips.truncate(CELLS_SAMPLED);
    }
    assert_eq!(harmless(id, chips, shortcut), listed(id));
}

#[test]
fn every_commando_chip_matters_unless_listed() {
    sweep("commando", true);
}

#[test]
fn every_gng_chip_matters_unless_listed() {
    sweep("gng", true);
}

#[test]
fn sampled_game_boy_cells_matter_unless_listed() {
    sweep("dmg", true);
}

#[test]
#[ignore = "takes minutes"]
fn every_death_can_be_run_from_power_up() {
    ["commando", "gng", "dmg"].into_iter().for_each(|id| sweep(id, false));
}
