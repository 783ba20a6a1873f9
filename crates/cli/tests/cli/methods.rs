//! `solve` with human methods.

use quarterturn::{BuiltIn, Format, Palette};

use crate::program::{SCRAMBLE, STICKERS, SUPERFLIP, command, feed, run, run_in, solves};

#[test]
fn a_lesson_is_valid_input_that_solves_its_cube() {
    for method in BuiltIn::ALL.map(BuiltIn::name) {
        let lesson = run(&["solve", "--method", method, SUPERFLIP]);
        assert_eq!((lesson.code, &*lesson.err), (0, ""));
        assert!(lesson.out.lines().all(|line| line.contains("// ")));
        let replayed = run(&["apply", "--format", "json", SUPERFLIP, &lesson.out]);
        assert_eq!(replayed.json()[0]["solved"], true, "{method}");
        assert!(solves(SUPERFLIP, lesson.out.rsplit_once(": ").unwrap().1));
    }
}

#[test]
fn the_manuals_example_is_what_the_program_prints() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/methods.md")).unwrap();
    let lesson = run(&["solve", "--method", "cfop", "R U2 R' U' R U' R'"]).out;
    assert!(lesson.lines().count() == 2 && manual.contains(&lesson), "{lesson}");
}

#[test]
fn each_row_of_a_batch_is_taught_in_its_own_colours() {
    let cube = SUPERFLIP.parse().unwrap();
    let rows = ["WRGYOB", "GRYBOW"].map(|centres| {
        let palette = Palette::new(centres.chars().collect::<Vec<_>>().try_into().unwrap());
        Format::Colours.write(&cube, &palette)
    });
    let input = format!("{}\nR Q\n{}\n", rows[0], rows[1]);
    let batch = feed(&mut command(&["solve", "-m", "beginner", "--format", "json"]), &input);
    let answers = batch.json();
    assert_eq!((batch.code, answers.len()), (1, 3));
    for (answer, rotation) in [(&answers[0], "z2"), (&answers[2], "x")] {
        let first = &answer["stages"][0];
        assert!(first["name"].as_str().unwrap().starts_with("white cross, white-"));
        assert!(first["moves"].as_str().unwrap().contains(rotation), "{first}");
        assert!(answer["method"] == "beginner" && solves(SUPERFLIP, answer["solution"].as_str().unwrap()));
    }
    let text = feed(&mut command(&["solve", "-m", "cfop"]), &format!("{SCRAMBLE}\nR R'\n")).out;
    assert!(text.ends_with("\n\n// The cube is solved already.\n\n"), "{text}");
    let csv = run(&["solve", "-m", "cfop", "--format", "csv", SCRAMBLE]).out;
    assert!(csv.lines().next().unwrap().ends_with(",stages,error,message") && csv.contains(" // "));
}

#[test]
fn options_choose_the_colour_the_grip_and_the_effort() {
    let solve = |options: &[&str]| run(&[&["solve", "--format", "json", SUPERFLIP], options].concat()).json().remove(0);
    assert_eq!(solve(&["-m", "william", "--first-colour", "Red"])["stages"][0]["stage"], "red cross");
    let fixed = solve(&["-m", "roux", "--no-rotations"]);
    let moves: Vec<_> =
        fixed["stages"].as_array().unwrap().iter().map(|step| step["moves"].as_str().unwrap()).collect();
    assert!(solves(SUPERFLIP, &moves.join(" ")) && !moves.concat().contains(['x', 'y', 'z', 'M', 'w']));
    let length = |options: &[&str]| solve(options)["length"].as_u64();
    assert!(length(&["-m", "kushiyama", "--first-colour", "any", "--time", "200ms"]) < length(&["-m", "kushiyama"]));
    for options in [["--first-colour", "red", "-m", "optimal"], ["--max-length", "50", "-m", "cfop"]] {
        assert_eq!(run(&[&["solve", STICKERS], &options[..]].concat()).code, 2);
    }
}

#[test]
fn a_method_file_is_proven_and_a_changed_one_is_not_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let source = BuiltIn::named("beginner").unwrap().source().replace("name = \"beginner\"", "name = \"mine\"");
    write("mine.toml", &source);
    write("cubes.txt", SCRAMBLE);
    let batch = || run_in(&folder, &["solve", "-m", "mine.toml", "--input", "cubes.txt", "-o", "out.json", "--resume"]);
    assert_eq!(batch().code, 0);
    assert!(std::fs::read_to_string(folder.path().join("out.json")).unwrap().contains("\"method\":\"mine\""));
    write("mine.toml", &source.replace("half turn", "drop"));
    assert!(batch().err.contains("it was begun with --method mine"));
    write("mine.toml", &source.replace("F R U R' U' F'", "U"));
    let refused = batch();
    assert!(refused.code == 2 && refused.err.contains("mine.toml: stage") && refused.err.contains("cannot solve"));
    assert_eq!(run_in(&folder, &["solve", "-m", "none.toml", SCRAMBLE]).code, 4);
}
