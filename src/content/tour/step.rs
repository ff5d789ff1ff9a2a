//! One step of a tour: what it says, and what it must therefore show.

use crate::content::goal::Goal;
use crate::content::probes::Probe;
use crate::content::{Block, Reference, ReferenceKind, Section, parameters, references_in, text_of};
use crate::link::Link;
use crate::package::Package;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub title: String,
    pub place: Reference,
    pub blocks: Vec<Block>,
    /// What is shown instead on a line where the step's `until` never comes true.
    pub otherwise: Option<Box<Step>>,
}

impl Step {
    pub(super) fn new(section: &Section) -> Option<Self> {
        let place = section.place().filter(|place| place.link.sheet().is_some())?.clone();
        Some(Self { title: section.title(), place, blocks: section.blocks.clone(), otherwise: None })
    }

    pub fn answer(&self) -> Option<&[Block]> {
        self.blocks.iter().find_map(|block| match block {
            Block::Question { answer, .. } => Some(answer.as_slice()),
            _ => None,
        })
    }

    /// What the reader must achieve, if the step is a challenge.
    pub fn goal(&self) -> Option<&Goal> {
        self.blocks.iter().find_map(|block| if let Block::Goal(goal) = block { Some(&**goal) } else { None })
    }

    /// The first place in the explorer that the answer links to.
    fn shown_by_answer(&self) -> Option<&Reference> {
        let references = references_in(self.answer()?).into_iter();
        let mut places =
            references.filter(|found| matches!(found.kind, ReferenceKind::Moment | ReferenceKind::Address));
        places.find(|place| place.link.sheet().is_some())
    }

    fn shown(&self, revealed: bool) -> &Reference {
        self.shown_by_answer().filter(|_| revealed).unwrap_or(&self.place)
    }

    /// The words that speak of what is shown: the caption and the question or, once it is revealed, the answer.
    pub fn words(&self, revealed: bool) -> Vec<Block> {
        if let Some(answer) = self.answer().filter(|_| revealed) {
            return answer.to_vec();
        }
        let asked = |block: &Block| match block {
            Block::Question { ask, .. } => ask.clone(),
            other => vec![other.clone()],
        };
        self.blocks.iter().flat_map(asked).collect()
    }

    /// The chips that those words name.
    pub fn named(&self, revealed: bool) -> Vec<Link> {
        let words = self.words(revealed);
        let chips = references_in(&words).into_iter().filter(|found| found.kind == ReferenceKind::Chip);
        chips.map(|found| found.link.clone()).collect()
    }

    /// Its address, with every chip that the words name on that sheet selected too.
    pub fn link(&self, revealed: bool) -> Link {
        let mut link = self.shown(revealed).link.clone();
        for named in self.named(revealed) {
            let is_here =
                |board: &Package| named.selection.home_sheets(board).iter().any(|&sheet| Some(sheet) == link.sheet());
            if named.board == link.board && link.board.is_some_and(is_here) {
                link.selection = link.selection.with(&named.selection);
            }
        }
        link
    }

    /// Each bus whose value the words state and a fact gives, spelt as the words spell it.
    pub fn readouts(&self, revealed: bool) -> Vec<Probe> {
        let text = text_of(&self.words(revealed));
        let tokens: Vec<&str> = text.split(|sign: char| !sign.is_alphanumeric() && sign != '$').collect();
        let stated = |(probe, value): (Probe, u32)| {
            probe.in_each_radix().find(|probe| probe.nets.len() > 1 && tokens.contains(&probe.text(value).as_str()))
        };
        self.shown(revealed).claims().into_iter().filter_map(stated).collect()
    }

    pub(super) fn mistakes(&self) -> Vec<String> {
        let places = [&self.place].into_iter().chain(references_in(&self.blocks));
        let addressed = places.filter(|place| matches!(place.kind, ReferenceKind::Moment | ReferenceKind::Address));
        let mut mistakes: Vec<String> = addressed.flat_map(|place| parameters::mistakes(&place.link)).collect();
        if self.blocks.iter().filter(|block| matches!(block, Block::Question { .. })).count() > 1 {
            mistakes.push("A step can have only one question. Give the second a step of its own.".into());
        }
        if self.blocks.iter().filter(|block| matches!(block, Block::Goal(_))).count() > 1 {
            mistakes.push("A step can have only one goal. Put all that it asks for in one block.".into());
        }
        if self.blocks.iter().any(|block| matches!(block, Block::Figure(_) | Block::Lessons | Block::Editor(_))) {
            mistakes.push("A caption cannot hold a figure, a list of lessons or an editor.".into());
        }
        mistakes.into_iter().map(|mistake| format!("In “{}”: {mistake}", self.title)).collect()
    }
}
