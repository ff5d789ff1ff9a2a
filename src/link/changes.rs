//! Making, undoing and switching off the changes in a link.

use super::{Link, Selection};
use crate::circuit::netlist::Change;
use crate::circuit::sim::Fault;
use crate::package::Package;

/// The parameter that keeps the changes that are switched off.
const SWITCHED_OFF: &str = "change-off";

impl Link {
    pub fn original_board(&self) -> Option<&'static Package> {
        self.board.map(Package::original)
    }

    pub fn change_texts(&self) -> Vec<String> {
        self.board.map(Package::change_texts).unwrap_or_default()
    }

    /// With these changes in place of its own. What it selects and breaks is found again by name, if it is still there.
    pub fn with_changes(&self, texts: &[String]) -> Result<Self, String> {
        let before = self.board.ok_or("This page has no board.")?;
        let (board, refusals) = before.with_changes(texts);
        if let Some(refusal) = refusals.first() {
            let cause = refusal.rsplit_once("”: ").map_or(refusal.as_str(), |(_, cause)| cause);
            return Err(format!("That change cannot be made: {cause}."));
        }
        let nets = self.selection.nets.iter().filter_map(|&net| board.net(&before[net].name)).collect();
        let faults = self.faults.iter().flat_map(|fault| Fault::parse(board, &fault.text(before))).flatten().collect();
        Ok(Self { board: Some(board), selection: Selection { nets, ..self.selection.clone() }, faults, ..self.clone() })
    }

    /// Where Back or Forward leads: to another link's changes, page and selection, with everything else as it is.
    /// `None` if that link is of another board.
    pub fn retraced_to(&self, other: &Self) -> Option<Self> {
        let mut link = match self.board == other.board {
            true => self.clone(),
            false if self.original_board() == other.original_board() => {
                self.with_changes(&other.change_texts()).ok()?
            }
            false => return None,
        };
        link.set_params(SWITCHED_OFF, other.params(SWITCHED_OFF).to_vec());
        Some(link.placed_like(other))
    }

    /// Each change that is made or switched off, and whether it is on. Switching one does not move it in the list.
    pub fn listed_changes(&self) -> Vec<(Change, bool)> {
        let Some(board) = self.board else { return vec![] };
        let is_overruled = |off: &Change| board.changes.iter().any(|on| on.target() == off.target());
        let off = Change::parse_all(board, self.params(SWITCHED_OFF)).0.into_iter().filter(|off| !is_overruled(off));
        let mut all: Vec<(Change, bool)> = board.changes.iter().map(|on| (on.clone(), true)).collect();
        all.extend(off.map(|off| (off, false)));
        all.sort_by(|a, b| a.0.text.cmp(&b.0.text));
        all
    }

    /// It takes the place of any change to the same pin or chip.
    pub fn making(&self, text: &str) -> Result<Self, String> {
        let mut link = self.with_changes(&[self.change_texts(), vec![text.into()]].concat())?;
        if let Some(Ok(made)) = self.board.map(|board| Change::parse(board, text)) {
            link.forget_switched_off(made.target());
        }
        Ok(link)
    }

    /// Puts a pin or a chip back as it was built. `target` is as [`Change::target`] gives it.
    pub fn undoing(&self, target: &str) -> Result<Self, String> {
        let others = self.board.iter().flat_map(|board| &board.changes).filter(|change| change.target() != target);
        let mut link = self.with_changes(&others.map(|change| change.text.clone()).collect::<Vec<String>>())?;
        link.forget_switched_off(target);
        Ok(link)
    }

    pub fn switching_off(&self, change: &Change) -> Result<Self, String> {
        let mut link = self.undoing(change.target())?;
        link.set_params(SWITCHED_OFF, [link.params(SWITCHED_OFF), std::slice::from_ref(&change.text)].concat());
        Ok(link)
    }

    pub fn undoing_all(&self) -> Result<Self, String> {
        let mut link = self.with_changes(&[])?;
        link.set_params(SWITCHED_OFF, vec![]);
        Ok(link)
    }

    fn forget_switched_off(&mut self, target: &str) {
        let Some(board) = self.board else { return };
        let off = Change::parse_all(board, self.params(SWITCHED_OFF)).0.into_iter();
        self.set_params(SWITCHED_OFF, off.filter(|off| off.target() != target).map(|off| off.text).collect());
    }
}
