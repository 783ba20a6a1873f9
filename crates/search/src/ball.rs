//! The states within each distance of solved, for any set of moves: filling a filter with them, and solving by it.

use std::collections::HashSet;
use std::sync::atomic::AtomicU32;

use fearless_simd::Simd;

use crate::control::{Control, Stopped};
use crate::filter::{Inserter, Marks, Place, Regions};
use crate::move_set::{HALF_TURNS, MAY_FOLLOW, MoveSet, NO_MOVE, bits, same_face};
use crate::simd::{MOVES, Packed, Vector, prefetch, with_simd};

/// The last levels, which hold nearly all the states, are walked without listing them. That repeats some work and
/// needs no memory.
const WALKED_LEVELS: usize = 3;

/// The forms under which a state is stored: itself, or some of its symmetric images.
pub(crate) trait Forms: Sync {
    /// Replaces the contents of `forms`. Every image of `cube` must get the same ones, in any order.
    fn list<S: Simd>(&self, simd: S, cube: Vector<S>, forms: &mut Vec<Packed>);

    /// The one of them that a lookup uses.
    fn first<S: Simd>(&self, simd: S, cube: Vector<S>) -> Vector<S>;
}

/// Every state stands for itself.
pub(crate) struct Unreduced;

impl Forms for Unreduced {
    #[inline(always)]
    fn list<S: Simd>(&self, _: S, cube: Vector<S>, forms: &mut Vec<Packed>) {
        forms.clear();
        forms.push(cube.store());
    }

    #[inline(always)]
    fn first<S: Simd>(&self, _: S, cube: Vector<S>) -> Vector<S> {
        cube
    }
}

/// A filter whose region `d` holds the [`Vector::hash`] of each form of each state within `d` of these moves.
pub(crate) struct Ball<'a, F> {
    pub regions: &'a Regions,
    pub moves: MoveSet,
    pub forms: &'a F,
}

impl<F: Forms> Ball<'_, F> {
    /// Where the filter has `cube`, if that is within this many moves of solved.
    #[inline(always)]
    pub fn place<S: Simd>(&self, simd: S, cube: Vector<S>, within: usize) -> Place {
        self.regions.place(within, self.forms.first(simd, cube).hash(), &Marks::WHOLE_CELL)
    }

    /// A shortest solution of `cube`, if there is one of at most `most` moves, up to 12. Each move beyond the radius
    /// multiplies the work.
    #[inline(always)]
    pub fn solve<S: Simd>(
        &self,
        simd: S,
        cells: &[u32],
        cube: &Packed,
        most: usize,
        lookups: &mut u64,
    ) -> Option<Vec<u8>> {
        let (turns, radius) = (&*MOVES, self.regions.radius);
        let mut least = most.min(radius) + 1;
        while least > 0 && self.place(simd, cube.load(simd), least - 1).find(cells).is_some() {
            least -= 1;
        }
        for length in least..most + 1 {
            let mut stack = vec![(*cube, 0u64, length, NO_MOVE)];
            while let Some((cube, path, left, last)) = stack.pop() {
                if left == 0 {
                    if cube.load(simd).is_solved() {
                        return Some((0..length).rev().map(|step| (path >> (5 * step)) as u8 & 31).collect());
                    }
                    continue;
                }
                // A place with no marks lets every child through.
                let (moves, mut places) = (self.moves & MAY_FOLLOW[usize::from(last)], [Place::default(); 18]);
                for turn in bits(if left - 1 <= radius { moves } else { 0 }) {
                    places[turn] = self.place(simd, cube.load(simd) * &turns[turn], left - 1);
                    prefetch(cells, places[turn].cell as usize);
                    *lookups += 1;
                }
                for turn in bits(moves) {
                    if places[turn].find(cells).is_some() {
                        stack.push((
                            (cube.load(simd) * &turns[turn]).store(),
                            path << 5 | turn as u64,
                            left - 1,
                            turn as u8,
                        ));
                    }
                }
            }
        }
        None
    }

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
