//! Each form of a state, read and written.

use quarterturn_cube::{Cube, Form, Format, Malformed, Palette, Problem, ReadError, random_cubes, random_moves, read};

use crate::{FACELETS, SCRAMBLE, cube, error};

const KPATTERN: &str = r#"{"EDGES":{"pieces":[5,2,1,11,6,7,10,8,4,0,9,3],"orientation":[1,0,1,0,0,0,1,1,1,0,0,1]},"CORNERS":{"pieces":[7,4,2,3,6,0,5,1],"orientation":[2,2,1,1,0,2,0,1]},"CENTERS":{"pieces":[0,1,2,3,4,5],"orientation":[0,0,0,0,0,0],"orientationMod":[1,1,1,1,1,1]}}"#;
const CUBIES: &str = r#"{"center":[0,1,2,3,4,5],"cp":[7,1,2,4,6,0,5,3],"co":[2,1,1,2,0,2,0,1],"ep":[3,4,10,0,6,7,8,11,5,1,2,9],"eo":[0,1,0,1,0,0,1,1,1,0,1,0]}"#;
const REID: &str = "RD UB RU BL DB DL RB RF FD UF FL LU RDB FDR BLU LFU DLB RUF DFL RBU";

#[test]
fn each_form_is_written_as_its_own_program_writes_it() {
    let net = "    BRG\n    BWW\n    ORR\nWOG WYY BBY RWO\nWOG WGG YRO GBO\nGGG WBB OOW BBO\n    RYY\n    RYY\n    YRR";
    for (format, text) in [
        (Format::Facelets, FACELETS),
        (Format::Colours, "BRGBWWORRBBYYROOOWWYYWGGWBBRYYRYYYRRWOGWOGGGGRWOGBOBBO"),
        (Format::Net, net),
        (Format::Reid, REID),
        (Format::Nissy, "TJQNMWHC=XUbCBKYGTAVJ=A"),
        (Format::KPattern, KPATTERN),
        (Format::Cubies, CUBIES),
    ] {
        assert_eq!(format.write(&cube(SCRAMBLE), &Palette::STANDARD), text);
    }
    let front = "(6,25,43,16)(7,28,42,13)(8,30,41,11)(17,19,24,22)(18,21,23,20)";
    assert_eq!(Format::Cycles.write(&cube("F"), &Palette::STANDARD), front);
    assert_eq!(cube("(17 19 24 22)(18 21 23 20)(6 25 43 16)(8 30 41 11)(7 28 42 13)"), cube("F"));
}

#[test]
fn every_form_reads_back_in_every_palette() {
    let near = (0..4).flat_map(|length| random_moves(length, 5).take(40)).map(|moves| Cube::SOLVED.after(&moves));
    let palettes = ["URFDLB", "ygrwbo", "WRGBOY", "012345", "*+-#|/", "dDabcé"];
    let palettes = palettes.map(|symbols| Palette::new(Vec::from_iter(symbols.chars()).try_into().unwrap()));
    for (cube, palette) in random_cubes(5).take(200).chain(near).zip(palettes.iter().cycle()) {
        for format in Format::ALL {
            let text = format.write(&cube, palette);
            assert_eq!(crate::cube(&text), cube, "{text}");
            assert_eq!(crate::cube(&format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))), cube, "{text}");
        }
    }
}

#[test]
fn wrapped_json_is_unwrapped() {
    let wrapped = read(&format!(r#"{{"patternData": {KPATTERN}}}"#), None).unwrap();
    assert_eq!((wrapped.cube, wrapped.form), (cube(SCRAMBLE), Form::KPattern));
    assert_eq!(cube(&format!(r#"{{"line": 1, "cube": "{FACELETS}"}}"#)), cube(SCRAMBLE));
}

#[test]
fn moved_centres_and_grips_give_the_cube_as_it_is_held() {
    // The M slice turned once: its four edges and four centres move, and nothing else.
    let slice = r#"{"center":[5,1,0,2,4,3],"cp":[0,1,2,3,4,5,6,7],"co":[0,0,0,0,0,0,0,0],"ep":[0,3,2,7,4,1,6,5,8,9,10,11],"eo":[0,1,0,1,0,1,0,1,0,0,0,0]}"#;
    let held = |text: &str| read(text, None).map(|reading| (reading.cube, reading.palette)).unwrap();
    assert_eq!(held(slice), held("M"));
    assert_eq!(held("TJQNMWHC=XUbCBKYGTAVJ=B"), held("R U F' D2 L B y"));
    assert_eq!(held("TJQNMWHC=XUbCBKYGTAVJ=Q"), held("R U F' D2 L B x"));
}

#[test]
fn a_broken_form_is_an_error_in_that_form() {
    for (text, column) in
        [("TJQNMWH=XUbCBKYGTAVJ=A", 8), ("TJQNMWHC=XUbCBKYGTAVM=A", 21), (&REID[3..], 34), ("(1,49)", 4)]
    {
        let ReadError::Syntax(found) = error(text) else { panic!("{text}") };
        assert!(matches!(found.problem, Problem::Expected(_)) && found.column == column, "{text}: {found}");
    }
    assert!(error("(1,2)(2,3)").to_string().contains("facelet 2 is named twice"));
    // Both facelets are on the up face, so the colours are those of a solved cube.
    assert_eq!(error("(1,3)"), Malformed::PartedFacelets(1, 9).into());
    assert!(error(&CUBIES.replace("[7,", "[8,")).to_string().contains("`cp` must be a list of 8 numbers from 0 to 7"));
    assert!(matches!(error(&KPATTERN[..90]), ReadError::Malformed(Malformed::Json(_))));
    assert_eq!(error("https://alg.cubing.net/?puzzle=4x4x4&alg=R"), Malformed::OtherPuzzle.into());
    assert_eq!(error(&REID.replace("RD ", "DR ")).repairs().len(), 12);
    assert_eq!(error(&CUBIES.replace("[7,1,", "[1,1,")).code(), "impossible-cube");
}
