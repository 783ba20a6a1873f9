//! Gathers the ways that threads find, so that the result does not depend on how many threads there are.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::{Iteration, Way};
use crate::Stopped;

/// The ways that the tasks of an iteration have found. It keeps those that one thread would have found first.
pub(super) struct Haul {
    wanted: usize,
    found: Mutex<Found>,
    /// The tasks up to this one have enough ways between them.
    last_needed: AtomicUsize,
}

#[derive(Default)]
struct Found {
    /// For each sequence of operators, the first task that found it, as its how-manieth, and the rest of the way.
    ways: BTreeMap<Vec<u16>, (usize, usize, Way)>,
    last_task: usize,
    stopped: Option<Stopped>,
}

impl Haul {
    pub fn new(wanted: usize) -> Haul {
        Haul { wanted, found: Mutex::default(), last_needed: AtomicUsize::new(usize::MAX) }
    }

    pub fn can_do_without(&self, task: usize) -> bool {
        task > self.last_needed.load(Relaxed)
    }

    /// Notes whether the work was stopped.
    pub fn goes_on(&self, check: Result<(), Stopped>) -> Result<(), Stopped> {
        check.inspect_err(|&stopped| self.found.lock().unwrap_or_else(PoisonError::into_inner).stopped = Some(stopped))
    }

    pub fn add(&self, mut way: Way, task: usize, number: usize) {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        let (operators, new) = (std::mem::take(&mut way.operators), (task, number, way));
        let kept = found.ways.entry(operators).or_insert_with(|| new.clone());
        *kept = new.min(kept.clone());
        found.last_task = found.last_task.max(task);
        if found.ways.len() >= self.wanted {
            self.last_needed.fetch_min(if self.wanted == 1 { task } else { found.last_task }, Relaxed);
        }
    }

    pub fn finish(self) -> Iteration {
        let Found { ways, stopped, .. } = self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut found: Vec<_> = ways.into_iter().collect();
        found.sort_unstable_by_key(|(_, (task, number, _))| (*task, *number));
        let ways = found.into_iter().take(self.wanted).map(|(operators, (.., way))| Way { operators, ..way });
        let mut ways: Vec<_> = ways.collect();
        ways.sort_unstable();
        Iteration { stopped: stopped.filter(|_| ways.len() < self.wanted), ways }
    }
}
