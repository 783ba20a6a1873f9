//! Searches jobs to a fixed depth, a batch of nodes at a time.
//!
//! A block changes the coset of a node's inverse only if it is outside K, and all eight such blocks of an axis change
//! it alike. So one lookup for each *branch*, a node and an axis, gives every child the bound of its inverse. Only the
//! *candidates* that pass it need a lookup of their own.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u16x8;
use quarterturn_cube::{Cube, Sequence};

use super::blocks::{BLOCK_CUBES, Block, BlockCubes, BlockSet, Costs, IN_SUBGROUP, NO_AXIS, OUTSIDE_SUBGROUP};
use super::jobs::{Job, Scores, SelfSymmetries};
use super::layout::Tables;
use super::node::{MAX_DEPTH, Node, Step};
use super::plan::Chunk;
use super::probes::{CAPACITY, Column, Probes};
use crate::filter::{Marks, Place};
use crate::move_set::bits;
use crate::simd::planes::{Plane, lanes_below, load};
use crate::simd::prefetch;

/// Nodes expanded at once. Each has up to three branches.
const BATCH: usize = CAPACITY / 3;

/// The blocks on one axis that a node's inverse bounds allow.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Branch {
    node: u16,
    blocks: BlockSet,
    /// The axis, where a [`Block`] has it.
    axis_bits: u8,
    /// The children's inverse bound, for blocks in K and outside it.
    inverse_bounds: [u8; 2],
}

/// How a candidate is judged, which depends on the moves that it has left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    /// They are more than the table can rule out.
    None,
    Table,
    Ball,
}

/// The lists of one batch.
struct Lists {
    /// Four times a node's index, plus an axis.
    openings: Column<u16>,
    /// The inverse bound of each opening's node.
    inherited: Column<u8>,
    branches: Column<Branch>,
    /// The branch and the block of each candidate.
    owners: Column<u16>,
    blocks: Column<u8>,
    /// Each candidate's own bound.
    bounds: Column<u8>,
    places: Column<Place>,
}

/// One thread's share of an iteration.
pub(super) struct Expander<'a> {
    tables: &'a Tables<'a>,
    costs: Costs,
    cubes: &'static BlockCubes,
    scores: &'a Scores,
    depth: u8,
    /// That of the chunk being searched.
    slack: u8,
    /// Nodes that wait to be expanded, by the number of moves left.
    waiting: [Vec<Node>; MAX_DEPTH + 1],
    lists: Box<Lists>,
    probes: Box<Probes>,
    pub solutions: Vec<Sequence>,
    /// Reads of the main table and of the ball.
    pub lookups: [u64; 2],
}

impl<'a> Expander<'a> {
    /// An expander for solutions of exactly `depth` moves, which must be more than any job has.
    pub fn new(tables: &'a Tables, depth: u8, scores: &'a Scores) -> Self {
        let (bytes, numbers) = ([0; _], [0; _]);
        let (branches, places) = ([Branch::default(); _], [Place::default(); _]);
        let lists = Lists {
            openings: numbers,
            inherited: bytes,
            branches,
            owners: numbers,
            blocks: bytes,
            bounds: bytes,
            places,
        };
        Expander {
            tables,
            costs: Costs::new(tables.layout.metric),
            cubes: &BLOCK_CUBES,
            scores,
            depth,
            slack: 0,
            waiting: [const { Vec::new() }; _],
            lists: Box::new(lists),
            probes: Probes::new(),
            solutions: Vec::new(),
            lookups: [0; 2],
        }
    }

    /// Searches a chunk. Between batches it asks `go_on`, with the number of solutions so far. Returns whether it got
    /// to the end.
    #[inline(always)]
    pub fn search<S: Simd>(
        &mut self,
        simd: S,
        cube: &Cube,
        chunk: &Chunk,
        symmetries: &SelfSymmetries,
        go_on: impl Fn(usize) -> bool,
    ) -> bool {
        let root = Node::root(cube, chunk.at_end);
        let mut jobs = chunk.jobs.iter().copied().filter(|&job| symmetries.keeps(job));
        self.slack = chunk.slack;
        let mut more_jobs = true;
        self.waiting.iter_mut().for_each(Vec::clear);
        while go_on(self.solutions.len()) {
            // Full batches come first, the deepest of them so that few nodes wait. Then the tree is fed or drained.
            let full = (0..=MAX_DEPTH).find(|&left| self.waiting[left].len() >= self.batch(left));
            if full.is_none() && more_jobs {
                more_jobs = self.start_jobs(simd, &root, &mut jobs);
            } else if let Some(left) = full.or_else(|| self.waiting.iter().rposition(|nodes| !nodes.is_empty())) {
                let mut nodes = std::mem::take(&mut self.waiting[left]);
                let rest = nodes.len().saturating_sub(self.batch(left));
                self.expand(simd, &nodes[rest..], left as u8);
                nodes.truncate(rest);
                self.waiting[left] = nodes;
            } else {
                return true;
            }
        }
        false
    }

    /// Where no child can be ruled out, a full batch of parents would push the other tables out of the cache.
    fn batch(&self, left: usize) -> usize {
        if left > usize::from(self.tables.layout.top + self.slack) + 1 { BATCH / 16 } else { BATCH }
    }

    /// Makes the nodes that a batch of jobs lead to. Returns whether there may be more jobs.
    #[inline(always)]
    fn start_jobs<S: Simd>(&mut self, simd: S, root: &Node, jobs: &mut impl Iterator<Item = Job>) -> bool {
        let mut starts = Vec::with_capacity(BATCH);
        for mut job in jobs.take(BATCH) {
            let (mut node, mut left) = (*root, self.depth);
            while let Some(block) = job.next() {
                let skipped = self.scores.jobs.skipped(self.depth - left, node.trail.axis(), block);
                left -= self.costs.of(block);
                // A shortcut goes on from the other end.
                let turn_round = self.slack > 0 && { job }.next().is_none();
                node = node.child(simd, Step { block, left, turn_round }, 0, skipped, self.cubes);
            }
            self.probes.set(starts.len(), node.inverse.load(simd));
            starts.push((node, left));
        }
        self.lookups[0] += starts.len() as u64;
        self.probes.look_up(simd, self.tables, starts.len());
        for (&(mut node, left), &bound) in starts.iter().zip(&self.probes.bounds) {
            if bound <= left {
                node.trail.set_inverse_bound(bound);
                self.waiting[usize::from(left)].push(node);
            }
        }
        starts.len() == BATCH
    }

    /// Passes on those children of `nodes` that may still be solved in time.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, nodes: &[Node], left: u8) {
        let layout = self.tables.layout;
        let branches = self.branch(simd, nodes, left);
        if let Some(below) = layout.top.checked_sub(left).filter(|_| self.slack == 0) {
            self.scores.reward(nodes.iter().map(|node| node.trail.next_job()), below / layout.step());
        }
        let beyond_table = self.costs.leaving(left, layout.top + self.slack + 1);
        let beyond_ball = self.costs.leaving(left, layout.ball_radius + 1) | beyond_table;
        let kinds = [
            (Test::None, beyond_table),
            (Test::Table, beyond_ball & !beyond_table),
            (Test::Ball, self.costs.leaving(left, 0) & !beyond_ball),
        ];
        for (test, blocks) in kinds {
            let mut next = if blocks == 0 { branches } else { 0 };
            while next < branches {
                let count = self.propose(simd, nodes, &mut next, branches, blocks, test);
                match test {
                    Test::None => self.lists.bounds[..count].fill(0),
                    Test::Table => {
                        self.lookups[0] += count as u64;
                        self.probes.look_up(simd, self.tables, count);
                        self.lists.bounds[..count].copy_from_slice(&self.probes.bounds[..count]);
                    }
                    Test::Ball => self.look_up_in_ball(simd, nodes, count, left),
                }
                self.pass_on(simd, nodes, count, left, if test == Test::Table { self.slack } else { 0 });
            }
        }
        self.collect_solutions(simd);
    }

    /// Looks up the inverse after a quarter turn on each open axis, and lists the branches that have any block left.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, simd: S, nodes: &[Node], left: u8) -> usize {
        const OPEN_AXES: [[u16; 8]; 4] =
            [[1, 2, 0, 0, 0, 0, 0, 0], [0, 2, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0, 0, 0], [0, 1, 2, 0, 0, 0, 0, 0]];
        let (lists, probes, cubes, mut count) = (&mut *self.lists, &mut *self.probes, self.cubes, 0);
        for (index, node) in nodes.iter().enumerate() {
            // More is written than is needed, and the next node overwrites the rest.
            let openings = u16x8::load_array_ref(simd, &OPEN_AXES[usize::from(node.trail.axis())]) + 4 * index as u16;
            openings.store_slice(&mut lists.openings[count % CAPACITY..][..8]);
            lists.inherited[count % CAPACITY..][..4].fill(node.trail.inverse_bound());
            count += 2 + usize::from(node.trail.axis() == NO_AXIS);
        }
        for (index, &opening) in lists.openings[..count].iter().enumerate() {
            let [_, backward] = Block::quarter_turn(opening as u8 % 4).cubes(cubes);
            probes.set(index, backward.load(simd) * &nodes[usize::from(opening / 4)].inverse);
        }
        self.lookups[0] += count as u64;
        probes.look_up(simd, self.tables, count);

        let mut kept = 0;
        for first in (0..count).step_by(Plane::<S>::LEN) {
            let least = load(simd, &probes.bounds, first).min(load(simd, &lists.inherited, first));
            for lane in bits(least.simd_lt(left).to_bitmask() & lanes_below(count - first)) {
                let index = (first + lane) % CAPACITY;
                let (opening, inverse_bounds) = (lists.openings[index], [lists.inherited[index], probes.bounds[index]]);
                let blocks = self.costs.leaving(left, inverse_bounds[0]) & IN_SUBGROUP
                    | self.costs.leaving(left, inverse_bounds[1]) & OUTSIDE_SUBGROUP;
                let axis_bits = (opening as u8 % 4) << 4;
                lists.branches[kept % CAPACITY] = Branch { node: opening / 4, blocks, axis_bits, inverse_bounds };
                kept += 1;
            }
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
        let (lists, probes, cubes, mut count) = (&mut *self.lists, &mut *self.probes, self.cubes, 0);
        while *next < end && count + 16 <= CAPACITY {
            let branch = &lists.branches[*next % CAPACITY];
            let set = branch.blocks & blocks;
            lists.owners[count..][..16].fill(*next as u16);
            for (half, set) in set.to_le_bytes().into_iter().enumerate() {
                let codes = SET_BITS[usize::from(set)] | u64::from_ne_bytes([branch.axis_bits | (half as u8) << 3; 8]);
                lists.blocks[count..][..8].copy_from_slice(&codes.to_le_bytes());
                count += set.count_ones() as usize;
            }
            *next += 1;
        }
        if test == Test::Table {
            for (index, (&owner, &block)) in lists.owners[..count].iter().zip(&lists.blocks).enumerate() {
                let node = &nodes[usize::from(lists.branches[usize::from(owner) % CAPACITY].node)];
                probes.set(index, node.cube.load(simd) * &Block(block).cubes(cubes)[0]);
            }
        }
        count
    }

    /// The ball says nothing of K, so a candidate's bound is 0 if the ball may have it, and otherwise too large.
    #[inline(always)]
    fn look_up_in_ball<S: Simd>(&mut self, simd: S, nodes: &[Node], count: usize, left: u8) {
        let (lists, Tables { ball, ball_regions, .. }) = (&mut *self.lists, self.tables);
        self.lookups[1] += count as u64;
        for (index, place) in lists.places[..count].iter_mut().enumerate() {
            let (block, branch) = (Block(lists.blocks[index]), &lists.branches[usize::from(lists.owners[index])]);
            let hash = (nodes[usize::from(branch.node)].cube.load(simd) * &block.cubes(self.cubes)[0]).hash();
            *place = ball_regions.place((left - self.costs.of(block)).into(), hash, &Marks::WHOLE_CELL);
        }
        for place in &lists.places[..count] {
            prefetch(ball, place.cell as usize);
        }
        for (place, bound) in lists.places[..count].iter().zip(&mut lists.bounds) {
            *bound = select_unpredictable(place.find(ball).is_some(), 0, left);
        }
    }

    /// Makes nodes of the candidates whose own bound leaves `slack` moves to spare.
    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, simd: S, nodes: &[Node], count: usize, parent_left: u8, slack: u8) {
        let (lists, made, jobs, cubes) = (&*self.lists, self.depth - parent_left, self.scores.jobs, self.cubes);
        for first in (0..count).step_by(Plane::<S>::LEN) {
            let needed = load(simd, &lists.bounds, first) + self.costs.of_each(simd, load(simd, &lists.blocks, first));
            for lane in bits((needed + slack).simd_le(parent_left).to_bitmask() & lanes_below(count - first)) {
                let index = (first + lane) % CAPACITY;
                // A shortcut keeps to its end.
                let (block, bound) = (Block(lists.blocks[index]), if slack == 0 { lists.bounds[index] } else { 0 });
                let branch = &lists.branches[usize::from(lists.owners[index]) % CAPACITY];
                let inverse_bound = branch.inverse_bounds[usize::from(!block.is_in_subgroup())];
                let (parent, left) = (&nodes[usize::from(branch.node)], parent_left - self.costs.of(block));
                // It is the bound of the inverse that thins out the children, so go on at the end where that is higher.
                let step = Step { block, left, turn_round: bound > inverse_bound };
                let skipped = jobs.skipped(made, parent.trail.axis(), block);
                self.waiting[usize::from(left)].push(parent.child(
                    simd,
                    step,
                    bound.max(inverse_bound),
                    skipped,
                    cubes,
                ));
            }
        }
    }

    #[inline(always)]
    fn collect_solutions<S: Simd>(&mut self, simd: S) {
        for Node { cube, trail, .. } in self.waiting[0].drain(..) {
            // Two blocks on one axis that meet in the middle would repeat a solution, or make a shorter one.
            if cube.load(simd).is_solved() && trail.axis() != trail.other_axis() {
                self.solutions.push(trail.solution());
            }
        }
    }
}

/// For each byte, the numbers of its set bits, one to a byte.
const SET_BITS: [u64; 256] = {
    let (mut table, mut set) = ([0; 256], 1);
    while set < 256 {
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};
