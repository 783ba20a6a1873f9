//! What the routes of `serve` answer.

use quarterturn::{Algorithm, Painting, read};
use serde_json::{Value, json};

use crate::client::Server;
use crate::program::{SCRAMBLE, SOLUTION, STICKERS, run};

const COLOURS: &str = "BRGBWWORRBBYYROOOWWYYWGGWBBRYYRYYYRRWOGWOGGGGRWOGBOBBO";
const SOLVED: &str = "WWWWWWWWWRRRRRRRRRGGGGGGGGGYYYYYYYYYOOOOOOOOOBBBBBBBBB";

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn solve_answers_as_the_command_does() {
    let server = Server::start(&[]);
    for (method, metric) in [("two-phase", "htm"), ("cfop", "stm")] {
        let mut answer =
            server.ask("solve", json!({"cube": COLOURS, "method": method, "metric": metric, "time": null}));
        let mut printed =
            run(&["solve", COLOURS, "-m", method, "--metric", metric, "--format", "json"]).json().remove(0);
        (answer["line"], answer["seconds"], printed["seconds"]) = (json!(1), Value::Null, Value::Null);
        assert_eq!(answer, printed);
    }
    let too_short = server.post("solve", json!({"cube": SCRAMBLE, "max_length": 5}));
    assert_eq!(too_short.refusal(), (422, "none-within-length".into()));
}

#[test]
fn a_wrong_sticker_is_marked_and_repaired_in_the_users_colours() {
    let server = Server::start(&[]);
    // White opposite blue, as on old Japanese cubes.
    let own = COLOURS.replace('Y', "_").replace('B', "Y").replace('_', "B");
    let wrong = format!("{}W", &own[..53]);
    let check = server.ask("check", json!({"cube": wrong, "layout": "URFDLB"}));
    assert_eq!((&check["solvable"], text(&check["colours"])), (&json!(false), &*wrong));
    let (error, repair) = (&check["error"], &check["error"]["repairs"][0]);
    assert_eq!((&error["suspects"], &repair["changes"], text(&repair["colours"])), (&json!([53]), &json!([53]), &*own));
    assert_eq!(server.ask("check", json!({"cube": own}))["cube"], STICKERS);

    let refused = server.post("solve", json!({"cube": wrong, "layout": "URFDLB", "stream": true}));
    assert_eq!((refused.status, refused.json()), (422, check));
}

#[test]
fn stickers_are_filled_in_once_they_are_forced() {
    let server = Server::start(&[]);
    let keeping = |kept: &[usize]| -> String {
        SOLVED.char_indices().map(|(at, colour)| if at % 9 == 4 || kept.contains(&at) { colour } else { '?' }).collect()
    };
    let filled = server.ask("fill", json!({"cube": keeping(&[8, 9])}));
    assert_eq!((text(&filled["colours"]), &filled["forced"]), (&*keeping(&[8, 9, 20]), &json!([20])));
    let impossible = server.ask("fill", json!({"cube": keeping(&[7]).replacen("?????G", "??Y??G", 1)}));
    assert_eq!((&impossible["possible"], &impossible["suspects"]), (&json!(false), &json!([7, 19])));
}

#[test]
fn a_lesson_plays_to_the_end_with_its_pieces_marked() {
    let server = Server::start(&[]);
    for (method, seed, no_rotations) in
        [("beginner", 1, false), ("roux", 2, false), ("zz", 3, false), ("cfop", 4, true)]
    {
        let cube = server.ask("scramble", json!({"seed": seed}))["colours"].take();
        let request = json!({"cube": cube, "method": method, "no_rotations": no_rotations, "playback": true});
        let playback = server.ask("solve", request)["playback"].take();
        let mut reading = read(text(&cube), None).unwrap();
        assert_eq!(Painting::from(&read(text(&playback["twizzle"]), None).unwrap()).to_string(), cube);
        for step in items(&playback["steps"]) {
            let colours = text(&step["colours"]);
            assert_eq!(Painting::from(&reading).to_string(), colours);
            assert!(items(&step["focus"]).iter().all(|sticker| items(&step["relevant"]).contains(sticker)));
            // Where the heading names one piece, exactly that piece is marked.
            if let Some((_, piece)) =
                text(&step["name"]).split_once(", ").filter(|(_, piece)| method == "beginner" && piece.contains('-'))
            {
                let mut named: Vec<u8> = piece.to_uppercase().split('-').map(|colour| colour.as_bytes()[0]).collect();
                let mut marked: Vec<u8> =
                    items(&step["focus"]).iter().map(|at| colours.as_bytes()[at.as_u64().unwrap() as usize]).collect();
                named.sort_unstable();
                marked.sort_unstable();
                assert_eq!(marked, named, "{piece}");
            }
            let turns: Vec<&str> = items(&step["turns"]).iter().map(|turn| text(&turn["move"])).collect();
            reading = reading.after(&turns.join(" ").parse::<Algorithm>().unwrap());
        }
        assert!(reading.cube.is_solved(), "{method}");
        let relevant = |step: &Value| items(&step["relevant"]).len();
        let steps = items(&playback["steps"]);
        assert!(relevant(&steps[0]) < 40 && relevant(&steps[steps.len() - 1]) == 54, "{method}");
    }
}

#[test]
fn turns_come_with_their_geometry_and_a_link_keeps_the_grip() {
    let server = Server::start(&[]);
    let applied = server.ask("apply", json!({"cube": "R x", "moves": "Lw' M2 y"}));
    let geometry = |turn: &Value| json!([turn["axis"], turn["layers"], turn["quarters"]]);
    let turns: Value = items(&applied["turns"]).iter().map(geometry).collect();
    assert_eq!(turns, json!([["x", [1, 2], 1], ["x", [1], -2], ["y", [0, 1, 2], 1]]));
    assert_eq!(applied["turns"][0]["words"], "Turn the two left layers so that their front goes up.");
    let colours = |cube: &str| server.ask("check", json!({"cube": cube}))["colours"].take();
    assert_eq!(applied["colours"], colours("R x Lw' M2 y"));
    assert_eq!(colours(text(&applied["twizzle"])), colours("R x"));
    assert_eq!(server.ask("apply", json!({"cube": SCRAMBLE, "moves": SOLUTION}))["solved"], true);
}

#[test]
fn a_random_cube_of_either_size_is_saved_opened_and_solved() {
    let server = Server::start(&[]);
    for size in [2, 3] {
        let random = server.ask("scramble", json!({"size": size}));
        assert_eq!(
            server.ask("check", json!({"cube": random["scramble"], "size": size}))["colours"],
            random["colours"]
        );
        let file = server.ask("convert", json!({"cube": random["colours"], "as": "net"}))["text"].take();
        let solved = server.ask("solve", json!({"cube": file, "playback": true}));
        assert_eq!((&solved["playback"]["colours"], &solved["playback"]["size"]), (&random["colours"], &json!(size)));
        assert_eq!(server.ask("apply", json!({"cube": file, "moves": solved["solution"]}))["solved"], true);
    }
}

#[test]
fn a_comparison_tells_its_progress_and_ends_with_the_commands_figures() {
    let server = Server::start(&[]);
    let request = json!({"methods": ["beginner", "cfop"], "count": 20, "seed": 5, "stream": true});
    let lines: Vec<Value> = server.post("compare", request).lines().collect();
    let [.., progress, result] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(*progress, json!({"event": "progress", "done": 40, "total": 40}));
    let printed = run(&["compare", "--methods", "beginner,cfop", "-n", "20", "--seed", "5", "--format", "json"]).json();
    assert_eq!(result["methods"][1]["histogram"], printed[0]["methods"][1]["histogram"]);
    assert_eq!(server.post("compare", json!({"count": 10_001})).status, 400);
}

#[test]
fn a_form_has_either_spelling() {
    let server = Server::start(&[]);
    let [colours, colors] = ["colours", "Colors"].map(|form| server.ask("convert", json!({"cube": "R", "as": form})));
    assert_eq!(colours, colors);
}

#[test]
fn a_picture_comes_with_its_media_type() {
    let server = Server::start(&[]);
    let formats: [(_, _, &[u8]); 4] = [
        ("svg", "image/svg+xml", b"<svg"),
        ("png", "image/png", b"\x89PNG"),
        ("gif", "image/gif", b"GIF"),
        ("html", "text/html", b"<!doc"),
    ];
    for (format, media_type, start) in formats {
        let answer = server.post("picture", json!({"cube": "R", "format": format, "view": "3d", "letters": true}));
        assert!(answer.headers.contains(media_type) && answer.bytes().starts_with(start), "{format}");
    }
    assert_eq!(server.post("picture", json!({"cube": "R", "format": "gif", "moves": "(R U)300"})).status, 413);
}

/// Whether `value` has the types and required fields that `schema` gives, and no field that it leaves out.
fn conforms(value: &Value, schema: &Value) -> Result<(), String> {
    let fits = match (text(&schema["type"]), value) {
        ("object", Value::Object(fields)) => {
            for (name, field) in fields {
                let schema = schema["properties"].get(name).ok_or(format!("{name} is not described"))?;
                conforms(field, schema).map_err(|fault| format!("{name}: {fault}"))?;
            }
            items(&schema["required"]).iter().all(|name| fields.contains_key(text(name)))
        }
        ("array", Value::Array(values)) => {
            return values.iter().try_for_each(|value| conforms(value, &schema["items"]));
        }
        ("string", Value::String(_)) => schema.get("enum").is_none_or(|names| items(names).contains(value)),
        ("integer", _) => value.is_u64(),
        ("number", Value::Number(_)) | ("boolean", Value::Bool(_)) => true,
        _ => false,
    };
    fits.then_some(()).ok_or(format!("{value} does not fit"))
}

#[test]
fn the_openapi_document_describes_the_answers() {
    let server = Server::start(&[]);
    let document = server.get("api/openapi.json").json();
    let schema = |route: &str, method: &str| {
        &document["paths"][format!("/api/{route}")][method]["responses"]["200"]["content"]["application/json"]["schema"]
    };
    let requests = [
        ("solve", json!({"cube": "R x", "playback": true})),
        ("solve", json!({"cube": SCRAMBLE, "method": "beginner", "playback": true})),
        ("check", json!({"cube": COLOURS, "explain": true})),
        ("check", json!({"cube": format!("{}W", &COLOURS[..53])})),
        ("check", json!({"cube": "R Q"})),
        ("fill", json!({"cube": "W".repeat(24)})),
        ("solve", json!({"cube": "R U", "method": "bfs"})),
        ("compare", json!({"methods": ["cfop", "iddfs"], "count": 3, "length": 3})),
        ("scan", json!({"readings": crate::scan::readings(STICKERS, &[4, 13, 22, 31, 40, 49])})),
        ("scan", json!({"readings": crate::scan::readings(crate::scan::TWISTED, &[])})),
        ("face", json!({"photo": crate::scan::data_url(&crate::scan::photo(&STICKERS[..9]))})),
        ("scramble", json!({})),
        ("apply", json!({"cube": "R", "moves": "M'"})),
        ("convert", json!({"cube": "R", "as": "reid"})),
    ];
    for (route, request) in requests {
        assert_eq!(conforms(&server.ask(route, request), schema(route, "post")), Ok(()), "{route}");
    }
    assert_eq!(conforms(&server.get("api/methods").json(), schema("methods", "get")), Ok(()));
    let options = &document["paths"]["/api/solve"]["post"]["requestBody"]["content"]["application/json"]["schema"];
    assert_eq!(options["properties"]["max_length"]["type"], "integer");
}

#[test]
fn the_page_has_every_style_sheet_under_a_nonce_of_its_own() {
    let server = Server::start(&[]);
    let (page, again) = (server.get(""), server.get(""));
    let nonce = page.headers.split("style-src 'nonce-").nth(1).unwrap().split('\'').next().unwrap().to_owned();
    assert!(!again.headers.contains(&nonce));
    let html = String::from_utf8(page.bytes()).unwrap();
    let styles = html.split(&format!(r#"<style nonce="{nonce}">"#)).nth(1).unwrap().split("</style>").next().unwrap();
    for sheet in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web/css")).unwrap().map(Result::unwrap) {
        assert!(styles.contains(&std::fs::read_to_string(sheet.path()).unwrap()), "{sheet:?}");
    }
}
