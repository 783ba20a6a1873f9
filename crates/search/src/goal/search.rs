//! The search for one cube: an iteration for each cost, over all targets, and a detour if the caller wants one.

use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use quarterturn_cube::{Permutation, Symmetry};

use super::bounds::{Bounds, Meter, Positions};
use super::detour::Detour;
use super::haul::Haul;
use super::solver::Target;
use super::{Fetch, Solver, TableSize};
use crate::{Control, Stopped};

/// An iteration that is foreseen to take this many lookups is shared between threads.
const WORTH_SHARING: u64 = 200_000;

/// A way to one of a solver's goals.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    /// Its cost.
    pub cost: usize,
    /// Which of the masks it reaches.
    pub mask: usize,
    /// The operators, by their places in the list. Neighbours about one axis are in the order of that list.
    pub operators: Vec<u16>,
    /// How they turn the centres. The mask holds once that is undone.
    pub grip: Symmetry,
}

/// What one iteration found.
#[derive(Debug)]
pub struct Iteration {
    /// The ways, all different. They are the same on any number of threads and with any tables.
    pub ways: Vec<Way>,
    /// Why it was cut short, if it was.
    pub stopped: Option<Stopped>,
}

/// The search for one cube.
pub struct Search<'a> {
    solver: &'a Solver,
    state: Permutation,
    /// The targets that are not known to be out of reach.
    open: Vec<&'a Target>,
    starts: Vec<Start<'a>>,
    detour: Option<(&'a Target, &'a Detour, Permutation)>,
    /// The lookups of the last two iterations.
    recent: [u64; 2],
    lookups: u64,
}

struct Start<'a> {
    target: &'a Target,
    bounds: &'a Bounds,
    positions: Positions,
    cost: u16,
}

impl<'a> Search<'a> {
    /// A search from `state`, unless it is proven that no goal can be reached. This needs no tables.
    pub fn new(solver: &'a Solver, state: Permutation) -> Option<Search<'a>> {
        let is_open = |target: &&Target| {
            solver.reaches_all || !matches!(solver.problem(target).reach().finish(&target.view(&state)), Ok(None))
        };
        let open: Vec<_> = solver.targets.iter().filter(is_open).collect();
        let search = Search { solver, state, open, starts: Vec::new(), detour: None, recent: [0; 2], lookups: 0 };
        (!search.open.is_empty()).then_some(search)
    }

    /// Takes tables of at least this size from now on. It returns a cost that no way is below, or `None` if the tables
    /// show that there is no way.
    pub fn load<E>(&mut self, size: TableSize, fetch: Fetch<E>) -> Result<Option<usize>, E> {
        let mut starts = Vec::with_capacity(self.open.len());
        for &target in &self.open {
            let bounds = self.solver.problem(target).bounds(size, fetch)?;
            let start = |positions| Start { target, bounds, cost: bounds.cost(&positions), positions };
            starts.extend(bounds.locate(&target.view(&self.state)).map(start));
        }
        self.starts = starts;
        Ok(self.starts.iter().map(|start| start.cost.into()).min())
    }

    /// The lookups so far.
    pub fn lookups(&self) -> u64 {
        self.lookups
    }

    /// About how many lookups the next iteration will take.
    pub fn forecast(&self) -> u64 {
        self.recent[0].max(self.recent[1]).saturating_mul(self.solver.branching)
    }

    /// Looks for up to `wanted` ways that cost exactly `cost`.
    pub fn iterate(&mut self, cost: usize, wanted: usize, control: &Control) -> Iteration {
        let operators = &self.solver.problem(self.open[0]).operators;
        let is_shared = self.forecast() >= WORTH_SHARING && operators.iter().all(|it| usize::from(it.cost) < cost);
        // A task is a target or, if the work is shared, a target and the first two operators.
        let branches = if is_shared { operators.len().pow(2) } else { 1 };
        let (haul, lookups) = (Haul::new(wanted), AtomicU64::new(0));
        let run = |task: usize| {
            let start = &self.starts[task / branches];
            if usize::from(start.cost) > cost || haul.can_do_without(task) {
                return;
            }
            let should_end = |_| haul.can_do_without(task) || haul.goes_on(control.check()).is_err();
            let meter = Meter::new(&should_end);
            let prefix = [task % branches / operators.len(), task % operators.len()].map(|operator| operator as u8);
            let (mut guide, mut count) = (start.bounds.guide(&meter), 0);
            guide.prefix = if is_shared { &prefix } else { &[] };
            _ = guide.ways(&start.positions, cost as u16, None, |way| {
                haul.add(self.way(start.target, way), task, count);
                count += 1;
                if count < wanted { Continue(()) } else { Break(()) }
            });
            lookups.fetch_add(meter.lookups(), Relaxed);
        };
        let tasks = self.starts.len() * branches;
        match is_shared {
            true => _ = haul.goes_on(control.for_each(tasks, || (), |(), task| run(task))),
            false => (0..tasks).for_each(run),
        }
        self.recent = [self.recent[1], lookups.into_inner()];
        self.lookups += self.recent[1];
        haul.finish()
    }

    /// Gets the tables for [`Search::detour`].
    pub fn load_detour<E>(&mut self, fetch: Fetch<E>) -> Result<(), E> {
        if self.detour.is_some() {
            return Ok(());
        }
        let mut nearest: Vec<_> = self.starts.iter().collect();
        nearest.sort_by_key(|start| start.cost);
        for &Start { target, .. } in nearest {
            let (problem, state) = (self.solver.problem(target), target.view(&self.state));
            if let Ok(Some(finished)) = problem.reach().finish(&state) {
                // This looks the same to the goal, and the operators can solve all of it.
                self.detour = Some((target, problem.detour(fetch)?, finished.inverse() * state));
                break;
            }
        }
        Ok(())
    }

    /// Looks for a way that costs less than `to_beat` and need not be the cheapest. It improves on it for about this
    /// many `lookups`, or until the deadline. A first way is awaited until the deadline of `patience`, if that is given.
    pub fn detour(
        &mut self,
        to_beat: usize,
        lookups: u64,
        control: &Control,
        patience: Option<&Control>,
    ) -> Option<Way> {
        let ((target, detour, state), best) = (self.detour?, RefCell::new(None));
        let should_end = |spent| match patience.filter(|_| best.borrow().is_none()) {
            Some(patience) => patience.check().is_err(),
            None => spent >= lookups || control.check().is_err(),
        };
        let (meter, to_beat) = (Meter::new(&should_end), to_beat.min(Solver::MAX_COST) as u16);
        detour
            .search(&self.solver.problem(target).operators, &state, to_beat, &meter, |way| _ = best.replace(Some(way)));
        self.lookups += meter.lookups();
        best.take().map(|way| self.way(target, &way))
    }

    /// A way in the caller's terms.
    fn way(&self, target: &Target, way: &[u16]) -> Way {
        let own = |&number: &u16| &self.solver.problem(target).operators[usize::from(number)];
        let mut operators = Vec::with_capacity(way.len());
        for run in way.chunk_by(|a, b| own(a).layers.map(|it| it.0) == own(b).layers.map(|it| it.0)) {
            let first = operators.len();
            operators.extend(run.iter().map(|&number| target.operators[usize::from(number)]));
            operators[first..].sort_unstable();
        }
        Way {
            cost: way.iter().map(|it| usize::from(own(it).cost)).sum(),
            mask: target.mask,
            operators,
            grip: target.grip,
        }
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.solver.lookups.fetch_add(self.lookups, Relaxed);
    }
}
