//! Sets of moves as bits, and the members of any such set.

/// Stands for "no move yet".
pub(crate) const NO_MOVE: u8 = 18;

/// Bit `i` stands for `Move::ALL[i]`.
pub(crate) type MoveSet = u32;

#[derive(Clone)]
struct Bits(u64);

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    Bits(set.into())
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
