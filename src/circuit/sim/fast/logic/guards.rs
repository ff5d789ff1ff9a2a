//! Assuming that a formula has its present value, and what follows from that.

use super::{Bit, Gate, Logic, Word, WordId};

/// Indices into a node's forms.
const FIRST: usize = 0;
const SIMPLEST: usize = 1;

impl Logic<'_> {
    /// The same formula with everything that the guards have fixed folded in.
    #[inline(always)]
    pub fn refine(&mut self, bit: Bit) -> Bit {
        self.form::<SIMPLEST>(bit)
    }

    /// The same, but each gate keeps the form that it had when this trace first wanted it, and so is visited once.
    #[inline(always)]
    pub fn adopt(&mut self, bit: Bit) -> Bit {
        self.form::<FIRST>(bit)
    }

    /// The time of the forms that still count.
    #[inline(always)]
    fn date<const FORM: usize>(&self) -> u32 {
        if FORM == FIRST { self.began } else { self.clock }
    }

    #[inline(always)]
    fn form<const FORM: usize>(&mut self, bit: Bit) -> Bit {
        let bit = self.known(bit);
        let (form, date) = self.nodes[bit.node()].forms[FORM];
        let form = if date == self.date::<FORM>() { form } else { self.fold::<FORM>(bit.upright()) };
        let form = if self.is_copied(bit) && form.constant().is_none() { bit.upright() } else { form };
        form.inverted_if(bit.is_inverted())
    }

    fn fold<const FORM: usize>(&mut self, bit: Bit) -> Bit {
        self.effort += 1;
        let form = match self.gate(bit) {
            Gate::Low => bit,
            Gate::Stored(..) => {
                if FORM == FIRST {
                    self.guard_precondition(bit);
                }
                self.known(bit)
            }
            Gate::And(a, b) => {
                // The shallower side is more likely to be an enable, which spares the other.
                let (a, b) = if self.depth(a) <= self.depth(b) { (a, b) } else { (b, a) };
                match self.form::<FORM>(a) {
                    _ if self.known(b) == Bit::LOW => Bit::LOW,
                    Bit::LOW => Bit::LOW,
                    first => match (first, self.form::<FORM>(b)) {
                        same if same == (a, b) => bit,
                        (a, b) => self.and(a, b),
                    },
                }
            }
            Gate::Xor(a, b) => match (self.form::<FORM>(a), self.form::<FORM>(b)) {
                same if same == (a, b) => bit,
                (a, b) => self.xor(a, b),
            },
            Gate::Mux(selector, high, low) => match self.form::<FORM>(selector) {
                Bit::HIGH => self.form::<FORM>(high),
                Bit::LOW => self.form::<FORM>(low),
                first => match (first, self.form::<FORM>(high), self.form::<FORM>(low)) {
                    same if same == (selector, high, low) => bit,
                    (selector, high, low) => self.mux(selector, high, low),
                },
            },
            Gate::Of(id, index) => match self.fold_word::<FORM>(id) {
                same if same == id => bit,
                folded => self.bit_of(folded, index),
            },
        };
        self.graph.nodes[bit.node()].forms[FORM] = (form, self.date::<FORM>());
        form
    }

    fn fold_word<const FORM: usize>(&mut self, id: WordId) -> WordId {
        if self.words[id.0 as usize].forms[FORM].1 != self.date::<FORM>() {
            let mut word = self.word(id).clone();
            let operands: [&mut [Bit]; 2] = match &mut word {
                Word::Sum(a, b) => [a, b],
                Word::Read { address, .. } => [address, &mut []],
            };
            operands.into_iter().flatten().for_each(|operand| *operand = self.form::<FORM>(*operand));
            let form = if word == *self.word(id) { id } else { self.add_word(word) };
            self.graph.words[id.0 as usize].forms[FORM] = (form, self.date::<FORM>());
        }
        self.words[id.0 as usize].forms[FORM].0
    }

    #[inline(always)]
    pub fn guard_precondition(&mut self, stored: Bit) {
        self.decide(self.known(self.preconditions[stored.node()]));
    }

    /// The present value. From here on the trace holds only for states in which it is the same.
    #[inline(always)]
    pub fn decide(&mut self, bit: Bit) -> bool {
        bit.constant().unwrap_or_else(|| self.guard(bit))
    }

    fn guard(&mut self, bit: Bit) -> bool {
        let refined = self.refine(bit);
        refined.constant().unwrap_or_else(|| {
            let value = self.value(refined);
            self.guards.push(refined.inverted_if(!value));
            self.graph.clock += 1;
            self.learn(refined.inverted_if(!value));
            self.learn(bit.inverted_if(!value));
            value
        })
    }

    /// The same, as a constant, unless an adder sets when the bit is high. Its events can then fall anywhere among the
    /// others, and a guard would multiply the paths, so it stays a formula.
    pub fn decide_unless_summed(&mut self, bit: Bit) -> Bit {
        let refined = self.refine(bit);
        if self.is_summed(refined) { refined } else { Bit::fixed(self.decide(bit)) }
    }

    /// Fixes a bit that is high, and with it the operands that this implies.
    fn learn(&mut self, bit: Bit) {
        if self.known(bit).constant().is_some() {
            return;
        }
        self.graph.fixed[bit.node()] = Bit::fixed(!bit.is_inverted());
        self.learnt.push(bit);
        if let (form, date) = self.nodes[bit.node()].forms[FIRST]
            && date == self.began
        {
            self.learn(form.inverted_if(bit.is_inverted()));
        }
        let implied = |a: Bit, b: Bit| match (self.gate(bit), self.known(a).constant()) {
            (Gate::And(..), _) if !bit.is_inverted() => Some(b),
            (Gate::And(..), Some(true)) => Some(!b),
            (Gate::Xor(..), Some(a)) => Some(b.inverted_if(a != bit.is_inverted())),
            _ => None,
        };
        if let Gate::And(a, b) | Gate::Xor(a, b) = self.gate(bit) {
            [implied(b, a), implied(a, b)].into_iter().flatten().for_each(|operand| self.learn(operand));
        }
    }

    fn value(&mut self, bit: Bit) -> bool {
        if self.nodes[bit.node()].value.1 != self.began {
            let value = match self.gate(bit) {
                Gate::Low => false,
                Gate::Stored(slot, index) => self.heap.get(slot) >> index & 1 == 1,
                Gate::Of(word, index) => self.word_value(word) >> index & 1 == 1,
                Gate::And(a, b) => self.value(a) && self.value(b),
                Gate::Xor(a, b) => self.value(a) != self.value(b),
                Gate::Mux(selector, high, low) => match self.value(selector) {
                    true => self.value(high),
                    false => self.value(low),
                },
            };
            self.graph.nodes[bit.node()].value = (value, self.began);
        }
        self.nodes[bit.node()].value.0 != bit.is_inverted()
    }

    fn word_value(&mut self, id: WordId) -> u32 {
        if self.words[id.0 as usize].value.1 != self.began {
            let value = match self.word(id).clone() {
                Word::Sum(a, b) => self.number(&a).wrapping_add(self.number(&b)),
                Word::Read { base, address } => self.heap.byte(base + self.number(&address)).into(),
            };
            self.graph.words[id.0 as usize].value = (value, self.began);
        }
        self.words[id.0 as usize].value.0
    }

    fn number(&mut self, bits: &[Bit]) -> u32 {
        bits.iter().rev().fold(0, |number, &bit| number << 1 | u32::from(self.value(bit)))
    }
}
