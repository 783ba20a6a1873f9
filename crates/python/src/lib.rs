//! `quarterturn._native`: what the Python package in `../python` calls. Its public functions and their docstrings are
//! there.
//!
//! - `cube` is the class `Cube`. `given` turns Python's values into cubes and moves, `request` its keywords into
//!   options, and `objects` turns records and errors into Python's objects.
//! - `engines` keeps the process's tables, and `watch` attends to Ctrl-C and progress while a search runs.
//! - `solve`, `batch`, `examine`, `picture`, `scan` and `arrays` are the functions.

mod arrays;
mod batch;
mod cube;
mod engines;
mod examine;
mod given;
mod objects;
mod picture;
mod request;
mod scan;
mod solve;
mod watch;

use pyo3::prelude::*;

// `engines` relies on the interpreter lock to be safe across a fork.
#[pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;
    use pyo3::types::PyTuple;
    use quarterturn::{Method, Move};

    #[pymodule_export]
    use crate::arrays::{
        cubes_of, random_moves, random_states, solvable_states, solve_states, sources, states_of, turn_states,
    };
    #[pymodule_export]
    use crate::batch::{columns, solve_many, solve_to_json};
    #[pymodule_export]
    use crate::cube::Cube;
    #[pymodule_export]
    use crate::engines::{after_fork, cache_folder, release_tables};
    #[pymodule_export]
    use crate::examine::{analyze, check};
    #[pymodule_export]
    use crate::picture::draw;
    #[pymodule_export]
    use crate::scan::scan;
    #[pymodule_export]
    use crate::solve::{build_tables, scrambles, solve};

    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| quarterturn_cli::run(words))
    }

    #[pymodule_init]
    fn add_constants(module: &Bound<PyModule>) -> PyResult<()> {
        let py = module.py();
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("METHODS", PyTuple::new(py, Method::ALL.iter().map(|method| method.name()))?)?;
        module.add("MOVES", PyTuple::new(py, Move::ALL.map(|turn| turn.to_string()))?)
    }
}
