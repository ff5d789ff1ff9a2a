//! A fault's picture and every net's reading, from one run of the reference engine. For a single frame that is quicker
//! than the fast engine and a survey.

use super::{Look, Survey, Surveyor};
use crate::bench::{Halt, Picture, Session, perform};
use crate::circuit::sim::{Engine, Fault, Reference, State};

/// Frame 0 from power-up. The look is `None` if there is no sync, and both are if the circuit oscillates.
pub fn full_trial(session: &Session, healthy: &Look, fault: Fault) -> Result<(Option<Look>, Option<Survey>), Halt> {
    let (board, rig, scene) = (session.board, session.rig, session.scene());
    let reference = |circuit: &_, state: &State| Box::new(Reference::new(circuit, state)) as Box<dyn Engine>;
    let faulty = match Session::with_engine(board, scene.clone(), &[fault], reference) {
        Err(Halt::Oscillation(..)) => return Ok((None, None)),
        faulty => faulty?,
    };
    let mut engine = Reference::new(&faulty.circuit, faulty.powered_state());
    if perform(&mut engine, &rig.power_up(scene, 0)).is_err() {
        return Ok((None, None));
    }
    let (start, mut surveyor, mut survey) = (engine.snapshot(), Surveyor::default(), None);
    for line in 0..board.timing.lines {
        engine.start_recording();
        if perform(&mut engine, &rig.line(scene, 0, line)).is_err() {
            return Ok((None, None));
        }
        survey = surveyor.add_line(board, &engine.finish_recording());
    }
    let is_in_sync = rig.kept_sync(&start, &engine);
    let picture = |engine: &Reference| Picture::read(rig, board.screen.layers[0], engine);
    let look = Some(picture(&engine)).filter(|_| is_in_sync).map(|shown| {
        if shown == healthy.picture {
            return healthy.clone();
        }
        let backdrop = rig.without_sprites(&start).and_then(|bare| {
            engine.restore(&bare);
            (0..board.timing.lines).try_for_each(|line| perform(&mut engine, &rig.line(scene, 0, line))).ok()?;
            Some(picture(&engine))
        });
        Look::new(&board.screen, shown, backdrop)
    });
    Ok((look, survey))
}
