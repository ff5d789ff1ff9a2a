//! A program and the picture processor. Times count from the write that switches the LCD on.

use super::*;
use crate::families::dmg::reading::{cpu_writes, summarise};

const OFF: &str = "xor a | ldh [$40],a";
const ON: &str = "ld a,$91 | ldh [$40],a";

#[test]
fn stat_shows_a_new_mode_only_in_the_cycle_after_the_change() {
    let read_after = |cycles| format!("{OFF} | ld hl,$FF41 | {ON} | ds {cycles} | ld a,[hl] | and 3 | note |");
    let lines: String = [17, 18, 111, 112, 131, 132, 174, 175].map(read_after).concat();
    assert_eq!(Console::new().notes(&lines), [0, 3, 0, 2, 2, 3, 3, 0]);
}

#[test]
fn oam_takes_a_write_in_the_gap_between_modes_2_and_3() {
    let write_after = |cycles| {
        format!("{OFF} | ld hl,$FE00 | ld [hl],a | {ON} | ds {cycles} | ld [hl],a | ds 60 | {OFF} | ld a,[hl] | note |")
    };
    assert_eq!(Console::new().notes(&[130, 131, 132].map(write_after).concat()), [0, 0x91, 0]);
}

#[test]
fn vram_is_locked_in_mode_3() {
    let read_after = |cycles| format!("{OFF} | ld hl,$8000 | ld [hl],7 | {ON} | ds {cycles} | ld a,[hl] | note |");
    assert_eq!(Console::new().notes(&[130, 131, 174, 175].map(read_after).concat()), [7, 0xFF, 0xFF, 7]);
}

#[test]
fn any_write_to_stat_interrupts_in_a_blank() {
    let write_after =
        |cycles| format!("{OFF} | {ON} | ds {cycles} | xor a | ldh [$0F],a | ldh [$41],a | ldh a,[$0F] | note |");
    assert_eq!(Console::new().notes(&[140, 180].map(write_after).concat()), [0xE0, 0xE2]);
}

#[test]
fn dma_takes_the_external_bus_and_locks_oam_for_160_cycles() {
    let lines = format!(
        "{OFF} | ld hl,$C000 | ld a,$42 | fill: ld [hl],a | inc l | jr nz,fill | \
         ld hl,$FF80 | ld bc,copier | copy: ld a,[bc] | ld [hl+],a | inc bc | bit 5,l | jr z,copy | \
         ld hl,$FE9F | call $FF80 | push af | ld a,b | note | ld a,c | note | pop af | note | jp done | \
         copier: ld a,$C0 | ldh [$46],a | ld a,[$0000] | ld b,a | ld a,38 | wait: dec a | jr nz,wait | nop | \
         ld c,[hl] | ld a,[hl] | ret | done:"
    );
    assert_eq!(Console::new().notes(&lines), [0x42, 0xFF, 0x42]);
}

#[test]
fn the_screen_is_blank_while_it_is_off_and_lines_stay_equal_to_ly() {
    let lines = format!("ld a,$FF | ldh [$47],a | ds 3000 | {OFF} | ds 777 | {ON}");
    let mut session = Session::new(board("dmg"), program(&lines), &[]).unwrap();
    for (number, shade) in [(0, 0), (1, 3)] {
        let frame = session.frame(number).unwrap();
        assert!(frame.in_sync && frame.pictures[0].pixels == [shade; 160 * 144], "frame {number}");
    }
    let line = session.line(1, 100).unwrap();
    let ly = |half| line.recording.word(&board("dmg").bus("v0..7").unwrap(), line.at_half(half));
    assert_eq!([0, 909, 910].map(ly), [100, 100, 101]);
}

#[test]
fn a_timed_write_to_a_palette_gives_one_pixel_both_shades_bits() {
    let mut scene = crate::testing::plain_scene("dmg");
    scene.set_register("BGP", 0x55);
    scene.writes = [((10, 150), ("BGP".into(), 0xAA))].into();
    let mut session = Session::new(board("dmg"), Arc::new(scene), &[]).unwrap();
    for number in 0..2 {
        let picture = session.frame(number).unwrap().pictures.remove(0);
        assert_eq!(picture.rows(9..12).pixels, [vec![1; 160 + 57], vec![3], vec![2; 102 + 160]].concat());
    }
    let write = CpuWrite { frame: 1, line: 10, half: 303, address: 0xFF47, value: 0xAA, instruction: None };
    assert_eq!(cpu_writes(board("dmg"), &session.line(1, 10).unwrap()), [write]);
}

#[test]
fn timed_writes_that_cannot_be_made_are_refused() {
    let refusal = |mut scene: Scene, writes: &[(u32, &str)]| {
        scene.writes = writes.iter().map(|&(dot, name)| ((1, dot), (name.into(), 0))).collect();
        Session::new(board("dmg"), Arc::new(scene), &[]).err().unwrap().to_string()
    };
    let plain = || crate::testing::plain_scene("dmg");
    assert!(refusal(plain(), &[(8, "SCX"), (11, "SCY")]).contains("one machine cycle"));
    assert!(refusal(plain(), &[(8, "LCDC")]).contains("switch the LCD off"));
    assert!(refusal(demonstration(), &[(8, "SCX")]).contains("its own writes"));
}

#[test]
fn the_demonstration_ripples_its_lake_and_takes_turns_with_its_birds() {
    let mut session = Session::new(board("dmg"), Arc::new(demonstration()), &[]).unwrap();
    let mut birds = vec![];
    for frame in 4..6 {
        assert_eq!(summarise(&mut session, frame, 40).unwrap().dropped, [10, 11]);
        birds.push(session.frame(frame).unwrap().pictures[0].rows(36..44));
    }
    assert_ne!(birds[0], birds[1]);
    let mut scrolls = |line| -> Vec<u8> {
        let writes = cpu_writes(board("dmg"), &session.line(5, line).unwrap());
        writes.iter().filter(|write| write.address == 0xFF43).map(|write| write.value).collect()
    };
    assert!(scrolls(50).is_empty());
    let lake: Vec<u8> = (96..104).flat_map(scrolls).collect();
    assert!(lake.len() == 8 && lake.iter().any(|&scroll| scroll != lake[0]), "{lake:?}");
}
