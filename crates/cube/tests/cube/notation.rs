//! Moves in every spelling.

use quarterturn_cube::limits::{MAX_MOVES, MAX_NESTING, MAX_TEXT_BYTES};
use quarterturn_cube::{
    Algorithm, Colour, Cube, Face, Parentheses, Problem, ReadError, Remark, Sequence, Turn, read, read_moves,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{FACELETS, SCRAMBLE, cube, error};

#[track_caller]
fn moves(text: &str) -> String {
    text.parse::<Algorithm>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn scrambles_in_every_spelling_make_the_same_cube() {
    for text in [
        SCRAMBLE,
        "[R, U] [U: R] U F' (D)2 (B' L')'",
        "R U F' . D2 L B // it's easy, and this comment has many more letters than a cube has stickers",
        "R U /* not F */ F’ D2\r\nL B",
        "RUF′D2LB",
        "R U Fi D D L B",
        "R U F i D 2 L B",
        "R+ U+ F- D2 L+ B+",
        "R1 U1 F3 D2 L1 B1 (6f*)",
        "R U F⁻¹ D² L B (6)",
        "R(1) U F(3) D'2 L B",
        "R\u{a0}U\u{200b} F` D' 2 L B",
        "[R, U, F', D2, L, B]",
        "R, U, F', D2, L, B",
        "\u{feff}\"R U F' D2 L B\"",
        "12. R U F' D2 L B",
        "(1) R U F' D2 L B",
        "E1. R U F' D2 L B",
        "Scramble: R U F' D2 L B",
        "R U ^(B' L') F' ^(D2)",
        "https://alg.cubing.net/?setup=R_U_F-_D2_L_B&alg=B-_L-_D2_F_U-_R-",
        "https://alg.cubing.net/?alg=B-_L-_D2_F_U-_R-&type=alg",
        "https://alpha.twizzle.net/edit/?setup-alg=R+U+F%27+D2+L+B",
        "https://alpha.twizzle.net/edit/?experimental-setup-alg=R+U&alg=B%27+L%27+D2+F&setup-anchor=end",
        "alpha.twizzle.net/edit/?alg=R+U+F%27%0AD2+L+B",
    ] {
        assert_eq!(cube(text).to_string(), FACELETS, "{text}");
    }
}

#[test]
fn layers_groups_and_rotations_expand_as_in_sign() {
    for (text, expanded) in [
        ("r Rw 2R 3R 3Rw 2-3r m", "Rw Rw M' L' x Lw' M"),
        ("X y' Z2 E S' d", "x y' z2 E S' Dw"),
        ("D 2R D 2 R", "D M' D2 R"),
        ("R4 R5 R2' (R U)0 (R U)2' (F)*2", "R R2 U' R' U' R' F F"),
        ("[R,U][R,U]", "R U R' U' R U R' U'"),
        ("[F: R, U]", "F R U R' U' F'"),
        ("[[R: U], D]'", "D R U R' D' R U' R'"),
        ("(r) (u') (f)' [u2] (r U)", "x y' z' y2 Rw U"),
        ("RotateRight RotateLeft RotateUp RotateDown", "y' y x x'"),
        ("B' L' (U D') (3)", "B' L' U D'"),
        ("B' L' ^(R U) D2 ^(F')", "B' L' D2 F U' R'"),
    ] {
        assert_eq!(moves(text), expanded, "{text}");
    }
    let (niss, _) = read_moves("B' L' (R U) D2 (F')", Parentheses::Inverse).unwrap();
    assert_eq!(niss.to_string(), "B' L' D2 F U' R'");
}

#[test]
fn a_cube_is_given_in_the_grip_that_its_moves_end_in() {
    for (text, same) in [("R y", "F"), ("y R", "R"), ("M", "R L'"), ("Rw", "L"), ("Fw U", "B U"), ("U x", "B")] {
        assert_eq!(cube(text), cube(same), "{text}");
    }
    assert_eq!(cube("M2 E2 S2").to_string(), "UDUDUDUDURLRLRLRLRFBFBFBFBFDUDUDUDUDLRLRLRLRLBFBFBFBFB");
    let reading = read("R x y", None).unwrap();
    assert_eq!(reading.remarks, [Remark::Grip { up: Colour::Green, front: Colour::Red }]);
    assert_eq!("x R U x'".parse::<Sequence>().unwrap().to_string(), "R F");
    assert!("x R".parse::<Sequence>().is_err());
}

#[test]
fn random_algorithms_read_back_invert_and_compose() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut turn = || {
        let layers = rng.random_range(1..=3)..=rng.random_range(1..=3);
        Turn::new(Face::ALL[rng.random_range(0..6)], layers, rng.random_range(-3..=3))
    };
    for _ in 0..500 {
        let algorithm: Algorithm = std::iter::repeat_with(&mut turn).flatten().take(15).collect();
        assert_eq!(algorithm.to_string().parse(), Ok(algorithm.clone()));
        let start = cube(SCRAMBLE);
        let one_by_one = algorithm.iter().fold(start, |cube, &turn| Algorithm::from_iter([turn]).apply(&cube));
        assert_eq!(algorithm.apply(&start), one_by_one);
        assert_eq!(algorithm.inverse().apply(&one_by_one), start);
        assert_eq!(cube(&algorithm.to_string()), algorithm.apply(&Cube::SOLVED));
    }
}

#[test]
fn an_error_points_at_the_character() {
    for (text, problem, line, column) in [
        ("R U’ Q", Problem::NotAMove('Q'), 1, 6),
        ("R // é\nU F? D", Problem::NotAMove('?'), 2, 4),
        ("R'' U", Problem::StraySuffix('\''), 1, 3),
        ("R (U [F, D)", Problem::Unclosed('['), 1, 6),
        ("R U) F", Problem::Unopened(')'), 1, 4),
        ("R 4Rw", Problem::NoSuchLayers, 1, 3),
        ("[R U, F, D]", Problem::TooManyParts, 1, 8),
        ("R U R', D", Problem::LoneComma, 1, 7),
        ("R-U-F", Problem::Hyphen, 1, 2),
        ("(R U)x3", Problem::TimesOrRotation, 1, 6),
        ("R U F (2)", Problem::CountOrLength, 1, 7),
        ("(R ^(U))", Problem::NestedInverse, 1, 4),
        (
            "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2 U R2 F B R B2 R U2 L B2 R U' D' Q",
            Problem::NotAMove('Q'),
            1,
            84,
        ),
    ] {
        let ReadError::Syntax(found) = error(text) else { panic!("{text}: {}", error(text)) };
        assert_eq!((&found.problem, found.line, found.column), (&problem, line, column), "{text}");
        assert_eq!(found.excerpt.chars().nth(found.pointer), text.lines().last().unwrap().chars().nth(column - 1));
    }
    assert!(!error("R \x1b]0;title\x07").to_string().contains('\x1b'));
}

#[test]
fn doubtful_spellings_are_remarked_on() {
    for (text, remark) in [
        ("r u r' u'", Remark::WideTurns),
        ("R (u) R (u')", Remark::BracketedRotation),
        ("R U F (20f)", Remark::LengthDiffers { stated: 20, found: 3 }),
        ("", Remark::NoMoves),
    ] {
        assert!(read(text, None).unwrap().remarks.contains(&remark), "{text}");
    }
    assert_eq!(read("R U F' D2 L B (6f)", None).unwrap().remarks, []);
}

#[test]
fn many_bare_letters_are_stickers_and_never_a_scramble() {
    let spaced = |letters: &str| letters.chars().flat_map(|letter| [letter, ' ']).collect::<String>();
    for text in [&FACELETS[..20], &FACELETS[1..], "RUFRU FRUFR UFRUF RUFRU", &spaced(&FACELETS[..50])] {
        assert!(matches!(error(text), ReadError::Impossible(_)), "{text}");
    }
    let slip = FACELETS.replacen('D', "2", 1);
    assert_eq!(error(&slip).repairs()[0].cube.to_string(), FACELETS);
    assert_eq!(cube(&FACELETS[..19]), cube(&spaced(&FACELETS[..19])));
    assert_eq!(cube(&"R ".repeat(49)), cube("R"));
    assert_eq!(cube(&"Ri ".repeat(61)), cube("R'"));
}

#[test]
fn limits_hold_exactly_and_are_refused_at_once() {
    let nested = |depth| format!("{}R{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(cube(&nested(MAX_NESTING)), cube("R"));
    assert_eq!(format!("(R){MAX_MOVES}").parse::<Algorithm>().unwrap().len(), MAX_MOVES);
    let commutators = format!("{}R{}", "[".repeat(60), ", U]".repeat(60));
    for text in [
        nested(MAX_NESTING + 1),
        format!("[{}]", "R: ".repeat(100_000)),
        format!("(R){}", MAX_MOVES + 1),
        "((R)9999)9999".into(),
        "((R)999999)0 ".repeat(1000),
        "R99999999999999999999".into(),
        commutators,
        " ".repeat(MAX_TEXT_BYTES + 1),
    ] {
        assert_eq!(error(&text).code(), "input-too-large");
    }
}
