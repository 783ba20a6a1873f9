//! The parts that a goal is made of, each small enough to list all the places that it can reach.

use std::array;

use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Corner, Facelet, Permutation};

use super::{Piece, PieceSet};
use crate::move_set::bits;

/// Anything that says where each sticker is.
pub trait Arrangement {
    /// The facelet that holds the sticker whose home is `sticker`.
    fn image(&self, sticker: Facelet) -> Facelet;
}

impl Arrangement for Permutation {
    #[inline]
    fn image(&self, sticker: Facelet) -> Facelet {
        Permutation::image(self, sticker)
    }
}

/// Something about the cube that a goal wants as it is on the solved cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marks {
    /// These stickers, a bit for each, fill their home facelets in any order.
    Stickers(u64),
    /// Corners that lie in one plane of the solved cube still do, when the corners are read as vectors of three bits.
    /// Half turns keep this, and with the colours of the stickers it tells exactly which cubes they can solve.
    CornerPlanes,
}

/// The seven ways to cut the corners into two parallel planes, a byte of corner slots for each.
static PLANES: Constant<u64> = Constant::new(|| {
    let vector = |corner: usize| Corner::ALL[corner].faces().iter().map(|face| 1 << face.index() & 7).sum::<u8>();
    let plane = |normal: u8| (0..8).map(|corner| (((vector(corner) & normal).count_ones() & 1) as u8) << corner).sum();
    packed(array::from_fn(|normal| plane(normal as u8)))
});

/// The same number whichever half of each cut is given, and in whichever order.
fn packed(planes: [u8; 8]) -> u64 {
    let mut halves = planes.map(|plane| plane.min(!plane));
    halves.sort_unstable();
    u64::from_le_bytes(halves)
}

impl Marks {
    /// These stickers.
    pub fn of(stickers: impl IntoIterator<Item = Facelet>) -> Marks {
        Marks::Stickers(stickers.into_iter().fold(0, |set, sticker| set | 1 << sticker.index()))
    }

    /// The reference stickers of these pieces, which show where they are and which way round.
    pub fn references(pieces: PieceSet) -> Marks {
        Marks::of(pieces.iter().map(Piece::home))
    }

    /// All the stickers of these pieces, which show only where they are.
    pub fn whole(pieces: PieceSet) -> Marks {
        Marks::of(pieces.iter().flat_map(Piece::facelets).copied())
    }

    pub(super) fn pieces(self) -> PieceSet {
        match self {
            Marks::Stickers(stickers) => bits(stickers).map(|index| Piece::holding(Facelet::ALL[index])).collect(),
            Marks::CornerPlanes => PieceSet::CORNERS,
        }
    }

    /// Its places on the solved cube.
    #[inline]
    pub(super) fn home(self) -> u64 {
        match self {
            Marks::Stickers(stickers) => stickers,
            Marks::CornerPlanes => *PLANES,
        }
    }

    /// Where `change` takes it from `places`.
    #[inline]
    pub(super) fn moved(self, places: u64, change: &impl Arrangement) -> u64 {
        match self {
            Marks::Stickers(_) => bits(places).fold(0, |set, at| set | 1 << change.image(Facelet::ALL[at]).index()),
            Marks::CornerPlanes => {
                let slots = Corner::ALL.map(|corner| Piece::holding(change.image(corner.facelets()[0])).index());
                packed(places.to_le_bytes().map(|plane| bits(plane).map(|corner| 1 << slots[corner]).sum()))
            }
        }
    }

    #[inline]
    pub(super) fn places(self, state: &impl Arrangement) -> u64 {
        self.moved(self.home(), state)
    }

    pub(super) fn are_home(self, state: &impl Arrangement) -> bool {
        self.places(state) == self.home()
    }

    /// Their counterparts in another grip or in a mirror.
    pub(super) fn renamed(self, symmetry: &Permutation) -> Marks {
        match self {
            Marks::Stickers(_) => Marks::Stickers(self.places(symmetry)),
            Marks::CornerPlanes => self,
        }
    }
}
