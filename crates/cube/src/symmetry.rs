//! The 48 symmetries of the cube: 24 rotations, each with and without a reflection.
//!
//! A symmetry carries a state to the state that the same scramble makes when every face is renamed (and, in a
//! mirror, every turn reversed). Both need equally many moves, which is what lets a table store only one of them.

use crate::constant::Constant;
use crate::geometry::{dot, quarter_turn};
use crate::{Corner, Cube, Edge, Face, Facelet, Move, Pieces};

/// A rotation or reflection of the whole cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry(u8);

/// Where axis 0, 1 and 2 go. The first two keep the U-D axis; the odd ones reflect.
const AXIS_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];

/// For each slot, the slot that it is carried to and the side there that its first facelet lands on.
struct SlotImages {
    corners: [(Corner, u8); 8],
    edges: [(Edge, u8); 12],
}

static SLOT_IMAGES: Constant<[SlotImages; 48]> = Constant::new(|| {
    Symmetry::ALL.map(|symmetry| SlotImages {
        corners: Corner::ALL.map(|slot| Corner::holding(symmetry.facelet(slot.facelets()[0])).expect("a corner")),
        edges: Edge::ALL.map(|slot| Edge::holding(symmetry.facelet(slot.facelets()[0])).expect("an edge")),
    })
});

/// Where each symmetry takes each facelet.
static FACELET_IMAGES: [[Facelet; 54]; 48] = {
    let (mut all, mut index) = ([Facelet::ALL; 48], 0);
    while index < 48 * 54 {
        let (symmetry, facelet) = (Symmetry::ALL[index / 54], Facelet::ALL[index % 54]);
        let (from, r, u, f) = (
            facelet.position(),
            symmetry.face(Face::R).normal(),
            symmetry.face(Face::U).normal(),
            symmetry.face(Face::F).normal(),
        );
        let position = [dot(from, [r[0], u[0], f[0]]), dot(from, [r[1], u[1], f[1]]), dot(from, [r[2], u[2], f[2]])];
        all[index / 54][index % 54] = Facelet::at(position, symmetry.face(facelet.face()));
        index += 1;
    }
    all
};

static INVERSES: Constant<[Symmetry; 48]> = Constant::new(|| {
    let origin = |symmetry: Symmetry, to| Face::ALL.into_iter().find(|&from| symmetry.face(from) == to);
    Symmetry::ALL.map(|symmetry| Symmetry::taking(|to| origin(symmetry, to).expect("a permutation")))
});

impl Symmetry {
    /// The symmetry that changes nothing.
    pub const IDENTITY: Symmetry = Symmetry(0);

    /// The reflection that exchanges left and right.
    pub const MIRROR: Symmetry = Symmetry(2);

    /// Every symmetry, in index order. The first 16 keep the U-D axis.
    pub const ALL: [Symmetry; 48] = {
        let mut all = [Symmetry(0); 48];
        let mut index = 0;
        while index < 48 {
            all[index] = Symmetry(index as u8);
            index += 1;
        }
        all
    };

    /// The place of this symmetry in [`Symmetry::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The 24 that are no reflection, which are the ways to hold the cube, in index order.
    pub fn rotations() -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::ALL.into_iter().filter(|symmetry| !symmetry.is_reflection())
    }

    /// The quarter rotation of the whole cube that follows a clockwise turn of `face`.
    pub fn rotation(face: Face) -> Symmetry {
        Symmetry::taking(|from| Face::with_normal(quarter_turn(from.normal(), face.normal())))
    }

    /// The symmetry with these images of U, R and F, which must lie on three different axes.
    pub(crate) fn taking(image: impl Fn(Face) -> Face) -> Symmetry {
        let images = [Face::U, Face::R, Face::F].map(|face| image(face).index());
        let order = AXIS_ORDERS.iter().position(|order| *order == images.map(|face| face % 3)).expect("three axes");
        Symmetry((8 * order + images[0] / 3 + 2 * (images[1] / 3) + 4 * (images[2] / 3)) as u8)
    }

    /// The rotation that takes the three faces of a corner, in clockwise order, to D, B and L.
    pub(crate) fn homing([down, back, left]: [Face; 3]) -> Symmetry {
        Symmetry::taking(|face| [down, left, back][face.axis().index()].opposite()).inverse()
    }

    /// Whether it turns the cube into its mirror image.
    pub const fn is_reflection(self) -> bool {
        ((self.0 % 8).count_ones() + (self.0 / 8) as u32) % 2 == 1
    }

    /// This symmetry followed by `second`.
    pub fn then(self, second: Symmetry) -> Symmetry {
        Symmetry::taking(|face| second.face(self.face(face)))
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Symmetry {
        INVERSES[self.index()]
    }

    /// Where `face` goes.
    pub const fn face(self, face: Face) -> Face {
        let axis = face.axis().index();
        let side = (face.index() / 3) ^ (self.index() >> axis & 1);
        Face::ALL[AXIS_ORDERS[self.index() / 8][axis] + 3 * side]
    }

    /// Where `facelet` goes.
    #[inline]
    pub fn facelet(self, facelet: Facelet) -> Facelet {
        FACELET_IMAGES[self.index()][facelet.index()]
    }

    /// The move that does to the image of a cube what `turn` does to the cube.
    pub fn turn(self, turn: Move) -> Move {
        let image = Move::ALL[3 * self.face(turn.face()).index() + turn.index() % 3];
        if self.is_reflection() { image.inverse() } else { image }
    }

    /// The image of `cube`.
    pub fn cube(self, cube: &Cube) -> Cube {
        Cube(self.pieces(cube.pieces()))
    }

    /// The image of any assembly of pieces.
    pub fn pieces(self, pieces: &Pieces) -> Pieces {
        let images = &SLOT_IMAGES[self.index()];
        let clockwise = if self.is_reflection() { 2 } else { 1 };
        let mut image = Pieces::SOLVED;
        for (from, &(slot, slot_side)) in images.corners.iter().enumerate() {
            let (piece, piece_side) = images.corners[pieces.corners[from].index()];
            image.corners[slot.index()] = piece;
            image.twists[slot.index()] = (slot_side + clockwise * pieces.twists[from] + 3 - piece_side) % 3;
        }
        for (from, &(slot, slot_side)) in images.edges.iter().enumerate() {
            let (piece, piece_side) = images.edges[pieces.edges[from].index()];
            image.edges[slot.index()] = piece;
            image.flips[slot.index()] = slot_side ^ pieces.flips[from] ^ piece_side;
        }
        image
    }
}
