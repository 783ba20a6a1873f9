//! The cube model: values only, with no files, clocks or threads.
//!
//! - [`Cube`] is a solvable state, and the group element that leads to it. [`Pieces`] is any assembly of pieces, and
//!   [`Stickers`] any colouring.
//! - [`State`] is a cube of any [`Size`], perhaps with pictures on its [`Centres`]. A [`Pattern`] is one with a name.
//! - [`Move`] is one of the 18 face turns, and [`Metric`] says what a [`Sequence`] of them costs. An [`Algorithm`] may
//!   also turn slices and the whole cube.
//! - [`Symmetry`] is one of the 48 rotations and reflections.
//! - [`Analysis`] gives the order and cycles of a [`Permutation`], and [`Subgroup`] what several of them generate.
//! - [`read`] turns any text into a cube or a [`ReadError`], which may hold a [`Diagnosis`]. [`Format`] writes a cube.

mod algorithm;
mod centres;
pub mod constant;
mod cubie;
mod face;
mod forms;
mod geometry;
mod group;
mod layout;
pub mod limits;
mod metric;
mod moves;
mod notation;
mod painting;
mod palette;
mod pattern;
mod piece;
mod random;
mod read;
mod size;
mod state;
mod stickers;
mod symmetry;
mod validity;
mod words;

pub use algorithm::{Algorithm, Turn};
pub use centres::{Centres, CentresError};
pub use cubie::{Cube, Pieces};
pub use face::{Axis, Face};
pub use forms::{Format, Unwritable, draw_net};
pub use geometry::Facelet;
pub use group::{Analysis, Chain, Cycle, GeneratorError, MoveTable, Permutation, Subgroup, Tracked, read_generators};
pub use layout::{Layout, UnknownLayout};
pub use metric::Metric;
pub use moves::{Move, Sequence};
pub use notation::link::twizzle_link;
pub use notation::{Parentheses, Problem, SyntaxError};
pub use painting::Painting;
pub use palette::{Alphabet, Colour, Palette, Symbol};
pub use pattern::Pattern;
pub use piece::{Corner, Edge};
pub use random::{random_choices, random_cubes, random_members, random_moves};
pub use read::{Ambiguity, CentreHint, Form, Hints, Malformed, ReadError, Reading, Remark, read, read_moves};
pub use size::{Size, UnknownSize};
pub use state::State;
pub use stickers::Stickers;
pub use symmetry::Symmetry;
pub use validity::{Cause, Diagnosis, Fault, Laws, Net, Repair, forced};
pub use words::{Slot, acts_on_terminal, counted, listed, one_line};
