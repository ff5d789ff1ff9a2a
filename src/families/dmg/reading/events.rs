//! The events of one line: the scan, the fetches, the stops of the pixel clock and the pixels.
//! All times are half dots.

use std::ops::Range;

use super::{Tap, Taps};
use crate::bench::LineRecording;
use crate::families::dmg::format::{LEFT, SLOTS, WIDTH};
use crate::probe::runs::joined;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Empty in the vertical blank, and on the first line after the LCD is switched on.
    pub scan: Vec<Verdict>,
    /// The entry in each slot that the scan filled.
    pub stored: Vec<u8>,
    pub fetches: Vec<Fetch>,
    pub stalls: Vec<Stall>,
    /// The whole line, in order.
    pub modes: Vec<(Mode, Range<u32>)>,
    /// The falling clock edges after which mode 3 was on.
    pub mode3_dots: u32,
    /// For each column, the last moment at which its pixel was on the panel's inputs.
    pub columns: Vec<Option<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The LCD is off.
    Reset,
    Idle,
    VerticalBlank,
    Scan,
    Draw,
}

/// What the scan made of one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub half: u32,
    pub entry: u8,
    pub y: u8,
    pub x: u8,
    pub y_match: bool,
    pub care: bool,
    /// The slot counter at that moment.
    pub count: u8,
    /// The slot whose write strobe fired.
    pub slot: Option<usize>,
}

/// One object's row going into the shifters. Each byte is a pipe, with the stage that leaves next in bit 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fetch {
    /// When WUTY rose.
    pub half: u32,
    pub slot: Option<usize>,
    pub entry: u8,
    pub px: u8,
    pub tile: u8,
    pub attributes: u8,
    /// Bit planes 0 and 1 of the fetched row.
    pub row: [u8; 2],
    /// The stages whose load gate opened, however briefly. The others kept their pixel.
    pub opened: u8,
}

/// A run of dots in mode 3 without a pulse of the pixel clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stall {
    pub dots: Range<u32>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    FirstTile,
    FineScroll,
    Window,
    /// This slot's X has matched, but the background fetcher has not finished its tile.
    Waiting(Option<usize>),
    Fetching(Option<usize>),
    /// None of the usual signals is holding the clock, so there is a fault.
    Unknown,
}

impl Reading {
    pub fn new(taps: &Taps, line: &LineRecording) -> Self {
        let reader = Reader { taps, line };
        let scan: Vec<Verdict> = reader.onsets(&taps.judging, 3).map(|half| reader.verdict(half)).collect();
        let filled = |slot: usize| {
            let last: &Verdict = scan.iter().rfind(|verdict| verdict.slot == Some(slot))?;
            Some(taps.slots[slot].index.at(line, last.half))
        };
        let mut columns: Vec<Option<u32>> = vec![None; WIDTH];
        let drawing = || (0..taps.halves).filter(|&half| taps.drawing.is_set(line, half));
        for half in drawing() {
            if let Some(column) = columns.get_mut(usize::from(taps.px.at(line, half).wrapping_sub(LEFT))) {
                *column = Some(half);
            }
        }
        let falling_edges = || drawing().filter(|half| half % 2 == 1);
        let frozen = falling_edges().filter(|&half| taps.sacu.is_set(line, half));
        Self {
            stored: (0..SLOTS).filter_map(filled).collect(),
            fetches: reader.onsets(&taps.loading, 1).map(|half| reader.fetch(half)).collect(),
            stalls: joined(frozen.map(|half| (reader.cause(half), half / 2)))
                .into_iter()
                .map(|(cause, dots)| Stall { dots, cause })
                .collect(),
            modes: joined((0..taps.halves).map(|half| (Mode::at(taps, line, half), half))),
            mode3_dots: falling_edges().count() as u32,
            columns,
            scan,
        }
    }

    /// The entries on this line that found every slot taken.
    pub fn dropped(&self) -> impl Iterator<Item = u8> {
        self.scan.iter().filter(|verdict| verdict.care && verdict.slot.is_none()).map(|verdict| verdict.entry)
    }

    /// How long the pixel clock stood still for some causes.
    pub fn dots_lost(&self, counts: impl Fn(Cause) -> bool) -> u32 {
        self.stalls.iter().filter(|stall| counts(stall.cause)).map(|stall| stall.dots.end - stall.dots.start).sum()
    }
}

impl Mode {
    fn at(taps: &Taps, line: &LineRecording, half: u32) -> Self {
        let flags = [(&taps.drawing, Self::Draw), (&taps.scanning, Self::Scan), (&taps.blanking, Self::VerticalBlank)];
        match flags.iter().find(|(tap, _)| tap.is_set(line, half)) {
            _ if !taps.running.is_set(line, half) => Self::Reset,
            Some(&(_, mode)) => mode,
            None => Self::Idle,
        }
    }
}

struct Reader<'a> {
    taps: &'a Taps,
    line: &'a LineRecording,
}

impl Reader<'_> {
    /// The moments at which a tap comes to read `value`.
    fn onsets(&self, tap: &Tap, value: u8) -> impl Iterator<Item = u32> {
        (1..self.taps.halves)
            .filter(move |&half| tap.at(self.line, half) == value && tap.at(self.line, half - 1) != value)
    }

    fn selected_slot(&self, half: u32) -> Option<usize> {
        self.taps.slots.iter().position(|slot| slot.selected.is_set(self.line, half))
    }

    fn verdict(&self, half: u32) -> Verdict {
        let (taps, read) = (self.taps, |tap: &Tap| tap.at(self.line, half));
        Verdict {
            half,
            entry: read(&taps.index),
            y: read(&taps.even_byte),
            x: read(&taps.odd_byte),
            y_match: read(&taps.y_match) == 1,
            care: read(&taps.care) == 1,
            count: read(&taps.slot_count),
            slot: taps.slots.iter().position(|slot| read(&slot.written) == 1),
        }
    }

    fn fetch(&self, half: u32) -> Fetch {
        let (taps, recording) = (self.taps, &self.line.recording);
        let (before, now) = (|tap: &Tap| tap.at(self.line, half - 1), |tap: &Tap| tap.at(self.line, half));
        // An opaque pixel shuts its own gate within a few gate delays, so the settled level would miss it.
        let pulsed = |net| {
            recording.changes(net).iter().any(|&(time, level)| level.is_high() && self.line.half_of(time) == half)
        };
        Fetch {
            half,
            slot: self.selected_slot(half - 1),
            entry: before(&taps.index),
            px: before(&taps.px),
            tile: before(&taps.even_byte),
            attributes: before(&taps.odd_byte),
            row: taps.held.each_ref().map(now),
            opened: taps.load_gates.nets.iter().rev().fold(0, |gates, &net| gates << 1 | u8::from(pulsed(net))),
        }
    }

    fn cause(&self, half: u32) -> Cause {
        let (taps, set) = (self.taps, |tap: &Tap| tap.is_set(self.line, half));
        match () {
            () if !set(&taps.first_tile_done) => Cause::FirstTile,
            () if set(&taps.window_starting) => Cause::Window,
            () if set(&taps.fepo) && set(&taps.fetching) => Cause::Fetching(self.selected_slot(half)),
            () if set(&taps.fepo) => Cause::Waiting(self.selected_slot(half)),
            () if set(&taps.fine_scrolling) => Cause::FineScroll,
            () => Cause::Unknown,
        }
    }
}
