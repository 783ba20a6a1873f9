//! Reads a cube from a colour sensor's [`Readings`] or from [`Photo`]s, with no calibration.
//!
//! `photo` finds each face's grid and samples it; `colour` learns what the six colours look like; `infer` finds the
//! likeliest cube of real pieces, and its rivals. The [`Scan`] holds a cube only when no rival comes near.

mod colour;
mod error;
mod infer;
mod json;
pub mod limits;
mod linear;
mod outcome;
mod photo;
mod readings;

use quarterturn_cube::Colour;

pub use self::error::{PhotoProblem, ScanError};
use self::infer::{Order, infer};
pub use self::outcome::{Doubt, Note, Rival, Scan};
pub use self::photo::{Boxes, Photo, Sighting, Views};
pub use self::readings::Readings;

/// What the user knows of the cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScanOptions {
    /// The colour of the centre on top. If the centres were seen, the cube is turned to match; if not, this and
    /// `front` say which of twelve cubes it is.
    pub up: Option<Colour>,
    /// The colour of the centre in front.
    pub front: Option<Colour>,
}

impl Readings {
    /// The likeliest cube, for readings from a machine: their order is doubted only if no cube fits it.
    pub fn scan(&self, options: &ScanOptions) -> Result<Scan, ScanError> {
        infer(&self.0, Order::Fixed, options)
    }

    /// The likeliest cube, for faces that may be in any order and any way up, as those of [`Sighting`]s may.
    pub fn scan_in_any_order(&self, options: &ScanOptions) -> Result<Scan, ScanError> {
        infer(&self.0, Order::Loose, options)
    }
}

/// The middle one of at least one value.
fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}

/// The place on a face, counting row by row, whose sticker a clockwise quarter turn brings to `place`.
fn turned_place(place: usize) -> usize {
    6 - place % 3 * 3 + place / 3
}
