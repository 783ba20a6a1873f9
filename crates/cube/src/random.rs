//! Random cubes and scrambles. A seed gives the same ones on every machine.

use std::iter;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Cube, Move, Sequence};

/// An endless run of cubes, with every solvable state as likely as any other.
pub fn random_cubes(seed: u64) -> impl Iterator<Item = Cube> + Send {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    iter::repeat_with(move || Cube::random(&mut rng))
}

/// An endless run of sequences of `length` random face turns, none of which merges with its neighbours.
///
/// ```
/// let scramble = quarterturn_cube::random_moves(25, 7).next().unwrap();
/// assert_eq!(scramble.merged().len(), 25);
/// ```
pub fn random_moves(length: usize, seed: u64) -> impl Iterator<Item = Sequence> + Send {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    iter::repeat_with(move || {
        let mut moves: Vec<Move> = Vec::with_capacity(length);
        while moves.len() < length {
            let turn = Move::ALL[usize::from(rng.random_range(0..18u8))];
            let mut on_its_axis = moves.iter().rev().take_while(|earlier| earlier.axis() == turn.axis());
            if on_its_axis.all(|earlier| earlier.face() != turn.face()) {
                moves.push(turn);
            }
        }
        moves.into()
    })
}
