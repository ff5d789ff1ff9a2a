//! One-bit formulas over the state that an edge starts from, made as simple as the guards of one trace allow.

mod equivalence;
mod graph;
mod guards;

use super::heap::Heap;
pub use equivalence::equivalent;
pub use graph::{Bit, Gate, Graph, Word, WordId};

/// The graph during one trace.
pub struct Logic<'a> {
    graph: &'a mut Graph,
    /// The present state.
    heap: &'a Heap,
    /// The graph's clock when the trace began.
    began: u32,
    /// What has been assumed, in order. Each is high in the present state.
    pub guards: Vec<Bit>,
    /// The nodes that they have fixed.
    learnt: Vec<Bit>,
    /// The gates looked at so far, as a measure of time spent.
    pub effort: u64,
}

impl std::ops::Deref for Logic<'_> {
    type Target = Graph;
    #[inline(always)]
    fn deref(&self) -> &Graph {
        self.graph
    }
}

impl std::ops::DerefMut for Logic<'_> {
    fn deref_mut(&mut self) -> &mut Graph {
        self.graph
    }
}

impl Drop for Logic<'_> {
    fn drop(&mut self) {
        self.learnt.iter().for_each(|&bit| self.graph.fixed[bit.node()] = bit.upright());
    }
}

impl<'a> Logic<'a> {
    pub fn new(graph: &'a mut Graph, heap: &'a Heap) -> Self {
        graph.clock += 1;
        Self { began: graph.clock, graph, heap, guards: vec![], learnt: vec![], effort: 0 }
    }

    /// A constant, if the guards have fixed this very node.
    #[inline(always)]
    pub fn known(&self, bit: Bit) -> Bit {
        self.graph.fixed[bit.node()].inverted_if(bit.is_inverted())
    }

    fn node(&mut self, gate: Gate) -> Bit {
        self.effort += 1;
        self.graph.node(gate)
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

    pub fn bit_of(&mut self, id: WordId, index: u8) -> Bit {
        if let Word::Sum(a, b) = self.word(id) {
            let [a, b] = [a, b].map(|bits| &bits[..=index.into()]);
            let number = |bits: &[Bit]| {
                bits.iter().rev().try_fold(0, |all: u32, bit| Some(all << 1 | u32::from(bit.constant()?)))
            };
            match (number(a), number(b)) {
                (Some(a), Some(b)) => return Bit::fixed(a.wrapping_add(b) >> index & 1 == 1),
                (Some(0), _) | (_, Some(0)) => return self.or(a[usize::from(index)], b[usize::from(index)]),
                _ => {}
            }
        }
        let bit = self.node(Gate::Of(id, index));
        self.known(bit)
    }
}
