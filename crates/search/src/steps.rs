//! The moves of any metric. A *step* is a turn of one face, or turns of two opposite faces that are made together.
//!
//! Steps 0 to 17 are `Move::ALL`. Then come the nine pairs of each axis.

use std::array;

use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Cube, Face, Metric, Move};

use crate::move_set::bits;
use crate::simd::Packed;

/// Bit `i` stands for step `i`.
pub(crate) type StepSet = u64;

/// The number of steps, which stands for "no step yet".
pub(crate) const NO_STEP: u8 = 45;

/// A step in a path takes this many bits. Arrays by step have an entry for every value of them.
pub(crate) const STEP_BITS: u8 = 6;
pub(crate) const SLOTS: usize = 1 << STEP_BITS;

/// What each step does to a cube.
pub(crate) static STEP_CUBES: Constant<[Packed; SLOTS]> =
    Constant::new(|| array::from_fn(|step| Packed::new(Cube::SOLVED.after(turns(step as u8)).pieces())));

/// The face turns of a step, with U, R or F first.
pub(crate) fn turns(step: u8) -> &'static [Move] {
    static PAIRS: [[Move; 2]; 27] = {
        let (mut pairs, mut index) = ([[Move::ALL[0]; 2]; 27], 0);
        while index < 27 {
            pairs[index] = [Move::ALL[index / 3], Move::ALL[9 + index / 9 * 3 + index % 3]];
            index += 1;
        }
        pairs
    };
    match usize::from(step) {
        single @ ..18 => std::slice::from_ref(&Move::ALL[single]),
        pair => PAIRS.get(pair - 18).map_or(&[], |pair| pair),
    }
}

/// The step that has the effect of `turns`, which are all about one axis.
pub(crate) fn step_of(turns: impl IntoIterator<Item = Move>) -> u8 {
    let (mut quarters, mut axis) = ([0; 2], 0);
    for turn in turns {
        quarters[turn.index() / 9] += turn.quarters();
        axis = turn.axis().index() as u8;
    }
    match quarters.map(|quarters| quarters % 4) {
        [0, 0] => NO_STEP,
        [near, 0] => 3 * axis + near - 1,
        [0, far] => 9 + 3 * axis + far - 1,
        [near, far] => 18 + 9 * axis + 3 * (near - 1) + far - 1,
    }
}

/// The steps whose turns pass `test`.
pub(crate) fn steps_where(test: impl Fn(&[Move]) -> bool) -> StepSet {
    (0..NO_STEP).filter(|&step| test(turns(step))).map(|step| 1 << step).sum()
}

/// The steps about the axis of `step`. There are none for [`NO_STEP`].
pub(crate) const fn about_axis_of(step: u8) -> StepSet {
    let axis = match step {
        ..18 => step / 3 % 3,
        18..NO_STEP => (step - 18) / 9,
        _ => return 0,
    };
    0o7007 << (3 * axis) | 0o777 << (18 + 9 * axis)
}

/// The steps that a search makes, what they cost, and in which order they may come.
#[derive(Clone)]
pub(crate) struct Steps {
    pub all: StepSet,
    /// The steps that cost two moves. The others cost one.
    pub doubles: StepSet,
    /// The steps that may follow each step, so that all turns about one axis are made in one way, the cheapest.
    may_follow: [StepSet; SLOTS],
}

impl Steps {
    /// Every turn but those of the face `without`, and the pairs that `metric` counts as less than their two turns.
    pub fn new(metric: Metric, without: Option<Face>) -> Steps {
        let all = steps_where(|turns| {
            let apart: usize = turns.chunks(1).map(|turn| metric.length(turn)).sum();
            (turns.len() == 1 || metric.length(turns) < apart) && turns.iter().all(|turn| Some(turn.face()) != without)
        });
        let may_follow = array::from_fn(|before| {
            let stays_apart = |far: &usize| all >> step_of([Move::ALL[before], Move::ALL[*far]]) & 1 == 0;
            let axis = about_axis_of(before as u8);
            let opposite = bits(if before < 9 { axis & 0o777 << 9 } else { 0 }).filter(stays_apart);
            all & opposite.fold(!axis, |set, far| set | 1 << far)
        });
        Steps { all, doubles: all & steps_where(|turns| metric.length(turns) == 2), may_follow }
    }

    /// Only those of `set`.
    pub fn among(&self, set: StepSet) -> Steps {
        Steps { all: self.all & set, doubles: self.doubles & set, may_follow: self.may_follow.map(|next| next & set) }
    }

    #[inline(always)]
    pub fn cost(&self, step: usize) -> u8 {
        1 + (self.doubles >> (step % SLOTS) & 1) as u8
    }

    /// The steps that cost no more than `moves`, which is not zero.
    #[inline(always)]
    pub fn within(&self, moves: usize) -> StepSet {
        if moves < 2 { self.all & !self.doubles } else { self.all }
    }

    #[inline(always)]
    pub fn after(&self, step: u8) -> StepSet {
        self.may_follow[usize::from(step) % SLOTS]
    }

    /// The steps that may come before or after `step`.
    pub fn beside(&self, step: u8) -> StepSet {
        let before = bits(self.all).filter(|&before| self.after(before as u8) >> step & 1 == 1);
        before.fold(self.after(step), |set, before| set | 1 << before)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn each_way_to_turn_an_axis_is_made_once_and_costs_what_the_metric_says() {
        for metric in Metric::ALL {
            let (steps, mut ways) = (Steps::new(metric, None), HashMap::new());
            for first in bits(steps.all) {
                assert_eq!(ways.insert(first as u8, steps.cost(first)), None);
                for second in bits(steps.after(first as u8) & about_axis_of(first as u8)) {
                    let both = step_of([turns(first as u8), turns(second as u8)].concat());
                    assert_eq!(ways.insert(both, steps.cost(first) + steps.cost(second)), None, "{metric}");
                    assert_eq!(steps.after(second as u8) & about_axis_of(first as u8), 0);
                }
            }
            for step in 0..NO_STEP {
                assert_eq!(usize::from(ways[&step]), metric.length(turns(step)), "{metric} {:?}", turns(step));
            }
        }
    }
}
