//! The two-phase search against plain search, and against itself under other conditions.

use std::sync::LazyLock;

use quarterturn_cube::{Cube, Metric, Move, Sequence, random_cubes, random_moves};

use super::{Effort, Layout, Outcome, Search, Tables};
use crate::SimdLevel;
use crate::testing::{Distances, built, with_control};

static WORDS: LazyLock<Vec<u32>> =
    LazyLock::new(|| built(Layout::SMALL.bytes(), |bytes, control| Layout::SMALL.build(bytes, control, &|_| {})));

fn solve(cube: &Cube, max_length: usize, effort: Effort, threads: usize, simd: SimdLevel) -> Outcome {
    let mut search = Search::new(Tables::new(&Layout::SMALL, bytemuck::cast_slice(&WORDS)), cube);
    with_control(threads, simd, |control| search.run(max_length, effort, control)).unwrap();
    let outcome = search.into_outcome();
    assert!(outcome.best.iter().all(|moves| cube.after(moves).is_solved() && moves.len() <= max_length), "{cube}");
    outcome
}

const FIRST: Effort = Effort::First { lookups: u64::MAX };

#[test]
fn shallow_cubes_get_their_true_distance() {
    let distances = Distances::new(Metric::Htm, 5, 3);
    for moves in (0..=8).flat_map(|length| random_moves(length, 1).take(200)) {
        let cube = Cube::SOLVED.after(&moves);
        let outcome = solve(&cube, 20, FIRST, 1, SimdLevel::default());
        assert_eq!(outcome.best.map(|moves| moves.len()), distances.of(&cube), "{moves}");
        assert_eq!(Some(outcome.lower_bound), distances.of(&cube), "{moves}");
    }
}

#[test]
fn ten_moves_are_proven_also_in_and_near_the_subgroup() {
    for (index, moves) in random_moves(10, 2).take(300).enumerate() {
        let half = |(place, turn): (usize, &Move)| {
            if index % 2 == 0 || place == index % 11 { *turn } else { Move::new(turn.face(), 2).unwrap() }
        };
        let moves: Sequence = moves.iter().enumerate().map(half).collect();
        let outcome = solve(&Cube::SOLVED.after(&moves), 20, FIRST, 1, SimdLevel::default());
        assert!(outcome.lower_bound <= 10, "{moves}");
        assert_eq!(outcome.best.map(|moves| moves.len()), Some(outcome.lower_bound), "{moves}");
    }
}

#[test]
fn the_answer_is_the_same_on_any_threads_and_level_with_or_without_a_budget() {
    let mut gave_up = 0;
    for cube in random_cubes(3).take(30) {
        for (max_length, effort) in [(20, FIRST), (19, Effort::First { lookups: 300_000 })] {
            let expected = solve(&cube, max_length, effort, 1, SimdLevel::default());
            gave_up += usize::from(expected.best.is_none());
            for (index, simd) in SimdLevel::available().into_iter().enumerate() {
                let outcome = solve(&cube, max_length, effort, 2 + index, simd);
                assert_eq!(
                    (outcome.best, outcome.lower_bound),
                    (expected.best.clone(), expected.lower_bound),
                    "{cube}"
                );
            }
        }
    }
    assert!((1..30).contains(&gave_up), "the budget should decide some cubes and not others, not {gave_up}");
}

#[test]
fn improving_ends_with_a_proof_for_a_cube_of_twelve_moves() {
    for moves in random_moves(12, 4).take(5) {
        let outcome = solve(&Cube::SOLVED.after(&moves), 30, Effort::Improve, 2, SimdLevel::default());
        assert!(outcome.lower_bound <= 12, "{moves}");
        assert_eq!(outcome.best.map(|moves| moves.len()), Some(outcome.lower_bound), "{moves}");
    }
}
