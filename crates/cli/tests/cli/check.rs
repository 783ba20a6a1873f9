//! `check`, and the account of a bad cube that every command gives.

use serde_json::json;

use crate::program::{SCRAMBLE, SOLUTION, STICKERS, command, feed, run, run_in};

fn mistyped() -> String {
    STICKERS.replacen('B', "U", 1)
}

#[cfg(unix)]
#[test]
fn the_command_for_a_repair_keeps_the_options_of_solve() {
    let (folder, file) = (tempfile::tempdir().unwrap(), "-it's $(a) b.txt");
    let mistyped = mistyped();
    let output = format!("--output={file}");
    let args = ["solve", "-m", "optimal", &mistyped, "--layout", "URFDLB", "--time=1m 30s", &output, "--force"];
    let refused = run_in(&folder, &args);
    let shown = refused.err.lines().find_map(|line| line.trim().strip_prefix("quarterturn ")).unwrap();
    let echoed = std::process::Command::new("sh").args(["-c", &format!("printf '%s\\n' {shown}")]).output().unwrap();
    let words: Vec<&str> = str::from_utf8(&echoed.stdout).unwrap().lines().collect();
    assert_eq!(words, ["solve", STICKERS, "--method", "optimal", "--time", "1m 30s", &output, "--force"]);
    assert_eq!(run_in(&folder, &words).code, 0);
    assert_eq!(std::fs::read_to_string(folder.path().join(file)).unwrap().trim(), SOLUTION);

    let checked = run(&["check", &mistyped, "--explain"]);
    assert!(checked.out.contains(&format!("quarterturn solve {STICKERS}\n")));
}

#[test]
fn the_command_for_a_repair_has_the_cube_in_place_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.csv"), format!("id,mine\n1,{}\n", mistyped())).unwrap();
    let refused = run_in(&folder, &["solve", "--input", "in.csv", "--column", "mine", "--output", "x.html"]);
    let shown = refused.err.lines().find_map(|line| line.trim().strip_prefix("quarterturn ")).unwrap();
    assert_eq!(run_in(&folder, &shown.split(' ').collect::<Vec<_>>()).out.trim(), SOLUTION);
}

#[test]
fn a_solvable_cube_is_said_to_be_so_with_how_it_was_read() {
    let reordered = "BRFBUULRRULFULFFFFUDDUFFUBBBBDDRLLLURULFBLBBLRDDRDDDRR";
    let text = run(&["check", reordered]);
    assert_eq!((text.code, &*text.out), (0, "solvable (read as stickers in ULFRBD order)\n"));
    let object = &run(&["check", reordered, "--format", "json"]).json()[0];
    assert_eq!(
        [&object["cube"], &object["solvable"], &object["layout"]],
        [&json!(STICKERS), &json!(true), &json!("ULFRBD")]
    );
    assert_eq!(run(&["check", reordered, "--layout", "URFDLB"]).code, 1);
    assert_eq!(run(&["check", reordered, "--layout", "URFDLU"]).code, 2);
}

#[test]
fn a_line_of_a_timers_list_can_be_pasted() {
    let line = format!("7. 12.34   {SCRAMBLE}   @2024-01-02 03:04:05");
    assert_eq!(run(&["check", &line, "--format", "json"]).json()[0]["cube"], STICKERS);
}

#[test]
fn an_impossible_cube_is_marked_and_its_repair_ranked() {
    let text = run(&["check", &mistyped()]);
    assert_eq!(text.code, 1);
    assert!(
        text.out.starts_with("error: ") && text.out.contains("[U] R  F") && !text.out.contains('\x1b'),
        "{}",
        text.out
    );
    let object = &run(&["check", &mistyped(), "--format", "json"]).json()[0];
    assert_eq!((&object["solvable"], &object["error"]["code"]), (&json!(false), &json!("impossible-cube")));
    assert_eq!(object["error"]["repairs"][0]["cube"], STICKERS);
}

#[test]
fn solve_applies_no_repair_but_shows_the_command_that_does() {
    let refused = run(&["solve", &mistyped()]);
    assert_eq!((refused.code, &*refused.out), (1, ""));
    let offered = refused.err.lines().find_map(|line| line.trim().strip_prefix("quarterturn ")).unwrap();
    assert_eq!(run(&Vec::from_iter(offered.split(' '))).out.trim(), SOLUTION);
}

#[test]
fn a_bad_move_is_pointed_at() {
    let failed = run(&["show", "R U’ Q F"]);
    assert!(failed.code == 1 && failed.err.ends_with("  R U’ Q F\n       ^\n"), "{}", failed.err);
}

#[test]
fn explain_works_the_laws_through() {
    let flipped = "UUUUURUUURURRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
    for (cube, code, broken) in [(SCRAMBLE, 0, 0), (flipped, 1, 1)] {
        let lesson = run(&["check", "--explain", cube]);
        assert_eq!((lesson.code, lesson.out.matches("is broken").count()), (code, broken));
        assert!(lesson.out.matches("law holds").count() == 3 - broken && lesson.out.contains("1 assembly in 12"));
    }
}

#[test]
fn a_batch_has_one_line_for_each_row() {
    let checked = feed(&mut command(&["check"]), &format!("{SCRAMBLE}\n{}\n\nR Q\n{STICKERS}\n", mistyped()));
    let starts = Vec::from_iter(checked.out.lines().map(|line| &line[..line.len().min(14)]));
    assert_eq!((checked.code, starts), (1, vec!["solvable", "error: line 2:", "error: line 4:", "solvable"]));
}
