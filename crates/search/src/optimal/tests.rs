//! The optimal search against plain search.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use quarterturn_cube::{Cube, Metric, Move, Sequence, Symmetry, random_moves};

use super::{Layout, Search, Tables};
use crate::SimdLevel;
use crate::testing::{Distances, built, with_control};

const METRICS: [Metric; 2] = [Metric::Htm, Metric::Qtm];

/// For each metric, shallow cubes with their true distances. Many are symmetric, or in or near the subgroup.
static CASES: LazyLock<[Vec<(Cube, usize)>; 2]> = LazyLock::new(|| {
    [(Metric::Htm, 5, 3), (Metric::Qtm, 6, 3)].map(|(metric, radius, beyond)| {
        let distances = Distances::new(metric, radius, beyond);
        let plain = (0..=8).flat_map(|length| random_moves(length, 7).take(40 * length + 1));
        let halves = random_moves(7, 8).take(600).enumerate().map(|(index, moves)| {
            let half = |(place, turn): (usize, &Move)| {
                if place == index % 9 { *turn } else { Move::new(turn.face(), 2).unwrap() }
            };
            moves.iter().enumerate().skip(index % 4).map(half).collect::<Sequence>()
        });
        let cubes = plain
            .chain(halves)
            .filter(|moves| metric.length(moves) <= radius + beyond)
            .map(|moves| Cube::SOLVED.after(&moves));
        cubes.map(|cube| (cube, distances.of(&cube).expect("the scramble is within reach"))).collect()
    })
});

fn with_tables(layout: Layout, test: impl FnOnce(&Tables)) {
    let bytes = layout.bytes() as usize;
    let words = built(bytes, |bytes, control| layout.build(bytes, control, &|_| {}).map(drop));
    test(&Tables::new(layout, &bytemuck::cast_slice(&words)[..bytes]));
}

/// A table so shallow that cubes of a few moves go through every rule.
fn shallow(layout: Layout) -> Layout {
    layout.shallow(if layout.metric() == Metric::Qtm { 7 } else { 5 }, 2)
}

fn shortest(tables: &Tables, cube: &Cube, wanted: usize, threads: usize, simd: SimdLevel) -> Vec<Sequence> {
    let mut search = Search::new(cube, tables.layout.metric());
    let mut length = search.possible_length(0);
    loop {
        let solutions =
            with_control(threads, simd, |control| search.iterate(tables, length, wanted, control)).solutions;
        for moves in &solutions {
            assert!(
                cube.after(moves).is_solved() && tables.layout.metric().length(moves) == length,
                "{moves} for {cube}"
            );
        }
        if !solutions.is_empty() {
            return solutions;
        }
        length = search.possible_length(length + 1);
    }
}

fn compare_with_plain_search(sizes: std::ops::Range<usize>) {
    for (metric, cases) in METRICS.into_iter().zip(&*CASES) {
        assert!(cases.len() > 1000);
        for layout in Layout::all(metric).take(sizes.end).skip(sizes.start) {
            with_tables(shallow(layout), |tables| {
                for simd in SimdLevel::available() {
                    for (index, (cube, distance)) in cases.iter().enumerate() {
                        let found = &shortest(tables, cube, 1, 1 + index % 2, simd)[0];
                        assert_eq!(metric.length(found), *distance, "{layout:?} {} {cube}", simd.name());
                    }
                }
            });
        }
    }
}

#[test]
fn lengths_match_plain_search_on_the_smaller_tables() {
    compare_with_plain_search(0..4);
}

#[test]
#[ignore = "reserves 16 GB of address space"]
fn large_lengths_match_plain_search_on_the_larger_tables() {
    compare_with_plain_search(4..9);
}

#[test]
fn the_table_has_the_known_number_of_entries_at_each_distance_at_every_level() {
    let layout = Layout::all(Metric::Htm).next().unwrap().shallow(8, 3);
    let tables = SimdLevel::available().into_iter().enumerate().map(|(index, simd)| {
        built(layout.bytes() as usize, |bytes, _| {
            let counts = with_control(1 + index, simd, |control| layout.build(bytes, control, &|_| {}))?;
            assert_eq!(counts, [1, 1, 4, 36, 260, 2654, 28_074, 318_237]);
            Ok(())
        })
    });
    let tables: Vec<_> = tables.collect();
    assert!(tables.iter().all(|table| *table == tables[0]));
}

/// Every solution of exactly `left` moves, by trying all sequences that do not merge.
fn plain_solutions(cube: Cube, metric: Metric, left: usize, path: &mut Vec<Move>, found: &mut BTreeSet<Sequence>) {
    if left == 0 && cube.is_solved() {
        found.insert(Sequence::from(path.clone()));
    }
    for turn in Move::ALL.into_iter().filter(|&turn| metric.length(&[turn]) <= left) {
        if path.last().is_none_or(|last| last.axis() != turn.axis() || last.face() < turn.face()) {
            path.push(turn);
            plain_solutions(cube.after(&[turn]), metric, left - metric.length(&[turn]), path, found);
            path.pop();
        }
    }
}

#[test]
fn every_solution_of_a_length_is_listed_once() {
    for metric in METRICS {
        with_tables(shallow(Layout::all(metric).next().unwrap()), |tables| {
            for scramble in ["U D", "R2 L2 U2 D2", "R L' F2 R' L", "R U2 D2 F2 B2"] {
                let cube: Cube = scramble.parse().unwrap();
                let mut search = Search::new(&cube, metric);
                for length in 0..=6 {
                    let mut expected = BTreeSet::new();
                    plain_solutions(cube, metric, length, &mut Vec::new(), &mut expected);
                    let found = with_control(2, SimdLevel::default(), |control| {
                        search.iterate(tables, length, usize::MAX, control)
                    });
                    assert_eq!(found.solutions, Vec::from_iter(expected), "{metric} {scramble} {length}");
                }
            }
        });
    }
}

#[test]
fn deeper_cubes_agree_under_symmetry_inversion_threads_and_tables() {
    for metric in METRICS {
        let layout = Layout::all(metric).next().unwrap();
        let symmetric = ["U D' R L' F B' U D'", "R2 L2 U D' F2 B2 U D' R L F B"].map(|text| text.parse().unwrap());
        let long_enough = |moves: &Sequence| metric.length(moves) == if metric == Metric::Qtm { 15 } else { 12 };
        let random = random_moves(12, 3).filter(long_enough).take(2).map(|moves| Cube::SOLVED.after(&moves));
        let (cubes, simd): (Vec<Cube>, _) = (random.chain(symmetric).collect(), SimdLevel::default());
        let mut lists = Vec::new();
        with_tables(layout, |tables| {
            for cube in &cubes {
                let all = shortest(tables, cube, usize::MAX, 1, simd);
                for symmetry in Symmetry::ALL {
                    let back = |moves: &Sequence| {
                        moves.iter().map(|&turn| symmetry.inverse().turn(turn)).collect::<Sequence>().merged()
                    };
                    let image = shortest(tables, &symmetry.cube(cube), usize::MAX, 2, simd);
                    assert_eq!(image.iter().map(back).collect::<BTreeSet<_>>(), all.iter().cloned().collect());
                }
                let inverse = shortest(tables, &cube.inverse(), usize::MAX, 2, simd);
                assert_eq!(
                    inverse.iter().map(|moves| moves.inverse().merged()).collect::<BTreeSet<_>>(),
                    all.iter().cloned().collect()
                );
                lists.push(all);
            }
        });
        // On a weak table these are long searches, with many jobs, scores and chunks.
        with_tables(layout.shallow(if metric == Metric::Qtm { 8 } else { 6 }, 3), |tables| {
            for (cube, all) in cubes.iter().zip(lists) {
                assert_eq!(shortest(tables, cube, usize::MAX, 3, simd), all, "{metric} {cube}");
                assert_eq!(shortest(tables, cube, 1, 3, simd), shortest(tables, cube, 1, 1, simd), "{metric} {cube}");
            }
        });
    }
}

#[test]
fn shortcuts_find_a_run_in_the_subgroup_near_either_end() {
    let cases = [
        (Metric::Htm, 18, "U R U' F L B' U' R F D' L' D R", "F2 U2 L2 D2 B2"),
        (Metric::Qtm, 20, "U R U' F L B' U' R F D' L' B D R", "F2 U D' B2"),
    ];
    for (metric, length, loose, run) in cases {
        let (loose, run): (Sequence, Sequence) = (loose.parse().unwrap(), run.parse().unwrap());
        with_tables(Layout::all(metric).next().unwrap(), |tables| {
            // Each of the four quarter turns of an axis comes next to the run.
            for place in (0..4).chain(loose.len() - 4..=loose.len()) {
                let moves = Sequence::from([&loose[..place], &run, &loose[place..]].concat());
                let cube = Cube::SOLVED.after(&moves);
                let found = with_control(1, SimdLevel::default(), |control| {
                    Search::new(&cube, metric).iterate(tables, length, 1, control)
                });
                assert!(cube.after(&found.solutions[0]).is_solved() && metric.length(&found.solutions[0]) == length);
                // The whole tree takes thousands of millions.
                assert!(found.lookups < 10_000_000, "{metric} {moves}: {}", found.lookups);
            }
        });
    }
}
