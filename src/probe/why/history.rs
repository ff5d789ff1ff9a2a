//! The answers: what became of a pixel or a sprite, step by step.

use serde::{Deserialize, Serialize};

use crate::bench::Layer;
use crate::circuit::sim::Time;

/// One thing that happened, with the chip that decided it and the moment at which it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub stage: PipelineStage,
    pub text: String,
    pub chip: String,
    pub net: String,
    pub line: u32,
    pub dot: f64,
    /// For a pulse that is over before the dot settles: crystal edges into the line, then gate delays.
    pub at: Option<[u32; 2]>,
    /// A value changed here that should only have been handed on, or a healthy board does something else here.
    pub anomaly: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PipelineStage {
    Record,
    YMatch,
    Slot,
    Position,
    Fetch,
    Shift,
    Write,
    ReadOut,
    Background,
    Mix,
    Palette,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Shown,
    NoYMatch,
    SlotsFull,
    PastLastRecord,
    EmptyBank,
    Clipped,
    OffScreen,
    Transparent,
    Covered,
    BehindBackground,
    Disabled,
    NotScanned,
    /// It went astray in a way that a healthy board has no rule for.
    Lost,
}

/// The bits of one byte of graphics that went into a pixel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub chip: String,
    pub address: u32,
    pub byte: u8,
    /// Lowest pen bit first.
    pub bits: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PixelHistory {
    pub frame: u32,
    pub line: u32,
    pub x: u32,
    pub layer: Layer,
    /// As a `.pgm` of that layer holds it.
    pub value: u8,
    /// The record whose pixel this is.
    pub object: Option<u32>,
    pub slot: Option<u32>,
    pub sources: Vec<Source>,
    pub summary: String,
    pub steps: Vec<Decision>,
    /// Every other object that lies over this pixel.
    pub losers: Vec<Loser>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loser {
    pub object: u32,
    pub fate: Fate,
    pub step: Decision,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectHistory {
    pub frame: u32,
    pub line: u32,
    pub object: u32,
    pub fate: Fate,
    /// The columns of this line in which it is seen.
    pub columns: Vec<u32>,
    /// Where its record puts it.
    pub area: Area,
    pub summary: String,
    /// The last one decided its fate.
    pub steps: Vec<Decision>,
}

/// In columns and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Decision {
    pub fn exact(&self) -> Option<Time> {
        self.at.map(|[edge, step]| Time::new(edge, step))
    }
}

impl Area {
    pub fn contains(self, x: u32, line: u32) -> bool {
        (0..self.width).contains(&(x as i32 - self.left)) && self.crosses(line)
    }

    pub fn crosses(self, line: u32) -> bool {
        (0..self.height).contains(&(line as i32 - self.top))
    }
}

impl PipelineStage {
    pub fn label(self) -> &'static str {
        match self {
            Self::Record => "Record",
            Self::YMatch => "Y match",
            Self::Slot => "Slot",
            Self::Position => "Position",
            Self::Fetch => "Fetch",
            Self::Shift => "Shift",
            Self::Write => "Write",
            Self::ReadOut => "Read-out",
            Self::Background => "Background",
            Self::Mix => "Mix",
            Self::Palette => "Palette",
        }
    }
}

impl Fate {
    pub fn label(self) -> &'static str {
        match self {
            Self::Shown => "shown",
            Self::NoYMatch => "no Y match",
            Self::SlotsFull => "slots full",
            Self::PastLastRecord => "past record 95",
            Self::EmptyBank => "empty bank",
            Self::Clipped => "clipped by the ninth bit",
            Self::OffScreen => "off the screen",
            Self::Transparent => "transparent",
            Self::Covered => "covered",
            Self::BehindBackground => "behind the background",
            Self::Disabled => "sprites switched off",
            Self::NotScanned => "line not searched",
            Self::Lost => "lost on the way",
        }
    }
}

/// What became of an object, on a line or at one pixel.
pub struct Course {
    pub fate: Fate,
    pub steps: Vec<Decision>,
}

impl Course {
    pub fn ending(mut steps: Vec<Decision>, fate: Fate, last: Decision) -> Self {
        steps.push(last);
        Self { fate, steps }
    }
}
