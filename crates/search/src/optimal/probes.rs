//! Looks up many cubes at once: a lower bound on the distance from each to K.
//!
//! Every stage is a short loop over the whole batch, with no branch that depends on a cube. The reads of the large
//! table are prefetched in one burst, because prefetches with other work between them hardly overlap.

use fearless_simd::prelude::*;

use super::corners::{self, Reduction};
use super::edges;
use super::layout::{Tables, near_index};
use crate::simd::planes::{Plane, load, store, transpose};
use crate::simd::{Vector, prefetch};

/// The most cubes in a batch.
pub(super) const CAPACITY: usize = 1024;

/// One value for each cube, and a cache line more so that the columns do not all compete for the same cache sets.
type Column<T> = [T; CAPACITY + 64];

#[repr(C, align(64))]
pub(super) struct Probes {
    edges: Column<[u8; 16]>,
    corners: Column<[u8; 8]>,
    digits: [Column<u8>; 4],
    renamings: Column<u8>,
    symmetries: Column<u8>,
    colours: Column<u8>,
    bounds: Column<u8>,
    reductions: Column<u32>,
    entries: Column<u32>,
    /// First the index of each cube's cell, and then the cell.
    cells: Column<u32>,
    /// How many cubes have been looked up.
    pub count: u64,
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
            count: 0,
        })
    }

    /// Makes `cube` number `index` of the next batch.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, index: usize, cube: Vector<S>) {
        self.edges[index % CAPACITY] = cube.edges();
        self.corners[index % CAPACITY] = cube.corners().to_le_bytes();
    }

    /// The bounds of the first `count` cubes.
    #[inline(always)]
    pub fn look_up<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize) -> &[u8] {
        assert!(count <= CAPACITY);
        self.count += count as u64;
        // The lanes after the last cube hold older cubes or zeros. They are computed along and never looked up.
        let padded = count.next_multiple_of(Plane::<S>::LEN);
        self.reduce_corners(simd, tables, count, padded);
        self.locate(simd, tables, padded);
        for &cell in &self.cells[..count] {
            prefetch(tables.cells, cell as usize);
        }
        for cell in &mut self.cells[..count] {
            *cell = tables.cells[*cell as usize];
        }
        self.grade(simd, tables, count, padded);
        &self.bounds[..count]
    }

    /// The entry of the first cube.
    #[inline(always)]
    pub fn first_entry<S: Simd>(&mut self, simd: S, tables: &Tables) -> u32 {
        self.reduce_corners(simd, tables, 1, Plane::<S>::LEN);
        self.locate(simd, tables, Plane::<S>::LEN);
        self.entries[0]
    }

    #[inline(always)]
    fn reduce_corners<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize, padded: usize) {
        for first in (0..padded).step_by(Plane::<S>::LEN) {
            let found = corners::coordinates(simd, &transpose(simd, &self.corners, first));
            for (plane, column) in found.digits.into_iter().zip(&mut self.digits) {
                store::<S>(plane, column, first);
            }
            store::<S>(found.renaming, &mut self.renamings, first);
        }
        let [high, middle, low, _] = &self.digits;
        for (lane, offset) in self.reductions[..padded].iter_mut().enumerate() {
            *offset = corners::table_offset([high[lane], middle[lane], low[lane]]);
        }
        for reduction in &mut self.reductions[..count] {
            *reduction = Reduction::read(tables.classes, *reduction).0;
        }
        for (lane, &reduction) in self.reductions[..padded].iter().enumerate() {
            self.symmetries[lane] = Reduction(reduction).symmetry();
            self.colours[lane] = Reduction(reduction).colours();
        }
    }

    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, tables: &Tables, padded: usize) {
        for first in (0..padded).step_by(Plane::<S>::LEN) {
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
        for (lane, entry) in self.entries[..padded].iter_mut().enumerate() {
            *entry = edges::entry([a[lane], b[lane], c[lane], d[lane]]);
            let start = Reduction(self.reductions[lane]).class().wrapping_mul(cells_per_class);
            self.cells[lane] = start.wrapping_add(layout.cell(*entry));
        }
    }

    /// A coset that fails a filter is beyond that filter's threshold.
    #[inline(always)]
    fn grade<S: Simd>(&mut self, simd: S, tables: &Tables, count: usize, padded: usize) {
        let layout = tables.layout;
        let (beyond, step) = (u32::from(layout.top) + 1, u32::from(layout.step()));
        for (lane, bound) in self.bounds[..padded].iter_mut().enumerate() {
            let (cell, [first, second, third]) = (self.cells[lane], layout.marks(self.entries[lane]));
            let steps = |marks: u32| if cell & marks == marks { step } else { 0 };
            *bound = (beyond - steps(first) - steps(first | second) - steps(first | second | third)) as u8;
        }
        let mut close = 0;
        for first in (0..padded).step_by(Plane::<S>::LEN) {
            let lanes = load(simd, &self.bounds, first).simd_eq(layout.near_radius() + 1).to_bitmask();
            for lane in crate::move_set::bits(lanes).map(|lane| first + lane).filter(|&lane| lane < count) {
                let index = near_index(Reduction(self.reductions[lane]).class(), self.entries[lane], tables.near.len());
                prefetch(tables.near, index);
                // Lanes are met in order, so the places that this overwrites are finished with.
                (self.cells[close], self.entries[close]) = (index as u32, lane as u32);
                close += 1;
            }
        }
        for (&index, &lane) in self.cells[..close].iter().zip(&self.entries) {
            self.bounds[lane as usize] -= tables.near[index as usize];
        }
    }
}
