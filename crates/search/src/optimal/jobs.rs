//! Cuts an iteration into jobs: one for each way to start a solution with at least so many moves.
//!
//! Jobs are what threads share, what symmetry thins out, and what is sorted so that the likeliest come first.

use std::sync::OnceLock;

use quarterturn_cube::{Cube, Metric, Symmetry};

use super::blocks::{Block, Costs, NO_AXIS};

/// The most moves that a job is made to fix. Its last block may go beyond.
pub(super) const MAX_CUT: usize = 5;

/// Up to [`MAX_CUT`] blocks of six bits each, the first lowest.
#[derive(Clone, Copy, Default)]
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
    /// For each job, by how many moves it goes beyond the cut.
    excess: Vec<u8>,
    /// By moves made, last axis and next block: how many of the jobs that start the same way have an earlier block.
    skipped: [[[u32; 64]; 4]; MAX_CUT],
}

impl Jobs {
    pub fn get(metric: Metric, cut: usize) -> &'static Jobs {
        static JOBS: [[OnceLock<Jobs>; MAX_CUT + 1]; 2] = [const { [const { OnceLock::new() }; _] }; _];
        JOBS[usize::from(metric == Metric::Qtm)][cut].get_or_init(|| {
            let (costs, skipped) = (Costs::new(metric), [[[0; 64]; 4]; MAX_CUT]);
            let mut jobs = Jobs { cut, costs, all: Vec::new(), excess: Vec::new(), skipped };
            jobs.list(0, 0, 0, NO_AXIS);
            jobs
        })
    }

    fn list(&mut self, start: u32, blocks: u32, made: usize, axis: u8) {
        if made >= self.cut {
            self.all.push(Job(start));
            self.excess.push((made - self.cut) as u8);
            return;
        }
        let first = self.all.len();
        for block in Block::all().filter(|block| block.axis() != axis) {
            self.skipped[made][usize::from(axis)][usize::from(block.0)] = (self.all.len() - first) as u32;
            let made = made + usize::from(self.costs.of(block));
            self.list(start | u32::from(block.0) << (6 * blocks), blocks + 1, made, block.axis());
        }
    }

    /// The place in [`Jobs::all`] of the job that `path` starts with.
    #[inline(always)]
    pub fn number(&self, path: &[u8; MAX_CUT]) -> usize {
        let (mut number, mut made, mut axis) = (0, 0, NO_AXIS);
        for &code in path {
            let block = Block(code % 64);
            let skipped = self.skipped[made.min(MAX_CUT - 1)][usize::from(axis)][usize::from(block.0)];
            number += if made < self.cut { skipped } else { 0 };
            (made, axis) = (made + usize::from(self.costs.of(block)), block.axis());
        }
        number as usize
    }

    /// The jobs by falling score for their size. Each move beyond the cut makes a job `growth` times smaller.
    pub fn ordered(&self, scores: impl Iterator<Item = u16>, growth: u32) -> Vec<Job> {
        let scale = [0, 1, 2, 3].map(|excess| growth.pow(excess));
        // A float's exponent and first two bits make a logarithm with enough steps, for a counting sort.
        let rank = |(score, &excess): (u16, &u8)| {
            let worth = (u32::from(score) * scale[usize::from(excess % 4)] + 1) as f32;
            !((worth.to_bits() - 1f32.to_bits()) >> 21) as u8
        };
        let ranks: Vec<u8> = scores.zip(&self.excess).map(rank).collect();
        let mut places = [0; 256];
        ranks.iter().for_each(|&rank| places[usize::from(rank)] += 1);
        places.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        let mut ordered = vec![Job::default(); self.all.len()];
        for (&job, &rank) in self.all.iter().zip(&ranks) {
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
