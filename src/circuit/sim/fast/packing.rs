//! Turns one-bit formulas into instructions, putting bits that are treated alike back into words.

use rustc_hash::FxHashMap;

use super::code::Code;
use super::heap::{Heap, Slot};
use super::instruction::{Instruction, Operator, Value};
use super::logic::{Bit, Gate, Graph, Word, WordId};

use crate::circuit::parts::mask;

/// Fewer gates than this side by side are not worth gathering their inputs into words.
const SMALLEST_VECTOR: usize = 3;

/// A bit, and the place in a word where it is wanted.
type Lane = (u8, Bit);

/// A bit as a branch sees it.
#[derive(Clone, Copy)]
pub struct Test {
    pub value: Value,
    pub high_if_zero: bool,
}

/// A bit that is already in some word.
#[derive(Clone, Copy)]
struct Place {
    word: Value,
    index: u8,
    inverted: bool,
}

pub struct Packer<'a> {
    graph: &'a Graph,
    heap: &'a Heap,
    pub code: &'a mut Code,
    /// These two go by the upright bit.
    places: FxHashMap<Bit, Place>,
    tests: FxHashMap<Bit, Test>,
    words: FxHashMap<WordId, Value>,
}

fn lane_mask(lanes: impl IntoIterator<Item = Lane>) -> u32 {
    lanes.into_iter().map(|(index, _)| 1 << index).sum()
}

/// Adds to the group with this key, keeping groups in order of arrival.
fn join<K: PartialEq, T>(groups: &mut Vec<(K, Vec<T>)>, key: K, member: T) {
    match groups.iter_mut().find(|group| group.0 == key) {
        Some(group) => group.1.push(member),
        None => groups.push((key, vec![member])),
    }
}

impl<'a> Packer<'a> {
    pub fn new(graph: &'a Graph, heap: &'a Heap, code: &'a mut Code) -> Self {
        let (places, tests, words) = Default::default();
        Self { graph, heap, code, places, tests, words }
    }

    /// Bits above the last are 0, which is what keeps an address inside its memory.
    pub fn word(&mut self, bits: &[Bit]) -> Value {
        let word = self.pack((0..).zip(bits.iter().copied()).collect());
        self.code.with(Operator::And, word, mask(bits.len() as u8))
    }

    fn slot(&mut self, slot: Slot) -> Value {
        self.code.add(Instruction::Get(slot), mask(self.heap.width(slot)))
    }

    fn computed(&mut self, id: WordId) -> Value {
        if let Some(&value) = self.words.get(&id) {
            return value;
        }
        let value = match self.graph.word(id) {
            Word::Sum(a, b) => {
                let (a, b) = (self.word(a), self.word(b));
                self.code.apply(Operator::Add, a, b)
            }
            Word::Read { base, address } => {
                let address = self.word(address);
                self.code.add(Instruction::Read(*base, address), 0xFF)
            }
        };
        self.words.insert(id, value);
        value
    }

    fn is_placed(&self, bit: Bit) -> bool {
        self.graph.is_copied(bit) || self.places.contains_key(&bit.upright())
    }

    fn place(&mut self, bit: Bit) -> Option<Place> {
        let place = match self.graph.gate(bit) {
            Gate::Stored(slot, index) => Place { word: self.slot(slot), index, inverted: false },
            Gate::Of(word, index) => Place { word: self.computed(word), index, inverted: false },
            _ => match self.graph.copy(bit) {
                Some(copy) => return self.place(copy),
                None => *self.places.get(&bit.upright())?,
            },
        };
        Some(Place { inverted: place.inverted != bit.is_inverted(), ..place })
    }

    /// A word with these bits in these places, and 0 elsewhere.
    fn pack(&mut self, wanted: Vec<Lane>) -> Value {
        let (mut parts, mut flips): (Vec<Value>, u32) = (vec![], 0);
        let mut lanes: Vec<Lane> = wanted.clone();
        flips |= lane_mask(lanes.extract_if(.., |lane| lane.1.constant().is_some()).filter(|lane| lane.1 == Bit::HIGH));
        while let Some(part) = self.take_selected(&mut lanes) {
            parts.push(part);
        }
        for operator in [Operator::And, Operator::Xor] {
            parts.extend(self.take_parallel(&mut lanes, operator, &mut flips));
        }
        let mut moves: Vec<((Value, i32), Vec<Lane>)> = vec![];
        for (index, bit) in lanes {
            let place = self.place(bit).unwrap_or_else(|| self.single(bit));
            flips |= u32::from(place.inverted) << index;
            join(&mut moves, (place.word, i32::from(index) - i32::from(place.index)), (place.index, bit));
        }
        for ((word, places), members) in moves {
            // Bits that the shift will drop need no masking.
            let (kept, dropped) = (lane_mask(members), mask(places.min(0).unsigned_abs() as u8));
            let is_clean = self.code.possible(word) & !(kept | dropped) == 0;
            let bits = if is_clean { word } else { self.code.with(Operator::And, word, kept) };
            parts.push(self.code.shift(bits, places));
        }
        let word = self.any(parts);
        let packed = self.code.with(Operator::Xor, word, flips);
        for (index, bit) in wanted.into_iter().filter(|lane| lane.1.constant().is_none()) {
            self.places.entry(bit.upright()).or_insert(Place { word: packed, index, inverted: bit.is_inverted() });
        }
        packed
    }

    fn any(&mut self, parts: Vec<Value>) -> Value {
        let zero = self.code.constant(0);
        parts.into_iter().fold(zero, |all, part| self.code.apply(Operator::Or, all, part))
    }

    /// What a bit is while `selector` is high and while it is low, if its last gate shows that.
    fn cases(&self, bit: Bit, selector: Bit) -> Option<(Bit, Bit)> {
        let gated = |gate: Bit, other: Bit| if gate.is_inverted() { (Bit::LOW, other) } else { (other, Bit::LOW) };
        let (high, low) = match self.graph.gate(bit) {
            _ if bit.upright() == selector => (Bit::HIGH, Bit::LOW),
            _ if self.is_placed(bit) => return None,
            Gate::Mux(own, high, low) if own == selector => (high, low),
            Gate::And(a, b) if a.upright() == selector => gated(a, b),
            Gate::And(a, b) if b.upright() == selector => gated(b, a),
            Gate::Xor(a, b) if a == selector => (!b, b),
            Gate::Xor(a, b) if b == selector => (!a, a),
            _ => return None,
        };
        Some((high.inverted_if(bit.is_inverted()), low.inverted_if(bit.is_inverted())))
    }

    /// Takes the largest set of lanes that one bit steers, and chooses between two words for them.
    fn take_selected(&mut self, lanes: &mut Vec<Lane>) -> Option<Value> {
        let mut candidates: Vec<Bit> = vec![];
        for &(_, bit) in lanes.iter() {
            candidates.push(bit.upright());
            match self.graph.gate(bit) {
                _ if self.is_placed(bit) => {}
                Gate::Mux(selector, ..) => candidates.push(selector),
                Gate::And(a, b) | Gate::Xor(a, b) => candidates.extend([a.upright(), b.upright()]),
                _ => {}
            }
        }
        candidates.sort_unstable();
        let selector = candidates.chunk_by(Bit::eq).filter(|run| run.len() > 1).max_by_key(|run| run.len())?[0];
        let (mut highs, mut lows): (Vec<Lane>, Vec<Lane>) = (vec![], vec![]);
        lanes.retain(|&(index, bit)| {
            let cases = self.cases(bit, selector);
            highs.extend(cases.map(|(high, _)| (index, high)));
            lows.extend(cases.map(|(_, low)| (index, low)));
            cases.is_none()
        });
        let (low, high) = (self.pack(lows), self.pack(highs));
        Some(self.choose(selector, high, low))
    }

    fn choose(&mut self, selector: Bit, high: Value, low: Value) -> Value {
        let Test { value, high_if_zero } = self.test(selector);
        if high_if_zero { self.code.select(value, low, high) } else { self.code.select(value, high, low) }
    }

    /// Takes the lanes that end in the same kind of gate, and works them as one.
    fn take_parallel(&mut self, lanes: &mut Vec<Lane>, operator: Operator, flips: &mut u32) -> Option<Value> {
        let inputs = |&(index, bit): &Lane| match (self.graph.gate(bit), operator) {
            _ if self.is_placed(bit) || self.tests.contains_key(&bit.upright()) => None,
            (Gate::And(a, b), Operator::And) | (Gate::Xor(a, b), Operator::Xor) => Some(((index, a), (index, b))),
            _ => None,
        };
        let (left, right): (Vec<Lane>, Vec<Lane>) = lanes.iter().filter_map(inputs).unzip();
        if left.len() < SMALLEST_VECTOR {
            return None;
        }
        *flips |= lane_mask(lanes.extract_if(.., |lane| inputs(lane).is_some()).filter(|lane| lane.1.is_inverted()));
        let (left, right) = (self.pack(left), self.pack(right));
        Some(self.code.apply(operator, left, right))
    }

    /// Works out a bit on its own.
    fn single(&mut self, bit: Bit) -> Place {
        let Test { value, high_if_zero } = self.test(bit);
        let possible = self.code.possible(value);
        if possible.is_power_of_two() {
            return Place { word: value, index: possible.trailing_zeros() as u8, inverted: high_if_zero };
        }
        let word = self.code.with(if high_if_zero { Operator::Equal } else { Operator::Unequal }, value, 0);
        Place { word, index: 0, inverted: false }
    }

    pub fn test(&mut self, bit: Bit) -> Test {
        let upright = bit.upright();
        let test = self.tests.get(&upright).copied().unwrap_or_else(|| {
            let test = self.new_test(upright);
            self.tests.insert(upright, test);
            test
        });
        Test { high_if_zero: test.high_if_zero != bit.is_inverted(), ..test }
    }

    fn new_test(&mut self, bit: Bit) -> Test {
        if let Some(Place { word, index, inverted }) = self.place(bit) {
            return Test { value: self.code.with(Operator::And, word, 1 << index), high_if_zero: inverted };
        }
        let value = match self.graph.gate(bit) {
            Gate::And(..) => return Test { value: self.mismatch(bit), high_if_zero: true },
            Gate::Xor(a, b) => {
                let (a, b) = (self.single(a), self.single(b));
                let aligned = self.code.shift(b.word, i32::from(a.index) - i32::from(b.index));
                let value = self.code.apply(Operator::Xor, a.word, aligned);
                return Test { value, high_if_zero: a.inverted != b.inverted };
            }
            Gate::Mux(selector, high, low) => {
                let (low, high) = (self.nonzero_if(low), self.nonzero_if(high));
                self.choose(selector, high, low)
            }
            _ => self.code.constant(0),
        };
        Test { value, high_if_zero: false }
    }

    fn nonzero_if(&mut self, bit: Bit) -> Value {
        let Test { value, high_if_zero } = self.test(bit);
        match self.code.possible(value) {
            _ if !high_if_zero => value,
            possible if possible.is_power_of_two() => self.code.with(Operator::Xor, value, possible),
            _ => self.code.with(Operator::Equal, value, 0),
        }
    }

    /// A word that is 0 just when a tree of AND gates is high. Decoders and comparators become masked tests.
    fn mismatch(&mut self, root: Bit) -> Value {
        let mut terms: Vec<Bit> = vec![];
        let is_new = |bit: Bit| !self.is_placed(bit) && !self.tests.contains_key(&bit);
        self.graph.terms(root, &is_new, &mut terms);
        // For each word, what some of its bits must equal.
        let mut expected: Vec<(Value, Vec<Lane>)> = vec![];
        let mut parts: Vec<Value> = vec![];
        let compares = terms.iter().filter(|&&term| matches!(self.graph.gate(term), Gate::Xor(..))).count();
        for term in terms {
            let (anchor, wanted) = match self.graph.gate(term) {
                Gate::Xor(a, b) if compares >= SMALLEST_VECTOR => {
                    let width = |bit: Bit| match self.graph.gate(bit) {
                        Gate::Stored(slot, _) => self.heap.width(slot),
                        _ => 0,
                    };
                    let (anchor, other) = if width(a) > width(b) { (a, b) } else { (b, a) };
                    (anchor, other.inverted_if(!term.is_inverted()))
                }
                _ => (term, Bit::HIGH),
            };
            let is_free = |place: &Place| {
                let mut same_word = expected.iter().filter(|group| group.0 == place.word).flat_map(|group| &group.1);
                same_word.all(|lane| lane.0 != place.index)
            };
            let is_tested = self.tests.get(&term).is_some_and(|test| test.high_if_zero);
            match self.place(anchor).filter(|place| !is_tested && is_free(place)) {
                Some(place) => join(&mut expected, place.word, (place.index, wanted.inverted_if(place.inverted))),
                None => parts.push(self.nonzero_if(!term)),
            }
        }
        for (word, lanes) in expected {
            let bits = self.code.with(Operator::And, word, lane_mask(lanes.iter().copied()));
            let wanted = self.pack(lanes);
            parts.push(self.code.apply(Operator::Xor, bits, wanted));
        }
        self.any(parts)
    }
}
