//! Methods side by side, on the same cubes.
//!
//! ```
//! use quarterturn::compare::{Entrant, Sample};
//! use quarterturn::{Engine, Options, Settings, Size};
//!
//! let entrants = Entrant::list("iddfs, iddfs+redundant-moves", &Options::default())?;
//! let sample = Sample::seeded(Size::Three, 10, 1, Some(4))?;
//! let comparison = Engine::new(Settings::default().with_cache(None)).compare(&sample, &entrants)?;
//! let [skipping, trying] = &comparison.methods[..] else { unreachable!() };
//! assert_eq!(skipping.histogram, trying.histogram);
//! assert!(skipping.nodes < trying.nodes);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Comparison`] prints as a table with bars, draws itself with [`Comparison::chart`], and is a
//! [`Record`](crate::record::Record).

mod chart;
mod entrant;
mod sample;
mod summary;
mod text;

use std::ops::ControlFlow;

pub use entrant::Entrant;
pub use sample::{Origin, Sample};
pub use summary::{Statistics, Summary};

use self::summary::Tally;
use crate::named::NamedError;
use crate::record::Problem;
use crate::{Engine, Event, OptionsError, SolveError, Stop};

/// Progress is reported this many times at most.
const REPORTS: usize = 1000;

/// What [`Engine::compare`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The number of cubes in the sample.
    pub cubes: usize,
    /// Where they came from.
    pub origin: Origin,
    /// One for each entrant that had its turn, in order.
    pub methods: Vec<Summary>,
    /// False if the caller cancelled. The last summary then covers the first cubes only.
    pub complete: bool,
}

/// Why a comparison cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// A method or one of its options is unknown, or has a wrong value.
    #[error("`{entrant}`: {error}")]
    Entrant {
        /// The entrant as it was written.
        entrant: String,
        /// What is wrong with it.
        error: NamedError,
    },
    /// A method does not go with its options.
    #[error(transparent)]
    Options(#[from] OptionsError),
    /// There are no methods, or too many.
    #[error("a comparison takes 1 to {} methods", Entrant::MAX_COUNT)]
    Entrants,
    /// There are no cubes, or too many.
    #[error("a comparison takes 1 to {} cubes", crate::figures::grouped(Sample::MAX_CUBES as u64))]
    Cubes,
    /// The scrambles are too long.
    #[error("a comparison takes scrambles of at most {} moves", Sample::MAX_LENGTH)]
    Length,
}

pub(crate) fn run(
    engine: &Engine,
    sample: &Sample,
    entrants: &[Entrant],
    tell: impl Fn(Event),
) -> Result<Comparison, SolveError> {
    let (cubes, origin) = (sample.cubes.len(), sample.origin);
    let mut comparison = Comparison { cubes, origin, methods: Vec::new(), complete: true };
    let (mut done, total, mut first_refusal) = (0usize, cubes * entrants.len(), None);
    for entrant in entrants {
        let (mut tally, mut fatal) = (Tally::default(), None);
        let rows = sample.cubes.clone().into_iter().map(|cube| ((), Some(cube)));
        engine.solve_each(rows, &entrant.options, |(), result| {
            match result.expect("every row has a cube") {
                Ok(solution) if solution.stopped == Some(Stop::Cancelled) => return ControlFlow::Break(()),
                Ok(solution) => tally.add(&solution, entrant.options.metric),
                Err(error) if Problem::from(&error).is_limit() => tally.failed += 1,
                Err(error @ (SolveError::Mismatch(_) | SolveError::OutOfReach { .. })) => {
                    tally.add_unsuited(&error);
                    first_refusal.get_or_insert(error);
                }
                Err(SolveError::Cancelled) => return ControlFlow::Break(()),
                Err(error) => {
                    fatal = Some(error);
                    return ControlFlow::Break(());
                }
            }
            done += 1;
            if done == total || done.is_multiple_of(total.div_ceil(REPORTS)) {
                tell(Event::Compared { done, total });
            }
            ControlFlow::Continue(())
        });
        fatal.map_or(Ok(()), Err)?;
        let summary = tally.summarise(entrant);
        comparison.complete = summary.solved + summary.failed == cubes;
        comparison.methods.push(summary);
        if !comparison.complete {
            break;
        }
    }
    // If no method can take any cube, it is the request that is wrong.
    let is_void = comparison.methods.iter().map(|method| method.unsuited).sum::<usize>() == total;
    first_refusal.filter(|_| is_void).map_or(Ok(comparison), Err)
}
