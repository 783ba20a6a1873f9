//! `scramble`

use quarterturn::{Cube, random_cubes};

use crate::program::run;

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
