//! The cube group and its symmetries.

use std::collections::HashSet;

use quarterturn_cube::{Cube, Metric, Move, Pieces, Sequence, Symmetry, random_cubes, random_moves};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::cube;

#[test]
fn positions_by_distance_match_the_published_counts() {
    let (mut seen, mut level) = (HashSet::from([Cube::SOLVED]), vec![Cube::SOLVED]);
    for count in [18, 243, 3240, 43239, 574908] {
        let next = level.iter().flat_map(|cube| Move::ALL.map(|turn| cube.after(&[turn])));
        level = next.filter(|&cube| seen.insert(cube)).collect();
        assert_eq!(level.len(), count);
    }
}

#[test]
fn symmetries_respect_moves_inverses_and_each_other() {
    let cube = Cube::random(&mut ChaCha8Rng::seed_from_u64(1));
    assert!((cube * cube.inverse()).is_solved());
    for first in Symmetry::ALL {
        let image = first.cube(&cube);
        assert_eq!(Cube::new(*image.pieces()), Some(image));
        assert_eq!(first.inverse().cube(&image), cube);
        assert_eq!(first.cube(&cube.inverse()), image.inverse());
        for turn in Move::ALL {
            assert_eq!(first.cube(&cube.after(&[turn])), image.after(&[first.turn(turn)]));
        }
        for second in Symmetry::ALL {
            assert_eq!(first.then(second).cube(&cube), second.cube(&image));
        }
    }
    assert_eq!(Symmetry::ALL.map(|symmetry| symmetry.cube(&cube)).into_iter().collect::<HashSet<_>>().len(), 48);
}

/// How many sequences of each length merging leaves as they are.
fn canonical_counts(metric: Metric, depth: usize) -> Vec<usize> {
    let mut counts = vec![0; depth + 1];
    let mut open = vec![Sequence::default()];
    while let Some(sequence) = open.pop() {
        counts[metric.length(&sequence)] += 1;
        let longer = Move::ALL.map(|turn| sequence.iter().copied().chain([turn]).collect::<Sequence>());
        open.extend(longer.into_iter().filter(|longer| metric.length(longer) <= depth && longer.merged() == *longer));
    }
    counts
}

#[test]
fn canonical_sequences_match_the_published_counts() {
    assert_eq!(canonical_counts(Metric::Htm, 4), [1, 18, 243, 3240, 43254]);
    assert_eq!(canonical_counts(Metric::Qtm, 4), [1, 12, 114, 1068, 10011]);
}

#[test]
fn merging_keeps_the_effect_and_sees_across_the_opposite_face() {
    assert_eq!("R L R U U' L' F F".parse::<Sequence>().unwrap().merged().to_string(), "R2 F2");
    for (a, b) in random_moves(6, 1).zip(random_moves(6, 2)).take(500) {
        assert_eq!(a.merged().len(), 6);
        let joined: Sequence = a.iter().chain(b.iter()).chain(b.inverse().iter().take(4)).copied().collect();
        assert_eq!(Cube::SOLVED.after(&joined.merged()), Cube::SOLVED.after(&joined));
        assert!(joined.merged().len() <= 8);
    }
}

#[test]
fn lengths_follow_each_metric() {
    let moves: Sequence = "R L' U2 D F2".parse().unwrap();
    assert_eq!(Metric::ALL.map(|metric| metric.length(&moves)), [5, 7, 4, 3, 5]);
}

#[test]
fn elements_have_their_published_orders() {
    for (moves, order) in [("R U2 D' B D'", 1260), ("R U", 105), ("R U'", 63), ("R U R' U'", 6)] {
        let element = cube(moves);
        let powers = std::iter::successors(Some(element), |&power| Some(power * element));
        assert_eq!(1 + powers.take_while(|power| !power.is_solved()).count(), order, "{moves}");
    }
}

#[test]
fn named_positions_are_what_their_sequences_make() {
    let superflip = Cube::new(Pieces { flips: [1; 12], ..Pieces::SOLVED }).unwrap();
    assert_eq!(cube("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"), superflip);
    let quarter_turns: Sequence = "R' U2 B L' F U' B D F U D' L D2 F' R B' D F' U' B' U D'".parse().unwrap();
    assert_eq!((Cube::SOLVED.after(&quarter_turns), Metric::Qtm.length(&quarter_turns)), (superflip, 24));
    let with_spots = cube("U2 F U2 R' L F2 U F' B' R L U2 R U D' R L' D R' L' D2") * superflip;
    assert!(Symmetry::ALL.iter().any(|symmetry| symmetry.cube(&cube("F2 B2 U D' R2 L2 U D'")) == with_spots));
    let record = cube("R' U' F D2 L2 F R2 U2 R2 B D2 L B2 D' B2 L' R' B D2 B U2 L U2 R' U' F");
    assert!((record * cube("D2 F' U2 D2 F' L2 D R2 D F B2 R' L2 F' U' D")).is_solved());
}

#[test]
fn random_cubes_put_every_piece_everywhere_equally_often() {
    const CUBES: usize = 24_000;
    let (mut counts, mut odd) = ([[0usize; 24]; 20], 0usize);
    for cube in random_cubes(3).take(CUBES) {
        let pieces = cube.pieces();
        assert_eq!(Cube::new(*pieces), Some(cube));
        (0..8).for_each(|slot| counts[slot][3 * pieces.corners[slot].index() + usize::from(pieces.twists[slot])] += 1);
        (0..12)
            .for_each(|slot| counts[8 + slot][2 * pieces.edges[slot].index() + usize::from(pieces.flips[slot])] += 1);
        odd += usize::from(pieces.corners_are_odd());
    }
    // Five standard deviations each.
    assert!(counts.as_flattened().iter().all(|count| count.abs_diff(CUBES / 24) < 155));
    assert!(odd.abs_diff(CUBES / 2) < 390);
}

#[test]
fn a_seed_always_gives_the_same_cubes_and_moves() {
    assert_eq!(random_cubes(1).next().unwrap().to_string(), "DFURULFUUBFBRRDRRFRFRLFUFBDLUBLDBDDRLFDLLBLUULDFBBDURB");
    assert_eq!(random_moves(8, 1).next().unwrap().to_string(), "D F2 B' U2 R D2 F R");
}
