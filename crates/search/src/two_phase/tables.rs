//! The two-phase tables: their sizes, and how they are filled.
//!
//! Both are [filters](crate::filter). Region `d` of phase 1 holds the states from which exactly `d` moves lead into
//! H, the last of them from outside, with the moves that such a sequence can start with. Region `d` of phase 2 holds
//! the states of H that are within `d` of its moves of solved.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;
use quarterturn_cube::{Move, Symmetry};

use super::keys::{CornerClasses, Glance, Keys, PHASE1_GOAL, UP_DOWN_SYMMETRIES, phase1_example};
use super::{PHASE2_MOVES, SIDE_QUARTER_TURNS};
use crate::ball::{Ball, Unreduced};
use crate::control::{Control, Stopped};
use crate::filter::{Inserter, Marks, Regions, mix};
use crate::move_set::{ALL_MOVES, MoveSet, bits, same_face};
use crate::simd::{MOVES, as_atomic, with_simd};

/// A phase 1 cell holds 18 bits of moves, and its marks above them.
pub(super) const PHASE1_MARKS: Marks = Marks::above(18, 3);

/// Every cube within five moves, for finding short solutions where phase 1 is no guide.
pub(super) const SHORT_BALL: Ball<Unreduced> =
    Ball { regions: &Regions::new(&[16, 32, 256, 2048, 24_576, 245_760]), moves: ALL_MOVES, forms: &Unreduced };

/// One size of the two-phase tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    name: &'static str,
    pub(super) phase1: Regions,
    pub(super) phase2: Regions,
}

impl Layout {
    /// Raise this whenever the bytes of a table would change.
    pub const VERSION: u32 = 2;

    /// Quick to build and to load.
    pub const SMALL: Layout = Layout {
        name: "two-phase-small",
        phase1: Regions::new(&[0, 64, 256, 1024, 8192, 49_152, 196_608, 1_048_576]),
        phase2: Regions::new(&[16, 16, 64, 256, 512, 2048, 8192, 32_768, 163_840, 655_360]),
    };

    /// For batches and long searches.
    pub const LARGE: Layout = Layout {
        name: "two-phase-large",
        phase1: Regions::new(&[0, 64, 256, 2048, 16_384, 131_072, 1_048_576, 8_000_000, 40_000_000, 80_000_000]),
        phase2: Regions::new(&[16, 16, 64, 256, 1024, 4096, 16_384, 65_536, 262_144, 1_500_000, 6_000_000, 22_000_000]),
    };

    /// A name for the file.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The size of the tables.
    pub fn bytes(&self) -> usize {
        size_of::<CornerClasses>() + 4 * (self.phase1.cells + self.phase2.cells + SHORT_BALL.regions.cells)
    }

    pub(super) fn phase2_ball<'a>(&'a self, keys: &'a Keys) -> Ball<'a, Keys<'a>> {
        Ball { regions: &self.phase2, moves: PHASE2_MOVES, forms: keys }
    }

    /// Fills [`Layout::bytes`] zeroed bytes, which start on a multiple of four, and reports progress from 0 to 1.
    pub fn build(&self, bytes: &mut [u8], control: &Control, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Stopped> {
        let (classes, cells) = bytes.split_at_mut(size_of::<CornerClasses>());
        let classes: &mut CornerClasses = bytemuck::from_bytes_mut(classes);
        classes.fill();
        let keys = Keys { classes, symmetries: &UP_DOWN_SYMMETRIES };
        let (phase1, rest) = as_atomic(bytemuck::cast_slice_mut(cells)).split_at(self.phase1.cells);

        // Each level is a key and its moves in one number. The last and largest is never listed.
        let mut level = vec![PHASE1_GOAL << 18];
        for depth in 1..self.phase1.radius {
            control.check()?;
            level = next_level(&keys, &level, control);
            self.insert(&mut Inserter::new(phase1), depth, &level);
        }
        let (chunks, done): (Vec<&[u64]>, _) = (level.chunks(1024).collect(), AtomicUsize::new(0));
        control.for_each(
            chunks.len(),
            || (Inserter::new(phase1), Vec::new()),
            |(inserter, entries), chunk| {
                entries.clear();
                with_simd!(control.simd, simd => predecessors(simd, &keys, chunks[chunk], entries));
                self.insert(inserter, self.phase1.radius, entries);
                progress(0.2 + 0.5 * done.fetch_add(1, Relaxed) as f64 / chunks.len() as f64);
            },
        )?;
        drop(level);
        let (phase2, short) = rest.split_at(self.phase2.cells);
        self.phase2_ball(&keys).fill(phase2, control)?;
        SHORT_BALL.fill(short, control)
    }

    fn insert(&self, inserter: &mut Inserter, depth: usize, entries: &[u64]) {
        for &entry in entries {
            inserter.insert(self.phase1.place(depth, mix(entry >> 18), &PHASE1_MARKS), entry as MoveSet & ALL_MOVES);
        }
    }
}

/// The states one move before those of `level`, each once, with all its moves that lead there.
fn next_level(keys: &Keys, level: &[u64], control: &Control) -> Vec<u64> {
    let mut next = Vec::with_capacity(17 * level.len());
    with_simd!(control.simd, simd => predecessors(simd, keys, level, &mut next));
    next.sort_unstable();
    next.dedup_by(|later, first| {
        let same_key = *later >> 18 == *first >> 18;
        if same_key {
            *first |= *later;
        }
        same_key
    });
    next.shrink_to_fit();
    next
}

/// Adds an entry for each state and move that lead to a state of `level`.
#[inline(always)]
fn predecessors<S: Simd>(simd: S, keys: &Keys, level: &[u64], entries: &mut Vec<u64>) {
    let moves = &*MOVES;
    let images =
        Move::ALL.map(|turn| -> [u64; 16] { std::array::from_fn(|s| 1 << Symmetry::ALL[s].turn(turn).index()) });
    for &entry in level {
        let (cube, onward) = (phase1_example(entry >> 18).load(simd), entry as MoveSet & ALL_MOVES);
        // No sequence turns one face twice running, and only the goal has no way onward.
        let useful = match onward {
            0 => SIDE_QUARTER_TURNS,
            _ if onward & !same_face(onward.trailing_zeros() as u8) == 0 => {
                ALL_MOVES & !same_face(onward.trailing_zeros() as u8)
            }
            _ => ALL_MOVES,
        };
        for turn in bits(useful) {
            let before = cube * &moves[Move::ALL[turn].inverse().index()];
            let glance = Glance::new(before);
            let [twists, symmetries] = keys.twist_class(glance);
            for symmetry in bits(symmetries) {
                entries.push(keys.phase1(glance, twists, symmetry) << 18 | images[turn][symmetry]);
            }
        }
    }
}

/// Tables that have been built, ready to be searched.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub(super) layout: &'a Layout,
    pub(super) keys: Keys<'a>,
    pub(super) phase1: &'a [u32],
    pub(super) phase2: &'a [u32],
    pub(super) short: &'a [u32],
}

impl<'a> Tables<'a> {
    /// The tables in `bytes`, which [`Layout::build`] has filled.
    pub fn new(layout: &'a Layout, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), layout.bytes());
        let (classes, cells) = bytes.split_at(size_of::<CornerClasses>());
        let (phase1, rest) = bytemuck::cast_slice(cells).split_at(layout.phase1.cells);
        let (phase2, short) = rest.split_at(layout.phase2.cells);
        let keys = Keys { classes: bytemuck::from_bytes(classes), symmetries: &UP_DOWN_SYMMETRIES };
        Tables { layout, keys, phase1, phase2, short }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use quarterturn_cube::Cube;

    use super::*;
    use crate::simd::{Packed, SimdLevel};
    use crate::testing::built;

    /// One cube for each value of `key`, by distance from solved.
    fn levels<K: std::hash::Hash + Eq>(
        moves: MoveSet,
        depth: usize,
        key: impl Fn(&Cube) -> K,
    ) -> Vec<Vec<(Cube, usize)>> {
        let (mut seen, mut levels) = (HashMap::from([(key(&Cube::SOLVED), ())]), vec![vec![(Cube::SOLVED, 0)]]);
        for distance in 0..depth {
            let next = levels[distance]
                .iter()
                .flat_map(|(cube, _)| bits(moves).map(|turn| (cube.after(&[Move::ALL[turn]]), turn)));
            levels.push(next.filter(|(cube, _)| seen.insert(key(cube), ()).is_none()).collect());
        }
        levels
    }

    #[test]
    fn the_tables_hold_the_published_numbers_of_states_at_each_distance() {
        let layout = &Layout::SMALL;
        let words = built(layout.bytes(), |bytes, control| layout.build(bytes, control, &|_| {}));
        let tables = Tables::new(layout, bytemuck::cast_slice(&words));
        let keys = tables.keys;

        let phase1 = levels(ALL_MOVES, 5, |cube| {
            let pieces = cube.pieces();
            (pieces.twists, pieces.flips, pieces.edges.map(|edge| edge.index() >= 8))
        });
        assert_eq!(phase1.iter().map(Vec::len).collect::<Vec<_>>(), [1, 4, 50, 592, 7156, 87236]);
        let phase2 = levels(PHASE2_MOVES, 6, |cube| *cube);
        assert_eq!(phase2.iter().map(Vec::len).collect::<Vec<_>>(), [1, 10, 67, 456, 3079, 19948, 123074]);

        for level in SimdLevel::available() {
            for (distance, states) in phase1.iter().enumerate().skip(1) {
                for (cube, last) in states {
                    let glance = with_simd!(level, simd => Glance::new(Packed::new(cube.pieces()).load(simd)));
                    let [twists, symmetries] = keys.twist_class(glance);
                    let symmetry = symmetries.trailing_zeros() as usize;
                    let place =
                        layout.phase1.place(distance, mix(keys.phase1(glance, twists, symmetry)), &PHASE1_MARKS);
                    let moves = keys.symmetries.moves_back(symmetry, place.find(tables.phase1).expect("it is there"));
                    assert_eq!(moves >> Move::ALL[*last].inverse().index() & 1, 1, "{cube}");
                }
            }
            for (distance, states) in phase2.iter().enumerate() {
                for (cube, _) in states.iter().step_by(7) {
                    let (ball, packed) = (layout.phase2_ball(&keys), Packed::new(cube.pieces()));
                    let moves = with_simd!(level, simd => ball.solve(simd, tables.phase2, &packed, 9, &mut 0));
                    assert_eq!(moves.map(|moves| moves.len()), Some(distance), "{cube}");
                }
            }
        }
    }
}
