//! A lesson as text, in a form that is cheap to hand from one thread to another and to write out.

use std::array;
use std::fmt::{self, Write};
use std::ops::Range;

use crate::Step;

const FIELDS: [&str; 4] = ["name", "stage", "moves", "explanation"];

/// The steps of a lesson as text. It prints as a line for each, with the words in a comment, so that the whole can be
/// read back as moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// The lines, and then the names of their stages.
    text: String,
    lines_end: usize,
    /// Where the text has each of [`FIELDS`] of each step.
    steps: Vec<[Range<usize>; 4]>,
}

impl Script {
    /// The script of these steps.
    pub fn new(steps: &[Step]) -> Script {
        let room = |step: &Step| step.name.len() + step.stage.len() + 4 * step.moves.len() + step.explanation.len() + 8;
        let mut text = String::with_capacity(steps.iter().map(room).sum());
        let add = |text: &mut String, part: &dyn fmt::Display, after: &str| {
            let start = text.len();
            write!(text, "{part}{after}").expect("a string takes any text");
            start..text.len() - after.len()
        };
        let line = |step: &Step| {
            let moves = add(&mut text, &step.moves, " // ");
            [add(&mut text, &step.name, ": "), 0..0, moves, add(&mut text, &step.explanation, "\n")]
        };
        let mut places: Vec<_> = steps.iter().map(line).collect();
        let lines_end = text.len();
        places.iter_mut().zip(steps).for_each(|([_, stage, ..], step)| *stage = add(&mut text, &step.stage, ""));
        Script { text, lines_end, steps: places }
    }

    /// The lines, each with its ending. A solved cube has none.
    pub fn text(&self) -> &str {
        &self.text[..self.lines_end]
    }

    /// For each step, the names and values of those fields of a [`Step`] that are text.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = [(&'static str, &str); 4]> {
        self.steps.iter().map(|places| array::from_fn(|field| (FIELDS[field], &self.text[places[field].clone()])))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
