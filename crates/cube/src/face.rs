//! The six faces and the three axes through them.

use std::fmt;

/// A face of the cube, in the order of a URFDLB sticker string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

impl Face {
    /// Every face, in index order.
    pub const ALL: [Face; 6] = [Face::U, Face::R, Face::F, Face::D, Face::L, Face::B];

    /// The place of this face in [`Face::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The face across the cube.
    pub const fn opposite(self) -> Face {
        Face::ALL[(self.index() + 3) % 6]
    }

    /// The axis that this face turns about.
    pub const fn axis(self) -> Axis {
        Axis::ALL[self.index() % 3]
    }

    /// The upper-case letter of this face.
    pub const fn letter(self) -> char {
        b"URFDLB"[self.index()] as char
    }

    /// The face that an upper-case letter names.
    pub fn from_letter(letter: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| face.letter() == letter)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}

/// The line through two opposite faces. Turns about one axis commute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// Through U and D.
    UpDown,
    /// Through R and L.
    RightLeft,
    /// Through F and B.
    FrontBack,
}

impl Axis {
    /// Every axis, in index order.
    pub const ALL: [Axis; 3] = [Axis::UpDown, Axis::RightLeft, Axis::FrontBack];

    /// The place of this axis in [`Axis::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The two faces on this axis: U, R or F, then its opposite.
    pub const fn faces(self) -> [Face; 2] {
        [Face::ALL[self.index()], Face::ALL[self.index() + 3]]
    }
}
