//! Every formula met so far, each kept once. Paths share most of theirs, so the graph outlives a trace.

use rustc_hash::FxHashMap;

use crate::circuit::sim::fast::heap::{Filling, Slot};
use crate::circuit::sim::fast::numbering::{Key, Numbering, key};

/// A node of the graph, or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

impl Bit {
    pub const LOW: Self = Self(0);
    pub const HIGH: Self = Self(1);

    pub fn fixed(high: bool) -> Self {
        Self(high.into())
    }

    pub fn constant(self) -> Option<bool> {
        (self.0 < 2).then_some(self.0 == 1)
    }

    pub fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn upright(self) -> Self {
        Self(self.0 & !1)
    }

    pub fn inverted_if(self, inverted: bool) -> Self {
        Self(self.0 ^ u32::from(inverted))
    }

    pub(super) fn node(self) -> usize {
        self.0 as usize >> 1
    }
}

impl std::ops::Not for Bit {
    type Output = Self;
    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    Low,
    Stored(Slot, u8),
    Of(WordId, u8),
    And(Bit, Bit),
    Xor(Bit, Bit),
    /// A selector, the value while it is high, and the value while it is low.
    Mux(Bit, Bit, Bit),
}

impl Key for Gate {
    #[inline(always)]
    fn key(self) -> u128 {
        match self {
            Self::Low => 0,
            Self::Stored(slot, index) => key(1, slot.0, index.into(), 0),
            Self::Of(word, index) => key(2, word.0, index.into(), 0),
            Self::And(a, b) => key(3, a.0, b.0, 0),
            Self::Xor(a, b) => key(4, a.0, b.0, 0),
            Self::Mux(selector, high, low) => key(5, selector.0, high.0, low.0),
        }
    }
}

/// What a processor does better on a whole word than gate by gate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Sum(Vec<Bit>, Vec<Bit>),
    /// The byte that a memory held when the edge began.
    Read {
        base: u32,
        address: Vec<Bit>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WordId(pub(super) u32);

/// Something worked out in a trace, and the time on [`Graph::clock`] at which that was.
pub(super) type Dated<T> = (T, u32);

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// It depends on a register that can be loaded through its set and clear pins.
    loadable: bool,
    /// It depends on the sum of two variable numbers, such as a position and a scroll register.
    summed: bool,
    /// The longest chain of gates behind it.
    depth: u16,
    /// The slot that has a copy of it, so that it costs one fetch, and whether the copy is inverted.
    copy: Option<(u16, bool)>,
    pub value: Dated<bool>,
    /// Its form when the trace first wanted it, and its simplest form.
    pub forms: [Dated<Bit>; 2],
}

pub(super) struct WordNode {
    pub word: Word,
    summed: bool,
    depth: u16,
    pub value: Dated<u32>,
    pub forms: [Dated<WordId>; 2],
}

#[derive(Default)]
pub struct Graph {
    gates: Numbering<Gate>,
    pub(super) nodes: Vec<Node>,
    /// For each node, the constant that the guards of this trace have fixed it at, or else the node itself.
    pub(super) fixed: Vec<Bit>,
    pub(super) words: Vec<WordNode>,
    by_word: FxHashMap<Word, WordId>,
    /// For each slot, its lowest bit. The others follow it.
    slots: Vec<Bit>,
    /// For each stored bit, what a trace guards before it reads that bit.
    pub(super) preconditions: Vec<Bit>,
    /// Ticks with each trace and each guard.
    pub(super) clock: u32,
}

impl Graph {
    pub fn new(slots: &[Filling]) -> Self {
        let mut graph = Self::default();
        graph.node(Gate::Low);
        for (slot, filling) in (0..).map(Slot).zip(slots) {
            graph.slots.push(Bit(2 * graph.size() as u32));
            for index in 0..filling.width {
                let bit = graph.node(Gate::Stored(slot, index));
                graph.nodes[bit.node()].loadable = filling.loadable;
            }
        }
        graph.preconditions = vec![Bit::HIGH; graph.size()];
        graph
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn gate(&self, bit: Bit) -> Gate {
        self.gates[bit.node()]
    }

    pub fn word(&self, word: WordId) -> &Word {
        &self.words[word.0 as usize].word
    }

    #[inline(always)]
    pub fn stored(&self, slot: Slot, index: u8) -> Bit {
        Bit(self.slots[slot.0 as usize].0 + 2 * u32::from(index))
    }

    pub fn is_loadable(&self, bit: Bit) -> bool {
        self.nodes[bit.node()].loadable
    }

    pub fn is_summed(&self, bit: Bit) -> bool {
        self.nodes[bit.node()].summed
    }

    #[inline(always)]
    pub fn depth(&self, bit: Bit) -> u16 {
        self.nodes[bit.node()].depth
    }

    #[inline(always)]
    pub fn is_copied(&self, bit: Bit) -> bool {
        self.nodes[bit.node()].copy.is_some()
    }

    /// The stored bit that always equals this one, if there is one.
    pub fn copy(&self, bit: Bit) -> Option<Bit> {
        let (slot, inverted) = self.nodes[bit.node()].copy?;
        Some(self.stored(Slot(slot.into()), 0).inverted_if(inverted != bit.is_inverted()))
    }

    pub fn note_copy(&mut self, bit: Bit, slot: Slot) {
        self.nodes[bit.node()].copy = slot.0.try_into().ok().map(|slot| (slot, bit.is_inverted()));
    }

    pub fn set_precondition(&mut self, stored: Bit, condition: Bit) {
        self.preconditions[stored.node()] = condition;
    }

    /// Whether working a bit out takes at least this many gates.
    pub fn costs(&self, bit: Bit, gates: usize) -> bool {
        let (mut pending, mut seen): (Vec<Bit>, Vec<Bit>) = (vec![bit], vec![]);
        while let Some(bit) = pending.pop().map(Bit::upright).filter(|_| seen.len() < gates) {
            match self.gate(bit) {
                _ if self.is_copied(bit) || seen.contains(&bit) => continue,
                Gate::Low | Gate::Stored(..) | Gate::Of(..) => continue,
                Gate::And(a, b) | Gate::Xor(a, b) => pending.extend([a, b]),
                Gate::Mux(a, b, c) => pending.extend([a, b, c]),
            }
            seen.push(bit);
        }
        seen.len() >= gates
    }

    /// Adds the terms that must all be high for `bit` to be high, looking inside those that `opens`.
    pub fn terms(&self, bit: Bit, opens: &impl Fn(Bit) -> bool, terms: &mut Vec<Bit>) {
        let mut pending: Vec<Bit> = vec![bit];
        let mut opened: Vec<Bit> = vec![];
        while let Some(bit) = pending.pop() {
            match self.gate(bit) {
                _ if terms.contains(&bit) || opened.contains(&bit) => {}
                Gate::And(a, b) if !bit.is_inverted() && opens(bit) => {
                    opened.push(bit);
                    pending.extend([b, a]);
                }
                _ => terms.push(bit),
            }
        }
    }

    #[inline(always)]
    pub(super) fn node(&mut self, gate: Gate) -> Bit {
        let bit = Bit(2 * self.gates.number(gate) as u32);
        if bit.node() == self.nodes.len() {
            self.describe(gate, bit);
        }
        bit
    }

    fn describe(&mut self, gate: Gate, bit: Bit) {
        let inherit = |operands: [Bit; 3]| {
            let [a, b, c] = operands.map(|operand| &self.nodes[operand.node()]);
            (a.loadable | b.loadable | c.loadable, a.summed | b.summed | c.summed, a.depth.max(b.depth).max(c.depth))
        };
        let (loadable, summed, below) = match gate {
            Gate::Low | Gate::Stored(..) => (false, false, 0),
            Gate::Of(word, _) => (false, self.words[word.0 as usize].summed, self.words[word.0 as usize].depth),
            Gate::And(a, b) | Gate::Xor(a, b) => inherit([a, b, b]),
            Gate::Mux(selector, high, low) => inherit([selector, high, low]),
        };
        let depth = below.saturating_add(1);
        self.nodes.push(Node { loadable, summed, depth, copy: None, value: (false, 0), forms: [(bit, 0); 2] });
        self.fixed.push(bit);
    }

    pub fn add_word(&mut self, word: Word) -> WordId {
        if let Some(&id) = self.by_word.get(&word) {
            return id;
        }
        let varies = |bits: &[Bit]| bits.iter().filter(|bit| bit.constant().is_none()).count() > 1;
        let summed = matches!(&word, Word::Sum(a, b) if varies(a) && varies(b));
        let operands: [&[Bit]; 2] = match &word {
            Word::Sum(a, b) => [a, b],
            Word::Read { address, .. } => [address, &[]],
        };
        let depth = operands.into_iter().flatten().map(|&bit| self.depth(bit)).max().unwrap_or(0);
        let id = WordId(self.words.len() as u32);
        self.words.push(WordNode { word: word.clone(), summed, depth, value: (0, 0), forms: [(id, 0); 2] });
        self.by_word.insert(word, id);
        id
    }
}
