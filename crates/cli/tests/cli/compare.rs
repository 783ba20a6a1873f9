use std::fs;

use serde_json::{Value, json};

use crate::program::{SUPERFLIP, command, feed, run, run_in};

fn compare(args: &[&str]) -> Value {
    let run = run(&[&["compare", "--format", "json"], args].concat());
    assert_eq!(run.code, 0, "{}", run.err);
    run.json().remove(0)
}

#[test]
fn the_figures_are_those_of_solving_the_same_scrambles() {
    let sample = ["--count", "21", "--seed", "5", "--length", "30"];
    let scrambles = run(&[&["scramble"], &sample[..]].concat()).out;
    let solved = feed(&mut command(&["solve", "-m", "kushiyama", "--format", "json"]), &scrambles).json();
    let mut lengths: Vec<_> = solved.iter().map(|row| row["length"].as_u64().unwrap()).collect();
    lengths.sort_unstable();

    let method = &compare(&[&["--methods", "kushiyama"], &sample[..]].concat())["methods"][0];
    assert_eq!([&method["best"], &method["median"], &method["worst"]], [lengths[0], lengths[10], lengths[20]]);
    let mean = lengths.iter().sum::<u64>() as f64 / 21.0;
    assert!((method["mean"].as_f64().unwrap() - mean).abs() < 1e-9);
    let bins = method["histogram"].as_array().unwrap().iter();
    let spread = bins.flat_map(|bin| vec![bin["length"].as_u64().unwrap(); bin["count"].as_u64().unwrap() as usize]);
    assert_eq!(spread.collect::<Vec<_>>(), lengths);

    // Only the few turns that merge across stages are counted twice.
    let stages = method["stages"].as_array().unwrap();
    assert_eq!((stages.len(), &stages[0]["name"]), (7, &json!("first-layer cross")));
    assert!((mean..mean + 7.0).contains(&stages.iter().map(|stage| stage["mean"].as_f64().unwrap()).sum()));
}

#[test]
fn a_method_takes_its_own_options_and_the_shared_ones_that_suit_it() {
    let list = "iddfs+time=1h,iddfs+redundant-moves+time=1h,terahadi";
    let all = compare(&["-m", list, "-n", "5", "--length", "4", "--first-colour", "any"]);
    let [skipping, trying, human] = &all["methods"].as_array().unwrap()[..] else { panic!("{all}") };
    assert_eq!(trying["method"], "iddfs+redundant-moves+time=1h");
    assert_eq!([&skipping["optimal"], &trying["optimal"], &human["solved"]], [5, 5, 5]);
    assert!(skipping["nodes"].as_f64().unwrap() < trying["nodes"].as_f64().unwrap());
}

#[test]
fn a_goal_keeps_the_shared_colour() {
    // The yellow cross is untouched, and the white one is a move away.
    for args in [&["--goal", "cross"][..], &["-m", "optimal+goal=cross"]] {
        let worst = |colour| compare(&[args, &["U", "--first-colour", colour]].concat())["methods"][0]["worst"].clone();
        assert_eq!([worst("white"), worst("yellow")], [1, 0], "{args:?}");
    }
}

#[test]
fn the_default_methods_suit_the_size() {
    let all = compare(&["--size", "2", "-n", "3"]);
    assert_eq!([&all["methods"][0]["method"], &all["methods"][0]["optimal"]], [&json!("optimal"), &json!(3)]);
}

#[test]
fn failures_are_counted_and_bad_rows_are_named() {
    let args = ["compare", "-m", "bfs", "--max-length", "3", "--input", "-", "--format", "csv"];
    let run = feed(&mut command(&args), &format!("R U\nR Q\n{SUPERFLIP}\nF\n"));
    assert_eq!(run.code, 1);
    assert!(run.out.lines().nth(1).unwrap().starts_with("bfs,htm,2,1,2,1.5,1.5,1,2,"), "{}", run.out);
    assert!(run.err.contains("line 2 is left out") && run.err.contains("a limit on 1 of 3 cubes"), "{}", run.err);
}

#[test]
fn a_cube_that_a_method_cannot_take_is_counted_and_the_rest_go_on() {
    let args = ["compare", "-m", "terahadi,two-phase+moves=RU,two-phase", "--input", "-", "--format", "json"];
    let mixed = feed(&mut command(&args), "F\nUUUURRRRFFFFDDDDLLLLBBBB\nR U\n");
    let all = mixed.json().remove(0);
    let counts = [0, 1, 2].map(|method| ["solved", "failed", "unsuited"].map(|field| &all["methods"][method][field]));
    assert_eq!(json!([mixed.code, all["complete"], counts]), json!([1, true, [[2, 1, 1], [1, 2, 2], [3, 0, 0]]]));
    assert!(mixed.err.contains("terahadi cannot take 1 of 3 cubes") && mixed.err.contains("2x2x2"), "{}", mixed.err);
    assert!(!mixed.err.contains("reached a limit"), "{}", mixed.err);
    assert_eq!(run(&["compare", "-m", "terahadi", "--size", "2"]).code, 2, "there is nothing to compare");
}

#[test]
fn cost_files_are_shared_or_a_methods_own_and_give_the_mean_execution() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slow.toml"), "turn = 100").unwrap();
    fs::write(folder.path().join("quick+.toml"), "turn = 10\nhalf-turn = 15").unwrap();
    fs::write(folder.path().join("cubes.txt"), "R U\nF2\nR U F\n").unwrap();
    let args = ["compare", "-m", "iddfs,iddfs+costs=quick+.toml+time=1h", "--costs", "slow.toml", "-i", "cubes.txt"];
    let all = run_in(&folder, &[&args[..], &["--format", "json"]].concat()).json().remove(0);
    for (method, total) in [700.0, 65.0].into_iter().enumerate() {
        assert!((all["methods"][method]["execution_ms"].as_f64().unwrap() - total / 3.0).abs() < 1e-9, "{all}");
    }
    let text = run_in(&folder, &args).out;
    assert!(text.contains("mean execution") && text.contains("233.3 ms") && text.contains("21.7 ms"), "{text}");
    assert_eq!(run_in(&folder, &["compare", "-m", "iddfs+costs=absent.toml"]).code, 4);
}

#[test]
fn a_chart_goes_to_its_file_and_the_table_to_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let source = quarterturn::BuiltIn::named("terahadi").unwrap().source();
    fs::write(folder.path().join("own.toml"), source).unwrap();
    let args =
        ["compare", "-m", "own.toml,own.toml+first-colour=any,bfs+max-length=1", "-n", "9", "--output", "chart.svg"];
    let run = run_in(&folder, &args);
    assert!(run.code == 0 && run.out.contains("middle layer") && run.out.contains('█'), "{}{}", run.out, run.err);
    let chart = fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    assert!(
        chart.starts_with("<svg ") && chart.contains(">terahadi<") && chart.contains("failed on 9 of 9"),
        "{chart}"
    );
    assert!(chart.contains(">terahadi+first-colour=any<") && !chart.contains("NaN"));
    assert_eq!(run_in(&folder, &args).code, 2, "the chart is not replaced unasked");
}

#[test]
fn wrong_usage_is_refused_before_any_work() {
    for (args, message) in [
        (&["-m", "bfs,dfs"][..], "`dfs`"),
        (&["-m", "bfs+colour=red"], "no option `colour`"),
        (&["-m", "cfop,korf", "--metric", "stm"], "korf method cannot search in stm"),
        (&["--count", "0"], "1 to 1,000,000 cubes"),
        (&["--count", "99999999999"], "1 to 1,000,000 cubes"),
        (&["bfs,korf"], "after --methods"),
    ] {
        let run = run(&[&["compare"], args].concat());
        assert!(run.code == 2 && run.err.contains(message), "{args:?}: {}", run.err);
    }
}
