//! Numbers for the places that some marks can reach. The marks are shared between two coordinates, the row and the
//! column of a table, each of which has a small table of what the operators do to it.

use std::sync::Arc;

use quarterturn_cube::{Facelet, MoveTable};

use super::{Arrangement, Marks, Operator, PieceSet};
use crate::filter::mix;

/// The most entries in any one array of an exact table.
const MAX_ENTRIES: usize = 1 << 25;
/// The most arrangements of one set of marks. Eight edges with their flips have 126,720.
const MAX_ORBIT: usize = 1 << 17;
/// The most entries of a table that is split by the kind of piece. Pairs that cannot be reached count too.
const MAX_ENTRIES_BY_KIND: usize = 1 << 21;
/// Numbering a value of a coordinate takes about as long as filling this many entries, with a margin.
const ENTRIES_PER_VALUE: usize = 64;
const ABSENT: u32 = u32::MAX;

/// The goal and the operators have too many states between them.
#[derive(Debug)]
pub struct TooLarge;

/// A row and a column.
pub type Position = [u32; 2];

/// Where the operators can take one set of marks.
pub(super) struct Orbit {
    pub marks: Marks,
    /// Sorted.
    places: Vec<u64>,
    /// For each of those and each operator, which of them follows.
    next: Vec<u32>,
}

impl Orbit {
    /// The orbits of those marks that can move, largest first, and the marks that cannot.
    pub fn all(marks: &[Marks], operators: &[Operator]) -> Result<(Vec<Arc<Orbit>>, Vec<Marks>), TooLarge> {
        let orbits = marks.iter().map(|&marks| Orbit::new(marks, operators).map(Arc::new));
        let mut orbits = orbits.collect::<Result<Vec<_>, _>>()?;
        let fixed = orbits.extract_if(.., |orbit| orbit.size() == 1).map(|orbit| orbit.marks).collect();
        orbits.sort_by_key(|orbit| orbit.size());
        orbits.reverse();
        Ok((orbits, fixed))
    }

    fn new(marks: Marks, operators: &[Operator]) -> Result<Orbit, TooLarge> {
        let apply = |from, operator: &Operator| marks.moved(from, &operator.permutation);
        let most = MAX_ORBIT.min(MAX_ENTRIES / operators.len().max(1));
        let table = MoveTable::new(marks.home(), operators, apply, most).ok_or(TooLarge)?;
        // Numbered in sorted order, they can be looked up by bisection.
        let mut sorted: Vec<(u64, usize)> = table.values.into_iter().zip(0..).collect();
        sorted.sort_unstable();
        let mut numbers = vec![0; sorted.len()];
        sorted.iter().zip(0..).for_each(|(&(_, met), number)| numbers[met] = number);
        let rows = sorted.iter().flat_map(|&(_, met)| &table.next[met * operators.len()..][..operators.len()]);
        let next = rows.map(|&met| numbers[met as usize]).collect();
        let places = sorted.into_iter().map(|(places, _)| places).collect();
        Ok(Orbit { marks, places, next })
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    #[inline]
    fn number(&self, places: u64) -> Option<usize> {
        self.places.binary_search(&places).ok()
    }
}

/// A number for each arrangement of several sets of marks. The solved arrangement is 0.
pub(super) struct Coordinate {
    /// Each orbit, with the number that each of its values gives together with each value of the orbits before it.
    pub orbits: Vec<(Arc<Orbit>, Vec<u32>)>,
    /// For each value and operator, the value afterwards.
    next: Vec<u32>,
    operators: usize,
    pub size: usize,
}

impl Coordinate {
    pub fn empty(operators: usize) -> Coordinate {
        Coordinate { orbits: Vec::new(), next: vec![0; operators], operators, size: 1 }
    }

    /// Adds an orbit, unless that gives more than `most` values. Only pairs that can be reached get a number, so
    /// pieces that always move together cost nothing.
    pub fn join(&mut self, orbit: &Arc<Orbit>, most: usize) -> Result<(), TooLarge> {
        let (width, operators) = (orbit.size(), self.operators);
        if self.size * width > MAX_ENTRIES.min(64 * most) {
            return Err(TooLarge);
        }
        let mut pairs = vec![(0, orbit.number(orbit.marks.home()).expect("it starts there") as u32)];
        let (mut numbers, mut done) = (vec![ABSENT; self.size * width], 0);
        let mut next = Vec::with_capacity(self.next.len());
        numbers[pairs[0].1 as usize] = 0;
        while let Some(&(old, own)) = pairs.get(done) {
            let followers = self.next(old).iter().zip(&orbit.next[own as usize * operators..]);
            next.extend(followers.map(|(&old, &own)| {
                let number = &mut numbers[old as usize * width + own as usize];
                if *number == ABSENT {
                    *number = pairs.len() as u32;
                    pairs.push((old, own));
                }
                *number
            }));
            done += 1;
            if pairs.len() > most || next.len() > MAX_ENTRIES {
                return Err(TooLarge);
            }
        }
        self.orbits.push((Arc::clone(orbit), numbers));
        (self.next, self.size) = (next, pairs.len());
        Ok(())
    }

    /// The value after each operator.
    #[inline]
    pub fn next(&self, value: u32) -> &[u32] {
        &self.next[value as usize * self.operators..][..self.operators]
    }

    #[inline]
    fn value(&self, state: &impl Arrangement) -> Option<u32> {
        self.orbits.iter().try_fold(0, |value, (orbit, numbers)| {
            let own = orbit.number(orbit.marks.places(state))?;
            Some(numbers[value as usize * orbit.size() + own]).filter(|&number| number != ABSENT)
        })
    }
}

/// The shape of a table: an entry for each arrangement of some marks.
pub struct Space {
    pub(super) operators: Vec<Operator>,
    /// The rows and the columns, of which there are more.
    pub(super) coordinates: [Coordinate; 2],
    /// The marks that no operator moves.
    fixed: Vec<Marks>,
}

impl Space {
    /// Raise this whenever a table's bytes would change.
    pub const VERSION: u32 = 1;

    pub(super) fn new(operators: &[Operator], mut coordinates: [Coordinate; 2], fixed: Vec<Marks>) -> Space {
        coordinates.sort_by_key(|coordinate| coordinate.size);
        Space { operators: operators.to_vec(), coordinates, fixed }
    }

    /// The space of all these marks.
    pub(super) fn exact(marks: &[Marks], operators: &[Operator]) -> Result<Space, TooLarge> {
        let (orbits, fixed) = Orbit::all(marks, operators)?;
        let mut coordinates = [(); 2].map(|()| Coordinate::empty(operators.len()));
        for orbit in &orbits {
            coordinates[usize::from(coordinates[1].size < coordinates[0].size)].join(orbit, MAX_ENTRIES)?;
        }
        let entries = |[rows, columns]: &[Coordinate; 2]| rows.size.saturating_mul(columns.size);
        let most = (entries(&coordinates) / ENTRIES_PER_VALUE).min(MAX_ORBIT);
        let pays = |split: &_| entries(split) < entries(&coordinates).min(MAX_ENTRIES_BY_KIND);
        if let Some(split) = Space::by_kind(&orbits, operators.len(), most).ok().filter(pays) {
            coordinates = split;
        } else if entries(&coordinates) > MAX_ENTRIES {
            // Most pairs of values may be out of reach, and one coordinate numbers only those that are not.
            let second = std::mem::replace(&mut coordinates[1], Coordinate::empty(operators.len()));
            second.orbits.iter().try_for_each(|(orbit, _)| coordinates[0].join(orbit, MAX_ENTRIES))?;
        }
        Ok(Space::new(operators, coordinates, fixed))
    }

    /// One coordinate for the edges and one for the rest, each of at most `most` values. They are less even than they
    /// could be, but no entry is spent on two pieces in one slot.
    fn by_kind(orbits: &[Arc<Orbit>], operators: usize, most: usize) -> Result<[Coordinate; 2], TooLarge> {
        let mut coordinates = [(); 2].map(|()| Coordinate::empty(operators));
        for orbit in orbits {
            coordinates[usize::from(PieceSet::EDGES.includes(orbit.marks.pieces()))].join(orbit, most)?;
        }
        Ok(coordinates)
    }

    /// The number of entries in its table.
    pub fn entries(&self) -> usize {
        self.coordinates[0].size * self.coordinates[1].size
    }

    /// A hash of all that decides the contents of its table.
    pub fn fingerprint(&self) -> u64 {
        let marks = self.coordinates.iter().flat_map(|side| side.orbits.iter().map(|it| it.0.marks.home()).chain([0]));
        let operators = self.operators.iter().flat_map(|operator| {
            let images = Facelet::ALL.map(|from| operator.permutation.image(from).index() as u64);
            images.into_iter().chain([operator.cost.into()])
        });
        marks.chain(operators).fold(0, |hash, word| mix(hash ^ word))
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = Marks> {
        self.coordinates.iter().flat_map(|coordinate| &coordinate.orbits).map(|(orbit, _)| orbit.marks)
    }

    /// The position of a state whose fixed marks are known to be home.
    #[inline]
    pub(super) fn position(&self, state: &impl Arrangement) -> Option<Position> {
        Some([self.coordinates[0].value(state)?, self.coordinates[1].value(state)?])
    }

    /// The position of any state that has one.
    pub(super) fn checked_position(&self, state: &impl Arrangement) -> Option<Position> {
        self.position(state).filter(|_| self.fixed.iter().all(|marks| marks.are_home(state)))
    }

    #[inline]
    pub(super) fn entry(&self, [row, column]: Position) -> usize {
        row as usize * self.coordinates[1].size + column as usize
    }

    /// The row and the column after each operator.
    #[inline]
    pub(super) fn next(&self, [row, column]: Position) -> [&[u32]; 2] {
        [self.coordinates[0].next(row), self.coordinates[1].next(column)]
    }
}
