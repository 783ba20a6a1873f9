//! Reads a cube from a colour sensor's [`Readings`] or from photos, with no calibration.
//!
//! ```
//! use quarterturn::Cube;
//! use quarterturn::scan::{Readings, ScanOptions};
//!
//! let cube: Cube = "R U F' D2 L B".parse()?;
//! let paints = [[90., 88., 80.], [61., 8., 9.], [8., 55., 27.], [85., 78., 12.], [84., 30., 8.], [6., 22., 60.]];
//! let mut readings = cube.stickers().0.map(|face| Some(paints[face.index()]));
//! readings[0] = None;
//!
//! let scan = Readings::new(readings)?.scan(&ScanOptions::default())?;
//! assert_eq!(scan.verdict, Ok(cube));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For photos, give [`Views::new`] the bytes of six files and call [`Views::scan`]. For a camera, call
//! [`Photo::find_face`] on each frame, and [`Readings::scan_in_any_order`] on the colours of six faces.

use std::path::Path;

pub use quarterturn_vision::scan::{
    Boxes, Doubt, Note, Photo, PhotoProblem, Readings, Rival, Scan, ScanError, ScanOptions, Sighting, Views, limits,
};

use crate::Face;

/// The text of a file, such as one of readings or boxes: UTF-8, or UTF-16 with a byte-order mark.
pub fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Puts six files in URFDLB order if each one's name ends in another face, as `U.jpg` and `cube-front.png` do.
pub fn sort_by_face<T>(files: &mut [(String, T)]) {
    let face = |(name, _): &(String, T)| {
        let stem = Path::new(name).file_stem()?.to_str()?;
        Face::from_name(stem.rsplit(|character: char| !character.is_alphabetic()).next()?)
    };
    if files.len() == 6 && Face::ALL.into_iter().all(|wanted| files.iter().any(|file| face(file) == Some(wanted))) {
        files.sort_by_key(face);
    }
}
