//! A drawing's last few letterings with nothing picked, so that a click has only its own names to place.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};

use super::View;
use super::space::Space;

const MOST_KEPT: usize = 5;

/// Each with its view and its closed blocks, the last used first.
#[derive(Default)]
pub struct Kept(RefCell<VecDeque<(View, BTreeSet<usize>, Space)>>);

impl Kept {
    pub(super) fn get_or_make(&self, view: View, closed: &BTreeSet<usize>, make: impl FnOnce() -> Space) -> Space {
        let mut kept = self.0.borrow_mut();
        let known = kept.iter().position(|it| it.0 == view && it.1 == *closed).and_then(|index| kept.remove(index));
        kept.push_front(known.unwrap_or_else(|| (view, closed.clone(), make())));
        kept.truncate(MOST_KEPT);
        kept[0].2.clone()
    }
}
