//! A challenge's goal: what a changed board must do, as a fenced `goal` block states it.

mod verdict;

use std::ops::Range;
use std::sync::Arc;

use super::Block;
use super::condition::{Condition, number};
use crate::bench::scene::Scene;
use crate::bench::scene::editing::{Format, Record, records, records_mut};
use crate::link::{Link, Moment};
use crate::package::Package;
pub use verdict::{Finding, Simulator};

const KEYS: &str = "most slots, same slots, lines, picture, nets, most changes, hint and solution";
/// Each demand is simulated again after every change.
const MOST_DEMANDS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// The step's address. The goal is tested in its scene and frame, whatever the reader is looking at.
    pub start: Link,
    /// The lines of the picture whose slots are counted.
    lines: Range<u32>,
    pub demands: Vec<Demand>,
    pub hints: Vec<Vec<Block>>,
    /// One way to do it, if the author gives one away.
    pub solution: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    MostSlots(usize),
    /// So many slots hold the records that they hold on the board as built.
    SameSlots(usize),
    /// The picture is the one that the board as built draws of this scene.
    Picture(Arc<Scene>),
    /// `NETS=VALUE` or `NETS!=VALUE`, at a moment.
    Nets(String, Moment),
    MostChanges(usize),
}

impl Goal {
    /// `read_hint` reads a line of Markdown.
    pub(super) fn parse(
        text: &str,
        start: &Link,
        read_hint: &dyn Fn(&str) -> Result<Vec<Block>, String>,
    ) -> Result<Self, String> {
        let (Some(board), Some(scene), Some(_)) = (start.board, start.builtin_scene(), start.sheet()) else {
            return Err("A goal belongs in a step whose heading links to a sheet.".into());
        };
        let line = start.moment(&scene).line;
        let mut goal =
            Self { start: start.clone(), lines: line..line + 1, demands: vec![], hints: vec![], solution: vec![] };
        for entry in text.lines().map(str::trim).filter(|entry| !entry.is_empty()) {
            let added = goal.add(board, &scene, entry, read_hint);
            added.map_err(|cause| format!("The goal’s line “{entry}” is wrong: {}.", cause.trim_end_matches('.')))?;
        }
        let visible = &board.screen.lines;
        let counts_slots = goal.demands.iter().any(|it| matches!(it, Demand::MostSlots(_) | Demand::SameSlots(_)));
        match goal.demands.len() {
            0 => Err(format!("A goal must ask for something. Its keys are {KEYS}.")),
            count if count > MOST_DEMANDS => Err(format!("A goal may ask for at most {MOST_DEMANDS} things.")),
            _ if counts_slots && (goal.lines.start < visible.start || goal.lines.end > visible.end) => {
                Err(format!("A goal can count slots only on lines {} to {}.", visible.start, visible.end - 1))
            }
            _ => Ok(goal),
        }
    }

    fn add(
        &mut self,
        board: &'static Package,
        scene: &Scene,
        entry: &str,
        read_hint: &dyn Fn(&str) -> Result<Vec<Block>, String>,
    ) -> Result<(), String> {
        let (key, value) = entry.split_once(':').ok_or("write it as “key: value”")?;
        let (key, value) = (key.split_whitespace().collect::<Vec<&str>>().join(" ").to_lowercase(), value.trim());
        let family = || board.need_family().map_err(|halt| halt.to_string());
        let count = || number(value).map(|count| count as usize).ok_or("it takes a whole number".to_string());
        match key.as_str() {
            "most slots" => self.demands.push(Demand::MostSlots(family().and(count())?)),
            "same slots" => self.demands.push(Demand::SameSlots(family().and(count())?)),
            "most changes" => self.demands.push(Demand::MostChanges(count()?)),
            "picture" => {
                self.demands.push(Demand::Picture(with_records(family()?.format(), scene, self.start.frame, value)?))
            }
            "nets" => self.demands.extend(levels(board, self.start.moment(scene), value)?),
            "lines" => {
                let [first, last] = ends(value).filter(|[first, last]| first <= last).ok_or("write it as 100..115")?;
                self.lines = first..last.saturating_add(1);
            }
            "hint" => self.hints.push(read_hint(value)?),
            "solution" => {
                self.solution = value.split_whitespace().map(String::from).collect();
                self.start.with_changes(&self.solution)?;
            }
            _ => return Err(format!("a goal’s keys are {KEYS}")),
        }
        Ok(())
    }

    /// The scene that the board as built is given to make the wanted picture, if the goal wants one.
    pub fn wanted_scene(&self) -> Option<&Arc<Scene>> {
        self.demands.iter().find_map(|demand| if let Demand::Picture(scene) = demand { Some(scene) } else { None })
    }
}

/// `5` or `0..15`.
fn ends(text: &str) -> Option<[u32; 2]> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some([number(first.trim())?, number(last.trim())?])
}

/// `Q0..3=0 RCO=1 at 0:11`. With no `at`, the moment is the step's.
fn levels(board: &Package, start: Moment, text: &str) -> Result<Vec<Demand>, String> {
    let (conditions, moment) = match text.rsplit_once(" at ") {
        None => (text, start),
        Some((conditions, when)) => {
            let (line, dot) = when.split_once(':').ok_or("write the moment as LINE:DOT")?;
            let (lines, dots) = (board.timing.lines, board.timing.dots);
            let line = number(line.trim()).filter(|&line| line < lines);
            let dot = dot.trim().parse::<f64>().ok().filter(|dot| (0.0..dots.into()).contains(dot));
            let (line, dot) =
                line.zip(dot).ok_or_else(|| format!("the board has {lines} lines of {dots} dots, counted from 0"))?;
            (conditions, Moment::new(start.frame, line, (2.0 * dot) as u32))
        }
    };
    let demand = |condition: &str| match Condition::parse(board.original(), condition) {
        Ok(Condition::Reads { .. }) => Ok(Demand::Nets(condition.into(), moment)),
        Ok(Condition::FromDot(_)) => Err("write it as NETS=VALUE".into()),
        Err(cause) => Err(cause.replace("until=", "")),
    };
    conditions.split_whitespace().map(demand).collect()
}

/// A frame of the scene with a table of only these of its records, in this order: `2..0 5 5(X=-8,Behind=1)`.
fn with_records(format: &Format, scene: &Scene, frame: u32, list: &str) -> Result<Arc<Scene>, String> {
    let mut wanted = scene.clone();
    if list.eq_ignore_ascii_case("unchanged") {
        return Ok(Arc::new(wanted));
    }
    wanted.freeze(frame);
    let table: Vec<Record> = records(&wanted).to_vec();
    let mut chosen: Vec<Record> = vec![];
    for item in list.split_inclusive(')').flat_map(items) {
        let (numbers, settings) = item.split_once('(').unwrap_or((item, ""));
        let is_a_record = |number: &u32| (*number as usize) < table.len();
        let [first, last] = ends(numbers)
            .filter(|ends| ends.iter().all(is_a_record))
            .ok_or_else(|| format!("“{numbers}” is not a record from 0 to {}, or a run of them", table.len() - 1))?;
        for index in 0..=first.abs_diff(last) {
            let record = table[if first <= last { first + index } else { first - index } as usize];
            let settings = settings.trim_end_matches(')').split(',').filter(|setting| !setting.trim().is_empty());
            chosen.push(settings.into_iter().try_fold(record, |record, setting| with_field(format, record, setting))?);
        }
        if chosen.len() > table.len() {
            return Err(format!("the table has room for {} records", table.len()));
        }
    }
    chosen.resize(table.len(), format.parked);
    records_mut(&mut wanted).copy_from_slice(&chosen);
    Ok(Arc::new(wanted))
}

/// Splits at spaces and commas, except within the brackets that may end the text.
fn items(text: &str) -> Vec<&str> {
    let is_gap = |sign: char| sign == ',' || sign.is_whitespace();
    let plain =
        text.find('(').map_or(text.len(), |bracket| text[..bracket].trim_end().rfind(is_gap).map_or(0, |gap| gap + 1));
    text[..plain].split(is_gap).chain([&text[plain..]]).filter(|item| !item.is_empty()).collect()
}

fn with_field(format: &Format, record: Record, setting: &str) -> Result<Record, String> {
    let (name, value) = setting.split_once('=').ok_or("write a field as NAME=VALUE")?;
    let names = || format.fields.iter().map(|field| field.name).collect::<Vec<&str>>().join(", ");
    let field = format.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name.trim()));
    let field = field.ok_or_else(|| format!("a record has no field “{}”; it has {}", name.trim(), names()))?;
    Ok(field.written(record, field.parse(value.trim())?))
}
