use std::fs;
use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::client::Server;
use crate::program::{STICKERS, command, feed, run, run_in};

pub const TWISTED: &str = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

fn paint(letter: u8) -> [u8; 3] {
    let paints = [[230, 225, 210], [170, 20, 25], [20, 150, 70], [220, 200, 30], [225, 85, 20], [15, 60, 160]];
    paints[b"URFDLB".iter().position(|&face| face == letter).unwrap()]
}

pub fn readings(stickers: &str, missing: &[usize]) -> Value {
    stickers.bytes().enumerate().map(|(place, it)| json!((!missing.contains(&place)).then(|| paint(it)))).collect()
}

/// A PNG file of one face.
pub fn photo(stickers: &str) -> Vec<u8> {
    let picture = RgbImage::from_fn(150, 150, |x, y| {
        let is_sticker = [x, y].iter().all(|value| (30..120).contains(value) && value % 30 > 3);
        Rgb(if is_sticker { paint(stickers.as_bytes()[(3 * (y / 30) + x / 30 - 4) as usize]) } else { [20; 3] })
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

#[test]
fn readings_give_one_line_or_say_what_is_needed() {
    let scan =
        |readings: Value, args: &[&str]| feed(&mut command(&[&["scan", "-"], args].concat()), &readings.to_string());
    let plain = scan(readings(STICKERS, &[7]), &[]);
    assert_eq!((plain.code, plain.out.trim(), &*plain.err), (0, STICKERS, ""));

    let blind = readings(STICKERS, &[4, 13, 22, 31, 40, 49]);
    let asked = scan(blind.clone(), &[]);
    assert!(asked.code == 1 && asked.out.starts_with("error: the centres") && asked.err.contains("--up"));
    assert_eq!(scan(blind, &["--up", "White", "--front", "green"]).out.trim(), STICKERS);

    let twisted = scan(readings(TWISTED, &[]), &["--format", "json"]);
    let json = &twisted.json()[0];
    assert_eq!((twisted.code, &json["solvable"], json.get("cube")), (1, &json!(false), None));
    assert!(json["error"]["code"] == "impossible-cube" && json["error"]["repairs"][0]["cube"].is_string());
    assert_eq!(scan(json!([[1, 2, 3]]), &["--format", "json"]).json()[0]["error"]["code"], "unreadable-cube");
}

#[test]
fn a_sensors_csv_is_read_and_one_photo_is_counted_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let lines = STICKERS.bytes().map(paint).map(|[red, green, blue]| format!("700,{red},{green},{blue}\r\n"));
    fs::write(folder.path().join("log.csv"), format!("Clear,Red,Green,Blue\r\n{}", lines.collect::<String>())).unwrap();
    assert_eq!(run_in(&folder, &["scan", "log.csv"]).out.trim(), STICKERS);

    fs::write(folder.path().join("rig.json"), json!(vec![[0, 0, 4, 4, 1]; 54]).to_string()).unwrap();
    let refused = run_in(&folder, &["scan", "a.jpg", "b.jpg", "--boxes", "rig.json"]);
    assert!(refused.err.contains("needs 1 photo, and got 2"), "{}", refused.err);
}

#[test]
fn photos_are_ordered_by_their_names_drawn_on_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    for (face, name) in ["up", "right", "front", "down", "left", "back"].iter().enumerate() {
        fs::write(folder.path().join(format!("my-{name}.png")), photo(&STICKERS[9 * face..])).unwrap();
    }
    let names = ["my-back.png", "my-down.png", "my-front.png", "my-left.png", "my-right.png", "my-up.png"];
    let scan = |args: &[&str]| run_in(&folder, &[&["scan"], &names[..], args].concat());
    let drawn = scan(&["--output", "found.png"]);
    assert_eq!((drawn.code, drawn.out.trim(), drawn.err.trim()), (0, STICKERS, "wrote found.png"));
    assert!(fs::read(folder.path().join("found.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(scan(&["--output", "found.png"]).code, 2);
    assert!(scan(&["--output", "my-up.png", "--force"]).err.contains("is the input too"));

    fs::write(folder.path().join("my-left.png"), "not a picture").unwrap();
    let damaged = scan(&[]);
    assert!(damaged.code == 1 && damaged.out.starts_with("error: my-left.png: "), "{}", damaged.out);
    assert_eq!([run(&["scan", "a.jpg", "b.jpg"]).code, run(&["scan", "absent.json"]).code], [2, 4]);
}

#[test]
fn the_api_reads_faces_and_then_the_cube() {
    let server = Server::start(&[]);
    let face = |face: usize| server.ask("face", json!({"photo": data_url(&photo(&STICKERS[9 * face..]))}));
    let faces = [2, 0, 5, 1, 3, 4].map(|index| face(index)["readings"].clone());
    assert_eq!(server.ask("scan", json!({"readings": faces, "any_order": true}))["cube"], STICKERS);

    assert_eq!(server.post("face", json!({"photo": "?"})).refusal(), (400, "bad-request".into()));
    assert_eq!(server.post("face", json!({"photo": "AAAA"})).refusal(), (422, "unreadable-cube".into()));
    assert_eq!(server.post("scan", json!({"readings": []})).refusal(), (422, "unreadable-cube".into()));
}
