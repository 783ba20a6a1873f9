//! The colour scheme of a cube that has no centres.
//!
//! Six symbols can lie on a cube in 30 ways, if rotations are not counted. The eight corners of a whole cube are real
//! in exactly one. A draft gets the centres of a scheme, and is from then on judged like any other.

use std::cmp::Reverse;

use itertools::Itertools;

use super::entry::{Draft, Id, UNKNOWN};
use crate::constant::Constant;
use crate::{Corner, Face, Symmetry};

/// The symbol on each face: 0 is on top, and the least of the four sides is in front.
static SCHEMES: Constant<Vec<[Id; 6]>> = Constant::new(|| {
    let others = (1..6).permutations(5).filter_map(|ids| <[Id; 5]>::try_from(ids).ok());
    others.filter(|&[r, f, _, l, b]| f < r.min(l).min(b)).map(|[r, f, d, l, b]| [0, r, f, d, l, b]).collect()
});

/// For three symbols in clockwise order, a bit for each scheme that has such a corner.
static HAVING: Constant<[[[u32; 6]; 6]; 6]> = Constant::new(|| {
    let mut having = [[[0; 6]; 6]; 6];
    for ((index, scheme), corner) in SCHEMES.iter().enumerate().cartesian_product(Corner::ALL) {
        let [a, b, c] = corner.faces().map(|face| usize::from(scheme[face.index()]));
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().for_each(|[a, b, c]| having[a][b][c] |= 1 << index);
    }
    having
});

impl Draft {
    /// For each corner whose stickers are all known, the schemes in which it is real.
    fn votes(&self) -> impl Iterator<Item = u32> {
        let shown = Corner::ALL.map(|slot| slot.facelets().map(|facelet| usize::from(self.at(facelet))));
        let known = shown.into_iter().filter(|ids| ids.iter().all(|&id| id < usize::from(UNKNOWN)));
        known.map(|[a, b, c]| HAVING[a][b][c])
    }

    /// This draft with the centres of each scheme that has its bit set.
    fn in_schemes(self, schemes: u32) -> impl Iterator<Item = Draft> {
        let indices = schemes.trailing_zeros()..u32::BITS - schemes.leading_zeros();
        let chosen = indices.filter(move |index| schemes >> index & 1 == 1);
        chosen.map_while(move |index| Some(self.centred(*SCHEMES.get(index as usize)?)))
    }

    /// This draft in each of the 30 schemes.
    pub(super) fn in_any_scheme(self) -> impl Iterator<Item = Draft> {
        self.in_schemes(u32::MAX)
    }

    /// This draft in each scheme in which all its known corners are real.
    pub(super) fn in_fitting_schemes(self) -> impl Iterator<Item = Draft> {
        self.in_schemes(self.votes().fold(u32::MAX, |all, vote| all & vote))
    }

    /// This draft in the scheme that most of its corners agree on, the most credible one of equals. If the
    /// down-back-left corner is real, it is at home.
    pub(super) fn in_best_scheme<C: Ord>(self, credit: impl Fn([Id; 6]) -> C) -> Draft {
        let votes = self.votes().collect_vec();
        let count = |index: usize| votes.iter().filter(|&&vote| vote >> index & 1 == 1).count();
        let best = (0..SCHEMES.len()).max_set_by_key(|&index| count(index)).into_iter();
        let best = best.min_by_key(|&index| Reverse(credit(SCHEMES[index]))).expect("there are schemes");
        let scheme = SCHEMES[best];
        let face_of = |facelet| Some(Face::ALL[scheme.iter().position(|&id| id == self.at(facelet))?]);
        let anchor = Corner::DBL.facelets().into_iter().filter_map(face_of).collect_array();
        let back =
            anchor.filter(|&faces| Corner::showing(faces).is_some()).map(Symmetry::homing).map(Symmetry::inverse);
        self.centred(back.map_or(scheme, |back| Face::ALL.map(|face| scheme[back.face(face).index()])))
    }
}
