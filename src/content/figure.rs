//! What a `figure` block asks for: a scene and a moment, some controls, and some views of the simulation.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::parameters::check_panel;
use super::probes::Probe;
use super::reference::parse_exactly;
use super::sequencer::Sequencer;
use super::sum::Sum;
use super::{Reference, ReferenceKind};
use crate::bench::{Layer, Screen};
use crate::link::{Link, Moment, Page, Selection};
use crate::netlist::{Board, SheetId, SymbolId};
use crate::sim::Fault;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    /// One for each board shown. They share the controls.
    pub stages: Vec<Stage>,
    /// The lines and the dots that the reader can move through.
    pub lines: Option<RangeInclusive<u32>>,
    pub dots: Option<RangeInclusive<u32>>,
    pub controls: Vec<Control>,
    /// Records that can be dragged about the picture.
    pub draggable: Vec<usize>,
    /// Lines to mark on the picture, each so far below the present one.
    pub marks: Vec<(String, u32)>,
    pub layer: Option<Layer>,
    pub caption: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The board, the scene and the opening moment.
    pub link: Link,
    pub views: Vec<View>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum View {
    Picture(Crop),
    /// The board's picture, an emulator-style one, and their difference.
    Compare(Crop),
    /// The whole raster, with a beam to drag.
    Beam,
    /// The bits of one record.
    Record(usize),
    Sheet(SheetId, Vec<SymbolId>),
    Waves(Vec<Probe>),
    Values(Vec<Probe>),
    /// Two numbers and their sum, in binary columns.
    Sum(Sum),
    /// A state diagram.
    Sequencer(Sequencer),
    /// One of the explorer's panels.
    Panel(String),
    /// Who got a slot on the line.
    Tally,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Flip,
    /// How many of the first so many records are in use.
    Count(u32),
    Register(String, RangeInclusive<u32>),
    Bit {
        register: String,
        bit: u32,
        label: String,
    },
    Faults {
        faults: Vec<Fault>,
        label: String,
    },
}

/// Part of the picture, in columns and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub column: u32,
    pub line: u32,
    pub width: u32,
    pub height: u32,
}

impl Figure {
    /// One `key: value` a line. Views appear in the order that they are written.
    pub(super) fn parse(text: &str, base: &Link) -> Result<Self, String> {
        let entries: Vec<(&str, &str)> = text
            .lines()
            .map(|line| line.split_once(':').unwrap_or((line, "")))
            .map(|(key, value)| (key, value.trim()))
            .collect();
        let given = |wanted: &str| entries.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
        let needed = |key: &str| given(key).ok_or_else(|| format!("A figure needs “{key}”."));
        let (scene, at) = (needed("scene")?, needed("at")?);
        let (line, dot) = at.split_once(':').unwrap_or((at, "0"));
        let mut figure = Self::default();
        for id in given("board").or(base.board).unwrap_or("").split_whitespace() {
            let link = parse_exactly(&format!("#/{id}?scene={scene}&line={line}&dot={dot}"))?;
            let board = link.board().ok_or_else(|| format!("There is no board “{id}”."))?;
            let views: Vec<View> = entries
                .iter()
                .filter_map(|(key, value)| view(board, key, value).transpose())
                .collect::<Result<_, _>>()?;
            figure.stages.push(Stage::new(board, link, views));
        }
        let board = figure.stages.first().and_then(|stage| stage.link.board()).ok_or("A figure needs a board.")?;
        entries.iter().try_for_each(|(key, value)| figure.set(board, key, value))?;
        Ok(figure)
    }

    /// [`Self::dots`] in half dots.
    pub fn halves(&self) -> Option<Range<u32>> {
        self.dots.as_ref().map(|dots| 2 * dots.start()..2 * dots.end() + 2)
    }

    /// The moment that a link in the prose names, if the figure's own controls could reach it.
    pub fn moment_of(&self, reference: &Reference) -> Option<Moment> {
        let (own, link) = (&self.stages[0].link, &reference.link);
        let (line, half) = (link.line?, link.half.or(own.half)?);
        let same_scene =
            (link.board, link.scene, link.frame, link.adjustments()) == (own.board, own.scene, 0, Link::default());
        let same_scene = same_scene && link.faults.is_empty();
        let has_line = own.line == Some(line) || self.lines.as_ref().is_some_and(|lines| lines.contains(&line));
        let has_dot = own.half == Some(half) || self.halves().is_some_and(|halves| halves.contains(&half));
        (reference.kind == ReferenceKind::Moment && same_scene && has_line && has_dot)
            .then(|| Moment::new(0, line, half))
    }

    fn set(&mut self, board: &Board, key: &str, value: &str) -> Result<(), String> {
        let (subject, label) = value.split_once(" | ").unwrap_or((value, ""));
        let (name, rest) = subject.split_once(' ').unwrap_or((subject, ""));
        match key {
            "lines" => self.lines = Some(range(value)?),
            "dots" => self.dots = Some(range(value)?),
            "drag" => self.draggable = range::<u8>(value)?.map(usize::from).collect(),
            "marks" => {
                for mark in value.split_whitespace() {
                    let (label, below) = mark.split_once('=').unwrap_or((mark, ""));
                    self.marks.push((label.into(), number(below)?));
                }
            }
            "layer" => self.layer = Some(clap::ValueEnum::from_str(value, false)?),
            "caption" => self.caption = value.replace('\'', "’"),
            "flip" => self.controls.push(Control::Flip),
            "count" => self.controls.push(Control::Count(number(value)?)),
            "register" => self.controls.push(Control::Register(name.into(), range(rest)?)),
            "bit" => {
                self.controls.push(Control::Bit { register: name.into(), bit: number(rest)?, label: label.into() })
            }
            "fault" => {
                let faults = Fault::parse_all(board.names(), subject.split_whitespace())?;
                self.controls.push(Control::Faults { faults, label: label.replace('\'', "’") });
            }
            "board" | "scene" | "at" => {}
            _ if view(board, key, value)?.is_some() => {}
            _ => return Err(format!("A figure has no “{key}”.")),
        }
        Ok(())
    }
}

impl Stage {
    /// The link opens on the figure's own sheet, if it has one.
    fn new(board: &Board, link: Link, views: Vec<View>) -> Self {
        let sheet = views.iter().find_map(|view| match view {
            View::Sheet(sheet, _) => Some(*sheet),
            View::Waves(probes) | View::Values(probes) => board.sheets_of_net(probes[0].nets[0]).first().copied(),
            View::Sum(sum) => board.sheets_of_chip(sum.columns[0].adder).first().copied(),
            View::Sequencer(sequencer) => whereabouts(board, &Selection::net(sequencer.count[0])).map(|found| found.0),
            _ => None,
        });
        Self { link: Link { page: sheet.map_or(Page::Board, Page::Sheet), ..link }, views }
    }

    /// Whether what a link selects can be seen in one of the views.
    pub fn shows(&self, link: &Link) -> bool {
        let (Some(board), selection) = (self.link.board().filter(|_| link.board == self.link.board), &link.selection)
        else {
            return false;
        };
        let on_symbol = |&symbol: &SymbolId| match selection.chips.first() {
            Some(&chip) => board[symbol].chip == chip,
            None => board[symbol].pins.iter().filter_map(|pin| pin.net()).any(|net| selection.nets.contains(&net)),
        };
        self.views.iter().any(|view| match view {
            View::Sheet(_, symbols) => symbols.iter().any(on_symbol),
            View::Waves(probes) | View::Values(probes) => {
                selection.chips.is_empty() && probes.iter().any(|probe| probe.is_lit(board, selection))
            }
            _ => false,
        })
    }
}

impl View {
    /// Whether it shows the recorded line, and not only the picture or the scene.
    pub fn reads_line(&self) -> bool {
        !matches!(self, Self::Picture(_) | Self::Compare(_) | Self::Beam | Self::Record(_) | Self::Tally)
    }
}

impl Crop {
    /// Four numbers, with spaces or commas between them.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let numbers = text.split([' ', ',']).filter(|part| !part.is_empty()).map(number::<u16>);
        match numbers.map(|found| found.map(u32::from)).collect::<Result<Vec<u32>, String>>()?[..] {
            [column, line, width, height] if width * height > 0 => Ok(Self { column, line, width, height }),
            _ => Err(format!("“{text}” is not a column, a line, a width and a height.")),
        }
    }

    pub(super) fn within(self, screen: &Screen) -> Result<Self, String> {
        let (width, Range { start, end }) = (screen.width as u32, &screen.lines);
        if self.column + self.width <= width && self.line >= *start && self.line + self.height <= *end {
            return Ok(self);
        }
        Err(format!("The picture has only columns 0 to {} and lines {start} to {}.", width - 1, end - 1))
    }

    /// The whole width of the picture, for some lines on each side of one.
    pub fn band(screen: &Screen, line: u32) -> Option<Self> {
        let height = screen.width as u32 / 5;
        let top = line.saturating_sub(height / 2).clamp(screen.lines.start, screen.lines.end - height);
        screen.lines.contains(&line).then_some(Self { column: 0, line: top, width: screen.width as u32, height })
    }

    /// Cuts itself out of a whole screen, at four bytes a pixel.
    pub fn cut(self, screen: &Screen, rgba: &[u8]) -> Vec<u8> {
        let rows =
            rgba.chunks(4 * screen.width).skip((self.line - screen.lines.start) as usize).take(self.height as usize);
        rows.flat_map(|row| &row[4 * self.column as usize..][..4 * self.width as usize]).copied().collect()
    }

    /// Keeps a sprite of some size where it at least touches the crop, so that it can be got back.
    pub fn keep_near(self, (column, line): (i32, i32), (width, height): (i32, i32)) -> (i32, i32) {
        let along =
            |place: i32, size: i32, start: u32, length: u32| place.clamp(start as i32 - size, (start + length) as i32);
        (
            along(column, width, self.column, self.width),
            along(line, height / 2, self.line, self.height - height as u32 / 2),
        )
    }
}

fn view(board: &Board, key: &str, value: &str) -> Result<Option<View>, String> {
    let probes = || value.split('|').map(|probe| Probe::parse(board, probe)).collect::<Result<Vec<Probe>, String>>();
    Ok(Some(match key {
        "picture" => View::Picture(Crop::parse(value)?),
        "compare" => View::Compare(Crop::parse(value)?),
        "beam" => View::Beam,
        "record" => View::Record(number(value)?),
        "sheet" => {
            let symbols = value.split_whitespace().map(|name| symbols_named(board, name));
            let (sheet, symbols) = on_one_sheet(board, &symbols.collect::<Result<Vec<Vec<SymbolId>>, String>>()?)
                .ok_or_else(|| format!("No one sheet of {} shows all of “{value}”.", board.title))?;
            View::Sheet(sheet, symbols)
        }
        "waves" => View::Waves(probes()?),
        "values" => View::Values(probes()?),
        "sum" => View::Sum(Sum::parse(board, value)?),
        "sequencer" => View::Sequencer(Sequencer::of(board)?),
        "panel" => check_panel(board, value).map(|()| View::Panel(value.into()))?,
        "tally" => View::Tally,
        _ => return Ok(None),
    }))
}

/// A chip's sections or, to pick one gate out of a package, whatever drives a net.
fn symbols_named(board: &Board, name: &str) -> Result<Vec<SymbolId>, String> {
    let drivers = || Some(board[board.net(name)?].drivers.iter().map(|pin| pin.symbol).collect());
    // `5M.A` may be a section or a pin, and here a pin is meant.
    let sections = if name.contains('.') { None } else { board.names().symbols(name).ok() };
    sections.or_else(drivers).ok_or_else(|| format!("{} has no chip or net “{name}”.", board.title))
}

/// The first sheet that has a symbol from every group, and those symbols.
fn on_one_sheet(board: &Board, groups: &[Vec<SymbolId>]) -> Option<(SheetId, Vec<SymbolId>)> {
    let has_all =
        |&sheet: &SheetId| groups.iter().all(|group| group.iter().any(|&symbol| board[symbol].sheet == sheet));
    let sheet = board.sheet_ids().find(has_all)?;
    Some((sheet, groups.iter().flatten().copied().filter(|&symbol| board[symbol].sheet == sheet).collect()))
}

/// Where to look for the first thing selected: a chip, or one end of a net.
pub fn whereabouts(board: &Board, selection: &Selection) -> Option<(SheetId, Vec<SymbolId>)> {
    let symbol = match selection.chips.first() {
        Some(_) => *selection.symbols(board).first()?,
        None => {
            let net = &board[*selection.nets.first()?];
            net.drivers.iter().chain(&net.loads).next()?.symbol
        }
    };
    Some((board[symbol].sheet, vec![symbol]))
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("“{text}” is not a number."))
}

/// `4..27`, or `5` alone.
pub(super) fn range<T: FromStr>(text: &str) -> Result<RangeInclusive<T>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Ok(number(first)?..=number(last)?)
}
