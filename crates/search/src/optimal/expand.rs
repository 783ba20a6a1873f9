//! Searches jobs to a fixed depth, a batch of nodes at a time.
//!
//! A block changes the coset of a node's inverse only if it is outside K, and all eight such blocks of an axis change
//! it alike. So one lookup for each *branch*, a node and an axis, gives every child the bound of its inverse. Only the
//! *candidates* that pass it need a lookup of their own.
//!
//! A node of a [shortcut](super::plan) first *approaches* K on its own bound alone, and stands for four. Where the bound
//! of the inverse begins to prune, it is *split* into those, which go on like any other.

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

/// Where the lists of approaching nodes start, after those of the others.
const APPROACHING: usize = MAX_DEPTH + 1;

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
    places: Column<Place>,
}

/// One thread's share of an iteration.
pub(super) struct Expander<'a> {
    tables: &'a Tables<'a>,
    costs: Costs,
    cubes: &'static BlockCubes,
    scores: &'a Scores,
    depth: u8,
    chunk: Chunk<'a>,
    /// Nodes that wait to be expanded, by the number of moves left; and then likewise those that are approaching.
    waiting: [Vec<Node>; 2 * APPROACHING],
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
        let lists = Lists { openings: numbers, inherited: bytes, branches, owners: numbers, blocks: bytes, places };
        Expander {
            tables,
            costs: Costs::new(tables.layout.metric),
            cubes: &BLOCK_CUBES,
            scores,
            depth,
            chunk: Chunk::default(),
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
        chunk: &Chunk<'a>,
        symmetries: &SelfSymmetries,
        go_on: impl Fn(usize) -> bool,
    ) -> bool {
        // A shortcut goes on from the other end, and with no near block it starts there.
        let root = Node::root(cube, chunk.at_end != (chunk.slack > 0 && chunk.place == 0));
        let near = chunk.near.iter().filter(|&&job| symmetries.keeps(job));
        let mut jobs = near.flat_map(|&near| chunk.far.iter().map(move |&far| (near, far)));
        self.chunk = *chunk;
        let mut more_jobs = true;
        self.waiting.iter_mut().for_each(Vec::clear);
        while go_on(self.solutions.len()) {
            // Full batches come first, the deepest of them so that few nodes wait. Then the tree is fed or drained.
            let full = (0..self.waiting.len()).find(|&list| self.waiting[list].len() >= self.batch(list));
            if full.is_none() && more_jobs {
                more_jobs = self.start_jobs(simd, &root, &mut jobs);
            } else if let Some(list) = full.or_else(|| self.waiting.iter().rposition(|nodes| !nodes.is_empty())) {
                let mut nodes = std::mem::take(&mut self.waiting[list]);
                let (rest, left) = (nodes.len().saturating_sub(self.batch(list)), (list % APPROACHING) as u8);
                match self.splits(list) {
                    true => self.split(simd, &nodes[rest..], left),
                    false => self.expand(simd, &nodes[rest..], left, list >= APPROACHING),
                }
                nodes.truncate(rest);
                self.waiting[list] = nodes;
                self.collect_solutions(simd);
            } else {
                return true;
            }
        }
        false
    }

    fn splits(&self, list: usize) -> bool {
        (APPROACHING..=APPROACHING + usize::from(self.tables.layout.sharp_top())).contains(&list)
    }

    fn batch(&self, list: usize) -> usize {
        if self.splits(list) {
            CAPACITY / 4
        } else if list % APPROACHING > usize::from(self.tables.layout.top + self.chunk.slack) + 1 {
            // Where no child can be ruled out, a full batch of parents would push the other tables out of the cache.
            BATCH / 16
        } else {
            BATCH
        }
    }

    /// Makes the nodes that a batch of jobs lead to. Returns whether there may be more jobs.
    #[inline(always)]
    fn start_jobs<S: Simd>(&mut self, simd: S, root: &Node, jobs: &mut impl Iterator<Item = (Job, Job)>) -> bool {
        let (mut starts, is_shortcut) = (Vec::with_capacity(BATCH), self.chunk.slack > 0);
        for (near, far) in jobs.take(BATCH) {
            let (mut node, mut left) = (*root, self.depth);
            for block in near.chain(far) {
                let skipped = self.scores.jobs.skipped(self.depth - left, node.trail.axis(), block);
                left -= self.costs.of(block);
                let turn_round = left + self.chunk.place == self.depth;
                node = node.child(simd, Step { block, left, turn_round }, 0, skipped, self.cubes);
            }
            self.probes.set(starts.len(), node.inverse.load(simd));
            starts.push((node, left));
        }
        self.look_up_unless(simd, is_shortcut, starts.len());
        for (&(mut node, left), &bound) in starts.iter().zip(&self.probes.bounds) {
            if bound <= left {
                node.trail.set_inverse_bound(bound);
                self.waiting[usize::from(left) + if is_shortcut { APPROACHING } else { 0 }].push(node);
            }
        }
        starts.len() == BATCH
    }

    /// Finds the bounds of the first `count` probes, or else takes them as 0.
    #[inline(always)]
    fn look_up_unless<S: Simd>(&mut self, simd: S, is_skipped: bool, count: usize) {
        if is_skipped {
            self.probes.bounds[..count].fill(0);
        } else {
            self.lookups[0] += count as u64;
            self.probes.look_up(simd, self.tables, count);
        }
    }

    /// Passes on those of the nodes that each of these stands for whose inverse may still be solved in time.
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, nodes: &[Node], left: u8) {
        let (place, cubes) = (self.chunk.place, self.cubes);
        let turns = if place == 0 { 1 } else { 4 };
        let turn = |node: &Node, index: usize| Block::quarter_turns(node.trail.other_axis())[index % turns];
        let count = nodes.len() * turns;
        for (number, node) in nodes.iter().enumerate() {
            for index in number * turns..(number + 1) * turns {
                let [further, _] = turn(node, index).beyond_quarter_turn().cubes(cubes);
                self.probes.set(index, node.inverse.load(simd) * further);
            }
        }
        self.look_up_unless(simd, false, count);
        for (index, &bound) in self.probes.bounds[..count].iter().enumerate().filter(|&(_, &bound)| bound <= left) {
            let mut node = nodes[index / turns];
            if place > 0 {
                node = node.replacing(simd, turn(&node, index), self.depth - place, cubes);
            }
            node.trail.set_inverse_bound(bound);
            self.waiting[usize::from(left)].push(node);
        }
    }

    /// Passes on those children of `nodes` that may still be solved in time.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, nodes: &[Node], left: u8, is_approaching: bool) {
        let (layout, slack) = (self.tables.layout, self.chunk.slack);
        let branches = self.branch(simd, nodes, left, is_approaching);
        if let Some(below) = layout.top.checked_sub(left).filter(|_| slack == 0) {
            self.scores.reward(nodes.iter().map(|node| node.trail.next_job()), below / layout.step());
        }
        let beyond_table = self.costs.leaving(left, layout.top + slack + 1);
        let kinds = if is_approaching {
            // A longer block costs the same lookup, and seldom passes. The ball knows no node that stands for several.
            let worth_a_lookup = self.costs.leaving(left, (left - 1).min(layout.sharp_top() + slack));
            [beyond_table, worth_a_lookup & !beyond_table, 0]
        } else {
            let beyond_ball = self.costs.leaving(left, layout.ball_radius + 1) | beyond_table;
            [beyond_table, beyond_ball & !beyond_table, self.costs.leaving(left, 0) & !beyond_ball]
        };
        for (test, blocks) in [Test::None, Test::Table, Test::Ball].into_iter().zip(kinds) {
            let mut next = if blocks == 0 { branches } else { 0 };
            while next < branches {
                let count = self.propose(simd, nodes, &mut next, branches, blocks, test);
                if test == Test::Ball {
                    self.look_up_in_ball(simd, nodes, count, left);
                } else {
                    self.look_up_unless(simd, test == Test::None, count);
                }
                self.pass_on(simd, nodes, count, left, if test == Test::Table { slack } else { 0 }, is_approaching);
            }
        }
    }

    /// Looks up the inverse after a quarter turn on each open axis, and lists the branches that have any block left.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, simd: S, nodes: &[Node], left: u8, is_approaching: bool) -> usize {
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
        for (index, &opening) in lists.openings[..if is_approaching { 0 } else { count }].iter().enumerate() {
            let [_, backward] = Block::quarter_turn(opening as u8 % 4).cubes(cubes);
            probes.set(index, backward.load(simd) * &nodes[usize::from(opening / 4)].inverse);
        }
        self.look_up_unless(simd, is_approaching, count);

        let (lists, probes, mut kept) = (&mut *self.lists, &*self.probes, 0);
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
        for (place, bound) in lists.places[..count].iter().zip(&mut self.probes.bounds) {
            *bound = select_unpredictable(place.find(ball).is_some(), 0, left);
        }
    }

    /// Makes nodes of the candidates whose own bound leaves `slack` moves to spare.
    #[inline(always)]
    fn pass_on<S: Simd>(
        &mut self,
        simd: S,
        nodes: &[Node],
        count: usize,
        parent_left: u8,
        slack: u8,
        is_approaching: bool,
    ) {
        let (lists, made, jobs, cubes) = (&*self.lists, self.depth - parent_left, self.scores.jobs, self.cubes);
        let (bounds, waiting) =
            (&self.probes.bounds, &mut self.waiting[if is_approaching { APPROACHING } else { 0 }..]);
        for first in (0..count).step_by(Plane::<S>::LEN) {
            let needed = load(simd, bounds, first) + self.costs.of_each(simd, load(simd, &lists.blocks, first));
            for lane in bits((needed + slack).simd_le(parent_left).to_bitmask() & lanes_below(count - first)) {
                let index = (first + lane) % CAPACITY;
                // A shortcut keeps to its end.
                let (block, bound) = (Block(lists.blocks[index]), if slack == 0 { bounds[index] } else { 0 });
                let branch = &lists.branches[usize::from(lists.owners[index]) % CAPACITY];
                let inverse_bound = branch.inverse_bounds[usize::from(!block.is_in_subgroup())];
                let (parent, left) = (&nodes[usize::from(branch.node)], parent_left - self.costs.of(block));
                // It is the bound of the inverse that thins out the children, so go on at the end where that is higher.
                let step = Step { block, left, turn_round: bound > inverse_bound };
                let skipped = jobs.skipped(made, parent.trail.axis(), block);
                waiting[usize::from(left)].push(parent.child(simd, step, bound.max(inverse_bound), skipped, cubes));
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
