//! Sets the centres of a picture cube by adding an algorithm to a solution of its pieces.
//!
//! Moves that leave every piece in place commute with all others. So such an algorithm has the same effect wherever it
//! is inserted, and at whichever of its moves it is begun, and the place where most moves cancel can be chosen.
//!
//! This gives an answer at once. It also covers cubes that are nearly solved, where the two-phase search is lost among
//! the millions of short ways that do nothing to the centres.

use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Centres, Metric, Move, Sequence, Symmetry};

/// With plain centres many algorithms fit, and only this many of the shortest are tried.
const MOST_TRIED: usize = 8;

/// Every image of each algorithm and of its inverse.
static ALGORITHMS: Constant<Vec<Sequence>> = Constant::new(|| {
    let lines = include_str!("centre_algorithms.txt").lines().filter(|line| !line.starts_with('#'));
    let listed = lines.map(|line| line.parse::<Sequence>().expect("these are face turns"));
    let images =
        |moves: Sequence| Symmetry::ALL.map(|symmetry| moves.iter().map(|&turn| symmetry.turn(turn)).collect());
    listed.flat_map(|moves| [moves.inverse(), moves]).flat_map(images).collect()
});

/// `moves`, with as little added as it takes to bring `centres` right as well. They must be a solution of a cube that
/// can have those centres.
pub fn set_within(moves: &Sequence, centres: Centres, metric: Metric) -> Sequence {
    let left = centres.after(moves);
    if left.are_right() {
        return moves.clone();
    }
    let mut fitting: Vec<_> = ALGORITHMS.iter().filter(|algorithm| left.after(algorithm).are_right()).collect();
    fitting.sort_by_cached_key(|algorithm| metric.length(algorithm));
    let insertions = fitting.into_iter().take(MOST_TRIED).flat_map(|algorithm| insertions(moves, algorithm));
    insertions.min_by_key(|moves| metric.length(moves)).expect("an algorithm sets any centres that are possible")
}

/// `algorithm`, begun at each of its moves, at each place in `moves`.
fn insertions(moves: &[Move], algorithm: &[Move]) -> impl Iterator<Item = Sequence> {
    (0..=moves.len()).flat_map(move |place| {
        (0..algorithm.len()).map(move |start| {
            let parts = [&moves[..place], &algorithm[start..], &algorithm[..start], &moves[place..]];
            Sequence::from(parts.concat()).merged()
        })
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use quarterturn_cube::{Cube, random_moves};

    use super::*;

    #[test]
    fn the_algorithms_move_no_piece_and_cover_all_2047_cases() {
        assert!(ALGORITHMS.iter().all(|algorithm| Cube::SOLVED.after(algorithm).is_solved()));
        let cases: HashSet<_> = ALGORITHMS.iter().map(|algorithm| Centres::RIGHT.after(algorithm)).collect();
        assert!(cases.len() == 2047 && !cases.contains(&Centres::RIGHT));
    }

    #[test]
    fn an_insertion_keeps_the_pieces_sets_the_centres_and_cancels_moves() {
        let off: Centres = "U R' F2".parse().unwrap();
        let alone = set_within(&Sequence::default(), off, Metric::Htm);
        for scramble in random_moves(20, 1).take(5) {
            let (cube, centres) = (Cube::SOLVED.after(&scramble), off.after(&scramble));
            let moves = set_within(&scramble.inverse(), centres, Metric::Htm);
            assert!(cube.after(&moves).is_solved() && centres.after(&moves).are_right());
            assert!(moves.len() < scramble.len() + alone.len());
        }
    }
}
