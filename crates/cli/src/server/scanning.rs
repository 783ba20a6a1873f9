//! The routes that read a cube. A photo is decoded in memory, and nothing of it outlasts the request.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quarterturn::Colour;
use quarterturn::record::{Problem, Record, inspection};
use quarterturn::rows::RowError;
use quarterturn::scan::{Doubt, Photo, Readings, ScanOptions};
use serde_json::json;

use super::jobs::Call;
use super::reply::{Outcome, Refusal, Reply};
use super::request::required;

/// Several photos may be decoded at once, so the limit is lower than the command's. It admits a phone's usual photo.
const MAX_PIXELS: u64 = 13_000_000;

pub fn scan(Call { request, .. }: &Call) -> Outcome {
    let colour = |name| request.choice(name, &Colour::ALL, Colour::name);
    let options = ScanOptions { up: colour("up")?, front: colour("front")? };
    let scan = if request.flag("any_order")? { Readings::scan_in_any_order } else { Readings::scan };
    let readings = Readings::from_json(required("readings", request.get("readings", "given", Some)?)?);
    let scan = readings.and_then(|readings| scan(&readings, &options));
    let scan = scan.map_err(|error| Refusal::problem(Problem::from(&error)))?;
    let mut object = scan.to_json();
    if let Err(doubt) = &scan.verdict {
        let mut error = match doubt {
            // With the faults, suspects and repairs in colours that `check` gives.
            Doubt::Misassembled { error, .. } => {
                inspection(&Err(RowError::Cube(error.clone())), false)["error"].clone()
            }
            _ => Problem::from(doubt).to_json(),
        };
        error["message"] = doubt.to_string().into();
        object.insert("error".into(), error);
    }
    Ok(Reply::Json(object))
}

pub fn face(Call { request, .. }: &Call) -> Outcome {
    let decode = |text: &serde_json::Value| BASE64_STANDARD.decode(text.as_str()?.rsplit(',').next()?).ok();
    let bytes = required("photo", request.get("photo", "a file in base64", decode)?)?;
    let photo = Photo::decode_within(&bytes, MAX_PIXELS);
    let photo = photo.map_err(|problem| Refusal::problem(Problem::new(problem.code(), problem)))?;
    Ok(Reply::of(photo.find_face().map_or(json!({"found": false}), |face| {
        let readings = face.colours.map(|colour| colour.map(|value| value.round() as u8));
        json!({"found": true, "clear": face.clear, "corners": face.corners, "readings": readings})
    })))
}
