//! The A boards: the CPU's bus, the mixer and the palette.

use std::sync::Arc;

use crate::bench::scene::{Rgb, Scene};
use crate::bench::{Layer, Picture, Session};
use crate::circuit::sim::Fault;
use crate::families::capcom::palette::Palette;
use crate::families::capcom::rules::{Limits, render};
use crate::package::builtin;

const BOARDS: [(&str, Palette); 2] = [("commando", Palette::Proms), ("gng", Palette::Ram)];

/// The demonstration, in colours that use every bit of every gun and that four bits cannot make exactly.
fn session(id: &str, faults: &str) -> Session {
    let noise = |entry: u8| -> Rgb { [0, 1, 2].map(|gun| crc32fast::hash(&[entry, gun]) as u8) };
    let scene = Scene { palette: (0..=255).map(noise).collect(), ..crate::testing::named_scene(id, None) };
    let board = builtin(id).unwrap();
    let faults = faults.split_whitespace().flat_map(|fault| Fault::parse(board, fault).unwrap());
    Session::new(board, Arc::new(scene), &faults.collect::<Vec<Fault>>()).unwrap()
}

fn mixed(session: &mut Session) -> Picture {
    session.frame(0).unwrap().picture(Layer::Mixed).unwrap().clone()
}

#[test]
fn the_red_green_and_blue_lines_carry_the_palette() {
    for (id, palette) in BOARDS {
        let mut session = session(id, "");
        let (picture, scene) = (mixed(&mut session), session.scene());
        assert!(picture.pixels == render(scene, 0, Layer::Mixed, Limits::BOARD).pixels, "{id}");
        let rgba = picture.rgba(session.rig, scene);
        assert_eq!(rgba.len(), 4 * 256 * 224);
        for (index, (&entry, shown)) in picture.pixels.iter().zip(rgba.chunks(4)).enumerate() {
            // Ghosts'n Goblins switches its colour drivers off before the last column.
            let blanked = palette == Palette::Ram && index % 256 == 255;
            let wanted = if blanked { [0; 3] } else { palette.rounded(scene.palette[usize::from(entry)]) };
            assert_eq!(shown[..3], wanted, "{id}, pixel {index}");
        }
    }
}

#[test]
fn a_dead_palette_chip_spoils_its_own_colour_and_nothing_else() {
    // A line that nothing drives is dark. The drivers read a dead RAM as all ones.
    let cases = [("commando", "A-2D", 1, 0), ("gng", "A-6D", 0, 255), ("gng", "A-8C", 2, 0)];
    for (id, chip, gun, level) in cases {
        let [healthy, faulty] = ["", &format!("{chip}=dead")].map(|faults| mixed(&mut session(id, faults)));
        assert!(healthy.pixels == faulty.pixels && healthy.colours != faulty.colours, "{chip}");
        for (index, (mut wanted, found)) in healthy.colours.into_iter().zip(faulty.colours).enumerate() {
            wanted[gun] = if index % 256 == 255 { 0 } else { level };
            assert_eq!(found, wanted, "{chip}, pixel {index}");
        }
    }
}

#[test]
fn the_cpu_writes_all_of_the_palette_ram() {
    let mut session = session("gng", "");
    let state = session.line(0, 0).unwrap().recording.start;
    let held = |chip| {
        let memory = session.circuit.memory_of(session.board, session.board.chip(chip).unwrap()).unwrap();
        state.memories[memory.0 as usize].clone()
    };
    let guns = ["A-6D", "A-7D", "A-8D"].map(held);
    for (entry, &colour) in session.scene().palette.iter().enumerate() {
        assert_eq!(guns.each_ref().map(|gun| 17 * gun[entry]), Palette::Ram.rounded(colour), "entry {entry}");
    }
}

#[test]
fn the_dma_needs_the_decoder_and_the_answer_of_the_cpu() {
    for (id, chip) in [("commando", "A-7B"), ("commando", "A-8K"), ("gng", "A-9J"), ("gng", "A-3B")] {
        let frame = session(id, &format!("{chip}=dead")).frame(0).unwrap();
        assert!(frame.picture(Layer::Sprites).unwrap().pixels.iter().all(|&pixel| pixel == super::NO_SPRITE), "{chip}");
    }
}

#[test]
fn the_mixers_proms_have_the_checksums_that_mame_lists() {
    for (id, chip, checksum) in [("commando", "A-1H", 0xB388_C246), ("gng", "A-2E", 0x4A12_85A4)] {
        let session = session(id, "");
        let prom = session.circuit.memory_of(session.board, session.board.chip(chip).unwrap()).unwrap();
        assert_eq!(crc32fast::hash(&session.powered_state().memories[prom.0 as usize]), checksum, "{id}");
    }
}
