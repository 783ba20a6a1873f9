//! Shortest solutions of the 2×2×2, from a table of the distance of every position.
//!
//! With the down-back-left corner held still, turns of U, R and F reach all 7! × 3⁶ = 3,674,160 positions. A position is
//! two numbers, for the order of the other corners and for their twists, and a move is a lookup for each. Since the
//! distances are exact, the search never takes a step that does not lead to a solution.

use std::array;
use std::ops::ControlFlow;

use quarterturn_cube::{Corner, Cube, Metric, Move, Pieces};

use crate::goal::{Shuffle, fill};
use crate::move_set::bits;
use crate::{Control, Stopped};

const ORDERS: usize = 5040;
const TWISTS: usize = 729;
const POSITIONS: usize = ORDERS * TWISTS;

/// The turns of U, R and F are the first of [`Move::ALL`].
const TURNS: usize = 9;

/// The slots whose corners move.
const MOVING: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];

/// For a value of one coordinate, its value after each turn.
type Row = [u16; TURNS];

/// The bytes of the rows. The distances follow, two to a byte.
const ROW_BYTES: usize = (ORDERS + TWISTS) * size_of::<Row>();

#[derive(Clone, Copy)]
struct Position {
    order: u16,
    twist: u16,
}

impl Position {
    fn of(Pieces { corners, twists, .. }: &Pieces) -> Position {
        let corners = MOVING.map(|slot| corners[slot]);
        let smaller_later = |at: usize| corners[at + 1..].iter().filter(|&&later| later < corners[at]).count();
        Position {
            order: (0..7).fold(0, |rank, at| rank * (7 - at) + smaller_later(at)) as u16,
            // The last twist follows from the others.
            twist: twists[..6].iter().fold(0, |rank, &twist| 3 * rank + u16::from(twist)),
        }
    }

    fn index(self) -> usize {
        usize::from(self.order) * TWISTS + usize::from(self.twist)
    }
}

/// Fills in the rows of one coordinate, by a walk from solved that keeps one cube for each value.
fn fill_rows(rows: &mut [Row], value: impl Fn(Position) -> u16) {
    let (mut seen, mut pending) = (vec![false; rows.len()], vec![Cube::SOLVED]);
    let value = |cube: &Cube| value(Position::of(cube.pieces()));
    while let Some(cube) = pending.pop() {
        let next: [Cube; TURNS] = array::from_fn(|turn| cube * Move::ALL[turn].into());
        let row = next.each_ref().map(value);
        rows[usize::from(value(&cube))] = row;
        let is_new = |&(_, value): &(Cube, u16)| !std::mem::replace(&mut seen[usize::from(value)], true);
        pending.extend(next.into_iter().zip(row).filter(is_new).map(|(cube, _)| cube));
    }
}

/// The table for one metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout(Metric);

impl Layout {
    /// Raised whenever the bytes of a table would change.
    pub const VERSION: u32 = 1;

    /// The size of a table.
    pub const BYTES: usize = ROW_BYTES + POSITIONS / 2;

    /// The table that serves `metric`, if one does. Any turns about one axis are one face turn of a 2×2×2, so slice and
    /// axial lengths are face-turn lengths.
    pub fn new(metric: Metric) -> Option<Layout> {
        match metric {
            Metric::Htm | Metric::Stm | Metric::Axial => Some(Layout(Metric::Htm)),
            Metric::Qtm => Some(Layout(Metric::Qtm)),
            Metric::AxialQtm => None,
        }
    }

    /// What its distances count.
    pub fn metric(self) -> Metric {
        self.0
    }

    fn costs(self) -> [u8; TURNS] {
        array::from_fn(|turn| self.0.length(&[Move::ALL[turn]]) as u8)
    }

    /// Fills [`Layout::BYTES`] bytes.
    pub fn build(self, bytes: &mut [u8], control: &Control) -> Result<(), Stopped> {
        let (rows, packed) = bytes.split_at_mut(ROW_BYTES);
        let (orders, twists) = bytemuck::cast_slice_mut::<_, Row>(rows).split_at_mut(ORDERS);
        fill_rows(orders, |position| position.order);
        fill_rows(twists, |position| position.twist);

        let shuffle = |turn: usize| {
            let to = |rows: &[Row]| rows.iter().map(|row| row[turn].into()).collect();
            Shuffle { cost: 1, to: [to(orders), to(twists)] }
        };
        let steps: Vec<_> = (0..TURNS).filter(|&turn| self.costs()[turn] == 1).map(shuffle).collect();
        let mut distances = vec![0u8; POSITIONS];
        fill(&mut distances, [ORDERS, TWISTS], &steps, &[[0, 0]], |_| control.check())?;
        let pairs = distances.as_chunks().0;
        packed.iter_mut().zip(pairs).for_each(|(byte, &[even, odd])| *byte = even | odd << 4);
        Ok(())
    }
}

/// The search of one 2×2×2.
pub struct Search<'a> {
    orders: &'a [Row],
    twists: &'a [Row],
    distances: &'a [u8],
    costs: [u8; TURNS],
    start: Position,
    path: Vec<Move>,
    /// Reads of the table of distances.
    pub lookups: u64,
}

impl<'a> Search<'a> {
    /// For the corners of `cube`, of which the down-back-left one must be at home. `table` was built by `layout`.
    pub fn new(layout: Layout, table: &'a [u8], cube: &Cube) -> Search<'a> {
        let (pieces, anchor) = (cube.pieces(), Corner::DBL.index());
        assert_eq!((pieces.corners[anchor], pieces.twists[anchor]), (Corner::DBL, 0));
        let (rows, distances) = table.split_at(ROW_BYTES);
        let (orders, twists) = bytemuck::cast_slice(rows).split_at(ORDERS);
        let (start, path) = (Position::of(pieces), Vec::with_capacity(16));
        Search { orders, twists, distances, costs: layout.costs(), start, path, lookups: 0 }
    }

    /// The length of the shortest solutions.
    pub fn distance(&self) -> usize {
        self.distance_of(self.start).into()
    }

    fn distance_of(&self, position: Position) -> u8 {
        self.distances[position.index() / 2] >> (position.index() % 2 * 4) & 15
    }

    /// Hands `found` each solution of exactly `length`, until it breaks. No face turns twice running.
    pub fn each<B>(&mut self, length: usize, found: &mut impl FnMut(&[Move]) -> ControlFlow<B>) -> ControlFlow<B> {
        self.path.clear();
        if self.distance() > length { ControlFlow::Continue(()) } else { self.descend(self.start, length, found) }
    }

    fn descend<B>(
        &mut self,
        from: Position,
        left: usize,
        found: &mut impl FnMut(&[Move]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if left == 0 {
            return found(&self.path);
        }
        let (orders, twists) = (&self.orders[usize::from(from.order)], &self.twists[usize::from(from.twist)]);
        let next = |turn: usize| Position { order: orders[turn], twist: twists[turn] };
        // All nine are read before any is followed, so that the reads overlap and no branch depends on one alone.
        let is_in_reach = |turn: usize| usize::from(self.distance_of(next(turn)) + self.costs[turn]) <= left;
        let mut turns = (0..TURNS).fold(0u32, |turns, turn| turns | u32::from(is_in_reach(turn)) << turn);
        turns &= self.path.last().map_or(u32::MAX, |last| !(0b111 << (3 * last.face().index())));
        self.lookups += TURNS as u64;
        for turn in bits(turns) {
            self.path.push(Move::ALL[turn]);
            self.descend(next(turn), left - usize::from(self.costs[turn]), found)?;
            self.path.pop();
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SimdLevel;
    use crate::testing::with_control;

    #[test]
    fn the_distances_are_the_published_ones() {
        let htm = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
        let qtm = [1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280, 276];
        for (metric, published) in [(Metric::Htm, &htm[..]), (Metric::Qtm, &qtm)] {
            let mut words = vec![0u16; Layout::BYTES / 2];
            let table = bytemuck::cast_slice_mut(&mut words);
            with_control(1, SimdLevel::default(), |control| Layout(metric).build(table, control)).unwrap();
            let mut counts = vec![0; published.len()];
            table[ROW_BYTES..]
                .iter()
                .flat_map(|byte| [byte & 15, byte >> 4])
                .for_each(|at| counts[usize::from(at)] += 1);
            assert_eq!(counts, published);
        }
    }
}
