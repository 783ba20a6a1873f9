//! The two-phase method: which tables to use, and how hard to try.

use std::sync::Arc;
use std::time::Duration;

use quarterturn_search::Stopped;
use quarterturn_search::two_phase::{Effort, Layout, Mode, Search, Tables};
use quarterturn_tables::Table;

use super::catalogue::Kind;
use super::{Findings, Job, Position, picture, prove};
use crate::{Event, Method, Options, OptionsError, Solutions, SolveError};

/// Longer than any solution that the search finds.
pub(super) const ANY_LENGTH: usize = 40;

/// In the plain mode, by default, each length is tried with its budget of lookups until one succeeds. They add up to about a second.
const DEFAULT_ATTEMPTS: [(usize, u64); 4] =
    [(20, 50_000_000), (21, 10_000_000), (22, 10_000_000), (ANY_LENGTH, u64::MAX)];

/// The other modes, and a search for several solutions, spend this many lookups by default, in about this time.
const DEFAULT_BUDGET: u64 = 800_000;
const DEFAULT_BUDGET_TIME: Duration = Duration::from_millis(10);

/// With costs and no list, the quickest is picked from this many of the shortest solutions. Keeping more
/// loosens the search's bound, which loses more than the wider choice gains.
const CANDIDATES: usize = 6;

/// A length that two-phase has not reached in this many lookups may not be reachable, so the optimal search joins in.
/// Below [`Mode::usual_distance`] that is true of most cubes, and it joins in sooner. A list gets as many to fill up.
const BUDGET_BEFORE_PROOF: u64 = 200_000_000;

/// About what the small tables take to find the first solution of 20 moves.
const USUAL_TIME: Duration = Duration::from_micros(600);

/// The large tables are used for a batch that would take this long without them: about the time to build them.
const WORTH_LARGE: Duration = Duration::from_secs(5);

/// One cube that is given this long moves to the large tables when they have loaded; with the second, it builds them.
const WORTH_LOADING: Duration = Duration::from_secs(1);
const WORTH_BUILDING: Duration = Duration::from_secs(30);

/// How often such a search looks whether they are ready.
const SLICE: Duration = Duration::from_millis(100);

/// Two-phase tables in memory.
pub(super) struct Loaded(Layout, Arc<Table>);

impl Loaded {
    fn get(job: &mut Job, layout: Layout) -> Result<Loaded, SolveError> {
        job.shelf.require(Kind::TwoPhase(layout))?;
        Ok(Loaded(layout, job.table(Kind::TwoPhase(layout))?))
    }

    /// The large tables if they are in memory already.
    fn ready(job: &Job) -> Option<Loaded> {
        let large = job.options.mode().large();
        job.shelf.ready(Kind::TwoPhase(large)).map(|table| Loaded(large, table))
    }

    /// Those, or else the small ones.
    pub fn at_hand(job: &mut Job) -> Result<Loaded, SolveError> {
        Loaded::ready(job).map_or_else(|| Loaded::get(job, job.options.mode().small()), Ok)
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables::new(&self.0, &self.1)
    }

    /// The choice depends on the request and on how many cubes came before it, never on timing, so answers repeat.
    fn choose(job: &mut Job) -> Result<Loaded, SolveError> {
        let (options, mode) = (job.options, job.options.mode());
        let per_cube = options.time.unwrap_or(match options.max_length {
            Some(length) if length <= mode.usual_distance() => Duration::from_millis(300),
            _ if job.centres.is_some() => picture::BUDGET_TIME,
            _ if spends_a_budget(options) => DEFAULT_BUDGET_TIME,
            Some(19) => Duration::from_millis(15),
            _ => USUAL_TIME,
        });
        let rows_of = |per_cube| (WORTH_LARGE.div_duration_f64(per_cube) as u64).max(2);
        let (asked, large) = (job.shelf.settings.memory.is_some(), Kind::TwoPhase(mode.large()));
        let Position { index, expected, is_call } = job.position;
        // Single cubes are a stream too, where the large tables would save them time.
        let is_counted = is_call && !asked && options.time.is_none() && !spends_a_budget(options);
        let (index, enough_rows) =
            if is_counted { (job.shelf.count_call(large), rows_of(USUAL_TIME)) } else { (index, rows_of(per_cube)) };
        let affords = || if is_counted { job.shelf.affords_on_every_core(large) } else { job.shelf.affords(large) };
        if (asked || index.max(expected) >= enough_rows) && affords() {
            match Loaded::get(job, mode.large()) {
                Err(_) if !job.shelf.affords(large) => {}
                loaded => return loaded,
            }
        }
        // A stream of unknown length gets them ready before the row that needs them.
        if index == enough_rows / 2 && affords() {
            job.shelf.prepare(large);
        }
        Loaded::get(job, mode.small())
    }
}

/// Whether the search returns several solutions, to be listed or picked from.
fn gathers(options: &Options) -> bool {
    options.solutions.is_some() || options.costs.is_some()
}

/// Whether, with no limit given, the search goes on past its first good solution.
fn spends_a_budget(options: &Options) -> bool {
    options.mode() != Mode::PLAIN || gathers(options)
}

pub(super) fn solve(job: &mut Job) -> Result<Findings, SolveError> {
    let options = job.options;
    let wanted = match options.solutions {
        Some(Solutions::All) => return Err(OptionsError::AllSolutions.into()),
        None if options.costs.is_some() => CANDIDATES,
        _ => job.solutions_wanted().min(Solutions::LIMIT),
    };
    let (loaded, large) = (Loaded::choose(job)?, &mut None);
    let search = Search::leaving_out(options.moves.missing_face(), loaded.tables(), job.cube).keeping(wanted);
    let mut search = picture::begin(job, search, loaded.tables(), options.max_length.unwrap_or(usize::MAX))?;
    let ended = match (options.time, options.max_length) {
        (Some(time), _) => improve(job, &mut search, time, large),
        (None, Some(max_length)) => {
            let mode = options.mode();
            let is_provable = Method::Optimal.metrics().contains(&mode.metric) && !mode.five_faces;
            let is_unlikely = is_provable && max_length < mode.usual_distance();
            let lookups = if is_unlikely { BUDGET_BEFORE_PROOF / 100 } else { BUDGET_BEFORE_PROOF };
            let ended = search.run(max_length, Effort::First { lookups }, &job.control(None));
            let outcome = search.outcome();
            if is_provable && ended.is_ok() && outcome.best.is_none() && outcome.lower_bound <= max_length {
                return with_proof(job, &mut search);
            }
            match outcome.best {
                Some(_) if gathers(options) => ended.and_then(|()| gather(job, &mut search, max_length)),
                _ => ended,
            }
        }
        (None, None) if job.centres.is_some() => gather(job, &mut search, ANY_LENGTH),
        (None, None) => by_default(job, &mut search),
    };
    let listed = search.solutions().take_while(|_| gathers(options)).cloned().collect();
    let outcome = search.into_outcome();
    Ok(Findings {
        best: outcome.best,
        listed,
        lower_bound: outcome.lower_bound,
        lookups: outcome.lookups,
        stopped: ended.err(),
        ..Findings::default()
    })
}

/// Lets the optimal search find a solution within the greatest length, or prove that there is none.
fn with_proof(job: &mut Job, search: &mut Search) -> Result<Findings, SolveError> {
    let mut findings = match prove::continue_from(job, search) {
        Err(error @ SolveError::MemoryTooSmall { .. }) => {
            job.shelf.tell(Event::Remark(format!("the optimal search could not join in: {error}")));
            return Err(SolveError::LimitReached { lower_bound: search.outcome().lower_bound });
        }
        findings => findings?,
    };
    if findings.listed.is_empty() && gathers(job.options) {
        findings.listed.extend(findings.best.clone());
    }
    Ok(Findings { lookups: findings.lookups + search.outcome().lookups, ..findings })
}

/// Spends the default budget, and then more if a list is still short.
fn gather(job: &Job, search: &mut Search, max_length: usize) -> Result<(), Stopped> {
    let lookups = picture::budget(job).unwrap_or(DEFAULT_BUDGET);
    search.run(max_length, Effort::Spend { lookups }, &job.control(None))?;
    match job.options.solutions {
        Some(_) => search.run(max_length, Effort::Enough { lookups: BUDGET_BEFORE_PROOF }, &job.control(None)),
        None => Ok(()),
    }
}

fn by_default(job: &Job, search: &mut Search) -> Result<(), Stopped> {
    if spends_a_budget(job.options) {
        gather(job, search, ANY_LENGTH)?;
    }
    let skipped = if job.options.mode() == Mode::PLAIN { 0 } else { DEFAULT_ATTEMPTS.len() - 1 };
    for &(max_length, lookups) in &DEFAULT_ATTEMPTS[skipped..] {
        search.run(max_length, Effort::First { lookups }, &job.control(None))?;
        if search.shortest().is_some_and(|length| length <= max_length) {
            break;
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
    // However short the time, a cube within a few moves gets a shortest solution, and nearly any other gets some.
    search.run_opening(max_length, &job.control(None))?;
    let mut ended = Err(Stopped::Limit);
    let kind = Kind::TwoPhase(job.options.mode().large());
    let worth_it = || time >= WORTH_BUILDING || job.shelf.is_stored(kind);
    if time >= WORTH_LOADING && worth_it() && job.shelf.affords(kind) {
        while ended == Err(Stopped::Limit) && job.started.elapsed() < time {
            ended =
                search.run(max_length, Effort::Improve, &job.control(Some(time.min(job.started.elapsed() + SLICE))));
            if let Some(loaded) = Loaded::ready(job) {
                search.switch_to(large.insert(loaded).tables());
                break;
            } else if ended.is_err() {
                job.shelf.prepare(kind);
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
