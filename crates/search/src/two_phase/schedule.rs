//! The whole search as one numbered list of small units, the most promising first.
//!
//! *Round* `n` tries every phase 1 of `n` moves in all, for each view and each share of pre-moves. Threads take
//! units in order and the earliest success wins, so the answer does not depend on the number of threads.

use super::node::View;
use crate::move_set::{ALL_MOVES, MoveSet};

/// No cube needs more.
const LAST_ROUND: u8 = 20;

/// Pre-moves leave at least this many moves to phase 1. Few cubes are closer to H, so more would mostly be wasted.
const SHORTEST_AFTER_PREMOVES: u8 = 7;

/// The *opening* covers every solution of up to this many moves. The rounds before this one are so small that each
/// is one unit, so it takes those and one more.
pub(super) const SHORT: u8 = 10;
pub(super) const OPENING_UNITS: u64 = SHORT as u64 + 1;

/// A unit fixes all but this many of its pre-moves and moves.
const OPEN_MOVES: u8 = 11;

pub(super) struct Unit {
    pub round: u8,
    /// The starts to search, by number: one for each view with no pre-move, then each with one, and so on.
    pub starts: std::ops::Range<usize>,
    /// The first few pre-moves and moves, as digits in base 18.
    prefix: u64,
}

impl Unit {
    /// Unit number `index`, if there are that many.
    pub fn new(mut index: u64) -> Option<Unit> {
        for round in 0..=LAST_ROUND {
            let premoves = round.saturating_sub(SHORTEST_AFTER_PREMOVES).min(round.saturating_sub(1) / 2);
            let starts = View::COUNT * usize::from(1 + premoves);
            let prefixes = 18u64.pow(round.saturating_sub(OPEN_MOVES).into());
            let units = if round < SHORT { 1 } else { starts as u64 * prefixes };
            if index < units {
                let start = (index / prefixes) as usize;
                let starts = if round < SHORT { 0..starts } else { start..start + 1 };
                return Some(Unit { round, starts, prefix: index % prefixes });
            }
            index -= units;
        }
        None
    }

    /// The moves that this unit allows at each step.
    pub fn allowed(&self) -> [MoveSet; 32] {
        let (mut allowed, mut prefix) = ([ALL_MOVES; 32], self.prefix);
        for moves in &mut allowed[..self.round.saturating_sub(OPEN_MOVES).into()] {
            *moves = 1 << (prefix % 18);
            prefix /= 18;
        }
        allowed
    }

    /// The units before this one cover every solution shorter than this: the first start of a round is enough.
    pub fn covered_before(&self) -> usize {
        usize::from(self.round) + usize::from(self.starts.start > 0)
    }
}
