//! Records and errors as Python's objects. Their classes are in `results.py` and `errors.py`.

use std::fmt::{Display, Write};
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use once_cell::race::OnceBox;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyType};
use quarterturn::record::{Problem, Record, Solved, Unsolved, Value};
use quarterturn::rows::RowError;
use quarterturn::{Options, ReadError, Reading, Solution, SolveError};
use serde_json::Value as Json;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A class of `results.py`. PyO3's own cells let go of the interpreter while they are filled, so a `fork` could leave
/// its child waiting on one.
pub struct Class(&'static str, OnceBox<Py<PyType>>);

pub static ANALYSIS: Class = Class::named("Analysis");
pub static CHECK: Class = Class::named("Check");
pub static SCAN: Class = Class::named("Scan");
static DEPTH: Class = Class::named("Depth");
static PLACE: Class = Class::named("Place");
static REPAIR: Class = Class::named("Repair");
static SOLUTION: Class = Class::named("Solution");
static STEP: Class = Class::named("Step");

impl Class {
    const fn named(name: &'static str) -> Class {
        Class(name, OnceBox::new())
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyType>> {
        let import = || PyResult::Ok(Box::new(py.import("quarterturn.results")?.getattr(self.0)?.extract()?));
        Ok(self.1.get_or_try_init(import)?.bind(py))
    }

    /// An instance with these attributes.
    pub fn with<'py>(&self, fields: Bound<'py, PyDict>) -> Object<'py> {
        let py = fields.py();
        let object = self.get(py)?.call0()?;
        object.setattr(interned(py, "__dict__"), fields)?;
        Ok(object)
    }

    /// An instance for each object of a JSON list.
    fn list<'py>(&self, py: Python<'py>, list: &Json) -> Object<'py> {
        let items = list.as_array().into_iter().flatten().map(|item| self.with(of_json(py, item)?.cast_into()?));
        items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }
}

/// The string for a name. The lock is only ever held with the interpreter's, so no forked child finds it taken.
pub fn interned<'py>(py: Python<'py>, name: &'static str) -> Bound<'py, PyString> {
    static NAMES: Mutex<Vec<(&str, Py<PyString>)>> = Mutex::new(Vec::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let place = names.iter().position(|&(known, _)| std::ptr::eq(known, name)).unwrap_or_else(|| {
        names.push((name, PyString::intern(py, name).unbind()));
        names.len() - 1
    });
    names[place].1.bind(py).clone()
}

pub fn of_json<'py>(py: Python<'py>, json: &Json) -> Object<'py> {
    match json {
        Json::Null => Ok(py.None().into_bound(py)),
        Json::Bool(truth) => truth.into_bound_py_any(py),
        Json::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Json::String(text) => text.into_bound_py_any(py),
        Json::Array(items) => {
            items.iter().map(|item| of_json(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Json::Object(fields) => {
            let dict = PyDict::new(py);
            fields
                .iter()
                .try_for_each(|(name, value)| dict.set_item(PyString::intern(py, name), of_json(py, value)?))?;
            Ok(dict.into_any())
        }
    }
}

/// The fields of a record, and the remarks on the reading that it came from.
pub fn fields<'py>(py: Python<'py>, record: &impl Record, reading: Option<&Reading>) -> PyResult<Bound<'py, PyDict>> {
    let (dict, mut text) = (PyDict::new(py), String::with_capacity(128));
    let mut spell = |value: &dyn Display, convert: fn(Python<'py>, &str) -> Object<'py>| {
        text.clear();
        write!(text, "{value}").expect("a string takes any text");
        convert(py, &text)
    };
    record.with_fields(|fields| {
        fields.iter().try_for_each(|&(name, value)| {
            let object = match value {
                Value::Absent => return Ok(()),
                Value::Text(value) => spell(value, |py, text| text.into_bound_py_any(py)),
                Value::Steps(script) => steps(py, script.steps()),
                Value::Literal(_) if name == "depths" => DEPTH.list(py, &value.to_json().unwrap_or_default()),
                Value::Literal(_) if name == "places" => PLACE.list(py, &value.to_json().unwrap_or_default()),
                Value::Literal(value) => spell(value, literal),
                _ => of_json(py, &value.to_json().unwrap_or_default()),
            };
            dict.set_item(interned(py, name), object?)
        })
    })?;
    if let Some(reading) = reading.filter(|reading| !reading.remarks.is_empty()) {
        dict.set_item("remarks", sentences(py, &reading.remarks)?)?;
    }
    Ok(dict)
}

fn steps<'py, 'a>(py: Python<'py>, steps: impl Iterator<Item = [(&'static str, &'a str); 4]>) -> Object<'py> {
    let step = |fields: [(&'static str, &str); 4]| {
        let dict = PyDict::new(py);
        fields.into_iter().try_for_each(|(name, text)| dict.set_item(interned(py, name), text))?;
        STEP.with(dict)
    };
    steps.map(step).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
}

fn literal<'py>(py: Python<'py>, text: &str) -> Object<'py> {
    // The commonest kinds skip the JSON parser, whose code a search has pushed out of the cache.
    if let Ok(whole) = text.parse::<i64>() {
        whole.into_bound_py_any(py)
    } else if let Ok(truth) = text.parse::<bool>() {
        truth.into_bound_py_any(py)
    } else {
        of_json(py, &text.parse().expect("a literal prints as JSON"))
    }
}

pub fn sentences<'py>(py: Python<'py>, items: &[impl ToString]) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, items.iter().map(ToString::to_string))
}

pub fn solution<'py>(py: Python<'py>, reading: &Reading, options: &Options, solution: &Solution) -> Object<'py> {
    let record = Solved::new(reading, options, solution).with_notes();
    let fields = fields(py, &record, None)?;
    if solution.elapsed.as_micros().is_multiple_of(1_000_000) {
        // Whole seconds print as an integer does.
        fields.set_item("seconds", solution.elapsed.as_secs() as f64)?;
    }
    if solution.lesson.is_some() || !solution.solutions.is_empty() || options.goal.is_some() {
        fields.set_item("_text", record.to_string())?;
    }
    SOLUTION.with(fields)
}

/// The exception for a problem, with attributes that `add` may add to.
pub fn exception(py: Python, problem: &Problem, add: impl FnOnce(&Bound<PyDict>) -> PyResult<()>) -> PyErr {
    let make = || {
        let fields = PyDict::new(py);
        if !problem.repairs.is_empty() {
            fields.set_item("repairs", REPAIR.list(py, &problem.to_json()["repairs"])?)?;
        }
        add(&fields)?;
        py.import("quarterturn.errors")?.call_method("_make", (problem.code, &problem.message), Some(&fields))
    };
    make().map_or_else(|failure| failure, PyErr::from_value)
}

pub fn option_error(py: Python, message: impl ToString) -> PyErr {
    exception(py, &Problem::new("wrong-usage", message), |_| Ok(()))
}

/// The exception for a text that gives no cube or no moves.
pub fn cube_error(py: Python, text: &str, error: ReadError) -> PyErr {
    row_error(py, text, &RowError::Cube(error))
}

pub fn row_error(py: Python, text: &str, error: &RowError) -> PyErr {
    exception(py, &Problem::from(error), |fields| {
        fields.set_item("input", text)?;
        if let RowError::Cube(ReadError::Impossible(diagnosis)) = error {
            fields.set_item("faults", sentences(py, &diagnosis.faults)?)?;
            fields.set_item("advice", diagnosis.advice())?;
        }
        Ok(())
    })
}

/// The exception for a failed search. A limit brings the fields of its `job`, if that is given.
pub fn solve_error(py: Python, error: SolveError, job: Option<(&Reading, &Options)>) -> PyErr {
    if let SolveError::System(error) = error {
        return error.into();
    }
    let record = job.and_then(|(reading, options)| Unsolved::new(reading, options, &error));
    exception(py, &Problem::from(&error), |all| {
        record.iter().try_for_each(|record| all.update(fields(py, record, None)?.as_mapping()))
    })
}

/// The `OSError` for a file that could not be read.
pub fn file_error(path: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display())).into()
}

/// Says which cube of a batch an exception concerns.
pub fn at_index(py: Python, error: PyErr, index: usize) -> PyErr {
    error.value(py).setattr("index", index).err().unwrap_or(error)
}
