//! Turns of any layers: faces, slices, wide turns and rotations of the whole cube.
//!
//! A [`Cube`] is relative to its centres, so a turn that carries the centres along is a change of grip plus turns of
//! the two outer layers. Each letter names a place, so later letters are read in the new grip.

use std::fmt::{self, Write};
use std::ops::{Deref, RangeInclusive};

use itertools::Itertools;

use crate::constant::Constant;
use crate::{Axis, Cube, Face, Move, Sequence, Size, Symmetry};

/// For a quarter turn of the slice on each axis, and each place, the place that its new centre comes from.
static CARRIED_FROM: Constant<[[Face; 6]; 3]> =
    Constant::new(|| Axis::ALL.map(|axis| Face::ALL.map(|face| Symmetry::rotation(axis.faces()[1]).face(face))));

/// A turn of one, two or three neighbouring layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    axis: Axis,
    /// Bit 0 is the layer of U, R or F; bit 1 the slice; bit 2 the opposite face.
    layers: u8,
    /// Quarter turns, 1 to 3, clockwise as seen from U, R or F.
    quarters: u8,
}

impl Turn {
    /// Turns `layers`, counted from `face` as 1 to 3, in the direction of `face`.
    ///
    /// `None` if there are no such layers or they come full circle.
    pub fn new(face: Face, layers: RangeInclusive<u8>, quarters: i32) -> Option<Turn> {
        let far_side = face.index() >= 3;
        let exist = !layers.is_empty() && *layers.start() >= 1 && *layers.end() <= 3;
        let quarters = Move::new(face, quarters).filter(|_| exist)?.quarters();
        Some(Turn {
            axis: face.axis(),
            layers: layers.map(|layer| if far_side { 8 >> layer } else { 1 << (layer - 1) }).sum(),
            quarters: if far_side { 4 - quarters } else { quarters },
        })
    }

    /// The axis that it turns about.
    pub const fn axis(self) -> Axis {
        self.axis
    }

    /// The layers that it turns on a cube of this size, counted from 0 at U, R or F.
    pub fn layers(self, size: Size) -> impl Iterator<Item = usize> {
        (0..size.layers()).filter(move |layer| self.layers >> (layer * 2 / (size.layers() - 1)) & 1 == 1)
    }

    /// Quarter turns, clockwise as seen from U, R or F: 1, -1, 2 or -2. A half turn goes the way of its letter.
    pub fn quarters(self) -> i8 {
        match (self.quarters, self.name().2) {
            (3, _) => -1,
            (2, true) => -2,
            (quarters, _) => quarters as i8,
        }
    }

    /// Its letter, what follows that if it is wide, and whether the letter turns against U, R and F.
    fn name(self) -> (char, &'static str, bool) {
        let ([near, far], axis) = (self.axis.faces().map(Face::letter), self.axis.index());
        match self.layers {
            0b001 => (near, "", false),
            0b011 => (near, "w", false),
            0b100 => (far, "", true),
            0b110 => (far, "w", true),
            0b010 => (['E', 'M', 'S'][axis], "", self.axis != Axis::FrontBack),
            _ => (['y', 'x', 'z'][axis], "", false),
        }
    }

    /// The turn that undoes this one.
    pub const fn inverse(self) -> Turn {
        Turn { quarters: 4 - self.quarters, ..self }
    }

    /// This turn in a mirror that exchanges left and right.
    const fn mirrored(self) -> Turn {
        match self.axis {
            Axis::RightLeft => Turn { layers: self.layers.reverse_bits() >> 5, ..self },
            _ => self.inverse(),
        }
    }

    /// Whether it is a slice or a wide turn: the middle layer moves, and not the whole cube.
    pub(crate) const fn parts_the_middle(self) -> bool {
        self.layers & 0b010 != 0 && self.layers != 0b111
    }

    /// The quarter turns of each of the three layers.
    fn by_layer(self) -> [u8; 3] {
        [0, 1, 2].map(|layer| (self.layers >> layer & 1) * self.quarters)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, wide, backwards) = self.name();
        let quarters = if backwards { 4 - self.quarters } else { self.quarters };
        let rest = [wide, ["", "2", "'"][usize::from(quarters) - 1]];
        f.write_char(letter)?;
        rest.into_iter().filter(|part| !part.is_empty()).try_for_each(|part| f.write_str(part))
    }
}

/// Turns of any layers, in the order in which they are made. It parses from any notation and prints in SiGN.
///
/// ```
/// use quarterturn_cube::{Algorithm, Cube};
///
/// // After `y` the face that was on the right is in front, so `F'` undoes `R`.
/// let algorithm: Algorithm = "R y F'".parse()?;
/// assert!(algorithm.apply(&Cube::SOLVED).is_solved());
/// assert_eq!(algorithm.face_turns().0.to_string(), "R R'");
/// # Ok::<(), quarterturn_cube::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Algorithm(Vec<Turn>);

impl Algorithm {
    /// The algorithm that undoes this one.
    pub fn inverse(&self) -> Algorithm {
        self.iter().rev().map(|turn| turn.inverse()).collect()
    }

    /// These turns in a mirror that exchanges left and right: `R U` becomes `L' U'`.
    pub fn mirrored(&self) -> Algorithm {
        self.iter().map(|turn| turn.mirrored()).collect()
    }

    /// The same effect with turns of the same layers merged, also across other turns about their axis. Unlike
    /// [`Sequence::merged`] it keeps slices, wide turns, rotations and the order in which they were written.
    pub fn simplified(&self) -> Algorithm {
        let mut kept: Vec<Turn> = Vec::with_capacity(self.len());
        for &turn in self.iter() {
            // The run of turns about this axis at the end. They commute.
            let run = kept.iter().rposition(|other| other.axis != turn.axis).map_or(0, |before| before + 1);
            match (run..kept.len()).find(|&index| kept[index].layers == turn.layers) {
                Some(index) if kept[index] == turn.inverse() => _ = kept.remove(index),
                Some(index) => kept[index].quarters = (kept[index].quarters + turn.quarters) % 4,
                None => kept.push(turn),
            }
            let is_still = |layer: usize| kept[run..].iter().map(|turn| turn.by_layer()[layer]).sum::<u8>() % 4 == 0;
            if (0..3).all(is_still) {
                kept.truncate(run);
            }
        }
        Algorithm(kept)
    }

    /// The same effect as face turns made in the starting grip, followed by one rotation of the whole cube.
    pub fn face_turns(&self) -> (Sequence, Symmetry) {
        let mut moves = Vec::with_capacity(self.len());
        // For each place, the place that its centre had at the start.
        let mut origin = Face::ALL;
        for turn in self.iter() {
            let [near, slice, far] = turn.by_layer().map(i32::from);
            let [near_face, far_face] = turn.axis.faces();
            moves.extend(Move::new(origin[near_face.index()], near - slice));
            moves.extend(Move::new(origin[far_face.index()], slice - far));
            for _ in 0..slice {
                origin = CARRIED_FROM[turn.axis.index()].map(|from| origin[from.index()]);
            }
        }
        (moves.into(), Symmetry::taking(|face| origin[face.index()]).inverse())
    }

    /// The state after these turns, in the grip that they end in.
    pub fn apply(&self, cube: &Cube) -> Cube {
        let (moves, rotation) = self.face_turns();
        rotation.cube(&cube.after(&moves))
    }
}

impl Deref for Algorithm {
    type Target = [Turn];

    fn deref(&self) -> &[Turn] {
        &self.0
    }
}

impl FromIterator<Turn> for Algorithm {
    fn from_iter<I: IntoIterator<Item = Turn>>(turns: I) -> Algorithm {
        Algorithm(turns.into_iter().collect())
    }
}

impl FromIterator<Move> for Algorithm {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Algorithm {
        moves.into_iter().filter_map(|turn| Turn::new(turn.face(), 1..=1, turn.quarters().into())).collect()
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.iter().format(" "))
    }
}
