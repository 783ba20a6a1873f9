//! Check and solve Rubik's cubes: a short solution at once, or one that is proven to be the shortest.
//!
//! | To | Use |
//! | --- | --- |
//! | Read a scramble or a state, in any form | [`str::parse`] for a [`Cube`], or [`read`] to learn how it was read |
//! | Learn what is wrong with a cube, and how to repair it | the [`ReadError`] of those |
//! | Solve one cube or many | [`Engine`], with [`Options`] |
//! | Solve a 2×2×2 or a picture cube; solve to another state | [`State`] and [`Hints`]; [`Target`] and [`Pattern`] |
//! | Choose threads, memory and the cache folder; follow progress; cancel | [`Settings`] |
//! | Make moves, and compose or invert cubes | [`Cube`], [`Sequence`], [`Algorithm`], [`Symmetry`] |
//! | Find the order, cycles and symmetries of moves or a state | [`Analysis`], [`Permutation`] |
//! | Find the order and members of a subgroup; count its positions by distance | [`Subgroup`], [`Engine::census`] |
//! | Run the classic searches; set methods side by side | [`Textbook`], [`compare`] |
//! | Solve part of a cube, or with some moves only | [`Goal`] and [`MoveSet`], in [`Options`] |
//! | Make scrambles | [`Engine::scramble`], [`random_cubes`], [`random_moves`] |
//! | Write a cube as text | [`Format`], [`draw_net`] |
//! | Draw a cube or a solve | [`Engine::draw`], with a [`Drawing`]; [`Playback`] to animate it yourself |
//! | Read a file of cubes | [`rows`] |
//! | Read a cube from photos or a colour sensor | [`scan`] |
//! | Set options from text; write results as JSON | [`named`], [`record`] |
//!
//! ```
//! use quarterturn::{Cube, Engine, Method, Options, Settings, random_cubes};
//!
//! // `Engine::default()` would keep its tables in the user's cache folder.
//! let engine = Engine::new(Settings::default().with_cache(None));
//!
//! let cube: Cube = "R U R' U' R' F R2 U' R' U' R U R' F'".parse()?;
//! let shortest = engine.solve(&cube, &Options::new(Method::Optimal))?;
//! assert_eq!((shortest.length, shortest.optimal), (11, true));
//! assert!(cube.after(&shortest.moves).is_solved());
//!
//! for solution in engine.solve_all(random_cubes(7).take(100), &Options::default()) {
//!     assert!(solution?.length <= 20);
//! }
//!
//! let twisted = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB".parse::<Cube>().unwrap_err();
//! assert_eq!(twisted.code(), "impossible-cube");
//! assert!(twisted.repairs().iter().any(|repair| repair.cube.is_solved()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
pub mod compare;
mod costs;
mod engine;
pub mod figures;
pub mod files;
mod goal;
#[cfg(doctest)]
mod manual;
mod move_set;
pub mod named;
mod options;
mod picture;
mod playback;
pub mod record;
mod report;
pub mod rows;
pub mod scan;
mod settings;
mod target;
mod textbook;

pub use census::{Census, CensusError, CensusOptions, Steps};
pub use costs::{Costs, CostsError};
pub use engine::{Engine, Scramble, Scrambles, TableInfo};
pub use goal::{Goal, GoalError};
pub use move_set::{MoveSet, MoveSetError};
pub use options::{ColouredCube, Method, Options, OptionsError, Solutions};
pub use picture::{Drawing, PictureError, PictureFormat};
pub use playback::{Playback, Played};
pub use quarterturn_cube::{
    Algorithm, Alphabet, Ambiguity, Analysis, Axis, Cause, CentreHint, Centres, CentresError, Colour, Corner, Cube,
    Cycle, Diagnosis, Edge, Face, Facelet, Fault, Form, Format, GeneratorError, Hints, Laws, Layout, Malformed, Metric,
    Move, Net, Painting, Palette, Parentheses, Pattern, Permutation, Pieces, Problem, ReadError, Reading, Remark,
    Repair, Sequence, Size, Slot, State, Stickers, Subgroup, Symbol, Symmetry, SyntaxError, Tracked, Turn,
    UnknownLayout, UnknownSize, Unwritable, draw_net, forced, limits, one_line, random_cubes, random_moves, read,
    read_generators, read_moves,
};
pub use quarterturn_methods::{
    BuiltIn, Coverage, FirstColour, Grips, HumanMethod, Lesson, MethodError, Script, StageProblem, Step, Wording,
    limits as method_limits,
};
pub use quarterturn_search::{Cancel, SimdLevel};
pub use quarterturn_tables::LoadError;
pub use quarterturn_vision::draw::View;
pub use report::{Event, Mismatch, Route, Solution, SolveError, Stop};
pub use settings::Settings;
pub use target::Target;
pub use textbook::{Depth, GaveUp, Limit, Textbook, Work};
