//! All that some steps can make of one value, found breadth first.

use std::collections::HashMap;
use std::hash::Hash;

/// The orbit of a value, numbered, with what each step does to each of its members.
///
/// ```
/// use quarterturn_cube::{Face, MoveTable, Symmetry};
///
/// let steps = [Symmetry::rotation(Face::U)];
/// let table = MoveTable::new(Face::F, &steps, |face, step| step.face(face), 6).unwrap();
/// assert_eq!(table.values, [Face::F, Face::L, Face::B, Face::R]);
/// assert_eq!(table.next, [1, 2, 3, 0]);
/// ```
#[derive(Clone, Debug)]
pub struct MoveTable<T> {
    /// The members, in the order in which they were met. The start is number 0.
    pub values: Vec<T>,
    /// For each member, and within that for each step, the number of the member that follows.
    pub next: Vec<u32>,
}

impl<T: Copy + Eq + Hash> MoveTable<T> {
    /// The table of all that `apply` makes of `start` with these steps, unless that is more than `most` values.
    pub fn new<S>(start: T, steps: &[S], apply: impl Fn(T, &S) -> T, most: usize) -> Option<MoveTable<T>> {
        let (mut values, mut next, mut numbers) = (vec![start], Vec::new(), HashMap::from([(start, 0)]));
        let mut done = 0;
        while let Some(&from) = values.get(done) {
            next.extend(steps.iter().map(|step| match apply(from, step) {
                // An algorithm leaves most pieces alone, so this saves most of the hashing.
                to if to == from => done as u32,
                to => *numbers.entry(to).or_insert_with(|| {
                    values.push(to);
                    values.len() as u32 - 1
                }),
            }));
            if values.len() > most {
                return None;
            }
            done += 1;
        }
        Some(MoveTable { values, next })
    }
}
