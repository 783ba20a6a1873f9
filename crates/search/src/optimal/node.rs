//! A point in the optimal search: what remains of the cube between the blocks chosen so far at its two ends.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};
use quarterturn_cube::{Cube, Sequence};

use super::blocks::{Block, BlockCubes, NO_AXIS};
use crate::simd::Packed;

/// No cube needs more moves in either metric.
pub(super) const MAX_DEPTH: usize = 26;

/// Marks a block that was made on the inverse, which puts it at the end of the solution, undone.
const AT_END: u8 = 0x80;

/// It is held the way round that makes the next block multiply `cube` on the right.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cube: Packed,
    pub inverse: Packed,
    pub trail: Trail,
}

/// How a node came about, in bytes that are written as one vector.
///
/// ```text
/// 0..4   the number of the job of the next iteration that the node belongs to, once that is decided
/// 4      the inverse is at least this far from K
/// 5      bits 0 and 1: the axis of the latest block at this end; 2 and 3: that at the other; 7: AT_END
/// 6 + n  the block that left n moves, or 0
/// ```
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Trail([u8; PATH + MAX_DEPTH]);

const PATH: usize = 6;

/// From a node to a child.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub block: Block,
    /// The moves that the child has left.
    pub left: u8,
    /// Whether the child goes on at the other end.
    pub turn_round: bool,
}

impl Node {
    /// The whole cube, to be worked on from the start of its solution or from the end.
    pub fn root(cube: &Cube, at_end: bool) -> Node {
        let mut trail = Trail([0; _]);
        trail.0[5] = if at_end { AT_END } else { 0 } | NO_AXIS << 2 | NO_AXIS;
        let cube = if at_end { cube.inverse() } else { *cube };
        let [cube, inverse] = [cube, cube.inverse()].map(|cube| Packed::new(cube.pieces()));
        Node { cube, inverse, trail }
    }

    /// The child after `step`, whose next job is `skipped` jobs after this node's.
    #[inline(always)]
    pub fn child<S: Simd>(&self, simd: S, step: Step, inverse_bound: u8, skipped: u32, cubes: &BlockCubes) -> Node {
        let (Step { block, left, turn_round }, trail) = (step, &self.trail);
        let [forward, backward] = block.cubes(cubes);
        let (plain, inverted) = ([&self.cube, forward], [backward, &self.inverse]);
        let [cube, inverse] = select_unpredictable(turn_round, [inverted, plain], [plain, inverted]);

        let (end, axis, other_axis) = (trail.0[5] & AT_END, block.axis(), trail.other_axis());
        let ends =
            select_unpredictable(turn_round, end ^ AT_END | axis << 2 | other_axis, end | other_axis << 2 | axis);
        let head = u64::from(trail.next_job() + skipped) | u64::from(inverse_bound) << 32 | u64::from(ends) << 40;
        let places = u8x32::load_array(simd, const { places() });
        let bytes = places
            .simd_eq(PATH as u8 + left)
            .select(u8x32::splat(simd, block.0 | end), u8x32::load_array_ref(simd, &trail.0));
        let bytes = places.simd_lt(PATH as u8).select(u64x4::splat(simd, head.to_le()).bitcast(), bytes);
        Node {
            cube: (cube[0].load(simd) * cube[1]).store(),
            inverse: (inverse[0].load(simd) * inverse[1]).store(),
            trail: Trail(bytes.to_array()),
        }
    }

    /// This node with `block` in place of the quarter turn that stood in for it: the latest block at the other end,
    /// which left `left` moves.
    #[inline(always)]
    pub fn replacing<S: Simd>(&self, simd: S, block: Block, left: u8, cubes: &BlockCubes) -> Node {
        let ([forward, backward], mut trail) = (block.beyond_quarter_turn().cubes(cubes), self.trail);
        let code = &mut trail.0[PATH + usize::from(left)];
        *code = *code & AT_END | block.0;
        Node {
            cube: (backward.load(simd) * &self.cube).store(),
            inverse: (self.inverse.load(simd) * forward).store(),
            trail,
        }
    }
}

const fn places() -> [u8; 32] {
    let (mut places, mut place) = ([0; 32], 0);
    while place < 32 {
        places[place] = place as u8;
        place += 1;
    }
    places
}

impl Trail {
    #[inline(always)]
    pub fn next_job(&self) -> u32 {
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2], self.0[3]])
    }

    #[inline(always)]
    pub fn inverse_bound(&self) -> u8 {
        self.0[4]
    }

    pub fn set_inverse_bound(&mut self, bound: u8) {
        self.0[4] = bound;
    }

    #[inline(always)]
    pub fn axis(&self) -> u8 {
        self.0[5] & 3
    }

    #[inline(always)]
    pub fn other_axis(&self) -> u8 {
        self.0[5] >> 2 & 3
    }

    /// The solution, when no move is left.
    pub fn solution(&self) -> Sequence {
        let path = self.0[PATH..].iter().rev();
        let moves =
            |end| path.clone().filter(move |&code| code & AT_END == end).flat_map(|code| Block(code % 64).moves());
        let last: Sequence = moves(AT_END).collect();
        moves(0).chain(last.inverse().iter().copied()).collect::<Sequence>().merged()
    }
}
