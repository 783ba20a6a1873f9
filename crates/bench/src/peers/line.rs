//! Any program that speaks the [line protocol](crate#the-line-protocol).

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use quarterturn::Cube;

use super::Process;
use crate::race::{Answer, Side, Solver};

struct LinePeer(Process);

pub fn side(name: &str, program: &Path, max_length: usize, threads: NonZeroUsize) -> Result<Side> {
    Side::new(name, LinePeer(Process::start(program, &format!("{max_length} {threads}"))?))
}

impl Solver for LinePeer {
    fn solve(&mut self, cubes: &[Cube]) -> Result<Vec<Answer>> {
        let answer = |cube: &Cube| {
            self.0.send(&cube.to_string())?;
            let line = self.0.receive()?;
            parse(&line).with_context(|| format!("expected seconds and moves for {cube}, not {line:?}"))
        };
        cubes.iter().map(answer).collect()
    }
}

fn parse(line: &str) -> Option<Answer> {
    let (seconds, moves) = line.split_once(' ').unwrap_or((line, ""));
    let seconds = seconds.parse().ok().filter(|seconds| (0.0..f64::INFINITY).contains(seconds))?;
    Some(Answer { seconds, moves: moves.parse().ok()?, lookups: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_then_moves() {
        let answer = parse("0.25 R  U2 F' ").unwrap();
        assert_eq!((answer.seconds, answer.moves.to_string().as_str()), (0.25, "R U2 F'"));
        assert!(parse("0.001").unwrap().moves.is_empty());
        for line in ["", "R U", "NaN R", "-1 R", "0.5 Error 7"] {
            assert_eq!(parse(line), None, "{line}");
        }
    }
}
