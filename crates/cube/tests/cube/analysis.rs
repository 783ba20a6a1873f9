//! Orders, cycles and symmetries, and the forms of an algorithm.

use std::fmt::Display;
use std::iter;

use quarterturn_cube::{Algorithm, Analysis, Cube, Cycle, Permutation, Symmetry, random_cubes};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn moves(text: &str) -> Algorithm {
    text.parse().unwrap()
}

fn analysis(text: &str) -> Analysis {
    Analysis::of_moves(&moves(text))
}

fn spelt(cycles: &[Cycle<impl Display>]) -> String {
    cycles.iter().map(ToString::to_string).collect()
}

#[test]
fn orders_are_the_published_ones() {
    for (text, order) in [("", 1), ("R U2 D' B D'", 1260), ("R U", 105), ("R U'", 63), ("R U R' U'", 6), ("M", 4)] {
        assert_eq!(analysis(text).order, order, "{text}");
    }
}

#[test]
fn an_analysis_agrees_with_the_pieces() {
    for cube in random_cubes(3).take(200) {
        let (analysis, pieces) = (Analysis::of_state(&cube), cube.pieces());
        let solved_after = iter::successors(Some(cube), |&power| Some(power * cube)).position(|cube| cube.is_solved());
        assert_eq!(Some(analysis.order - 1), solved_after);
        assert_eq!((analysis.twists, analysis.flips), (pieces.twists, pieces.flips));
        assert_eq!(Cycle::are_odd(&analysis.corners), pieces.corners_are_odd());
        assert_eq!(Cycle::are_odd(&analysis.edges), pieces.edges_are_odd());
    }
}

#[test]
fn cycles_name_where_pieces_go() {
    let front = analysis("F");
    assert_eq!(spelt(&front.facelets), "(6 25 43 16)(7 28 42 13)(8 30 41 11)(17 19 24 22)(18 21 23 20)");
    assert_eq!([spelt(&front.corners), spelt(&front.edges)], ["(URF DFR DLF UFL)", "(UF FR DF FL)"]);
    let slice = analysis("M");
    assert_eq!([spelt(&slice.corners), spelt(&slice.edges), spelt(&slice.centres)], ["", "(UF DF DB UB)", "(U F D B)"]);
    assert_eq!(spelt(&analysis("[(R' D' R D)2, U]").corners), "(URF)-(UBR)+");
}

#[test]
fn symmetries_are_counted() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    for (text, expected) in [(superflip, (48, 48)), ("U", (4, 4)), ("U2", (8, 8)), ("R U", (1, 1)), ("R U F2", (1, 0))]
    {
        let analysis = analysis(text);
        assert_eq!((analysis.symmetries.len(), analysis.antisymmetries.len()), expected, "{text}");
    }
}

#[test]
fn simplifying_merges_and_keeps_the_notation() {
    for (text, simple) in [("R L R", "R2 L"), ("F R U U' R' F", "F2"), ("U Rw R' M U", "U2"), ("M x M y", "M2 x y")] {
        assert_eq!(moves(text).simplified().to_string(), simple);
    }
}

#[test]
fn each_form_of_an_algorithm_has_its_effect() {
    let (turns, mut rng) = (moves("R R' R2 L L' M M' Rw Lw' x U U' D E Uw y' F S z"), ChaCha8Rng::seed_from_u64(1));
    for _ in 0..500 {
        let algorithm: Algorithm = (0..12).map(|_| *turns.choose(&mut rng).unwrap()).collect();
        let effect = Permutation::from(&algorithm);
        let one_by_one = algorithm.iter().map(|&turn| Permutation::from(&Algorithm::from_iter([turn])));
        assert_eq!(one_by_one.fold(Permutation::IDENTITY, |a, b| a * b), effect);
        assert_eq!(Permutation::from(&algorithm.inverse()), effect.inverse());
        assert_eq!(Permutation::from(&algorithm.mirrored()), effect.conjugate(Symmetry::MIRROR));
        assert_eq!(algorithm.mirrored().apply(&Cube::SOLVED), Symmetry::MIRROR.cube(&algorithm.apply(&Cube::SOLVED)));
        let simple = algorithm.simplified();
        assert_eq!((Permutation::from(&simple), &simple.simplified()), (effect, &simple));
    }
}
