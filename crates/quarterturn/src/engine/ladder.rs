//! Which of the optimal solver's tables an iteration runs on.
//!
//! A table twice the size needs about half the lookups. With no limit from the caller, the engine moves up when the
//! lookups made and foreseen on the table that it has would cost more than loading or building a larger one. So it
//! never spends much more than twice what it would have if it had known the cubes in advance.

use std::sync::Arc;

use quarterturn_search::optimal::{Layout, Search};
use quarterturn_tables::Table;

use super::Job;
use super::catalogue::Kind;
use crate::{Method, SolveError};

/// Between the smallest table and the largest, only the last one up to this size is built unasked.
const MIDDLE_BYTES: u64 = 600_000_000;

/// A larger table that is already stored starts to load once a search is foreseen to take this many lookups.
const WORTH_PREPARING: u64 = 1_000_000;

/// About what a search makes, to weigh a time against its forecast.
pub(super) const LOOKUPS_PER_SECOND: f64 = 50e6;

/// What it costs to load and to build a table, in lookups that could be made in that time.
fn load_cost(kind: Kind) -> u64 {
    kind.bytes() / 25
}

fn build_cost(kind: Kind) -> u64 {
    kind.bytes() * 2 / 3
}

/// The table for the next iteration of `search`.
pub(super) fn choose(job: &mut Job, search: &Search) -> Result<(Layout, Arc<Table>), SolveError> {
    let shelf = job.shelf;
    let ladder = shelf.allowed(Kind::ladder(Method::Optimal, job.options.mode()))?;
    let largest = ladder[ladder.len() - 1];
    let in_memory = ladder.iter().copied().rfind(|&kind| shelf.ready(kind).is_some());
    let mut chosen = in_memory.unwrap_or(ladder[0]);
    if shelf.settings.memory.is_some() {
        chosen = largest;
    } else if chosen != largest {
        // A search that will be stopped soon gains little from a table that takes longer than that to get.
        let allowance = job.options.time.map_or(f64::MAX, |time| time.as_secs_f64() * LOOKUPS_PER_SECOND);
        let foreseen = |kind: Kind, most: f64| search.forecast(&kind.optimal_layout()).min(most as u64);
        let pays = |from: Kind, cost: u64, most: f64| shelf.lookups(from).saturating_add(foreseen(from, most)) > cost;
        if pays(chosen, WORTH_PREPARING, f64::MAX)
            && let Some(&stored) = ladder.iter().rfind(|&&kind| kind.bytes() > chosen.bytes() && shelf.is_stored(kind))
        {
            shelf.prepare(stored);
            if pays(chosen, load_cost(stored), 4.0 * allowance) {
                chosen = stored;
            }
        }
        let middle = ladder.iter().copied().rfind(|kind| kind.bytes() <= MIDDLE_BYTES);
        for rung in middle.into_iter().chain(Some(largest).filter(|&kind| !shelf.is_stored(kind))) {
            if rung.bytes() > chosen.bytes() && pays(chosen, build_cost(rung), allowance) {
                chosen = rung;
            }
        }
    }
    let table = match job.table(chosen) {
        // Its file was damaged, and it may not be built again.
        Err(_) if chosen != ladder[0] && !shelf.affords(chosen) => return choose(job, search),
        table => table?,
    };
    ladder.iter().take_while(|&&kind| kind != chosen).for_each(|&smaller| shelf.release(smaller));
    Ok((chosen.optimal_layout(), table))
}
