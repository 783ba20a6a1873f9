//! The public library.

mod options;
mod report;

pub use options::{Method, Options, OptionsError, Solutions};
pub use quarterturn_cube::{Axis, Corner, Cube, Edge, Face, Facelet, Metric, Move, Pieces, Sequence, Symmetry};
pub use report::{Event, Solution, SolveError, Stop};
