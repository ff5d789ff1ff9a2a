//! Why a pixel is what it is, and why an object is missing from a line. Every answer is read from
//! recorded nets and simulated memories, so it holds on a broken board too.

mod capcom;
mod dmg;
mod healthy;
#[cfg(test)]
mod link_tests;
#[cfg(test)]
mod tests;
mod witness;

use serde::{Deserialize, Serialize};

use crate::bench::{Halt, Layer, Picture, Session};
use crate::sim::Time;

/// One thing that happened, with the chip that decided it and the moment at which it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub stage: Stage,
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
pub enum Stage {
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
    pub steps: Vec<Step>,
    /// Every other object that lies over this pixel.
    pub losers: Vec<Loser>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loser {
    pub object: u32,
    pub fate: Fate,
    pub step: Step,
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
    pub steps: Vec<Step>,
}

/// In columns and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Step {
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

impl Stage {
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
struct Course {
    fate: Fate,
    steps: Vec<Step>,
}

impl Course {
    fn ending(mut steps: Vec<Step>, fate: Fate, last: Step) -> Self {
        steps.push(last);
        Self { fate, steps }
    }
}

/// What one family of boards can say about a picture line.
trait Line {
    fn records(&self) -> u32;
    fn area(&self, record: u32) -> Area;
    /// The record that the sprite circuit offers at a column, before the background has its say.
    fn offered(&self, x: u32) -> Option<u32>;
    /// Whether the mixer lets that offer through.
    fn sprite_wins(&self, x: u32) -> bool;
    /// The records that the circuit worked on at a column, whatever came of it.
    fn visitors(&self, x: u32) -> Vec<u32>;
    /// An object's way into the buffer or shifter: at a column, or else at the column that tells most.
    fn course(&self, record: u32, x: Option<u32>) -> Course;
    /// From there to the screen. If the background hides a sprite, the [`Stage::Mix`] step says so.
    fn output(&self, x: u32) -> Vec<Step>;
    fn slot_and_sources(&self, record: u32, x: u32) -> (Option<u32>, Vec<Source>);
}

/// The recordings behind one picture line, ready for questions.
pub struct Enquiry {
    frame: u32,
    line: u32,
    /// This line of each layer.
    rows: Vec<Picture>,
    reader: Box<dyn Line>,
    /// The same line without the faults, if the board has any.
    healthy: Option<Box<Enquiry>>,
}

impl Enquiry {
    pub fn new(session: &mut Session, frame: u32, line: u32) -> Result<Self, Halt> {
        let (lines, refuse) = (session.rig.screen().lines, |cause: String| Err(Halt::Unrunnable(cause)));
        if !lines.contains(&line) {
            return refuse(format!(
                "line {line} is not in the picture, which has lines {} to {}",
                lines.start,
                lines.end - 1
            ));
        }
        let shown = session.frame(frame)?;
        if !shown.in_sync {
            return refuse(
                "no sync: the monitor does not get the pulses it needs, so there is no pixel to explain".into(),
            );
        }
        let row = (line - lines.start) as usize;
        let rows: Vec<Picture> = shown.pictures.iter().map(|picture| picture.rows(row..row + 1)).collect();
        let reader: Box<dyn Line> = match session.board.bench.as_deref() {
            Some("dmg") => Box::new(dmg::Pipeline::record(session, frame, line)?),
            _ => Box::new(capcom::Pipeline::record(session, frame, line, &rows[0])?),
        };
        let healthy = session.mended()?.map(|mut mended| Self::new(&mut mended, frame, line)).transpose()?;
        Ok(Self { frame, line, rows, reader, healthy: healthy.map(Box::new) })
    }

    pub fn pixel(&self, x: u32, layer: Layer) -> Result<PixelHistory, String> {
        let Picture { pixels: row, .. } = self
            .rows
            .iter()
            .find(|row| row.layer == layer)
            .ok_or(format!("this board has no {} layer", layer.name()))?;
        let outside = || format!("column {x} is not in the picture, which has columns 0 to {}", row.len() - 1);
        let value = *row.get(x as usize).ok_or_else(outside)?;
        let (reader, offered) = (&self.reader, self.reader.offered(x));
        let object = offered.filter(|_| layer == Layer::Sprites || (layer == Layer::Mixed && reader.sprite_wins(x)));
        let mut steps = object.map(|record| reader.course(record, Some(x)).steps).unwrap_or_default();
        steps.extend(reader.output(x).into_iter().filter(|step| object.is_none() || step.stage != Stage::Background));

        let visitors = reader.visitors(x);
        let lies_here = |record: &u32| visitors.contains(record) || reader.area(*record).contains(x, self.line);
        let lose = |record: u32| {
            let Course { fate, steps } = self.judge(record, Some(x));
            let step = steps.iter().find(|step| step.anomaly).or(steps.last())?.clone();
            Some(Loser { object: record, fate, step }).filter(|_| fate != Fate::Shown)
        };
        let others = (0..reader.records()).filter(|&record| Some(record) != object);
        let (slot, sources) = object.map(|record| reader.slot_and_sources(record, x)).unwrap_or_default();
        let summary = match (object, offered) {
            _ if layer == Layer::Scroll => "This is the background layer, before any object is mixed in.".into(),
            (Some(record), _) if reader.sprite_wins(x) => format!("Object {record} drew this pixel."),
            (_, Some(record)) if self.judge(record, Some(x)).fate == Fate::Lost => {
                format!("Object {record} drew this pixel, but it is lost on the way to the screen.")
            }
            (Some(record), _) => format!("Object {record} drew this pixel, but on the screen the background hides it."),
            (None, Some(record)) => format!("The background hides object {record} here."),
            (None, None) => "No object drew this pixel.".into(),
        };
        let losers: Vec<Loser> = others.filter(lies_here).filter_map(lose).collect();
        if let Some(healthy) = self.healthy.as_ref().filter(|_| !losers.iter().any(|loser| loser.step.anomaly)) {
            healthy::mark_first_departure(&mut steps, &healthy.pixel(x, layer)?.steps);
        }
        Ok(PixelHistory {
            frame: self.frame,
            line: self.line,
            x,
            layer,
            value,
            object,
            slot,
            sources,
            summary,
            steps,
            losers,
        })
    }

    pub fn object(&self, record: u32) -> Result<ObjectHistory, String> {
        let (reader, line) = (&self.reader, self.line);
        if record >= reader.records() {
            return Err(format!("there is no object {record}: this board has objects 0 to {}", reader.records() - 1));
        }
        let offers: Vec<u32> = (0..self.rows[0].width as u32).filter(|&x| reader.offered(x) == Some(record)).collect();
        let columns: Vec<u32> = offers.iter().copied().filter(|&x| reader.sprite_wins(x)).collect();
        // A fault may touch only some of its pixels, and those are the ones worth following.
        let courses = if columns.is_empty() { &offers } else { &columns }.iter().map(|&x| self.judge(record, Some(x)));
        let telling = courses.min_by_key(|course| !course.steps.iter().any(|step| step.anomaly));
        let Course { fate, steps } = telling.unwrap_or_else(|| self.judge(record, None));
        let summary = match (fate, columns.len()) {
            (Fate::Shown, 1) => format!("Object {record} shows 1 pixel on line {line}."),
            (Fate::Shown, count) => format!("Object {record} shows {count} pixels on line {line}."),
            _ => format!("Object {record} is missing from line {line}: {}.", fate.label()),
        };
        Ok(ObjectHistory {
            frame: self.frame,
            line,
            object: record,
            fate,
            columns,
            area: reader.area(record),
            summary,
            steps,
        })
    }

    pub fn objects(&self) -> Vec<ObjectHistory> {
        (0..self.reader.records()).filter_map(|record| self.object(record).ok()).collect()
    }

    /// A settled course, held against that of a healthy board.
    fn judge(&self, record: u32, x: Option<u32>) -> Course {
        let course = self.settle(record, x);
        match &self.healthy {
            Some(healthy) => course.held_against(&healthy.settle(record, x)),
            None => course,
        }
    }

    /// A course, carried on to the screen if it got as far as the buffer or shifter.
    fn settle(&self, record: u32, x: Option<u32>) -> Course {
        let mut course = self.reader.course(record, x);
        let visited = || (0..self.rows[0].width as u32).find(|&x| self.reader.visitors(x).contains(&record));
        if course.fate != Fate::Shown {
            return course;
        }
        let Some(x) = x.or_else(visited) else { return Course { fate: Fate::Lost, ..course } };
        let mut output = self.reader.output(x);
        output.retain(|step| step.stage != Stage::Background);
        let (fate, last) = match (self.reader.offered(x) == Some(record), self.reader.sprite_wins(x)) {
            (true, true) => (Fate::Shown, None),
            (true, false) => (Fate::BehindBackground, output.iter().position(|step| step.stage == Stage::Mix)),
            (false, _) => (Fate::Lost, output.iter().position(|step| step.anomaly)),
        };
        course.steps.extend(output.into_iter().take(last.map_or(usize::MAX, |last| last + 1)));
        Course { fate, ..course }
    }
}
