//! The engine as a caller sees it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use quarterturn::compare::{Entrant, Sample};
use quarterturn::{
    BuiltIn, Cancel, Cube, Engine, Event, HumanMethod, Method, Metric, Options, Settings, Size, Solutions, SolveError,
    Stop, Textbook, random_cubes, random_moves,
};

const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

fn settings(threads: usize, memory: u64) -> Settings {
    let cache = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("tables");
    Settings::default().with_cache(Some(cache)).with_threads(NonZeroUsize::new(threads).unwrap()).with_memory(memory)
}

const SMALL: u64 = 100_000_000;
static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(settings(2, SMALL)));

fn cube(text: &str) -> Cube {
    text.parse().unwrap()
}

fn optimal() -> Options {
    Options::new(Method::Optimal)
}

/// Settings that keep their events.
fn recorded(settings: Settings) -> (Settings, Arc<Mutex<Vec<Event>>>) {
    let events = Arc::<Mutex<Vec<Event>>>::default();
    let kept = Arc::clone(&events);
    (settings.with_events(move |event| kept.lock().unwrap().push(event)), events)
}

fn solves_random_cubes_in_twenty_moves(engine: &Engine) {
    let cubes: Vec<Cube> = random_cubes(11).take(10_000).collect();
    let results = engine.solve_all(cubes.iter().copied(), &Options::default());
    assert_eq!(results.len(), cubes.len());
    for (cube, result) in cubes.iter().zip(results) {
        let solution = result.unwrap();
        assert!(cube.after(&solution.moves).is_solved() && solution.length <= 20 && !solution.optimal, "{cube}");
        assert_eq!(solution.moves.merged(), solution.moves);
    }
}

#[test]
fn ten_thousand_random_cubes_are_solved_in_twenty_moves() {
    solves_random_cubes_in_twenty_moves(&ENGINE);
}

#[test]
#[ignore = "builds a table of 640 MB"]
fn large_tables_solve_random_and_shallow_cubes() {
    let engine = Engine::new(settings(2, 700_000_000).with_cache(None));
    solves_random_cubes_in_twenty_moves(&engine);
    for cube in (0..=10).flat_map(|length| random_moves(length, 5).take(200)).map(|moves| Cube::SOLVED.after(&moves)) {
        let [large, small] = [&engine, &*ENGINE].map(|engine| engine.solve(&cube, &Options::default()).unwrap());
        assert!(large.optimal && large.length == small.length, "{cube}");
    }
}

#[test]
#[ignore = "builds a table of 640 MB"]
fn large_tables_take_over_from_single_calls_where_every_core_could_have_them() {
    let (settings, events) = recorded(Settings::default().with_cache(None));
    let (engine, easy) = (Engine::new(settings), cube("R U"));
    let is_large = |event: &Event| matches!(event, Event::BuildStarted { bytes: 600_000_000.., .. });
    let builds_after = |calls: usize, options: Options| {
        (0..calls).for_each(|_| assert_eq!(engine.solve(&easy, &options).unwrap().length, 2));
        events.lock().unwrap().iter().filter(|event| is_large(event)).count()
    };
    assert_eq!(builds_after(9000, Options::default().with_time(Duration::from_millis(10))), 0);
    assert_eq!(builds_after(4000, Options::default()), 0);
    let cores = thread::available_parallelism().unwrap().get() as u64;
    let has_room = cores * 640_000_000 <= quarterturn_tables::available_memory() / 2;
    assert_eq!(builds_after(4400, Options::default()), usize::from(has_room));
}

#[test]
fn answers_do_not_depend_on_threads_or_on_batching() {
    let (one, three) = (Engine::new(settings(1, SMALL)), Engine::new(settings(3, SMALL)));
    let cubes: Vec<Cube> = random_cubes(12).take(200).collect();
    for (cube, batched) in cubes.iter().zip(three.solve_all(cubes.clone(), &Options::default())) {
        let alone = one.solve(cube, &Options::default()).unwrap().moves;
        assert_eq!(batched.unwrap().moves, alone);
        assert_eq!(three.solve(cube, &Options::default()).unwrap().moves, alone);
    }
}

#[test]
fn a_solved_cube_needs_no_moves_and_superflip_gets_the_best_within_the_budget() {
    for options in [Options::default(), optimal(), optimal().with_metric(Metric::Qtm).with_solutions(Solutions::All)] {
        let solution = ENGINE.solve(&Cube::SOLVED, &options).unwrap();
        assert!(solution.moves.is_empty() && solution.optimal);
    }
    let solution = ENGINE.solve(&cube(SUPERFLIP), &Options::default()).unwrap();
    assert!((20..=22).contains(&solution.length) && !solution.optimal && solution.stopped.is_none());
}

#[test]
fn a_greatest_length_is_met_or_proven_impossible() {
    let fifteen = cube("F L F U' R U F2 L2 U' L' B D' B' L2 U");
    for options in [Options::default(), optimal()] {
        assert_eq!(ENGINE.solve(&fifteen, &options.clone().with_max_length(15)).unwrap().length, 15);
        for max_length in [0, 9, 14] {
            let error = ENGINE.solve(&fifteen, &options.clone().with_max_length(max_length)).unwrap_err();
            assert!(matches!(error, SolveError::NoneWithinLength { .. }), "{error}");
        }
        let hurried = options.with_max_length(19).with_time(Duration::from_millis(5));
        assert!(matches!(ENGINE.solve(&cube(SUPERFLIP), &hurried), Err(SolveError::LimitReached { .. })));
    }
}

#[test]
fn no_time_at_all_still_gives_a_solution() {
    let hurried = Options::default().with_time(Duration::ZERO).with_max_length(5);
    assert!(ENGINE.solve(&cube("R U F"), &hurried).unwrap().optimal);
    for cube in random_cubes(13).take(50) {
        let quick = ENGINE.solve(&cube, &Options::default().with_time(Duration::ZERO)).unwrap();
        assert!(quick.stopped.is_none() && !quick.optimal);
        let unproven = ENGINE.solve(&cube, &optimal().with_time(Duration::ZERO)).unwrap();
        assert_eq!((unproven.stopped, unproven.optimal), (Some(Stop::LimitReached), false));
        assert!((11..unproven.length).contains(&unproven.lower_bound));
    }
}

#[test]
fn all_shortest_solutions_match_the_published_counts() {
    let published = [
        ("R' D R U R' D' R U'", 2, 8),
        ("R' L U2 R L' B2", 4, 6),
        ("R2 U2 R2 U2 R2 U2", 8, 6),
        ("U2 D2 F2 B2 R2 L2", 6, 6),
    ];
    for (scramble, count, length) in published {
        let solution = ENGINE.solve(&cube(scramble), &optimal().with_solutions(Solutions::All)).unwrap();
        assert_eq!((solution.solutions.len(), solution.length, solution.optimal), (count, length, true), "{scramble}");
        assert!(solution.solutions.iter().all(|moves| moves.len() == length));
    }
}

#[test]
fn listings_go_on_to_a_greatest_length_and_stop_at_a_count() {
    let (cube, options) = (cube("R2 U2 R2 U2 R2 U2"), optimal().with_max_length(10));
    let all = ENGINE.solve(&cube, &options.clone().with_solutions(Solutions::All)).unwrap();
    assert!(all.solutions.is_sorted_by_key(|moves| moves.len()) && all.solutions.last().unwrap().len() == 10);
    assert_eq!((all.length, all.optimal, all.stopped), (6, true, None));
    let some = ENGINE.solve(&cube, &options.with_solutions(Solutions::UpTo(NonZeroUsize::new(11).unwrap()))).unwrap();
    assert_eq!(some.solutions.len(), 11);
    assert!(
        some.solutions[..8] == all.solutions[..8] && some.solutions.iter().all(|moves| all.solutions.contains(moves))
    );
}

#[test]
fn a_proof_reports_its_bounds_and_gives_its_best_when_cancelled() {
    let cancel = Cancel::default();
    let switch = cancel.clone();
    let engine = Engine::new(settings(2, SMALL).with_cancel(cancel).with_events(move |event| {
        if matches!(event, Event::Bounds { lower_bound: 15, .. }) {
            switch.cancel();
        }
    }));
    let solution = engine.solve(&random_cubes(14).next().unwrap(), &optimal()).unwrap();
    assert_eq!((solution.stopped, solution.lower_bound, solution.optimal), (Some(Stop::Cancelled), 15, false));
}

#[test]
fn unasked_only_the_tables_that_a_cube_needs_are_built() {
    let folder = tempfile::tempdir().unwrap();
    let (settings, events) = recorded(Settings::default().with_cache(Some(folder.path().into())));
    let engine = Engine::new(settings);
    let built = || {
        let sizes = |event: &Event| if let Event::BuildStarted { bytes, .. } = event { Some(*bytes) } else { None };
        events.lock().unwrap().iter().filter_map(sizes).collect::<Vec<_>>()
    };
    assert!(engine.solve(&cube("R U F' D2 L B R2 U' F D"), &optimal()).unwrap().optimal);
    assert!(matches!(built()[..], [..64_000_000]));
    assert!(engine.solve(&cube("R U F' D2 L B R2 U' F D L' B2 U R'"), &optimal()).unwrap().optimal);
    assert!(matches!(built()[..], [_, ..100_000_000]));
    assert_eq!(engine.tables().unwrap().iter().filter(|table| table.current).count(), 2);
}

#[test]
fn too_little_memory_is_an_error_that_names_the_need() {
    let result = Engine::new(settings(1, 20_000_000)).solve(&cube(SUPERFLIP), &optimal());
    assert!(matches!(result, Err(SolveError::MemoryTooSmall { needed: 60_000_000..100_000_000, .. })));
}

#[test]
fn a_stream_is_answered_while_its_input_waits_and_ends_when_the_sink_has_had_enough() {
    let (rows, input) = mpsc::channel();
    rows.send((0, Some(cube("R")))).unwrap();
    let mut answers = Vec::new();
    ENGINE.solve_each(input.into_iter(), &Options::default(), |number, answer| {
        answers.push((number, answer.map(|answer| answer.unwrap().length)));
        rows.send((number + 1, (number == 1).then(|| cube("R U")))).unwrap();
        if number == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(answers, [(0, Some(1)), (1, None), (2, Some(2))]);
}

#[test]
fn calls_that_wait_for_a_table_hear_of_its_build_and_are_cancelled_one_by_one() {
    let engine = Engine::new(Settings::default().with_cache(None).with_threads(NonZeroUsize::MIN));
    let solve = |engine: Engine| engine.solve(&cube("R U"), &Options::default()).map(|solution| solution.length);
    let (under_way, is_under_way) = mpsc::channel();
    let (of_builder, of_waiter) = (Cancel::default(), Cancel::default());
    let cancel_at_news = |cancel: Cancel| {
        move |event| {
            if matches!(event, Event::BuildStarted { .. }) {
                cancel.cancel();
            }
        }
    };
    // The build stands still until it is cancelled.
    let held = of_builder.clone();
    let builder = engine.watched(of_builder.clone(), move |event| {
        while matches!(event, Event::BuildProgress(_)) && !held.is_cancelled() {
            let _ = under_way.send(());
            std::thread::sleep(Duration::from_millis(1));
        }
    });
    let building = std::thread::spawn(move || solve(builder));
    is_under_way.recv().unwrap();
    assert!(matches!(solve(engine.watched(of_waiter.clone(), cancel_at_news(of_waiter))), Err(SolveError::Cancelled)));
    assert_eq!(solve(engine.watched(Cancel::default(), cancel_at_news(of_builder))).unwrap(), 2);
    assert!(matches!(building.join().unwrap(), Err(SolveError::Cancelled)));
}

/// The cubes of a file of known lengths, from the folder that `QUARTERTURN_DATA` names.
fn known_lengths(file: &str) -> Vec<(usize, Cube)> {
    let text =
        std::fs::read_to_string(PathBuf::from(std::env::var_os("QUARTERTURN_DATA").unwrap()).join(file)).unwrap();
    text.lines()
        .skip(1)
        .map(|line| line.split_once('\t').unwrap())
        .map(|(length, text)| (length.parse().unwrap(), cube(text)))
        .collect()
}

#[test]
#[ignore = "needs outside data"]
fn outside_cubes_have_their_published_shortest_lengths() {
    let engine = Engine::new(settings(2, 600_000_000).with_cache(None));
    for (file, metric, longest, every) in
        [("optimal-htm.tsv", Metric::Htm, 18, 10), ("optimal-qtm.tsv", Metric::Qtm, 20, 3)]
    {
        let quick = known_lengths(file).into_iter().filter(|(length, _)| *length <= longest).step_by(every);
        let (lengths, cubes): (Vec<usize>, Vec<Cube>) = quick.unzip();
        assert!(cubes.len() >= 10);
        let results = engine.solve_all(cubes, &optimal().with_metric(metric)).into_iter().map(Result::unwrap);
        assert_eq!(
            results.map(|solution| solution.optimal.then_some(solution.length)).collect::<Option<Vec<_>>>(),
            Some(lengths)
        );
    }
}

#[test]
fn the_textbook_searches_agree_with_the_optimal_solver() {
    use Textbook::*;
    for (search, metric, moves) in [
        (Bfs, Metric::Htm, 6),
        (Bfs, Metric::Qtm, 4),
        (Bidirectional, Metric::Htm, 10),
        (Bidirectional, Metric::Qtm, 7),
        (Iddfs, Metric::Htm, 6),
        (Iddfs, Metric::Qtm, 4),
        (Manhattan, Metric::Htm, 10),
        (Manhattan, Metric::Qtm, 7),
        (Korf, Metric::Htm, 13),
    ] {
        for cube in (0..=moves).flat_map(|length| random_moves(length, 3).take(2)).map(|it| Cube::SOLVED.after(&it)) {
            let mut options = Options::new(Method::Textbook(search)).with_metric(metric);
            options.solutions = (!search.is_breadth_first()).then_some(Solutions::All);
            let found = ENGINE.solve(&cube, &options).unwrap();
            let proven = ENGINE.solve(&cube, &optimal().with_metric(metric).with_solutions(Solutions::All)).unwrap();
            assert!(found.optimal && proven.solutions.contains(&found.moves), "{search:?} {metric} {cube}");
            assert_eq!(found.solutions.len(), if search.is_breadth_first() { 0 } else { proven.solutions.len() });
        }
    }
}

#[test]
fn a_textbook_search_lists_longer_solutions_as_the_optimal_solver_does() {
    for (scramble, metric) in [("R2 U2 R2 U2", Metric::Htm), ("R U R' U'", Metric::Qtm), ("R R'", Metric::Htm)] {
        let list = |method| {
            let options = Options::new(method).with_metric(metric).with_max_length(10).with_solutions(Solutions::All);
            let mut solutions = ENGINE.solve(&cube(scramble), &options).unwrap().solutions;
            assert!(solutions.is_sorted_by_key(|moves| metric.length(moves)));
            solutions.sort();
            solutions
        };
        assert_eq!(list(Method::Textbook(Textbook::Manhattan)), list(Method::Optimal), "{scramble}");
    }
}

#[test]
fn a_cancelled_comparison_keeps_what_it_has_and_its_chart_keeps_names_as_text() {
    let source = BuiltIn::named("terahadi").unwrap().source().replace("\"terahadi\"", "\"<b>&\"");
    let own = Entrant::new(Options::custom(HumanMethod::from_toml(&source).unwrap())).unwrap();
    let endless = Entrant::parse("iddfs+time=1h", &Options::default()).unwrap();
    let cancel = Cancel::default();
    let engine = ENGINE.watched(cancel.clone(), move |event| {
        if matches!(event, Event::Compared { done: 3, total: 6 }) {
            cancel.cancel();
        }
    });
    let comparison = engine.compare(&Sample::seeded(Size::Three, 3, 1, None).unwrap(), &[own, endless]).unwrap();
    assert!(!comparison.complete);
    assert_eq!(comparison.methods.iter().map(|it| (it.solved, it.failed)).collect::<Vec<_>>(), [(3, 0), (0, 0)]);
    assert!(comparison.chart().contains(">&lt;b&gt;&amp;<"));
}
