//! The order of work in one iteration: first some shortcuts, if one solution will do, and then the whole tree.
//!
//! A *shortcut* looks only for solutions with a run of `slack` moves in K somewhere near one end. Its jobs are the
//! blocks between the run and that end. From the other end the cube must then come into K with `slack` moves to
//! spare, so the table prunes that many levels sooner: a shortcut costs far less than its share of the solutions.
//! Shortcuts prove nothing and leave nothing out, since the whole tree follows them.

use quarterturn_cube::Metric;

use super::jobs::{Job, Jobs, MAX_CUT};
use super::layout::Layout;

/// Threads take jobs in chunks of about this many lookups: enough to keep batches full, and soon done.
pub(super) const CHUNK_LOOKUPS: u64 = 100_000;

/// What a thread takes at a time.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub jobs: &'a [Job],
    /// Whether the jobs' blocks are at the end of the solution, and not at its start.
    pub at_end: bool,
    /// 0 for a part of the whole tree.
    pub slack: u8,
}

fn split(jobs: &[Job], lookups: u64, at_end: bool, slack: u8) -> impl Iterator<Item = Chunk<'_>> {
    let size = jobs.len().div_ceil(1 + (lookups / CHUNK_LOOKUPS) as usize);
    jobs.chunks(size).map(move |jobs| Chunk { jobs, at_end, slack })
}

/// The whole tree, which is expected to take `forecast` lookups.
pub(super) fn whole_tree(jobs: &[Job], forecast: u64) -> impl Iterator<Item = Chunk<'_>> {
    split(jobs, forecast, false, 0)
}

/// The shortcuts to a solution of `length` moves, cheapest first. `growth` is that of the tree with each move.
pub(super) fn shortcuts(layout: &Layout, length: usize, forecast: u64, growth: u32) -> Vec<Chunk<'static>> {
    // Few cubes are solved in fewer moves than this, so shortcuts would mostly be wasted. With less slack than this,
    // they do no better than the most promising jobs of the whole tree.
    let (likely, least_slack) = if layout.metric == Metric::Qtm { (20, 4) } else { (18, 3) };
    let mut chunks = Vec::new();
    // The ball takes over from the table at its radius, so more slack than that could not be met.
    for slack in (least_slack..=layout.ball_radius).rev().filter(|slack| length >= likely && slack % layout.step() == 0)
    {
        // With a bound on one side only, a tree is about five times as large.
        let lookups = 5 * forecast / u64::from(growth).pow(slack.into());
        // Further in, there would be more jobs than nodes that pass the table.
        let furthest = length.saturating_sub(usize::from(slack + layout.top) + 1).min(MAX_CUT);
        for cut in 0..=furthest {
            let jobs = &Jobs::get(layout.metric, cut).leaving_subgroup;
            chunks.extend([false, true].into_iter().flat_map(|at_end| split(jobs, lookups, at_end, slack)));
        }
    }
    chunks
}
