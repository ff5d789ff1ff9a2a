//! A board, a scene and some faults, with any frame or line of it on demand.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::picture::{Frame, Picture};
use super::rig::{Command, Halt, Rig, first_edges, perform};
use super::screen::Screen;
use crate::bench::scene::Scene;
use crate::circuit::delays::Delays;
use crate::circuit::netlist::{Board, Timing};
use crate::circuit::sim::{Circuit, Engine, Fault, Recording, Records, Reference, State, Time, Unsettled, fast};

/// A recording runs this far into the next line, where a Capcom picture line ends.
pub const OVERHANG_DOTS: u32 = 8;
/// Going back replays at most this many lines.
const LINES_PER_SNAPSHOT: u32 = 8;
/// Snapshots are kept for the present frame and this many on each side. The start of one more is kept too.
const FRAMES_KEPT: u32 = 1;
/// The most crystal edges that are run to reach one moment, on a board that cannot skip any.
const LONGEST_RUN: u64 = 40_000_000;
/// The same for a program, in frames. It is ten minutes of play.
const LONGEST_PROGRAM_RUN: u32 = 36_000;
/// Where no frame can be skipped, distant frames keep snapshots too. Their spacing is about this share of their
/// distance, so their number grows only with its logarithm.
const KEYFRAME_SHARE: u32 = 8;

/// Warming up runs this many frames, which is play's first second, in steps of a sixteenth of a frame.
const WARM_UP_FRAMES: u32 = 60;
const WARM_UP_STEPS: u32 = 16;

/// A board with the rig that runs it.
pub struct Bench {
    pub netlist: Board,
    /// With no faults. Faults change none of its register and memory ids.
    pub circuit: Circuit,
    /// That of the board as built. Changes move no register or memory either.
    pub rig: Arc<dyn Rig>,
    pub screen: Screen,
}

impl std::ops::Deref for Bench {
    type Target = Board;
    fn deref(&self) -> &Board {
        &self.netlist
    }
}

/// One line, with the first dots of the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineRecording {
    pub frame: u32,
    pub line: u32,
    pub edges_per_half: u32,
    pub recording: Recording,
}

impl LineRecording {
    /// Half dots in the recording, overhang included.
    pub fn halves(&self) -> u32 {
        self.recording.edges / self.edges_per_half
    }

    /// When half dot `half` has settled. Dot 5 is half 10, and dot 5.5 is half 11.
    pub fn at_half(&self, half: u32) -> Time {
        Time::settled((half + 1) * self.edges_per_half)
    }

    /// The half dot in which something happened.
    pub fn half_of(&self, time: Time) -> u32 {
        time.edge().saturating_sub(1) / self.edges_per_half
    }
}

/// A frame and a line: the moment just before that line's first edge.
pub(super) type Place = (u32, u32);

pub struct Session {
    pub board: &'static Bench,
    pub circuit: Arc<Circuit>,
    pub rig: &'static dyn Rig,
    /// The board's, with the crystal and the kind of delays that are in use.
    pub timing: Timing,
    /// `None` with unit delays.
    pub delays: Option<Arc<Delays>>,
    /// Real delays are too slow to run a program from power-on, so this takes it to the start of each frame.
    pub(super) lead_in: Option<Box<Self>>,
    led_into: Option<u32>,
    scene: Arc<Scene>,
    has_faults: bool,
    /// Kept once it has been asked for, since a program would otherwise run from power-on each time.
    mended: Option<Box<Self>>,
    powered: State,
    pub(super) runner: Box<dyn Engine>,
    /// Where `runner` stands. `None` before the first power-up and after a halt.
    pub(super) place: Option<Place>,
    recorder: Box<dyn Records>,
    snapshots: BTreeMap<Place, State>,
    /// The frame that play will ask for next, and that frame once [`Self::run_ahead`] has simulated it.
    expected: Option<(u32, Option<Frame>)>,
    /// How far [`Self::warm_up`] has got in this scene, and how many lines it has run in all.
    warming: Option<(Place, State)>,
    lines_warmed: u32,
}

impl Session {
    /// On the fastest engine there is.
    pub fn new(board: &'static Bench, scene: Arc<Scene>, faults: &[Fault]) -> Result<Self, Halt> {
        Self::with_engine(board, scene, faults, fast::engine)
    }

    pub fn with_engine(
        board: &'static Bench,
        scene: Arc<Scene>,
        faults: &[Fault],
        engine: impl FnOnce(&Arc<Circuit>, &State) -> Box<dyn Engine>,
    ) -> Result<Self, Halt> {
        Self::of_circuit(board, scene, Circuit::new(board, faults).into(), !faults.is_empty(), |circuit, powered| {
            (engine(circuit, powered), Box::new(Reference::new(circuit, powered)))
        })
    }

    /// `engines` makes the one that runs frames and the one that records lines.
    pub(super) fn of_circuit(
        board: &'static Bench,
        scene: Arc<Scene>,
        circuit: Arc<Circuit>,
        has_faults: bool,
        engines: impl FnOnce(&Arc<Circuit>, &State) -> (Box<dyn Engine>, Box<dyn Records>),
    ) -> Result<Self, Halt> {
        let rig = &*board.rig;
        let powered = powered_state(board, &circuit, rig, &scene)?;
        let (runner, recorder) = engines(&circuit, &powered);
        let (place, snapshots, expected) = Default::default();
        Ok(Self {
            board,
            circuit,
            rig,
            timing: board.timing,
            delays: None,
            lead_in: None,
            led_into: None,
            scene,
            has_faults,
            mended: None,
            powered,
            runner,
            place,
            recorder,
            snapshots,
            expected,
            warming: None,
            lines_warmed: 0,
        })
    }

    /// The same board and scene without the faults. `None` if there are none.
    pub(crate) fn mended(&mut self) -> Result<Option<&mut Self>, Halt> {
        match &mut self.mended {
            Some(mended) if !Arc::ptr_eq(&mended.scene, &self.scene) => mended.set_scene(self.scene.clone())?,
            None if self.has_faults => self.mended = Some(Box::new(Self::new(self.board, self.scene.clone(), &[])?)),
            _ => {}
        }
        Ok(self.mended.as_deref_mut())
    }

    /// The same board, scene and faults from power-up, with unit delays, for a caller that may not move this session.
    pub fn fresh(&self) -> Result<Self, Halt> {
        Self::of_circuit(self.board, self.scene.clone(), self.circuit.clone(), self.has_faults, |circuit, powered| {
            (fast::engine(circuit, powered), Box::new(Reference::new(circuit, powered)))
        })
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// Changes the scene and keeps the engines, which is much quicker than a new session. If only a program's keys
    /// have changed, what came before the change is kept too.
    pub fn set_scene(&mut self, scene: Arc<Scene>) -> Result<(), Halt> {
        if let Some(lead_in) = &mut self.lead_in {
            lead_in.set_scene(scene.clone())?;
            self.led_into = None;
        }
        if let Some(frame) = self.scene.first_difference(&scene) {
            self.snapshots.retain(|&place, _| place <= (frame, 0));
            self.place = self.place.filter(|&place| place <= (frame, 0));
            self.expected = self.expected.take().map(|(number, ready)| (number, ready.filter(|_| number < frame)));
            (self.scene, self.warming) = (scene, None);
            return Ok(());
        }
        self.powered = powered_state(self.board, &self.circuit, self.rig, &scene)?;
        (self.scene, self.place, self.expected, self.warming) = (scene, None, None, None);
        self.snapshots.clear();
        Ok(())
    }

    /// The state that [`Rig::power_up`] starts from.
    pub fn powered_state(&self) -> &State {
        &self.powered
    }

    /// Simulates a whole frame. Asking for the next one carries straight on.
    pub fn frame(&mut self, number: u32) -> Result<Frame, Halt> {
        let ready = self.expected.take().filter(|(expected, _)| *expected == number).and_then(|(_, frame)| frame);
        let is_playing = ready.is_some() || self.place == Some((number, 0));
        // A reader who is not playing will want some of this frame's lines next.
        let frame = ready.map_or_else(|| self.simulate(number, !is_playing), Ok)?;
        self.expected = is_playing.then_some((number + 1, None));
        Ok(frame)
    }

    /// During play, simulates the next frame before it is asked for, while the last one is being shown.
    pub fn run_ahead(&mut self) {
        if let (Some((number, None)), None) = (&self.expected, &self.delays) {
            let number = *number;
            self.expected = Some((number, self.simulate(number, false).ok()));
        }
    }

    /// Runs a few more lines of what follows and then goes back, so that the fast engine has met their paths before
    /// anyone waits for them. Says whether there are more to run.
    pub fn warm_up(&mut self) -> bool {
        let lines = self.board.timing.lines;
        let is_cold = self.delays.is_none() && self.lines_warmed < WARM_UP_FRAMES * lines;
        let Some(here) = self.place.filter(|_| is_cold) else { return false };
        let saved = self.runner.snapshot();
        let (mut place, state) = self.warming.take().unwrap_or_else(|| (here, saved.clone()));
        self.runner.restore(&state);
        let settles = (0..lines.div_ceil(WARM_UP_STEPS)).all(|_| {
            let (frame, line) = place;
            (place, self.lines_warmed) = (self.after(place), self.lines_warmed + 1);
            perform(&mut *self.runner, &self.rig.line(&self.scene, frame, line)).is_ok()
        });
        self.warming = settles.then(|| (place, self.runner.snapshot()));
        self.runner.restore(&saved);
        settles
    }

    fn simulate(&mut self, number: u32, dense: bool) -> Result<Frame, Halt> {
        // The monitor has kept the lines so far, so a frame that has been begun is only finished.
        if !self.place.is_some_and(|(frame, line)| frame == number && line > 0)
            || !self.snapshots.contains_key(&(number, 0))
        {
            self.seek((number, 0))?;
        }
        self.advance_to((number + 1, 0), dense)?;
        self.check_crash()?;
        let picture = |&layer| Picture::read(self.rig, layer, &*self.runner);
        let mut pictures: Vec<Picture> = self.rig.screen().layers.iter().map(picture).collect();
        let is_whole = self.rig.kept_sync(&self.snapshots[&(number, 0)], &*self.runner);
        let is_blank = !is_whole && self.rig.is_switched_off(&self.scene, &*self.runner);
        pictures.iter_mut().filter(|_| is_blank).for_each(|picture| picture.pixels.fill(0));
        Ok(Frame { number, pictures, in_sync: is_whole || is_blank })
    }

    pub(super) fn check_crash(&self) -> Result<(), Halt> {
        self.rig.crash(&self.scene, &*self.runner).map_or(Ok(()), |cause| Err(Halt::Unrunnable(cause)))
    }

    /// The script for so many dots from the start of a line.
    pub(super) fn script(&self, place: Place, dots: u32) -> Vec<Command> {
        let timing: Timing = self.board.timing;
        let lines = std::iter::successors(Some(place), |&place| Some(self.after(place)));
        let lines = lines.take(dots.div_ceil(timing.dots) as usize);
        let script = lines.flat_map(|(frame, line)| self.rig.line(&self.scene, frame, line)).collect();
        first_edges(script, dots * timing.edges_per_dot)
    }

    /// Records every change in one line, on the reference engine.
    pub fn line(&mut self, frame: u32, line: u32) -> Result<LineRecording, Halt> {
        let timing: Timing = self.board.timing;
        self.seek((frame, line))?;
        self.recorder.restore(&self.runner.snapshot());
        self.recorder.start_recording();
        let script = self.script((frame, line), timing.dots + OVERHANG_DOTS);
        let ran = perform(&mut *self.recorder, &script);
        let recording = self.recorder.finish_recording();
        ran.map_err(|unsettled| oscillation(self.board, &unsettled))?;
        Ok(LineRecording { frame, line, edges_per_half: timing.edges_per_dot / 2, recording })
    }

    pub(super) fn after(&self, (frame, line): Place) -> Place {
        if line + 1 < self.board.timing.lines { (frame, line + 1) } else { (frame + 1, 0) }
    }

    fn has_history(&self) -> bool {
        self.rig.has_history() || self.scene.program.is_some()
    }

    /// Goes on from the nearest earlier state, or powers up again if that is over a frame away and may be skipped.
    pub(super) fn seek(&mut self, target: Place) -> Result<(), Halt> {
        let has_history = self.has_history();
        if let Some(lead_in) = self.lead_in.as_mut().filter(|_| self.led_into != Some(target.0)) {
            lead_in.seek((target.0, 0))?;
            let mut state = lead_in.runner.snapshot();
            state.levels.truncate(self.circuit.rests.len());
            (self.snapshots, self.place) = ([((target.0, 0), state)].into(), None);
            self.led_into = Some(target.0);
        }
        let near = |place: &Place| *place <= target && (has_history || place.0 + 1 >= target.0);
        let snapshot = self.snapshots.range(..=target).next_back().filter(|(place, _)| near(place));
        match (self.place.filter(near), snapshot) {
            (Some(here), snapshot) if snapshot.is_none_or(|(place, _)| *place <= here) => {}
            (_, Some((place, state))) => {
                self.runner.restore(state);
                self.place = Some(*place);
            }
            _ => {
                let first = if has_history { 0 } else { target.0 };
                self.place = None;
                // Another power-up is another run, whose counters stand elsewhere.
                self.snapshots.retain(|_, _| has_history);
                self.runner.restore(&self.powered);
                perform(&mut *self.runner, &self.rig.power_up(&self.scene, first))
                    .map_err(|error| oscillation(self.board, &error))?;
                self.place = Some((first, 0));
            }
        }
        let timing = self.board.timing;
        let edges_before = |(frame, line): Place| timing.dots_before(frame, line) * u64::from(timing.edges_per_dot);
        if self.scene.program.is_some() && target.0 - self.place.map_or(0, |place| place.0) > LONGEST_PROGRAM_RUN {
            let cause = format!("a program goes at most {LONGEST_PROGRAM_RUN} frames at one jump");
            return Err(Halt::Unrunnable(format!("frame {} is too far away: {cause}", target.0)));
        }
        let longest_run = if self.delays.is_some() { LONGEST_RUN / 10 } else { LONGEST_RUN };
        if self.rig.has_history() && edges_before(target) - self.place.map_or(0, edges_before) > longest_run {
            let seconds = longest_run as f64 / 2.0 / f64::from(self.timing.crystal_hz);
            return Err(Halt::Unrunnable(format!(
                "frame {} is too far away: a board that runs free goes at most {seconds} s at one jump, \
                 which is {} million edges of its crystal",
                target.0,
                longest_run / 1_000_000
            )));
        }
        self.snapshots.retain(|&place, _| {
            place.0.abs_diff(target.0) <= FRAMES_KEPT + u32::from(place.1 == 0)
                || has_history && is_keyframe(place, target)
        });
        self.advance_to(target, true)
    }

    /// A frame's first line always gets a snapshot; the others only if `dense`, since play never needs them.
    fn advance_to(&mut self, target: Place, dense: bool) -> Result<(), Halt> {
        while let Some(place @ (frame, line)) = self.place.take() {
            let is_near = frame + FRAMES_KEPT + 1 >= target.0;
            let is_due = is_near && (line == 0 || (dense && line % LINES_PER_SNAPSHOT == 0));
            if is_due || self.has_history() && is_keyframe(place, target) {
                self.snapshots.entry(place).or_insert_with(|| self.runner.snapshot());
            }
            if place >= target {
                self.place = Some(place);
                break;
            }
            perform(&mut *self.runner, &self.rig.line(&self.scene, frame, line))
                .map_err(|error| oscillation(self.board, &error))?;
            self.place = Some(self.after(place));
        }
        Ok(())
    }
}

fn is_keyframe((frame, line): Place, present: Place) -> bool {
    line == 0 && frame % (frame.abs_diff(present.0) / KEYFRAME_SHARE).next_power_of_two() == 0
}

fn powered_state(board: &Board, circuit: &Arc<Circuit>, rig: &dyn Rig, scene: &Scene) -> Result<State, Halt> {
    rig.check(scene)?;
    let palette = rig.palette_region(scene);
    let region = |name: &str| if name == "palette" { Some(&palette[..]) } else { scene.region(name) };
    let mut blank = circuit.blank_state(board, region);
    for (register, bit) in rig.presets().into_iter().filter_map(|net| circuit.register_behind(board.as_built(), net)) {
        blank.registers[register.0 as usize] |= 1 << bit;
    }
    Reference::power_up(circuit, &blank).map_err(|error| oscillation(board, &error))
}

pub(super) fn oscillation(board: &Board, unsettled: &Unsettled) -> Halt {
    Halt::Oscillation(unsettled.describe(board), unsettled.nets.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_of_play_keeps_few_keyframes_and_none_far_from_the_next() {
        const HOUR: u32 = 216_000;
        let mut kept: Vec<u32> = vec![];
        for present in 0..=HOUR {
            kept.push(present);
            kept.retain(|&frame| is_keyframe((frame, 0), (present, 0)));
            assert!(kept.len() < 100);
        }
        assert_eq!(kept[0], 0);
        assert!(kept.windows(2).all(|pair| pair[1] - pair[0] <= 1 + (HOUR - pair[0]) / 3));
    }

    #[test]
    fn a_frame_is_the_same_whatever_was_asked_before_it() {
        for board in crate::package::builtins() {
            let [mut plain, mut used] = [(); 2].map(|()| Session::new(board, board.scene(None).unwrap(), &[]).unwrap());
            for (frame, line) in [(5, 100), (4, 30), (5, 60), (5, 20)] {
                used.line(frame, line).unwrap();
                let shown = used.frame(frame).unwrap();
                assert!(shown.in_sync && shown == plain.frame(frame).unwrap(), "{board:?} {frame}");
            }
        }
    }

    #[test]
    fn the_mended_board_keeps_its_place_and_follows_the_scene() {
        let mut faulty = crate::testing::session("dmg", "program", &["DEWY=dead"]);
        faulty.mended().unwrap().unwrap().frame(4).unwrap();
        assert_eq!(faulty.mended().unwrap().unwrap().place, Some((5, 0)));
        let mut healthy = crate::testing::session("dmg", "", &[]);
        faulty.set_scene(healthy.scene().clone()).unwrap();
        assert!(faulty.mended().unwrap().unwrap().frame(4).unwrap() == healthy.frame(4).unwrap());
        assert!(healthy.mended().unwrap().is_none());
    }

    #[test]
    fn warming_up_changes_no_frame_and_no_line() {
        for board in crate::package::builtins() {
            let [mut plain, mut warmed] =
                [(); 2].map(|()| Session::new(board, board.scene(None).unwrap(), &[]).unwrap());
            for frame in 0..2 {
                assert!(warmed.line(frame, 40).unwrap() == plain.line(frame, 40).unwrap(), "{board:?}");
                assert!((0..WARM_UP_STEPS + 3).all(|_| warmed.warm_up()));
                assert!(warmed.frame(frame).unwrap().pictures == plain.frame(frame).unwrap().pictures, "{board:?}");
            }
            warmed.lines_warmed = WARM_UP_FRAMES * board.timing.lines;
            assert!(!warmed.warm_up());
        }
    }
}
