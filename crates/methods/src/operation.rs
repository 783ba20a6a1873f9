//! What a stage may do in one go, and the rotations that lead from one grip to another.

use itertools::Itertools;
use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Algorithm, Face, Move, Permutation, Sequence, Symmetry, Turn};
use quarterturn_search::goal::Operator;

use crate::state::State;

/// The 24 grips, each with the fewest rotations that lead to it. Those that keep the front in front come early.
pub static ROTATIONS: Constant<Vec<(Symmetry, Algorithm)>> = Constant::new(|| {
    let about = |face| [1, -1, 2].map(|quarters| Turn::new(face, 1..=3, quarters).expect("a rotation"));
    let single = [Face::F, Face::U, Face::R].map(about).concat();
    let double = single.iter().cartesian_product(&single).map(|(&first, &second)| vec![first, second]);
    let lists = [vec![]].into_iter().chain(single.iter().map(|&turn| vec![turn])).chain(double);
    let algorithms = lists.map(Algorithm::from_iter);
    algorithms.map(|algorithm| (algorithm.face_turns().1, algorithm)).unique_by(|(rotation, _)| *rotation).collect()
});

/// The turns of the whole cube that make `rotation`.
pub fn turns_of(rotation: Symmetry) -> &'static Algorithm {
    &ROTATIONS.iter().find(|(known, _)| *known == rotation).expect("it is no reflection").1
}

/// One turn, or one algorithm in one grip.
pub struct Operation {
    /// The moves as the method gives them.
    pub written: Algorithm,
    /// The rotation from the method's own grip to the one that they are made in.
    pub grip: Symmetry,
    /// Their effect in the method's own grip.
    pub permutation: Permutation,
    /// The same effect as face turns in the method's own grip, leaving out what happens to the centres.
    pub face_turns: Sequence,
    /// Which of the stage's algorithms it is, unless it is a single turn.
    pub algorithm: Option<usize>,
    /// For a single turn, its axis and the place of its layers in the stage's list.
    pub layers: Option<(u8, u8)>,
    pub cost: u16,
}

impl Operation {
    /// An operation of cost 1 that is not yet marked as a turn or an algorithm.
    pub fn new(written: Algorithm, grip: Symmetry) -> Operation {
        let back = grip.inverse();
        let face_turns = written.face_turns().0.iter().map(|&turn| back.turn(turn)).collect();
        let permutation = Permutation::from(&written).conjugate(back);
        Operation { written, grip, permutation, face_turns, algorithm: None, layers: None, cost: 1 }
    }

    /// What the search needs to know of it.
    pub fn operator(&self) -> Operator {
        Operator { permutation: self.permutation, cost: self.cost, layers: self.layers }
    }

    /// Its face turns when it is made on `state`, each named by the centre that it turns.
    pub fn turns_on(&self, state: &State) -> impl Iterator<Item = Move> {
        let centres = state.centres();
        self.face_turns.iter().map(move |turn| Move::ALL[3 * centres[turn.face().index()].index() + turn.index() % 3])
    }
}
