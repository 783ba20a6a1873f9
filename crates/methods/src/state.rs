//! The cube as a person holds it: where each piece is in space, the centres included, since slice turns move them.

use std::ops::{BitAnd, BitOr, Sub};

use quarterturn_cube::{Corner, Cube, Edge, Face, Facelet, Permutation, Symmetry};

const COUNT: usize = 26;
const FIRST_EDGE: usize = 8;
const FIRST_CENTRE: usize = 20;

/// The facelets of each slot, the reference facelet first, and how many it has.
const FACELETS: [([Facelet; 3], usize); COUNT] = {
    let mut all = [([Facelet::ALL[0]; 3], 0); COUNT];
    let mut index = 0;
    while index < COUNT {
        all[index] = if index < FIRST_EDGE {
            (Corner::ALL[index].facelets(), 3)
        } else if index < FIRST_CENTRE {
            let [first, second] = Edge::ALL[index - FIRST_EDGE].facelets();
            ([first, second, second], 2)
        } else {
            ([Face::ALL[index - FIRST_CENTRE].centre(); 3], 1)
        };
        index += 1;
    }
    all
};

/// For each facelet, its slot and its place among the slot's facelets.
const SLOTS: [(Piece, u8); 54] = {
    let mut all = [(Piece(0), 0); 54];
    let mut index = 0;
    while index < 3 * COUNT {
        let ((facelets, sides), side) = (FACELETS[index / 3], index % 3);
        if side < sides {
            all[facelets[side].index()] = (Piece((index / 3) as u8), side as u8);
        }
        index += 1;
    }
    all
};

/// A corner, an edge or a centre, or the slot that is its home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(u8);

impl Piece {
    pub fn centre(face: Face) -> Piece {
        Piece((FIRST_CENTRE + face.index()) as u8)
    }

    /// The slot that `facelet` belongs to.
    pub fn holding(facelet: Facelet) -> Piece {
        SLOTS[facelet.index()].0
    }

    /// The piece with these face letters, in any order and either case.
    pub fn named(name: &str) -> Option<Piece> {
        let name = name.to_ascii_uppercase();
        let fits =
            |piece: &Piece| piece.sides() == name.len() && piece.faces().all(|face| name.contains(face.letter()));
        PieceSet::ALL.iter().find(fits)
    }

    pub fn name(self) -> String {
        self.faces().map(Face::letter).collect()
    }

    pub fn sides(self) -> usize {
        FACELETS[self.index()].1
    }

    pub fn facelets(self) -> &'static [Facelet] {
        &(&FACELETS)[self.index()].0[..self.sides()]
    }

    pub fn faces(self) -> impl Iterator<Item = Face> + Clone {
        self.facelets().iter().map(|facelet| facelet.face())
    }

    /// Where its reference sticker belongs.
    pub fn home(self) -> Facelet {
        State::SOLVED.place(self)
    }

    pub fn rotated(self, rotation: Symmetry) -> Piece {
        Piece::holding(rotation.facelet(self.home()))
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PieceSet(u32);

impl PieceSet {
    pub const NONE: PieceSet = PieceSet(0);
    pub const CORNERS: PieceSet = PieceSet((1 << FIRST_EDGE) - 1);
    pub const EDGES: PieceSet = PieceSet((1 << FIRST_CENTRE) - (1 << FIRST_EDGE));
    pub const CENTRES: PieceSet = PieceSet((1 << COUNT) - (1 << FIRST_CENTRE));
    pub const ALL: PieceSet = PieceSet((1 << COUNT) - 1);

    pub fn iter(self) -> impl Iterator<Item = Piece> + Clone {
        bits(self.0.into()).map(|index| Piece(index as u8))
    }

    pub fn contains(self, piece: Piece) -> bool {
        self.0 >> piece.0 & 1 == 1
    }

    pub fn includes(self, other: PieceSet) -> bool {
        (other - self).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn filter(self, keep: impl FnMut(&Piece) -> bool) -> PieceSet {
        self.iter().filter(keep).collect()
    }
}

impl From<Piece> for PieceSet {
    fn from(piece: Piece) -> PieceSet {
        PieceSet(1 << piece.0)
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> PieceSet {
        pieces.into_iter().fold(PieceSet::NONE, |set, piece| set | piece.into())
    }
}

impl BitOr for PieceSet {
    type Output = PieceSet;

    fn bitor(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 | other.0)
    }
}

impl BitAnd for PieceSet {
    type Output = PieceSet;

    fn bitand(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 & other.0)
    }
}

impl Sub for PieceSet {
    type Output = PieceSet;

    fn sub(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 & !other.0)
    }
}

/// The places of the bits that are set, lowest first.
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// For each piece, the facelet that its reference sticker is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State([Facelet; COUNT]);

impl State {
    pub const SOLVED: State = {
        let mut places = [Facelet::ALL[0]; COUNT];
        let mut index = 0;
        while index < COUNT {
            places[index] = FACELETS[index].0[0];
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
        SLOTS[self.place(piece).index()].1 == 0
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
        let images = SLOTS.map(|(piece, side)| {
            let (slot, turned) = SLOTS[self.place(piece).index()];
            slot.facelets()[usize::from(side + turned) % slot.sides()]
        });
        Permutation::new(images).expect("no two pieces share a slot")
    }

    pub fn solved_pieces(&self) -> PieceSet {
        PieceSet((0..COUNT).fold(0, |set, index| set | u32::from(self.0[index] == State::SOLVED.0[index]) << index))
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

impl From<&Cube> for State {
    fn from(cube: &Cube) -> State {
        let (mut state, pieces) = (State::SOLVED, cube.pieces());
        for (slot, (corner, twist)) in pieces.corners.iter().zip(pieces.twists).enumerate() {
            state.0[corner.index()] = FACELETS[slot].0[usize::from(twist)];
        }
        for (slot, (edge, flip)) in pieces.edges.iter().zip(pieces.flips).enumerate() {
            state.0[FIRST_EDGE + edge.index()] = FACELETS[FIRST_EDGE + slot].0[usize::from(flip)];
        }
        state
    }
}
