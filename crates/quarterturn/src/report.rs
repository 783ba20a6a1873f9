//! What a caller gets back: solutions, errors, and news of work under way.

use std::path::PathBuf;
use std::time::Duration;

use quarterturn_cube::{Algorithm, Colour, Sequence, Size, Symmetry, counted};
use quarterturn_methods::Lesson;

use crate::figures::size;
use crate::{GaveUp, MoveSet, OptionsError, Work};

/// A solution that has been replayed on its cube.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves, with neighbouring turns merged.
    pub moves: Sequence,
    /// Their length in the metric asked for.
    pub length: usize,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// No solution is shorter than this. It equals `length` when `optimal` is true.
    pub lower_bound: usize,
    /// The solutions that [`Options::solutions`](crate::Options::solutions) asked for, shortest first, or with
    /// [`Options::costs`](crate::Options::costs) quickest first; otherwise empty.
    pub solutions: Vec<Sequence>,
    /// How long the moves take to make, by [`Options::costs`](crate::Options::costs).
    pub execution: Option<Duration>,
    /// With a goal or a small set of moves: `moves` in detail, or each of `solutions` if there are any. Otherwise empty.
    pub routes: Vec<Route>,
    /// The same solve in explained steps, if the method is a human one.
    pub lesson: Option<Box<Lesson>>,
    /// The nodes and memory that it took, if the method is a [`Textbook`](crate::Textbook) search.
    pub work: Option<Box<Work>>,
    /// Why the search ended before it had done all that was asked, if it did.
    pub stopped: Option<Stop>,
    /// The time spent searching, without loading or building tables.
    pub elapsed: Duration,
    /// Reads of the main pruning table.
    pub lookups: u64,
}

impl Solution {
    /// The moves as they are to be made: with the slices and wide turns of [`Options::moves`](crate::Options::moves).
    pub fn turns(&self) -> Algorithm {
        let faces = || self.moves.iter().copied().collect();
        self.routes.first().map_or_else(faces, |route| route.turns.clone())
    }
}

/// A solution for a goal or within a set of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The turns, all of them from the set.
    pub turns: Algorithm,
    /// The same as face turns, each named by the centre that it turns.
    pub moves: Sequence,
    /// The length of `turns` in the metric asked for.
    pub length: usize,
    /// The colour that the goal is done on, if it has one.
    pub colour: Option<Colour>,
    /// Which slot, corner, edge or axis it takes, if it has a choice: face letters of the cube as it was given.
    pub slot: Option<String>,
    /// The rotation that takes the goal from where it is written to where it is done.
    pub placement: Symmetry,
    /// The rotation that the turns then give it in space.
    pub grip: Symmetry,
}

/// What cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time or the limit on listed solutions ran out.
    LimitReached,
    /// The caller cancelled it.
    Cancelled,
}

/// Why there is no solution to return. With all six faces, every [`Cube`](crate::Cube) can be solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The options do not go together.
    #[error(transparent)]
    Options(#[from] OptionsError),
    /// The options do not suit this cube, though they may suit another.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// It is proven that the allowed moves cannot do it.
    #[error("the moves {moves} cannot {reason}")]
    OutOfReach {
        /// The moves allowed.
        moves: MoveSet,
        /// What they cannot do, and why.
        reason: String,
    },
    /// It is proven that every solution is longer than was allowed.
    #[error("no solution has {} or fewer", counted(*max_length, "move"))]
    NoneWithinLength {
        /// The greatest length allowed.
        max_length: usize,
        /// What the proof took, if the method is a [`Textbook`](crate::Textbook) search.
        work: Option<Box<Work>>,
    },
    /// The time ran out before a short enough solution was found.
    #[error("gave up before finding a short enough solution; none has fewer than {}", counted(*lower_bound, "move"))]
    LimitReached {
        /// No solution is shorter than this.
        lower_bound: usize,
    },
    /// A [`Textbook`](crate::Textbook) search ran out of time or memory.
    #[error(transparent)]
    GaveUp(Box<GaveUp>),
    /// The caller cancelled before a short enough solution was found.
    #[error("interrupted")]
    Cancelled,
    /// Not even the smallest table for this method fits in the memory allowed.
    #[error("this search needs {} for its tables, which is more than the {} allowed", size(*needed), size(*allowed))]
    MemoryTooSmall {
        /// The size of the smallest table.
        needed: u64,
        /// The memory that the caller allowed.
        allowed: u64,
    },
    /// The system refused memory or a file.
    #[error(transparent)]
    System(#[from] std::io::Error),
}

impl SolveError {
    /// What a [`Textbook`](crate::Textbook) search had done when it reached a limit.
    pub fn work(&self) -> Option<&Work> {
        match self {
            SolveError::NoneWithinLength { work, .. } => work.as_deref(),
            SolveError::GaveUp(gave_up) => Some(&gave_up.work),
            _ => None,
        }
    }

    /// The stable name of this kind of error, for scripts.
    pub fn code(&self) -> &'static str {
        match self {
            SolveError::Options(_) | SolveError::MemoryTooSmall { .. } => "wrong-usage",
            SolveError::Mismatch(_) => "unsuited-cube",
            SolveError::OutOfReach { .. } => "outside-move-set",
            SolveError::NoneWithinLength { .. } => "none-within-length",
            SolveError::LimitReached { .. } | SolveError::GaveUp(_) => "limit-reached",
            SolveError::Cancelled => "interrupted",
            SolveError::System(_) => "system-failure",
        }
    }
}

/// Why options do not suit a cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum Mismatch {
    #[error("{option} is for the 3x3x3, and this is a {size}; leave it out to get a shortest solution")]
    Option { size: Size, option: String },
    #[error("{0} cannot set the centres of a picture cube; the two-phase, optimal and human methods can")]
    Centres(String),
    #[error("the cube is a {cube} and the target is a {target}")]
    TargetSize { cube: Size, target: Size },
    #[error("the target has its colours in another scheme than the cube, so no moves lead there")]
    TargetColours,
    #[error("the target's pieces cannot be reached with every centre right; put centres=... after the target")]
    TargetCentres,
    #[error("the target says how its centres are turned, and the cube does not; give the cube's too")]
    CubeCentres,
}

/// News of work under way, for a front end to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A table is about to be built.
    BuildStarted {
        /// Its name.
        name: String,
        /// Its size.
        bytes: u64,
        /// The file that will hold it, if there is a cache folder.
        path: Option<PathBuf>,
    },
    /// The table being built is this far along, from 0 to 1.
    BuildProgress(f64),
    /// The build is over.
    BuildFinished,
    /// Something that the user should know and that does not stop the work, such as a table that could not be saved.
    Remark(String),
    /// A census has finished a distance.
    Counted {
        /// The distance.
        distance: usize,
        /// The number of positions there.
        count: u64,
    },
    /// A textbook or goal search of one cube has ruled out all shorter solutions, and starts on this length.
    Searching {
        /// The length.
        length: usize,
        /// The nodes generated so far.
        nodes: u64,
    },
    /// A comparison has got this far.
    Compared {
        /// The solves that are over, of all its methods together.
        done: usize,
        /// The solves that it has in all.
        total: usize,
    },
    /// An optimal search of one cube has a better solution or a better bound.
    Bounds {
        /// The shortest solution so far.
        best: Sequence,
        /// Its length.
        length: usize,
        /// No solution is shorter than this.
        lower_bound: usize,
    },
}

impl Event {
    /// A table smaller than this is built in a blink, so its [`Event::BuildStarted`] is not worth a line of its own.
    pub const SMALL_TABLE_BYTES: u64 = 20_000_000;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_move_and_small_sizes_are_worded_as_such() {
        assert!(SolveError::LimitReached { lower_bound: 1 }.to_string().ends_with("fewer than 1 move"));
        let too_small = SolveError::MemoryTooSmall { needed: 10_100_000, allowed: 500_000 }.to_string();
        assert!(too_small.contains("10.1 MB") && too_small.contains("500.0 kB"), "{too_small}");
    }
}
