//! The cube model: values only, with no files, clocks or threads.
//!
//! - [`Cube`] is a solvable state, and the group element that leads to it. [`Pieces`] is any assembly of pieces.
//! - [`Move`] is one of the 18 face turns, and [`Metric`] says what a sequence of them costs.
//! - [`Symmetry`] is one of the 48 rotations and reflections.

mod cubie;
mod face;
mod geometry;
mod metric;
mod moves;
mod piece;
mod symmetry;

pub use cubie::{Cube, Pieces};
pub use face::{Axis, Face};
pub use geometry::Facelet;
pub use metric::Metric;
pub use moves::{Move, Sequence};
pub use piece::{Corner, Edge};
pub use symmetry::Symmetry;
