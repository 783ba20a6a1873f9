//! Partial goals, and where on the cube they may lie. `named` lists those that come with Quarterturn, and `read` reads
//! users' own.

mod named;
mod read;

use std::fmt;
use std::sync::Arc;

use quarterturn_cube::{Colour, Cube, Face, Palette, Permutation, Symmetry};
use quarterturn_search::goal::Mask;

use self::named::{NAMED, Named};
pub use self::read::GoalError;
use crate::{MoveSet, Route};

/// What is to be done, in place of solving the whole cube.
///
/// It parses from one of [`Goal::names`]; from a list of pieces and names, all of which are to be done; or from a mask
/// of 54 stickers, with `-` for those that do not matter and the same letter for those that are alike.
///
/// ```
/// use quarterturn::Goal;
///
/// let (list, mask) = ("DF DR DB DL", "----U--------R--R-----F--F--D-DDD-D-----L--L-----B--B-");
/// assert_eq!(list.parse::<Goal>()?, mask.parse()?);
/// assert!(list.parse::<Goal>()?.holds(&"R U R'".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Goal {
    pub(crate) mask: Mask,
    named: Option<&'static Named>,
    text: Arc<str>,
}

/// Which face a goal lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    AsWritten,
    On(Face),
    Anywhere,
}

impl Goal {
    /// The longest text of a goal.
    pub const MAX_BYTES: usize = 1024;

    /// The names of the goals that come with Quarterturn.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|named| named.names[0])
    }

    /// Whether it is done on `cube` where it is written: a named goal on the bottom, in its first slot.
    pub fn holds(&self, cube: &Cube) -> bool {
        self.mask.holds(&cube.into())
    }

    /// Whether `route` does it on `cube`, in the place that the route says.
    pub(crate) fn is_reached(&self, cube: &Cube, route: &Route) -> bool {
        let end = Permutation::from(cube) * Permutation::from(&route.turns) * Permutation::from(route.grip).inverse();
        self.mask.holds(&end.conjugate(route.placement.inverse()))
    }

    /// Where it lies if no colour is asked for. A set of moves is chosen for the cube as it is held, so with one a
    /// named goal is on the bottom. Where the centres move, no colour stays there.
    pub(crate) fn usual_place(&self, moves: MoveSet, white: Face) -> Place {
        match self.named {
            None => Place::AsWritten,
            Some(_) if !moves.has_only_faces() => Place::Anywhere,
            Some(_) => Place::On(if moves == MoveSet::ALL_FACES { white } else { Face::D }),
        }
    }

    /// The rotations that take it to each different place, with its mask there.
    pub(crate) fn placements(&self, place: Place) -> (Vec<Symmetry>, Vec<Mask>) {
        let is_allowed = |rotation: &Symmetry| match place {
            Place::AsWritten => *rotation == Symmetry::IDENTITY,
            Place::On(face) => rotation.face(Face::D) == face,
            Place::Anywhere => true,
        };
        let (mut rotations, mut masks) = (Vec::new(), Vec::new());
        for rotation in Symmetry::rotations().filter(is_allowed) {
            let mask = self.mask.renamed(rotation);
            if !masks.contains(&mask) {
                rotations.push(rotation);
                masks.push(mask);
            }
        }
        (rotations, masks)
    }

    /// The word for what [`Route::slot`](crate::Route::slot) names, and its faces as the goal is written.
    fn landmark(&self) -> Option<(&'static str, &'static str)> {
        self.named.map_or(Some(("front", "F")), |named| named.landmark)
    }

    /// The colour and the slot of one placement.
    pub(crate) fn locate(&self, placement: Symmetry, palette: &Palette) -> (Option<Colour>, Option<String>) {
        let has_colour = self.named.is_none_or(|named| named.has_colour);
        let slot = self.landmark().map(|(_, letters)| {
            let faces = || letters.chars().filter_map(Face::from_letter).map(|face| placement.face(face));
            "UDFBRL".chars().filter(|&letter| faces().any(|face| face.letter() == letter)).collect()
        });
        (has_colour.then(|| palette.colour(placement.face(Face::D))), slot)
    }

    /// "white xcross, slot FR".
    pub(crate) fn describe(&self, colour: Option<Colour>, slot: Option<&str>) -> String {
        let colour = colour.map_or(String::new(), |colour| format!("{} ", colour.name()));
        let slot = self.landmark().zip(slot).map_or(String::new(), |((word, _), slot)| format!(", {word} {slot}"));
        format!("{colour}{}{slot}", self.named.map_or("bottom", |named| named.names[0]))
    }
}

impl PartialEq for Goal {
    fn eq(&self, other: &Goal) -> bool {
        (self.mask, self.named) == (other.mask, other.named)
    }
}

impl Eq for Goal {}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_goal_has_as_many_places_as_its_symmetry_leaves() {
        let count = |name: &str, place| name.parse::<Goal>().unwrap().placements(place).0.len();
        let counts: Vec<_> =
            Goal::names().map(|name| [Place::On(Face::U), Place::Anywhere].map(|it| count(name, it))).collect();
        assert_eq!(
            counts,
            [[1, 6], [4, 24], [2, 3], [2, 12], [2, 12], [4, 8], [4, 12], [4, 24], [1, 6], [1, 3], [1, 1]]
        );
    }
}
