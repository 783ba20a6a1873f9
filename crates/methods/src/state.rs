//! The cube as a person holds it: where each piece is in space, the centres included, since slice turns move them.

use quarterturn_cube::{Corner, Cube, Edge, Face, Facelet, Permutation};
use quarterturn_search::goal::{Arrangement, Piece, PieceSet};

/// Each facelet, and the next two clockwise on its slot.
static ONWARD: [[Facelet; 3]; 54] = {
    let (mut all, mut index) = ([[Facelet::ALL[0]; 3]; 54], 0);
    while index < 3 * 54 {
        let (facelet, steps) = (Facelet::ALL[index / 3], index % 3);
        let around = Piece::holding(facelet).facelets();
        all[index / 3][steps] = around[(Piece::side(facelet) + steps) % around.len()];
        index += 1;
    }
    all
};

/// For each piece, the facelet that its reference sticker is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State([Facelet; Piece::COUNT]);

impl State {
    pub const SOLVED: State = {
        let mut places = [Facelet::ALL[0]; Piece::COUNT];
        let mut index = 0;
        while index < Piece::COUNT {
            places[index] = Piece::numbered(index).home();
            index += 1;
        }
        State(places)
    };

    pub fn place(&self, piece: Piece) -> Facelet {
        self.0[piece.index()]
    }

    pub fn slot(&self, piece: Piece) -> Piece {
        Piece::holding(self.place(piece))
    }

    /// Whether the piece's reference sticker is on the reference facelet of whichever slot it is in.
    pub fn is_oriented(&self, piece: Piece) -> bool {
        Piece::side(self.place(piece)) == 0
    }

    /// This state with one piece put elsewhere, which alone need not give a real cube.
    pub fn with(mut self, piece: Piece, place: Facelet) -> State {
        self.0[piece.index()] = place;
        self
    }

    pub fn after(&self, permutation: &Permutation) -> State {
        State(self.0.map(|place| permutation.image(place)))
    }

    /// The permutation that makes this state from a solved cube.
    pub fn permutation(&self) -> Permutation {
        Permutation::new(Facelet::ALL.map(|sticker| self.image(sticker))).expect("no two pieces share a slot")
    }

    pub fn solved_pieces(&self) -> PieceSet {
        PieceSet::from_fn(|index| self.0[index] == State::SOLVED.0[index])
    }

    /// For each face in space, the home of the centre that is on it.
    pub fn centres(&self) -> [Face; 6] {
        let mut centres = Face::ALL;
        for face in Face::ALL {
            centres[self.place(Piece::centre(face)).face().index()] = face;
        }
        centres
    }
}

impl Arrangement for State {
    #[inline]
    fn image(&self, sticker: Facelet) -> Facelet {
        ONWARD[self.place(Piece::holding(sticker)).index()][Piece::side(sticker)]
    }
}

impl From<&Cube> for State {
    fn from(cube: &Cube) -> State {
        let (mut state, pieces) = (State::SOLVED, cube.pieces());
        for (slot, (corner, twist)) in pieces.corners.iter().zip(pieces.twists).enumerate() {
            state.0[corner.index()] = Corner::ALL[slot].facelets()[usize::from(twist)];
        }
        for (slot, (edge, flip)) in pieces.edges.iter().zip(pieces.flips).enumerate() {
            state.0[Corner::ALL.len() + edge.index()] = Edge::ALL[slot].facelets()[usize::from(flip)];
        }
        state
    }
}
