//! Tomas Rokicki's `twophase` from cube20src, on one thread.
//!
//! It reports only a total, which includes loading and checking its tables. So a block of cubes is sent at once, which
//! never leaves it waiting for the pipe, and a cube's time is the gap between its answer and the one before.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use quarterturn::{Cube, Face, Format, Move, Palette, Sequence};

use super::Process;
use crate::race::{Answer, Side, Solver};

struct Cube20src(Process);

pub fn to_length(program: &Path, max_length: usize) -> Result<Side> {
    Side::new("cube20src", Cube20src(Process::start(program, &format!("-t 1 -s {max_length}"))?))
}

impl Solver for Cube20src {
    fn solve(&mut self, cubes: &[Cube]) -> Result<Vec<Answer>> {
        let block: Vec<_> = cubes.iter().map(|cube| Format::Reid.write(cube, &Palette::STANDARD)).collect();
        let mut previous = Instant::now();
        self.0.send(&block.join("\n"))?;
        let answer = |cube| {
            self.0.receive_until("Solution ")?;
            let (line, now) = (self.0.receive()?, Instant::now());
            let seconds = (now - previous).as_secs_f64();
            previous = now;
            let moves = parse(&line).with_context(|| format!("expected moves for {cube}, not {line:?}"))?;
            Ok(Answer { seconds, moves, lookups: 0 })
        };
        cubes.iter().map(answer).collect()
    }
}

/// It prints the moves that make the cube, each as a face and a number of quarter turns.
fn parse(line: &str) -> Option<Sequence> {
    let turn = |pair: &[u8]| match *pair {
        [face, quarters @ b'1'..=b'3'] => Move::new(Face::from_letter(face.into())?, (quarters - b'0').into()),
        _ => None,
    };
    Some(line.as_bytes().chunks(2).map(turn).collect::<Option<Sequence>>()?.inverse())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scramble_is_inverted() {
        assert_eq!(parse("F1U2R3").unwrap().to_string(), "R U2 F'");
        for line in ["F1U", "F4", "X1"] {
            assert_eq!(parse(line), None, "{line}");
        }
    }
}
