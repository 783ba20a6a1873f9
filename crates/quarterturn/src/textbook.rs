//! The textbook searches by name, and their account of the work that they did.

use std::fmt;
use std::time::Duration;

use quarterturn_cube::counted;

use crate::Method;
use crate::figures::{grouped, short_time, size};

/// One of the classic searches. Each finds a shortest solution, if the cube is near enough to solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Textbook {
    /// Breadth-first search with a visited set.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Brute force by iterative deepening.
    Iddfs,
    /// IDA* with the 3D Manhattan distance.
    Manhattan,
    /// IDA* with pattern databases for the corners and for each half of the edges.
    Korf,
}

impl Textbook {
    /// A search gives up after this long, unless [`Options::time`](crate::Options::time) says otherwise.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(5 * 60);

    /// The bytes that visited sets may take, unless [`Settings::with_memory`](crate::Settings::with_memory) says
    /// otherwise.
    pub const DEFAULT_MEMORY: u64 = 2_000_000_000;

    /// The name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Textbook::Bfs => "bfs",
            Textbook::Bidirectional => "bidirectional",
            Textbook::Iddfs => "iddfs",
            Textbook::Manhattan => "manhattan",
            Textbook::Korf => "korf",
        }
    }

    /// Whether it keeps a visited set. If not, it can list solutions and try redundant moves.
    pub const fn is_breadth_first(self) -> bool {
        matches!(self, Textbook::Bfs | Textbook::Bidirectional)
    }

    /// The next method to try on a cube that was too deep for this one.
    pub const fn stronger(self) -> Method {
        match self {
            Textbook::Bfs => Method::Textbook(Textbook::Bidirectional),
            Textbook::Iddfs => Method::Textbook(Textbook::Manhattan),
            Textbook::Bidirectional | Textbook::Manhattan => Method::Textbook(Textbook::Korf),
            Textbook::Korf => Method::Optimal,
        }
    }
}

/// What a textbook search did. It prints as one line of totals, and with `{:#}` after a table of the depths.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The lengths that were searched, in order. Those that the heuristic ruled out at once are left out.
    pub depths: Vec<Depth>,
    /// The most memory that its visited sets or tables took at once.
    pub bytes: u64,
    /// The time that it took, without loading or building tables.
    pub elapsed: Duration,
}

/// The search for solutions of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Depth {
    /// The length.
    pub depth: usize,
    /// The nodes generated: one level for a breadth-first search, and the whole tree so far for a depth-first one.
    pub nodes: u64,
    /// How many of them were new states, if a breadth-first search went on to store them.
    pub stored: Option<u64>,
}

impl Work {
    /// The nodes generated in all.
    pub fn nodes(&self) -> u64 {
        self.depths.iter().map(|depth| depth.nodes).sum()
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() && !self.depths.is_empty() {
            let stored = self.depths[0].stored.map(|_| "new states".to_owned());
            let heading = ("depth".to_owned(), "nodes".to_owned(), stored);
            let row = |row: &Depth| (row.depth.to_string(), grouped(row.nodes), row.stored.map(grouped));
            for (depth, nodes, stored) in [heading].into_iter().chain(self.depths.iter().map(row)) {
                writeln!(f, "{}", format!("{depth:>5} {nodes:>17} {:>14}", stored.unwrap_or_default()).trim_end())?;
            }
        }
        write!(f, "{} nodes in {}", grouped(self.nodes()), short_time(self.elapsed))?;
        match self.bytes {
            0 => write!(f, ", with no tables"),
            bytes => write!(f, ", with {} of memory", size(bytes)),
        }
    }
}

/// A textbook search that reached a limit before it found a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} gave up {limit}; no solution has fewer than {}; {}", search.name(), counted(*lower_bound, "move"), advice(*search))]
#[non_exhaustive]
pub struct GaveUp {
    /// The search. [`Textbook::stronger`] is the one to use instead.
    pub search: Textbook,
    /// What stopped it.
    pub limit: Limit,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// What it had done by then.
    pub work: Work,
}

/// What stops a textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// It has used this time.
    Time(Duration),
    /// It would need this many bytes to go on, which is more than is allowed or free.
    Memory(u64),
    /// It has searched the greatest length that it can.
    Length,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Limit::Time(time) => write!(f, "at its time limit of {}", humantime::format_duration(time)),
            Limit::Memory(needed) => write!(f, "at its memory limit, since one more move would take {}", size(needed)),
            Limit::Length => write!(f, "at the greatest length that it can search"),
        }
    }
}

fn advice(search: Textbook) -> String {
    match search.stronger() {
        Method::Optimal => "use the optimal method".into(),
        stronger => format!("use the {stronger} method to go deeper, or optimal for any cube"),
    }
}
