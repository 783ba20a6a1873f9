//! One aspect of a position as a small number, with a table of what each step does to it.
//!
//! An aspect is chosen by painting a blank cube. With each corner in a colour of its own, the cube shows where the
//! corners are but not how they are twisted. With one sticker of each corner marked, it shows only their twists.

use quarterturn_cube::{Corner, Edge, Face, Facelet, MoveTable, Permutation};

/// Bounds on one coordinate, which keep its table small and quick to make.
const MAX_VALUES: usize = 400_000;
const MAX_ENTRIES: usize = 1 << 23;

/// The colour on each facelet. 0 is blank.
type Pattern = [u8; 54];

/// The patterns that the steps can make of one painted cube, numbered from 0 for the solved one.
pub(super) struct Coordinate {
    pub values: usize,
    /// For each step and each value, the value after that step.
    pub after: Vec<Vec<u32>>,
}

impl Coordinate {
    /// Five coordinates that together tell every position from every other, unless one is too large.
    pub fn all(steps: &[Permutation]) -> Option<Vec<Coordinate>> {
        let (corners, edges) = (Corner::ALL.map(Corner::facelets), Edge::ALL.map(Edge::facelets));
        let patterns = [
            painted(&edges),
            painted(&corners),
            painted(&[corners.map(|facelets| facelets[0])]),
            painted(&[edges.map(|facelets| facelets[0])]),
            painted(&Face::ALL.map(|face| [face.centre()])),
        ];
        patterns.into_iter().map(|solved| Coordinate::new(solved, steps)).collect()
    }

    fn new(solved: Pattern, steps: &[Permutation]) -> Option<Coordinate> {
        let MoveTable { values, next } =
            MoveTable::new(solved, steps, moved, MAX_VALUES.min(MAX_ENTRIES / steps.len().max(1)))?;
        let after = |step: usize| next[step..].iter().step_by(steps.len()).copied().collect();
        Some(Coordinate { values: values.len(), after: (0..steps.len()).map(after).collect() })
    }
}

/// A blank cube with each of these sets of facelets in a colour of its own.
fn painted<const N: usize>(sets: &[[Facelet; N]]) -> Pattern {
    let mut pattern = [0; 54];
    for (set, colour) in sets.iter().zip(1..) {
        set.iter().for_each(|facelet| pattern[facelet.index()] = colour);
    }
    pattern
}

fn moved(pattern: Pattern, step: &Permutation) -> Pattern {
    let mut moved = [0; 54];
    for facelet in Facelet::ALL {
        moved[step.image(facelet).index()] = pattern[facelet.index()];
    }
    moved
}
