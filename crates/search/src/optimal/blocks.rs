//! The steps of the search. A *block* is everything that a solution does on one axis before it turns to another.

use std::array;

use fearless_simd::Simd;
use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Axis, Cube, Metric, Move, Symmetry};

use crate::simd::Packed;
use crate::simd::planes::{Plane, look_up};

/// Stands for "no block yet" where an axis is expected.
pub(super) const NO_AXIS: u8 = 3;

/// No block costs more in either metric: `U2 D2` is four quarter turns.
pub(super) const MAX_COST: usize = 4;

/// Bit `i` stands for the block with `i` as its low four bits, on some axis.
pub(super) type BlockSet = u16;

/// The blocks in K: those whose quarter turns add up to an even number.
pub(super) const IN_SUBGROUP: BlockSet = 0b1010_0101_1010_0100;

/// The other eight. They all lie in one coset of K.
pub(super) const OUTSIDE_SUBGROUP: BlockSet = !IN_SUBGROUP & !1;

/// `axis << 4 | first << 2 | second`, with the clockwise quarter turns of the axis's two faces, not both zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Block(pub u8);

impl Block {
    pub fn all() -> impl Iterator<Item = Block> {
        (0..48).filter(|code| code % 16 != 0).map(Block)
    }

    /// A clockwise quarter turn of U, R or F.
    pub const fn quarter_turn(axis: u8) -> Block {
        Block(axis << 4 | 4)
    }

    /// All four of an axis, that one first.
    #[inline(always)]
    pub fn quarter_turns(axis: u8) -> [Block; 4] {
        [4, 12, 1, 3].map(|code| Block(axis << 4 | code))
    }

    #[inline(always)]
    pub const fn axis(self) -> u8 {
        self.0 >> 4
    }

    #[inline(always)]
    pub const fn is_in_subgroup(self) -> bool {
        IN_SUBGROUP >> (self.0 % 16) & 1 == 1
    }

    /// The block in K that makes this one, which is outside K, out of [`Block::quarter_turn`].
    #[inline(always)]
    pub const fn beyond_quarter_turn(self) -> Block {
        Block(self.0 & !15 | self.0.wrapping_sub(4) & 15)
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        let faces = Axis::ALL[usize::from(self.axis())].faces();
        faces.into_iter().zip([self.0 >> 2 & 3, self.0 & 3]).filter_map(|(face, turns)| Move::new(face, turns.into()))
    }

    pub fn image(self, symmetry: Symmetry) -> Block {
        let code = |turn: Move| (turn.axis() as u8) << 4 | turn.quarters() << (2 - 2 * (turn.face().index() / 3));
        Block(self.moves().fold(0, |block, turn| block | code(symmetry.turn(turn))))
    }

    /// The block as a cube, and its inverse.
    #[inline(always)]
    pub fn cubes(self, table: &BlockCubes) -> &[Packed; 2] {
        &table[usize::from(self.0) % table.len()]
    }
}

pub(super) type BlockCubes = [[Packed; 2]; 64];

pub(super) static BLOCK_CUBES: Constant<BlockCubes> = Constant::new(|| {
    let mut table = [[Packed::SOLVED; 2]; 64];
    for block in Block::all() {
        let cube = Cube::SOLVED.after(&block.moves().collect::<Vec<_>>());
        table[usize::from(block.0)] = [cube, cube.inverse()].map(|cube| Packed::new(cube.pieces()));
    }
    table
});

/// What blocks cost in one metric.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    costs: [u8; 16],
    within: [BlockSet; MAX_COST + 1],
}

impl Costs {
    pub fn new(metric: Metric) -> Costs {
        let costs = array::from_fn(|code| metric.length(&Block(code as u8).moves().collect::<Vec<_>>()) as u8);
        let within = |most| (1..16).filter(|&code| usize::from(costs[code]) <= most).map(|code| 1 << code).sum();
        Costs { costs, within: array::from_fn(within) }
    }

    #[inline(always)]
    pub fn of(&self, block: Block) -> u8 {
        self.costs[usize::from(block.0 % 16)]
    }

    /// The cost of the block in each lane.
    #[inline(always)]
    pub fn of_each<S: Simd>(&self, simd: S, blocks: Plane<S>) -> Plane<S> {
        look_up(simd, &self.costs, blocks & 15)
    }

    /// The blocks that leave at least `needed` of `left` moves.
    #[inline(always)]
    pub fn leaving(&self, left: u8, needed: u8) -> BlockSet {
        self.within[usize::from(left.saturating_sub(needed)).min(MAX_COST)]
    }
}
