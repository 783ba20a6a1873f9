//! What the user calls the six colours.

use crate::Face;

/// The symbol and colour of each face's centre, as the user gave them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    symbols: [char; 6],
}

impl Palette {
    /// The letters URFDLB, on a cube with white on top and green in front.
    pub const STANDARD: Palette = Palette { symbols: ['U', 'R', 'F', 'D', 'L', 'B'] };

    /// The user's symbol for the colour of this face's centre.
    pub fn symbol(&self, face: Face) -> char {
        self.symbols[face.index()]
    }
}
