//! A cube in one 32-byte vector, where a product is a byte shuffle and an addition.
//!
//! ```text
//! bytes   0..12  edge slots     0 0 0 f p p p p     p: piece, f: flip
//! bytes  16..24  corner slots   0 0 t t 0 p p p     t: twist
//! ```
//! The other bytes hold their own place within their half, so that products leave them alone.

use std::ops::Mul;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u64x4};
use quarterturn_cube::{Corner, Edge, Pieces, Symmetry};

use crate::filter::mix;

/// A cube in memory, ready to be loaded as a [`Vector`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub(crate) struct Packed(pub [u8; 32]);

impl Packed {
    pub const SOLVED: Packed = {
        let mut bytes = [0; 32];
        let mut index = 0;
        while index < 32 {
            bytes[index] = index as u8 % 16;
            index += 1;
        }
        Packed(bytes)
    };

    pub fn new(pieces: &Pieces) -> Packed {
        let mut packed = Packed::SOLVED;
        for slot in 0..12 {
            packed.0[slot] = pieces.edges[slot] as u8 | pieces.flips[slot] << 4;
        }
        for slot in 0..8 {
            packed.0[16 + slot] = pieces.corners[slot] as u8 | pieces.twists[slot] << 4;
        }
        packed
    }

    /// Two factors such that `left * cube * right` is the image of `cube` under `symmetry`, except for its twists.
    pub fn conjugators(symmetry: Symmetry) -> [Packed; 2] {
        let (mut left, mut right) = (Packed::SOLVED, Packed::SOLVED);
        for from in Edge::ALL {
            let (to, side) = Edge::holding(symmetry.facelet(from.facelets()[0])).expect("edges go to edges");
            left.0[from.index()] = to as u8 | side << 4;
            right.0[to.index()] = from as u8 | side << 4;
        }
        for from in Corner::ALL {
            let (to, _) = Corner::holding(symmetry.facelet(from.facelets()[0])).expect("corners go to corners");
            left.0[16 + from.index()] = to as u8;
            right.0[16 + to.index()] = from as u8;
        }
        [left, right]
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector(u8x32::load_array_ref(simd, &self.0))
    }
}

/// A cube in registers. `a * b` means what it does for [`Cube`](quarterturn_cube::Cube).
#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(u8x32<S>);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn store(self) -> Packed {
        Packed(self.0.to_array())
    }

    /// The first half: the twelve edge bytes and four more.
    #[inline(always)]
    pub fn edges(self) -> [u8; 16] {
        self.0.split().0.to_array()
    }

    /// One bit for each byte, set where an edge byte has `edge_bit` or a corner byte has `corner_bit`.
    #[inline(always)]
    pub fn bits(self, edge_bit: u8, corner_bit: u8) -> u32 {
        let bit = u8x16::splat(self.0.simd, edge_bit).combine(u8x16::splat(self.0.simd, corner_bit));
        (self.0 & bit).simd_eq(bit).to_bitmask() as u32
    }

    /// The eight corner bytes, the first one lowest.
    #[inline(always)]
    pub fn corners(self) -> u64 {
        u64::from_le(self.0.bitcast::<u64x4<S>>()[2])
    }

    #[inline(always)]
    pub fn is_solved(self) -> bool {
        self.0.simd_eq(Packed::SOLVED.load(self.0.simd).0).all_true()
    }

    /// A hash of the whole state.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let words: u64x4<S> = self.0.bitcast();
        // A byte uses only its low six bits, so the last four edges mostly fall between the bits of the corners.
        mix(mix(words[0]) ^ words[2] ^ words[1].rotate_left(3))
    }
}

impl<S: Simd> Mul for Vector<S> {
    type Output = Vector<S>;

    #[inline(always)]
    fn mul(self, second: Vector<S>) -> Vector<S> {
        let simd = self.0.simd;
        let sum = self.0.swizzle_dyn_within_blocks(second.0 & 0x0f) + (second.0 & 0x30);
        // Subtracting a full turn wraps round to a larger byte unless the sum has reached one.
        let full_turn = u8x16::splat(simd, 0x20).combine(u8x16::splat(simd, 0x30));
        Vector(sum.min(sum - full_turn))
    }
}

impl<S: Simd> Mul<&Packed> for Vector<S> {
    type Output = Vector<S>;

    #[inline(always)]
    fn mul(self, second: &Packed) -> Vector<S> {
        self * second.load(self.0.simd)
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_cube::random_cubes;

    use super::*;
    use crate::simd::{SimdLevel, with_simd};

    #[test]
    fn every_level_multiplies_and_conjugates_like_the_plain_model() {
        for level in SimdLevel::available() {
            for ((a, b), symmetry) in random_cubes(1).zip(random_cubes(2)).zip(Symmetry::ALL.repeat(10)) {
                let (packed_a, packed_b) = (Packed::new(a.pieces()), Packed::new(b.pieces()));
                let product = with_simd!(level, simd => (packed_a.load(simd) * &packed_b).store());
                assert_eq!(product, Packed::new((a * b).pieces()), "{}", level.name());

                let untwisted = Pieces { twists: [0; 8], ..*a.pieces() };
                let [left, right] = Packed::conjugators(symmetry);
                let image = with_simd!(level, simd => (left.load(simd) * &Packed::new(&untwisted) * &right).store());
                assert_eq!(image, Packed::new(&Pieces { twists: [0; 8], ..symmetry.pieces(&untwisted) }));
            }
        }
    }
}
