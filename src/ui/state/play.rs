//! Lets time run, from a crawl to the real board's speed.

use futures::StreamExt;
use futures::channel::mpsc;
use gloo_timers::future::TimeoutFuture;
use js_sys::Date;
use leptos::prelude::*;

use super::{Msg, app, send};
use crate::circuit::netlist::Timing;
use crate::link::{Moment, Stride};
use crate::ui::worker::Job;

pub struct Speed {
    pub name: &'static str,
    stride: Stride,
    /// `None` keeps up with the real board, if it can.
    per_second: Option<f64>,
}

pub const SPEEDS: [Speed; 7] = [
    Speed { name: "1 dot a second", stride: Stride::Half, per_second: Some(2.0) },
    Speed { name: "6 dots a second", stride: Stride::Half, per_second: Some(12.0) },
    Speed { name: "30 dots a second", stride: Stride::Dot, per_second: Some(30.0) },
    Speed { name: "2 lines a second", stride: Stride::Line, per_second: Some(2.0) },
    Speed { name: "20 lines a second", stride: Stride::Line, per_second: Some(20.0) },
    Speed { name: "6 frames a second", stride: Stride::Frame, per_second: Some(6.0) },
    Speed { name: "Full speed", stride: Stride::Frame, per_second: None },
];

/// The speed that a board with no picture starts at, since its wires are all there is to watch.
pub const WATCHABLE: usize = 1;

/// At full speed the sheet and panels follow every so many frames, and the monitor shows them all.
const FRAMES_PER_RECORDING: u32 = 60;
/// After a stall, play catches up by no more than this.
const SLACK_MS: f64 = 100.0;
const MEASURING_MS: f64 = 1000.0;

#[derive(Clone, Copy)]
pub struct Player {
    pub(super) playing: RwSignal<bool>,
    speed: RwSignal<usize>,
    share: RwSignal<Option<f64>>,
    job: Job,
}

impl Default for Player {
    fn default() -> Self {
        let speed = RwSignal::new(SPEEDS.len() - 1);
        Self { playing: RwSignal::new(false), speed, share: RwSignal::new(None), job: Job::new() }
    }
}

impl Player {
    pub fn speed(self) -> usize {
        self.speed.get()
    }

    /// The measured speed of play, where 1 is the real board's.
    pub fn share(self) -> Option<f64> {
        self.share.get()
    }

    pub(super) fn line_to_record(self, moment: Memo<Moment>) -> Memo<(u32, u32)> {
        Memo::new(move |recorded: Option<&(u32, u32)>| {
            let Moment { frame, line, .. } = moment.get();
            let racing = self.playing.get() && SPEEDS[self.speed.get()].per_second.is_none();
            let recent = |&(then, _): &(u32, u32)| racing && frame.abs_diff(then) < FRAMES_PER_RECORDING;
            recorded.copied().filter(recent).unwrap_or((frame, line))
        })
    }

    pub(super) fn set_speed(self, speed: usize) {
        self.speed.set(speed.min(SPEEDS.len() - 1));
        self.restart();
    }

    pub(super) fn set_playing(self, playing: bool) {
        if self.playing.get() != playing {
            self.playing.set(playing);
            self.restart();
        }
    }

    fn restart(self) {
        self.share.set(None);
        if self.playing.get() { self.job.start(self.run(&SPEEDS[self.speed.get()])) } else { self.job.cancel() }
    }

    /// Never steps past what has not been simulated, so the speed shown is the speed achieved.
    async fn run(self, speed: &Speed) {
        let live = app().live;
        let timing = live.board().timing;
        let real_ms = 1000.0 * dots_in(speed.stride, timing) / timing.dots_per_second();
        let interval_ms = speed.per_second.map_or(real_ms, |rate| 1000.0 / rate);
        let caught_up = if speed.stride == Stride::Frame { live.frame_is_current } else { live.line_is_current };
        let (changed, mut changes) = mpsc::unbounded();
        let _watching = RenderEffect::new(move |_| _ = changed.unbounded_send(caught_up.get()));

        let mut due = Date::now();
        let (mut since, mut steps) = (due, 0.0);
        while live.halt.get_untracked().is_none() {
            app().extras.get_untracked().inspect(|extras| untrack(extras.record_keys));
            send(Msg::Tick(speed.stride, 1));
            while changes.try_recv().is_ok() {}
            while !caught_up.get_untracked() {
                changes.next().await;
            }
            due = (due + interval_ms).max(Date::now() - SLACK_MS);
            if speed.stride != Stride::Frame || due > Date::now() {
                TimeoutFuture::new((due - Date::now()) as u32).await;
            }
            steps += 1.0;
            let now = Date::now();
            if now - since >= MEASURING_MS {
                self.share.set(Some(steps * real_ms / (now - since)));
                (since, steps) = (now, 0.0);
            }
        }
        send(Msg::Play(false));
    }
}

fn dots_in(stride: Stride, timing: Timing) -> f64 {
    match stride {
        Stride::Half => 0.5,
        Stride::Dot => 1.0,
        Stride::Line => f64::from(timing.dots),
        Stride::Frame => f64::from(timing.dots * timing.lines),
    }
}
