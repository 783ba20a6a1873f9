//! A point in the search, and the six views of a cube that the search starts from.

use quarterturn_cube::{Cube, Move, Sequence, Symmetry};

use crate::move_set::{MoveSet, NO_MOVE};
use crate::simd::Packed;

/// The cube or its inverse, with one of the three axes turned to where U and D are.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub cube: Packed,
    plain: Cube,
    rotation: Symmetry,
    inverted: bool,
}

impl View {
    pub const COUNT: usize = 6;

    pub fn all(cube: &Cube) -> [View; View::COUNT] {
        let cubes = [*cube, cube.inverse()];
        std::array::from_fn(|index| {
            // Each run of 16 symmetries takes the U-D axis to another one.
            let rotation = Symmetry::ALL[16 * (index % 3)];
            let plain = rotation.cube(&cubes[index / 3]);
            View { cube: Packed::new(plain.pieces()), plain, rotation, inverted: index >= 3 }
        })
    }

    /// For each view, whether it is a symmetric image of an earlier one, and so has nothing new to offer.
    pub fn repeats(views: &[View; View::COUNT]) -> [bool; View::COUNT] {
        let least = views.map(|view| Symmetry::ALL[..16].iter().map(|symmetry| symmetry.cube(&view.plain)).min());
        std::array::from_fn(|index| least[..index].contains(&least[index]))
    }

    /// The solution of the cube that matches `moves`, a solution of this view.
    pub fn solution(&self, moves: impl Iterator<Item = u8>) -> Sequence {
        let back = self.rotation.inverse();
        let moves: Sequence = moves.map(|turn| back.turn(Move::ALL[usize::from(turn)])).collect();
        if self.inverted { moves.inverse().merged() } else { moves.merged() }
    }
}

/// A view after some pre-moves, which multiply it on the left, and then some moves.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cube: Packed,
    /// The pre-moves and moves, five bits each, the latest lowest.
    pub path: u128,
    /// The moves still to be tried from here.
    pub moves: MoveSet,
    /// How many pre-moves and moves the path holds.
    pub made: u8,
    /// How many of them are, or will be, pre-moves.
    pub premoves: u8,
    /// How many pre-moves and moves phase 1 still needs.
    pub left: u8,
    pub view: u8,
    /// Which of the last two pre-moves are to be made the other way, the last as bit 0.
    pub reversed: u8,
}

impl Node {
    /// The node with `cube`, which move number `turn` leads to. It has no moves to try yet.
    #[inline(always)]
    pub fn child(&self, turn: u8, cube: Packed) -> Node {
        let left = self.left.saturating_sub(1);
        Node { cube, path: self.path << 5 | u128::from(turn), moves: 0, made: self.made + 1, left, ..*self }
    }

    /// Entry `index` of the path, counted from its start.
    #[inline(always)]
    pub fn step(&self, index: u8) -> u8 {
        (self.path >> (5 * (self.made - 1 - index))) as u8 & 31
    }

    /// The move that the next one has to follow. The first move follows no pre-move: they are at opposite ends.
    #[inline(always)]
    pub fn last_move(&self) -> u8 {
        if self.made == 0 || self.made == self.premoves { NO_MOVE } else { self.path as u8 & 31 }
    }

    /// The solution of the whole cube, given moves that solve this node.
    pub fn solution(&self, views: &[View], finish: &[u8]) -> Sequence {
        let moves = (self.premoves..self.made).map(|index| self.step(index)).chain(finish.iter().copied());
        let premoves = (0..self.premoves).map(|back| {
            let turn = Move::ALL[usize::from(self.step(self.premoves - 1 - back))];
            (if back < 2 && self.reversed >> back & 1 == 1 { turn.inverse() } else { turn }).index() as u8
        });
        views[usize::from(self.view)].solution(moves.chain(premoves))
    }
}
