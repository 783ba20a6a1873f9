//! What a caller asks for.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use quarterturn_cube::{Cube, Metric, Palette, Reading, Size, State};
use quarterturn_methods::{BuiltIn, FirstColour, Grips, HumanMethod};
use quarterturn_search::two_phase::Mode;

use crate::{Costs, Goal, MoveSet, Scrambles, Target, Textbook};

/// A cube to solve, and the colours of its centres, which a human method starts from and speaks of.
///
/// A [`Reading`] brings the user's colours. A bare [`Cube`] or [`State`] has white on top and green in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColouredCube {
    /// The state.
    pub state: State,
    /// The colours.
    pub palette: Palette,
}

impl From<Cube> for ColouredCube {
    fn from(cube: Cube) -> ColouredCube {
        State::from(cube).into()
    }
}

impl From<State> for ColouredCube {
    fn from(state: State) -> ColouredCube {
        ColouredCube { state, palette: Palette::STANDARD }
    }
}

impl From<&State> for ColouredCube {
    fn from(state: &State) -> ColouredCube {
        (*state).into()
    }
}

impl From<&Cube> for ColouredCube {
    fn from(cube: &Cube) -> ColouredCube {
        (*cube).into()
    }
}

impl From<&ColouredCube> for ColouredCube {
    fn from(cube: &ColouredCube) -> ColouredCube {
        *cube
    }
}

impl From<&Reading> for ColouredCube {
    fn from(reading: &Reading) -> ColouredCube {
        ColouredCube { state: reading.state(), palette: reading.palette }
    }
}

/// A way to solve a cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Kociemba's algorithm: a short solution at once.
    #[default]
    TwoPhase,
    /// A solution that is proven to be the shortest.
    Optimal,
    /// A classic search. Its solution comes with an account of its [`Work`](crate::Work).
    Textbook(Textbook),
    /// A method that people use. Its solution comes with a [`Lesson`](crate::Lesson).
    Human(BuiltIn),
    /// The human method in [`Options::custom`].
    Custom,
}

impl Method {
    /// Every method that comes with Quarterturn.
    pub const ALL: &[Method] = &{
        const SEARCHES: &[Method] = &[
            Method::TwoPhase,
            Method::Optimal,
            Method::Textbook(Textbook::Bfs),
            Method::Textbook(Textbook::Bidirectional),
            Method::Textbook(Textbook::Iddfs),
            Method::Textbook(Textbook::Manhattan),
            Method::Textbook(Textbook::Korf),
        ];
        let (mut all, mut index) = ([Method::Custom; SEARCHES.len() + BuiltIn::ALL.len()], 0);
        while index < all.len() {
            all[index] = match index.checked_sub(SEARCHES.len()) {
                Some(human) => Method::Human(BuiltIn::ALL[human]),
                None => SEARCHES[index],
            };
            index += 1;
        }
        all
    };

    /// Whether it solves in stages that it explains.
    pub const fn is_human(self) -> bool {
        matches!(self, Method::Human(_) | Method::Custom)
    }

    /// Whether it is `iddfs`, `manhattan` or `korf`.
    pub(crate) const fn is_depth_first_textbook(self) -> bool {
        matches!(self, Method::Textbook(search) if !search.is_breadth_first())
    }

    /// The name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Method::TwoPhase => "two-phase",
            Method::Optimal => "optimal",
            Method::Textbook(search) => search.name(),
            Method::Human(method) => method.name(),
            Method::Custom => "custom",
        }
    }

    /// Whether it can solve a cube of this size.
    pub fn takes(self, size: Size) -> bool {
        size.has_middle() || matches!(self, Method::TwoPhase | Method::Optimal)
    }

    /// The metrics that this method can search in.
    pub const fn metrics(self) -> &'static [Metric] {
        match self {
            Method::Optimal | Method::Textbook(_) => &[Metric::Htm, Metric::Qtm],
            Method::TwoPhase | Method::Human(_) | Method::Custom => &Metric::ALL,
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
    /// At most this many of those that [`Solutions::All`] would list, shortest first. The two-phase method
    /// lists the shortest that it meets.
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
    /// The turns that a solution may use.
    pub moves: MoveSet,
    /// What is to be done, in place of solving the whole cube.
    pub goal: Option<Goal>,
    /// Search until a solution this short is found, past the default effort, and return none that is longer.
    pub max_length: Option<usize>,
    /// Two-phase and the human methods keep improving for this long. The optimal and textbook methods give up
    /// after it. Building tables is not counted.
    pub time: Option<Duration>,
    /// List several solutions in [`Solution::solutions`](crate::Solution::solutions).
    pub solutions: Option<Solutions>,
    /// A robot's times. The quickest of the solutions is picked, and [`Solution::execution`](crate::Solution::execution)
    /// says how long it takes. The two-phase method finds several to pick from even if none are to be listed.
    pub costs: Option<Costs>,
    /// The state to reach, in place of the solved one.
    pub to: Option<Target>,
    /// Makes a depth-first [`Textbook`] search try every move after every move, even `R'` after `R`.
    pub redundant_moves: bool,
    /// The colour that a human method starts on, or that a goal is done on.
    pub first_colour: FirstColour,
    /// How the steps of a human method are written in its [`record`](crate::record).
    pub grips: Grips,
    /// The method that [`Method::Custom`] stands for.
    pub custom: Option<HumanMethod>,
}

impl Options {
    /// With a goal or a small set of moves, the proof gives up after this long unless a time or a greatest length is set.
    pub const DEFAULT_GOAL_TIME: Duration = Duration::from_secs(10);

    /// The defaults, with this method.
    pub fn new(method: Method) -> Options {
        Options { method, ..Options::default() }
    }

    /// The defaults, with a human method of the caller's own.
    pub fn custom(method: HumanMethod) -> Options {
        Options { custom: Some(method), ..Options::new(Method::Custom) }
    }

    /// The name of the method, which a custom one takes from its file.
    pub fn method_name(&self) -> &str {
        self.custom.as_ref().map_or(self.method.name(), HumanMethod::name)
    }

    /// Sets [`Options::first_colour`].
    pub fn with_first_colour(self, first_colour: FirstColour) -> Options {
        Options { first_colour, ..self }
    }

    /// Sets [`Options::metric`].
    pub fn with_metric(self, metric: Metric) -> Options {
        Options { metric, ..self }
    }

    /// Sets [`Options::moves`].
    pub fn with_moves(self, moves: MoveSet) -> Options {
        Options { moves, ..self }
    }

    /// Sets [`Options::goal`].
    pub fn with_goal(self, goal: Goal) -> Options {
        Options { goal: Some(goal), ..self }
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

    /// Sets [`Options::costs`].
    pub fn with_costs(self, costs: Costs) -> Options {
        Options { costs: Some(costs), ..self }
    }

    /// Sets [`Options::to`].
    pub fn with_target(self, target: Target) -> Options {
        Options { to: Some(target), ..self }
    }

    pub(crate) fn mode(&self) -> Mode {
        Mode { metric: self.metric, five_faces: self.moves.missing_face().is_some() }
    }

    /// Whether the goal search takes the request, which looks for a shortest solution in any metric.
    pub fn needs_goal_search(&self) -> bool {
        let is_for_two_phase = self.method == Method::TwoPhase && self.moves.missing_face().is_some();
        self.goal.is_some() || self.moves != MoveSet::ALL_FACES && !is_for_two_phase
    }

    /// Whether the two-phase search itself takes a cube of this size. It hands a 2×2×2, a goal or a small set of moves
    /// to a search that proves.
    pub fn runs_two_phase(&self, size: Size) -> bool {
        self.method == Method::TwoPhase && size == Size::Three && !self.needs_goal_search()
    }

    /// Whether [`Options::first_colour`] means anything.
    pub(crate) fn has_colour(&self) -> bool {
        self.method.is_human() || self.goal.is_some()
    }

    /// Checks that the options go together. Solving does this too.
    pub fn validate(&self) -> Result<(), OptionsError> {
        let aims = self.needs_goal_search();
        if aims && !matches!(self.method, Method::TwoPhase | Method::Optimal) {
            Err(OptionsError::Goal { method: self.method })
        } else if !aims && !self.method.metrics().contains(&self.metric) {
            Err(OptionsError::Metric { method: self.method, metric: self.metric })
        } else if self.solutions.is_some()
            && !matches!(self.method, Method::TwoPhase | Method::Optimal)
            && !self.method.is_depth_first_textbook()
        {
            Err(OptionsError::Solutions { method: self.method })
        } else if self.redundant_moves && !self.method.is_depth_first_textbook() {
            Err(OptionsError::RedundantMoves { method: self.method })
        } else if self.max_length.is_some() && self.method.is_human() {
            Err(OptionsError::MaxLength { method: self.method })
        } else if self.first_colour != FirstColour::Usual && !self.has_colour() {
            Err(OptionsError::FirstColour { method: self.method })
        } else if self.custom.is_some() != (self.method == Method::Custom) {
            Err(OptionsError::Custom)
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
    /// The method always solves the whole cube, with any moves.
    #[error("the {method} method cannot stop at a goal or keep to a set of moves; leave the method out")]
    Goal {
        /// The method asked for.
        method: Method,
    },
    /// Random moves would undo the goal.
    #[error("a scramble cannot have both a goal and a length")]
    ScrambleLength,
    /// A scramble is longer than [`Scrambles::MAX_LENGTH`].
    #[error("a scramble has at most {} moves", Scrambles::MAX_LENGTH)]
    LongScramble,
    /// The method finds one solution only.
    #[error("the {method} method finds one solution; two-phase and optimal list several")]
    Solutions {
        /// The method asked for.
        method: Method,
    },
    /// Only the depth-first textbook searches can try redundant moves.
    #[error("the {method} method always skips redundant moves; iddfs, manhattan and korf can try them")]
    RedundantMoves {
        /// The method asked for.
        method: Method,
    },
    /// [`Solutions::All`] needs a search that proves.
    #[error("the two-phase method cannot list all solutions; give a number, or use the optimal method")]
    AllSolutions,
    /// A human method cannot promise a length.
    #[error("the {method} method cannot keep to a greatest length; give it time to shorten its solve instead")]
    MaxLength {
        /// The method asked for.
        method: Method,
    },
    /// Only a human method or a goal has a colour.
    #[error("the {method} method has no first colour; human methods such as beginner and cfop do, and so does a goal")]
    FirstColour {
        /// The method asked for.
        method: Method,
    },
    /// One of [`Method::Custom`] and [`Options::custom`] is set without the other.
    #[error("a custom method needs both `Method::Custom` and `Options::custom`")]
    Custom,
}

fn metric_names(method: Method) -> String {
    method.metrics().iter().map(|metric| metric.name()).collect::<Vec<_>>().join(" or ")
}
