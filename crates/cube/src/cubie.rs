//! A cube as pieces in slots, and the group that those states form.
//!
//! `a * b` is the state reached by making the moves of `a` and then those of `b`. Multiplying on the right moves
//! pieces between slots; multiplying on the left renames the pieces.

use std::array;
use std::ops::Mul;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::constant::Constant;
use crate::geometry::dot;
use crate::{Corner, Edge, Face, Facelet, Move};

/// Which piece is in each slot and how it is turned. It need not be solvable; [`Cube::new`] checks that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pieces {
    /// The piece in each corner slot.
    pub corners: [Corner; 8],
    /// For each corner slot, clockwise thirds of a turn: 0, 1 or 2.
    pub twists: [u8; 8],
    /// The piece in each edge slot.
    pub edges: [Edge; 12],
    /// For each edge slot, 1 if its piece is flipped and otherwise 0.
    pub flips: [u8; 12],
}

impl Pieces {
    /// Every piece at home and unturned.
    pub const SOLVED: Pieces = Pieces { corners: Corner::ALL, twists: [0; 8], edges: Edge::ALL, flips: [0; 12] };

    /// The sum of the twists, modulo 3. No move changes it.
    pub fn total_twist(&self) -> u8 {
        (self.twists.iter().map(|&twist| u32::from(twist)).sum::<u32>() % 3) as u8
    }

    /// The sum of the flips, modulo 2. No move changes it.
    pub fn total_flip(&self) -> u8 {
        self.flips.iter().fold(0, |sum, flip| sum ^ flip) & 1
    }

    /// Whether putting the corners home takes an odd number of swaps.
    pub fn corners_are_odd(&self) -> bool {
        is_odd(self.corners.map(Corner::index))
    }

    /// Whether putting the edges home takes an odd number of swaps.
    pub fn edges_are_odd(&self) -> bool {
        is_odd(self.edges.map(Edge::index))
    }

    pub(crate) fn has_each_piece_once(&self) -> bool {
        self.corners.iter().fold(0, |seen, corner| seen | 1 << corner.index()) == 0xff
            && self.edges.iter().fold(0, |seen, edge| seen | 1 << edge.index()) == 0xfff
    }
}

fn is_odd<const N: usize>(permutation: [usize; N]) -> bool {
    // `larger` collects, for each value, the earlier values above it; only the parity of their count matters.
    let (mut seen, mut larger) = (0u32, 0u32);
    for value in permutation {
        larger ^= seen >> value;
        seen |= 1 << value;
    }
    larger.count_ones() % 2 == 1
}

/// A state of the cube, relative to its centres. Every value of this type can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube(pub(crate) Pieces);

static MOVES: Constant<[Cube; 18]> = Constant::new(|| {
    let quarters = Face::ALL.map(quarter_turn);
    Move::ALL.map(|turn| (0..turn.quarters()).fold(Cube::SOLVED, |cube, _| cube * quarters[turn.face().index()]))
});

fn quarter_turn(face: Face) -> Cube {
    let turned = |facelet: Facelet| match dot(facelet.position(), face.normal()) {
        1 => facelet.turned(face),
        _ => facelet,
    };
    let mut pieces = Pieces::SOLVED;
    for corner in Corner::ALL {
        let (slot, twist) = Corner::holding(turned(corner.facelets()[0])).expect("corners go to corners");
        (pieces.corners[slot.index()], pieces.twists[slot.index()]) = (corner, twist);
    }
    for edge in Edge::ALL {
        let (slot, flip) = Edge::holding(turned(edge.facelets()[0])).expect("edges go to edges");
        (pieces.edges[slot.index()], pieces.flips[slot.index()]) = (edge, flip);
    }
    Cube(pieces)
}

impl Cube {
    /// The solved cube.
    pub const SOLVED: Cube = Cube(Pieces::SOLVED);

    /// The cube with these pieces, if it can be solved.
    pub fn new(pieces: Pieces) -> Option<Cube> {
        let solvable = pieces.has_each_piece_once()
            && pieces.twists.iter().all(|&twist| twist < 3)
            && pieces.flips.iter().all(|&flip| flip < 2)
            && pieces.total_twist() == 0
            && pieces.total_flip() == 0
            && pieces.corners_are_odd() == pieces.edges_are_odd();
        solvable.then_some(Cube(pieces))
    }

    /// One of the 43,252,003,274,489,856,000 states, each as likely as any other.
    pub fn random(rng: &mut impl Rng) -> Cube {
        let mut pieces = Pieces::SOLVED;
        pieces.corners.shuffle(rng);
        pieces.edges.shuffle(rng);
        if pieces.corners_are_odd() != pieces.edges_are_odd() {
            pieces.edges.swap(0, 1);
        }
        pieces.twists[1..].fill_with(|| rng.random_range(0..3));
        pieces.flips[1..].fill_with(|| rng.random_range(0..2));
        pieces.twists[0] = (3 - pieces.total_twist()) % 3;
        pieces.flips[0] = pieces.total_flip();
        Cube(pieces)
    }

    /// Which piece is where.
    pub const fn pieces(&self) -> &Pieces {
        &self.0
    }

    /// Whether every piece is at home and unturned.
    pub fn is_solved(&self) -> bool {
        *self == Cube::SOLVED
    }

    /// The state after `moves`.
    pub fn after(&self, moves: &[Move]) -> Cube {
        moves.iter().fold(*self, |cube, &turn| cube * Cube::from(turn))
    }

    /// The state that this cube's solution makes from a solved cube.
    pub fn inverse(&self) -> Cube {
        let mut inverse = Pieces::SOLVED;
        for slot in Corner::ALL {
            let home = self.0.corners[slot.index()].index();
            (inverse.corners[home], inverse.twists[home]) = (slot, (3 - self.0.twists[slot.index()]) % 3);
        }
        for slot in Edge::ALL {
            let home = self.0.edges[slot.index()].index();
            (inverse.edges[home], inverse.flips[home]) = (slot, self.0.flips[slot.index()]);
        }
        Cube(inverse)
    }
}

impl From<Move> for Cube {
    fn from(turn: Move) -> Cube {
        MOVES[turn.index()]
    }
}

impl Mul for Cube {
    type Output = Cube;

    fn mul(self, second: Cube) -> Cube {
        let (a, b) = (&self.0, &second.0);
        Cube(Pieces {
            corners: b.corners.map(|from| a.corners[from.index()]),
            twists: array::from_fn(|slot| (a.twists[b.corners[slot].index()] + b.twists[slot]) % 3),
            edges: b.edges.map(|from| a.edges[from.index()]),
            flips: array::from_fn(|slot| a.flips[b.edges[slot].index()] ^ b.flips[slot]),
        })
    }
}
