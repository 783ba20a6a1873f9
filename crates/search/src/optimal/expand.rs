//! Searches jobs to a fixed depth, a batch of nodes at a time.
//!
//! A node is what remains of the cube between the blocks chosen so far at the two ends of the solution. It is held
//! the way round that makes the next block multiply it on the right. That block changes the coset of the inverse only
//! if it is outside K, and all eight such blocks of an axis change it alike, so one lookup judges them all.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;
use quarterturn_cube::{Cube, Sequence};

use super::blocks::{BLOCK_CUBES, Block, BlockCubes, BlockSet, Costs, IN_SUBGROUP, NO_AXIS, OUTSIDE_SUBGROUP};
use super::jobs::{Job, Jobs};
use super::layout::Tables;
use super::probes::{CAPACITY, Probes};
use crate::filter::{Marks, Place};
use crate::move_set::bits;
use crate::simd::{Packed, prefetch};

/// No cube needs more moves in either metric.
pub(super) const MAX_DEPTH: usize = 26;

/// Nodes expanded at once. Each takes up to three probes.
const BATCH: usize = CAPACITY / 3;

/// In a path, marks a block that was made on the inverse: at the end of the solution, and undone.
const AT_END: u8 = 0x80;

#[derive(Clone, Copy)]
struct Node {
    cube: Packed,
    inverse: Packed,
    trail: Trail,
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Trail {
    path: [u8; MAX_DEPTH],
    blocks: u8,
    /// [`AT_END`] or 0, for the next block.
    end: u8,
    /// The axis of the latest block at this end, and at the other.
    axis: u8,
    other_axis: u8,
    /// The inverse is at least this far from K.
    inverse_bound: u8,
}

impl Trail {
    fn solution(&self) -> Sequence {
        let path = &self.path[..self.blocks.into()];
        let moves =
            |end| path.iter().filter(move |&code| code & AT_END == end).flat_map(|code| Block(code % 64).moves());
        let last: Sequence = moves(AT_END).collect();
        moves(0).chain(last.inverse().iter().copied()).collect::<Sequence>().merged()
    }
}

/// The blocks on one axis that a node's inverse bounds allow.
#[derive(Clone, Copy, Default)]
struct Branch {
    node: u16,
    blocks: BlockSet,
    axis: u8,
    /// The children's inverse bound, for blocks in K and outside it.
    inverse_bounds: [u8; 2],
}

/// A child that is being judged.
#[derive(Clone, Copy, Default)]
struct Candidate {
    branch: u16,
    block: u8,
    /// Its own bound, where that has been looked up.
    bound: u8,
}

/// Notes which jobs of the next iteration had nodes that came close in this one.
pub(super) struct Scores {
    pub jobs: &'static Jobs,
    pub scores: Vec<AtomicU16>,
}

/// By how many steps a node is below the table's top, how much it says for the job that it belongs to.
const SCORE_WEIGHTS: [u16; 4] = [1, 12, 48, 48];

/// One thread's share of an iteration.
pub(super) struct Expander<'a> {
    tables: &'a Tables<'a>,
    costs: Costs,
    cubes: &'static BlockCubes,
    scores: Option<&'a Scores>,
    /// Nodes that wait to be expanded, by the number of moves left.
    waiting: [Vec<Node>; MAX_DEPTH + 1],
    branches: Box<[Branch; CAPACITY]>,
    candidates: Box<[Candidate; CAPACITY]>,
    places: Vec<Place>,
    probes: Box<Probes>,
    pub solutions: Vec<Sequence>,
    /// Reads of the ball.
    pub ball_lookups: u64,
}

impl<'a> Expander<'a> {
    pub fn new(tables: &'a Tables, scores: Option<&'a Scores>) -> Self {
        Expander {
            tables,
            costs: Costs::new(tables.layout.metric),
            cubes: &BLOCK_CUBES,
            scores,
            waiting: [const { Vec::new() }; _],
            branches: Box::new([Branch::default(); _]),
            candidates: Box::new([Candidate::default(); _]),
            places: Vec::new(),
            probes: Probes::new(),
            solutions: Vec::new(),
            ball_lookups: 0,
        }
    }

    /// Reads of the main table since the last call.
    pub fn take_lookups(&mut self) -> u64 {
        std::mem::take(&mut self.probes.count)
    }

    /// Searches `jobs` for solutions of exactly `depth` moves, which must be more than any job has. Between batches it
    /// asks `go_on`, with the number of solutions so far, and returns whether it got to the end.
    #[inline(always)]
    pub fn search<S: Simd>(
        &mut self,
        simd: S,
        cube: &Cube,
        depth: u8,
        mut jobs: impl Iterator<Item = Job>,
        go_on: impl Fn(usize) -> bool,
    ) -> bool {
        let ends = [Packed::new(cube.pieces()), Packed::new(cube.inverse().pieces())];
        let (mut roots, mut more_jobs) = (Vec::new(), true);
        self.waiting.iter_mut().for_each(Vec::clear);
        while go_on(self.solutions.len()) {
            // Full batches come first, the deepest of them so that few nodes wait. Then the tree is fed or drained.
            let full = self.waiting.iter().position(|nodes| nodes.len() >= BATCH);
            if full.is_none() && more_jobs {
                for job in jobs.by_ref().take(BATCH) {
                    roots.push(self.root(simd, &ends, depth, job));
                }
                more_jobs = roots.len() == BATCH;
                self.admit_roots(simd, &mut roots);
            } else if let Some(left) = full.or_else(|| self.waiting.iter().rposition(|nodes| !nodes.is_empty())) {
                let mut nodes = std::mem::take(&mut self.waiting[left]);
                let rest = nodes.len().saturating_sub(BATCH);
                self.expand(simd, &nodes[rest..], left as u8);
                nodes.truncate(rest);
                self.waiting[left] = nodes;
            } else {
                return true;
            }
        }
        false
    }

    /// The node that `job` leads to, and the moves left there.
    #[inline(always)]
    fn root<S: Simd>(&self, simd: S, ends: &[Packed; 2], mut left: u8, job: Job) -> (Node, u8) {
        let (mut cube, mut inverse) = (ends[0].load(simd), ends[1].load(simd));
        let mut trail = Trail { path: [0; _], blocks: 0, end: 0, axis: NO_AXIS, other_axis: NO_AXIS, inverse_bound: 0 };
        for block in job {
            let [forward, backward] = block.cubes(self.cubes);
            (cube, inverse) = (cube * forward, backward.load(simd) * inverse);
            trail.path[usize::from(trail.blocks)] = block.0;
            (trail.blocks, trail.axis, left) = (trail.blocks + 1, block.axis(), left - self.costs.of(block));
        }
        (Node { cube: cube.store(), inverse: inverse.store(), trail }, left)
    }

    #[inline(always)]
    fn admit_roots<S: Simd>(&mut self, simd: S, roots: &mut Vec<(Node, u8)>) {
        for (index, (node, _)) in roots.iter().enumerate() {
            self.probes.set(index, node.inverse.load(simd));
        }
        let bounds = self.probes.look_up(simd, self.tables, roots.len());
        for ((mut node, left), &bound) in roots.drain(..).zip(bounds) {
            if bound <= left {
                node.trail.inverse_bound = bound;
                self.waiting[usize::from(left)].push(node);
            }
        }
    }

    /// Passes on those children of `nodes` that may still be solved in time.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, nodes: &[Node], left: u8) {
        let branches = self.branch(simd, nodes, left);
        let layout = self.tables.layout;
        let (beyond_table, beyond_ball) =
            (self.costs.leaving(left, layout.top + 1), self.costs.leaving(left, layout.ball_radius + 1));
        let kinds = [
            (Test::None, beyond_table),
            (Test::Table, beyond_ball & !beyond_table),
            (Test::Ball, self.costs.leaving(left, 0) & !beyond_ball & !beyond_table),
        ];
        for (test, blocks) in kinds {
            let mut next = if blocks == 0 { branches } else { 0 };
            while next < branches {
                let count = self.propose(simd, nodes, &mut next, branches, blocks, test);
                let passed = match test {
                    Test::None => count,
                    Test::Table => self.test_table(simd, count, left),
                    Test::Ball => self.test_ball(simd, nodes, count, left),
                };
                self.pass_on(simd, nodes, passed, left);
            }
        }
    }

    /// Looks up the inverse after a quarter turn on each open axis, and lists the branches that have any block left.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, simd: S, nodes: &[Node], left: u8) -> usize {
        let mut count = 0;
        for (index, node) in nodes.iter().enumerate() {
            let inverse = node.inverse.load(simd);
            for axis in 0..3 {
                // What is written for the axis just turned is overwritten by the next.
                self.probes.set(count, Block::quarter_turn(axis).cubes(self.cubes)[1].load(simd) * inverse);
                let inverse_bounds = [node.trail.inverse_bound, 0];
                self.branches[count % CAPACITY] = Branch { node: index as u16, blocks: 0, axis, inverse_bounds };
                count += usize::from(axis != node.trail.axis);
            }
        }
        let mut kept = 0;
        for (index, &bound) in self.probes.look_up(simd, self.tables, count).iter().enumerate() {
            let mut branch = self.branches[index % CAPACITY];
            branch.inverse_bounds[1] = bound;
            branch.blocks = self.costs.leaving(left, branch.inverse_bounds[0]) & IN_SUBGROUP
                | self.costs.leaving(left, bound) & OUTSIDE_SUBGROUP;
            self.branches[kept % CAPACITY] = branch;
            kept += usize::from(branch.blocks != 0);
        }
        kept
    }

    /// Lists as many children with these `blocks` as fit, from branch `next` on, and moves `next` past them.
    #[inline(always)]
    fn propose<S: Simd>(
        &mut self,
        simd: S,
        nodes: &[Node],
        next: &mut usize,
        end: usize,
        blocks: BlockSet,
        test: Test,
    ) -> usize {
        let mut count = 0;
        while *next < end && count + 15 <= CAPACITY {
            let branch = self.branches[*next % CAPACITY];
            let cube = nodes[usize::from(branch.node)].cube.load(simd);
            for code in bits(branch.blocks & blocks) {
                let block = Block(branch.axis << 4 | code as u8);
                self.candidates[count % CAPACITY] = Candidate { branch: *next as u16, block: block.0, bound: 0 };
                if test == Test::Table {
                    self.probes.set(count, cube * &block.cubes(self.cubes)[0]);
                }
                count += 1;
            }
            *next += 1;
        }
        count
    }

    /// Keeps the candidates whose own bound allows them, and returns their number.
    #[inline(always)]
    fn test_table<S: Simd>(&mut self, simd: S, count: usize, left: u8) -> usize {
        let mut kept = 0;
        for (index, &bound) in self.probes.look_up(simd, self.tables, count).iter().enumerate() {
            let candidate = Candidate { bound, ..self.candidates[index % CAPACITY] };
            self.candidates[kept % CAPACITY] = candidate;
            kept += usize::from(bound + self.costs.of(Block(candidate.block)) <= left);
        }
        kept
    }

    /// Keeps the candidates that the ball may have within their moves left, and returns their number.
    #[inline(always)]
    fn test_ball<S: Simd>(&mut self, simd: S, nodes: &[Node], count: usize, left: u8) -> usize {
        self.ball_lookups += count as u64;
        self.places.clear();
        for candidate in &self.candidates[..count] {
            let (block, branch) = (Block(candidate.block), &self.branches[usize::from(candidate.branch)]);
            let hash = (nodes[usize::from(branch.node)].cube.load(simd) * &block.cubes(self.cubes)[0]).hash();
            self.places.push(self.tables.ball_regions.place(
                (left - self.costs.of(block)).into(),
                hash,
                &Marks::WHOLE_CELL,
            ));
        }
        for place in &self.places {
            prefetch(self.tables.ball, place.cell as usize);
        }
        let mut kept = 0;
        for (index, place) in self.places.iter().enumerate() {
            self.candidates[kept % CAPACITY] = self.candidates[index % CAPACITY];
            kept += usize::from(place.find(self.tables.ball).is_some());
        }
        kept
    }

    /// Makes nodes of the first `count` candidates, or solutions where no move is left.
    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, simd: S, nodes: &[Node], count: usize, parent_left: u8) {
        for candidate in &self.candidates[..count] {
            let (block, branch) = (Block(candidate.block), &self.branches[usize::from(candidate.branch) % CAPACITY]);
            let parent = &nodes[usize::from(branch.node)];
            let left = parent_left - self.costs.of(block);
            let [forward, backward] = block.cubes(self.cubes);
            let (cube, inverse) = (parent.cube.load(simd) * forward, backward.load(simd) * &parent.inverse);
            let inverse_bound = branch.inverse_bounds[usize::from(OUTSIDE_SUBGROUP >> (block.0 % 16) & 1)];

            let waiting = &mut self.waiting[usize::from(left)];
            let child = waiting.push_mut(Node { cube: cube.store(), inverse: inverse.store(), trail: parent.trail });
            let trail = &mut child.trail;
            trail.path[usize::from(parent.trail.blocks)] = block.0 | parent.trail.end;
            (trail.blocks, trail.axis, trail.inverse_bound) = (parent.trail.blocks + 1, block.axis(), inverse_bound);
            if let (Some(scores), Some(below)) = (self.scores, self.tables.layout.top.checked_sub(left)) {
                let steps = usize::from(below >> (self.tables.layout.step() - 1)).min(SCORE_WEIGHTS.len() - 1);
                let number = scores.jobs.number(trail.path.first_chunk().expect("a path is longer than a job"));
                // A job of the next iteration lies within one of this iteration, so only this thread writes here.
                let score = &scores.scores[number];
                score.store(score.load(Relaxed).saturating_add(SCORE_WEIGHTS[steps]), Relaxed);
            }
            if left == 0 {
                // Two blocks on one axis that meet in the middle would repeat a solution, or make a shorter one.
                if cube.is_solved() && block.axis() != trail.other_axis {
                    self.solutions.push(trail.solution());
                }
                waiting.pop();
            } else if candidate.bound > inverse_bound {
                // The bound of the inverse is what thins out the children, so go on at the end where it is higher.
                (child.cube, child.inverse) = (inverse.store(), cube.store());
                (trail.axis, trail.other_axis) = (trail.other_axis, trail.axis);
                (trail.end, trail.inverse_bound) = (trail.end ^ AT_END, candidate.bound);
            }
        }
    }
}

/// How a child is judged, which depends on the moves that it has left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    /// They are more than the table can rule out.
    None,
    Table,
    Ball,
}
