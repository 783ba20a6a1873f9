//! Cubes as rows of 54 bytes and moves as rows of signed bytes, for `arrays.py`, which has checked their values.
//!
//! Arrays cross as `bytes` and come back as `bytearray`, so the module needs neither NumPy nor a particular version of it.

use std::ops::ControlFlow;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use quarterturn::record::{Record, Unsolved};
use quarterturn::rows::Row;
use quarterturn::{
    Hints, Layout, Move, OptionsError, Parentheses, Permutation, Scrambles, Sequence, Size, Stickers, random_cubes,
};
use serde_json::Value;

use crate::cube::Cube;
use crate::request::Request;
use crate::{batch, given, objects};

type State = [u8; 54];
type Bytes<'py> = Bound<'py, PyByteArray>;

/// -1 as a byte.
const NO_MOVE: u8 = u8::MAX;

/// Long loops let other threads run for this many bytes, and then look for Ctrl-C.
const BYTES_AT_ONCE: usize = 1 << 20;

/// `count` rows of `width` bytes, each of which `write` fills, given its number.
fn rows(py: Python, count: usize, width: usize, mut write: impl FnMut(usize, &mut [u8]) + Send) -> PyResult<Bytes> {
    let size = count.checked_mul(width).filter(|&size| isize::try_from(size).is_ok());
    PyByteArray::new_with(py, size.ok_or_else(|| PyMemoryError::new_err("no array is that large"))?, |bytes| {
        let mut rows = bytes.chunks_exact_mut(width.max(1)).enumerate();
        while rows.len() > 0 {
            let part = rows.by_ref().take(BYTES_AT_ONCE.div_ceil(width.max(size_of::<State>())));
            py.detach(|| part.for_each(|(index, row)| write(index, row)));
            py.check_signals()?;
        }
        Ok(())
    })
}

fn state_of(cube: &quarterturn::Cube) -> State {
    cube.stickers().0.map(|face| face.index() as u8)
}

/// The cube whose colours are numbered in this way, if it can be solved.
fn cube_of(state: &State) -> Option<quarterturn::Cube> {
    Stickers::of_numbers(state).cube()
}

/// The state as the reader sees it, which is slower than [`cube_of`] when it has to find repairs.
fn row_of(state: &State) -> Row {
    Row::new(1, state.iter().map(|&colour| char::from(b'0' + colour)).collect(), Some(Layout::URFDLB))
}

fn read(py: Python, state: &State, index: usize) -> PyResult<quarterturn::Reading> {
    given::cube_in(py, row_of(state)).map_err(|error| objects::at_index(py, error, index))
}

fn write_moves(moves: &[Move], row: &mut [u8]) {
    row.fill(NO_MOVE);
    row.iter_mut().zip(moves).for_each(|(place, turn)| *place = turn.index() as u8);
}

#[pyfunction]
pub fn random_states(py: Python, count: usize, seed: Option<u64>) -> PyResult<Bytes> {
    let mut cubes = random_cubes(given::seed(seed));
    rows(py, count, 54, |_, row| row.copy_from_slice(&state_of(&cubes.next().expect("they never end"))))
}

#[pyfunction]
pub fn random_moves(py: Python, count: usize, length: usize, seed: Option<u64>) -> PyResult<Bytes> {
    if length > Scrambles::MAX_LENGTH {
        return Err(objects::option_error(py, OptionsError::LongScramble));
    }
    let mut scrambles = quarterturn::random_moves(length, given::seed(seed));
    rows(py, count, length, |_, row| write_moves(&scrambles.next().expect("they never end"), row))
}

#[pyfunction]
pub fn sources(moves: &Bound<PyAny>) -> PyResult<[usize; 54]> {
    Ok(Permutation::from(&given::moves(moves, Parentheses::Group, &Cube::of(quarterturn::Cube::SOLVED).0)?).origins())
}

#[pyfunction]
pub fn turn_states<'py>(py: Python<'py>, states: &[u8], moves: &[u8], width: usize) -> PyResult<Bytes<'py>> {
    let by_move = Move::ALL.map(|turn| Permutation::from(&quarterturn::Cube::from(turn)).origins());
    let states: &[State] = states.as_chunks().0;
    rows(py, states.len(), 54, |index, row| {
        let turns = moves[index * width..][..width].iter().filter(|&&turn| turn != NO_MOVE);
        let turned = |state: State, &turn: &u8| by_move[usize::from(turn)].map(|origin| state[origin]);
        row.copy_from_slice(&turns.fold(states[index], turned));
    })
}

#[pyfunction]
pub fn solvable_states<'py>(py: Python<'py>, states: &[u8]) -> PyResult<Bytes<'py>> {
    let states: &[State] = states.as_chunks().0;
    rows(py, states.len(), 1, |index, row| row[0] = cube_of(&states[index]).is_some().into())
}

#[pyfunction]
pub fn states_of<'py>(cubes: &Bound<'py, PyAny>) -> PyResult<Bytes<'py>> {
    let (py, mut bytes) = (cubes.py(), Vec::new());
    for (index, cube) in given::cubes(cubes)?.enumerate() {
        py.check_signals()?;
        let reading = given::cube(&cube?, Size::Three.into()).map_err(|error| objects::at_index(py, error, index))?;
        bytes.extend(state_of(&reading.cube));
    }
    Ok(PyByteArray::new(py, &bytes))
}

#[pyfunction]
pub fn cubes_of(py: Python, states: &[u8]) -> PyResult<Vec<Cube>> {
    let states = states.as_chunks().0.iter().enumerate();
    states
        .map(|(index, state)| py.check_signals().and(read(py, state, index)).map(|read| Cube::of(read.cube)))
        .collect()
}

/// What is kept of one state's answer.
struct Found {
    moves: Sequence,
    length: i16,
    optimal: bool,
    lower_bound: i16,
}

impl Found {
    fn nothing(lower_bound: Option<i64>) -> Found {
        let lower_bound = lower_bound.unwrap_or(-1) as i16;
        Found { moves: Sequence::default(), length: -1, optimal: false, lower_bound }
    }
}

/// The moves and their width, the lengths, whether each is optimal, and the lower bounds.
#[pyfunction]
pub fn solve_states<'py>(
    states: &[u8],
    errors: &str,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<(Bytes<'py>, usize, Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
    let (py, request, states): (_, _, &[State]) = (keywords.py(), Request::new(keywords)?, states.as_chunks().0);
    let raises = batch::raises(py, errors)?;
    if request.options.solutions.is_some() || request.hints != Hints::default() {
        return Err(objects::option_error(
            py,
            "an array has one solution for each state, which is a plain 3x3x3 in URFDLB order",
        ));
    }
    let cubes: Vec<_> = py.detach(|| states.iter().map(|state| ((), cube_of(state))).collect());
    if let Some(index) = cubes.iter().position(|(_, cube)| raises && cube.is_none()) {
        read(py, &states[index], index)?;
    }
    let mut found = Vec::with_capacity(states.len());
    let failure = batch::run(
        py,
        &request,
        cubes.into_iter(),
        |_, _| (),
        |(), answer| {
            found.push(match answer {
                None => Found::nothing(None),
                Some(Ok(solution)) => Found {
                    length: solution.length as i16,
                    optimal: solution.optimal,
                    lower_bound: solution.lower_bound as i16,
                    moves: solution.moves,
                },
                Some(Err(error)) => {
                    let row = row_of(&states[found.len()]);
                    match row.reading.iter().find_map(|reading| Unsolved::new(reading, &request.options, &error)) {
                        Some(record) if !raises => {
                            Found::nothing(record.to_json().get("lower_bound").and_then(Value::as_i64))
                        }
                        _ => return ControlFlow::Break(error),
                    }
                }
            });
            ControlFlow::Continue(())
        },
    )?;
    let count = found.len();
    if let Some(error) = failure {
        let error = objects::solve_error(py, error, Some((&read(py, &states[count], count)?, &request.options)));
        return Err(objects::at_index(py, error, count));
    }
    let width = found.iter().map(|found| found.moves.len()).max().unwrap_or(0);
    let numbers = |number: fn(&Found) -> i16| {
        rows(py, count, 2, |index, row| row.copy_from_slice(&number(&found[index]).to_ne_bytes()))
    };
    Ok((
        rows(py, count, width, |index, row| write_moves(&found[index].moves, row))?,
        width,
        numbers(|found| found.length)?,
        rows(py, count, 1, |index, row| row[0] = found[index].optimal.into())?,
        numbers(|found| found.lower_bound)?,
    ))
}
