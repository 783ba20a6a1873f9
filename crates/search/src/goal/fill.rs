//! Fills a table with the exact cost of each entry: Dijkstra's algorithm, backwards from the goal.
//!
//! It works a row at a time, with no queue. An operator takes a whole row to one other row, so the scattered reads and
//! writes stay within the processor's cache.

use super::space::Coordinate;
use super::{Operator, Position, Space};
use crate::{Control, Stopped};

/// Rows between two reports of progress.
const ROWS_PER_REPORT: usize = 256;

/// An entry of a table.
pub(crate) trait Cost: Copy + Ord + Into<u16> + TryFrom<u16> {
    const UNREACHED: Self;

    fn plus(self, cost: u16) -> Self {
        self.into().saturating_add(cost).try_into().unwrap_or(Self::UNREACHED)
    }

    /// The lesser of the two. The compiler makes a branch of `min`, which the processor here often guesses wrong.
    fn lesser(self, other: Self) -> Self {
        let excess = i32::from(self.into()).wrapping_sub(other.into().into());
        Self::truncated(other.into().wrapping_add((excess & excess >> 31) as u16))
    }

    fn truncated(cost: u16) -> Self;
}

impl Cost for u8 {
    const UNREACHED: u8 = u8::MAX;

    fn truncated(cost: u16) -> u8 {
        cost as u8
    }
}

impl Cost for u16 {
    const UNREACHED: u16 = u16::MAX;

    fn truncated(cost: u16) -> u16 {
        cost
    }
}

/// What one operator does to the rows and to the columns.
pub(crate) struct Shuffle {
    pub cost: u16,
    pub to: [Vec<u32>; 2],
}

impl Shuffle {
    fn inverse(&self) -> Shuffle {
        let invert = |to: &Vec<u32>| {
            let mut from = vec![0; to.len()];
            to.iter().zip(0..).for_each(|(&image, value)| from[image as usize] = value);
            from
        };
        Shuffle { cost: self.cost, to: self.to.each_ref().map(invert) }
    }
}

impl Space {
    /// Fills a table of [`Space::entries`] bytes, and reports its progress from 0 to 1.
    pub fn build(&self, table: &mut [u8], control: &Control, progress: &dyn Fn(f64)) -> Result<(), Stopped> {
        self.fill(table, &[[0, 0]], |share| {
            progress(share);
            control.check()
        })
    }

    pub(super) fn fill<C: Cost, E>(
        &self,
        costs: &mut [C],
        ends: &[Position],
        report: impl Fn(f64) -> Result<(), E>,
    ) -> Result<(), E> {
        fill(costs, self.coordinates.each_ref().map(|coordinate| coordinate.size), &self.shuffles(), ends, report)
    }

    /// A turn that costs as much as two others that make it, as a half turn may, changes no cost and is left out.
    fn shuffles(&self) -> Vec<Shuffle> {
        let turns = || self.operators.iter().filter(|operator| operator.layers.is_some());
        let is_compound = |whole: &Operator| {
            let makes = |a: &Operator, b: &Operator| {
                a.cost + b.cost == whole.cost && a.permutation * b.permutation == whole.permutation
            };
            whole.layers.is_some() && turns().any(|a| turns().any(|b| makes(a, b)))
        };
        let shuffle = |(index, operator): (usize, &Operator)| {
            let to = |side: &Coordinate| (0..side.size as u32).map(|value| side.next(value)[index]).collect();
            Shuffle { cost: operator.cost, to: self.coordinates.each_ref().map(to) }
        };
        self.operators.iter().enumerate().filter(|(_, operator)| !is_compound(operator)).map(shuffle).collect()
    }
}

/// Gives each entry of a table, row after row, the cost of the cheapest way by these shuffles to any of `ends`. `report`
/// is told the share that is done, and may stop the work.
pub(crate) fn fill<C: Cost, E>(
    costs: &mut [C],
    [height, width]: [usize; 2],
    forwards: &[Shuffle],
    ends: &[Position],
    report: impl Fn(f64) -> Result<(), E>,
) -> Result<(), E> {
    let backwards: Vec<_> = forwards.iter().map(Shuffle::inverse).collect();
    let is_uniform = forwards.iter().all(|shuffle| shuffle.cost == 1);
    // For each row, no cost below this is waiting to be passed on.
    let mut waiting = vec![C::UNREACHED; height];
    let zero = C::try_from(0).unwrap_or(C::UNREACHED);
    costs.fill(C::UNREACHED);
    for [row, column] in ends.iter().map(|end| end.map(|value| value as usize)) {
        (costs[row * width + column], waiting[row]) = (zero, zero);
    }
    let mut table = Filling { costs, width, waiting, columns: vec![0; width], done: 0 };
    while let Some(cost) = table.waiting.iter().copied().min().filter(|&cost| cost != C::UNREACHED) {
        // Once few entries are left, it is quicker for each of them to look for a neighbour.
        let pulls = is_uniform && table.count(C::UNREACHED) < 2 * table.count(cost);
        for row in 0..height {
            if pulls {
                table.pull(row, cost, forwards);
            } else if table.waiting[row] == cost {
                table.push(row, cost, &backwards);
            }
            if row % ROWS_PER_REPORT == 0 {
                report((table.done as f64 / (height * width) as f64).min(1.0))?;
            }
        }
    }
    Ok(())
}

struct Filling<'a, C> {
    costs: &'a mut [C],
    width: usize,
    waiting: Vec<C>,
    /// Room for a list of columns.
    columns: Vec<u32>,
    /// About how many entries have been dealt with.
    done: usize,
}

impl<C: Cost> Filling<'_, C> {
    fn count(&self, cost: C) -> usize {
        // Sums that fit in a byte let the compiler compare a whole vector at once.
        let count = |chunk: &[C]| chunk.iter().fold(0u8, |count, &it| count.wrapping_add((it == cost).into()));
        self.costs.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
    }

    /// Lists the columns of `row` that hold `cost`, and returns how many they are.
    fn list(&mut self, row: usize, cost: C) -> usize {
        let mut count = 0;
        for (chunk, first) in self.costs[row * self.width..][..self.width].chunks(32).zip((0..).step_by(32)) {
            if chunk.iter().fold(false, |any, &it| any | (it == cost)) {
                for (&it, column) in chunk.iter().zip(first..) {
                    self.columns[count] = column;
                    count += usize::from(it == cost);
                }
            }
        }
        count
    }

    /// Lowers every entry that leads to an entry of `row` with this cost.
    fn push(&mut self, row: usize, cost: C, backwards: &[Shuffle]) {
        let (count, width) = (self.list(row, cost), self.width);
        // Lower costs wrap round to gaps beyond any cost. In this form the compiler takes a whole vector at once.
        let next = cost.plus(1);
        let gaps = self.costs[row * width..][..width].iter().map(|&it| it.into().wrapping_sub(next.into()));
        self.waiting[row] = next.plus(gaps.fold(u16::MAX, u16::min));
        self.done += count;
        for Shuffle { cost: step, to: [rows, columns] } in backwards.iter().filter(|_| count > 0) {
            let (other, total) = (rows[row] as usize, cost.plus(*step));
            let cells = &mut self.costs[other * width..][..width];
            for &column in &self.columns[..count] {
                let cell = &mut cells[columns[column as usize] as usize];
                *cell = cell.lesser(total);
            }
            self.waiting[other] = total.min(self.waiting[other]);
        }
    }

    /// Gives the next cost to each unreached entry of `row` that leads to one with this cost.
    fn pull(&mut self, row: usize, cost: C, forwards: &[Shuffle]) {
        let (unreached, width, next) = (self.list(row, C::UNREACHED), self.width, cost.plus(1));
        let mut left = unreached;
        self.columns[..left].iter().for_each(|&column| self.costs[row * width + column as usize] = next);
        for Shuffle { to: [rows, columns], .. } in forwards {
            let cells = &self.costs[rows[row] as usize * width..][..width];
            let open = &mut self.columns[..std::mem::take(&mut left)];
            for index in 0..open.len() {
                let column = open[index];
                open[left] = column;
                left += usize::from(cells[columns[column as usize] as usize] != cost);
            }
        }
        self.columns[..left].iter().for_each(|&column| self.costs[row * width + column as usize] = C::UNREACHED);
        self.waiting[row] = if left < unreached { next } else { C::UNREACHED };
        self.done += unreached - left;
    }
}
