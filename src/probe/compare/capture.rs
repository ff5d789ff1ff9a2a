//! Comparing a capture as it is read. Its start is kept, to align it by, and the rest streams past.

use serde::{Deserialize, Serialize};

use super::align::{Aligner, Fit, Pair};
use super::channels;
use super::expected::{self, Expected, Track};
use super::follow::{Allowance, Follower};
use crate::bench::Session;
use crate::circuit::netlist::{ChipId, NetId};
use crate::probe::analyser::{Drive, Picoseconds, Sample, Timebase, Wave};
use crate::probe::depends_on_data;

/// The edges that are kept from the start of a capture.
const KEPT: usize = 1_000_000;
/// The crystal edges that are simulated at most: three frames of an arcade board.
const MOST_SIMULATED: u32 = 1_210_000;
/// The share of each edge's lateness by which the alignment follows a wandering crystal.
const TRACKING: f64 = 0.01;
/// The lines on each side of the first difference that are handed back to be drawn.
const LINES_SHOWN: f64 = 8.0;

/// Where a file says that it begins. Only our own do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub frame: Option<u32>,
    pub line: u32,
    pub by_dot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    pub frame: u32,
    pub line: u32,
    pub half: u32,
    pub net: NetId,
    /// The chip that drives the net then, if any does.
    pub chip: Option<ChipId>,
    pub should_be_high: bool,
    /// From the start of the capture.
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Channel {
    pub name: String,
    /// Empty if it was left out.
    pub nets: Vec<NetId>,
    pub depends_on_data: bool,
    pub first: Option<Departure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub channels: Vec<Channel>,
    /// The earliest on a channel that only keeps time or, if they all agree, on any.
    pub first: Option<Departure>,
    /// The frame, line and half dot at which the capture begins.
    pub start: (u32, u32, u32),
    /// Whether it fits no other place as well.
    pub is_certain: bool,
    /// How much faster than nominal the captured board runs, in parts per million.
    pub drift: i32,
    pub seconds: f64,
    /// How much of that was compared on every channel.
    pub seconds_compared: f64,
    /// For each channel, the capture near the first difference or else the start, timed from the start of its frame.
    pub waves: Vec<Wave>,
    pub waves_end: Picoseconds,
}

/// One bit of a channel.
struct Lane {
    net: NetId,
    depends_on_data: bool,
    is_high: Option<bool>,
    /// When it first had a level, and its edges from then until the capture was aligned.
    since: f64,
    kept: Track,
}

#[derive(Clone)]
struct Following {
    fit: Fit,
    /// Each lane's follower and delay.
    lanes: Vec<(Follower, f64)>,
}

struct Aligned {
    expected: Vec<Expected>,
    start: Fit,
    kept_until: f64,
    is_certain: bool,
    following: Following,
}

/// A reader calls [`Self::begin`], and then [`Self::tick`] for each time in the file and [`Self::set`] for its values.
/// Errors are clauses about the file.
pub struct Comparer<'a> {
    session: &'a mut Session,
    map: &'a [String],
    frame: Option<u32>,
    origin: Option<Origin>,
    pub names: Vec<String>,
    lanes: Vec<Lane>,
    /// Each channel's share of `lanes`.
    spans: Vec<std::ops::Range<usize>>,
    dots_per_second: f64,
    first_second: Option<f64>,
    /// In dots from the start of the capture, by its own clock.
    now: f64,
    period: Option<f64>,
    /// The least and the most time between ticks.
    gaps: (f64, f64),
    kept: usize,
    aligned: Option<Aligned>,
}

impl Following {
    fn edge(&mut self, expected: &[Expected], lane: usize, at: f64) {
        let (follower, delay) = &mut self.lanes[lane];
        if let Some(lateness) = follower.edge(&expected[lane], self.fit.at(at) - *delay) {
            self.fit.offset -= TRACKING * lateness;
        }
    }

    fn finish(&mut self, expected: &[Expected], end: f64) {
        let lanes = self.lanes.iter_mut().zip(expected);
        lanes.for_each(|((follower, delay), expected)| follower.finish(expected, self.fit.at(end) - *delay));
    }
}

impl<'a> Comparer<'a> {
    pub fn new(session: &'a mut Session, map: &'a [String], frame: Option<u32>) -> Self {
        let dots_per_second = session.board.timing.dots_per_second();
        Self {
            session,
            map,
            frame,
            origin: None,
            names: vec![],
            lanes: vec![],
            spans: vec![],
            dots_per_second,
            first_second: None,
            now: 0.0,
            period: None,
            gaps: (f64::INFINITY, 0.0),
            kept: 0,
            aligned: None,
        }
    }

    /// `rate` is the samples in a second, if the file says. Returns how many nets each channel stands for.
    pub fn begin(
        &mut self,
        names: Vec<String>,
        rate: Option<f64>,
        origin: Option<Origin>,
    ) -> Result<Vec<usize>, String> {
        let board = self.session.board;
        self.origin = origin.filter(|origin| origin.line < board.timing.lines);
        (self.names, self.period) = (names, rate.map(|rate| self.dots_per_second / rate));
        let depends = depends_on_data(board);
        for nets in channels::assign(board, &self.names, self.map, origin.is_some())? {
            self.spans.push(self.lanes.len()..self.lanes.len() + nets.len());
            self.lanes.extend(nets.into_iter().map(|net| {
                let depends_on_data = depends[net.index()];
                Lane { net, depends_on_data, is_high: None, since: 0.0, kept: Track::default() }
            }));
        }
        Ok(self.spans.iter().map(ExactSizeIterator::len).collect())
    }

    pub fn tick(&mut self, seconds: f64) -> Result<(), String> {
        let now = (seconds - *self.first_second.get_or_insert(seconds)) * self.dots_per_second;
        if now < self.now || !now.is_finite() {
            return Err("has a time that is earlier than the one before it".into());
        }
        // A clock is followed pulse by pulse, even through a silence.
        if now > 1e9 {
            let most = 1e9 / self.dots_per_second;
            return Err(format!("lasts longer than the limit of {most:.0} s; check the unit of its times"));
        }
        if now > self.now {
            self.gaps = (self.gaps.0.min(now - self.now), self.gaps.1.max(now - self.now));
        }
        if self.kept >= KEPT && self.aligned.is_none() {
            self.aligned = Some(self.align(false)?);
        }
        self.now = now;
        Ok(())
    }

    pub fn set(&mut self, channel: usize, value: u32) {
        for (bit, index) in self.spans[channel].clone().enumerate() {
            let (lane, is_high) = (&mut self.lanes[index], value >> bit & 1 == 1);
            match (lane.is_high.replace(is_high), &mut self.aligned) {
                (None, _) => (lane.since, lane.kept.starts_high) = (self.now, is_high),
                (Some(was_high), _) if was_high == is_high => {}
                (_, Some(aligned)) => aligned.following.edge(&aligned.expected, index, self.now),
                (_, None) => {
                    lane.kept.edges.push(self.now);
                    self.kept += 1;
                }
            }
        }
    }

    /// A list of changes does not give it, so it is judged by the closest two. Whole half dots apart, they are more
    /// likely a simulation's than an analyser's.
    fn sample_period(&self) -> f64 {
        let (least, most) = self.gaps;
        let is_even = most < 1.3 * least;
        let is_on_the_beat = ((2.0 * least).round() - 2.0 * least).abs() < 0.02;
        match self.period {
            _ if self.origin.is_some_and(|origin| origin.by_dot) => 0.0,
            Some(period) => period,
            None if is_on_the_beat && !is_even || least > 4.0 => least.min(0.25),
            None => least,
        }
    }

    fn first_line(&self) -> (u32, u32) {
        (self.frame.or(self.origin.and_then(|origin| origin.frame)).unwrap_or(0), self.origin.map_or(0, |it| it.line))
    }

    fn align(&mut self, is_whole: bool) -> Result<Aligned, String> {
        let (timing, runs_free) = (self.session.board.timing, self.session.rig.has_history());
        let most_lines = (MOST_SIMULATED / timing.edges_per_line()).max(1);
        let searched = match self.origin {
            Some(_) => 0,
            None if runs_free => timing.lines.max(most_lines / 4).min(most_lines),
            None => timing.lines,
        };
        let lasting = if is_whole { (1.03 * self.now / f64::from(timing.dots)) as u32 } else { u32::MAX };
        let lines = lasting.saturating_add(searched + 1).min(most_lines);
        let nets = Vec::from_iter(self.lanes.iter().map(|lane| (lane.net, !lane.depends_on_data && !runs_free)));
        let (first, by_dot) = (self.first_line(), self.origin.is_some_and(|origin| origin.by_dot));
        let expected = expected::record(self.session, &nets, first, lines, by_dot);
        let expected = expected.map_err(|halt| format!("cannot be compared: {halt}"))?;

        let pairs: Vec<Pair> = (self.lanes.iter().zip(&expected))
            .map(|(lane, expected)| Pair { captured: &lane.kept, expected, depends_on_data: lane.depends_on_data })
            .collect();
        let allowance = Allowance::new(self.sample_period());
        let aligner = Aligner::new(&pairs, allowance, self.now.min(timing.dots_before(1, 0) as f64));
        let fits = match self.origin {
            Some(_) => {
                let fits = [1.0].into_iter().chain(aligner.scales()).map(|scale| Fit { offset: 0.0, scale });
                Vec::from_iter(fits.min_by_key(|&fit| aligner.cost(fit, usize::MAX)))
            }
            None if self.kept == 0 => return Err("cannot be aligned: none of its mapped channels ever changes".into()),
            None => aligner.search(f64::from(searched) * f64::from(timing.dots)),
        };

        let mut edges: Vec<(f64, usize)> = Vec::with_capacity(self.kept);
        (0..).zip(&self.lanes).for_each(|(index, lane)| edges.extend(lane.kept.edges.iter().map(|&at| (at, index))));
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Of fits that look equally good, the right one is that which agrees for longest.
        let mut best: Option<((f64, f64), Fit, Following)> = None;
        for &fit in fits.iter().take(30 * KEPT / self.kept.max(1)) {
            let follow = |(lane, pair): (&Lane, &Pair)| {
                let delay = if self.origin.is_some() { 0.0 } else { aligner.delay(pair, fit) };
                let start = if lane.is_high.is_some() { fit.at(lane.since) - delay } else { fit.offset };
                (Follower::new(pair.expected, allowance, start, lane.kept.starts_high), delay)
            };
            let mut following = Following { fit, lanes: self.lanes.iter().zip(&pairs).map(follow).collect() };
            edges.iter().for_each(|&(at, lane)| following.edge(&expected, lane, at));
            let mut ended = following.clone();
            ended.finish(&expected, self.now);
            let agreed = |kind: bool| {
                let lanes = ended.lanes.iter().zip(&self.lanes).filter(|(_, lane)| lane.depends_on_data == kind);
                let times = lanes.filter_map(|((follower, _), _)| follower.departure);
                times.map(|(at, _)| (at - fit.offset).round()).fold(f64::INFINITY, f64::min)
            };
            let merit = (agreed(false), agreed(true));
            if best.as_ref().is_none_or(|best| merit > best.0) {
                best = Some((merit, fit, following));
            }
            if merit == (f64::INFINITY, f64::INFINITY) {
                break;
            }
        }
        let (_, start, following) = best.ok_or(
            "cannot be aligned: no channel matches its net anywhere in the frame; check the board, the channels' nets \
             and the sample rate, and capture a sync signal too",
        )?;
        Ok(Aligned { start, kept_until: self.now, is_certain: fits.len() == 1, following, expected })
    }

    /// The frame, line and half dot of a time in the simulation. An edge that is a little early belongs to the next.
    fn place(&self, at: f64) -> (u32, u32, u32) {
        let (timing, (frame, line)) = (self.session.board.timing, self.first_line());
        let halves = (2.0 * at + 0.25).max(0.0) as u64;
        let lines = u64::from(line) + halves / u64::from(2 * timing.dots);
        let frames = (lines / u64::from(timing.lines)) as u32;
        (frame + frames, (lines % u64::from(timing.lines)) as u32, (halves % u64::from(2 * timing.dots)) as u32)
    }

    /// The capture of a channel between two times in the simulation, in the frame that starts at `zero`.
    fn wave(&self, lanes: &[Lane], fit: Fit, (from, to): (f64, f64), zero: f64) -> Wave {
        let dot = Timebase(self.session.board.timing).dot_length();
        let [from, to] = [from, to].map(|at| (at - fit.offset) / fit.scale);
        let edges = lanes.iter().flat_map(|lane| &lane.kept.edges).copied().filter(|at| (from..to).contains(at));
        let mut times: Vec<f64> = edges.chain([from]).filter(|&at| at < to).collect();
        times.sort_by(f64::total_cmp);
        let sample = |at: f64| {
            let bit = |lane: &Lane| lane.kept.level_after(lane.kept.edges.partition_point(|&edge| edge <= at));
            let value = lanes.iter().rfold(0, |value, lane| value << 1 | u32::from(bit(lane)));
            (((fit.at(at) - zero) * dot) as Picoseconds, Sample { value, drive: Drive::Driven })
        };
        let mut wave = Wave::default();
        wave.extend(times.into_iter().map(sample));
        wave
    }

    pub fn finish(&mut self) -> Result<Comparison, String> {
        if self.now == 0.0 || self.lanes.iter().all(|lane| lane.is_high.is_none()) {
            return Err("holds no samples, or only one".into());
        }
        let Aligned { expected, start, kept_until, is_certain, mut following } =
            self.aligned.take().map_or_else(|| self.align(true), Ok)?;
        following.finish(&expected, self.now);
        let (board, timing) = (self.session.board, self.session.board.timing);
        let departure = |index: usize| {
            let ((at, should_be_high), lane) = (following.lanes[index].0.departure?, &self.lanes[index]);
            let ((frame, line, half), net) = (self.place(at), lane.net);
            let chip = board[net].drivers.first().map(|pin| board[pin.symbol].chip);
            let seconds = (at - start.offset).max(0.0) / self.dots_per_second;
            lane.is_high.map(|_| Departure { frame, line, half, net, chip, should_be_high, seconds })
        };
        let earlier = |a: &Departure, b: &Departure| a.seconds.total_cmp(&b.seconds);
        let channel = |(name, span): (&String, &std::ops::Range<usize>)| Channel {
            name: name.clone(),
            nets: self.lanes[span.clone()].iter().map(|lane| lane.net).collect(),
            depends_on_data: self.lanes[span.clone()].iter().any(|lane| lane.depends_on_data),
            first: span.clone().filter_map(departure).min_by(earlier),
        };
        let channels: Vec<Channel> = self.names.iter().zip(&self.spans).map(channel).collect();
        let first_of = |kind: bool| {
            let lanes = (0..self.lanes.len()).filter(|&index| self.lanes[index].depends_on_data == kind);
            lanes.filter_map(departure).min_by(earlier)
        };
        let mut first = first_of(false).or(first_of(true));

        let centre = start.offset + first.map_or(0.0, |first| first.seconds * self.dots_per_second);
        let ((frame, line), reach) = (self.first_line(), LINES_SHOWN * f64::from(timing.dots));
        let zero = timing.dots_before(self.place(centre).0, 0) as f64 - timing.dots_before(frame, line) as f64;
        let shown = ((centre - reach).max(zero).max(start.offset), (centre + reach).min(start.at(kept_until)));
        let waves = self.spans.iter().map(|span| self.wave(&self.lanes[span.clone()], start, shown, zero)).collect();

        // On a bus, the chip to name is the one whose turn it is.
        if let Some(first) = first.as_mut().filter(|first| board[first.net].drivers.len() > 1)
            && let Ok(recorded) = self.session.line(first.frame, first.line)
        {
            let mut drivers = board[first.net].drivers.iter().map(|pin| &board[pin.symbol]);
            let driving =
                drivers.find(|symbol| !recorded.recording.is_switched_off(symbol, recorded.at_half(first.half)));
            first.chip = driving.map(|symbol| symbol.chip).or(first.chip);
        }
        let known = expected.iter().map(Expected::known_until).fold(f64::INFINITY, f64::min);
        Ok(Comparison {
            channels,
            first,
            start: self.place(start.offset),
            is_certain,
            drift: ((start.scale - 1.0) * 1e6).round() as i32,
            seconds: self.now / self.dots_per_second,
            seconds_compared: self.now.min(known - start.offset) / self.dots_per_second,
            waves,
            waves_end: ((shown.1 - zero) * Timebase(timing).dot_length()) as Picoseconds,
        })
    }
}
