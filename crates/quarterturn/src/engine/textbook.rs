//! The textbook methods: one length after another, until there are enough solutions or a limit is reached.

mod claim;

use std::time::Instant;

use quarterturn_search::Stopped;
use quarterturn_search::textbook::{
    BreadthFirst, Databases, Ends, Halt, Heuristic, IdaStar, MAX_LENGTH, RedundantMoves, Search,
};

use self::claim::Claim;
use super::catalogue::Kind;
use super::{Findings, Job};
use crate::{Depth, Event, GaveUp, Limit, SolveError, Textbook, Work};

pub(super) fn solve(job: &mut Job, method: Textbook) -> Result<Findings, SolveError> {
    let (cube, metric) = (job.cube, job.options.metric);
    let redundant = if job.options.redundant_moves { RedundantMoves::Try } else { RedundantMoves::Skip };
    match method {
        Textbook::Bfs => spread(job, method, Ends::One),
        Textbook::Bidirectional => spread(job, method, Ends::Both),
        Textbook::Iddfs => deepen(job, method, &mut IdaStar::new(cube, metric, Heuristic::None, redundant)),
        Textbook::Manhattan => deepen(job, method, &mut IdaStar::new(cube, metric, Heuristic::Manhattan, redundant)),
        Textbook::Korf => {
            job.shelf.require(Kind::Korf(metric))?;
            let table = job.table(Kind::Korf(metric))?;
            deepen(job, method, &mut IdaStar::new(cube, metric, Heuristic::Korf(Databases::new(&table)), redundant))
        }
    }
}

/// Searches breadth first, in its share of the memory. One that outgrows its share gives all of it back and starts over
/// when there is room, so no two wait for each other. That repeats little, since each level is 13 times the last.
fn spread(job: &mut Job, method: Textbook, ends: Ends) -> Result<Findings, SolveError> {
    let (limit, mut needed) = (job.shelf.settings.memory.unwrap_or(Textbook::DEFAULT_MEMORY), 0);
    loop {
        let before = Instant::now();
        let claim = Claim::wait_for(needed, limit, job.shelf, job.cancel)?;
        job.started += before.elapsed();
        let outcome = deepen(job, method, &mut BreadthFirst::new(job.cube, job.options.metric, ends, claim.bytes()));
        let Err(SolveError::GaveUp(gave_up)) = &outcome else { return outcome };
        match gave_up.limit {
            Limit::Memory(bytes) if claim.bytes() < bytes && bytes <= limit => needed = bytes,
            _ => return outcome,
        }
    }
}

fn deepen(job: &Job, method: Textbook, search: &mut dyn Search) -> Result<Findings, SolveError> {
    let time = job.options.time.unwrap_or(Textbook::DEFAULT_TIME);
    let (control, wanted, max_length) = (job.control(Some(time)), job.solutions_wanted(), job.options.max_length);
    let (mut findings, mut work, mut halted) = (Findings::default(), Work::default(), None);
    for length in 0..=max_length.unwrap_or(usize::MAX).min(MAX_LENGTH) {
        if job.position.is_alone() {
            job.shelf.tell(Event::Searching { length, nodes: work.nodes() });
        }
        let iteration = search.iterate(length, wanted - findings.listed.len(), &control);
        if let Some(before) = work.depths.last_mut() {
            before.stored = iteration.stored;
        }
        if iteration.nodes > 0 {
            work.depths.push(Depth { depth: length, nodes: iteration.nodes, stored: None });
        }
        findings.lookups += iteration.lookups;
        findings.listed.extend(iteration.solutions);
        halted = iteration.halted;

        // Longer solutions are listed only up to a length that was asked for.
        let has_shortest = !findings.listed.is_empty();
        if halted.is_some() || findings.listed.len() == wanted || has_shortest && max_length.is_none() {
            break;
        } else if !has_shortest {
            findings.lower_bound = length + 1;
        }
    }
    (work.bytes, work.elapsed) = (search.bytes(), job.started.elapsed());

    let lower_bound = findings.lower_bound;
    if let Some(shortest) = findings.listed.first() {
        findings.best = Some(shortest.clone());
        findings.stopped = halted.map(|halt| if halt == Halt::Cancelled { Stopped::Cancelled } else { Stopped::Limit });
        job.trim_list(&mut findings);
        return Ok(Findings { work: Some(Box::new(work)), ..findings });
    }
    let limit = match (halted, max_length) {
        (Some(Halt::Cancelled), _) => return Err(SolveError::Cancelled),
        (Some(Halt::Time), _) => Limit::Time(time),
        (Some(Halt::Memory { needed }), _) => Limit::Memory(needed),
        (None, Some(max_length)) if max_length < lower_bound => {
            return Err(SolveError::NoneWithinLength { max_length, work: Some(Box::new(work)) });
        }
        (None, _) => Limit::Length,
    };
    Err(SolveError::GaveUp(Box::new(GaveUp { search: method, limit, lower_bound, work })))
}
