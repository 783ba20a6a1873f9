//! Running solvers in turn on the same cubes, and checking their answers.

use anyhow::{Context, Result, ensure};
use quarterturn::{Cube, Options, Sequence};

/// A block of cubes, and of answers, fits in a pipe, so a peer may be sent all of it before any answer is read.
const LARGEST_BLOCK: usize = 100;

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub seconds: f64,
    pub moves: Sequence,
    /// Zero from a peer.
    pub lookups: u64,
}

pub trait Solver {
    /// One answer for each cube, in order.
    fn solve(&mut self, cubes: &[Cube]) -> Result<Vec<Answer>>;
}

/// A solver that has its tables in memory.
pub struct Side {
    pub name: String,
    solver: Box<dyn Solver>,
}

impl Side {
    /// Solves one easy cube off the clock, which waits for the tables.
    pub fn new(name: impl Into<String>, solver: impl Solver + 'static) -> Result<Side> {
        let mut side = Side { name: name.into(), solver: Box::new(solver) };
        side.solve(&["R U F' D2 L B".parse()?], &Options::default())?;
        Ok(side)
    }

    fn solve(&mut self, cubes: &[Cube], options: &Options) -> Result<Vec<Answer>> {
        let answers = self.solver.solve(cubes).with_context(|| self.name.clone())?;
        for (cube, answer) in cubes.iter().zip(&answers) {
            replay(cube, &answer.moves, options).with_context(|| self.name.clone())?;
        }
        Ok(answers)
    }
}

/// Fails unless `moves` solve `cube` within the length that `options` allow.
pub fn replay(cube: &Cube, moves: &Sequence, options: &Options) -> Result<()> {
    ensure!(cube.after(moves).is_solved(), "{moves} does not solve {cube}");
    let length = options.metric.length(moves);
    ensure!(options.max_length.is_none_or(|allowed| length <= allowed), "{moves} is too long for {cube}");
    Ok(())
}

/// What one side answered, in the order of the cubes.
pub struct Run {
    pub name: String,
    pub answers: Vec<Answer>,
}

/// Gives each block of cubes to every side, with another side going first each time.
pub fn race(sides: &mut [Side], cubes: &[Cube], options: &Options) -> Result<Vec<Run>> {
    let mut runs: Vec<_> = sides.iter().map(|side| Run { name: side.name.clone(), answers: Vec::new() }).collect();
    for (round, block) in cubes.chunks((cubes.len() / 10).clamp(1, LARGEST_BLOCK)).enumerate() {
        for turn in 0..sides.len() {
            let side = (round + turn) % sides.len();
            runs[side].answers.extend(sides[side].solve(block, options)?);
        }
    }
    Ok(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_and_long_answers_are_refused() {
        let (cube, options) = ("R U".parse().unwrap(), Options::default().with_max_length(2));
        let accepted = |moves: &str| replay(&cube, &moves.parse().unwrap(), &options).is_ok();
        assert_eq!(["U' R'", "R' U'", "U' R2 R"].map(accepted), [true, false, false]);
    }
}
