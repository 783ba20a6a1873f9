//! Kociemba's two-phase algorithm. `docs/two-phase.md` explains the design.
//!
//! Phase 1 brings a cube into the subgroup H = ⟨U, D, R2, L2, F2, B2⟩, and phase 2 solves it within H. The search
//! tries ever longer phases 1 until one leaves a short enough phase 2. It does so on three axes, for the cube and
//! for its inverse, and with *pre-moves*, which move some of phase 1 to the end of the solution.

mod keys;
mod node;
mod phase1;
mod phase2;
mod schedule;
mod search;
mod tables;
#[cfg(test)]
mod tests;

pub use search::{Effort, Outcome, Search};
pub use tables::{Layout, Tables};

use crate::move_set::{ALL_MOVES, HALF_TURNS, MoveSet, same_axis};

/// The moves that generate H.
const PHASE2_MOVES: MoveSet = same_axis(0) | HALF_TURNS;

/// The moves outside H.
const SIDE_QUARTER_TURNS: MoveSet = ALL_MOVES & !PHASE2_MOVES;
