//! The public library.

mod options;
mod report;

pub use options::{Method, Options, OptionsError, Solutions};
pub use quarterturn_cube::{
    Axis, Corner, Cube, Edge, Face, Facelet, Form, Layout, Metric, Move, Palette, Pieces, ReadError, Reading, Remark,
    Repair, Sequence, Stickers, Symmetry, UnknownLayout, random_cubes, random_moves, read,
};
pub use report::{Event, Solution, SolveError, Stop};
