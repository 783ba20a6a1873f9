//! The orders in which people write down stickers.

use std::str::FromStr;
use std::{array, fmt};

use crate::Face::{B, D, F, L, R, U};
use crate::{Face, Facelet, Size};

/// The order of the stickers in a text. Each face is read row by row, as it lies in the cross-shaped net.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    faces: [Face; 6],
    /// Whether the four middle faces are read together, in three rows of twelve.
    across: bool,
}

/// A text that names no [`Layout`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a layout is `net` or the six face letters in some order, such as URFDLB or ULFRBD")]
pub struct UnknownLayout;

impl Layout {
    /// Kociemba's order, which most programs use.
    pub const URFDLB: Layout = Layout { faces: Face::ALL, across: false };
    /// Face by face in the order of the net.
    pub const ULFRBD: Layout = Layout { faces: [U, L, F, R, B, D], across: false };
    /// Line by line through the net: U, three rows of twelve across L, F, R and B, then D.
    pub const NET: Layout = Layout { across: true, ..Layout::ULFRBD };

    /// Face by face in this order, if it has each face once.
    pub fn of_faces(faces: [Face; 6]) -> Option<Layout> {
        Face::ALL.iter().all(|face| faces.contains(face)).then_some(Layout { faces, across: false })
    }

    /// The facelet that each of the 54 places in the text stands for.
    pub fn facelets(self) -> [Facelet; 54] {
        array::from_fn(|place| match place {
            9..45 if self.across => self.faces[1 + (place - 9) % 12 / 3].facelet((place - 9) / 12 * 3 + place % 3),
            _ => self.faces[place / 9].facelet(place % 9),
        })
    }

    /// The facelet that each place in the text stands for, on a cube of this size.
    pub fn facelets_of(self, size: Size) -> Vec<Facelet> {
        let mut facelets = self.facelets().to_vec();
        if size != Size::Three {
            facelets.retain(|&facelet| size.has(facelet));
        }
        facelets
    }
}

impl Facelet {
    /// The 48 that move, in the order in which GAP's manual numbers them: ULFRBD without the centres.
    pub(crate) fn numbered() -> [Facelet; 48] {
        let all = Layout::ULFRBD.facelets();
        array::from_fn(|index| all[index + (index + 4) / 8])
    }
}

impl FromStr for Layout {
    type Err = UnknownLayout;

    fn from_str(name: &str) -> Result<Layout, UnknownLayout> {
        if name.eq_ignore_ascii_case("net") {
            return Ok(Layout::NET);
        }
        let faces: Option<Vec<Face>> = name.to_ascii_uppercase().chars().map(Face::from_letter).collect();
        faces.and_then(|faces| Layout::of_faces(faces.try_into().ok()?)).ok_or(UnknownLayout)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.across { f.write_str("net") } else { self.faces.iter().try_for_each(|face| face.fmt(f)) }
    }
}
