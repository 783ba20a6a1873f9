//! Fills a filter with the states within each distance of solved, for any set of moves.

use std::collections::HashSet;
use std::sync::atomic::AtomicU32;

use fearless_simd::Simd;

use crate::control::{Control, Stopped};
use crate::filter::{Inserter, Marks, Regions};
use crate::move_set::{HALF_TURNS, MAY_FOLLOW, MoveSet, NO_MOVE, bits, same_face};
use crate::simd::{MOVES, Packed, Vector, with_simd};

/// The last levels, which hold nearly all the states, are walked without listing them. That repeats some work and
/// needs no memory.
const WALKED_LEVELS: usize = 3;

/// The forms under which a state is stored: itself, or some of its symmetric images.
pub(crate) trait Forms: Sync {
    /// Replaces the contents of `forms`. Every image of `cube` must get the same ones, in any order.
    fn list<S: Simd>(&self, simd: S, cube: Vector<S>, forms: &mut Vec<Packed>);
}

/// Every state stands for itself.
pub(crate) struct Unreduced;

impl Forms for Unreduced {
    #[inline(always)]
    fn list<S: Simd>(&self, _: S, cube: Vector<S>, forms: &mut Vec<Packed>) {
        forms.clear();
        forms.push(cube.store());
    }
}

/// A filter whose region `d` holds the [`Vector::hash`] of each form of each state within `d` of these moves.
pub(crate) struct Ball<'a, F> {
    pub regions: &'a Regions,
    pub moves: MoveSet,
    pub forms: &'a F,
}

impl<F: Forms> Ball<'_, F> {
    pub fn fill(&self, cells: &[AtomicU32], control: &Control) -> Result<(), Stopped> {
        let listed = self.regions.radius.saturating_sub(WALKED_LEVELS);
        let level = with_simd!(control.simd, simd => self.list_levels(simd, listed, &mut Inserter::new(cells)));
        let chunks: Vec<&[Packed]> = level.chunks(64).collect();
        control.for_each(
            chunks.len(),
            || Inserter::new(cells),
            |inserter, chunk| with_simd!(control.simd, simd => self.walk(simd, chunks[chunk], listed, inserter)),
        )
    }

    /// Inserts the states closer than `last`, and returns one form of each state at that distance.
    #[inline(always)]
    fn list_levels<S: Simd>(&self, simd: S, last: usize, inserter: &mut Inserter) -> Vec<Packed> {
        let (mut seen, mut level, mut forms) = (HashSet::from([Packed::SOLVED]), vec![Packed::SOLVED], Vec::new());
        for distance in 0..last {
            for cube in std::mem::take(&mut level) {
                self.insert(simd, cube.load(simd), distance, &mut forms, inserter);
                for turn in bits(self.moves) {
                    self.forms.list(simd, cube.load(simd) * &MOVES[turn], &mut forms);
                    let least = *forms.iter().min_by_key(|form| form.0).expect("a state has a form");
                    if seen.insert(least) {
                        level.push(least);
                    }
                }
            }
        }
        level
    }

    /// Inserts `roots`, which are at `distance`, and all that lies beyond them.
    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, roots: &[Packed], distance: usize, inserter: &mut Inserter) {
        let mut stack: Vec<_> = roots.iter().map(|&root| (root, distance, NO_MOVE)).collect();
        let (mut forms, moves) = (Vec::new(), &*MOVES);
        while let Some((cube, distance, last)) = stack.pop() {
            self.insert(simd, cube.load(simd), distance, &mut forms, inserter);
            if distance < self.regions.radius {
                // Where half turns are not among the moves, they are made as a quarter turn twice.
                let again = if self.moves & same_face(last) & HALF_TURNS == 0 { 1 << last } else { 0 };
                for turn in bits(self.moves & (MAY_FOLLOW[usize::from(last)] | again)) {
                    stack.push(((cube.load(simd) * &moves[turn]).store(), distance + 1, turn as u8));
                }
            }
        }
    }

    #[inline(always)]
    fn insert<S: Simd>(&self, simd: S, cube: Vector<S>, distance: usize, forms: &mut Vec<Packed>, to: &mut Inserter) {
        self.forms.list(simd, cube, forms);
        for form in forms {
            let hash = form.load(simd).hash();
            for depth in distance..self.regions.radius + 1 {
                to.insert(self.regions.place(depth, hash, &Marks::WHOLE_CELL), 0);
            }
        }
    }
}
