//! What a caller asks for.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use quarterturn_cube::Metric;

/// A way to solve a cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Kociemba's algorithm: a short solution at once.
    #[default]
    TwoPhase,
    /// A solution that is proven to be the shortest.
    Optimal,
}

impl Method {
    /// Every method.
    pub const ALL: &[Method] = &[Method::TwoPhase, Method::Optimal];

    /// The name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Method::TwoPhase => "two-phase",
            Method::Optimal => "optimal",
        }
    }

    /// The metrics that this method can search in.
    pub const fn metrics(self) -> &'static [Metric] {
        match self {
            Method::TwoPhase => &[Metric::Htm],
            Method::Optimal => &[Metric::Htm, Metric::Qtm],
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How many solutions to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// At most this many of those that [`Solutions::All`] would list, shortest first.
    UpTo(NonZeroUsize),
    /// Every shortest solution; with a greatest length, every solution up to that length.
    All,
}

impl Solutions {
    /// A listing ends after this many solutions, with [`Stop::LimitReached`](crate::Stop::LimitReached).
    pub const LIMIT: usize = 1_000_000;
}

/// How to solve a cube. The default asks for a two-phase solution of at most 20 moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The method.
    pub method: Method,
    /// What counts as one move.
    pub metric: Metric,
    /// Search until a solution this short is found, past the default effort, and return none that is longer.
    pub max_length: Option<usize>,
    /// Two-phase keeps improving for this long. The optimal method gives up after it. Building tables is not counted.
    pub time: Option<Duration>,
    /// List several solutions in [`Solution::solutions`](crate::Solution::solutions).
    pub solutions: Option<Solutions>,
}

impl Options {
    /// The defaults, with this method.
    pub fn new(method: Method) -> Options {
        Options { method, ..Options::default() }
    }

    /// Sets [`Options::metric`].
    pub fn with_metric(self, metric: Metric) -> Options {
        Options { metric, ..self }
    }

    /// Sets [`Options::max_length`].
    pub fn with_max_length(self, max_length: usize) -> Options {
        Options { max_length: Some(max_length), ..self }
    }

    /// Sets [`Options::time`].
    pub fn with_time(self, time: Duration) -> Options {
        Options { time: Some(time), ..self }
    }

    /// Sets [`Options::solutions`].
    pub fn with_solutions(self, solutions: Solutions) -> Options {
        Options { solutions: Some(solutions), ..self }
    }

    /// Checks that the options go together. Solving does this too.
    pub fn validate(&self) -> Result<(), OptionsError> {
        if !self.method.metrics().contains(&self.metric) {
            Err(OptionsError::Metric { method: self.method, metric: self.metric })
        } else if self.solutions.is_some() && self.method != Method::Optimal {
            Err(OptionsError::Solutions { method: self.method })
        } else {
            Ok(())
        }
    }
}

/// Options that do not go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// The method cannot search in this metric.
    #[error("the {method} method cannot search in {metric}; it takes {}", metric_names(*method))]
    Metric {
        /// The method asked for.
        method: Method,
        /// The metric asked for.
        metric: Metric,
    },
    /// The method finds one solution only.
    #[error("the {method} method finds one solution; the optimal method lists several")]
    Solutions {
        /// The method asked for.
        method: Method,
    },
}

fn metric_names(method: Method) -> String {
    method.metrics().iter().map(|metric| metric.name()).collect::<Vec<_>>().join(" or ")
}
