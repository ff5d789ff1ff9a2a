//! What each of many things became, step by step, during one edge.

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub step: u32,
    pub value: T,
    earlier: u32,
}

pub struct History<T> {
    /// For each thing, its newest entry.
    newest: Vec<u32>,
    pub entries: Vec<Entry<T>>,
}

impl<T: Copy> History<T> {
    pub fn new(things: usize) -> Self {
        Self { newest: vec![NONE; things], entries: Vec::with_capacity(things) }
    }

    /// Steps must not go back.
    #[inline(always)]
    pub fn note(&mut self, thing: usize, step: u32, value: T) {
        let earlier = std::mem::replace(&mut self.newest[thing], self.entries.len() as u32);
        self.entries.push(Entry { step, value, earlier });
    }

    pub fn count(&self, thing: usize) -> usize {
        let entry = |index: u32| self.entries.get(index as usize);
        std::iter::successors(entry(self.newest[thing]), |later| entry(later.earlier)).count()
    }

    /// The entry that holds in a step, with its index.
    #[inline(always)]
    pub fn at(&self, thing: usize, step: u32) -> Option<(usize, Entry<T>)> {
        let mut index = self.newest[thing] as usize;
        loop {
            let entry = *self.entries.get(index)?;
            if entry.step <= step {
                return Some((index, entry));
            }
            index = entry.earlier as usize;
        }
    }
}
