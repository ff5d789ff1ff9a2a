//! Putting the questions to one picture line.

use super::healthy;
use super::history::{Area, Course, Decision, Fate, Loser, ObjectHistory, PipelineStage, PixelHistory, Source};
use crate::bench::{Halt, Layer, Picture, Session};

/// What one family of boards can say about a picture line.
pub trait Line {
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
    fn output(&self, x: u32) -> Vec<Decision>;
    fn slot_and_sources(&self, record: u32, x: u32) -> (Option<u32>, Vec<Source>);
    /// The bytes of the CPU's memory that decided what is seen at a column, each with what it is.
    fn bytes_behind(&self, _x: u32) -> Vec<(String, u16)> {
        vec![]
    }
}

/// Records what a family needs to explain a frame's line. The picture is that line of the layer on the monitor.
pub type RecordLine<'a> = &'a dyn Fn(&mut Session, u32, u32, &Picture) -> Result<Box<dyn Line>, Halt>;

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
    pub fn new(session: &mut Session, frame: u32, line: u32, record: RecordLine) -> Result<Self, Halt> {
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
        let reader = record(session, frame, line, &rows[0])?;
        let healthy = session.mended()?.map(|mended| Self::new(mended, frame, line, record)).transpose()?;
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
        steps.extend(
            reader.output(x).into_iter().filter(|step| object.is_none() || step.stage != PipelineStage::Background),
        );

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

    pub fn bytes_behind(&self, x: u32) -> Vec<(String, u16)> {
        if (x as usize) < self.rows[0].width { self.reader.bytes_behind(x) } else { vec![] }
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
        output.retain(|step| step.stage != PipelineStage::Background);
        let (fate, last) = match (self.reader.offered(x) == Some(record), self.reader.sprite_wins(x)) {
            (true, true) => (Fate::Shown, None),
            (true, false) => (Fate::BehindBackground, output.iter().position(|step| step.stage == PipelineStage::Mix)),
            (false, _) => (Fate::Lost, output.iter().position(|step| step.anomaly)),
        };
        course.steps.extend(output.into_iter().take(last.map_or(usize::MAX, |last| last + 1)));
        Course { fate, ..course }
    }
}
