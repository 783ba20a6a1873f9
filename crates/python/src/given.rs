//! Cubes and moves as Python code gives them. Each becomes text, which the library's one reader reads.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyIterator, PyList, PyString, PyTuple};
use quarterturn::rows::Row;
use quarterturn::{Algorithm, Hints, Layout, Parentheses, Reading, Scrambles};

use crate::cube::Cube;
use crate::objects;

/// Faces, rows and stickers.
const MAX_NESTING: usize = 3;

/// What was given for a cube, read.
pub fn row(given: &Bound<PyAny>, hints: Hints) -> PyResult<Row> {
    let (text, layout) = cube_text(given, hints.layout)?;
    Ok(Row::pasted(text, Hints { layout, ..hints }))
}

/// The text of a cube, and the layout to read it in.
pub fn cube_text(given: &Bound<PyAny>, layout: Option<Layout>) -> PyResult<(String, Option<Layout>)> {
    match given.cast::<Cube>() {
        Ok(cube) => Ok((cube.get().symbols(), Some(Layout::URFDLB))),
        Err(_) if given.is_instance(objects::SCAN.get(given.py())?)? => {
            Ok((given.getattr("colours")?.extract()?, Some(Layout::URFDLB)))
        }
        Err(_) => Ok((text(given, "a cube")?, layout)),
    }
}

/// The cube of a row, or the exception that says why it has none.
pub fn cube_in(py: Python, row: Row) -> PyResult<Reading> {
    row.reading.map_err(|error| objects::row_error(py, &row.text, &error))
}

pub fn cube(given: &Bound<PyAny>, hints: Hints) -> PyResult<Reading> {
    cube_in(given.py(), row(given, hints)?)
}

/// The items of a batch.
pub fn cubes<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if given.is_instance_of::<PyString>() {
        // Its letters would pass as one-move scrambles.
        return Err(PyTypeError::new_err("this takes many cubes and was given one string; put it in a list"));
    }
    given.try_iter()
}

/// Moves for this cube: as text, as a list, or as the `Solution` that has them.
pub fn moves(given: &Bound<PyAny>, parentheses: Parentheses, cube: &Reading) -> PyResult<Algorithm> {
    let text = match given.is_instance_of::<PyString>() {
        true => text(given, "moves")?,
        false => text(given.getattr_opt("solution")?.as_ref().unwrap_or(given), "moves")?,
    };
    let read = cube.read_moves(&text, parentheses).map(|(algorithm, _)| algorithm);
    read.map_err(|error| objects::cube_error(given.py(), &text, error))
}

/// `given` as text. An error calls it `what`.
pub fn text(given: &Bound<PyAny>, what: &str) -> PyResult<String> {
    if let Ok(text) = given.cast::<PyString>() {
        Ok(text.to_string_lossy().into_owned())
    } else if given.is_instance_of::<PyDict>() {
        given.py().import("json")?.call_method1("dumps", (given,))?.extract()
    } else {
        let mut words = Vec::new();
        add_words(given, what, 0, &mut words)?;
        Ok(words.join(" "))
    }
}

fn add_words(given: &Bound<PyAny>, what: &str, depth: usize, words: &mut Vec<String>) -> PyResult<()> {
    // NumPy's arrays and numbers.
    let plain = given.getattr_opt("tolist")?.map(|to_list| to_list.call0()).transpose()?;
    let given = plain.as_ref().unwrap_or(given);
    if depth < MAX_NESTING && (given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>()) {
        return given.try_iter()?.try_for_each(|item| add_words(&item?, what, depth + 1, words));
    }
    if depth == 0 || !(given.is_instance_of::<PyString>() || given.is_instance_of::<PyInt>()) {
        let kind = given.get_type().name()?;
        return Err(PyTypeError::new_err(format!("give {what} as text, or as a list of words or numbers, not {kind}")));
    }
    let word = given.str()?.to_string_lossy().trim().to_owned();
    if word.contains(char::is_whitespace) {
        // Joined, several scrambles would pass as one.
        let advice = "each item is one sticker, face or move; solve_many takes several cubes";
        return Err(PyTypeError::new_err(format!("in a list that stands for {what}, {advice}")));
    }
    words.push(word);
    Ok(())
}

/// The seed that was given, or a new one.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(Scrambles::fresh_seed)
}
