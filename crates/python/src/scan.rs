//! A cube from photos or from a colour sensor's readings.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use quarterturn::Colour;
use quarterturn::files::read_file_capped;
use quarterturn::record::Problem;
use quarterturn::scan::limits::MAX_PHOTO_BYTES;
use quarterturn::scan::{Boxes, Readings, Scan, ScanError, ScanOptions, Views, sort_by_face, text_of};

use crate::objects::{self, SCAN};
use crate::request::choose;

/// A file's name, for messages, and its bytes.
type Named = (String, Vec<u8>);

/// `given` is the bytes of a file, or its path. One that is too large is cut, just past the limit.
fn file(given: &Bound<PyAny>, index: usize) -> PyResult<Named> {
    if let Ok(bytes) = given.cast::<PyBytes>() {
        return Ok((format!("file {}", index + 1), bytes.as_bytes().into()));
    }
    let path: PathBuf = given.extract().map_err(|_| PyTypeError::new_err("give each file as its path or its bytes"))?;
    let bytes = read_file_capped(&path, MAX_PHOTO_BYTES).map_err(|error| objects::file_error(&path, &error))?;
    Ok((path.display().to_string(), bytes))
}

fn of_photos(mut photos: Vec<Named>, boxes: Option<Boxes>, options: &ScanOptions) -> Result<Scan, ScanError> {
    sort_by_face(&mut photos);
    Views::new(&photos, boxes.as_ref())?.scan(options)
}

/// `files` are the photos, or with `are_readings` one file of JSON.
#[pyfunction]
pub fn scan<'py>(
    py: Python<'py>,
    files: Vec<Bound<PyAny>>,
    are_readings: bool,
    boxes: Option<Bound<PyAny>>,
    grip: [Option<String>; 2],
) -> PyResult<Bound<'py, PyAny>> {
    let colour = |keyword, text: &Option<String>| {
        text.as_ref().map(|text| choose(py, keyword, text, &Colour::ALL, Colour::name)).transpose()
    };
    let options = ScanOptions { up: colour("up", &grip[0])?, front: colour("front", &grip[1])? };
    let boxes = boxes.map(|boxes| file(&boxes, 0)).transpose()?.map(|(_, bytes)| text_of(&bytes).parse::<Boxes>());
    let boxes = boxes.transpose().map_err(|error| objects::option_error(py, error))?;
    let files = files.iter().enumerate().map(|(index, given)| file(given, index)).collect::<PyResult<Vec<_>>>()?;
    let scan = py.detach(|| match &files[..] {
        [(_, bytes)] if are_readings => text_of(bytes).parse::<Readings>()?.scan(&options),
        _ => of_photos(files, boxes, &options),
    });
    let scan = scan.map_err(|error| objects::exception(py, &Problem::from(&error), |_| Ok(())))?;
    let result = SCAN.with(objects::fields(py, &scan, None)?)?;
    match &scan.verdict {
        Ok(_) => Ok(result),
        Err(doubt) => {
            Err(objects::exception(py, &doubt.into(), |fields: &Bound<PyDict>| fields.set_item("scan", result)))
        }
    }
}
