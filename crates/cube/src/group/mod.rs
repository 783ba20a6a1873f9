//! The cube as a group of permutations.
//!
//! A [`Permutation`] says where each sticker goes. Its [`Cycle`]s are the heart of an [`Analysis`], and a few of them
//! generate a [`Subgroup`]. A [`MoveTable`] lists what they do to one aspect of a cube.

mod analysis;
mod chain;
mod cycle;
mod generators;
mod move_table;
mod permutation;
mod subgroup;

pub use analysis::Analysis;
pub use chain::Chain;
pub use cycle::Cycle;
pub use generators::{GeneratorError, read_generators};
pub use move_table::MoveTable;
pub use permutation::Permutation;
pub use subgroup::{Subgroup, Tracked};
