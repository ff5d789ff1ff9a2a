//! Going back and forth in a program's run, and finding things in it.

use super::*;
use crate::families::dmg::reading::cpu_writes;

fn steered(keys: &[(u32, u8)]) -> Arc<Scene> {
    let mut scene = demonstration();
    scene.program.as_mut().unwrap().keys.extend(keys.iter().copied());
    Arc::new(scene)
}

#[test]
fn any_frame_is_the_same_whichever_way_it_is_reached() {
    let mut session = Session::new(board("dmg"), steered(&[(5, 1), (20, 2)]), &[]).unwrap();
    let frames: Vec<_> = (0..40).map(|number| session.frame(number).unwrap()).collect();
    for number in [3, 37, 11, 0, 25] {
        assert!(session.frame(number).unwrap() == frames[number as usize], "frame {number}");
    }
    assert!(session.frame(40_000).unwrap_err().to_string().contains("too far away"));
}

#[test]
fn new_keys_change_only_what_follows_them() {
    let mut played = Session::new(board("dmg"), steered(&[(4, 1)]), &[]).unwrap();
    let before: Vec<_> = (0..12).map(|number| played.frame(number).unwrap()).collect();
    played.run_ahead();
    let changed = steered(&[(4, 1), (7, 2)]);
    played.set_scene(changed.clone()).unwrap();
    let mut fresh = Session::new(board("dmg"), changed, &[]).unwrap();
    for number in [12, 6, 11] {
        assert!(played.frame(number).unwrap() == fresh.frame(number).unwrap(), "frame {number}");
    }
    assert!(played.frame(6).unwrap() == before[6] && played.frame(11).unwrap() != before[11]);
}

#[test]
fn running_until_a_write_stops_at_each_in_turn_and_leaves_no_trace() {
    let mut session = Session::new(board("dmg"), program("ds 100 | ldh [$43],a | inc a | ldh [$43],a"), &[]).unwrap();
    let (untouched, event) = (session.line(0, 1).unwrap(), Event::Write(0xFF43));
    let mut next = |from| Cartridges.run_until(&mut session, event, from, 2).unwrap();
    let first = next(Instant::default()).unwrap();
    let second = next(first).unwrap();
    assert_eq!((second, next(second)), (Instant { dot: first.dot + 16, ..first }, None));

    let writes = cpu_writes(board("dmg"), &session.line(0, first.line).unwrap());
    let listed: Vec<_> = writes.iter().map(|write| (write.half, write.value, write.instruction)).collect();
    assert_eq!(listed, [(2 * first.dot - 5, 1, Some(0x1B7)), (2 * second.dot - 5, 2, Some(0x1BA))]);
    assert!(session.line(0, 1).unwrap() == untouched);
}

#[test]
fn a_byte_of_oam_is_followed_back_through_dma_to_its_instruction() {
    let scene = steered(&[]);
    let mut session = Session::new(board("dmg"), scene.clone(), &[]).unwrap();
    let now = Instant { frame: 5, line: 40, dot: 0 };
    let [copy, source] = Cartridges.origin(&mut session, 0xFE05, now, 4).unwrap()[..] else { panic!("two writes") };
    assert_eq!([(copy.frame, copy.address), (source.frame, source.address)], [(4, 0xFF46), (3, 0xC005)]);
    assert_eq!(Cartridges.inspect(&mut session, now, &[0xFE05]).unwrap().memory, [source.value]);
    // The opcode of `ld [hl+],a`.
    assert_eq!(scene.region("cartridge").unwrap()[usize::from(source.instruction.unwrap())], 0x22);
    assert_eq!(Cartridges.origin(&mut session, 0xD000, now, 2).unwrap(), []);
}
