//! `solve`, on one cube.

use serde_json::json;

use crate::program::{SCRAMBLE, SOLUTION, STICKERS, SUPERFLIP, command, feed, run, solves};

const OPTIMAL: [&str; 5] = ["solve", "--method", "optimal", "--memory", "100MB"];

fn optimal(args: &[&str]) -> crate::program::Run {
    run(&[&OPTIMAL, args].concat())
}

#[test]
fn a_cube_gives_one_line_of_moves() {
    for cube in [&[SCRAMBLE][..], &[STICKERS], &["R", "U", "F'", "D2", "L", "B"]] {
        let run = run(&[&["solve"], cube].concat());
        assert_eq!((run.code, run.out), (0, format!("{SOLUTION}\n")));
    }
    assert_eq!(run(&["solve", "R R'"]).out, "\n");
}

#[test]
fn json_has_the_promised_fields() {
    let answer = run(&["solve", SCRAMBLE, "--format", "json"]).json().remove(0);
    let expected = json!({
        "line": 1, "cube": STICKERS, "method": "two-phase", "metric": "htm", "solution": SOLUTION, "length": 6,
        "optimal": true, "seconds": answer["seconds"].as_f64().unwrap(), "lookups": answer["lookups"].as_u64().unwrap(),
    });
    assert_eq!(answer, expected);
}

#[test]
fn an_impossible_cube_is_explained_and_not_repaired() {
    let mistyped = STICKERS.replacen('B', "F", 1);
    let text = run(&["solve", &mistyped]);
    assert_eq!((text.code, &*text.out), (1, ""));
    assert!(text.err.contains("cannot be solved") && text.err.contains(&format!("quarterturn solve {STICKERS}")));
    let json = run(&["solve", &mistyped, "--format", "json"]);
    let error = &json.json()[0]["error"];
    assert_eq!(
        (json.code, &error["code"], &error["repairs"][0]["cube"]),
        (1, &json!("impossible-cube"), &json!(STICKERS))
    );
}

#[test]
fn wrong_usage_exits_2() {
    let cases: [&[&str]; 7] = [
        &["--method", "optimal", "--metric", "stm"],
        &["--solutions", "all"],
        &["--time", "5"],
        &["--threads", "0"],
        &["--memory", "1kB"],
        &["--input", "file"],
        &["--resume"],
    ];
    for args in cases {
        let run = run(&[&["solve", SCRAMBLE], args].concat());
        assert_eq!((run.code, &*run.out), (2, ""), "{args:?}");
    }
    assert!(run(&["solve", "Cargo.toml"]).err.contains("--input"));
}

#[test]
fn a_limit_exits_3_and_says_whether_it_is_proven() {
    let proven = run(&["solve", SCRAMBLE, "--max-length", "5", "--format", "json"]);
    assert_eq!((proven.code, &proven.json()[0]["error"]["code"]), (3, &json!("none-within-length")));
    let given_up = run(&["solve", SUPERFLIP, "--max-length", "19", "--time", "20ms", "--format", "json"]);
    assert_eq!((given_up.code, &given_up.json()[0]["error"]["code"]), (3, &json!("limit-reached")));
}

#[test]
fn a_cache_that_cannot_be_written_still_solves() {
    let run = feed(command(&["solve", SCRAMBLE]).env("QUARTERTURN_CACHE", "Cargo.toml/cache"), "");
    assert!(run.code == 0 && solves(SCRAMBLE, &run.out) && run.err.contains("could not save"));
}

#[test]
fn optimal_counts_in_the_metric_and_lists_solutions() {
    let answer = optimal(&[SCRAMBLE, "--metric", "qtm", "--format", "json"]).json().remove(0);
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(7), &json!(true)));
    let cube = "R2 U2 R2 U2 R2 U2";
    let listed = optimal(&[cube, "--solutions", "all"]).out;
    assert!(listed.lines().count() > 1 && listed.lines().all(|moves| solves(cube, moves)));
    assert_eq!(
        optimal(&[cube, "--solutions", "1", "--format", "json"]).json()[0]["solutions"].as_array().unwrap().len(),
        1
    );
}

#[test]
fn optimal_out_of_time_prints_its_best_and_exits_3() {
    let run = optimal(&[SUPERFLIP, "--time", "50ms", "--format", "json"]);
    let answer = &run.json()[0];
    assert_eq!((run.code, &answer["optimal"], &answer["stopped"]), (3, &json!(false), &json!("limit-reached")));
    assert!(solves(SUPERFLIP, answer["solution"].as_str().unwrap()) && answer["lower_bound"].as_u64().unwrap() < 20);
}

#[cfg(unix)]
#[test]
fn optimal_interrupted_prints_its_best_and_exits_130() {
    use std::io::{BufRead, BufReader};

    let mut child = command(&OPTIMAL).arg(SUPERFLIP).spawn().unwrap();
    let mut news = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(news.any(|line| line.unwrap().contains("best so far")));
    let run = crate::program::interrupt(child);
    assert!(run.code == 130 && solves(SUPERFLIP, &run.out));
}
