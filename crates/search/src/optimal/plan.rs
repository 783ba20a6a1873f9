//! The order of work in one iteration: first some shortcuts, if one solution will do, and then the whole tree.
//!
//! A *shortcut* looks only for solutions with a run of `slack` moves in K near one end. Its jobs are the blocks between
//! the run and that end. From the other end the cube must then come into K with `slack` moves to spare, so the table
//! prunes that many levels sooner. The four quarter turns that a job can end with on one axis lead to one coset, so one
//! of them stands in for all. A shortcut thus costs far less than its share of the solutions.
//!
//! Shortcuts prove nothing, and may leave out what they like, since the whole tree follows them.

use quarterturn_cube::Metric;

use super::jobs::{Job, Jobs, MAX_CUT};
use super::layout::Layout;

/// Threads take jobs in chunks of about this many lookups: enough to keep batches full, and soon done.
pub(super) const CHUNK_LOOKUPS: u64 = 100_000;

/// A shortcut fixes moves at the other end too, up to this many in all, so that threads can share it.
const SHORTCUT_CUT: usize = 4;

/// About how many lookups follow from a node whose run and the table's top distance add up to its moves left.
const LOOKUPS_AT_TOP: u64 = 6;

/// What a thread takes at a time: each of its jobs, with each of those at the other end.
#[derive(Clone, Copy, Default)]
pub(super) struct Chunk<'a> {
    pub near: &'a [Job],
    pub far: &'a [Job],
    /// Whether the near blocks are at the end of the solution, and not at its start.
    pub at_end: bool,
    /// For a shortcut, the moves before the run and the least that it has. Otherwise 0.
    pub place: u8,
    pub slack: u8,
}

impl<'a> Chunk<'a> {
    fn split(self, lookups: u64) -> Vec<Chunk<'a>> {
        let parts = 1 + (lookups / CHUNK_LOOKUPS) as usize;
        let far_size = self.far.len().div_ceil(parts.div_ceil(self.near.len()));
        let with = |near| self.far.chunks(far_size).map(move |far| Chunk { near, far, ..self });
        self.near.chunks(self.near.len().div_ceil(parts)).flat_map(with).collect()
    }
}

/// The whole tree, which is expected to take `forecast` lookups.
pub(super) fn whole_tree(metric: Metric, jobs: &[Job], forecast: u64) -> Vec<Chunk<'_>> {
    Chunk { near: jobs, far: &Jobs::get(metric, 0).all, ..Chunk::default() }.split(forecast)
}

/// The shortcuts to a solution of `length` moves, cheapest first. `growth` is that of the tree with each move.
pub(super) fn shortcuts(layout: &Layout, length: usize, growth: u32) -> Vec<Chunk<'static>> {
    // Few cubes are solved in fewer moves than this, so shortcuts would mostly be wasted. With less slack than this,
    // they do no better than the most promising jobs of the whole tree.
    let (likely, least_slack) = match layout.metric {
        Metric::Qtm => (20, 4),
        // Beyond 18 moves there are either plenty of solutions or none.
        _ => (18, if length == 18 { 2 } else { 3 }),
    };
    let mut chunks = Vec::new();
    // The ball takes over from the table at its radius, so more slack than that could not be met.
    for slack in (least_slack..=layout.ball_radius).rev().filter(|slack| length >= likely && slack % layout.step() == 0)
    {
        // The moves that can be made before the table prunes any child.
        let room = length.saturating_sub(usize::from(slack + layout.top) + 1);
        // Further in, there would be more jobs than nodes that pass the table. At the very end nothing stands in for
        // four, so only the longer runs pay.
        for place in (usize::from(slack == least_slack)..=MAX_CUT.min(room + usize::from(layout.step()))).rev() {
            let near = &Jobs::get(layout.metric, place).standing_in;
            let far = &Jobs::get(layout.metric, room.min(SHORTCUT_CUT).saturating_sub(place)).all;
            let nodes_at_top = near.len() as u64 * u64::from(growth).pow((room + 1).saturating_sub(place) as u32);
            for at_end in [false, true] {
                chunks.extend(
                    Chunk { near, far, at_end, place: place as u8, slack }.split(nodes_at_top * LOOKUPS_AT_TOP),
                );
            }
        }
    }
    chunks
}
