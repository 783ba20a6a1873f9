//! A cube as the place of each piece.
//!
//! A heuristic asks "where is this piece?", which is the inverse of the cube model's "which piece is here?". A *place*
//! is a slot and an orientation, in one byte:
//!
//! ```text
//! 0 0 o o s s s s
//! ```
//! Where a move takes a piece depends on that piece's place alone. So one [`Row`] of a small table says where each of
//! the moves would take it, and a heuristic can judge all the children of a node at once, without making them.

use std::array;

use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Cube, Move};

use crate::simd::Packed;
use crate::steps::STEP_CUBES;

/// One value for each of the 18 moves. The rest of the vector, from `NO_MOVE` on, is for the cube as it stands.
pub(super) type Row<T = u8> = [T; 32];

/// Every place is below this.
pub(super) const PLACES: usize = 64;

pub(super) const SLOT_BITS: u32 = 4;
pub(super) const SLOT_MASK: u8 = (1 << SLOT_BITS) - 1;

pub(super) const fn place(slot: u8, orientation: u8) -> u8 {
    orientation << SLOT_BITS | slot
}

/// The places of all twenty pieces of `cube`.
pub(super) fn places_of(cube: &Cube) -> Packed {
    Packed::new(cube.inverse().pieces())
}

/// The two kinds of piece. Piece number `n` of a kind is at home in `place(n, 0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Edge,
    Corner,
}

impl Kind {
    pub const ALL: [Kind; 2] = [Kind::Edge, Kind::Corner];

    pub const fn slots(self) -> usize {
        [12, 8][self as usize]
    }

    pub const fn orientations(self) -> usize {
        [2, 3][self as usize]
    }

    /// The places of this kind's pieces, out of those of all twenty.
    #[inline(always)]
    pub fn among(self, places: &Packed) -> &[u8] {
        &places.0[16 * self as usize..][..self.slots()]
    }

    /// For each place, where each move takes the piece that is there.
    pub fn destinations(self) -> &'static [Row; PLACES] {
        static TABLES: Constant<[[Row; PLACES]; 2]> = Constant::new(|| {
            Kind::ALL.map(|kind| array::from_fn(|from| array::from_fn(|turn| kind.destination(from as u8, turn))))
        });
        &TABLES[self as usize]
    }

    fn destination(self, from: u8, turn: usize) -> u8 {
        // The inverse of a move lists the places that the move gives to the pieces of a solved cube.
        let moved = Move::ALL.get(turn).map(|turn| self.among(&STEP_CUBES[turn.inverse().index()]));
        match moved.and_then(|moved| moved.get(usize::from(from & SLOT_MASK))) {
            Some(&to) => place(to & SLOT_MASK, ((from >> SLOT_BITS) + (to >> SLOT_BITS)) % self.orientations() as u8),
            None => from,
        }
    }
}
