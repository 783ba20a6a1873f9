//! The cycles in which pieces or stickers travel.

use std::fmt;

use itertools::Itertools;

/// Places whose contents go round: each to the next, and the last to the first.
///
/// It prints as `(UR UF UL)`, followed by `+` if pieces come back flipped or twisted clockwise, and by `-` if they
/// come back twisted anticlockwise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle<P> {
    /// The places, starting with the lowest.
    pub places: Vec<P>,
    /// The twist or flip that a piece gathers on one trip round.
    pub turned: u8,
}

impl<P: Copy + Ord> Cycle<P> {
    /// The cycles that change something. `step` says where a place's piece goes, and by how many of its `sides` it is
    /// turned on the way.
    pub(crate) fn all(places: impl IntoIterator<Item = P>, sides: u8, step: impl Fn(P) -> (P, u8)) -> Vec<Cycle<P>> {
        let starting_at = |start: P| {
            let mut cycle = Cycle { places: Vec::new(), turned: 0 };
            let mut place = start;
            loop {
                let (next, turned) = step(place);
                cycle.places.push(place);
                cycle.turned = (cycle.turned + turned) % sides;
                // A cycle through a lower place was found from there.
                if next <= start {
                    return (next == start).then_some(cycle);
                }
                place = next;
            }
        };
        places.into_iter().filter_map(starting_at).filter(|cycle| cycle.places.len() > 1 || cycle.turned != 0).collect()
    }

    /// Whether these cycles together take an odd number of swaps.
    pub fn are_odd(cycles: &[Cycle<P>]) -> bool {
        cycles.iter().map(|cycle| cycle.places.len() - 1).sum::<usize>() % 2 == 1
    }
}

impl<P: fmt::Display> fmt::Display for Cycle<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}){}", self.places.iter().format(" "), ["", "+", "-"][usize::from(self.turned)])
    }
}
