//! What a line's events mean at one moment of it.

use super::{Cause, Fetch, Mode, Reading, Verdict};

/// What the latest load did to the pixel that is now in a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageLoad {
    Filled,
    /// Open to the load, which had a transparent pixel for it.
    LeftClear,
    /// Already opaque, so shut to the load.
    Kept,
}

/// The colour at one stage of two bit planes, low plane first.
pub fn colour_in(planes: [u8; 2], stage: usize) -> u8 {
    planes[0] >> stage & 1 | (planes[1] >> stage & 1) << 1
}

impl Fetch {
    /// The colour fetched for a stage.
    pub fn colour(&self, stage: usize) -> u8 {
        colour_in(self.row, stage)
    }

    /// Follows the pixels along the shifters, which have moved a stage for each step of PX.
    pub fn effect(&self, stage: usize, px: u8) -> Option<StageLoad> {
        let loaded_into = stage.checked_sub(px.checked_sub(self.px)?.into())?;
        Some(match (self.opened >> loaded_into & 1, self.colour(loaded_into)) {
            (0, _) => StageLoad::Kept,
            (_, 0) => StageLoad::LeftClear,
            _ => StageLoad::Filled,
        })
    }
}

impl Verdict {
    pub fn sentence(&self) -> String {
        let Self { entry, y, .. } = self;
        match self.slot {
            Some(slot) => format!("Entry {entry} (Y = {y}) is on this line, and goes into slot {slot}."),
            None if self.care => {
                format!("Entry {entry} (Y = {y}) is on this line, but no slot takes it: it is dropped.")
            }
            None => format!("Entry {entry} (Y = {y}) is passed over."),
        }
    }
}

impl Reading {
    pub fn mode_at(&self, half: u32) -> Option<Mode> {
        self.modes.iter().find(|(_, halves)| halves.contains(&half)).map(|&(mode, _)| mode)
    }

    /// An entry's bytes reach the adder half a dot before it is judged, and stay for two dots.
    pub fn verdict_at(&self, half: u32) -> Option<&Verdict> {
        self.scan.iter().find(|verdict| (verdict.half - 1..verdict.half + 3).contains(&half))
    }

    pub fn latest_fetch(&self, half: u32) -> Option<&Fetch> {
        self.fetches.iter().rfind(|fetch| fetch.half <= half)
    }

    /// What is going on, in a sentence.
    pub fn narrate(&self, half: u32) -> String {
        if let Some(verdict) = self.verdict_at(half) {
            return verdict.sentence();
        }
        if let Some(fetch) = self.latest_fetch(half).filter(|fetch| fetch.half / 2 == half / 2) {
            let kept = match fetch.opened.count_zeros() {
                0 => "Every stage was clear.".into(),
                1 => "One stage keeps an earlier pixel.".into(),
                count => format!("{count} stages keep an earlier pixel."),
            };
            return format!("A row of entry {} is loaded into the shifters. {kept}", fetch.entry);
        }
        if let Some(stall) = self.stalls.iter().find(|stall| stall.dots.contains(&(half / 2))) {
            return format!("The pixel clock is stopped: {}.", stall.cause.reason());
        }
        let column = self.columns.iter().position(|read| read.is_some_and(|read| read / 2 == half / 2));
        let drawn = self.modes.iter().any(|(mode, halves)| *mode == Mode::Draw && halves.end <= half);
        match (self.mode_at(half), column) {
            (Some(Mode::Draw), Some(column)) => return format!("Column {column} goes to the LCD."),
            (Some(Mode::Draw), None) => "The shifters are running, but this pixel is not shown.",
            (Some(Mode::Reset), _) => "The LCD is off, and everything is held in reset.",
            (Some(Mode::VerticalBlank), _) => "Vertical blank: nothing is scanned or drawn.",
            (Some(Mode::Scan), _) => "The scan of the 40 entries begins with the slots cleared.",
            (Some(Mode::Idle), _) if drawn => "The line is finished. Nothing happens until the next.",
            (Some(Mode::Idle), _) => "No scan is running, so no slot is being filled.",
            (None, _) => "The next line has begun.",
        }
        .into()
    }
}

impl Cause {
    fn reason(self) -> String {
        let slot = |slot: Option<usize>| slot.map_or("no slot".into(), |slot| format!("slot {slot}"));
        match self {
            Self::FirstTile => "the first background tile is still being fetched".into(),
            Self::FineScroll => "fine scroll delays it by the low three bits of SCX".into(),
            Self::Window => "the window's first tile is being fetched".into(),
            Self::Waiting(matched) => {
                format!("{} matches PX, and the background fetch must finish first", slot(matched))
            }
            Self::Fetching(matched) => format!("a row of pixels is being fetched for {}", slot(matched)),
            Self::Unknown => "none of the usual signals is holding it".into(),
        }
    }
}
