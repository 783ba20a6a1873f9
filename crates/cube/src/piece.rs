//! The eight corners and twelve edges. One name serves both a piece and the slot that is its home.
//!
//! The order and the orientation conventions are Kociemba's. A piece's first face is its reference sticker, and its
//! twist or flip counts how far along the slot's faces that sticker lies.

use std::fmt;

use crate::Face::{self, B, D, F, L, R, U};
use crate::Facelet;

macro_rules! pieces {
    ($(#[$doc:meta])* $kind:ident, $count:literal, $sides:literal, $($name:ident = $faces:expr),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs, clippy::upper_case_acronyms)]
        pub enum $kind { $($name),+ }

        impl $kind {
            /// All of them, in index order.
            pub const ALL: [$kind; $count] = [$($kind::$name),+];

            /// The place of this one in [`Self::ALL`].
            pub const fn index(self) -> usize {
                self as usize
            }

            /// Its faces, in the order of its name.
            pub const fn faces(self) -> [Face; $sides] {
                [$($faces),+][self.index()]
            }

            /// Its facelets, in the order of [`Self::faces`].
            pub const fn facelets(self) -> [Facelet; $sides] {
                const TABLE: [[Facelet; $sides]; $count] = [$(facelets_between($faces)),+];
                TABLE[self.index()]
            }

            /// The slot that holds `facelet`, and the place of `facelet` among its [`Self::facelets`].
            pub fn holding(facelet: Facelet) -> Option<($kind, u8)> {
                Self::ALL.into_iter().find_map(|slot| {
                    let side = slot.facelets().iter().position(|&other| other == facelet)?;
                    Some((slot, side as u8))
                })
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self, f)
            }
        }
    };
}

pieces! {
    /// A corner piece or slot. Its faces are listed clockwise, from U or D.
    Corner, 8, 3,
    URF = [U, R, F], UFL = [U, F, L], ULB = [U, L, B], UBR = [U, B, R],
    DFR = [D, F, R], DLF = [D, L, F], DBL = [D, B, L], DRB = [D, R, B]
}

pieces! {
    /// An edge piece or slot. Its first face is U or D if it has one, otherwise F or B.
    Edge, 12, 2,
    UR = [U, R], UF = [U, F], UL = [U, L], UB = [U, B],
    DR = [D, R], DF = [D, F], DL = [D, L], DB = [D, B],
    FR = [F, R], FL = [F, L], BL = [B, L], BR = [B, R]
}

/// The facelet on `face` of the slot where `faces` meet.
pub(crate) const fn facelet_between(faces: &[Face], face: Face) -> Facelet {
    let mut position = [0; 3];
    let mut side = 0;
    while side < faces.len() {
        let normal = faces[side].normal();
        position = [position[0] + normal[0], position[1] + normal[1], position[2] + normal[2]];
        side += 1;
    }
    Facelet::at(position, face)
}

const fn facelets_between<const N: usize>(faces: [Face; N]) -> [Facelet; N] {
    let mut facelets = [Facelet::ALL[0]; N];
    let mut side = 0;
    while side < N {
        facelets[side] = facelet_between(&faces, faces[side]);
        side += 1;
    }
    facelets
}
