//! `scramble`

use quarterturn::{Cube, random_cubes};

use crate::program::{command, feed, run};

#[test]
fn a_seed_gives_its_cubes_and_moves_that_make_them() {
    let answers = run(&["scramble", "--count", "5", "--seed", "7", "--format", "json"]).json();
    for field in ["cube", "scramble"] {
        let cubes = answers.iter().map(|answer| answer[field].as_str().unwrap().parse::<Cube>().unwrap());
        assert!(cubes.eq(random_cubes(7).take(5)));
    }
}

#[test]
fn without_a_seed_each_run_differs() {
    let scramble = || run(&["scramble", "--length", "25"]).out;
    assert_eq!(scramble().split(' ').count(), 25);
    assert_ne!(scramble(), scramble());
}

#[test]
fn moves_about_one_axis_refuse_a_length_that_they_cannot_make() {
    let scramble = |moves, length| run(&["scramble", "--moves", moves, "--length", length]);
    let refused = scramble("R,L", "3");
    assert!(
        refused.code == 2 && refused.out.is_empty() && refused.err.contains("more than 2 would"),
        "{}",
        refused.err
    );
    for (moves, length) in [("R,L", "2"), ("R,L,M", "3"), ("R,U2", "5")] {
        assert_eq!(scramble(moves, length).out.split(' ').count().to_string(), length);
    }
}

#[test]
fn a_solved_state_has_moves_of_the_set_and_so_is_a_row() {
    for format in ["text", "json", "csv"] {
        let scrambles = run(&["scramble", "--moves", "R2,F2", "--count", "60", "--seed", "1", "--format", format]).out;
        assert!(scrambles.contains("R2 R2"), "{scrambles}");
        let checked = feed(&mut command(&["check"]), &scrambles);
        assert_eq!((checked.code, checked.out.lines().count()), (0, 60));
    }
    assert_eq!(run(&["convert", "solved", "--as", "scramble"]).out, "U U'\n");
}
