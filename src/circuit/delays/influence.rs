//! Which pins can change an output, and which a part stores, worked out from its expressions.

use crate::circuit::parts::{Expr, Op, Unit, Update};

/// The numbers of the bits that are set.
#[inline]
pub fn bits_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The pins behind one bit.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// Through gates alone: those that it follows, and those that it opposes.
    pub senses: [u64; 2],
    /// Through a register, a latch or a write to a memory.
    pub stored: u64,
    pub clocks: u64,
}

impl Reach {
    pub fn pins(self) -> u64 {
        self.senses[0] | self.senses[1] | self.stored
    }

    fn and(self, other: Self) -> Self {
        let senses = [0, 1].map(|sense| self.senses[sense] | other.senses[sense]);
        Self { senses, stored: self.stored | other.stored, clocks: self.clocks | other.clocks }
    }

    fn either_way(self) -> Self {
        Self { senses: [self.senses[0] | self.senses[1]; 2], ..self }
    }
}

pub fn reach(unit: &Unit, expr: &Expr, bit: u8) -> Reach {
    let of = |expr: &Expr, bit: u8| reach(unit, expr, bit);
    let low_bits = |expr: &Expr, count: u8| (0..count).map(|bit| of(expr, bit)).fold(Reach::default(), Reach::and);
    let whole = |expr: &Expr| low_bits(expr, expr.width).either_way();
    match &expr.op {
        Op::Const(_) => Reach::default(),
        Op::Pins(first) => Reach { senses: [1 << (first + bit), 0], ..Reach::default() },
        Op::Register(index) => {
            let register = &unit.registers[usize::from(*index)];
            let forces = register.clear.iter().chain(&register.set).fold(0, |pins, force| pins | force.pins_read());
            let (clocks, latched) = match &register.update {
                Update::Edge { clock, .. } => (clock.pins_read(), 0),
                Update::Level { enable, data } => match data.op {
                    Op::Pins(first) => (0, enable.pins_read() | 1 << (first + bit)),
                    _ => (0, enable.pins_read() | data.pins_read()),
                },
                Update::Held | Update::Oscillator => (0, 0),
            };
            Reach { senses: [0; 2], stored: forces | clocks | latched, clocks }
        }
        Op::Read { memory, address } => {
            let writes = unit.memories[usize::from(*memory)].writes.iter().filter(|write| write.clock.is_none());
            let written = writes.fold(0, |pins, write| pins | write.enable.pins_read() | of(&write.data, bit).pins());
            whole(address).and(Reach { stored: written, ..Reach::default() })
        }
        Op::Equals(word, _) => whole(word),
        Op::Not(a) => {
            let inner = of(a, bit);
            Reach { senses: [inner.senses[1], inner.senses[0]], ..inner }
        }
        Op::And(a, b) | Op::Or(a, b) => of(a, bit).and(of(b, bit)),
        Op::Xor(a, b) => of(a, bit).and(of(b, bit)).either_way(),
        Op::Add(a, b) => low_bits(a, bit + 1).and(low_bits(b, bit + 1)).either_way(),
        Op::Slice(word, first) => of(word, first + bit),
        Op::Concat(words) => {
            let (word, bit) = Expr::bit_among(words, bit);
            of(word, bit)
        }
        Op::Select { index, options } => options.iter().map(|option| of(option, bit)).fold(whole(index), Reach::and),
    }
}

impl Expr {
    /// The word of a concatenation that holds a bit, and the bit's place in it.
    pub fn bit_among(words: &[Self], mut bit: u8) -> (&Self, u8) {
        for word in words {
            match bit.checked_sub(word.width) {
                Some(further) => bit = further,
                None => return (word, bit),
            }
        }
        unreachable!("a bit of the concatenation")
    }
}

/// A register, a latch or a memory's write port. It takes its data as its clock rises or its enable falls.
pub struct Store<'a> {
    pub control: &'a Expr,
    pub is_clocked: bool,
    pub data: Vec<&'a Expr>,
    pub control_pins: u64,
    pub data_pins: u64,
    /// While one of these holds, the data does not matter.
    pub forces: Vec<&'a Expr>,
    pub register: Option<usize>,
}

pub fn stores(unit: &Unit) -> Vec<Store<'_>> {
    fn store<'a>(control: &'a Expr, is_clocked: bool, data: Vec<&'a Expr>) -> Store<'a> {
        let control_pins = control.pins_read();
        let data_pins = data.iter().fold(0, |pins, word| pins | word.pins_read()) & !control_pins;
        Store { control, is_clocked, data, control_pins, data_pins, forces: vec![], register: None }
    }
    let registers = unit.registers.iter().enumerate().filter_map(|(index, register)| {
        let found = match &register.update {
            Update::Edge { clock, next } => store(clock, true, vec![next]),
            Update::Level { enable, data } => store(enable, false, vec![data]),
            Update::Held | Update::Oscillator => return None,
        };
        Some(Store { forces: register.clear.iter().chain(&register.set).collect(), register: Some(index), ..found })
    });
    let writes = unit.memories.iter().flat_map(|memory| &memory.writes).map(|write| match &write.clock {
        Some(clock) => store(clock, true, vec![&write.enable, &write.address, &write.data]),
        None => store(&write.enable, false, vec![&write.address, &write.data]),
    });
    // A whole processor has no datasheet's timing to keep, and its expressions are too large to walk.
    if unit.is_bulky { vec![] } else { registers.chain(writes).collect() }
}
