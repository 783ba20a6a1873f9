//! One iteration after another for one cube, on as many threads as are spare.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use quarterturn_cube::{Centres, Cube, Metric, Sequence, Symmetry};

use super::blocks::MAX_COST;
use super::expand::Expander;
use super::jobs::{Jobs, MAX_CUT, Scores, SelfSymmetries};
use super::layout::{Layout, Tables};
use super::node::MAX_DEPTH;
use super::plan::{self, CHUNK_LOOKUPS, Chunk};
use crate::control::{Control, Stopped};
use crate::simd::with_simd;

/// What one iteration found.
#[derive(Clone, Debug, Default)]
pub struct Iteration {
    /// Solutions of exactly the iteration's length, each once, in order.
    pub solutions: Vec<Sequence>,
    /// Reads of the main table.
    pub lookups: u64,
    /// Why it ended early, unless that was because it had enough solutions.
    pub stopped: Option<Stopped>,
}

/// The optimal search of one cube.
pub struct Search {
    cube: Cube,
    centres: Option<Centres>,
    metric: Metric,
    symmetries: SelfSymmetries,
    /// The reads that the next iteration is expected to take, times the size of the table that they are made in.
    work: f64,
    scores: Option<Scores>,
}

impl Search {
    /// No iteration goes deeper than this.
    pub const MAX_LENGTH: usize = MAX_DEPTH;

    /// A search that has not started.
    pub fn new(cube: &Cube, metric: Metric) -> Search {
        Search { cube: *cube, centres: None, metric, symmetries: SelfSymmetries::new(cube), work: 0.0, scores: None }
    }

    /// Makes it count only solutions that also set these centres, if there are any.
    pub fn setting(self, centres: Option<Centres>) -> Search {
        Search { centres, ..self }
    }

    fn sets_centres(&self, solution: &Sequence) -> bool {
        self.centres.is_none_or(|centres| centres.after(solution).are_right())
    }

    /// The solutions that `solution` stands for: its images under the cube's own symmetries, if they set the centres.
    fn images(&self, solution: &Sequence) -> impl Iterator<Item = Sequence> {
        let image = |symmetry: &Symmetry| solution.iter().map(|&turn| symmetry.turn(turn)).collect();
        self.symmetries.all.iter().map(image).filter(|image| self.sets_centres(image)).map(|image| image.merged())
    }

    /// The least length from `length` on that a solution can have. In QTM that has the parity of the corners.
    pub fn possible_length(&self, length: usize) -> usize {
        length + usize::from(self.metric == Metric::Qtm && (length % 2 == 1) != self.cube.pieces().corners_are_odd())
    }

    /// How many reads the next iteration will take if it runs to its end on this table, roughly.
    pub fn forecast(&self, layout: &Layout) -> u64 {
        (self.work / layout.bytes() as f64) as u64
    }

    /// How many times more sequences there are with each further move.
    fn growth(&self) -> u32 {
        if self.metric == Metric::Qtm { 9 } else { 13 }
    }

    /// Looks for solutions of exactly `length` moves, until it has `wanted` or more.
    ///
    /// If it returns fewer and was not stopped, there are no others. The result does not depend on the threads.
    pub fn iterate(&mut self, tables: &Tables, length: usize, wanted: usize, control: &Control) -> Iteration {
        assert!(tables.layout.metric == self.metric && length <= Search::MAX_LENGTH);
        if length == 0 {
            let is_solution = |none: &Sequence| self.cube.is_solved() && self.sets_centres(none);
            let solutions = Vec::from_iter(Some(Sequence::default()).filter(is_solution));
            return Iteration { solutions, ..Iteration::default() };
        }
        let (top, step) = (usize::from(tables.layout.top), tables.layout.step());
        // Jobs start above the levels where siblings share a lookup, but there must be enough of them for threads.
        let cut_for = |length: usize| length.saturating_sub(top + 2).min(MAX_CUT);
        let forecast = self.forecast(&tables.layout);
        let enough = if forecast > CHUNK_LOOKUPS { 3 } else { 1 };
        let cut = cut_for(length).max(enough).min(length.saturating_sub(MAX_COST));
        let jobs = Jobs::get(self.metric, cut);
        let scored = self.scores.take().filter(|scores| std::ptr::eq(scores.jobs, jobs));
        let ordered = scored.map(|scores| scores.into_order(self.growth()));
        let next_cut = cut_for(length + usize::from(step));
        let scores = Scores::new(Jobs::get(self.metric, if next_cut >= cut.max(3) { next_cut } else { 0 }));

        let jobs = ordered.as_ref().unwrap_or(&jobs.all);
        let mut chunks = if wanted == 1 { plan::shortcuts(&tables.layout, length, self.growth()) } else { Vec::new() };
        chunks.extend(plan::whole_tree(self.metric, jobs, forecast));
        let run = Run {
            search: self,
            wanted,
            chunks,
            control,
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(usize::MAX),
            lookups: [AtomicU64::new(0), AtomicU64::new(0)],
            found: Mutex::default(),
        };
        let alone = if run.chunks.len() > 1 { Duration::ZERO } else { Duration::MAX };
        control.share(alone, || Expander::new(tables, length as u8, &scores), |expander| run.next_chunk(expander));

        let [lookups, ball_lookups] = run.lookups.map(AtomicU64::into_inner);
        let mut solutions = BTreeSet::new();
        let mut found = run.found.into_inner().expect("no worker panicked");
        found.sort_by_key(|(chunk, _)| *chunk);
        for solution in found.iter().flat_map(|(_, solutions)| solutions) {
            if solutions.len() < wanted {
                solutions.extend(self.images(solution));
            }
        }
        let unfinished = run.end.into_inner() != usize::MAX && solutions.len() < wanted;
        let growth = f64::from(self.growth().pow(step.into()));
        self.work = (lookups + ball_lookups) as f64 * growth * tables.layout.bytes() as f64;
        self.scores = Some(scores);
        let stopped = unfinished.then(|| control.check().expect_err("only the control stops a chunk short"));
        Iteration { solutions: solutions.into_iter().collect(), lookups, stopped }
    }
}

/// What the threads of one iteration share.
struct Run<'a> {
    search: &'a Search,
    wanted: usize,
    chunks: Vec<Chunk<'a>>,
    control: &'a Control<'a>,
    /// The next chunk to hand out.
    next: AtomicUsize,
    /// Chunks after this one are abandoned. Those before it are finished, so the earliest solutions are the answer.
    end: AtomicUsize,
    /// Of the main table, and of the ball.
    lookups: [AtomicU64; 2],
    /// Solutions by the number of their chunk.
    found: Mutex<Vec<(usize, Vec<Sequence>)>>,
}

impl<'a> Run<'a> {
    /// Takes a chunk and searches it. Returns whether there may be more to do.
    fn next_chunk(&self, expander: &mut Expander<'a>) -> bool {
        let index = self.next.fetch_add(1, Relaxed);
        let Some(chunk) = self.chunks.get(index) else { return false };
        let Search { cube, centres, symmetries, .. } = self.search;
        // Few of the solutions that the expander counts will set the centres.
        let wanted = if centres.is_some() { usize::MAX } else { self.wanted };
        let go_on = |found| found < wanted && index <= self.end.load(Relaxed) && self.control.check().is_ok();
        let mut finished = with_simd!(self.control.simd, simd => expander.search(simd, cube, chunk, symmetries, go_on));
        for (total, lookups) in self.lookups.iter().zip(std::mem::take(&mut expander.lookups)) {
            total.fetch_add(lookups, Relaxed);
        }
        expander.solutions.retain(|solution| self.search.images(solution).next().is_some());
        if !expander.solutions.is_empty() {
            let mut found = self.found.lock().expect("no worker panicked");
            found.push((index, std::mem::take(&mut expander.solutions)));
            let so_far = found.iter().filter(|(chunk, _)| *chunk <= index).map(|(_, solutions)| solutions.len());
            finished &= so_far.sum::<usize>() < self.wanted;
        }
        if !finished {
            self.end.fetch_min(index, Relaxed);
        }
        finished
    }
}
