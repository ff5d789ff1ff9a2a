//! Undo and redo.

const STEPS_KEPT: usize = 100;

pub struct History<T> {
    past: Vec<T>,
    future: Vec<T>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: vec![], future: vec![] }
    }
}

impl<T> History<T> {
    /// Notes the state that a change is about to replace.
    pub fn remember(&mut self, before: T) {
        self.future.clear();
        self.past.push(before);
        self.past.drain(..self.past.len().saturating_sub(STEPS_KEPT));
    }

    /// Trades the present state for the one before it, or with `forward` the one after.
    pub fn travel(&mut self, forward: bool, present: T) -> Option<T> {
        let (from, to) = if forward { (&mut self.future, &mut self.past) } else { (&mut self.past, &mut self.future) };
        from.pop().inspect(|_| to.push(present))
    }

    pub fn states(&self) -> impl Iterator<Item = &T> {
        self.past.iter().chain(&self.future)
    }

    pub fn can_travel(&self, forward: bool) -> bool {
        !(if forward { &self.future } else { &self.past }).is_empty()
    }
}
