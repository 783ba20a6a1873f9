//! The figures of one method.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::Entrant;
use crate::costs::milliseconds;
use crate::{Metric, Solution, SolveError};

/// How one method did. Its figures are about the cubes that it solved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The entrant's name, with any options of its own.
    pub method: String,
    /// What its lengths count.
    pub metric: Metric,
    /// The time that it had for each cube.
    pub time: Option<Duration>,
    /// The cubes that it solved.
    pub solved: usize,
    /// The cubes for which it gave no solution: it reached a limit of time, memory or length, or they were unsuited.
    pub failed: usize,
    /// Those of the failed cubes that it cannot take, such as a 2×2×2 for a human method or one outside its moves.
    pub unsuited: usize,
    /// Why it cannot take the first of them.
    pub refusal: Option<String>,
    /// The solutions that it proved to be the shortest.
    pub optimal: usize,
    /// Of the lengths, unless it solved no cube.
    pub length: Option<Statistics>,
    /// The number of solutions of each length.
    pub histogram: BTreeMap<usize, usize>,
    /// Of the seconds for a cube, without loading or building tables.
    pub seconds: Option<Statistics>,
    /// With [`Options::costs`](crate::Options::costs), the mean milliseconds that its solutions take to make.
    pub execution_ms: Option<f64>,
    /// The mean number of nodes, for a textbook search.
    pub nodes: Option<f64>,
    /// The mean number of reads of a pruning table, if it has one.
    pub lookups: Option<f64>,
    /// The most memory that a textbook search took for any cube.
    pub bytes: Option<u64>,
    /// For a human method, the name and mean length of each stage. Merging across stages makes the whole shorter.
    pub stages: Vec<(String, f64)>,
}

/// The middle and the ends of some values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// Their mean.
    pub mean: f64,
    /// The middle one, or the mean of the middle two.
    pub median: f64,
    /// The least.
    pub best: f64,
    /// The greatest.
    pub worst: f64,
}

impl Statistics {
    fn of(mut values: Vec<f64>) -> Option<Statistics> {
        values.sort_by(f64::total_cmp);
        let (&best, &worst, count) = (values.first()?, values.last()?, values.len());
        let median = values[(count - 1) / 2].midpoint(values[count / 2]);
        Some(Statistics { mean: values.iter().sum::<f64>() / count as f64, median, best, worst })
    }
}

impl Summary {
    /// The histogram with `width` lengths to a bin, from the first bin that has a solution to the last.
    pub(super) fn bins(&self, width: usize) -> Vec<(RangeInclusive<usize>, usize)> {
        let Some(Statistics { best, worst, .. }) = self.length else { return Vec::new() };
        let lengths = (best as usize / width..=worst as usize / width).map(|bin| bin * width..=(bin + 1) * width - 1);
        lengths.map(|bin| (bin.clone(), self.histogram.range(bin).map(|(_, count)| count).sum())).collect()
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in at most `steps`.
pub(super) fn round_step(span: usize, steps: usize) -> usize {
    let mut round = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    round.find(|step| step * steps >= span).expect("the steps grow without end")
}

/// The results of one method so far.
#[derive(Default)]
pub(super) struct Tally {
    pub failed: usize,
    unsuited: usize,
    refusal: Option<String>,
    optimal: usize,
    lengths: Vec<usize>,
    seconds: Vec<f64>,
    execution: Option<Duration>,
    nodes: Option<u64>,
    lookups: u64,
    bytes: Option<u64>,
    stages: Vec<(String, usize)>,
}

impl Tally {
    pub fn add(&mut self, solution: &Solution, metric: Metric) {
        self.optimal += usize::from(solution.optimal);
        self.lengths.push(solution.length);
        self.seconds.push(solution.elapsed.as_secs_f64());
        self.lookups += solution.lookups;
        if let Some(execution) = solution.execution {
            *self.execution.get_or_insert_default() += execution;
        }
        if let Some(work) = &solution.work {
            *self.nodes.get_or_insert(0) += work.nodes();
            self.bytes = self.bytes.max(Some(work.bytes));
        }
        for (index, (name, moves)) in solution.lesson.iter().flat_map(|lesson| lesson.stages()).enumerate() {
            match self.stages.get_mut(index) {
                Some((_, total)) => *total += metric.length(&moves),
                None => self.stages.push((name, metric.length(&moves))),
            }
        }
    }

    pub fn add_unsuited(&mut self, refusal: &SolveError) {
        self.failed += 1;
        self.unsuited += 1;
        self.refusal.get_or_insert_with(|| refusal.to_string());
    }

    pub fn summarise(self, entrant: &Entrant) -> Summary {
        let (solved, mut histogram) = (self.lengths.len(), BTreeMap::new());
        self.lengths.iter().for_each(|&length| *histogram.entry(length).or_default() += 1);
        let mean = |total: u64| total as f64 / solved as f64;
        Summary {
            method: entrant.name.clone(),
            metric: entrant.options.metric,
            time: entrant.options.time,
            solved,
            failed: self.failed,
            unsuited: self.unsuited,
            refusal: self.refusal,
            optimal: self.optimal,
            length: Statistics::of(self.lengths.iter().map(|&length| length as f64).collect()),
            histogram,
            seconds: Statistics::of(self.seconds),
            execution_ms: self.execution.map(|total| milliseconds(total) / solved as f64),
            nodes: self.nodes.map(mean),
            lookups: (self.lookups > 0).then(|| mean(self.lookups)),
            bytes: self.bytes,
            stages: self.stages.into_iter().map(|(name, total)| (name, mean(total as u64))).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_even_number_lies_between_the_middle_two() {
        let of = |values: &[f64]| Statistics::of(values.to_vec());
        assert_eq!(of(&[9.0, 1.0, 2.0, 4.0]), Some(Statistics { mean: 4.0, median: 3.0, best: 1.0, worst: 9.0 }));
        assert_eq!(of(&[9.0, 1.0, 2.0]).unwrap().median, 2.0);
        assert_eq!(of(&[]), None);
    }
}
