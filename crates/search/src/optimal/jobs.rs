//! Cuts an iteration into jobs: one for each way to start a solution with at least so many moves.
//!
//! Jobs are what threads share, what symmetry thins out, and what is sorted so that the likeliest come first.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use quarterturn_cube::constant::OnceBox;
use quarterturn_cube::{Cube, Metric, Symmetry};

use super::blocks::{Block, Costs, NO_AXIS};
use crate::simd::prefetch;

/// The most moves that a job is made to fix. Its last block may go beyond.
pub(super) const MAX_CUT: usize = 5;

/// Up to [`MAX_CUT`] blocks of six bits each, the first lowest.
#[derive(Clone, Copy)]
pub(super) struct Job(u32);

impl Iterator for Job {
    type Item = Block;

    #[inline(always)]
    fn next(&mut self) -> Option<Block> {
        let block = Block(self.0 as u8 & 63);
        self.0 >>= 6;
        (block.0 != 0).then_some(block)
    }
}

/// All jobs for one metric and cut.
pub(super) struct Jobs {
    cut: usize,
    costs: Costs,
    pub all: Vec<Job>,
    /// Those that stop right at the cut with [`Block::quarter_turn`], or are empty.
    pub standing_in: Vec<Job>,
    /// For each job, by how many moves it goes beyond the cut.
    excess: Vec<u8>,
    /// By moves made, last axis and next block: how many of the jobs that start the same way have an earlier block.
    skipped: [[[u32; 64]; 4]; MAX_CUT + 1],
}

impl Jobs {
    pub fn get(metric: Metric, cut: usize) -> &'static Jobs {
        static JOBS: [[OnceBox<Jobs>; MAX_CUT + 1]; 2] = [const { [const { OnceBox::new() }; _] }; _];
        JOBS[usize::from(metric == Metric::Qtm)][cut].get_or_init(|| {
            let (costs, skipped) = (Costs::new(metric), [[[0; 64]; 4]; MAX_CUT + 1]);
            let mut jobs = Jobs { cut, costs, all: Vec::new(), standing_in: Vec::new(), excess: Vec::new(), skipped };
            jobs.list(0, 0, 0, NO_AXIS);
            Box::new(jobs)
        })
    }

    fn list(&mut self, start: u32, blocks: u32, made: usize, axis: u8) {
        if made >= self.cut {
            self.all.push(Job(start));
            self.excess.push((made - self.cut) as u8);
            if made == self.cut && Job(start).last().is_none_or(|block| block == Block::quarter_turn(block.axis())) {
                self.standing_in.push(Job(start));
            }
            return;
        }
        let first = self.all.len();
        for block in Block::all().filter(|block| block.axis() != axis) {
            self.skipped[made][usize::from(axis)][usize::from(block.0)] = (self.all.len() - first) as u32;
            let made = made + usize::from(self.costs.of(block));
            self.list(start | u32::from(block.0) << (6 * blocks), blocks + 1, made, block.axis());
        }
    }

    /// Summed over the blocks of a path, this gives the place in [`Jobs::all`] of the job that the path starts with.
    #[inline(always)]
    pub fn skipped(&self, made: u8, last_axis: u8, block: Block) -> u32 {
        self.skipped[usize::from(made).min(MAX_CUT)][usize::from(last_axis % 4)][usize::from(block.0 % 64)]
    }
}

/// How promising each job of the next iteration is. A job that holds a solution tends to have had nodes, one move
/// short of it, that passed the table.
pub(super) struct Scores {
    pub jobs: &'static Jobs,
    scores: Vec<AtomicU16>,
}

impl Scores {
    pub fn new(jobs: &'static Jobs) -> Scores {
        // With one job there is nothing to put in order.
        let count = if jobs.all.len() > 1 { jobs.all.len() } else { 0 };
        Scores { jobs, scores: (0..count).map(|_| AtomicU16::new(0)).collect() }
    }

    /// Credits these jobs with a node that has passed the table `steps` below its top. That is rarer at each step.
    ///
    /// A job of the next iteration lies within one job of this, so no two threads write to one score.
    #[inline(always)]
    pub fn reward(&self, jobs: impl Iterator<Item = u32> + Clone, steps: u8) {
        jobs.clone().for_each(|job| prefetch(&self.scores, job as usize));
        let weight = [1, 12, 48][usize::from(steps.min(2))];
        for score in jobs.filter_map(|job| self.scores.get(job as usize)) {
            score.store(score.load(Relaxed).saturating_add(weight), Relaxed);
        }
    }

    /// The jobs by falling score for their size. Each move beyond the cut makes a job `growth` times smaller.
    pub fn into_order(self, growth: u32) -> Vec<Job> {
        let scale = [0, 1, 2, 3].map(|excess| growth.pow(excess));
        // A float's exponent and first two bits make a logarithm with enough steps, for a counting sort.
        let rank = |(score, &excess): (AtomicU16, &u8)| {
            let worth = (u32::from(score.into_inner()) * scale[usize::from(excess % 4)] + 1) as f32;
            !((worth.to_bits() - 1f32.to_bits()) >> 21) as u8
        };
        let ranks: Vec<u8> = self.scores.into_iter().zip(&self.jobs.excess).map(rank).collect();
        let mut places = [0; 256];
        ranks.iter().for_each(|&rank| places[usize::from(rank)] += 1);
        places.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        let mut ordered = self.jobs.all.clone();
        for (&job, &rank) in self.jobs.all.iter().zip(&ranks) {
            ordered[places[usize::from(rank)]] = job;
            places[usize::from(rank)] += 1;
        }
        ordered
    }
}

/// The symmetries that leave a cube as it is. Each carries its solutions to other solutions of it.
pub(super) struct SelfSymmetries {
    pub all: Vec<Symmetry>,
    /// What each but the identity does to blocks.
    images: Vec<[Block; 64]>,
}

impl SelfSymmetries {
    pub fn new(cube: &Cube) -> SelfSymmetries {
        let all: Vec<_> = Symmetry::ALL.into_iter().filter(|symmetry| symmetry.cube(cube) == *cube).collect();
        let images = |&symmetry| {
            let mut images = [Block(0); 64];
            Block::all().for_each(|block| images[usize::from(block.0)] = block.image(symmetry));
            images
        };
        SelfSymmetries { images: all[1..].iter().map(images).collect(), all }
    }

    /// Whether `job` is the first of its images, which stands for them all.
    #[inline(always)]
    pub fn keeps(&self, job: Job) -> bool {
        self.images.iter().all(|images| job.le(job.map(|block| images[usize::from(block.0)])))
    }
}
