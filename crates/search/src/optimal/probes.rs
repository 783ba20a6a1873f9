//! Looks up many cubes at once: a lower bound on the distance from each to K.
//!
//! Every stage is a short loop over the whole batch, with no branch that depends on a cube. The reads of the large
//! table have a stage of their own, because prefetches with other work between them hardly overlap.

use fearless_simd::prelude::*;

use super::corners::{self, Reduction};
use super::edges;
use super::layout::{Tables, near_index};
use crate::move_set::bits;
use crate::simd::planes::{MAX_LANES, Plane, lanes_below, load, store, transpose};
use crate::simd::{Vector, prefetch, prefetch_once};

/// The most cubes in a batch.
pub(super) const CAPACITY: usize = 1024;

/// How far the prefetches run before the reads. The lines of a whole batch would not stay in the first cache.
const AHEAD: usize = 64;

/// One value for each cube, and a cache line more so that the columns do not all compete for the same cache sets.
pub(super) type Column<T> = [T; CAPACITY + 64];

#[repr(C, align(64))]
pub(super) struct Probes {
    edges: Column<[u8; 16]>,
    corners: Column<[u8; 8]>,
    digits: [Column<u8>; 4],
    renamings: Column<u8>,
    symmetries: Column<u8>,
    colours: Column<u8>,
    /// The results of the last batch.
    pub bounds: Column<u8>,
    reductions: Column<u32>,
    entries: Column<u32>,
    /// First the index of each cube's cell, and then the cell.
    cells: Column<u32>,
}

impl Probes {
    pub fn new() -> Box<Probes> {
        let (bytes, words) = ([0; _], [0; _]);
        Box::new(Probes {
            edges: [[0; 16]; _],
            corners: [[0; 8]; _],
            digits: [bytes; 4],
            renamings: bytes,
            symmetries: bytes,
            colours: bytes,
            bounds: bytes,
            reductions: words,
            entries: words,
            cells: words,
        })
    }

    /// Makes `cube` number `index` of the next batch.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, index: usize, cube: Vector<S>) {
        self.edges[index % CAPACITY] = cube.edges();
        self.corners[index % CAPACITY] = cube.corners().to_le_bytes();
    }

    /// Finds the bounds of the first `count` cubes.
    #[inline(never)]
    pub fn look_up<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize) {
        // One copy for each level is enough of something this long.
        simd.vectorize(
            #[inline(always)]
            || self.run_stages(simd, tables, count),
        );
    }

    #[inline(always)]
    fn run_stages<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize) {
        self.locate(simd, tables, count);
        let cells = &mut self.cells[..count];
        for &cell in cells.iter().take(AHEAD) {
            prefetch_once(tables.cells, cell as usize);
        }
        for index in 0..count {
            if let Some(&later) = cells.get(index + AHEAD) {
                prefetch_once(tables.cells, later as usize);
            }
            cells[index] = tables.cells[cells[index] as usize];
        }
        self.grade(tables, count.next_multiple_of(MAX_LANES));
        self.refine(simd, tables, count);
    }

    /// Finds the entries and cells of the first `count` cubes, and returns the entries.
    ///
    /// The last tile is filled up with older cubes or zeros, which are computed along and never looked up.
    #[inline(always)]
    pub fn locate<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize) -> &[u32] {
        assert!(count <= CAPACITY);
        // The class table does not quite stay in the cache, so each tile's reads of it overlap with the next tiles.
        for tile in (0..count).step_by(MAX_LANES) {
            corners::describe_tile(
                simd,
                &self.corners[tile..],
                &mut self.reductions[tile..],
                &mut self.renamings[tile..],
            );
            for &offset in &self.reductions[tile..][..MAX_LANES] {
                prefetch(tables.classes, offset as usize);
            }
        }
        for reduction in &mut self.reductions[..count] {
            *reduction = Reduction::read(tables.classes, *reduction).0;
        }
        for lane in 0..count.next_multiple_of(MAX_LANES) {
            let reduction = Reduction(self.reductions[lane]);
            (self.symmetries[lane], self.colours[lane]) = (reduction.symmetry(), reduction.colours());
        }
        self.describe_edges(simd, tables, count);
        &self.entries[..count]
    }

    #[inline(always)]
    fn describe_edges<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize) {
        for first in (0..count).step_by(Plane::<S>::LEN) {
            let mut planes = edges::from_pieces(simd, &transpose(simd, &self.edges, first));
            edges::carry::<S>(&mut planes, load(simd, &self.symmetries, first));
            let (names, renaming) = (load(simd, &self.colours, first), load(simd, &self.renamings, first));
            let colours =
                [corners::colour_named(simd, names & 3, renaming), corners::colour_named(simd, names >> 2, renaming)];
            for (plane, column) in edges::digits(simd, &planes, colours).into_iter().zip(&mut self.digits) {
                store::<S>(plane, column, first);
            }
        }
        let (layout, [a, b, c, d]) = (tables.layout, &self.digits);
        let cells_per_class = layout.cells_per_class() as u32;
        for (lane, entry) in self.entries[..count.next_multiple_of(MAX_LANES)].iter_mut().enumerate() {
            *entry = edges::entry([a[lane], b[lane], c[lane], d[lane]]);
            let start = Reduction(self.reductions[lane]).class().wrapping_mul(cells_per_class);
            self.cells[lane] = start.wrapping_add(layout.cell(*entry));
        }
    }

    /// A coset that fails a filter is beyond that filter's threshold.
    #[inline(always)]
    fn grade(&mut self, tables: &Tables, padded: usize) {
        let layout = tables.layout;
        let (beyond, step) = (u32::from(layout.top) + 1, u32::from(layout.step()));
        for (lane, bound) in self.bounds[..padded].iter_mut().enumerate() {
            let (cell, [first, second, third]) = (self.cells[lane], layout.marks(self.entries[lane]));
            let steps = |marks: u32| if cell & marks == marks { step } else { 0 };
            *bound = (beyond - steps(first) - steps(first | second) - steps(first | second | third)) as u8;
        }
    }

    /// A coset that passes every filter may be within the radius of *near*.
    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize) {
        let mut close = 0;
        for first in (0..count).step_by(Plane::<S>::LEN) {
            let is_close = load(simd, &self.bounds, first).simd_eq(tables.layout.near_radius() + 1);
            for lane in bits(is_close.to_bitmask() & lanes_below(count - first)).map(|lane| first + lane) {
                let index = near_index(Reduction(self.reductions[lane]).class(), self.entries[lane], tables.near.len());
                // Lanes are met in order, so the places that this overwrites are finished with.
                (self.cells[close], self.entries[close]) = (index as u32, lane as u32);
                close += 1;
            }
        }
        for &index in &self.cells[..close] {
            prefetch(tables.near, index as usize);
        }
        for (&index, &lane) in self.cells[..close].iter().zip(&self.entries) {
            self.bounds[lane as usize] -= tables.near[index as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_cube::{Cube, Metric, Move, Sequence, Symmetry, random_cubes, random_moves};

    use super::*;
    use crate::optimal::Layout;
    use crate::simd::{Packed, SimdLevel, with_simd};
    use crate::testing::built;

    fn bounds(level: SimdLevel, tables: &Tables, cubes: &[Cube]) -> Vec<u8> {
        let mut probes = Probes::new();
        with_simd!(level, simd => {
            for (index, cube) in cubes.iter().enumerate() {
                probes.set(index, Packed::new(cube.pieces()).load(simd));
            }
            probes.look_up(simd, tables, cubes.len());
        });
        probes.bounds[..cubes.len()].to_vec()
    }

    #[test]
    fn bounds_never_exceed_the_distance_to_the_subgroup() {
        let generators =
            ["U2", "R2", "F2", "D2", "L2", "B2", "U D'", "R L'", "F B'"].map(|text| text.parse::<Cube>().unwrap());
        for metric in [Metric::Htm, Metric::Qtm] {
            let layout = Layout::all(metric).next().unwrap();
            let words =
                built(layout.bytes() as usize, |bytes, control| layout.build(bytes, control, &|_| {}).map(drop));
            let tables = Tables::new(layout, &bytemuck::cast_slice(&words)[..layout.bytes() as usize]);
            for length in 0..=12 {
                let moves: Vec<Sequence> = random_moves(length, length as u64).take(1000).collect();
                let in_subgroup = random_moves(30, 99).map(|picks| {
                    picks.iter().fold(Cube::SOLVED, |cube, pick: &Move| cube * generators[pick.index() / 2])
                });
                let symmetries = Symmetry::ALL.into_iter().cycle();
                let cubes: Vec<Cube> = (moves.iter().zip(in_subgroup).zip(symmetries))
                    .map(|((moves, start), symmetry)| symmetry.cube(&start.after(moves)))
                    .collect();
                let found = bounds(SimdLevel::default(), &tables, &cubes);
                for (bound, moves) in found.iter().zip(&moves) {
                    assert!(usize::from(*bound) <= metric.length(moves), "{metric}: {moves}");
                }
                assert!(
                    found.iter().any(|&bound| usize::from(bound) >= length.min(9)),
                    "{metric} {length}: no bound is tight"
                );
                for level in SimdLevel::available() {
                    assert_eq!(bounds(level, &tables, &cubes), found, "{}", level.name());
                }
            }
            let random: Vec<Cube> = random_cubes(1).take(1000).collect();
            let beyond =
                bounds(SimdLevel::default(), &tables, &random).into_iter().filter(|&bound| bound >= layout.top).count();
            assert!(beyond > 500, "{metric}: only {beyond} random cubes are at the top of the table or beyond it");
        }
    }
}
