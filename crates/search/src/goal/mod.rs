//! The cheapest ways to a goal that cares about some stickers only, by any set of operators: turns of any layers, or
//! whole algorithms.
//!
//! A table numbers the places that some marked stickers can reach (`marks`, `space`) and holds the exact cost of
//! bringing them home (`fill`). One depth-first search (`walk`) follows such tables, in two settings:
//!
//! - [`Distances`] is a single table of the whole goal. Each stage of a human method is one.
//! - A [`Solver`] takes any [`Mask`], in several placements at once. Where one table would be too large it takes the
//!   greatest of several (`plan`, `bounds`), which makes the walk Korf's IDA*. `reach` tells at once whether the
//!   operators can do the job at all, and `detour` finds a longer way when the shortest is too far to prove.

mod bounds;
mod detour;
mod distances;
mod fill;
mod haul;
mod marks;
mod mask;
mod piece;
mod plan;
mod reach;
mod search;
mod solver;
mod space;
mod walk;

pub use bounds::{Bytes, Fetch};
pub use distances::Distances;
pub(crate) use fill::{Shuffle, fill};
pub use marks::{Arrangement, Marks};
pub use mask::Mask;
pub use piece::{Piece, PieceSet};
pub use plan::TableSize;
pub use search::{Iteration, Search, Way};
pub use solver::Solver;
pub use space::{Position, Space, TooLarge};
pub use walk::Operator;
