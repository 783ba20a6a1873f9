//! The cheapest ways to a partial goal, by any set of operations: single turns, whole algorithms, or both.
//!
//! Only the stickers that the goal marks matter. They are shared between two coordinates, each of which numbers the
//! arrangements that the operations can give its stickers. A table over both holds the exact cost of reaching the goal.

use std::collections::HashSet;
use std::ops::ControlFlow;

use quarterturn_cube::{Facelet, Permutation};

use crate::goal::Marks;
use crate::operation::Operation;
use crate::state::{State, bits};

/// The most entries in any one array.
const MAX_ENTRIES: usize = 1 << 25;
/// The most arrangements of one set of marks.
const MAX_ORBIT: usize = 1 << 16;
const UNREACHED: u16 = u16::MAX;
const ABSENT: u32 = u32::MAX;

/// The goal and the operations have too many states between them.
#[derive(Debug)]
pub struct TooLarge;

/// A value of both coordinates.
pub type Position = [u32; 2];

/// The image of a set of facelets, a bit for each.
fn image_of_set(permutation: &Permutation, facelets: u64) -> u64 {
    bits(facelets).fold(0, |image, index| image | 1 << permutation.image(Facelet::ALL[index]).index())
}

/// Where the operations can take one set of marks.
struct Orbit {
    marks: Marks,
    /// Sorted.
    places: Vec<u64>,
}

impl Orbit {
    fn new(marks: Marks, permutations: &[&Permutation]) -> Result<Orbit, TooLarge> {
        let mut places = vec![marks.places(&State::SOLVED)];
        let (mut seen, mut done) = (HashSet::from([places[0]]), 0);
        while let Some(&from) = places.get(done) {
            let images = permutations.iter().map(|permutation| image_of_set(permutation, from));
            places.extend(images.filter(|&image| image != from && seen.insert(image)));
            done += 1;
            if places.len() > MAX_ORBIT || places.len() * permutations.len() > MAX_ENTRIES {
                return Err(TooLarge);
            }
        }
        places.sort_unstable();
        Ok(Orbit { marks, places })
    }

    fn number(&self, places: u64) -> Option<usize> {
        self.places.binary_search(&places).ok()
    }
}

/// A number for each arrangement of several sets of marks. The solved arrangement is 0.
struct Coordinate {
    /// Each orbit, with the number that each of its values gives together with each value of the orbits before it.
    orbits: Vec<(Orbit, Vec<u32>)>,
    /// For each value and operation, the value afterwards.
    next: Vec<u32>,
    size: usize,
}

impl Coordinate {
    fn empty(operations: usize) -> Coordinate {
        Coordinate { orbits: Vec::new(), next: vec![0; operations], size: 1 }
    }

    /// Adds an orbit. Only pairs that can be reached get a number, so pieces that always move together cost nothing.
    fn join(&mut self, orbit: Orbit, permutations: &[&Permutation]) -> Result<(), TooLarge> {
        let (width, operations) = (orbit.places.len(), permutations.len());
        if self.size * width > MAX_ENTRIES {
            return Err(TooLarge);
        }
        let number = |places| orbit.number(places).expect("an orbit is closed");
        let images = |&places| permutations.iter().map(move |permutation| number(image_of_set(permutation, places)));
        let own_next: Vec<_> = orbit.places.iter().flat_map(images).collect();
        let mut pairs = vec![(0, number(orbit.marks.places(&State::SOLVED)))];
        let (mut numbers, mut next, mut done) = (vec![ABSENT; self.size * width], Vec::new(), 0);
        numbers[pairs[0].1] = 0;
        while let Some(&(old, own)) = pairs.get(done) {
            for operation in 0..operations {
                let pair = (self.next[old * operations + operation] as usize, own_next[own * operations + operation]);
                let number = &mut numbers[pair.0 * width + pair.1];
                if *number == ABSENT {
                    *number = pairs.len() as u32;
                    pairs.push(pair);
                }
                next.push(*number);
            }
            done += 1;
            if next.len() > MAX_ENTRIES {
                return Err(TooLarge);
            }
        }
        self.orbits.push((orbit, numbers));
        (self.next, self.size) = (next, pairs.len());
        Ok(())
    }

    fn value(&self, state: &State) -> Option<u32> {
        self.orbits.iter().try_fold(0, |value, (orbit, numbers)| {
            let own = orbit.number(orbit.marks.places(state))?;
            Some(numbers[value as usize * orbit.places.len() + own]).filter(|&number| number != ABSENT)
        })
    }

    /// Like `next`, for the inverse operations.
    fn previous(&self, operations: usize) -> Vec<u32> {
        let mut previous = vec![0; self.next.len()];
        for (index, &to) in self.next.iter().enumerate() {
            previous[to as usize * operations + index % operations] = (index / operations) as u32;
        }
        previous
    }
}

/// An operation that a table may use.
struct Edge {
    /// Its place in the list that the table was built from.
    operation: u16,
    cost: u16,
    layers: Option<(u8, u8)>,
}

pub struct Distances {
    edges: Vec<Edge>,
    coordinates: [Coordinate; 2],
    /// The marks that no operation moves.
    fixed: Vec<Marks>,
    costs: Vec<u16>,
}

impl Distances {
    /// The table for those `operations` that are `allowed`. Each of `ends` counts as the goal. It takes one from `work`
    /// for each entry and operation, and refuses before it would run out.
    pub fn new(
        marks: Vec<Marks>,
        ends: &[State],
        operations: &[Operation],
        allowed: impl Fn(&Operation) -> bool,
        work: &mut usize,
    ) -> Result<Distances, TooLarge> {
        let (mut edges, mut permutations) = (Vec::new(), Vec::new());
        for (index, operation) in operations.iter().enumerate().filter(|(_, operation)| allowed(operation)) {
            edges.push(Edge { operation: index as u16, cost: operation.cost, layers: operation.layers });
            permutations.push(&operation.permutation);
        }
        let mut orbits =
            marks.into_iter().map(|marks| Orbit::new(marks, &permutations)).collect::<Result<Vec<_>, _>>()?;
        let fixed = orbits.extract_if(.., |orbit| orbit.places.len() == 1).map(|orbit| orbit.marks).collect();
        orbits.sort_by_key(|orbit| orbit.places.len());
        let mut coordinates = [(); 2].map(|()| Coordinate::empty(edges.len()));
        for orbit in orbits.into_iter().rev() {
            coordinates[usize::from(coordinates[1].size < coordinates[0].size)].join(orbit, &permutations)?;
        }
        if coordinates[0].size.saturating_mul(coordinates[1].size) > MAX_ENTRIES {
            // Most pairs of values may be out of reach, and one coordinate numbers only those that are not.
            let second = std::mem::replace(&mut coordinates[1], Coordinate::empty(edges.len()));
            second.orbits.into_iter().try_for_each(|(orbit, _)| coordinates[0].join(orbit, &permutations))?;
        }
        let entries = coordinates[0].size * coordinates[1].size;
        *work = work.checked_sub(entries.saturating_mul(edges.len())).ok_or(TooLarge)?;
        let mut table = Distances { edges, coordinates, fixed, costs: vec![UNREACHED; entries] };
        table.fill(ends);
        Ok(table)
    }

    /// Dijkstra's algorithm, backwards from the goal, with a bucket for each cost.
    fn fill(&mut self, ends: &[State]) {
        let (operations, width) = (self.edges.len(), self.coordinates[1].size);
        let previous = self.coordinates.each_ref().map(|coordinate| coordinate.previous(operations));
        let mut buckets = vec![ends.iter().filter_map(|end| self.checked_position(end)).collect::<Vec<_>>()];
        for &end in &buckets[0] {
            let entry = self.entry(end);
            self.costs[entry] = 0;
        }
        let mut cost = 0;
        while let Some(bucket) = buckets.get_mut(usize::from(cost)).map(std::mem::take) {
            for position in bucket {
                if self.cost(position) < cost {
                    continue;
                }
                let [first, second] = [0, 1].map(|half| &previous[half][position[half] as usize * operations..]);
                for ((edge, &first), &second) in self.edges.iter().zip(first).zip(second) {
                    let known = &mut self.costs[first as usize * width + second as usize];
                    let total = cost.saturating_add(edge.cost);
                    if total < *known {
                        *known = total;
                        if buckets.len() <= usize::from(total) {
                            buckets.resize(usize::from(total) + 1, Vec::new());
                        }
                        buckets[usize::from(total)].push([first, second]);
                    }
                }
            }
            cost += 1;
        }
    }

    /// The position of a state whose fixed marks are known to be home.
    pub fn position(&self, state: &State) -> Option<Position> {
        Some([self.coordinates[0].value(state)?, self.coordinates[1].value(state)?])
    }

    /// The position of any state, if the goal can be reached from it.
    pub fn solvable(&self, state: &State) -> Option<Position> {
        self.checked_position(state).filter(|&position| self.cost(position) != UNREACHED)
    }

    fn checked_position(&self, state: &State) -> Option<Position> {
        self.position(state).filter(|_| self.fixed.iter().all(|marks| marks.are_home(state)))
    }

    pub fn entries(&self) -> usize {
        self.costs.len()
    }

    pub fn entry(&self, [first, second]: Position) -> usize {
        first as usize * self.coordinates[1].size + second as usize
    }

    pub fn cost(&self, position: Position) -> u16 {
        self.costs[self.entry(position)]
    }

    /// The operations of one cheapest way to the goal.
    pub fn cheapest(&self, position: Position) -> Vec<u16> {
        self.ways(position, 0, |way| ControlFlow::Break(way.to_vec())).break_value().expect("the goal can be reached")
    }

    /// Visits every way to the goal that costs at most `extra` more than the cheapest, cheapest first.
    pub fn ways<T>(&self, from: Position, extra: u16, visit: impl FnMut(&[u16]) -> ControlFlow<T>) -> ControlFlow<T> {
        let mut walk = Walk { table: self, way: Vec::with_capacity(16), visit, least_excess: 0 };
        let mut spare = 0;
        while spare <= extra {
            walk.least_excess = u16::MAX;
            walk.descend(from, self.cost(from).saturating_add(spare), None)?;
            spare = spare.saturating_add(walk.least_excess);
        }
        ControlFlow::Continue(())
    }
}

/// A depth-first search for the ways that cost exactly a budget.
struct Walk<'a, F> {
    table: &'a Distances,
    way: Vec<u16>,
    visit: F,
    /// How much larger the budget must be for anything new to be found.
    least_excess: u16,
}

impl<T, F: FnMut(&[u16]) -> ControlFlow<T>> Walk<'_, F> {
    fn descend(&mut self, position: Position, budget: u16, last: Option<(u8, u8)>) -> ControlFlow<T> {
        let table = self.table;
        if table.cost(position) == 0 {
            return if budget == 0 { (self.visit)(&self.way) } else { ControlFlow::Continue(()) };
        }
        let [first, second] =
            [0, 1].map(|half| &table.coordinates[half].next[position[half] as usize * table.edges.len()..]);
        for ((edge, &first), &second) in table.edges.iter().zip(first).zip(second) {
            // Turns about one axis commute, so they are tried in one order only. A step on the spot helps nobody.
            let repeats = last.zip(edge.layers).is_some_and(|(last, this)| last.0 == this.0 && last.1 >= this.1);
            if repeats || [first, second] == position {
                continue;
            }
            let needed = table.cost([first, second]).saturating_add(edge.cost);
            if needed > budget {
                self.least_excess = self.least_excess.min(needed - budget);
            } else {
                self.way.push(edge.operation);
                self.descend([first, second], budget - edge.cost, edge.layers)?;
                self.way.pop();
            }
        }
        ControlFlow::Continue(())
    }
}
