//! The cube model: values only, with no files, clocks or threads.
//!
//! - [`Cube`] is a solvable state, and the group element that leads to it. [`Pieces`] is any assembly of pieces.
//! - [`Move`] is one of the 18 face turns, and [`Metric`] says what a sequence of them costs.
//! - [`Symmetry`] is one of the 48 rotations and reflections.

mod cubie;
mod face;
mod geometry;
mod layout;
mod metric;
mod moves;
mod palette;
mod piece;
mod random;
mod read;
mod stickers;
mod symmetry;

pub use cubie::{Cube, Pieces};
pub use face::{Axis, Face};
pub use geometry::Facelet;
pub use layout::{Layout, UnknownLayout};
pub use metric::Metric;
pub use moves::{Move, Sequence};
pub use palette::Palette;
pub use piece::{Corner, Edge};
pub use random::{random_cubes, random_moves};
pub use read::{Form, ReadError, Reading, Remark, Repair, read};
pub use stickers::Stickers;
pub use symmetry::Symmetry;
