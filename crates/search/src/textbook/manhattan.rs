//! The 3D Manhattan distance, as Korf defined it in 1997.
//!
//! Count for each piece the moves that it would need to get home, the right way round, if the others did not matter.
//! A move shifts four edges, so it lowers the sum for the edges by at most four, and likewise for the corners. A quarter
//! of the larger sum therefore never overestimates.

use std::array;
use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use quarterturn_cube::Metric;
use quarterturn_cube::constant::Constant;

use super::places::{Kind, PLACES, Row, place};
use super::tree::{Node, steps};
use crate::SimdLevel;
use crate::move_set::{MoveSet, bits};
use crate::simd::with_simd;

const PIECES_MOVED: usize = 4;

/// For each kind, each piece and each place that it is in: its distance from home after each move.
#[repr(align(32))]
pub(super) struct Manhattan([[[Row; PLACES]; 12]; 2]);

impl Manhattan {
    pub fn of(metric: Metric) -> &'static Manhattan {
        static HTM: Constant<Manhattan> = Constant::new(|| Manhattan::new(Metric::Htm));
        static QTM: Constant<Manhattan> = Constant::new(|| Manhattan::new(Metric::Qtm));
        if metric == Metric::Qtm { &QTM } else { &HTM }
    }

    fn new(metric: Metric) -> Manhattan {
        Manhattan(Kind::ALL.map(|kind| {
            array::from_fn(|piece| {
                let distances = distances_from(place(piece as u8, 0), kind, steps(metric));
                kind.destinations().map(|row| row.map(|to| distances[usize::from(to)].unwrap_or(0)))
            })
        }))
    }

    /// Takes from each node the moves after which the distance exceeds `left`.
    pub fn prune(&self, simd: SimdLevel, nodes: &mut [Node], left: usize) {
        with_simd!(simd, simd => for node in nodes {
            let sums = self.sums(simd, Kind::Edge, node).max(self.sums(simd, Kind::Corner, node));
            node.moves &= sums.simd_le((PIECES_MOVED * left) as u8).to_bitmask() as MoveSet;
        });
    }

    /// The sum of the distances of one kind of piece, after each move.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, kind: Kind, node: &Node) -> u8x32<S> {
        let mut sums = u8x32::splat(simd, 0);
        for (rows, &place) in self.0[kind as usize].iter().zip(kind.among(&node.places)) {
            sums += u8x32::load_array_ref(simd, &rows[usize::from(place) % PLACES]);
        }
        sums
    }
}

/// The moves between `home` and each place that a piece can reach from there, by breadth-first search.
pub(super) fn distances_from(home: u8, kind: Kind, steps: MoveSet) -> [Option<u8>; PLACES] {
    let (mut distances, mut queue) = ([None; PLACES], VecDeque::from([(usize::from(home), 0)]));
    while let Some((place, distance)) = queue.pop_front() {
        if distances[place].is_none() {
            distances[place] = Some(distance);
            queue.extend(bits(steps).map(|turn| (usize::from(kind.destinations()[place][turn]), distance + 1)));
        }
    }
    distances
}
