//! Both searches against a plain one, and against published counts.

use std::collections::HashSet;

use quarterturn_cube::{Tracked, read_generators};

use super::*;
use crate::Cancel;

fn census(group: &Subgroup, steps: Steps, depth: Option<usize>) -> Vec<u64> {
    take(group, &CensusOptions { steps, depth }, &Settings::default()).unwrap().counts
}

/// It has no centres, so it is held by one corner while the other three faces turn.
fn two_by_two() -> Subgroup {
    Subgroup::new(&read_generators("U,R,F").unwrap().0, Tracked::Corners)
}

fn plain_census(steps: &[Permutation]) -> Vec<u64> {
    let (mut seen, mut level) = (HashSet::from([Permutation::IDENTITY]), vec![Permutation::IDENTITY]);
    let mut counts = Vec::new();
    while !level.is_empty() {
        counts.push(level.len() as u64);
        let next = level.iter().flat_map(|&position| steps.iter().map(move |&step| position * step));
        level = next.filter(|&position| seen.insert(position)).collect();
    }
    counts
}

#[test]
fn both_searches_agree_with_a_plain_one() {
    let (settings, mut grids) = (Settings::default(), 0);
    for (generators, tracked) in [
        ("R R'", Tracked::All),
        ("U,R2", Tracked::All),
        ("R L, U D, F B", Tracked::All),
        ("M,E,S", Tracked::All),
        ("M2,U2,y", Tracked::Edges),
        ("R,U", Tracked::Corners),
        ("F R U R' U' F', U2", Tracked::Edges),
    ] {
        let group = Subgroup::new(&read_generators(generators).unwrap().0, tracked);
        for steps in [Steps::Powers, Steps::Generators] {
            let task = Task::new(&group, &CensusOptions { steps, depth: None }, &settings).unwrap();
            let (expected, mut sparse) = (plain_census(&task.steps), Sparse::new(&task));
            assert_eq!(task.count(|| sparse.advance()).unwrap().counts, expected, "{generators}");
            // A small group whose pieces go far has no grid.
            if let Some(mut dense) = Dense::new(&task) {
                assert_eq!(task.count(|| Ok(dense.advance())).unwrap().counts, expected, "{generators}");
                grids += 1;
            }
        }
    }
    assert!(grids >= 8, "only {grids} of the cases had a grid");
}

#[test]
fn the_two_by_two_has_the_published_counts() {
    let group = two_by_two();
    let halves = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
    let quarters = [1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280, 276];
    assert_eq!(census(&group, Steps::Powers, None), halves);
    assert_eq!(census(&group, Steps::Generators, None), quarters);
    assert_eq!(census(&group, Steps::Powers, Some(3)), halves[..4]);
}

#[test]
fn the_whole_cube_has_the_published_counts() {
    let group = Subgroup::whole(Tracked::All);
    assert_eq!(census(&group, Steps::Powers, Some(0)), [1]);
    assert_eq!(census(&group, Steps::Powers, Some(5)), [1, 18, 243, 3240, 43239, 574908]);
    assert_eq!(census(&group, Steps::Generators, Some(6)), [1, 12, 114, 1068, 10011, 93840, 878880]);
}

#[test]
#[ignore = "takes seconds"]
fn large_censuses_have_the_published_counts() {
    let corners = [1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15139616, 64736];
    assert_eq!(census(&Subgroup::whole(Tracked::Corners), Steps::Powers, None), corners);
    assert_eq!(census(&Subgroup::whole(Tracked::All), Steps::Powers, Some(7))[6..], [7618438, 100803036]);
    let two_faces = census(&"R,U".parse().unwrap(), Steps::Generators, None);
    assert_eq!(two_faces[20..], [18471682, 16586822, 8039455, 1511110, 47351, 87]);
}

#[test]
fn what_cannot_fit_is_refused_with_the_depth_that_can() {
    let (group, allowed) = (Subgroup::whole(Tracked::All), 100_000_000);
    for depth in [None, Some(8), Some(usize::MAX)] {
        let options = CensusOptions { depth, ..CensusOptions::default() };
        let refusal = take(&group, &options, &Settings::default().with_memory(allowed));
        assert_eq!(refusal, Err(CensusError::Memory { allowed, depth: 7 }));
    }
    let long = "R U2 D' B D', F U2 D' R D', L U2 D' F D', R y".parse().unwrap();
    assert_eq!(take(&long, &CensusOptions::default(), &Settings::default()), Err(CensusError::TooManySteps));
}

#[test]
fn a_cancelled_census_keeps_its_finished_counts() {
    for (group, counts) in [(two_by_two(), [1, 9, 54]), (Subgroup::whole(Tracked::All), [1, 18, 243])] {
        let cancel = Cancel::default();
        let settings = Settings::default().with_cancel(cancel.clone()).with_events(move |event| {
            if matches!(event, Event::Counted { distance: 2, .. }) {
                cancel.cancel();
            }
        });
        let census = take(&group, &CensusOptions::default(), &settings).unwrap();
        assert_eq!(census, Census { counts: counts.to_vec(), complete: false, cancelled: true });
    }
}
