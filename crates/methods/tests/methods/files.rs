//! Users' own method files, sound and faulty.

use quarterturn_cube::{Cube, Palette, random_cubes};
use quarterturn_methods::{BuiltIn, Choices, Grips, HumanMethod, MethodError, StageProblem, limits};

fn edited(name: &str, old: &str, new: &str) -> Result<HumanMethod, MethodError> {
    let source = BuiltIn::named(name).unwrap().source();
    assert!(source.contains(old), "{old}");
    HumanMethod::from_toml(&source.replacen(old, new, 1))
}

#[test]
fn the_examples_in_the_manual_load_and_solve() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/methods.md")).unwrap();
    let files: Vec<_> = manual.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(files.len(), 2);
    for method in files.into_iter().map(|file| HumanMethod::from_toml(file).unwrap()) {
        for cube in random_cubes(4).take(100) {
            assert!(cube.after(method.teach(&cube, &Palette::STANDARD, &Choices::default()).moves()).is_solved());
        }
    }
}

#[test]
fn an_algorithm_replaces_the_borrowed_one_of_its_name() {
    let method =
        edited("terahadi", "cross maker\", moves = \"F R U R' U' F'", "Cross maker\", moves = \"f R U R' U' f'")
            .unwrap();
    let cube: Cube = "F R U R' U' F'".parse().unwrap();
    let steps = method.teach(&cube, &Palette::STANDARD, &Choices::default()).steps(Grips::AsTaught);
    assert!(steps[0].moves.to_string().ends_with("Fw R U R' U' Fw'"));
}

#[test]
fn an_algorithm_of_ones_own_is_taught_for_its_case_whatever_its_name_and_length() {
    let own = "R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'";
    let stage = format!("name = \"PLL\"\nalgorithms = [{{ name = \"Na\", moves = \"{own}\" }}]");
    let method = edited("zz", "name = \"PLL\"", &stage).unwrap();
    for (case, name) in [(own, "PLL, Na"), ("M2 U M2 U2 M2 U M2", "PLL, H perm")] {
        let steps =
            method.teach(&case.parse().unwrap(), &Palette::STANDARD, &Choices::default()).steps(Grips::AsTaught);
        assert_eq!(steps.iter().map(|step| &*step.name).collect::<Vec<_>>(), [name]);
    }
}

#[test]
fn a_missing_algorithm_is_shown_with_a_cube_that_needs_it() {
    for (name, old, new, faulty) in [
        (
            "karatsenidis",
            "{ name = \"flip down\", moves = \"U F R' F'\" },\n  { name = \"lift out\", moves = \"R U R'\" },",
            "",
            "{first} cross",
        ),
        ("kushiyama", "set-up = \"U\"", "", "{last} corners"),
        ("william", "R D' L' D R' D' L D2", "D2", "place {last} corners"),
        ("terahadi", "moves = \"F R U R' U' F'\"", "moves = \"R U R' U R U2 R'\"", "{last} cross"),
    ] {
        let Err(MethodError::Stage { stage, problem: StageProblem::Uncovered { stickers, .. } }) =
            edited(name, old, new)
        else {
            panic!("{name} is complete without {old}")
        };
        assert_eq!(stage, faulty);
        assert!(!stickers.parse::<Cube>().unwrap().is_solved());
    }
}

#[test]
fn faults_are_named() {
    for (name, old, new, message) in [
        ("beginner", "format = 1", "", "must start with the line `format = 1`"),
        ("beginner", "format = 1", "format = 2\nnovelty = 1", "is in format 2"),
        ("beginner", "set-up", "setup", "unknown field `setup`"),
        ("beginner", "DF DR", "DF DU", "\"DU\" is not a piece"),
        ("beginner", "moves = \"F2\"", "moves = \"F2 Q\"", "algorithm \"half turn\": `Q` is not a move"),
        ("beginner", "moves = \"F2\"", "moves = \"y\"", "must have 1 to 200 turns"),
        ("beginner", "moves = \"F2\"", "moves = \"(R U)101\"", "must have 1 to 200 turns"),
        ("beginner", "set-up = \"U\"", "set-up = \"M\"", "`set-up` takes faces"),
        ("beginner", "set-up = \"U\"", "moves = \"U\"", "either `moves`"),
        ("beginner", "solved = \"DF DR DB DL\"", "", "has no goal"),
        ("beginner", "solved = \"DF DR DB DL\"", "oriented = \"edges\"", "need mode \"all\""),
        ("beginner", "DF DR DB DL", "DF DR DB DL FR FL BL", "at most 6 parts"),
        ("beginner", "R U R' U R U2 R' U", "R U R' U R U R' U", "algorithm \"edge swap\" moves DFR, UF and FR"),
        ("beginner", "solved = \"URF UFL ULB UBR\"", "solved = \"URF UFL ULB\"", "none has UBR"),
        ("beginner", "solved = \"URF UFL ULB UBR\"", "solved = \"corners\"\nup-to = \"U\"", "last stage cannot"),
        ("karatsenidis", ", disturbs = true", "", "give it `disturbs = true`"),
        ("terahadi", "from = \"karatsenidis\"", "from = \"fridrich\"", "not a built-in method"),
        ("terahadi", "from = \"karatsenidis\"", "from = \"zz\"", "it has: EOLine; left block"),
        ("cfop", "DF DR DB DL", "edges corners", "too many states"),
        ("cfop", "U R F L D B", "U R L D", "stage \"cross\": it cannot solve the case with"),
        ("roux", "DB centres", "DB", "none has U, F, D and B"),
    ] {
        let error = edited(name, old, new).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(matches!(HumanMethod::from_toml(&" ".repeat(limits::MAX_FILE_BYTES + 1)), Err(MethodError::FileTooLarge)));
    assert!(matches!(HumanMethod::from_toml("format = 1\nname = \"\"\nstage = []"), Err(MethodError::StageCount)));
}

#[test]
fn a_file_from_a_windows_editor_loads_and_its_words_stay_on_one_line() {
    let source = BuiltIn::named("beginner").unwrap().source().replace("half turn", "half\\nturn\\u001b[2J");
    let method = HumanMethod::from_toml(&format!("\u{feff}{}", source.replace('\n', "\r\n"))).unwrap();
    let lesson = method.teach(&random_cubes(3).next().unwrap(), &Palette::STANDARD, &Choices::default());
    let text: String = lesson.steps(Grips::AsTaught).iter().map(|step| step.name.clone() + &step.explanation).collect();
    assert!(text.contains("(half turn [2J)") && !text.contains(char::is_control));
}
