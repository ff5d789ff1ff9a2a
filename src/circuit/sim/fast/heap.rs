//! The bytes that generated code works on: words of register bits, then the memories.

/// A 32-bit word of the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u32);

impl Slot {
    /// Holds the value that the bench is about to put in a register.
    pub const INPUT: Self = Self(0);

    pub fn offset(self) -> u32 {
        4 * self.0
    }
}

/// What a slot holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filling {
    /// Bits above this are always 0.
    pub width: u8,
    /// Flip-flops that are loaded through their set and clear pins.
    pub loadable: bool,
}

pub struct Heap {
    /// Never moves: generated code may hold its address.
    pub bytes: Box<[u8]>,
    slots: Vec<Filling>,
}

impl Heap {
    pub fn new(slots: Vec<Filling>, length: usize) -> Self {
        Self { bytes: vec![0; length].into(), slots }
    }

    pub fn width(&self, slot: Slot) -> u8 {
        self.slots[slot.0 as usize].width
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> u32 {
        u32::from_le_bytes(self.bytes.as_chunks().0[slot.0 as usize])
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: u32) {
        self.bytes.as_chunks_mut().0[slot.0 as usize] = value.to_le_bytes();
    }

    #[inline]
    pub fn byte(&self, offset: u32) -> u8 {
        self.bytes[offset as usize]
    }
}
