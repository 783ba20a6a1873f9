//! The tree that every search here walks: a node is a sequence of moves, and its children are one move longer.

use std::array;

use fearless_simd::Simd;
use quarterturn_cube::constant::OnceBox;
use quarterturn_cube::{Cube, Metric, Move, Sequence};

use super::places::places_of;
use crate::move_set::MoveSet;
use crate::simd::{Packed, Vector};
use crate::steps::{Steps, steps_where};

/// A sequence of moves as a number: each is a digit from 1 to 18 in base 32, and the last move is the lowest digit.
/// So shorter sequences are smaller, and those of one length are in dictionary order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path(pub u128);

impl Path {
    pub const EMPTY: Path = Path(0);
    pub const DIGIT_BITS: usize = 5;
    pub const CAPACITY: usize = 128 / Path::DIGIT_BITS;
    const BASE: usize = 1 << Path::DIGIT_BITS;

    #[inline(always)]
    pub fn then(self, turn: usize) -> Path {
        Path(self.0 << Path::DIGIT_BITS | (turn + 1) as u128)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (128 - self.0.leading_zeros() as usize).div_ceil(Path::DIGIT_BITS)
    }

    /// The numbers of the moves, from the first.
    #[inline(always)]
    pub fn turns(self) -> impl Iterator<Item = usize> {
        (0..self.len()).rev().map(move |digit| (self.0 >> (Path::DIGIT_BITS * digit)) as usize % Path::BASE - 1)
    }

    pub fn moves(self) -> Sequence {
        self.turns().map(|turn| Move::ALL[turn]).collect()
    }
}

/// What a search does with moves that cannot be part of a shortest solution, or that only reorder another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RedundantMoves {
    /// It never turns a face twice running, and turns two opposite faces in one order only. This leaves 13.35 of 18
    /// moves on average. In QTM, where a half turn is two clockwise quarter turns, it leaves 9.37 of 12.
    Skip,
    /// It tries every move after every move.
    Try,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Where the pieces are after `path`.
    pub places: Packed,
    pub path: Path,
    /// The moves that lead to its children. Pruning takes some away.
    pub moves: MoveSet,
}

/// Makes nodes.
pub(super) struct Tree {
    /// The places that each move gives to the pieces of a solved cube.
    effects: [Packed; 18],
    /// The moves that may come next, by the last two digits of the path.
    next: [MoveSet; Tree::ENDINGS],
}

impl Tree {
    const ENDINGS: usize = Path::BASE * Path::BASE;

    pub fn of(metric: Metric, redundant: RedundantMoves) -> &'static Tree {
        static TREES: [[OnceBox<Tree>; 2]; Metric::ALL.len()] = [const { [const { OnceBox::new() }; 2] }; _];
        TREES[metric as usize][redundant as usize].get_or_init(|| Box::new(Tree::new(metric, redundant)))
    }

    fn new(metric: Metric, redundant: RedundantMoves) -> Tree {
        let (steps, order) = (steps(metric), Steps::new(metric, None));
        let next = array::from_fn(|ending| {
            let (before, last) = (ending / Path::BASE, ending % Path::BASE);
            match (redundant, last.checked_sub(1).and_then(|last| Move::ALL.get(last))) {
                (RedundantMoves::Skip, Some(turn)) => {
                    let may_double = metric == Metric::Qtm && turn.quarters() == 1 && before != last;
                    steps & order.after(turn.index() as u8) as MoveSet | MoveSet::from(may_double) << turn.index()
                }
                _ => steps,
            }
        });
        Tree { effects: Move::ALL.map(|turn| places_of(&Cube::from(turn))), next }
    }

    /// The node for `path`, which has left the pieces in `places`.
    #[inline(always)]
    pub fn node(&self, places: Packed, path: Path) -> Node {
        Node { places, path, moves: self.moves_after(path) }
    }

    #[inline(always)]
    pub fn child<S: Simd>(&self, simd: S, parent: &Node, turn: usize) -> Node {
        self.node(self.turned(simd, parent.places.load(simd), turn).store(), parent.path.then(turn))
    }

    /// The node that `path` leads to from `origin`.
    #[inline(always)]
    pub fn follow<S: Simd>(&self, simd: S, origin: &Packed, path: Path) -> Node {
        let mut places = origin.load(simd);
        for turn in path.turns() {
            places = self.turned(simd, places, turn);
        }
        self.node(places.store(), path)
    }

    /// Whether the tree has a node for `path`.
    pub fn contains(&self, path: Path) -> bool {
        let extend = |start: Path, turn| (self.moves_after(start) >> turn & 1 == 1).then(|| start.then(turn));
        path.turns().try_fold(Path::EMPTY, extend).is_some()
    }

    #[inline(always)]
    fn moves_after(&self, path: Path) -> MoveSet {
        self.next[path.0 as usize % Tree::ENDINGS]
    }

    /// Places are the inverse of a cube, so a move multiplies them on the left.
    #[inline(always)]
    fn turned<S: Simd>(&self, simd: S, places: Vector<S>, turn: usize) -> Vector<S> {
        self.effects[turn].load(simd) * places
    }
}

/// The moves that count as one in `metric`.
pub(super) fn steps(metric: Metric) -> MoveSet {
    assert!(matches!(metric, Metric::Htm | Metric::Qtm), "the textbook searches do not count in {metric}");
    steps_where(|turns| turns.len() == 1 && metric.length(turns) == 1) as MoveSet
}
