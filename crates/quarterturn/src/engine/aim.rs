//! The goal search, which takes every request with a partial goal or a small set of moves.
//!
//! It starts on small tables and moves to large ones when they pay. If the proof will not finish in time, a two-phase
//! detour within the same moves gives a solution all the same.

use std::time::{Duration, Instant};

use quarterturn_cube::{Palette, Permutation, Slot, Subgroup, Symmetry, Tracked};
use quarterturn_search::Stopped;
use quarterturn_search::goal::{Fetch, Mask, Piece, Search, Solver, TableSize, Way};

use super::aims::Aim;
use super::ladder::LOOKUPS_PER_SECOND;
use super::{Findings, Job};
use crate::figures::grouped;
use crate::{Event, Method, Options, Route, SolveError};

/// The large tables are fetched for an iteration of this many lookups, or once all searches together have made the second.
const WORTH_LARGE: u64 = 5_000_000;
const WORTH_LARGE_IN_ALL: u64 = 200_000_000;

/// Where any solution within the greatest length will do, a detour is tried before an iteration of this many lookups.
const WORTH_DETOUR: u64 = 300_000;

/// A detour gets one lookup for every so many that the next iteration is foreseen to take.
const DETOUR_SHARE: u64 = 8;

pub(super) fn solve(job: &mut Job, palette: &Palette) -> Result<Findings, SolveError> {
    let (options, before) = (job.options, Instant::now());
    let aim = job.shelf.aim(options, palette);
    job.started += before.elapsed();
    let search = Search::new(&aim.solver, job.cube.into()).ok_or_else(|| out_of_reach(job))?;
    let time = options.time.or(options.max_length.is_none().then_some(Options::DEFAULT_GOAL_TIME));
    let mut hunt = Hunt { job, aim: &aim, search, time, listed: Vec::new(), detour: None, lower_bound: 0 };
    let stopped = hunt.run()?;

    let Hunt { job, search, listed, detour, lower_bound, .. } = hunt;
    let count = listed.len();
    let ways = if count == 0 { Vec::from_iter(detour) } else { listed };
    let mut routes: Vec<Route> = ways.iter().map(|way| aim.route(way, options, palette)).collect();
    if let Some(costs) = options.costs {
        routes.sort_by_cached_key(|route| costs.time(&route.moves, options.metric));
    }
    let mut findings = Findings {
        best: routes.first().map(|route| route.moves.clone()),
        listed: routes.iter().take(options.solutions.map_or(0, |_| count)).map(|route| route.moves.clone()).collect(),
        routes,
        lower_bound,
        lookups: search.lookups(),
        stopped,
        ..Findings::default()
    };
    job.trim_list(&mut findings);
    findings.routes.truncate(findings.listed.len().max(1));
    Ok(findings)
}

struct Hunt<'a, 'job> {
    job: &'a mut Job<'job>,
    aim: &'a Aim,
    search: Search<'a>,
    time: Option<Duration>,
    listed: Vec<Way>,
    /// The best solution that is not known to be a shortest one.
    detour: Option<Way>,
    lower_bound: usize,
}

impl<'a> Hunt<'a, '_> {
    fn run(&mut self) -> Result<Option<Stopped>, SolveError> {
        let (options, wanted) = (self.job.options, self.job.solutions_wanted());
        let any_will_do =
            options.max_length.is_some() && options.method == Method::TwoPhase && options.solutions.is_none();
        let mut last = options.max_length.unwrap_or(usize::MAX).min(Solver::MAX_COST);
        let mut size = if self.aim.solver.lookups() < WORTH_LARGE_IN_ALL { TableSize::Small } else { TableSize::Large };
        let mut length = self.load(size)?;
        loop {
            if self.listed.is_empty() {
                self.lower_bound = length;
            }
            let forecast = self.search.forecast();
            let left = self.time.map(|time| time.saturating_sub(self.job.started.elapsed()).as_secs_f64());
            let affordable = left.map_or(u64::MAX, |left| (left * LOOKUPS_PER_SECOND) as u64);
            if length <= last
                && self.listed.is_empty()
                && forecast > if any_will_do { WORTH_DETOUR } else { affordable }
            {
                self.take_detour(last, forecast / DETOUR_SHARE, false)?;
            }
            let is_settled = |way: &Way| any_will_do || way.cost <= length && options.solutions.is_none();
            if length > last || self.detour.as_ref().is_some_and(is_settled) {
                return Ok(None);
            }
            if forecast.min(affordable) >= WORTH_LARGE {
                if self.job.position.is_alone() {
                    self.job.shelf.tell(Event::Searching { length, nodes: self.search.lookups() });
                }
                if std::mem::replace(&mut size, TableSize::Large) == TableSize::Small {
                    self.load(size)?;
                }
            }
            let iteration = self.search.iterate(length, wanted - self.listed.len(), &self.job.control(self.time));
            self.listed.extend(iteration.ways);
            if !self.listed.is_empty() && options.max_length.is_none() {
                last = length;
            }
            let has_nothing = self.listed.is_empty() && self.detour.is_none();
            if iteration.stopped == Some(Stopped::Limit) && has_nothing && options.max_length.is_none() {
                self.take_detour(last, 0, true)?;
            }
            if iteration.stopped.is_some() || self.listed.len() == wanted {
                let is_proven = self.detour.as_ref().is_some_and(is_settled);
                return Ok(iteration.stopped.filter(|_| !is_proven));
            }
            length += 1;
        }
    }

    /// Does something with tables, with the clock stopped.
    fn with_tables<T>(&mut self, work: impl FnOnce(&mut Search<'a>, Fetch<SolveError>) -> T) -> T {
        let (before, job) = (Instant::now(), &*self.job);
        let result = work(&mut self.search, &|space| job.shelf.goal_table(self.aim, space, job.cancel));
        self.job.started += before.elapsed();
        result
    }

    /// Returns the lower bound that these tables give.
    fn load(&mut self, size: TableSize) -> Result<usize, SolveError> {
        self.with_tables(|search, fetch| search.load(size, fetch))?.ok_or_else(|| out_of_reach(self.job))
    }

    /// With `is_last_resort`, a first solution is awaited even after the time is up.
    fn take_detour(&mut self, longest: usize, lookups: u64, is_last_resort: bool) -> Result<(), SolveError> {
        self.with_tables(|search, fetch| search.load_detour(fetch))?;
        let to_beat = self.detour.as_ref().map_or(longest + 1, |way| way.cost);
        let patience = self.job.control(Some(self.job.started.elapsed() + Options::DEFAULT_GOAL_TIME));
        let control = self.job.control(self.time);
        let shorter = self.search.detour(to_beat, lookups, &control, is_last_resort.then_some(&patience));
        self.detour = shorter.or(self.detour.take());
        Ok(())
    }
}

/// The proof that the moves cannot do it, in words.
fn out_of_reach(job: &Job) -> SolveError {
    let Options { moves, goal, metric, .. } = job.options;
    let (turns, operators) = moves.operators(*metric);
    let reach = Mask::within_reach(&operators);
    let keeps_centres = operators.iter().all(|operator| operator.permutation.grip() == Some(Symmetry::IDENTITY));
    let stray = reach.wrong_facelets(&Permutation::from(job.cube)).next().filter(|_| keeps_centres);
    let stray = stray.and_then(|facelet| Slot::all().nth(Piece::holding(facelet).index()));
    let task = if job.target.is_some() { "make the target from this cube" } else { "solve this cube" };
    let reason = match (goal, stray) {
        (Some(goal), _) => format!("reach the goal {goal} from this cube"),
        (None, Some(slot)) => format!("{task}: the piece at the {slot} can never come home the right way round"),
        (None, None) => {
            let order = grouped(Subgroup::new(&turns, Tracked::All).order());
            format!("{task}: it is not among the {order} positions that they reach")
        }
    };
    SolveError::OutOfReach { moves: *moves, reason }
}
