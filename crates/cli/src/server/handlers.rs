//! What each route does. These run on a job's thread, so they may take their time.

use std::ops::ControlFlow;

use quarterturn::compare::{Entrant, Sample};
use quarterturn::record::{self, Problem, Record, Solved, Unsolved};
use quarterturn::{
    Algorithm, Colour, Drawing, Format, Layout, Method, Painting, Palette, PictureFormat, Playback, Scrambles, Size,
    Stop, View,
};
use serde_json::{Value, json};

use super::assets;
use super::jobs::Call;
use super::lists::{self, MAX_LISTED};
use super::reply::{Outcome, Refusal, Reply};
use super::request::required;

/// A comparison has at most this many cubes.
const MAX_COMPARED: usize = 10_000;

pub fn solve(&Call { request, engine, steady, .. }: &Call) -> Outcome {
    let (mut options, with_playback) = (request.options.clone().unwrap_or_default(), request.flag("playback")?);
    let reading = request.reading()?;
    let is_limited = lists::limit(&mut options, reading.size);
    let mut solution =
        engine.solve(&reading, &options).map_err(|error| match Unsolved::new(&reading, &options, &error) {
            Some(unsolved) => {
                let mut object = unsolved.to_json();
                object.insert("error".into(), Problem::from(&error).to_json());
                Refusal::unanswerable(object)
            }
            None => error.into(),
        })?;
    if is_limited && solution.solutions.len() == MAX_LISTED.get() {
        solution.stopped = Some(Stop::LimitReached);
    }
    let mut object = Solved::new(&reading, &options, &solution).with_notes().to_json();
    if with_playback {
        let playback = Playback::of_solution(&reading, &solution, options.grips);
        let mut fields = record::playback(&playback);
        fields["twizzle"] = steady.twizzle_link(&reading, &playback.moves())?.into();
        object.insert("playback".into(), fields);
    }
    Ok(Reply::Json(object))
}

pub fn check(Call { request, .. }: &Call) -> Outcome {
    Ok(Reply::Json(record::inspection(&request.row()?.reading, request.flag("explain")?)))
}

pub fn fill(Call { request, .. }: &Call) -> Outcome {
    request.get("layout", "URFDLB", |name| {
        name.as_str()?.parse().ok().filter(|given: &Layout| *given == Layout::URFDLB)
    })?;
    let sticker = |symbol| if symbol == '?' { Some(None) } else { Colour::from_symbol(symbol).map(Some) };
    let paint = |text: &Value| {
        let stickers = text.as_str()?.chars().filter(|symbol| !symbol.is_whitespace()).map(sticker);
        Painting::of_stickers(&stickers.collect::<Option<Vec<_>>>()?)
    };
    let painting = required("cube", request.get("cube", "24 or 54 of the letters WRGYOB and ?", paint)?)?;
    Ok(Reply::of(record::filling(&painting)))
}

pub fn scramble(Call { request, engine, .. }: &Call) -> Outcome {
    let mut asked = Scrambles::new(1, request.parsed("seed")?.unwrap_or_else(Scrambles::fresh_seed));
    asked.size = request.parsed("size")?.unwrap_or_default();
    for name in Scrambles::OPTIONS {
        let text = request.text(&name.replace('-', "_"))?;
        text.map_or(Ok(()), |text| asked.options.set(name, text)).map_err(Refusal::bad_request)?;
    }
    let mut object = Default::default();
    engine.scramble(&asked, |scramble| {
        let colours = Painting::of_cube(asked.size, scramble.state.cube(), &Palette::STANDARD);
        object = scramble.to_json();
        object.insert("colours".into(), colours.to_string().into());
        ControlFlow::Continue(())
    })?;
    Ok(Reply::Json(object))
}

pub fn apply(Call { request, engine, .. }: &Call) -> Outcome {
    let reading = request.reading()?;
    let moves: Algorithm = required("moves", request.moves(&reading)?)?;
    let (twizzle, after) = (engine.twizzle_link(&reading, &moves)?, reading.after(&moves));
    Ok(Reply::of(json!({
        "cube": after.state().to_string(),
        "colours": Painting::from(&after).to_string(),
        "solved": after.state().is_solved(),
        "turns": record::turns(&moves, after.size),
        "twizzle": twizzle,
    })))
}

pub fn convert(Call { request, .. }: &Call) -> Outcome {
    let (format, reading) = (required("as", request.choice("as", &Format::ALL, Format::name)?)?, request.reading()?);
    let text = reading.state().write(format, &reading.palette).map_err(Refusal::bad_request)?;
    Ok(Reply::of(json!({"cube": reading.state().to_string(), "text": text})))
}

pub fn picture(Call { request, engine, .. }: &Call) -> Outcome {
    let format = required("format", request.choice("format", &PictureFormat::ALL, PictureFormat::name)?)?;
    let (mut drawing, reading) = (Drawing::new(format), request.reading()?);
    drawing.view = request.choice("view", &View::ALL, View::name)?.unwrap_or_default();
    drawing.letters = request.flag("letters")?;
    (drawing.moves, drawing.options) = (request.moves(&reading)?, request.options.clone());
    drawing.options.iter_mut().for_each(|options| _ = lists::limit(options, reading.size));
    let media_type = assets::media_type(format.name()).expect("every format has one");
    Ok(Reply::File(media_type, engine.draw(&reading, &drawing)?.into()))
}

pub fn compare(Call { request, engine, .. }: &Call) -> Outcome {
    let joined = |names: &Value| match names {
        Value::Array(names) => names.iter().map(Value::as_str).collect::<Option<Vec<_>>>().map(|names| names.join(",")),
        names => names.as_str().map(String::from),
    };
    let shared = request.options.clone().unwrap_or_default();
    if shared.method != Method::default() {
        return Err(Refusal::bad_request("name the methods to compare in `methods`"));
    }
    let methods = request.get("methods", "a list of names", joined)?;
    let count = request.parsed("count")?.unwrap_or(Sample::DEFAULT_COUNT);
    if count > MAX_COMPARED {
        return Err(Refusal::bad_request(format!("`count` may be {MAX_COMPARED} at most")));
    }
    let (size, seed) = (request.parsed("size")?.unwrap_or_default(), request.parsed("seed")?);
    let entrants = Entrant::list(methods.as_deref().unwrap_or(Entrant::defaults(&shared, size)), &shared);
    let sample = Sample::seeded(size, count, seed.unwrap_or(Sample::DEFAULT_SEED), request.parsed("length")?);
    let (sample, mut entrants) = (sample.map_err(Refusal::bad_request)?, entrants.map_err(Refusal::bad_request)?);
    entrants.iter_mut().for_each(|entrant| _ = lists::limit(entrant.options_mut(), size));
    let comparison = engine.compare(&sample, &entrants)?;
    Ok(Reply::Json(comparison.to_json()))
}

pub fn methods(call: &Call) -> Outcome {
    let describe = |&method: &Method| {
        let (kind, about) = match method {
            Method::TwoPhase => ("short", "A short solution at once.".into()),
            Method::Optimal => ("shortest", "A solution that is proven to be the shortest.".into()),
            Method::Human(method) => ("human", method.summary()),
            _ => ("textbook", "A classic search, for study.".into()),
        };
        let metrics: Vec<_> = method.metrics().iter().map(|metric| metric.name()).collect();
        let sizes: Vec<_> = Size::ALL.iter().filter(|&&size| method.takes(size)).map(|size| size.layers()).collect();
        json!({"name": method.name(), "kind": kind, "about": about, "metrics": metrics, "sizes": sizes})
    };
    let methods: Value = Method::ALL.iter().map(describe).collect();
    let limits = json!({"seconds": call.max_time.as_secs_f64(), "compare_count": MAX_COMPARED});
    Ok(Reply::of(json!({"methods": methods, "limits": limits})))
}

pub fn openapi(_: &Call) -> Outcome {
    Ok(Reply::of(super::openapi::document()))
}
