//! Files of readings and of boxes.

use quarterturn_cube::{Face, Facelet, Layout};
use quarterturn_vision::scan::{Boxes, Readings, ScanError, limits};
use serde_json::{Map, Value, json};

use crate::{scrambled, sensor};

fn triples() -> Vec<Value> {
    (0..54).map(|place| if place == 13 { Value::Null } else { json!([place, 2.5, 300]) }).collect()
}

#[test]
fn every_form_gives_the_same_readings() {
    let (list, numbers) = (triples(), Layout::ULFRBD.facelets());
    let expected = Readings::new(std::array::from_fn(|place| (place != 13).then_some([place as f32, 2.5, 300.0])));
    let numbered = (1..=54).rev().map(|number| (number.to_string(), list[numbers[number - 1].index()].clone()));
    let numbered: Map<_, _> = numbered.filter(|(_, reading)| !reading.is_null()).collect();
    let faces: Vec<_> = list.chunks(9).collect();
    let named: Map<_, _> = Face::ALL.iter().rev().map(|face| (face.to_string(), json!(faces[face.index()]))).collect();
    for form in [json!(list), json!(faces), json!(numbered), json!(named)] {
        assert_eq!(format!("\u{feff}{form:#}\r\n").parse(), expected);
    }
}

/// The text of a sensor's readings, with a line for each from its place and colour, and what they are.
fn lines(seed: u64, line: impl Fn(usize, [f32; 3]) -> String) -> (Vec<String>, Readings) {
    let (subject, mut random) = scrambled(seed);
    let readings = sensor::readings(&subject, &subject.cube.stickers(), 3, &mut random);
    let lines = readings.iter().enumerate().map(|(place, reading)| line(place, reading.unwrap()));
    (lines.collect(), Readings::new(readings).unwrap())
}

fn face(place: usize) -> Face {
    Facelet::ALL[place].face()
}

type Line = fn(usize, [f32; 3]) -> String;

#[test]
fn tables_and_objects_give_the_same_readings() {
    let forms: [(&str, Line); 17] = [
        ("", |_, [r, g, b]| format!("{r},{g},{b}")),
        ("", |_, [r, g, b]| format!("{r}, {g}, {b},")),
        ("", |_, [r, g, b]| format!("({r}, {g}, {b})")),
        ("", |place, [r, g, b]| format!("  {r} {g}  {b}{}", if place % 9 == 8 { "\n" } else { "" })),
        ("# red, green and blue; from the rig", |_, [r, g, b]| format!("{r},{g},{b}")),
        ("", |_, [r, g, b]| format!("{r},{g},{b},{}", r + g + b)),
        ("", |_, [r, g, b]| format!("{}\t{r}\t{g}\t{b}", r + g + b)),
        ("", |place, [r, g, b]| format!("{place},{r},{g},{b}")),
        ("", |place, [r, g, b]| format!("{},{},{r},{g},{b},{}", place / 9, place % 9, r + g + b)),
        ("\u{feff}R,G,B", |_, [r, g, b]| format!("{r},{g},{b}")),
        ("# b,g,r", |_, [r, g, b]| format!("{b},{g},{r}")),
        (r#""time","Clear","Blue (raw)","green_raw","Red""#, |_, [r, g, b]| format!(r#"12:00,7,"{b}",{g},{r}"#)),
        ("red;green;blue", |_, [r, g, b]| format!("{r};{g};{b}").replace('.', ",")),
        ("", |_, [r, g, b]| format!("[{r}, {g}, {b}, {}]", r + g + b)),
        ("", |_, [r, g, b]| format!(r#"{{"r": {r}, "g": {g}, "b": {b}}}"#)),
        ("[", |at, [r, g, b]| {
            format!(r#"{{"Blue":{b},"c":1,"Green":{g},"Red":{r}}}{}"#, if at < 53 { ',' } else { ']' })
        }),
        ("[", |at, [r, g, b]| format!("[{r}, {g}, {b}, 65535]{}", if at < 53 { ',' } else { ']' })),
    ];
    for (seed, (header, line)) in (0..20).flat_map(|seed| forms.map(|form| (seed, form))) {
        let (lines, expected) = lines(seed, line);
        assert_eq!(format!("{header}\r\n{}\r\n", lines.join("\r\n")).parse(), Ok(expected), "{seed}: {}", lines[0]);
    }
}

#[test]
fn labelled_readings_may_be_in_any_order() {
    let forms: [(&str, Line); 5] = [
        ("", |place, [r, g, b]| format!("{}{},{r},{g},{b}", face(place), place % 9 + 1)),
        ("sticker,r,g,b", |place, [r, g, b]| format!("{place},{r},{g},{b}")),
        ("Face,Index,R,G,B", |place, [r, g, b]| format!("{},{},{r},{g},{b}", face(place).name(), place % 9)),
        ("col,row,face,r,g,b", |at, [r, g, b]| format!("{},{},{},{r},{g},{b}", at % 3, at % 9 / 3, face(at))),
        ("", |at, [r, g, b]| format!(r#"{{"id": "{}{}", "r": {r}, "g": {g}, "b": {b}}}"#, face(at), at % 9)),
    ];
    for (header, line) in forms {
        let (mut lines, expected) = lines(0, line);
        lines.reverse();
        assert_eq!(format!("{header}\n{}", lines.join("\n")).parse(), Ok(expected), "{}", lines[0]);
    }
}

#[test]
fn a_table_may_lack_a_reading() {
    let expected = Readings::new(std::array::from_fn(|place| (place != 4).then_some([1.0, 2.0, 3.0])));
    for (header, missing) in itertools::iproduct!(["", "r,g,b\n"], [",,", "null", "NaN,NaN,NaN"]) {
        assert_eq!(format!("{header}{}{missing}\n{}", "1,2,3\n".repeat(4), "1,2,3\n".repeat(49)).parse(), expected);
    }
}

#[test]
fn the_first_line_of_json_or_a_counted_line_may_be_missing() {
    let mut readings = [Some([1.0, 2.0, 3.0]); 54];
    readings[0] = None;
    assert_eq!(format!("null\n{}", "[1, 2, 3]\n".repeat(53)).parse(), Readings::new(readings));
    for missing in ["1,,,", "1,NaN,NaN,NaN"] {
        let rest: String = (2..=54).map(|count| format!("{count},1,2,3\n")).collect();
        assert_eq!(format!("{missing}\n{rest}").parse(), Readings::new(readings), "{missing}");
    }
}

#[test]
fn a_label_that_is_given_twice_is_named() {
    let text: String =
        itertools::iproduct!("URFDLB".chars(), 1..=9).map(|(face, n)| format!("{face}{n},1,2,3\n")).collect();
    assert_eq!(text.replace("U9", "U1").parse::<Readings>(), Err(ScanError::SameSticker(1, 9)));
}

#[test]
fn a_table_that_is_unclear_says_why() {
    let error = |header: &str, line: Line| {
        format!("{header}\n{}", lines(0, line).0.join("\n")).parse::<Readings>().unwrap_err()
    };
    let plain: Line = |_, [r, g, b]| format!("{r},{g},{b}");
    assert_eq!(error("", |_, [r, g, b]| format!("{r},{g},{b},{}", b / 2.0)), ScanError::Channels(4));
    assert_eq!(error("", |_, [r, g, b]| format!("{r},{g},{b},{r},{g},{b}")), ScanError::Channels(6));
    assert_eq!(error("h,s,v", plain), ScanError::Unnamed { channel: "red" });
    assert_eq!(error("r,red,g,b", plain), ScanError::NamedTwice { channel: "red", names: ["r".into(), "red".into()] });
    assert_eq!(error("1,2,3", plain), ScanError::ReadingCount(55));
    assert_eq!(error("", |_, [r, g, b]| format!("U,{r},{g},{b}")), ScanError::FaceCount { face: Face::U, found: 54 });
    for (header, bad) in itertools::iproduct!(["", "r,g,b"], ["1,2", "1,,3", "1,2,x", "1,-2,3", "1,2,3,4", "oops"]) {
        let mut lines = lines(0, plain).0;
        lines[6] = bad.into();
        assert_eq!(format!("{header}\n{}", lines.join("\n")).parse::<Readings>(), Err(ScanError::Line(8)), "{bad}");
    }
}

#[test]
fn bad_readings_are_named() {
    let with = |reading: Value| {
        let mut list = triples();
        list[6] = reading;
        Readings::from_json(&json!(list))
    };
    for reading in [json!([1, 2]), json!([1, 2, 3, 4]), json!([1, -2, 3]), json!("red"), json!([1e300, 0, 0])] {
        assert_eq!(with(reading), Err(ScanError::Reading(7)));
    }
    assert_eq!(Readings::from_json(&json!(triples()[1..])), Err(ScanError::ReadingCount(53)));
    assert_eq!(r#"{"55": [1, 2, 3]}"#.parse::<Readings>(), Err(ScanError::NotReadings));
    assert!(matches!("[".repeat(100_000).parse::<Readings>(), Err(ScanError::Json(_))));
    assert_eq!(" ".repeat(limits::MAX_JSON_BYTES + 1).parse::<Readings>(), Err(ScanError::TooLong));
}

#[test]
fn bad_boxes_are_named() {
    let mut boxes = vec![json!([0, 0, 10, 10]); 9];
    assert_eq!(Boxes::from_json(&json!(boxes)).unwrap().photos(), 6);
    assert_eq!(Boxes::from_json(&json!(boxes[1..])), Err(ScanError::NotBoxes));
    for bad in [json!([0, 0, 0, 10]), json!([-1, 0, 5, 5]), json!([0, 0, 5]), json!([0, 0, 5, 5, 1])] {
        boxes[4] = bad;
        assert_eq!(Boxes::from_json(&json!(boxes)), Err(ScanError::Box(5)));
    }
}
