//! A cube as 54 stickers, and the exact conversions to and from pieces.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{Corner, Cube, Edge, Face, Facelet, Pieces};

/// For each facelet, the face whose centre has that sticker's colour. It need not be a possible cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stickers(pub [Face; 54]);

/// Builds the table from the faces seen in a slot, read as a number in base six, to the piece and its orientation.
macro_rules! pieces_by_faces {
    ($kind:ident, $sides:literal) => {{
        let mut table = [None; 6usize.pow($sides)];
        let mut case = 0;
        while case < $kind::ALL.len() * $sides {
            let (piece, turned) = ($kind::ALL[case / $sides], case % $sides);
            let (mut key, mut side) = (0, 0);
            while side < $sides {
                key = 6 * key + piece.faces()[(side + $sides - turned) % $sides].index();
                side += 1;
            }
            table[key] = Some((piece, turned as u8));
            case += 1;
        }
        table
    }};
}

static CORNERS: [Option<(Corner, u8)>; 216] = pieces_by_faces!(Corner, 3);
static EDGES: [Option<(Edge, u8)>; 36] = pieces_by_faces!(Edge, 2);

impl Corner {
    /// The corner that has these colours in clockwise order, and the place of its reference sticker among them.
    #[inline]
    pub(crate) fn showing([a, b, c]: [Face; 3]) -> Option<(Corner, u8)> {
        CORNERS[36 * a.index() + 6 * b.index() + c.index()]
    }
}

impl Stickers {
    /// Every face in one colour.
    pub const SOLVED: Stickers = {
        let mut faces = [Face::U; 54];
        let mut index = 0;
        while index < 54 {
            faces[index] = Facelet::ALL[index].face();
            index += 1;
        }
        Stickers(faces)
    };

    /// The stickers whose colours have these numbers, in any order. If two centres are alike, one of them gets the face of
    /// the other, and no cube has that.
    ///
    /// # Panics
    ///
    /// If a number is above 5.
    #[inline]
    pub fn of_numbers(colours: &[u8; 54]) -> Stickers {
        let mut faces = [Face::U; 6];
        for face in Face::ALL {
            faces[usize::from(colours[face.centre().index()])] = face;
        }
        Stickers(colours.map(|colour| faces[usize::from(colour)]))
    }

    /// The corner in `slot` and its twist, if a real corner has those stickers.
    #[inline]
    pub fn corner(&self, slot: Corner) -> Option<(Corner, u8)> {
        let [a, b, c] = slot.facelets();
        Corner::showing([self[a], self[b], self[c]])
    }

    /// The edge in `slot` and its flip, if a real edge has those stickers.
    #[inline]
    pub fn edge(&self, slot: Edge) -> Option<(Edge, u8)> {
        let [a, b] = slot.facelets();
        EDGES[6 * self[a].index() + self[b].index()]
    }

    /// The piece in each slot, if all are real. Some may be there twice.
    pub fn pieces(&self) -> Option<Pieces> {
        let mut pieces = Pieces::SOLVED;
        for slot in Corner::ALL {
            (pieces.corners[slot.index()], pieces.twists[slot.index()]) = self.corner(slot)?;
        }
        for slot in Edge::ALL {
            (pieces.edges[slot.index()], pieces.flips[slot.index()]) = self.edge(slot)?;
        }
        Some(pieces)
    }

    /// The cube that has these stickers, if it can be solved.
    pub fn cube(&self) -> Option<Cube> {
        let centred = Face::ALL.into_iter().all(|face| self[face.centre()] == face);
        Cube::new(self.pieces().filter(|_| centred)?)
    }

    /// Puts the stickers of `piece` in `slot`.
    pub(crate) fn put_corner(&mut self, slot: Corner, piece: Corner, twist: u8) {
        for (side, face) in piece.faces().into_iter().enumerate() {
            self[slot.facelets()[(side + usize::from(twist)) % 3]] = face;
        }
    }

    /// Puts the stickers of `piece` in `slot`.
    pub(crate) fn put_edge(&mut self, slot: Edge, piece: Edge, flip: u8) {
        for (side, face) in piece.faces().into_iter().enumerate() {
            self[slot.facelets()[(side + usize::from(flip)) % 2]] = face;
        }
    }
}

impl From<&Pieces> for Stickers {
    fn from(pieces: &Pieces) -> Stickers {
        let mut stickers = Stickers::SOLVED;
        for slot in Corner::ALL {
            stickers.put_corner(slot, pieces.corners[slot.index()], pieces.twists[slot.index()]);
        }
        for slot in Edge::ALL {
            stickers.put_edge(slot, pieces.edges[slot.index()], pieces.flips[slot.index()]);
        }
        stickers
    }
}

impl Cube {
    /// What this cube looks like.
    pub fn stickers(&self) -> Stickers {
        self.pieces().into()
    }
}

impl Index<Facelet> for Stickers {
    type Output = Face;

    fn index(&self, facelet: Facelet) -> &Face {
        &self.0[facelet.index()]
    }
}

impl IndexMut<Facelet> for Stickers {
    fn index_mut(&mut self, facelet: Facelet) -> &mut Face {
        &mut self.0[facelet.index()]
    }
}

/// The 54 face letters, in URFDLB order.
impl fmt::Display for Stickers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.0.map(|face| face.letter() as u8);
        f.write_str(str::from_utf8(&letters).expect("face letters are ASCII"))
    }
}

/// The 54 face letters, in URFDLB order.
impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stickers().fmt(f)
    }
}
