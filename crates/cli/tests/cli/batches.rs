//! Files and pipes of cubes, and where their answers go.

use std::fs;

use serde_json::json;

use crate::program::{Dialogue, SCRAMBLE, SOLUTION, STICKERS, SUPERFLIP, command, feed, finish, run, run_in, solves};

#[test]
fn a_bad_row_has_its_line_and_the_rest_are_solved() {
    let run = feed(&mut command(&["solve"]), "# mine\nR\nR Q\n\nU U'\nF2\n");
    let lines: Vec<_> = run.out.lines().collect();
    assert_eq!((run.code, lines[0], &lines[2..]), (1, "R'", &["", "F2"][..]));
    assert!(lines[1].starts_with("error: line 3: ") && run.err.contains("1 of 4 rows failed"));
}

#[test]
fn answers_come_in_input_order_on_any_number_of_threads() {
    let cubes: Vec<_> = quarterturn::random_cubes(5).take(200).map(|cube| cube.to_string()).collect();
    let solve = |threads| feed(&mut command(&["solve", "--input", "-", "--threads", threads]), &cubes.join("\n")).out;
    let answers = solve("3");
    assert!(
        answers.lines().count() == 200 && cubes.iter().zip(answers.lines()).all(|(cube, moves)| solves(cube, moves))
    );
    assert_eq!(answers, solve("1"));
}

#[test]
fn a_robot_gets_each_answer_before_it_sends_the_next_cube() {
    let mut robot = Dialogue::start(&["solve"]);
    assert!(robot.ask("hello").starts_with("error: line 1"));
    assert_eq!(robot.ask(STICKERS), SOLUTION);
    assert_eq!(robot.ask("R U F\n# no answer to this"), "F' U' R'");
    assert_eq!(finish(robot.child).code, 1);
}

#[test]
fn a_slow_row_does_not_hold_up_the_one_before() {
    let mut robot = Dialogue::start(&["solve", "--max-length", "19"]);
    assert_eq!(robot.ask(&format!("R\n{SUPERFLIP}")), "R'");
    robot.child.kill().unwrap();
    robot.child.wait().unwrap();
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_process_that_waits_for_input() {
    let mut robot = Dialogue::start(&["solve"]);
    assert_eq!(robot.ask("R"), "R'");
    assert_eq!(crate::program::interrupt(robot.child).code, 130);
}

#[cfg(unix)]
#[test]
fn another_ctrl_c_ends_a_process_whose_output_nobody_reads() {
    use std::io::{Read, Write};

    let mut child = command(&["check", "--format", "json"]).spawn().unwrap();
    // No pipe holds this answer, so once its first byte has come the process is stuck in writing it.
    writeln!(child.stdin.as_mut().unwrap(), "{}", json!({"cube": "R", "note": "x".repeat(2 << 20)})).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    // Signals that come close together count as one.
    let ended = (0..5000).find_map(|_| {
        crate::program::press_ctrl_c(&child);
        child.try_wait().unwrap()
    });
    child.kill().unwrap();
    assert_eq!((ended.is_some(), child.wait().unwrap().code()), (true, Some(130)));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(&["scramble", "--length", "20", "--count", "1000000000000"]).spawn().unwrap();
    drop(child.stdout.take());
    let run = finish(child);
    assert_eq!((run.code, &*run.err), (0, ""));
}

#[test]
fn other_columns_are_carried_and_never_run_as_formulas() {
    let table = format!("name;scramble;solution\n=1+1;{SCRAMBLE};mine\n\"a,b\";@Q;-2\n");
    let csv = feed(&mut command(&["solve", "--format", "csv"]), &table).out;
    let lines: Vec<_> = csv.lines().collect();
    let header =
        "line,name,scramble,input_solution,cube,method,metric,solution,length,optimal,lower_bound,seconds,lookups";
    assert_eq!(lines[0], format!("{header},error,message"));
    assert!(lines[1].starts_with(&format!("2,'=1+1,{SCRAMBLE},mine,{STICKERS},two-phase,htm,{SOLUTION},6,true,,")));
    assert!(lines[2].starts_with("3,\"a,b\",'@Q,-2,,,,,,,,,,unreadable-cube,"));

    let json = feed(&mut command(&["solve", "--format", "json"]), &table).json();
    assert_eq!(json[0]["columns"], json!({"name": "=1+1", "scramble": SCRAMBLE, "solution": "mine"}));
    assert_eq!((&json[1]["line"], &json[1]["input"]), (&json!(3), &json!("@Q")));
}

#[test]
fn a_csv_keeps_the_fields_that_its_first_row_does_not_have() {
    let csv = |input: &str| feed(&mut command(&["check", "--format", "csv"]), input).out;
    let later = csv("{\"cube\":\"R\"}\n{\"note\":\"x\",\"cube\":\"U\"}\n{\"cube\":\"F\",\"n\":1}\n{\"cube\":\nD\n");
    let endings = [",other_fields", ",,,", r#","{""note"":""x""}""#, r#","{""n"":1}""#, r#","{""cube"":""#, ",D"];
    assert!(later.lines().count() == 6 && later.lines().zip(endings).all(|(row, end)| row.ends_with(end)), "{later}");
    let broken = csv("{\"cube\":\n{\"cube\":\"U\",\"note\":\"x\"}\n");
    assert!(broken.contains(r#"2,"{""cube"":""U"",""note"":""x""}","#), "{broken}");
    let widened = csv(&("7,R U F\n".repeat(200) + "8,R U F,late\n"));
    assert!(widened.ends_with(concat!(r#","{""3"":""late""}""#, "\n")), "{widened}");
}

#[test]
fn carried_numbers_keep_every_digit() {
    let fields = r#""cube":"R","id":123456789012345678901234,"times":[1.10,{"x":0.1234567890123456789}]"#;
    let spread = fields.replace(",{", ",\n  {");
    for input in [format!("{{{fields}}}"), format!("[]\n[{{{fields}}}]"), format!("{{\n\"rows\": [{{\n{spread}}}]}}")] {
        let check = |format| feed(&mut command(&["check", "--format", format]), &input).out;
        assert!(check("json").ends_with(&format!("\"columns\":{{{fields}}}}}\n")), "{input}");
        assert!(
            check("csv").contains(r#",123456789012345678901234,"[1.10,{""x"":0.1234567890123456789}]","#),
            "{input}"
        );
    }
}

#[test]
fn every_format_of_our_own_reads_back() {
    for format in ["json", "csv"] {
        let first = feed(&mut command(&["solve", "--format", format]), SCRAMBLE).out;
        assert_eq!(feed(&mut command(&["solve"]), &first).out, format!("{SOLUTION}\n"));
        let scrambles = run(&["scramble", "--length", "5", "--count", "3", "--format", format]).out;
        let solved = feed(&mut command(&["solve"]), &scrambles);
        assert_eq!((solved.code, solved.out.lines().count()), (0, 3));
    }
}

#[test]
fn no_file_is_replaced_unasked_and_the_input_never() {
    let folder = tempfile::tempdir().unwrap();
    let contents = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("in"), "R\n").unwrap();
    fs::write(folder.path().join("out"), "precious").unwrap();
    let refused: [&[&str]; 8] = [
        &["solve", "--input", "in", "--output", "out", "--force", "--solutions", "all"],
        &["solve", "R", "--output", "out", "--force", "--solutions", "all"],
        &["solve", "--input", "in", "--output", "out"],
        &["solve", "--input", "in", "--output", "out", "--resume"],
        &["solve", "--input", "in", "--output", "./in", "--force"],
        &["solve", "--input", "in", "--output", "out", "--force", "--first-colour", "red"],
        &["solve", "R", "--output", "out"],
        &["scramble", "--output", "out"],
    ];
    for args in refused {
        assert_eq!(run_in(&folder, args).code, 2, "{args:?}");
    }
    assert_eq!(run_in(&folder, &["solve", "--input", "absent", "--output", "out", "--force"]).code, 4);
    assert_eq!(run_in(&folder, &["solve", "R Q", "--output", "out", "--force"]).code, 1);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert_eq!((&*contents("in"), &*contents("out")), ("R\n", "precious"));

    assert_eq!(run_in(&folder, &["solve", "--input", "in", "--output", "out", "--force"]).code, 0);
    assert_eq!(run_in(&folder, &["solve", "--input", "in", "--output", "out.csv"]).code, 0);
    assert!(contents("out") == "R'\n" && contents("out.csv").starts_with("line,input,cube,"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);

    assert_eq!(run_in(&folder, &["solve", "--output", "out", "--force"]).code, 0);
    assert_eq!(
        run_in(&folder, &["scramble", "--count", "0", "--output", "out.csv", "--force", "--format", "text"]).code,
        0
    );
    assert_eq!([contents("out"), contents("out.csv")], ["", ""]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_4() {
    let run = feed(&mut command(&["solve", "--output", "/dev/full"]), "R\nU\n");
    assert!(run.code == 4 && run.err.contains("cannot write /dev/full"));
}

#[test]
fn the_names_in_a_file_cannot_steer_the_terminal() {
    let cases: [(&[&str], _); 3] = [
        (&["solve", "--column", "nope"], "a\u{1b}[2J,scramble\n1,R U\n"),
        (&["solve"], "a\u{1b}[2J,second\nR U F,F D L\n"),
        (&["show", "--output", "x.svg", "--column", "2"], "scramble,a\u{1b}[2J\nR U,\n"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (args, table) in cases {
        let error = feed(command(args).current_dir(&folder), table).err;
        assert!(error.contains("`a [2J`") && !error.contains('\u{1b}'), "{error:?}");
    }
}
