//! Words that stand or go together.

use std::ops::Range;

use crate::circuit::draw::geometry::{Rect, Spot, Stroke};
use crate::circuit::draw::signal::Direction;
use crate::circuit::draw::text::Text;
use crate::circuit::netlist::{NetId, SheetId, SymbolId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub texts: Vec<Text>,
    /// Where something live is shown. Its words are the widest that it can be.
    pub value: Option<(Text, Value)>,
    pub backing: Option<(Backing, Rect)>,
    /// A line to what it names, if it could not stand beside that.
    pub leader: Option<[Spot; 2]>,
    pub flag: Option<Flag>,
}

/// Something that is read from the simulation.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The number on a symbol's outputs, least significant first.
    Outputs(SymbolId, Vec<NetId>),
    Bus(Vec<NetId>),
    /// Some of the readings of a closed block.
    Readings {
        block: usize,
        which: Range<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backing {
    /// Keeps the wires behind a label from striking it through.
    Plate,
    /// The box that stands for a closed block.
    Cover,
    /// The same, when a lit net leads into it.
    ReachedCover,
}

/// What makes a label a link to other sheets.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub direction: Direction,
    pub to: SheetId,
    pub outline: Vec<Stroke>,
    pub destinations: Vec<(SheetId, Text)>,
}

impl Label {
    pub fn of(texts: impl IntoIterator<Item = Text>) -> Self {
        Self { texts: texts.into_iter().collect(), ..Self::default() }
    }

    pub fn all_texts(&self) -> impl Iterator<Item = &Text> {
        let destinations = self.flag.iter().flat_map(|flag| &flag.destinations).map(|(_, text)| text);
        self.texts.iter().chain(self.value.iter().map(|(text, _)| text)).chain(destinations)
    }

    pub fn has_pennant(&self) -> bool {
        self.flag.as_ref().is_some_and(|flag| !flag.outline.is_empty())
    }

    /// The room that its words take in a browser.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.all_texts().map(Text::line_box)).unwrap_or(Rect::at([0.0; 2]))
    }

    pub fn moved(self, [across, down]: Spot) -> Self {
        self.transformed(1.0, |[x, y]| [x + across, y + down])
    }

    /// Grows about a point, until its smallest text has this size.
    pub fn enlarged(self, size: f32, about: Spot) -> Self {
        let factor = self.all_texts().map(|text| size / text.size).fold(1.0, f32::max);
        self.transformed(factor, |spot| [0, 1].map(|axis| about[axis] + (spot[axis] - about[axis]) * factor))
    }

    fn transformed(mut self, factor: f32, place: impl Fn(Spot) -> Spot) -> Self {
        let mut texts: Vec<&mut Text> = self.texts.iter_mut().chain(self.value.iter_mut().map(|(it, _)| it)).collect();
        if let Some(flag) = &mut self.flag {
            flag.outline.iter_mut().for_each(|stroke| *stroke = stroke.moved(&place));
            texts.extend(flag.destinations.iter_mut().map(|(_, text)| text));
        }
        for text in texts {
            (text.at, text.size) = (place(text.at), text.size * factor);
        }
        self
    }
}
