//! How many positions of a group lie at each distance from solved.
//!
//! Both ways to count are breadth-first searches. [`dense`] keeps bits for every position, and suits a group that
//! fits in memory whole. [`sparse`] lists the positions of the last few distances, and suits the start of any group.

mod coordinate;
mod dense;
mod sparse;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Mutex;

use quarterturn_cube::{Permutation, Subgroup};
use quarterturn_search::{Control, Crew};
use quarterturn_tables::available_memory;

use self::dense::Dense;
use self::sparse::Sparse;
use crate::{Event, Settings};

/// Up to this order the dense search takes seconds. Beyond it, a count to a given depth tries the sparse one first.
const SMALL_ORDER: u128 = 1 << 28;

/// What counts as one step of distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steps {
    /// Any power of a generator. For faces this is the half-turn metric.
    #[default]
    Powers,
    /// A generator or its inverse. For faces this is the quarter-turn metric.
    Generators,
}

/// What [`Engine::census`](crate::Engine::census) is to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusOptions {
    /// What counts as one step.
    pub steps: Steps,
    /// The last distance to count. Without it, the whole group is counted.
    pub depth: Option<usize>,
}

/// The number of positions at each distance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The exact counts, from distance 0.
    pub counts: Vec<u64>,
    /// Whether they cover the whole group, so that the last distance is its diameter.
    pub complete: bool,
    /// Whether the caller cancelled before all that was asked for had been counted.
    pub cancelled: bool,
}

/// Why a census is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The positions would not fit in memory.
    #[error("this census does not fit in {} of memory, which is enough for depth {depth}", crate::figures::size(*allowed))]
    Memory {
        /// The bytes that it may use.
        allowed: u64,
        /// The depth that is expected to fit.
        depth: usize,
    },
    /// The generators and their powers or inverses are too many.
    #[error("these generators give more than {} different steps", Census::MAX_STEPS)]
    TooManySteps,
}

impl Census {
    /// The bytes that a census may use unless [`Settings::with_memory`] says otherwise.
    pub const DEFAULT_MEMORY: u64 = 2_000_000_000;

    /// The most different steps that the generators may give.
    pub const MAX_STEPS: usize = 4096;

    /// The number of positions counted.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Their mean distance.
    pub fn mean(&self) -> f64 {
        let distances = self.counts.iter().enumerate().map(|(distance, &count)| distance as f64 * count as f64);
        distances.sum::<f64>() / self.total() as f64
    }
}

impl Steps {
    /// The different steps, sorted. The inverse of each is among them, and the identity is not.
    fn of(self, group: &Subgroup) -> Vec<Permutation> {
        let mut steps = BTreeSet::new();
        for &generator in group.generators() {
            match self {
                Steps::Powers => steps.extend(generator.powers()),
                Steps::Generators => steps.extend([generator, generator.inverse()]),
            }
        }
        steps.remove(&Permutation::IDENTITY);
        steps.into_iter().collect()
    }
}

/// What is to be counted, and with what.
struct Task<'a> {
    steps: Vec<Permutation>,
    order: u128,
    depth: Option<usize>,
    memory: u64,
    settings: &'a Settings,
}

pub(crate) fn take(group: &Subgroup, options: &CensusOptions, settings: &Settings) -> Result<Census, CensusError> {
    let task = Task::new(group, options, settings)?;
    let dense = || Dense::new(&task).map(|mut dense| task.count(|| Ok(dense.advance())));
    let sparse = || {
        let mut sparse = Sparse::new(&task);
        task.count(|| sparse.advance())
    };
    if task.depth.is_none() || task.order <= SMALL_ORDER {
        dense().unwrap_or_else(sparse)
    } else {
        sparse().or_else(|refusal| dense().unwrap_or(Err(refusal)))
    }
}

impl<'a> Task<'a> {
    fn new(group: &Subgroup, options: &CensusOptions, settings: &'a Settings) -> Result<Task<'a>, CensusError> {
        let steps = options.steps.of(group);
        if steps.len() > Census::MAX_STEPS {
            return Err(CensusError::TooManySteps);
        }
        let memory = settings.memory.unwrap_or(Census::DEFAULT_MEMORY).min(available_memory());
        Ok(Task { steps, order: group.order(), depth: options.depth, memory, settings })
    }

    /// Calls `advance` for the count at each further distance.
    fn count(&self, mut advance: impl FnMut() -> Result<u64, CensusError>) -> Result<Census, CensusError> {
        let mut census = Census { counts: vec![1], complete: self.order == 1, cancelled: false };
        while !census.complete && self.depth.is_none_or(|depth| census.counts.len() <= depth) {
            let (distance, count) = (census.counts.len(), advance()?);
            if self.is_cancelled() {
                return Ok(Census { cancelled: true, ..census });
            }
            census.counts.push(count);
            let total = u128::from(census.total());
            assert!(count > 0 && total <= self.order, "the census {census:?} contradicts the order {}", self.order);
            census.complete = total == self.order;
            (self.settings.events)(Event::Counted { distance, count });
        }
        Ok(census)
    }

    fn is_cancelled(&self) -> bool {
        self.settings.cancel.is_cancelled()
    }

    /// Shares `jobs` among the threads. After a cancel, the rest are left undone.
    fn share<J>(&self, jobs: impl ExactSizeIterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        let (Settings { cancel, threads, simd, .. }, count) = (self.settings, jobs.len());
        let (crew, jobs) = (&Crew::new(count.clamp(1, *threads) - 1), Mutex::new(jobs));
        let next = || jobs.lock().expect("no holder panics").next().expect("there are this many");
        _ = Control { cancel, deadline: None, crew, simd: *simd }.for_each(count, || (), |(), _| work(next()));
    }
}
