//! An `--output` whose ending names a picture.

use std::path::Path;

use quarterturn::rows::Row;
use quarterturn::{Drawing, PictureError, PictureFormat, Reading};

use crate::batch::BatchArgs;
use crate::exit::{Failure, Status};
use crate::input::Input;
use crate::output::{refuse_to_replace, write_picture};
use crate::{diagnosis, guided};

#[derive(clap::Args)]
pub struct PictureArgs {
    /// In a picture, put the initial of its colour on each sticker
    #[arg(long, requires = "output", help_heading = "Output")]
    letters: bool,
}

/// A file that may be written, and what to draw in it.
pub struct PictureFile<'a> {
    path: &'a Path,
    pub drawing: Drawing,
}

impl PictureArgs {
    /// `None` if the output is no picture. That it can be had is known before any work is done.
    pub fn file<'a>(&self, batch: &'a BatchArgs) -> Result<Option<PictureFile<'a>>, Failure> {
        let ending = batch.output.ending().unwrap_or_default();
        let Some((path, format)) = batch.output.output.as_deref().zip(PictureFormat::named(&ending)) else {
            if ["jpg", "jpeg", "webp", "pdf"].contains(&&*ending) {
                return Err(Failure::usage("a picture's name must end in .svg, .png, .gif or .html"));
            }
            return if self.letters { Err(only_for_pictures("--letters")) } else { Ok(None) };
        };
        if batch.output.format.is_some() || batch.resume {
            return Err(Failure::usage(format!(
                "{} is a picture, so it takes no --format or --resume",
                path.display()
            )));
        }
        refuse_to_replace(path, batch.output.force, false)?;
        let mut drawing = Drawing::new(format);
        drawing.letters = self.letters;
        Ok(Some(PictureFile { path, drawing }))
    }
}

pub fn only_for_pictures(option: &str) -> Failure {
    Failure::usage(format!("{option} is for a picture; give --output a name that ends in .svg, .png, .gif or .html"))
}

/// The one cube that a picture shows, wherever it comes from.
pub fn one_cube(batch: &BatchArgs) -> Result<(Row, Reading), Failure> {
    let row = match batch.input.is_absent() {
        true => guided::ask_and_recite()?,
        false => match batch.input.open()? {
            Input::One(row) => *row,
            Input::Many(mut rows) => match (rows.next().transpose()?, rows.next()) {
                (Some(row), None) => row,
                (None, _) => return Err(Failure::new(Status::BadCube, "the input has no cubes")),
                _ => return Err(Failure::usage("a picture shows one cube, and the input has more")),
            },
        },
    };
    let reading = row.reading.as_ref().map_err(diagnosis::failure)?.clone();
    Ok((row, reading))
}

impl PictureFile<'_> {
    pub fn write(&self, picture: Result<Vec<u8>, PictureError>) -> Result<(), Failure> {
        let bytes = picture.map_err(|error| match error {
            PictureError::Solve(error) => error.into(),
            _ => Failure::new(Status::Limit, error),
        })?;
        write_picture(self.path, &bytes)
    }
}
