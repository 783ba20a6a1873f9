//! The 2×2×2, whose solutions are always the shortest.

use std::ops::ControlFlow::{Break, Continue};

use quarterturn_cube::{Move, Size};
use quarterturn_search::Stopped;
use quarterturn_search::pocket::{Layout, Search};

use super::catalogue::Kind;
use super::{Findings, Job};
use crate::named::OPTIONS;
use crate::{Mismatch, Options, Solutions, SolveError};

/// The options that mean something for a 2×2×2. Any other is refused, so that none is passed over in silence.
const TAKEN: [&str; 7] = ["method", "metric", "max-length", "time", "solutions", "costs", "to"];

/// The table for these options, if they suit a 2×2×2.
fn layout(options: &Options) -> Result<Layout, Mismatch> {
    let refusal = |option: String| Mismatch::Option { size: Size::Two, option };
    let mut others = OPTIONS.iter().filter(|option| !TAKEN.contains(&option.name));
    if !options.method.takes(Size::Two) {
        Err(refusal(format!("the {} method", options.method_name())))
    } else if let Some(other) = others.find(|option| option.get(options).is_some()) {
        Err(refusal(format!("the option `{}`", other.name)))
    } else {
        Layout::new(options.metric).ok_or_else(|| refusal(format!("the {} metric", options.metric)))
    }
}

pub(super) fn solve(job: &mut Job) -> Result<Findings, SolveError> {
    let (options, layout) = (job.options, layout(job.options)?);
    job.shelf.require(Kind::Pocket(layout))?;
    let table = job.table(Kind::Pocket(layout))?;
    let mut search = Search::new(layout, &table, job.cube);
    let shortest = search.distance();
    let best = search.each(shortest, &mut |moves| Break(moves.to_vec().into())).break_value();
    let mut findings = Findings { best, lower_bound: shortest, ..Findings::default() };
    if let Some(solutions) = options.solutions {
        let (control, listed) = (job.control(options.time), &mut findings.listed);
        let mut list = |moves: &[Move]| {
            if listed.len() == Solutions::LIMIT {
                return Break(Some(Stopped::Limit));
            }
            listed.push(moves.to_vec().into());
            match solutions {
                Solutions::UpTo(count) if listed.len() == count.get() => Break(None),
                _ => control.check().map_or_else(|stopped| Break(Some(stopped)), Continue),
            }
        };
        let mut lengths = shortest..=options.max_length.unwrap_or(shortest);
        findings.stopped = lengths.try_for_each(|length| search.each(length, &mut list)).break_value().flatten();
    }
    Ok(Findings { lookups: search.lookups, ..findings })
}
