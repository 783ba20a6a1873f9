//! Runs the schedule's units for one cube, on as many threads as are spare.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use fearless_simd::Simd;
use quarterturn_cube::{Cube, Sequence};

use super::node::View;
use super::phase1::Phase1;
use super::phase2::{COMPLETE_UP_TO, Phase2};
use super::schedule::{OPENING_UNITS, SHORT, Unit};
use super::tables::{SHORT_BALL, Tables};
use crate::control::{Control, Stopped};
use crate::simd::with_simd;

/// Most cubes are solved in less time than it takes to start a thread.
const ALONE: Duration = Duration::from_micros(200);

/// Several times what the opening takes for a random cube.
const OPENING_BUDGET: u64 = 100_000;

/// Batches between looks at the clock.
const STEPS_PER_CHECK: u64 = 32;

/// What [`Search::run`] is to achieve.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Stop at the first solution that is short enough, or give up after about this many more lookups. The result is
    /// the same on any number of threads.
    First {
        /// The budget.
        lookups: u64,
    },
    /// Keep looking for shorter solutions until the control stops it or none can be left.
    Improve,
}

/// What a search has found and proven so far.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The shortest solution found.
    pub best: Option<Sequence>,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// Reads of the tables.
    pub lookups: u64,
}

/// The two-phase search of one cube. It can be run again, to go on where it stopped or with another length.
pub struct Search<'a> {
    tables: Tables<'a>,
    views: [View; View::COUNT],
    outcome: Outcome,
    /// The units before this one hold no solution of `max_length` moves or fewer that is shorter than the best.
    next_unit: u64,
    max_length: usize,
}

impl<'a> Search<'a> {
    /// A search that has not started.
    pub fn new(tables: Tables<'a>, cube: &Cube) -> Self {
        Search { tables, views: View::all(cube), outcome: Outcome::default(), next_unit: 0, max_length: 0 }
    }

    /// What has been found so far.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// What was found.
    pub fn into_outcome(self) -> Outcome {
        self.outcome
    }

    /// Goes on with other tables.
    pub fn switch_to(&mut self, tables: Tables<'a>) {
        self.tables = tables;
    }

    /// The start of every run. It finds a shortest solution if there is one of ten moves or fewer.
    pub fn run_opening(&mut self, max_length: usize, control: &Control) -> Result<(), Stopped> {
        if max_length > self.max_length {
            self.next_unit = 0;
        }
        self.max_length = max_length;
        if self.next_unit > 0 {
            return Ok(());
        }
        self.run_units(OPENING_UNITS, Plan { first_will_do: false, budget: OPENING_BUDGET }, Duration::MAX, control)?;
        let most = usize::from(SHORT).min(self.bound().saturating_sub(1));
        if self.outcome.lower_bound <= most && self.outcome.lower_bound < self.bound() {
            // Close to H there are millions of short ways into it, and it is quicker to meet solved half way.
            let (view, lookups) = (&self.views[0], &mut self.outcome.lookups);
            let moves =
                with_simd!(control.simd, simd => SHORT_BALL.solve(simd, self.tables.short, &view.cube, most, lookups));
            self.outcome.lower_bound = moves.as_ref().map_or(most + 1, Vec::len);
            self.outcome.best = moves.map(|moves| view.solution(moves.into_iter())).or(self.outcome.best.take());
        }
        Ok(())
    }

    /// Looks for solutions of at most `max_length` moves.
    pub fn run(&mut self, max_length: usize, effort: Effort, control: &Control) -> Result<(), Stopped> {
        self.run_opening(max_length, control)?;
        match effort {
            Effort::First { .. } if self.outcome.best.as_ref().is_some_and(|best| best.len() <= max_length) => Ok(()),
            _ if self.outcome.lower_bound >= self.bound() => Ok(()),
            Effort::First { lookups } => {
                self.run_units(u64::MAX, Plan { first_will_do: true, budget: lookups }, ALONE, control)
            }
            Effort::Improve => {
                self.run_units(u64::MAX, Plan { first_will_do: false, budget: u64::MAX }, ALONE, control)
            }
        }
    }

    /// Solutions must be shorter than this to be of interest.
    fn bound(&self) -> usize {
        self.outcome.best.as_ref().map_or(usize::MAX, |best| best.len()).min(self.max_length.saturating_add(1))
    }

    fn run_units(&mut self, end: u64, plan: Plan, alone: Duration, control: &Control) -> Result<(), Stopped> {
        let run = Run {
            views: &self.views,
            repeats: OnceLock::new(),
            plan,
            control,
            next: AtomicU64::new(self.next_unit),
            end: AtomicU64::new(end),
            bound: AtomicUsize::new(self.bound()),
            lookups: AtomicU64::new(0),
            log: Mutex::default(),
        };
        control.share(alone, || (Phase1::new(self.tables), Phase2::new(self.tables)), |worker| run.next_unit(worker));

        let Log { mut solutions, mut costs, stopped } = run.log.into_inner().expect("no worker panicked");
        self.next_unit = run.end.into_inner();
        self.outcome.lookups += run.lookups.into_inner();
        if let (Plan { first_will_do: true, budget }, None) = (plan, stopped) {
            // Threads run ahead of each other. Keep only what one thread would have done within the budget.
            costs.sort_unstable();
            let spent_before = costs.iter().scan(0, |spent, &(_, cost)| Some(std::mem::replace(spent, *spent + cost)));
            let cut = costs.iter().zip(spent_before).find(|(_, spent)| *spent >= budget).map_or(u64::MAX, |(c, _)| c.0);
            solutions.retain(|&(unit, _)| unit == self.next_unit && unit < cut);
            self.next_unit = self.next_unit.min(cut);
        }
        let found = solutions.into_iter().map(|(_, solution)| solution);
        self.outcome.best = self.outcome.best.take().into_iter().chain(found).min_by_key(|solution| solution.len());
        let covered = Unit::new(self.next_unit).map_or(usize::MAX, |unit| unit.covered_before());
        self.outcome.lower_bound = self.outcome.lower_bound.max(covered.min(COMPLETE_UP_TO + 1).min(self.bound()));
        stopped.map_or(Ok(()), Err)
    }
}

#[derive(Clone, Copy)]
struct Plan {
    first_will_do: bool,
    /// No unit is started after this many lookups, and one that takes more by itself is abandoned.
    budget: u64,
}

/// What the threads of one run share.
struct Run<'a> {
    views: &'a [View; View::COUNT],
    /// Worked out only for the few cubes that get past the first rounds.
    repeats: OnceLock<[bool; View::COUNT]>,
    plan: Plan,
    control: &'a Control<'a>,
    /// The next unit to hand out.
    next: AtomicU64,
    /// The first unit that will not be searched to its end. Later ones are abandoned.
    end: AtomicU64,
    /// Solutions must be shorter than this.
    bound: AtomicUsize,
    lookups: AtomicU64,
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    /// Each with the number of its unit.
    solutions: Vec<(u64, Sequence)>,
    /// The number of each unit and the lookups that it took, if the first solution will do.
    costs: Vec<(u64, u64)>,
    stopped: Option<Stopped>,
}

type Worker<'a> = (Phase1<'a>, Phase2<'a>);

impl Run<'_> {
    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().expect("no worker panicked")
    }

    /// Takes a unit and searches it. Returns whether there may be more to do.
    fn next_unit(&self, worker: &mut Worker) -> bool {
        // The budget is read before a unit is taken, so it never counts a later unit against an earlier one.
        let affordable = self.lookups.load(Relaxed) < self.plan.budget;
        let index = self.next.fetch_add(1, Relaxed);
        let unit = Unit::new(index).filter(|unit| affordable && usize::from(unit.round) < self.bound.load(Relaxed));
        let finished = unit.is_some_and(|unit| {
            let finished = with_simd!(self.control.simd, simd => self.search(simd, index, &unit, worker));
            let cost = std::mem::take(&mut worker.0.lookups) + std::mem::take(&mut worker.1.lookups);
            self.lookups.fetch_add(cost, Relaxed);
            if self.plan.first_will_do {
                self.log().costs.push((index, cost));
            }
            finished
        });
        if !finished {
            self.end.fetch_min(index, Relaxed);
        }
        finished
    }

    /// Returns whether the unit was searched to its end.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, index: u64, unit: &Unit, (phase1, phase2): &mut Worker) -> bool {
        let Plan { first_will_do, budget } = self.plan;
        if unit.round > SHORT && self.repeats.get_or_init(|| View::repeats(self.views))[unit.starts.start % View::COUNT]
        {
            return true;
        }
        phase2.stack.clear();
        phase1.start(simd, unit, self.views, &mut phase2.stack);
        for step in 0u64.. {
            if index >= self.end.load(Relaxed) || phase1.lookups + phase2.lookups > budget {
                return false;
            }
            if step % STEPS_PER_CHECK == 0
                && let Err(stopped) = self.control.check()
            {
                self.log().stopped = Some(stopped);
                return false;
            }
            let bound = self.bound.load(Relaxed).min(Phase2::reach(unit.round) + 1);
            if usize::from(unit.round) >= bound || phase1.is_done() && phase2.stack.is_empty() {
                break;
            } else if !phase1.is_done() && !phase2.has_full_batch() {
                phase1.step(simd, &mut phase2.stack);
            } else if let Some((node, finish)) = phase2.step(simd, bound, first_will_do) {
                let solution = node.solution(self.views, &finish);
                if !first_will_do {
                    self.bound.fetch_min(solution.len(), Relaxed);
                }
                self.log().solutions.push((index, solution));
                if first_will_do {
                    return false;
                }
            }
        }
        true
    }
}
