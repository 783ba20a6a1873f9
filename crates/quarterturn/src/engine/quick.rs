//! The two-phase method: which tables to use, and how hard to try.

use std::sync::Arc;
use std::time::Duration;

use quarterturn_search::Stopped;
use quarterturn_search::two_phase::{Effort, Layout, Search, Tables};
use quarterturn_tables::Table;

use super::catalogue::Kind;
use super::{Findings, Job, Position, prove};
use crate::{Event, SolveError};

/// Longer than any solution that the search finds.
pub(super) const ANY_LENGTH: usize = 40;

/// By default, each length is tried with its budget of lookups until one succeeds. They add up to about a second.
const DEFAULT_ATTEMPTS: [(usize, u64); 4] =
    [(20, 50_000_000), (21, 10_000_000), (22, 10_000_000), (ANY_LENGTH, u64::MAX)];

/// A length that two-phase has not reached in this many lookups may not be reachable, so the optimal search joins in.
/// Below 18 moves that is true of most cubes, and it joins in sooner.
const BUDGET_BEFORE_PROOF: u64 = 200_000_000;

/// The large tables are used for a batch that would take this long without them: about the time to build them.
const WORTH_LARGE: Duration = Duration::from_secs(5);

/// One cube that is given this long moves to the large tables when they have loaded; with the second, it builds them.
const WORTH_LOADING: Duration = Duration::from_secs(1);
const WORTH_BUILDING: Duration = Duration::from_secs(30);

/// How often such a search looks whether they are ready.
const SLICE: Duration = Duration::from_millis(100);

/// Two-phase tables in memory.
pub(super) struct Loaded(&'static Layout, Arc<Table>);

impl Loaded {
    fn small(job: &mut Job) -> Result<Loaded, SolveError> {
        job.shelf.require(Kind::SMALL)?;
        Ok(Loaded(&Layout::SMALL, job.table(Kind::SMALL)?))
    }

    /// The large tables if they are in memory already, and otherwise the small ones.
    pub fn at_hand(job: &mut Job) -> Result<Loaded, SolveError> {
        job.shelf.ready(Kind::LARGE).map_or_else(|| Loaded::small(job), |table| Ok(Loaded(&Layout::LARGE, table)))
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables::new(self.0, &self.1)
    }

    /// The choice depends on the request and the cube's place in its batch, never on timing, so answers repeat.
    fn choose(job: &mut Job) -> Result<Loaded, SolveError> {
        let per_cube = job.options.time.unwrap_or(match job.options.max_length {
            Some(..=18) => Duration::from_millis(300),
            Some(19) => Duration::from_millis(15),
            _ => Duration::from_micros(600),
        });
        let enough_rows = (WORTH_LARGE.div_duration_f64(per_cube) as u64).max(2);
        let Position { index, expected } = job.position;
        let asked = job.shelf.settings.memory.is_some();
        if (asked || index.max(expected) >= enough_rows) && job.shelf.affords(Kind::LARGE) {
            match job.table(Kind::LARGE) {
                Err(_) if !job.shelf.affords(Kind::LARGE) => {}
                table => return Ok(Loaded(&Layout::LARGE, table?)),
            }
        }
        // A stream of unknown length gets them ready before the row that needs them.
        if index == enough_rows / 2 && job.shelf.affords(Kind::LARGE) {
            job.shelf.prepare(Kind::LARGE);
        }
        Loaded::small(job)
    }
}

pub(super) fn solve(job: &mut Job) -> Result<Findings, SolveError> {
    let (loaded, large) = (Loaded::choose(job)?, &mut None);
    let mut search = Search::new(loaded.tables(), job.cube);
    let ended = match (job.options.time, job.options.max_length) {
        (Some(time), _) => improve(job, &mut search, time, large),
        (None, Some(max_length)) => {
            let lookups = if max_length < 18 { BUDGET_BEFORE_PROOF / 100 } else { BUDGET_BEFORE_PROOF };
            let ended = search.run(max_length, Effort::First { lookups }, &job.control(None));
            if ended.is_ok() && search.outcome().best.is_none() && search.outcome().lower_bound <= max_length {
                let findings = match prove::continue_from(job, &mut search) {
                    Err(error @ SolveError::MemoryTooSmall { .. }) => {
                        job.shelf.tell(Event::Remark(format!("the optimal search could not join in: {error}")));
                        return Err(SolveError::LimitReached { lower_bound: search.outcome().lower_bound });
                    }
                    findings => findings?,
                };
                return Ok(Findings { lookups: findings.lookups + search.outcome().lookups, ..findings });
            }
            ended
        }
        (None, None) => by_default(job, &mut search),
    };
    let outcome = search.into_outcome();
    Ok(Findings {
        best: outcome.best,
        lower_bound: outcome.lower_bound,
        lookups: outcome.lookups,
        stopped: ended.err(),
        ..Findings::default()
    })
}

fn by_default(job: &Job, search: &mut Search) -> Result<(), Stopped> {
    for (max_length, lookups) in DEFAULT_ATTEMPTS {
        if search.outcome().best.is_none() {
            search.run(max_length, Effort::First { lookups }, &job.control(None))?;
        }
    }
    Ok(())
}

/// Searches until `time` is up. `large` holds the large tables if the search moves to them on the way.
fn improve<'a>(
    job: &Job,
    search: &mut Search<'a>,
    time: Duration,
    large: &'a mut Option<Loaded>,
) -> Result<(), Stopped> {
    let max_length = job.options.max_length.unwrap_or(ANY_LENGTH);
    // However short the time, a cube within ten moves gets a shortest solution, and nearly any other gets some.
    search.run_opening(max_length, &job.control(None))?;
    let mut ended = Err(Stopped::Limit);
    let worth_it = || time >= WORTH_BUILDING || job.shelf.is_stored(Kind::LARGE);
    if time >= WORTH_LOADING && worth_it() && job.shelf.affords(Kind::LARGE) {
        while ended == Err(Stopped::Limit) && job.started.elapsed() < time {
            ended =
                search.run(max_length, Effort::Improve, &job.control(Some(time.min(job.started.elapsed() + SLICE))));
            if let Some(table) = job.shelf.ready(Kind::LARGE) {
                search.switch_to(large.insert(Loaded(&Layout::LARGE, table)).tables());
                break;
            } else if ended.is_err() {
                job.shelf.prepare(Kind::LARGE);
            }
        }
    }
    if ended == Err(Stopped::Limit) {
        ended = search.run(max_length, Effort::Improve, &job.control(Some(time)));
    }
    match ended {
        // Using up the time is what was asked for.
        Err(Stopped::Limit) if search.outcome().best.is_some() => Ok(()),
        Err(Stopped::Limit) if job.options.max_length.is_none() => {
            search.run(max_length, Effort::First { lookups: u64::MAX }, &job.control(None))
        }
        _ => ended,
    }
}
