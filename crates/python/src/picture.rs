//! Pictures of a cube or a solve.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use quarterturn::{Drawing, Options, Parentheses, PictureError, PictureFormat, View};

use crate::request::{Request, choose};
use crate::{engines, given, objects};

#[pyfunction]
pub fn draw(
    cube: &Bound<PyAny>,
    format: &str,
    view: Option<&str>,
    letters: bool,
    play: Option<&Bound<PyAny>>,
    keywords: &Bound<PyDict>,
) -> PyResult<Vec<u8>> {
    let (py, request) = (cube.py(), Request::new(keywords)?);
    let reading = given::cube(cube, request.hints)?;
    let mut drawing = Drawing::new(choose(py, "format", format, &PictureFormat::ALL, PictureFormat::name)?);
    if let Some(view) = view {
        let view = choose(py, "view", view, &View::ALL, View::name)?;
        drawing.set_view(view).map_err(|error| objects::option_error(py, error))?;
    }
    drawing.letters = letters;
    drawing.moves = play.map(|moves| given::moves(moves, Parentheses::Group, &reading)).transpose()?;
    let names_method = keywords.get_item("method")?.is_some_and(|method| !method.is_none());
    if names_method || request.options != Options::default() {
        drawing.set_options(request.options.clone()).map_err(|error| objects::option_error(py, error))?;
    }
    let drawn = if drawing.format.shows_moves() {
        request.run(py, |engine, _| engine.draw(&reading, &drawing))?
    } else {
        // It is no search, so a progress function may ask for it.
        let engine = engines::get(py, None);
        py.detach(|| engine.draw(&reading, &drawing))
    };
    drawn.map_err(|error| match error {
        PictureError::Solve(error) => objects::solve_error(py, error, Some((&reading, &request.options))),
        error => objects::option_error(py, error),
    })
}
