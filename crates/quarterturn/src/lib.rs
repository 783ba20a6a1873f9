//! The public library.

mod engine;
mod options;
mod report;
pub mod rows;
mod settings;

pub use engine::{Engine, TableInfo};
pub use options::{Method, Options, OptionsError, Solutions};
pub use quarterturn_cube::{
    Algorithm, Alphabet, Ambiguity, Axis, Cause, Colour, Corner, Cube, Diagnosis, Edge, Face, Facelet, Fault, Form,
    Format, Laws, Layout, Malformed, Metric, Move, Net, Palette, Parentheses, Pieces, Problem, ReadError, Reading,
    Remark, Repair, Sequence, Slot, Stickers, Symbol, Symmetry, SyntaxError, Turn, UnknownLayout, draw_net, limits,
    random_cubes, random_moves, read, read_moves,
};
pub use quarterturn_search::{Cancel, SimdLevel};
pub use quarterturn_tables::LoadError;
pub use report::{Event, Solution, SolveError, Stop};
pub use settings::Settings;
