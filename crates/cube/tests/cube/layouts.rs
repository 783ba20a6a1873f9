//! Stickers in any symbols, spacing and order.

use itertools::iproduct;
use quarterturn_cube::{
    Ambiguity, Colour, Cube, Face, Form, Layout, ReadError, Remark, random_cubes, random_moves, read,
};

use crate::mistakes::spell;
use crate::{FACELETS, SCRAMBLE, cube, error};

const NET: &str =
    "    BRG\n    BWW\n    ORR\nWOG WYY BBY RWO\nWOG WGG YRO GBO\nGGG WBB OOW BBO\n    RYY\n    RYY\n    YRR";

fn respelled(text: &str, words: [&str; 6]) -> String {
    text.chars().map(|c| "WRGYOB".find(c).map_or(c.to_string(), |colour| words[colour].to_owned())).collect()
}

#[test]
fn stickers_read_in_any_symbols_and_spacing() {
    let colours = "BRGBWWORR BBYYROOOW WYYWGGWBB RYYRYYYRR WOGWOGGGG RWOGBOBBO";
    let boxed = format!("+---+\n|{}|\n+---+", NET.replace(' ', "|").replace('\n', "|\n|"));
    let labelled = "F: WYYWGGWBB\nback: RWOGBOBBO\nU: BRGBWWORR\nD: RYYRYYYRR\nL: WOGWOGGGG\nR: BBYYROOOW";
    for (text, layout) in [
        (FACELETS.to_lowercase(), "URFDLB"),
        (format!("'{FACELETS}'"), "URFDLB"),
        (format!("{:?}", Vec::from_iter(FACELETS.chars())), "URFDLB"),
        (format!("{}{}", &FACELETS[..20], FACELETS[20..].to_lowercase()), "URFDLB"),
        (colours.replace(' ', "\n"), "URFDLB"),
        (colours.replace(' ', "-") + " // from the kitchen table", "URFDLB"),
        (respelled(colours, ["0", "1", "2", "3", "4", "5"]), "URFDLB"),
        (respelled(colours, ["0,", "1,", "2,", "3,", "4,", "5,"]), "URFDLB"),
        (respelled(colours, ["R", "U", "F", "1", "2", "3"]), "URFDLB"),
        (respelled(colours, ["⬜\u{fe0f}", "🟥", "🟩", "🟨", "🟧", "🟦"]), "URFDLB"),
        (respelled(colours, ["white, ", "red, ", "green, ", "yellow, ", "orange, ", "blue, "]), "URFDLB"),
        ("BRFBUULRRULFULFFFFUDDUFFUBBBBDDRLLLURULFBLBBLRDDRDDDRR".into(), "ULFRBD"),
        ("ogroyybggybrybrrrrywwyrryoooowwgbbbygybroboobgwwgwwwgg".into(), "ULFRBD"),
        (NET.split_whitespace().collect(), "net"),
        (boxed, "net"),
        (respelled(NET, ["Wh ", "Rd ", "Gr ", "Ye ", "OR ", "Bu "]), "net"),
        (NET.replace('W', "\x1b[47m W \x1b[0m"), "net"),
        (labelled.into(), "FBUDLR"),
    ] {
        let reading = read(&text, None).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((reading.cube, reading.form), (cube(SCRAMBLE), Form::Stickers(layout.parse().unwrap())), "{text}");
    }
}

#[test]
fn colours_come_from_the_centres() {
    let palette = read("ogroyybggybrybrrrrywwyrryoooowwgbbbygybroboobgwwgwwwgg", None).unwrap().palette;
    assert_eq!((palette.colour(Face::U), palette.symbol(Face::F)), (Colour::Yellow, 'r'));
    for (symbols, remarks) in
        [("WRGBOY", vec![]), ("WOGYRB", vec![Remark::MirroredColours]), ("WYGBRO", vec![Remark::UnusualColours])]
    {
        let reading = read(&spell(&cube(SCRAMBLE), symbols, Layout::URFDLB), None).unwrap();
        assert_eq!((reading.cube, reading.remarks), (cube(SCRAMBLE), remarks));
    }
}

#[test]
fn the_order_is_found_and_named() {
    for (cube, symbols) in random_cubes(2).take(24).zip(["URFDLB", "ygrwbo", "012345"].iter().cycle()) {
        for layout in ["ULFRBD", "net", "UDFBLR", "FRBLUD"].map(|name| name.parse().unwrap()) {
            let text = spell(&cube, symbols, layout);
            let reading = read(&text, None).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((reading.cube, reading.remarks), (cube, vec![Remark::Layout(layout)]));
            assert_eq!(read(&text, Some(layout)).unwrap().remarks, []);
            assert!(read(&text, Some(Layout::URFDLB)).is_err());
        }
    }
}

#[test]
fn a_nearly_solved_cube_is_never_taken_for_another_in_silence() {
    let cubes = (0..4).flat_map(|length| random_moves(length, 4).take(60)).map(|moves| Cube::SOLVED.after(&moves));
    for cube in cubes {
        for layout in [Layout::URFDLB, Layout::ULFRBD, Layout::NET] {
            for symbols in ["URFDLB", "WRGYOB", "012345"] {
                let text = spell(&cube, symbols, layout);
                assert_eq!(read(&text, Some(layout)).unwrap().cube, cube);
                match read(&text, None) {
                    Ok(reading) if reading.cube == cube => {}
                    Ok(reading) => assert!(symbols == "012345" && reading.remarks.contains(&Remark::AlsoLegal(layout))),
                    Err(error) => assert!(symbols == "012345" && error.code() == "ambiguous-cube", "{text}: {error}"),
                }
            }
        }
    }
}

#[test]
fn two_legal_readings_are_settled_by_evidence_or_by_the_user() {
    // Each row of the side faces is one colour, so these are legal both face by face and across the net.
    let net = spell(&Cube::SOLVED, "012345", Layout::NET);
    let reading = read(&net, None).unwrap();
    assert_eq!(reading.remarks, [Remark::Layout(Layout::NET), Remark::AlsoLegal(Layout::ULFRBD)]);
    let in_nines = Vec::from_iter((0..6).map(|face| &net[9 * face..9 * face + 9])).join("\n");
    assert_eq!(read(&in_nines, None).unwrap().form, Form::Stickers(Layout::ULFRBD));
    // Three edges of the up layer are cycled in either order, but other edges. Only real colours tell which.
    let cycle = cube("R2 U R U R' U' R' U' R' U R'");
    assert_eq!(cube(&spell(&cycle, "WRGYOB", Layout::URFDLB)), cycle);
    let turned = spell(&cycle, "012345", Layout::URFDLB);
    assert!(matches!(error(&turned), ReadError::Ambiguous(Ambiguity::Layouts(_))));
    assert!(error(&turned).to_string().contains("--layout URFDLB or --layout ULFRBD"));
}

#[test]
fn unknown_stickers_are_filled_in_only_one_way() {
    let hidden = |text: &str, places: &[usize]| -> String {
        text.char_indices().map(|(place, symbol)| if places.contains(&place) { '?' } else { symbol }).collect()
    };
    for (index, cube) in random_cubes(6).take(54).enumerate() {
        let reading = read(&hidden(&cube.to_string(), &[index]), None).unwrap();
        assert_eq!((reading.cube, reading.remarks), (cube, vec![Remark::Filled(1)]));
        // A whole corner, a whole edge and two centres.
        assert_eq!(crate::cube(&hidden(&cube.to_string(), &[8, 9, 20, 5, 10, 31, 49])), cube);
    }
    assert_eq!(cube(&Cube::SOLVED.to_string().replace('B', "?")), Cube::SOLVED);
    // Two whole edges can be flipped together.
    for text in [hidden(FACELETS, &[5, 10, 7, 19]), "?".repeat(54), hidden(FACELETS, &[4, 13, 22, 31, 40])] {
        assert!(matches!(error(&text), ReadError::Ambiguous(Ambiguity::Unknown(_))), "{text}");
    }
    let mistyped = hidden(&FACELETS.replacen('B', "U", 1), &[30]);
    assert_eq!(error(&mistyped).repairs()[0].cube, cube(SCRAMBLE));
}

#[test]
fn spacing_that_says_nothing_changes_nothing() {
    // Unspaced strings take a faster path than spaced ones.
    let near = (0..3).flat_map(|length| random_moves(length, 9).take(20)).map(|moves| Cube::SOLVED.after(&moves));
    let cubes = Vec::from_iter(near.chain(random_cubes(9).take(5)));
    let alphabets = ["URFDLB", "fldbru", "WRGYOB", "WRGBOY", "WOGYRB", "012345"];
    for (cube, symbols, layout) in iproduct!(&cubes, alphabets, [Layout::URFDLB, Layout::ULFRBD, Layout::NET]) {
        let text = spell(cube, symbols, layout);
        for given in [None, Some(layout)] {
            assert_eq!(read(&text, given), read(&format!("{} {}", &text[..1], &text[1..]), given), "{text}");
        }
    }
}

#[test]
fn face_letters_at_home_win_over_a_mirrored_reading() {
    let layout = "URFLBD".parse().unwrap();
    let reading = read(&spell(&cube("U"), "URFDLB", layout), None).unwrap();
    assert_eq!((reading.cube, reading.form), (cube("U"), Form::Stickers(layout)));
}
