//! The optimal method: iterations of rising length prove a bound, while the two-phase search lowers the best known
//! solution to meet it. If they meet, the iteration that would have had to find a solution is never run.

use quarterturn_cube::{Metric, Sequence};
use quarterturn_search::two_phase::{self, Effort};
use quarterturn_search::{Stopped, optimal};

use super::catalogue::Kind;
use super::quick::{ANY_LENGTH, Loaded};
use super::{Findings, Job, ladder, picture};
use crate::{Event, Method, SolveError};

/// Before each iteration, two-phase gets one lookup for every so many that the iteration is foreseen to take.
const TWO_PHASE_SHARE: u64 = 100;

/// The same for a QTM proof that will run to its end. Its last iteration stops far short of what is foreseen, so the
/// usual share would be a fifth of its time.
const QTM_PROOF_SHARE: u64 = 1000;

pub(super) fn solve(job: &mut Job) -> Result<Findings, SolveError> {
    let loaded = Loaded::at_hand(job)?;
    let quick = two_phase::Search::new(loaded.tables(), job.cube);
    let mut quick = picture::begin(job, quick, loaded.tables(), usize::MAX)?;
    // However short the time, there is an answer to fall back on.
    let length = quick.shortest().unwrap_or(ANY_LENGTH);
    quick.run(length, Effort::First { lookups: u64::MAX }, &job.control(None)).map_err(|_| SolveError::Cancelled)?;
    continue_from(job, &mut quick)
}

/// Goes on from what `quick` has found and proven. For the two-phase method, any solution within the length will do.
pub(super) fn continue_from(job: &mut Job, quick: &mut two_phase::Search) -> Result<Findings, SolveError> {
    let options = job.options;
    let mut search = optimal::Search::new(job.cube, options.metric).setting(job.centres);
    let mut proof = Proof { metric: options.metric, findings: Findings::default() };
    let mut length = search.possible_length(quick.outcome().lower_bound);
    let mut last = options.max_length.unwrap_or(usize::MAX).min(optimal::Search::MAX_LENGTH);
    let wanted = job.solutions_wanted();
    let is_qtm_proof = options.metric == Metric::Qtm && options.method == Method::Optimal && options.time.is_none();
    let share = if is_qtm_proof { QTM_PROOF_SHARE } else { TWO_PHASE_SHARE };
    let is_settled = |proof: &Proof, length| match options.method {
        Method::Optimal => options.solutions.is_none() && proof.best_length() <= length,
        _ => proof.best_length() <= options.max_length.unwrap_or(usize::MAX),
    };
    loop {
        if proof.findings.listed.is_empty() {
            proof.findings.lower_bound = length;
        }
        proof.offer(quick.outcome().best.as_ref());
        if length > last || is_settled(&proof, length) {
            break;
        }
        proof.report(job);
        let (layout, table) = match ladder::choose(job, &search) {
            Err(SolveError::Cancelled) => return Ok(Findings { stopped: Some(Stopped::Cancelled), ..proof.findings }),
            chosen => chosen?,
        };
        let control = job.control(options.time);

        let effort = Effort::First { lookups: search.forecast(&layout) / share };
        let shortest = |quick: &two_phase::Search| quick.shortest().unwrap_or(last + 1);
        let mut before = usize::MAX;
        while (length + 1..before).contains(&shortest(quick)) && !is_settled(&proof, length) {
            before = shortest(quick);
            // If this is stopped, so is the iteration that follows.
            let _ = quick.run(before - 1, effort, &control);
            if proof.offer(quick.outcome().best.as_ref()) {
                proof.report(job);
            }
        }
        if is_settled(&proof, length) {
            break;
        }

        let missing = wanted - proof.findings.listed.len();
        let iteration = search.iterate(&optimal::Tables::new(layout, &table), length, missing, &control);
        job.shelf.count_lookups(Kind::Optimal(layout), iteration.lookups);
        proof.findings.lookups += iteration.lookups;
        proof.findings.listed.extend(iteration.solutions.into_iter().take(missing));
        if let Some(shortest) = proof.findings.listed.first() {
            proof.findings.best = Some(shortest.clone());
            last = if options.max_length.is_some() { last } else { length };
        }
        if iteration.stopped.is_some() || proof.findings.listed.len() == wanted {
            proof.findings.stopped = iteration.stopped;
            break;
        }
        length = search.possible_length(length + 1);
    }
    job.trim_list(&mut proof.findings);
    Ok(proof.findings)
}

/// The two bounds as they close in.
struct Proof {
    metric: Metric,
    findings: Findings,
}

impl Proof {
    fn best_length(&self) -> usize {
        self.findings.best.as_ref().map_or(usize::MAX, |best| self.metric.length(best))
    }

    /// Takes `solution` if it is the shortest so far, and returns whether it was.
    fn offer(&mut self, solution: Option<&Sequence>) -> bool {
        let shorter = solution.is_some_and(|solution| self.metric.length(solution) < self.best_length());
        if shorter {
            self.findings.best = solution.cloned();
        }
        shorter
    }

    fn report(&self, job: &Job) {
        if let Some(best) = self.findings.best.as_ref().filter(|_| job.position.is_alone()) {
            job.replay(best);
            let (length, lower_bound) = (self.best_length(), self.findings.lower_bound);
            job.shelf.tell(Event::Bounds { best: best.clone(), length, lower_bound });
        }
    }
}
