//! Every case of every stage, against counts that were worked out elsewhere.

use quarterturn_cube::{Algorithm, Colour, Cube, Palette};
use quarterturn_methods::{BuiltIn, Choices, FirstColour, Grips};

use crate::method;

fn cases_and_worst(name: &str) -> Vec<(usize, usize)> {
    method(name).coverage().unwrap().iter().map(|stage| (stage.cases, stage.worst)).collect()
}

#[test]
fn the_beginner_methods_cover_all_their_cases() {
    let two_layers = [(24, 2), (24, 2), (16, 2)];
    for (name, last_layer) in [
        ("beginner", [(8, 2), (24, 2), (12, 2), (27, 4)]),
        ("karatsenidis", [(24, 2), (12, 2), (8, 4), (27, 6)]),
        ("kushiyama", [(8, 2), (27, 2), (24, 2), (12, 2)]),
        ("terahadi", [(8, 3), (24, 2), (12, 2), (27, 6)]),
        ("william", [(8, 2), (24, 2), (27, 2), (12, 2)]),
    ] {
        assert_eq!(cases_and_worst(name), [&two_layers[..], &last_layer].concat(), "{name}");
    }
    // Each of its flips is two of Karatsenidis's, and each of its twists three.
    assert_eq!(cases_and_worst("four-algorithms"), [(12, 3), (20160, 6), (2048, 12 / 2), (2187, 15 / 3)]);
}

#[test]
fn the_speed_methods_cover_all_their_cases_and_need_one_algorithm_a_look() {
    let [cfop, two_look, zz, petrus, roux] = ["cfop", "cfop-two-look", "zz", "petrus", "roux"].map(cases_and_worst);
    // The published sizes and depths of the cross, EOLine and the 2x2x2 block.
    assert_eq!([cfop[0], zz[0], petrus[0]], [(190_080, 8), (270_336, 9), (253_440, 8)]);
    assert_eq!((cfop[1].0, &cfop[2..]), (24 * 16, &[(8 * 27, 1), (24 * 12, 1)][..]));
    assert_eq!(two_look[2..], [(8, 1), (27, 1), (24, 1), (12, 1)]);
    assert_eq!([&zz[3..], &petrus[4..]], [[(27, 1), (288, 1)]; 2]);
    assert_eq!(roux[3], (27 * 24, 1));
}

#[test]
fn each_file_has_the_name_that_it_is_listed_under() {
    for built_in in BuiltIn::ALL {
        assert_eq!(built_in.load().name(), built_in.name());
    }
}

/// The name of each algorithm of a stage, with the cube that it solves.
fn cases(method: &str, stage: &str) -> Vec<(String, Cube)> {
    let file: toml::Table = BuiltIn::named(method).unwrap().source().parse().unwrap();
    let stage = file["stage"].as_array().unwrap().iter().find(|table| table["name"].as_str() == Some(stage)).unwrap();
    let case = |algorithm: &toml::Value| {
        let moves: Algorithm = algorithm["moves"].as_str().unwrap().parse().unwrap();
        (algorithm["name"].as_str().unwrap().to_owned(), Cube::SOLVED.after(&moves.face_turns().0.inverse()))
    };
    stage["algorithms"].as_array().unwrap().iter().map(case).collect()
}

#[test]
fn each_case_of_a_set_has_one_algorithm_and_is_taught_under_its_name() {
    for (name, stage, count) in [("cfop", "OLL", 57), ("cfop", "PLL", 21), ("roux", "CMLL", 42)] {
        let cases = cases(name, stage);
        assert_eq!(cases.len(), count);
        for (case, cube) in cases {
            let choices = Choices { first_colour: FirstColour::Given(Colour::Yellow), ..Choices::default() };
            let steps = method(name).teach(&cube, &Palette::STANDARD, &choices).steps(Grips::AsTaught);
            assert!(steps[0].stage == stage && steps[0].name.ends_with(&case), "{case}: {}", steps[0].name);
        }
    }
}

#[test]
fn the_names_of_cases_fit_their_shapes() {
    for (name, cube) in cases("cfop", "OLL") {
        let flips = &cube.pieces().flips[..4];
        let number: usize = name[4..name.find(',').unwrap()].parse().unwrap();
        let expected = match number {
            1..=4 | 17..=20 => (4, true),
            21..=27 => (0, true),
            13..=16 | 33 | 34 | 39 | 40 | 45 | 46 | 51 | 52 | 55..=57 => (2, true),
            _ => (2, false),
        };
        assert_eq!((flips.iter().sum::<u8>(), flips[0] == flips[2] && flips[1] == flips[3]), expected, "{name}");
    }
    for (name, cube) in cases("cfop", "PLL") {
        // How many sides have two corners that belong together: all, one (adjacent swap) or none (diagonal swap).
        let corners = &cube.pieces().corners;
        let sides = (0..4).filter(|&slot| (corners[slot].index() + 1) % 4 == corners[(slot + 1) % 4].index()).count();
        let expected = match &name[..1] {
            "H" | "U" | "Z" => 4,
            "E" | "N" | "V" | "Y" => 0,
            _ => 1,
        };
        assert_eq!(sides, expected, "{name}");
    }
    for (name, cube) in cases("roux", "CMLL") {
        let count = |twist| cube.pieces().twists[..4].iter().filter(|&&other| other == twist).count();
        let expected = match name.split(' ').next().unwrap() {
            "O" => [0, 0],
            "H" | "Pi" => [2, 2],
            "Sune" => [0, 3],
            "Antisune" => [3, 0],
            _ => [1, 1],
        };
        assert_eq!([count(1), count(2)], expected, "{name}");
    }
}
