//! The instructions of a path's guards and stores. Most are those of some earlier path, and are not packed again.

use rustc_hash::FxHashMap;

use super::instruction::{Instruction, Value};
use super::logic::Bit;
use super::packing::{Packer, Test};
use super::trace::Effects;

#[derive(Default)]
pub struct Packed {
    guards: FxHashMap<Bit, Test>,
    words: FxHashMap<Box<[Bit]>, Value>,
}

impl Packed {
    pub fn guard(&mut self, packer: &mut Packer, bit: Bit) -> Test {
        *self.guards.entry(bit).or_insert_with(|| packer.test(bit))
    }

    /// The stores that make the new state, those to memories last.
    pub fn stores(&mut self, packer: &mut Packer, effects: &Effects) -> Vec<Value> {
        let mut stores: Vec<Instruction> = vec![];
        stores.extend(effects.slots.iter().map(|(slot, bits)| Instruction::Set(*slot, self.word(packer, bits))));
        for write in &effects.writes {
            let [address, data] = [&write.address, &write.data].map(|bits| self.word(packer, bits));
            stores.push(Instruction::Write(write.base, address, data));
        }
        stores.into_iter().map(|store| packer.code.add(store, 0)).collect()
    }

    fn word(&mut self, packer: &mut Packer, bits: &[Bit]) -> Value {
        self.words.get(bits).copied().unwrap_or_else(|| {
            let word = packer.word(bits);
            self.words.insert(bits.into(), word);
            word
        })
    }
}
