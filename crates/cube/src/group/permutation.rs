//! Where each of the 54 stickers goes.

use std::iter;
use std::ops::Mul;

use crate::constant::Constant;
use crate::{Algorithm, Corner, Cube, Cycle, Edge, Face, Facelet, Pieces, Stickers, Symmetry};

/// A rearrangement of the stickers. Unlike a [`Cube`] it may move the centres, so slice turns and rotations are
/// permutations too. How a centre is twisted is not recorded.
///
/// As with cubes, `a * b` is `a` followed by `b`.
///
/// ```
/// use quarterturn_cube::{Algorithm, Permutation};
///
/// let [r, y] = ["R", "y"].map(|moves| Permutation::from(&moves.parse::<Algorithm>().unwrap()));
/// assert_eq!((r * y).order(), 1260);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Permutation([Facelet; 54]);

impl Permutation {
    /// Every sticker stays.
    pub const IDENTITY: Permutation = Permutation(Facelet::ALL);

    /// The permutation that takes the sticker on each facelet to its entry in `images`, if no two share one.
    pub fn new(images: [Facelet; 54]) -> Option<Permutation> {
        let taken = images.iter().fold(0u64, |taken, facelet| taken | 1 << facelet.index());
        (taken.count_ones() == 54).then_some(Permutation(images))
    }

    /// The permutation that puts the pieces of a solved cube in these places. Each must be there once.
    pub(crate) fn of_pieces(pieces: &Pieces) -> Permutation {
        let mut images = Facelet::ALL;
        let mut send = |home: &[Facelet], slot: &[Facelet], turned: u8| {
            for (side, facelet) in home.iter().enumerate() {
                images[facelet.index()] = slot[(side + usize::from(turned)) % slot.len()];
            }
        };
        for slot in Corner::ALL {
            send(&pieces.corners[slot.index()].facelets(), &slot.facelets(), pieces.twists[slot.index()]);
        }
        for slot in Edge::ALL {
            send(&pieces.edges[slot.index()].facelets(), &slot.facelets(), pieces.flips[slot.index()]);
        }
        Permutation(images)
    }

    /// Where the sticker on `facelet` goes.
    #[inline]
    pub const fn image(&self, facelet: Facelet) -> Facelet {
        self.0[facelet.index()]
    }

    /// The permutation that undoes this one.
    pub fn inverse(&self) -> Permutation {
        let mut origins = Facelet::ALL;
        for facelet in Facelet::ALL {
            origins[self.image(facelet).index()] = facelet;
        }
        Permutation(origins)
    }

    /// For each facelet, the index of the one that its sticker comes from.
    pub fn origins(&self) -> [usize; 54] {
        self.inverse().0.map(Facelet::index)
    }

    /// This permutation, its square, its cube and so on, up to the last before the identity.
    pub fn powers(self) -> impl Iterator<Item = Permutation> {
        iter::successors(Some(self), move |&power| Some(power * self))
            .take_while(|&power| power != Permutation::IDENTITY)
    }

    /// How often it must be made to bring every sticker home: the least common multiple of its cycles' lengths.
    pub fn order(&self) -> usize {
        let cycles = Cycle::all(Facelet::ALL, 1, |facelet| (self.image(facelet), 0));
        let common_multiple = |a: usize, b: usize| (a..).step_by(a).find(|multiple| multiple % b == 0).expect("a * b");
        cycles.iter().map(|cycle| cycle.places.len()).fold(1, common_multiple)
    }

    /// The cycles of the [numbered](Facelet::numbered) facelets, from 1.
    pub(crate) fn numbered_cycles(&self) -> Vec<Cycle<usize>> {
        let facelets = Facelet::numbered();
        let number_of = |facelet| 1 + facelets.iter().position(|&other| other == facelet).expect("it is no centre");
        Cycle::all(1..=48, 1, |number| (number_of(self.image(facelets[number - 1])), 0))
    }

    /// What the same moves do when `symmetry` renames their faces.
    pub fn conjugate(&self, symmetry: Symmetry) -> Permutation {
        let renaming = Permutation::from(symmetry);
        renaming.inverse() * *self * renaming
    }

    /// The symmetry that does the same to the centres, if one does.
    pub fn grip(&self) -> Option<Symmetry> {
        let agrees = |grip: Symmetry, face: Face| self.image(face.centre()) == grip.face(face).centre();
        Symmetry::ALL.into_iter().find(|&grip| Face::ALL.into_iter().all(|face| agrees(grip, face)))
    }

    /// What it makes of a solved cube, in the grip that it ends in, if moves can make that.
    pub fn cube(&self) -> Option<Cube> {
        let (grip, origins) = (self.grip()?, self.inverse());
        Stickers(Facelet::ALL.map(|facelet| grip.face(origins.image(facelet).face()))).cube()
    }

    /// The same on the facelets that are `kept`, which must go to one another, and no change elsewhere.
    pub(super) fn restricted(&self, kept: impl Fn(Facelet) -> bool) -> Permutation {
        Permutation(Facelet::ALL.map(|facelet| if kept(facelet) { self.image(facelet) } else { facelet }))
    }
}

impl Mul for Permutation {
    type Output = Permutation;

    fn mul(self, second: Permutation) -> Permutation {
        Permutation(self.0.map(|facelet| second.image(facelet)))
    }
}

impl From<&Cube> for Permutation {
    fn from(cube: &Cube) -> Permutation {
        Permutation::of_pieces(cube.pieces())
    }
}

impl From<Symmetry> for Permutation {
    fn from(symmetry: Symmetry) -> Permutation {
        static ALL: Constant<[Permutation; 48]> = Constant::new(|| {
            Symmetry::ALL.map(|symmetry| Permutation(Facelet::ALL.map(|facelet| symmetry.facelet(facelet))))
        });
        ALL[symmetry.index()]
    }
}

impl From<&Algorithm> for Permutation {
    fn from(algorithm: &Algorithm) -> Permutation {
        let (moves, rotation) = algorithm.face_turns();
        Permutation::from(&Cube::SOLVED.after(&moves)) * Permutation::from(rotation)
    }
}
