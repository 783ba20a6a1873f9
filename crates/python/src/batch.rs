//! Many cubes at once.

use std::mem;
use std::ops::ControlFlow;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use quarterturn::record::{Problem, Record, Solved, Unsolved};
use quarterturn::rows::{Row, RowError};
use quarterturn::{ColouredCube, Options, Reading, Solution, SolveError, Stop};

use crate::request::Request;
use crate::{given, objects};

pub type Answer = Option<Result<Solution, SolveError>>;

/// Answers become Python's objects this many at a time, while the workers go on.
const CHUNK: usize = 512;

/// Hands `sink` the answers in order, without the interpreter lock, and returns what it breaks with. The workers
/// call `finish` on each solution first.
pub fn run<T: Send + 'static, B: Send>(
    py: Python,
    request: &Request,
    items: impl Iterator<Item = (T, Option<impl Into<ColouredCube>>)> + Send + 'static,
    finish: fn(&Options, &mut Solution),
    mut sink: impl FnMut(T, Answer) -> ControlFlow<B> + Send,
) -> PyResult<Option<B>> {
    request.run(py, |engine, watch| {
        let (total, mut done, mut broken) = (items.size_hint().0, 0, None);
        watch.count(done, total);
        engine.solve_each_then(items, &request.options, finish, |item, answer| {
            if let Some(Err(SolveError::Cancelled) | Ok(Solution { stopped: Some(Stop::Cancelled), .. })) = answer {
                return ControlFlow::Break(());
            }
            done += 1;
            watch.count(done, total);
            sink(item, answer).map_break(|reason| broken = Some(reason))
        });
        broken
    })
}

/// Whether a cube's own error ends the batch.
pub fn raises(py: Python, errors: &str) -> PyResult<bool> {
    match errors {
        "raise" | "return" => Ok(errors == "raise"),
        _ => Err(objects::option_error(py, "invalid value for errors: give raise or return")),
    }
}

#[pyfunction]
pub fn solve_many<'py>(
    cubes: &Bound<'py, PyAny>,
    errors: &str,
    keywords: &Bound<PyDict>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, request) = (cubes.py(), Request::new(keywords)?);
    let (raises, mut rows) = (raises(py, errors)?, Vec::new());
    for (index, cube) in given::cubes(cubes)?.enumerate() {
        py.check_signals()?;
        let reading = match given::row(&cube?, request.hints) {
            Ok(row) => given::cube_in(py, row),
            // A gap in a data set, such as `None` or NaN, is the fault of its row alone.
            Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                Err(objects::exception(py, &Problem::new("unreadable-row", error.value(py)), |_| Ok(())))
            }
            Err(error) => return Err(error),
        };
        match reading.map_err(|error| objects::at_index(py, error, index)) {
            Err(error) if raises => return Err(error),
            row => rows.push(row),
        }
    }
    let items = rows.into_iter().map(|row| {
        let cube = row.as_ref().ok().map(ColouredCube::from);
        (row, cube)
    });
    let mut results =
        Results { list: PyList::empty(py).unbind(), waiting: Vec::new(), options: &request.options, raises };
    let searched = run(py, &request, items, Solved::prepare, |row, answer| {
        let has_failed = matches!(answer, Some(Err(_)));
        results.waiting.push((row, answer));
        let is_due = has_failed || results.waiting.len() >= CHUNK;
        let failure = is_due.then(|| Python::try_attach(|py| results.convert(py))?.err()).flatten();
        failure.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    let converted = results.convert(py);
    match searched.unwrap_or_else(Some).or(converted.err()) {
        Some(error) => error.value(py).setattr("results", results.list).and(Err(error)),
        None => Ok(results.list.into_bound(py)),
    }
}

struct Results<'a> {
    list: Py<PyList>,
    waiting: Vec<(PyResult<Reading>, Answer)>,
    options: &'a Options,
    raises: bool,
}

impl Results<'_> {
    fn convert(&mut self, py: Python) -> PyResult<()> {
        let (list, collector) = (self.list.bind(py), Collector::new(py)?);
        mem::take(&mut self.waiting).into_iter().try_for_each(|answered| match answered {
            (Err(error), _) => list.append(error.into_value(py)),
            (Ok(reading), Some(Ok(solution))) => {
                list.append(collector.paused(|| objects::solution(py, &reading, self.options, &solution))?)
            }
            (Ok(reading), Some(Err(error))) => {
                let is_its_own = Unsolved::new(&reading, self.options, &error).is_some();
                let error = objects::solve_error(py, error, Some((&reading, self.options)));
                let error = objects::at_index(py, error, list.len());
                if is_its_own && !self.raises { list.append(error.into_value(py)) } else { Err(error) }
            }
            (Ok(_), None) => unreachable!("every cube is searched"),
        })
    }
}

/// The switches of Python's collector of cycles, if it is on.
struct Collector<'py>(Option<[Bound<'py, PyAny>; 2]>);

impl<'py> Collector<'py> {
    fn new(py: Python<'py>) -> PyResult<Self> {
        let gc = py.import("gc")?;
        let switches = [gc.getattr("disable")?, gc.getattr("enable")?];
        Ok(Collector(gc.call_method0("isenabled")?.is_truthy()?.then_some(switches)))
    }

    /// Results hold no cycles, and going through a growing list of them over and over would double a lesson's time.
    /// `make` runs no Python code, so no other thread finds the collector off.
    fn paused<T>(&self, make: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        let Some([disable, enable]) = &self.0 else { return make() };
        disable.call0()?;
        let made = make();
        enable.call0().and(made)
    }
}

/// The names of the fields that a solve with these keywords can give.
#[pyfunction]
pub fn columns(keywords: &Bound<PyDict>) -> PyResult<Vec<&'static str>> {
    Ok(Solved::columns(&Request::new(keywords)?.options))
}

/// A line of JSON for each text, with a row's failure as `error` and `message`. It makes no Python object for a cube.
#[pyfunction]
pub fn solve_to_json(texts: Vec<Option<String>>, keywords: &Bound<PyDict>) -> PyResult<Vec<u8>> {
    let (py, request) = (keywords.py(), Request::new(keywords)?);
    let (hints, options, mut lines) = (request.hints, &request.options, Vec::new());
    let items = texts.into_iter().map(move |text| {
        let text = text.filter(|text| !text.trim().is_empty()).ok_or_else(|| RowError::Empty("this row".into()));
        let reading = text.and_then(|text| Row::pasted(text, hints).reading);
        let cube = reading.as_ref().ok().map(ColouredCube::from);
        (reading, cube)
    });
    let failure = run(py, &request, items, Solved::prepare, |reading, answer| {
        let (mut fields, problem) = match (&reading, answer) {
            (Err(error), _) => (Default::default(), Some(Problem::from(error))),
            (Ok(reading), Some(Ok(solution))) => {
                (Solved::new(reading, options, &solution).with_notes().to_json(), None)
            }
            (Ok(reading), Some(Err(error))) => match Unsolved::new(reading, options, &error) {
                Some(record) => (record.to_json(), Some(Problem::from(&error))),
                None => return ControlFlow::Break(error),
            },
            (Ok(_), None) => unreachable!("every cube is searched"),
        };
        if let Some(Problem { code, message, .. }) = problem {
            fields.extend([("error".into(), code.into()), ("message".into(), message.into())]);
        }
        serde_json::to_writer(&mut lines, &fields).expect("memory takes any JSON");
        lines.push(b'\n');
        ControlFlow::Continue(())
    })?;
    failure.map_or(Ok(lines), |error| Err(objects::solve_error(py, error, None)))
}
