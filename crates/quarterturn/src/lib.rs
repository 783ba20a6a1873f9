//! The public library.

mod engine;
mod options;
mod report;
mod settings;

pub use engine::{Engine, TableInfo};
pub use options::{Method, Options, OptionsError, Solutions};
pub use quarterturn_cube::{
    Axis, Corner, Cube, Edge, Face, Facelet, Form, Layout, Metric, Move, Palette, Pieces, ReadError, Reading, Remark,
    Repair, Sequence, Stickers, Symmetry, UnknownLayout, random_cubes, random_moves, read,
};
pub use quarterturn_search::{Cancel, SimdLevel};
pub use quarterturn_tables::LoadError;
pub use report::{Event, Solution, SolveError, Stop};
pub use settings::Settings;
