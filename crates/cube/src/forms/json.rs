//! States in JSON: the KPattern of cubing.js, Kociemba's cubies, and objects that hold a cube as text.
//!
//! In the first two, slots are fixed in space and the centres move under rotations and slice turns.

use itertools::Itertools;
use serde_json::Value;

use super::reid::{self, CORNERS, EDGES};
use crate::Face::{B, D, F, L, R, U};
use crate::{Corner, Edge, Face, Form, Malformed, Pieces, Stickers};

const KPATTERN_CENTRES: [Face; 6] = [U, L, F, R, B, D];

/// What a JSON object holds.
pub(crate) enum Held {
    State(Form, Stickers),
    Text(String),
}

/// `None` unless `text` is an object with one of the keys that we know.
pub(crate) fn read(text: &str) -> Option<Result<Held, Malformed>> {
    let keys = ["\"EDGES\"", "\"CORNERS\"", "\"cp\"", "\"ep\"", "\"cube\"", "\"scramble\""];
    (text.trim_start().starts_with('{') && keys.iter().any(|key| text.contains(key))).then(|| {
        let value: Value = serde_json::from_str(text).map_err(|error| Malformed::Json(error.to_string()))?;
        let value = value.get("patternData").unwrap_or(&value);
        if let Some(text) = ["cube", "scramble"].iter().find_map(|key| value[key].as_str()) {
            Ok(Held::Text(text.to_owned()))
        } else if value.get("cp").or(value.get("ep")).is_some() {
            Ok(Held::State(Form::Cubies, cubies(value)?))
        } else {
            Ok(Held::State(Form::KPattern, kpattern(value)?))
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

fn kpattern(value: &Value) -> Result<Stickers, Malformed> {
    let mut stickers = Stickers::SOLVED;
    for (orbit, names) in [("EDGES", &EDGES[..]), ("CORNERS", &CORNERS[..])] {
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

fn cubies(value: &Value) -> Result<Stickers, Malformed> {
    let (corners, twists) = (numbers(value, &["cp"], 8, 8)?, numbers(value, &["co"], 8, 3)?);
    let (edges, flips) = (numbers(value, &["ep"], 12, 12)?, numbers(value, &["eo"], 12, 2)?);
    let mut stickers = Stickers::from(&Pieces {
        corners: Corner::ALL.map(|slot| Corner::ALL[corners[slot.index()]]),
        twists: Corner::ALL.map(|slot| twists[slot.index()] as u8),
        edges: Edge::ALL.map(|slot| Edge::ALL[edges[slot.index()]]),
        flips: Edge::ALL.map(|slot| flips[slot.index()] as u8),
    });
    put_centres(&mut stickers, Face::ALL, value, &["center"])?;
    Ok(stickers)
}

pub(super) fn write_kpattern(stickers: &Stickers) -> String {
    let orbit = |names: &[&str]| {
        let identify = |slot: &&str| {
            let word = reid::word(stickers, slot);
            let found = names.iter().enumerate().find_map(|(piece, name)| Some((piece, name.repeat(2).find(&word)?)));
            found.expect("a cube's pieces are real")
        };
        let (pieces, turns): (Vec<usize>, Vec<usize>) = names.iter().map(identify).unzip();
        format!(r#"{{"pieces":[{}],"orientation":[{}]}}"#, pieces.iter().join(","), turns.iter().join(","))
    };
    let centres = r#"{"pieces":[0,1,2,3,4,5],"orientation":[0,0,0,0,0,0],"orientationMod":[1,1,1,1,1,1]}"#;
    format!(r#"{{"EDGES":{},"CORNERS":{},"CENTERS":{centres}}}"#, orbit(&EDGES), orbit(&CORNERS))
}

pub(super) fn write_cubies(pieces: &Pieces) -> String {
    format!(
        r#"{{"center":[0,1,2,3,4,5],"cp":[{}],"co":[{}],"ep":[{}],"eo":[{}]}}"#,
        pieces.corners.iter().map(|corner| corner.index()).join(","),
        pieces.twists.iter().join(","),
        pieces.edges.iter().map(|edge| edge.index()).join(","),
        pieces.flips.iter().join(","),
    )
}
