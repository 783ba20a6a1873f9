//! States in JSON: the KPattern of cubing.js, Kociemba's cubies, and objects that hold a cube as text.
//!
//! In the first two, slots are fixed in space and the centres move under rotations and slice turns. With
//! corners alone they are a 2×2×2.

use serde_json::{Value, json};

use super::reid::{self, CORNERS, EDGES};
use crate::Face::{B, D, F, L, R, U};
use crate::{Centres, Corner, Edge, Face, Form, Malformed, Pieces, ReadError, Size, State, Stickers, Symmetry};

const KPATTERN_CENTRES: [Face; 6] = [U, L, F, R, B, D];

/// What a JSON object holds.
pub(crate) enum Held {
    State(Form, Size, Stickers),
    Text(String),
}

/// What an object says about the turns of its centres.
pub(crate) struct Turns {
    pub centres: Centres,
    /// Whether it says that they matter. All noughts may only mean that nobody kept track.
    pub meant: bool,
}

/// `None` unless `text` is an object with one of the keys that we know.
pub(crate) fn read(text: &str) -> Option<Result<(Held, Option<Turns>), ReadError>> {
    let keys = ["\"EDGES\"", "\"CORNERS\"", "\"cp\"", "\"ep\"", "\"cube\"", "\"scramble\""];
    (text.trim_start().starts_with('{') && keys.iter().any(|key| text.contains(key))).then(|| {
        let value: Value = serde_json::from_str(text).map_err(|error| Malformed::Json(error.to_string()))?;
        let value = value.get("patternData").unwrap_or(&value);
        let size_with = |middle: &[&str]| match middle.iter().any(|key| value.get(key).is_some()) {
            true => Size::Three,
            false => Size::Two,
        };
        let centres = value["centres"].as_str().and_then(Centres::from_field);
        let turns = centres.map(|centres| Turns { centres, meant: true });
        if let Some(text) = ["cube", "scramble"].iter().find_map(|key| value[key].as_str()) {
            Ok((Held::Text(text.to_owned()), turns))
        } else if value.get("cp").or(value.get("ep")).is_some() {
            let size = size_with(&["ep", "eo", "center"]);
            Ok((Held::State(Form::Cubies, size, cubies(value, size)?), turns))
        } else {
            let size = size_with(&["EDGES", "CENTERS"]);
            let stickers = kpattern(value, size)?;
            Ok((Held::State(Form::KPattern, size, stickers), kpattern_turns(value, &stickers)?))
        }
    })
}

/// The `count` numbers under `below` that stand at `path`.
fn numbers(value: &Value, path: &[&str], count: usize, below: usize) -> Result<Vec<usize>, Malformed> {
    let number = |item: &Value| usize::try_from(item.as_u64()?).ok().filter(|&number| number < below);
    let list = path.iter().fold(value, |value, key| &value[key]).as_array().filter(|list| list.len() == count);
    list.and_then(|list| list.iter().map(number).collect()).ok_or_else(|| Malformed::JsonList {
        key: path.join("."),
        count,
        below,
    })
}

fn put_centres(stickers: &mut Stickers, order: [Face; 6], value: &Value, path: &[&str]) -> Result<(), Malformed> {
    if value.get(path[0]).is_some() {
        order.iter().zip(numbers(value, path, 6, 6)?).for_each(|(face, piece)| stickers[face.centre()] = order[piece]);
    }
    Ok(())
}

fn kpattern(value: &Value, size: Size) -> Result<Stickers, Malformed> {
    let mut stickers = Stickers::SOLVED;
    let edges = size.has_middle().then_some(("EDGES", &EDGES[..]));
    for (orbit, names) in edges.into_iter().chain([("CORNERS", &CORNERS[..])]) {
        let pieces = numbers(value, &[orbit, "pieces"], names.len(), names.len())?;
        let turns = numbers(value, &[orbit, "orientation"], names.len(), names[0].len())?;
        for (slot, (piece, turned)) in names.iter().zip(pieces.into_iter().zip(turns)) {
            let mut faces = reid::faces(names[piece]);
            faces.rotate_left(turned);
            reid::facelets(slot).into_iter().zip(faces).for_each(|(facelet, face)| stickers[facelet] = face);
        }
    }
    put_centres(&mut stickers, KPATTERN_CENTRES, value, &["CENTERS", "pieces"])?;
    Ok(stickers)
}

/// A KPattern counts a centre's orientation from the top of its face in the net, so it changes with the grip too.
fn kpattern_turns(value: &Value, stickers: &Stickers) -> Result<Option<Turns>, Malformed> {
    let listed =
        |key, below| value["CENTERS"].get(key).map(|_| numbers(value, &["CENTERS", key], 6, below)).transpose();
    let moduli = listed("orientationMod", 5)?;
    let is_plain = |index: usize| moduli.as_ref().is_some_and(|moduli| moduli[index] == 1);
    let is_grip = |grip: &Symmetry| Face::ALL.iter().all(|&place| grip.face(stickers[place.centre()]) == place);
    let grip = Symmetry::rotations().find(is_grip).filter(|_| !(0..6).all(is_plain));
    let Some(grip) = grip else { return Ok(None) };
    let Some(orientations) = listed("orientation", 4)? else { return Ok(None) };
    let mut quarters = [None; 6];
    for (index, place) in KPATTERN_CENTRES.into_iter().enumerate().filter(|&(index, _)| !is_plain(index)) {
        let top = grip.facelet(stickers[place.centre()].facelet(1));
        let by_grip =
            [1, 5, 7, 3].iter().position(|&side| place.facelet(side) == top).expect("it is beside the centre");
        quarters[place.index()] = Some(orientations[index] as i32 - by_grip as i32);
    }
    let meant = moduli.is_some() || orientations.iter().any(|&orientation| orientation != 0);
    Ok(Some(Turns { centres: Centres::new(quarters), meant }))
}

fn cubies(value: &Value, size: Size) -> Result<Stickers, Malformed> {
    let (corners, twists) = (numbers(value, &["cp"], 8, 8)?, numbers(value, &["co"], 8, 3)?);
    let mut pieces = Pieces {
        corners: Corner::ALL.map(|slot| Corner::ALL[corners[slot.index()]]),
        twists: Corner::ALL.map(|slot| twists[slot.index()] as u8),
        ..Pieces::SOLVED
    };
    if size.has_middle() {
        let (edges, flips) = (numbers(value, &["ep"], 12, 12)?, numbers(value, &["eo"], 12, 2)?);
        pieces.edges = Edge::ALL.map(|slot| Edge::ALL[edges[slot.index()]]);
        pieces.flips = Edge::ALL.map(|slot| flips[slot.index()] as u8);
    }
    let mut stickers = Stickers::from(&pieces);
    put_centres(&mut stickers, Face::ALL, value, &["center"])?;
    Ok(stickers)
}

pub(super) fn write_kpattern(state: &State) -> String {
    let stickers = state.cube.stickers();
    let orbit = |names: &[&str]| {
        let identify = |slot: &&str| {
            let word = reid::word(&stickers, slot);
            let found = names.iter().enumerate().find_map(|(piece, name)| Some((piece, name.repeat(2).find(&word)?)));
            found.expect("a cube's pieces are real")
        };
        let (pieces, turns): (Vec<usize>, Vec<usize>) = names.iter().map(identify).unzip();
        json!({"pieces": pieces, "orientation": turns})
    };
    if !state.size.has_middle() {
        return json!({"CORNERS": orbit(&CORNERS)}).to_string();
    }
    let quarters = KPATTERN_CENTRES.map(|face| state.centres?.quarters(face));
    let centres = json!({
        "pieces": [0, 1, 2, 3, 4, 5],
        "orientation": quarters.map(Option::unwrap_or_default),
        "orientationMod": quarters.map(|quarters| u8::from(quarters.is_none())),
    });
    json!({"EDGES": orbit(&EDGES), "CORNERS": orbit(&CORNERS), "CENTERS": centres}).to_string()
}

pub(super) fn write_cubies(state: &State) -> String {
    let pieces = state.cube.pieces();
    let (cp, co) = (pieces.corners.map(Corner::index), pieces.twists);
    let (ep, eo) = (pieces.edges.map(Edge::index), pieces.flips);
    let mut object = match state.size.has_middle() {
        true => json!({"center": [0, 1, 2, 3, 4, 5], "cp": cp, "co": co, "ep": ep, "eo": eo}),
        false => json!({"cp": cp, "co": co}),
    };
    if let Some(centres) = state.centres {
        object["centres"] = centres.to_string().into();
    }
    object.to_string()
}
