//! Lessons, followed move by move on a cube and checked against its stickers.

use std::time::Duration;

use quarterturn_cube::{Algorithm, Colour, Cube, Face, Metric, Palette, Reading, Slot, random_cubes, read};
use quarterturn_methods::{BuiltIn, Choices, FirstColour, Grips, Step};

use crate::method;

fn reading(text: &str) -> Reading {
    read(text, None).unwrap()
}

/// Random cubes, some held with other colours on top and in front.
fn readings(count: usize) -> impl Iterator<Item = Reading> {
    let grips = ["", "x", "z y", "x2 y'"].into_iter().cycle().map(|grip| grip.parse::<Algorithm>().unwrap());
    random_cubes(5).zip(grips).map(|(cube, grip)| reading(&cube.to_string()).after(&grip)).take(count)
}

fn steps(name: &str, cube: &Reading, choices: &Choices) -> Vec<Step> {
    method(name).teach(&cube.cube, &cube.palette, choices).steps(Grips::AsTaught)
}

fn hurried() -> Choices<'static> {
    Choices { first_colour: FirstColour::Any, time: Some(Duration::from_millis(2)), ..Choices::default() }
}

/// The colours that a slot shows, and those of the centres beside it.
fn colours(cube: &Reading, slot: Slot) -> [Vec<&'static str>; 2] {
    let (stickers, name) = (cube.cube.stickers(), |face| cube.palette.colour(face).name());
    let facelets = slot.facelets();
    [
        facelets.iter().map(|at| name(stickers.0[at.index()])).collect(),
        facelets.iter().map(|at| name(at.face())).collect(),
    ]
}

fn same_set(first: &[&str], second: &[&str]) -> bool {
    first.len() == second.len() && first.iter().all(|word| second.contains(word))
}

/// The slot of the piece that is called something like "white-green".
fn slot_of(cube: &Reading, piece: &str) -> Slot {
    Slot::all().find(|&slot| same_set(&colours(cube, slot)[0], &piece.split('-').collect::<Vec<_>>())).unwrap()
}

fn is_solved(cube: &Reading, slot: Slot) -> bool {
    let [shown, wanted] = colours(cube, slot);
    shown == wanted
}

fn is_placed(cube: &Reading, slot: Slot) -> bool {
    let [shown, wanted] = colours(cube, slot);
    same_set(&shown, &wanted)
}

/// The cube with its middle slice turned each way, since Roux's blocks ignore that slice.
fn slice_turns(cube: &Reading, name: &str) -> Vec<Reading> {
    let turns = if name == "roux" { &["", "M", "M2", "M'"][..] } else { &[""] };
    turns.iter().map(|turn| cube.clone().after(&turn.parse().unwrap())).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split(end).next().unwrap())
}

#[test]
fn the_steps_solve_the_cube_in_either_grip_and_merge_into_the_solution() {
    for built_in in BuiltIn::ALL {
        for (index, cube) in readings(200).enumerate() {
            let choices = if index < 10 { hurried() } else { Choices::default() };
            let lesson = built_in.load().teach(&cube.cube, &cube.palette, &choices);
            assert!(cube.cube.after(lesson.moves()).is_solved());
            for grips in [Grips::AsTaught, Grips::Fixed] {
                let all: Algorithm = lesson.steps(grips).iter().flat_map(|step| step.moves.to_vec()).collect();
                assert_eq!(&all.face_turns().0.merged(), lesson.moves(), "{built_in:?}");
                assert!(grips == Grips::AsTaught || !all.to_string().contains(['x', 'y', 'z', 'w', 'M', 'E', 'S']));
            }
        }
    }
}

#[test]
fn what_a_step_says_of_the_grip_and_the_pieces_is_true() {
    for name in BuiltIn::ALL.map(BuiltIn::name) {
        let (mut sought, mut claimed) = (0, 0);
        for (index, mut cube) in readings(100).enumerate() {
            for step in steps(name, &cube, &if index < 10 { hurried() } else { Choices::default() }) {
                let text = &*step.explanation;
                let rotation = between(text, " in front (", ")").filter(|_| text.contains("Hold the cube"));
                let held = cube.clone().after(&rotation.unwrap_or_default().parse().unwrap());
                let [top, front, left] = [Face::U, Face::F, Face::L].map(|face| held.palette.colour(face).name());
                let grips =
                    [format!("the {top} centre on top and {front} in front"), format!("{left} centre on the left")];
                assert!(grips.iter().any(|grip| text.contains(grip)), "{text}");

                for spot in between(text, "Find ", ".").unwrap_or_default().split("the ").collect::<Vec<_>>().windows(2)
                {
                    let [piece, _, "at", ""] = spot[0].split(' ').collect::<Vec<_>>()[..] else { continue };
                    let slot = slot_of(&held, piece);
                    let faces = spot[1].split('(').next().unwrap().split([' ', ',']).filter_map(Face::from_name);
                    assert!(same_faces(slot, faces.collect()), "{text}");
                    if let Some((colour, side)) = between(spot[1], "(", ")").and_then(|how| how.split_once(" facing "))
                    {
                        let at = colours(&held, slot)[0].iter().position(|&shown| shown == colour).unwrap();
                        assert_eq!(slot.facelets()[at].face().name(), side, "{text}");
                    }
                    sought += 1;
                }

                cube = cube.after(&step.moves);
                for (verb, holds) in
                    [("That solves ", is_solved as fn(&Reading, Slot) -> bool), ("That places ", is_placed)]
                {
                    for piece in
                        between(text, verb, ".").unwrap_or_default().split(' ').filter(|word| word.contains('-'))
                    {
                        let in_last_stage = step.stage == "middle slice";
                        let turned = slice_turns(&cube, if in_last_stage { "" } else { name });
                        assert!(turned.iter().any(|cube| holds(cube, slot_of(cube, piece))), "{text}");
                        claimed += 1;
                    }
                }
            }
        }
        assert!(sought > 500 && claimed > 500, "{name}: {sought} and {claimed}");
    }
}

fn same_faces(slot: Slot, faces: Vec<Face>) -> bool {
    slot.facelets().len() == faces.len() && slot.facelets().iter().all(|facelet| faces.contains(&facelet.face()))
}

/// The slot that is called something like "top front right".
fn slot_at(words: &str) -> Slot {
    let faces: Vec<_> = words.split(' ').filter_map(Face::from_name).collect();
    Slot::all().find(|&slot| same_faces(slot, faces.clone())).unwrap()
}

/// The cube at the moment when `step` says what to look for.
fn ready_for(step: &Step, cube: &Reading) -> Reading {
    let text = &*step.explanation;
    let set_up = between(text, " layer (", ") and look").filter(|_| text.contains(") and look"));
    let turns = [between(text, " in front (", ")"), set_up];
    cube.clone().after(&turns.map(Option::unwrap_or_default).join(" ").parse().unwrap())
}

#[test]
fn what_a_step_says_to_look_for_is_there() {
    let mut checked = 0;
    for name in ["beginner", "kushiyama", "william", "cfop", "roux"] {
        for mut cube in readings(50) {
            for step in steps(name, &cube, &Choices::default()) {
                let (text, ready) = (&*step.explanation, ready_for(&step, &cube));
                for clause in between(text, "ook for ", ".").unwrap_or_default().split("; ") {
                    let Some((sticker, slots)) = clause.split_once(" on the ") else { continue };
                    let (colour, side) = sticker.split_once(" facing ").unwrap();
                    for words in slots.replace(" and ", ", ").split(", ") {
                        let slot = slot_at(words);
                        let at = slot.facelets().iter().position(|facelet| facelet.face().name() == side).unwrap();
                        assert_eq!(colours(&ready, slot)[0][at], colour, "{text}");
                        checked += 1;
                    }
                }
                cube = cube.after(&step.moves);
            }
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn pieces_that_are_said_to_swap_or_go_round_belong_where_they_are_sent() {
    let mut checked = 0;
    for name in BuiltIn::ALL.map(BuiltIn::name) {
        for mut cube in readings(50) {
            for step in steps(name, &cube, &Choices::default()) {
                let (text, ready) = (&*step.explanation, ready_for(&step, &cube));
                let mut journeys = Vec::new();
                for clause in between(text, "ook for ", ".").unwrap_or_default().split("; ") {
                    let places: Vec<_> = match clause.split_once(" go round from ") {
                        Some((_, cycle)) => cycle.split(" to ").map(slot_at).collect(),
                        None if clause.ends_with("to swap") => clause.split(" and ").map(slot_at).collect(),
                        None => continue,
                    };
                    journeys.extend(places.iter().copied().zip(places.iter().copied().cycle().skip(1)));
                }
                // The last layer may still have to be lined up, which is the same as turning the other two.
                let fits = |cube: &Reading| {
                    ["", "Dw", "Dw2", "Dw'", "Uw", "Uw2", "Uw'"].iter().any(|turn| {
                        let cube = cube.clone().after(&turn.parse().unwrap());
                        journeys.iter().all(|&(from, to)| same_set(&colours(&ready, from)[0], &colours(&cube, to)[1]))
                    })
                };
                assert!(journeys.is_empty() || slice_turns(&ready, name).iter().any(fits), "{text}");
                checked += journeys.len();
                cube = cube.after(&step.moves);
            }
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn the_beginners_last_layer_is_done_as_its_words_say() {
    let (mut shapes, mut twists) = ([0; 3], 0);
    for mut cube in readings(100) {
        for step in steps("beginner", &cube, &Choices::default()) {
            let (text, ready) = (&*step.explanation, ready_for(&step, &cube));
            let is_up = |cube: &Reading, place: &str| colours(cube, slot_at(&format!("top {place}")))[0][0] == "yellow";
            cube = cube.after(&step.moves);
            if step.stage == "yellow cross" {
                let up: Vec<_> =
                    ["back", "left", "right", "front"].into_iter().filter(|at| is_up(&ready, at)).collect();
                match (&up[..], text.contains(" twice (")) {
                    ([], false) => shapes[0] += 1,
                    (["back", "left"], true) => shapes[1] += 1,
                    (["left", "right"], false) => shapes[2] += 1,
                    _ => panic!("{up:?}: {text}"),
                }
            } else if text.contains("That corner then has yellow facing up") {
                let lining_up = between(text, "Then turn the top layer (", ")").unwrap_or_default();
                let twisted = cube.clone().after(&[lining_up; 3].join(" ").parse().unwrap());
                assert!(!is_up(&ready, "front right") && is_up(&twisted, "front right"), "{text}");
                twists += 1;
            }
        }
    }
    assert!(shapes.iter().all(|&count| count > 3) && twists > 100, "{shapes:?}, {twists}");
}

/// What is solved after each stage, as counts of edges and corners that match their centres, and what shows on top.
#[test]
fn after_each_stage_its_goal_holds() {
    let layers = [(4, 0, 0), (4, 4, 0), (8, 4, 0)];
    let with = |last_layer: [(usize, usize, usize); 4]| [&layers[..], &last_layer].concat();
    for (name, goals) in [
        ("beginner", with([(8, 4, 5), (12, 4, 5), (12, 4, 5), (12, 8, 9)])),
        ("karatsenidis", with([(8, 4, 0), (8, 4, 0), (12, 4, 5), (12, 8, 9)])),
        ("kushiyama", with([(8, 4, 5), (8, 4, 9), (8, 8, 9), (12, 8, 9)])),
        ("terahadi", with([(8, 4, 5), (12, 4, 5), (12, 4, 5), (12, 8, 9)])),
        ("william", with([(8, 4, 5), (8, 4, 5), (8, 8, 9), (12, 8, 9)])),
        ("four-algorithms", vec![(0, 0, 0), (0, 0, 0), (12, 0, 5), (12, 8, 9)]),
        ("cfop", vec![(4, 0, 0), (8, 4, 0), (8, 4, 9), (12, 8, 9)]),
        ("cfop-two-look", vec![(4, 0, 0), (8, 4, 0), (8, 4, 5), (8, 4, 9), (8, 4, 9), (12, 8, 9)]),
        ("zz", vec![(2, 0, 0), (5, 2, 0), (8, 4, 5), (8, 4, 9), (12, 8, 9)]),
        ("petrus", vec![(3, 1, 0), (5, 2, 0), (5, 2, 0), (8, 4, 5), (8, 4, 9), (12, 8, 9)]),
        ("roux", vec![(2, 1, 0), (3, 2, 0), (6, 4, 0), (6, 4, 5), (6, 4, 5), (6, 4, 5), (12, 8, 9)]),
    ] {
        let file: toml::Table = method(name).source().parse().unwrap();
        let fill =
            |name: &toml::Value| name["name"].as_str().unwrap().replace("{first}", "white").replace("{last}", "yellow");
        let stages: Vec<_> = file["stage"].as_array().unwrap().iter().map(fill).collect();
        for (index, mut cube) in readings(100).enumerate() {
            let time = hurried().time.filter(|_| index < 10);
            let steps =
                steps(name, &cube, &Choices { first_colour: FirstColour::Given(Colour::White), time, ..hurried() });
            for run in steps.chunk_by(|first, second| first.stage == second.stage) {
                cube = run.iter().fold(cube, |cube, step| cube.after(&step.moves));
                let (edges, corners, yellow) = goals[stages.iter().position(|stage| *stage == run[0].stage).unwrap()];
                let holds = |cube: &Reading| {
                    let solved = |sides| {
                        Slot::all().filter(move |&slot| slot.facelets().len() == sides && is_solved(cube, slot))
                    };
                    let face = Face::ALL.into_iter().find(|&face| cube.palette.colour(face) == Colour::Yellow).unwrap();
                    let showing =
                        cube.cube.stickers().0[9 * face.index()..][..9].iter().filter(|&&on| on == face).count();
                    solved(2).count() >= edges && solved(3).count() >= corners && showing >= yellow
                };
                assert!(slice_turns(&cube, name).iter().any(holds), "{name}, {}", run[0].stage);
                if run[0].stage.starts_with("place") {
                    let sides = if run[0].stage.ends_with("edges") { 2 } else { 3 };
                    assert!(Slot::all().all(|slot| slot.facelets().len() != sides || is_placed(&cube, slot)));
                }
            }
        }
    }
}

#[test]
fn a_half_solved_cube_goes_on_from_where_it_is_on_its_own_colour() {
    let red = Choices { first_colour: FirstColour::Given(Colour::Red), ..Choices::default() };
    for name in BuiltIn::ALL.map(BuiltIn::name).into_iter().filter(|&name| name != "four-algorithms") {
        for cube in readings(20) {
            let whole = steps(name, &cube, &red);
            let second = whole.iter().find(|step| step.stage != whole[0].stage).unwrap();
            let begun = whole.iter().take_while(|step| [&whole[0].stage, &second.stage].contains(&&step.stage));
            let half = begun.clone().fold(cube, |cube, step| cube.after(&step.moves));
            assert_eq!(steps(name, &half, &Choices::default())[0].stage, whole[begun.count()].stage, "{name}");
        }
        assert!(steps(name, &reading(&Cube::SOLVED.to_string()), &Choices::default()).is_empty());
    }
}

#[test]
fn a_cube_put_down_after_any_step_and_picked_up_another_way_loses_no_stage() {
    let regrip: Algorithm = "x y".parse().unwrap();
    for name in ["beginner", "karatsenidis", "kushiyama", "terahadi", "william", "four-algorithms", "cfop"] {
        for mut cube in readings(20) {
            let whole = steps(name, &cube, &Choices::default());
            for (done, step) in whole.iter().enumerate() {
                let rest = steps(name, &cube.clone().after(&regrip), &Choices::default());
                let is_behind = |stage| whole[..done].iter().any(|old| old.stage == stage) && stage != step.stage;
                assert!(!is_behind(&*rest[0].stage), "{name}: {} in place of {}", rest[0].name, step.name);
                cube = cube.after(&step.moves);
            }
        }
    }
}

#[test]
fn the_pieces_of_a_half_done_stage_are_kept_whichever_side_is_in_front() {
    for cube in readings(20) {
        let whole = steps("four-algorithms", &cube, &Choices::default());
        let done = whole.iter().rposition(|step| step.stage == "place edges").unwrap();
        let nearly = whole[..done].iter().fold(cube, |cube, step| cube.after(&step.moves));
        for grip in ["y", "y2", "y'"] {
            let rest = steps("four-algorithms", &nearly.clone().after(&grip.parse().unwrap()), &Choices::default());
            assert!(rest.iter().filter(|step| step.stage == "place edges").count() <= 3);
        }
    }
}

#[test]
fn a_last_layer_that_only_needs_lining_up_is_held_on_top() {
    let steps = steps("beginner", &reading("R"), &Choices::default());
    assert_eq!(steps.iter().map(|step| step.moves.to_string()).collect::<Vec<_>>(), ["z' U'"]);
}

#[test]
fn white_comes_first_unless_another_colour_is_asked_for_and_any_is_the_best_of_six() {
    for cube in readings(20) {
        assert_eq!(steps("beginner", &cube, &Choices::default())[0].stage, "white cross");
        let length = |first_colour| {
            let choices = Choices { first_colour, ..Choices::default() };
            method("beginner").teach(&cube.cube, &cube.palette, &choices).moves().len()
        };
        let best = Colour::ALL.map(FirstColour::Given).map(length).into_iter().min();
        assert_eq!(Some(length(FirstColour::Any)), best);
        let blue = Choices { first_colour: FirstColour::Given(Colour::Blue), ..Choices::default() };
        assert_eq!(steps("beginner", &cube, &blue)[0].stage, "blue cross");
    }
}

#[test]
fn private_symbols_are_not_given_invented_colours() {
    let cube = random_cubes(1).next().unwrap();
    let lesson = method("beginner").teach(&cube, &Palette::new(['1', '2', '3', '4', '5', '6']), &Choices::default());
    let steps = lesson.followed_by("Target", "Go on.", "R".parse().unwrap()).steps(Grips::AsTaught);
    assert_eq!(steps[0].stage, "`1` cross");
    assert!(steps.iter().all(|step| !step.explanation.contains("white") && !step.explanation.contains("green")));
}

#[test]
fn plain_solves_are_as_short_as_they_should_be() {
    for (name, most) in [("kushiyama", 105), ("karatsenidis", 140), ("cfop", 58)] {
        let length = |cube| method(name).teach(&cube, &Palette::STANDARD, &Choices::default()).moves().len();
        assert!(random_cubes(2).take(2000).map(length).sum::<usize>() <= 2000 * most, "{name}");
    }
}

#[test]
fn searching_shortens_a_solve_and_ends_when_cancelled() {
    for (name, metric) in [("kushiyama", Metric::Htm), ("cfop", Metric::Qtm), ("roux", Metric::Stm)] {
        for cube in random_cubes(3).take(5) {
            let polls = std::cell::Cell::new(0);
            let is_cancelled = || polls.replace(polls.get() + 1) > 3000;
            let plain = Choices { metric, ..Choices::default() };
            let endless = Choices { time: Some(Duration::MAX), is_cancelled: Some(&is_cancelled), ..plain };
            let length = |choices| metric.length(method(name).teach(&cube, &Palette::STANDARD, choices).moves());
            assert!(length(&endless) < length(&plain), "{name}");
        }
    }
}

#[test]
fn a_script_has_the_words_of_the_steps_whatever_was_prepared() {
    let cube = random_cubes(1).next().unwrap();
    let mut lesson = method("beginner").teach(&cube, &Palette::STANDARD, &Choices::default());
    lesson.prepare_script(Grips::AsTaught);
    let longer = lesson.clone().followed_by("Target", "Go on.", "R".parse().unwrap());
    for (lesson, grips) in [(&lesson, Grips::AsTaught), (&lesson, Grips::Fixed), (&longer, Grips::AsTaught)] {
        let (script, steps) = (lesson.script(grips), lesson.steps(grips));
        let line = |step: &Step| format!("{} // {}: {}\n", step.moves, step.name, step.explanation);
        assert_eq!(script.text(), steps.iter().map(line).collect::<String>());
        let values = script.steps().map(|fields| fields.map(|(_, value)| value.to_owned()));
        assert!(values.eq(steps.into_iter().map(|it| [it.name, it.stage, it.moves.to_string(), it.explanation])));
    }
}
