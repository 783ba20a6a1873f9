//! Breadth-first search with three bits for every position of the group.
//!
//! The positions form a grid. The largest [`Coordinate`] is the column, and the others together are the row. A step
//! takes a whole row to one other row, so each row can fetch its new positions from its neighbours: memory is read in
//! order, and no two threads write to the same place.

use std::mem;

use quarterturn_search::bits;

use super::Task;
use super::coordinate::Coordinate;

/// Not every cell is a position: in most groups, parity rules out half. With more cells than this for each position,
/// a list is cheaper.
const MAX_CELLS_PER_POSITION: u128 = 256;

pub(super) struct Dense<'a> {
    task: &'a Task<'a>,
    grid: Grid,
    /// The positions at the last distance counted.
    frontier: Vec<u64>,
    /// The positions at that distance or nearer.
    seen: Vec<u64>,
}

struct Grid {
    column: Coordinate,
    /// The digits of a row's number, lowest first.
    row: Vec<Coordinate>,
    words_per_row: usize,
    /// For each step, which step undoes it.
    undo: Vec<usize>,
}

impl<'a> Dense<'a> {
    /// The search at distance 0, if the grid fits in memory.
    pub fn new(task: &'a Task) -> Option<Dense<'a>> {
        let fits = |cells: u128| 3 * cells / 8 <= task.memory.into();
        if !fits(task.order) {
            return None;
        }
        let mut row = Coordinate::all(&task.steps)?;
        row.sort_by_key(|coordinate| coordinate.values);
        let column = row.pop()?;
        let words_per_row = column.values.div_ceil(64);
        let words = row.iter().map(|coordinate| coordinate.values as u128).product::<u128>() * words_per_row as u128;
        if !fits(64 * words) || 64 * words > MAX_CELLS_PER_POSITION * task.order {
            return None;
        }
        let undo = task.steps.iter().map(|step| task.steps.binary_search(&step.inverse()).expect("it is a step"));
        let grid = Grid { column, row, words_per_row, undo: undo.collect() };
        let mut frontier = vec![0; usize::try_from(words).ok()?];
        frontier[0] = 1;
        Some(Dense { task, grid, seen: frontier.clone(), frontier })
    }

    /// Moves on to the next distance, and counts its positions.
    pub fn advance(&mut self) -> u64 {
        let (grid, width) = (&self.grid, self.grid.words_per_row);
        let last = mem::replace(&mut self.frontier, vec![0; self.seen.len()]);
        let rows = self.frontier.chunks_mut(width).zip(self.seen.chunks_mut(width)).enumerate();
        self.task.share(rows, |(row, (new, seen))| {
            grid.fetch(row, &last, new);
            for (new, seen) in new.iter_mut().zip(seen) {
                *new &= !*seen;
                *seen |= *new;
            }
        });
        self.frontier.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

impl Grid {
    /// Marks in `cells` the positions of `row` that are one step from a position of `frontier`.
    fn fetch(&self, row: usize, frontier: &[u64], cells: &mut [u64]) {
        for (step, &back) in self.undo.iter().enumerate() {
            let neighbours = &frontier[self.row_after(row, step) * self.words_per_row..][..self.words_per_row];
            for (&word, columns) in neighbours.iter().zip(self.column.after[back].chunks(64)) {
                for column in bits(word).map(|bit| columns[bit] as usize) {
                    cells[column / 64] |= 1 << (column % 64);
                }
            }
        }
    }

    fn row_after(&self, row: usize, step: usize) -> usize {
        let (mut after, mut weight) = (0, 1);
        for digit in &self.row {
            after += weight * digit.after[step][row / weight % digit.values] as usize;
            weight *= digit.values;
        }
        after
    }
}
