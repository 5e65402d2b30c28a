//! The numbers that a key gives: FNV-1a into Mulberry32, both easy to repeat in a browser.

pub(crate) struct Seeded(u32);

impl Seeded {
    pub fn new(text: &str) -> Self {
        let mix = |hash: u32, unit: u16| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193);
        Self(text.encode_utf16().fold(0x811c_9dc5, mix))
    }

    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x6d2b_79f5);
        let mut bits = (self.0 ^ (self.0 >> 15)).wrapping_mul(self.0 | 1);
        bits ^= bits.wrapping_add((bits ^ (bits >> 7)).wrapping_mul(bits | 61));
        bits ^ (bits >> 14)
    }

    /// A number below `count`.
    pub fn pick(&mut self, count: usize) -> usize {
        ((u64::from(self.next()) * count as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_published_outputs() {
        for (text, outputs) in [
            ("", [2625274932, 2119670693, 3324411561]),
            ("a", [2670119670, 1323809741, 1575654966]),
            ("words-medium-e1:2026-12-25", [1692907108, 2304798525, 2852350708]),
            ("é😀", [1003046429, 3652560054, 1001920759]),
        ] {
            let mut seeded = Seeded::new(text);
            assert_eq!([seeded.next(), seeded.next(), seeded.next()], outputs, "{text:?}");
        }
    }
}
