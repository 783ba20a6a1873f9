//! `analyze` and `group`

use serde_json::{Value, json};

use crate::program::{SCRAMBLE, STICKERS, SUPERFLIP, command, feed, run};

fn answer(args: &[&str]) -> Value {
    run(&[args, &["--format", "json"]].concat()).json().remove(0)
}

#[test]
fn moves_are_analysed() {
    let answer = answer(&["analyze", "R U U M"]);
    assert_eq!([&answer["inverse"], &answer["mirror"], &answer["simplified"]], ["M' U' U' R'", "L' U' U' M", "R U2 M"]);
    assert_eq!(answer["parity"], json!({"corners": "odd", "edges": "even"}));
    assert_eq!(answer["lengths"], json!({"htm": 5, "qtm": 5, "stm": 4, "axial": 4, "axial-qtm": 4}));
    assert_eq!(answer["simplified_lengths"]["htm"], 4);
    assert!(run(&["analyze", "R U"]).out.contains("\norder               105\n"));
    let help = run(&["analyze", "--help"]).out;
    assert!(help.contains("--layout") && !help.contains("--size"), "only a 3x3x3 is analysed: {help}");
}

#[test]
fn a_state_is_analysed_as_its_scramble_is() {
    let (state, moves) = (answer(&["analyze", STICKERS]), answer(&["analyze", SCRAMBLE]));
    for field in ["cube", "order", "corners", "edges", "facelets", "twists", "flips"] {
        assert_eq!(state[field], moves[field]);
    }
    for field in ["inverse", "mirror"] {
        assert_eq!(state[field], answer(&["analyze", moves[field].as_str().unwrap()])["cube"]);
    }
    assert_eq!(answer(&["analyze", state["facelets"].as_str().unwrap()])["cube"], STICKERS);
    assert_eq!(answer(&["analyze", SUPERFLIP])["symmetries"].as_array().unwrap().len(), 48);
}

#[test]
fn a_batch_is_analysed_past_a_bad_row() {
    let run = feed(&mut command(&["analyze", "--format", "json"]), "R U\nR Q\nR U'\n");
    let orders: Vec<_> = run.json().iter().map(|answer| answer["order"].clone()).collect();
    assert_eq!((run.code, orders), (1, vec![json!("105"), Value::Null, json!("63")]));
}

#[test]
fn a_group_has_an_order_and_members() {
    assert_eq!(answer(&["group", "U,D,R,L,F,B"])["order"], "43252003274489856000");
    assert!(run(&["group"]).out.contains("43,252,003,274,489,856,000"));
    assert_eq!(answer(&["group", "--pieces", "corners"])["order"], "88179840");
    assert_eq!(answer(&["group", "<R, U>", "--contains", "R U2"])["contains"], true);
    assert_eq!(answer(&["group", "<R, U>", "--contains", SUPERFLIP])["contains"], false);
}

#[test]
fn generators_may_be_split_by_the_shell_and_be_for_the_2x2x2() {
    assert_eq!(answer(&["group", "R,", "U"])["order"], "73483200");
    assert!(run(&["group", "<RU>"]).err.contains("read as one generator"));
    let two_faces = |cube| answer(&["group", "--size", "2x2x2", "R,U", "--contains", cube]);
    assert_eq!((&two_faces("R U2")["order"], &two_faces("R U2")["contains"]), (&json!("29160"), &json!(true)));
    assert_eq!(two_faces("F")["contains"], false);
}

#[test]
fn a_census_counts_to_the_end_or_to_a_depth() {
    let whole = answer(&["group", "R2,U2", "--census"]);
    assert_eq!((&whole["counts"], &whole["complete"]), (&json!([1, 2, 2, 2, 2, 2, 1]), &json!(true)));
    let start = answer(&["group", "--size", "2", "--census", "--metric", "qtm", "--depth", "3"]);
    assert_eq!((&start["counts"], &start["complete"]), (&json!([1, 6, 27, 120]), &json!(false)));
}

#[test]
fn bad_input_and_limits_have_their_exit_codes() {
    for (args, code, words) in [
        (&["group", "R,Q"][..], 1, "generator 2"),
        (&["group", "R,U", "--contains", "R Q"], 1, "`Q`"),
        (&["group", "R", "U"], 2, "commas"),
        (&["group", "--size", "2", "R,L"], 1, "use U, R and F"),
        (&["group", "--depth", "3"], 2, "--census"),
        (&["group", "--census", "--memory", "100MB"], 3, "--depth 7"),
    ] {
        let run = run(args);
        assert!(run.code == code && run.out.is_empty() && run.err.contains(words), "{args:?}: {}", run.err);
    }
    assert_eq!(answer(&["group", "--census"])["error"]["code"], "limit-reached");
}
