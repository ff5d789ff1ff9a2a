//! Gives each distinct value a number. Tracing does this millions of times, and a general hash map, compiled for
//! size, took a fifth of the time to a first picture.

/// A value that one number can stand for.
pub trait Key: Copy {
    /// Different for different values.
    fn key(self) -> u128;
}

const EMPTY: u32 = u32::MAX;

pub struct Numbering<T> {
    values: Vec<T>,
    /// A value's number is at its hash, or in the next free place. They are at most a quarter full.
    places: Vec<u32>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { values: vec![], places: vec![EMPTY; 1 << 12] }
    }
}

impl<T> std::ops::Deref for Numbering<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: Key> Numbering<T> {
    /// Where a value's number is, or belongs.
    #[inline(always)]
    fn place(&self, value: T) -> usize {
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let key = value.key();
        let hash = ((key as u64).wrapping_mul(SPREAD).rotate_left(32) ^ (key >> 64) as u64).wrapping_mul(SPREAD);
        let mut place = (hash >> (64 - self.places.len().trailing_zeros())) as usize;
        while matches!(self.values.get(self.places[place] as usize), Some(known) if known.key() != key) {
            place = (place + 1) & (self.places.len() - 1);
        }
        place
    }

    /// A new value gets the next number, counting from 0.
    #[inline(always)]
    pub fn number(&mut self, value: T) -> usize {
        let place = self.place(value);
        if self.places[place] == EMPTY { self.add(value, place) } else { self.places[place] as usize }
    }

    #[cold]
    fn add(&mut self, value: T, place: usize) -> usize {
        self.places[place] = self.values.len() as u32;
        self.values.push(value);
        if 4 * self.values.len() > self.places.len() {
            self.places = vec![EMPTY; 2 * self.places.len()];
            for number in 0..self.values.len() {
                let place = self.place(self.values[number]);
                self.places[place] = number as u32;
            }
        }
        self.values.len() - 1
    }
}

/// Four numbers as a key.
#[inline(always)]
pub fn key(kind: u32, a: u32, b: u32, c: u32) -> u128 {
    u128::from(u64::from(kind) << 32 | u64::from(c)) << 64 | u128::from(u64::from(a) << 32 | u64::from(b))
}

#[cfg(test)]
mod tests {
    impl super::Key for usize {
        fn key(self) -> u128 {
            self as u128
        }
    }

    #[test]
    fn a_value_keeps_its_number_as_the_table_grows() {
        let mut numbering = super::Numbering::default();
        for _ in 0..2 {
            assert!((0..50_000).all(|index| numbering.number(7 * index) == index && numbering[index] == 7 * index));
        }
    }
}
