//! The 18 face turns, and sequences of them.

use std::fmt;
use std::ops::Deref;

use crate::{Axis, Face};

/// A turn of one face by a quarter, a half or three quarters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// Every move, in index order: U, U2, U', R, R2 and so on.
    pub const ALL: [Move; 18] = {
        let mut all = [Move(0); 18];
        let mut index = 0;
        while index < 18 {
            all[index] = Move(index as u8);
            index += 1;
        }
        all
    };

    /// The move that turns `face` clockwise by `quarters`, or `None` if that is a whole number of full turns.
    pub const fn new(face: Face, quarters: i32) -> Option<Move> {
        match quarters.rem_euclid(4) {
            0 => None,
            quarters => Some(Move(3 * face as u8 + quarters as u8 - 1)),
        }
    }

    /// The place of this move in [`Move::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The face that turns.
    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// The axis that it turns about.
    pub const fn axis(self) -> Axis {
        self.face().axis()
    }

    /// Clockwise quarter turns: 1, 2 or 3.
    pub const fn quarters(self) -> u8 {
        self.0 % 3 + 1
    }

    /// Whether this is a turn by 180 degrees.
    pub const fn is_half_turn(self) -> bool {
        self.quarters() == 2
    }

    /// The move that undoes this one.
    pub const fn inverse(self) -> Move {
        Move(self.0 + 2 - 2 * (self.0 % 3))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.face().fmt(f)?;
        f.write_str(["", "2", "'"][self.index() % 3])
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Face turns in the order in which they are made. It prints as `R U2 F'`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sequence(Vec<Move>);

impl Sequence {
    /// The sequence that undoes this one.
    pub fn inverse(&self) -> Sequence {
        self.iter().rev().map(|turn| turn.inverse()).collect()
    }

    /// The same effect with neighbouring turns of a face merged, also across a turn of the opposite face.
    ///
    /// Two opposite faces come out with U, R or F first, so sequences that differ only in that order become equal.
    pub fn merged(&self) -> Sequence {
        let mut blocks: Vec<(Axis, [u8; 2])> = Vec::with_capacity(self.len());
        for turn in self.iter() {
            let mut quarters = blocks.pop_if(|(axis, _)| *axis == turn.axis()).map_or([0; 2], |(_, quarters)| quarters);
            let side = turn.face().index() / 3;
            quarters[side] = (quarters[side] + turn.quarters()) % 4;
            if quarters != [0; 2] {
                blocks.push((turn.axis(), quarters));
            }
        }
        let turns = blocks.into_iter().flat_map(|(axis, quarters)| axis.faces().into_iter().zip(quarters));
        turns.filter_map(|(face, quarters)| Move::new(face, quarters.into())).collect()
    }
}

impl Deref for Sequence {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<Vec<Move>> for Sequence {
    fn from(moves: Vec<Move>) -> Sequence {
        Sequence(moves)
    }
}

impl FromIterator<Move> for Sequence {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Sequence {
        Sequence(moves.into_iter().collect())
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, turn) in self.iter().enumerate() {
            if index > 0 {
                f.write_str(" ")?;
            }
            turn.fmt(f)?;
        }
        Ok(())
    }
}
