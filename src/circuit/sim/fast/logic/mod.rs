//! One-bit formulas over the state that an edge starts from, each with its value in the present state.

mod equivalence;
mod guards;

use rustc_hash::FxHashMap;

use super::heap::{Heap, Slot};
pub use equivalence::equivalent;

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

    fn node(self) -> usize {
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
pub struct WordId(u32);

struct Node {
    gate: Gate,
    value: bool,
    /// The guards so far leave it no other value.
    known: bool,
    /// It depends on a register that can be loaded through its set and clear pins.
    loadable: bool,
    /// It depends on the sum of two variable numbers, such as a position and a scroll register.
    summed: bool,
    /// A slot has a copy of it, so it costs one fetch.
    copied: bool,
    /// Its simplest form when there were this many guards.
    refined: (Bit, usize),
}

pub struct Logic<'a> {
    heap: &'a Heap,
    nodes: Vec<Node>,
    by_gate: FxHashMap<Gate, Bit>,
    words: Vec<(Word, u32)>,
    by_word: FxHashMap<Word, WordId>,
    /// What has been assumed, in order. Each is high in the present state.
    pub guards: Vec<Bit>,
    /// Formulas whose value some slot holds.
    pub copies: Vec<(Bit, Slot)>,
    /// The gates looked up so far, as a measure of time spent.
    pub effort: u64,
}

impl<'a> Logic<'a> {
    pub fn new(heap: &'a Heap) -> Self {
        let (known, refined) = (true, (Bit::LOW, 0));
        let low = Node { gate: Gate::Low, value: false, known, loadable: false, summed: false, copied: false, refined };
        let by_gate = FxHashMap::with_capacity_and_hasher(1024, Default::default());
        Self {
            heap,
            nodes: vec![low],
            by_gate,
            words: vec![],
            by_word: FxHashMap::default(),
            guards: vec![],
            copies: vec![],
            effort: 0,
        }
    }

    pub fn gate(&self, bit: Bit) -> Gate {
        self.nodes[bit.node()].gate
    }

    pub fn word(&self, word: WordId) -> &Word {
        &self.words[word.0 as usize].0
    }

    pub fn is_loadable(&self, bit: Bit) -> bool {
        self.nodes[bit.node()].loadable
    }

    pub fn is_summed(&self, bit: Bit) -> bool {
        self.nodes[bit.node()].summed
    }

    pub fn is_copied(&self, bit: Bit) -> bool {
        self.nodes[bit.node()].copied
    }

    pub fn note_copy(&mut self, bit: Bit, slot: Slot) {
        self.nodes[bit.node()].copied = true;
        self.copies.push((bit, slot));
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

    fn value(&self, bit: Bit) -> bool {
        self.nodes[bit.node()].value != bit.is_inverted()
    }

    fn number(&self, bits: &[Bit]) -> u32 {
        bits.iter().rev().fold(0, |number, &bit| number << 1 | u32::from(self.value(bit)))
    }

    /// A constant, if the guards have fixed this very node.
    #[inline]
    pub fn known(&self, bit: Bit) -> Bit {
        let node = &self.nodes[bit.node()];
        if node.known { Bit::fixed(node.value != bit.is_inverted()) } else { bit }
    }

    fn node(&mut self, gate: Gate) -> Bit {
        self.effort += 1;
        if let Some(&bit) = self.by_gate.get(&gate) {
            return bit;
        }
        let loadable = |bits: &[Bit]| bits.iter().any(|&bit| self.is_loadable(bit));
        let (value, loadable) = match gate {
            Gate::Low => (false, false),
            Gate::Stored(slot, index) => (self.heap.get(slot) >> index & 1 == 1, self.heap.is_loadable(slot)),
            Gate::Of(word, index) => (self.words[word.0 as usize].1 >> index & 1 == 1, false),
            Gate::And(a, b) => (self.value(a) && self.value(b), loadable(&[a, b])),
            Gate::Xor(a, b) => (self.value(a) != self.value(b), loadable(&[a, b])),
            Gate::Mux(s, a, b) => (self.value(if self.value(s) { a } else { b }), loadable(&[s, a, b])),
        };
        let varies = |bits: &[Bit]| bits.iter().filter(|bit| bit.constant().is_none()).count() > 1;
        let summed = match gate {
            Gate::Low | Gate::Stored(..) => false,
            Gate::Of(word, _) => matches!(self.word(word), Word::Sum(a, b) if varies(a) && varies(b)),
            Gate::And(a, b) | Gate::Xor(a, b) => self.is_summed(a) || self.is_summed(b),
            Gate::Mux(s, a, b) => self.is_summed(s) || self.is_summed(a) || self.is_summed(b),
        };
        let bit = Bit(2 * self.nodes.len() as u32);
        let refined = (bit, usize::MAX);
        self.nodes.push(Node { gate, value, known: false, loadable, summed, copied: false, refined });
        self.by_gate.insert(gate, bit);
        bit
    }

    pub fn stored(&mut self, slot: Slot, index: u8) -> Bit {
        self.node(Gate::Stored(slot, index))
    }

    pub fn and(&mut self, a: Bit, b: Bit) -> Bit {
        let (a, b) = (self.known(a), self.known(b));
        let (a, b) = (a.min(b), a.max(b));
        if a == Bit::LOW || a == !b {
            return Bit::LOW;
        }
        if a == Bit::HIGH || a == b {
            return b;
        }
        match self.gate(b) {
            Gate::And(x, y) if x == a || y == a => {
                return if b.is_inverted() { self.and(a, if x == a { !y } else { !x }) } else { b };
            }
            Gate::And(x, y) if x == !a || y == !a => return if b.is_inverted() { a } else { Bit::LOW },
            Gate::And(x, y) if a.is_inverted() && b.is_inverted() => {
                // (p or q) and (p or not q) is p.
                let is_twin = |p: Bit, q: Bit| self.gate(a) == Gate::And(p.min(!q), p.max(!q));
                if let Some((p, _)) = [(x, y), (y, x)].into_iter().find(|&(p, q)| is_twin(p, q)) {
                    return self.known(!p);
                }
            }
            _ => {}
        }
        let bit = self.node(Gate::And(a, b));
        self.known(bit)
    }

    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        !self.and(!a, !b)
    }

    /// A flip-flop's bit after its set and clear pins. Clear wins.
    pub fn forced(&mut self, bit: Bit, set: Bit, clear: Bit) -> Bit {
        let raised = self.or(bit, set);
        self.and(raised, !clear)
    }

    pub fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        let (a, b) = (self.known(a), self.known(b));
        let inverted = a.is_inverted() != b.is_inverted();
        let bit = match (a.min(b).upright(), a.max(b).upright()) {
            (Bit::LOW, b) => b,
            (a, b) if a == b => Bit::LOW,
            (a, b) => self.node(Gate::Xor(a, b)),
        };
        self.known(bit).inverted_if(inverted)
    }

    pub fn mux(&mut self, selector: Bit, high: Bit, low: Bit) -> Bit {
        let (selector, high, low) = (self.known(selector), self.known(high), self.known(low));
        if selector.is_inverted() {
            return self.mux(!selector, low, high);
        }
        // An option that tests the same selector again has only one way to go.
        let narrow = |option: Bit, side: usize| match self.gate(option) {
            Gate::Mux(own, high, low) if own == selector => {
                self.known([low, high][side]).inverted_if(option.is_inverted())
            }
            _ => option,
        };
        let (high, low) = (narrow(high, 1), narrow(low, 0));
        match (high, low) {
            _ if selector == Bit::LOW || high == low => low,
            (Bit::LOW, _) => self.and(!selector, low),
            (Bit::HIGH, _) => self.or(selector, low),
            (_, Bit::LOW) => self.and(selector, high),
            (_, Bit::HIGH) => self.or(!selector, high),
            _ if high == !low => self.xor(selector, low),
            _ => {
                let inverted = low.is_inverted();
                let bit = self.node(Gate::Mux(selector, high.inverted_if(inverted), low.upright()));
                self.known(bit).inverted_if(inverted)
            }
        }
    }

    pub fn bit_of(&mut self, word: Word, index: u8) -> Bit {
        let value = match &word {
            Word::Sum(a, b) => {
                let (value, used) = (self.number(a).wrapping_add(self.number(b)), ..=usize::from(index));
                let is_zero = |bits: &[Bit]| bits[used].iter().all(|&bit| bit == Bit::LOW);
                if a[used].iter().chain(&b[used]).all(|bit| bit.constant().is_some()) {
                    return Bit::fixed(value >> index & 1 == 1);
                } else if is_zero(a) || is_zero(b) {
                    return self.or(a[used.end], b[used.end]);
                }
                value
            }
            Word::Read { base, address } => self.heap.byte(base + self.number(address)).into(),
        };
        let id = self.by_word.get(&word).copied().unwrap_or_else(|| {
            let id = WordId(self.words.len() as u32);
            self.words.push((word.clone(), value));
            self.by_word.insert(word, id);
            id
        });
        let bit = self.node(Gate::Of(id, index));
        self.known(bit)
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
}
