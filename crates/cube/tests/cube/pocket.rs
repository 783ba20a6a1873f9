//! The 2×2×2: reading, faults and repairs.

use itertools::iproduct;
use quarterturn_cube::{
    Cause, Colour, Cube, Face, Form, Format, Hints, Layout, Malformed, Palette, ReadError, Reading, Remark, Size,
    State, forced, random_cubes, read,
};

use crate::{FACELETS, SCRAMBLE, error};

/// The corner stickers of a 3×3×3, in these symbols and this order.
fn spell(cube: &Cube, symbols: &str, layout: Layout) -> String {
    let stickers = cube.stickers();
    let symbol = |facelet| symbols.chars().nth(stickers[facelet].index()).unwrap();
    layout.facelets_of(Size::Two).into_iter().map(symbol).collect()
}

#[track_caller]
fn pocket(text: &str, hints: impl Into<Hints>) -> Reading {
    let reading = read(text, hints).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(reading.size, Size::Two, "{text}");
    reading
}

fn colours(state: State, palette: &Palette) -> String {
    state.write(Format::Colours, palette).unwrap()
}

#[test]
fn the_scheme_comes_from_the_corners_in_any_symbols_and_order() {
    let layouts = [Layout::URFDLB, Layout::ULFRBD, Layout::NET];
    let alphabets = ["URFDLB", "ygrwbo", "WRGBOY", "012345", "#@*ab/"];
    for (cube, symbols, layout) in iproduct!(Vec::from_iter(random_cubes(3).take(20)), alphabets, layouts) {
        let reading = pocket(&spell(&cube, symbols, layout), None);
        assert_eq!((reading.state(), reading.form), (State::new(Size::Two, &cube), Form::Stickers(layout)));
        let as_given = String::from_iter(reading.state().faces().into_iter().map(|face| reading.palette.symbol(face)));
        assert_eq!(as_given, spell(&cube, symbols, Layout::URFDLB));
    }
    let (cube, rare) = (crate::cube(SCRAMBLE), "UDFBLR".parse().unwrap());
    assert_eq!(pocket(&spell(&cube, "WRGYOB", rare), None).state(), State::new(Size::Two, &cube));
    assert_eq!(pocket(&spell(&cube, "012345", rare), Some(rare)).state(), State::new(Size::Two, &cube));
}

#[test]
fn a_scramble_gives_the_corners_of_the_larger_cube_as_it_is_held() {
    for scramble in [SCRAMBLE, "L D' B2", "R y F' z2 D"] {
        let (small, large) = (pocket(scramble, Size::Two), read(scramble, None).unwrap());
        let symbols = String::from_iter(Face::ALL.map(|face| large.palette.colour(face).letter()));
        assert_eq!(colours(small.state(), &small.palette), spell(&large.cube, &symbols, Layout::URFDLB));
        assert_eq!(small.remarks.contains(&Remark::Rotated), scramble.contains('y'));
    }
    assert!(matches!(read("R M", Size::Two), Err(ReadError::Malformed(Malformed::NoMiddleLayer(_)))));
    assert_eq!(pocket("https://alg.cubing.net/?puzzle=2x2x2&setup=R_U", None).cube, pocket("R U", Size::Two).cube);
}

#[test]
fn spacing_and_every_format_read_back() {
    let reading = pocket(SCRAMBLE, Size::Two);
    let (state, letters) = (reading.state(), Vec::from_iter(reading.state().to_string().chars().map(String::from)));
    let faces = Vec::from_iter(letters.chunks(4).map(<[String]>::concat));
    let words = state.faces().into_iter().map(|face| reading.palette.colour(face).name());
    let labelled = Face::ALL.iter().zip(&faces).rev().map(|(face, stickers)| format!("{}: {stickers}\n", face.name()));
    let mut texts = vec![letters.join(" "), letters.join(","), format!("{letters:?}"), labelled.collect()];
    texts.extend([faces.join(" "), faces.join("-"), faces.join("\n"), Vec::from_iter(words).join(" ")]);
    texts.push(Size::Two.draw_net(2, |facelet| format!("{} ", state.cube().stickers()[facelet])));
    texts.extend(Format::ALL.into_iter().filter_map(|format| state.write(format, &reading.palette).ok()));
    assert_eq!(texts.len(), 14);
    texts.iter().for_each(|text| assert_eq!(pocket(text, None).state(), state, "{text}"));
}

#[test]
fn a_nearly_solved_cube_is_never_taken_for_another_in_silence() {
    let moves = (0..5).flat_map(|length| quarterturn_cube::random_moves(length, 4).take(60));
    let cubes = Vec::from_iter(moves.map(|moves| Cube::SOLVED.after(&moves)));
    for (cube, symbols, layout) in iproduct!(cubes, ["WRGYOB", "012345"], [Layout::URFDLB, Layout::ULFRBD, Layout::NET])
    {
        let text = spell(&cube, symbols, layout);
        match read(&text, None) {
            Ok(reading) if reading.state() == State::new(Size::Two, &cube) => {}
            Ok(reading) => {
                assert!(reading.remarks.iter().any(|remark| matches!(remark, Remark::AlsoLegal(_))), "{text}")
            }
            Err(error) => assert_eq!(error.code(), "ambiguous-cube", "{text}: {error}"),
        }
    }
}

#[test]
fn part_of_a_larger_cube_is_an_error_and_a_scramble_stays_one() {
    for cube in random_cubes(5).take(40).chain([Cube::SOLVED]) {
        let text = cube.to_string();
        (22..=26).for_each(|count| _ = (error(&text[..count]), error(&text[54 - count..])));
    }
    assert!(error(&Cube::SOLVED.to_string()[..24]).to_string().contains("a cube has 54, or a 2x2x2 has 24"));
    let small = State::solved(Size::Two).to_string();
    assert!(small.parse::<Cube>().is_err() && read(&small, Size::Three).is_err());
    assert!(read(FACELETS, Size::Two).unwrap_err().to_string().contains("54 stickers, and a 2x2x2 has 24"));

    let moves = "R U F D L B ".repeat(4);
    let reading = read(&moves, None).unwrap();
    assert_eq!((reading.size, reading.remarks), (Size::Three, vec![Remark::NearlyStickers]));
    assert!(matches!(error(&"R U' F D2 L B' ".repeat(4).replacen('F', "Q", 1)), ReadError::Syntax(_)));
}

#[test]
fn mistakes_are_named_and_repaired() {
    type Mistake = fn(&mut Vec<u8>, usize);
    let mistakes: [(Mistake, &str); 5] = [
        (|text, at| text[at] = if text[at] == b'W' { b'G' } else { b'W' }, "each colour needs 4 stickers"),
        (|text, at| text[at] = b'X', "X is not one of the six colours"),
        (|text, at| _ = text.remove(at), "23 stickers, and a 2x2x2 has 24"),
        (|text, at| text.insert(at, text[at]), "25 stickers, and a 2x2x2 has 24"),
        (|text, _| (text[8], text[9], text[10], text[11]) = (text[10], text[8], text[11], text[9]), "2x2x2 cannot be"),
    ];
    for ((at, cube), (mistake, words)) in iproduct!(Vec::from_iter(random_cubes(9).take(24).enumerate()), mistakes) {
        let truth = spell(&cube, "WRGYOB", Layout::URFDLB);
        let mut bytes = truth.clone().into_bytes();
        mistake(&mut bytes, at);
        let text = String::from_utf8(bytes).unwrap();
        let error = error(&text);
        assert!(error.to_string().contains(words), "{text}: {error}");
        let mut leading = error.repairs().iter().take(3);
        assert!(leading.any(|repair| colours(repair.state(), &repair.palette) == truth), "{text}: {error}");
    }
}

#[test]
fn a_twist_is_a_fault_and_a_swap_is_none() {
    let ReadError::Impossible(found) = error("WWWG WRRR GRGG YYYY OOOO BBBB") else { panic!("it is twisted") };
    assert_eq!((found.size, found.cause, found.equally_good), (Size::Two, Cause::Assembly, 8));
    assert!(found.repairs[0].state().is_solved() && found.repairs[0].description.contains("(URF)"));
    assert!(pocket("WWWW BGRR GRGG YYYY OOOO RBBB", None).cube.pieces().corners_are_odd());

    let ReadError::Impossible(found) = error("WWWW RRRR GGGG YYYY OOOO BBBW") else { panic!("it is mistyped") };
    assert_eq!(found.net.unwrap().marked, [Face::B.facelet(8)]);
}

#[test]
fn unknown_stickers_are_filled_in_when_they_are_forced() {
    let cube = crate::cube(SCRAMBLE);
    let truth = spell(&cube, "WRGYOB", Layout::URFDLB);
    let hidden = format!("????{}", &truth[4..]);
    assert_eq!(pocket(&hidden, None).state(), State::new(Size::Two, &cube));
    assert_eq!(error(&format!("{}{}", "?".repeat(16), &truth[16..])).code(), "ambiguous-cube");

    let painted = |text: &str| Vec::from_iter(text.chars().map(Colour::from_symbol));
    assert_eq!(forced(&painted(&hidden)), Some(painted(&truth)));
    assert_eq!(forced(&[None; 24]), Some(vec![None; 24]));
    assert_eq!(forced(&painted(&hidden.replacen('?', "W", 4))), None);
    // On a 3×3×3, two stickers of a corner give its third and nothing else.
    let two = "????W???WR???R????????G????????Y????????O????????B????";
    let mut three = painted(two);
    three[20] = Some(Colour::Green);
    assert_eq!(forced(&painted(two)), Some(three));
}

/// Quotes take a text past the reader's short cut for plain stickers.
#[test]
fn plain_stickers_read_as_they_do_in_quotes() {
    let near = ["U U'", "U", "R2", "R U", "F2 D2", "R2 U2 F2"].map(|moves| moves.parse::<Cube>().unwrap());
    let cubes: Vec<Cube> = random_cubes(7).take(25).chain(near).collect();
    let (alphabets, layouts) = (["URFDLB", "wrgyob", "GWRBYO", "WOGYRB", "012345"], [Layout::URFDLB, Layout::NET]);
    for (cube, symbols, layout) in iproduct!(cubes, alphabets, layouts) {
        let text = spell(&cube, symbols, layout);
        let spaced = [0, 4, 8, 12, 16, 20].map(|start| &text[start..start + 4]).join(" ");
        for (text, given) in iproduct!([&text, &spaced], [None, Some(layout)]) {
            let [plain, quoted] = [text, &format!("\"{text}\"")].map(|text| read(text, given).ok());
            assert_eq!(plain, quoted, "{text}");
        }
    }
}
