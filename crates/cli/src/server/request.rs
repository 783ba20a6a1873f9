//! The fields of a request. A route takes those that it lists, and no others.

use std::fmt::Display;
use std::str::FromStr;

use hyper::Method;
use quarterturn::named::{self, NamedError};
use quarterturn::record::{Problem, inspection};
use quarterturn::rows::Row;
use quarterturn::scan::text_of;
use quarterturn::{Algorithm, Hints, Options, Parentheses, Playback, Reading};
use serde_json::Value;
use tokio::sync::OwnedSemaphorePermit;

use super::body::Body;
use super::reply::{Object, Refusal};
use super::routes::Route;

pub struct Request {
    /// The route's own fields, without any that are `null`.
    fields: Object,
    /// The options of a solve, if any were given.
    pub options: Option<Options>,
    /// Held until the last job on this request has ended.
    _place: Option<OwnedSemaphorePermit>,
}

impl Request {
    pub fn read(route: &Route, Body { bytes, place }: Body) -> Result<Request, Refusal> {
        let mut request = Request { fields: Object::new(), options: None, _place: place };
        let text = text_of(&bytes);
        if text.trim_ascii().is_empty() || route.method() == Method::GET {
            return Ok(request);
        }
        let given: Object = serde_json::from_str(&text)
            .map_err(|error| Refusal::bad_request(format!("the body must be a JSON object: {error}")))?;
        for (name, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
            if route.fields().any(|field| field.name == name) {
                request.fields.insert(name, value);
                continue;
            }
            match route.takes_options.then(|| request.options.get_or_insert_default().set_json(&name, &value)) {
                Some(Ok(())) => {}
                None | Some(Err(NamedError::Unknown(_))) => {
                    let (name, known) = (String::from_iter(name.chars().take(40)), route.names().join(", "));
                    return Err(Refusal::bad_request(format!("there is no field `{name}`; the fields are {known}")));
                }
                Some(Err(error)) => return Err(Refusal::bad_request(error)),
            }
        }
        Ok(request)
    }

    /// The field's value as `convert` makes it, or a refusal that says what it `must` be.
    pub fn get<'a, T>(
        &'a self,
        name: &str,
        must: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let wrong = || Refusal::bad_request(format!("`{name}` must be {must}"));
        self.fields.get(name).map(|value| convert(value).ok_or_else(wrong)).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<bool, Refusal> {
        Ok(self.get(name, "true or false", Value::as_bool)?.unwrap_or_default())
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>, Refusal> {
        self.get(name, "a string", Value::as_str)
    }

    /// The one of `all` that the field names.
    pub fn choice<T: Copy>(&self, name: &str, all: &[T], name_of: fn(T) -> &'static str) -> Result<Option<T>, Refusal> {
        let chosen = self.text(name)?.map(|given| named::choose(given, all, name_of)).transpose();
        chosen.map_err(|reason| invalid(name, reason))
    }

    /// A string or a number, read as the command line would read it.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let parse = |value: &Value| value.as_str().map_or_else(|| value.to_string().parse(), str::parse);
        let parsed = self.fields.get(name).map(parse).transpose();
        parsed.map_err(|error| invalid(name, error))
    }

    /// The text of `cube`, and what reading it gave.
    pub fn row(&self) -> Result<Row, Refusal> {
        let hints =
            Hints { layout: self.parsed("layout")?, size: self.parsed("size")?, centres: self.parsed("centres")? };
        Ok(Row::pasted(required("cube", self.text("cube")?)?.to_owned(), hints))
    }

    /// The `cube`, which must be solvable.
    pub fn reading(&self) -> Result<Reading, Refusal> {
        match self.row()?.reading {
            Ok(reading) => Ok(reading),
            refused => Err(Refusal::unanswerable(inspection(&refused, false))),
        }
    }

    /// The `moves`, to be made on this cube.
    pub fn moves(&self, reading: &Reading) -> Result<Option<Algorithm>, Refusal> {
        let Some(text) = self.text("moves")? else { return Ok(None) };
        match reading.read_moves(text, Parentheses::Group) {
            Ok((moves, _)) if moves.len() <= Playback::MAX_TURNS => Ok(Some(moves)),
            Ok(_) => Err(Refusal::too_large(format!("`moves` may have {} turns at most", Playback::MAX_TURNS))),
            Err(error) => Err(Refusal::problem(Problem::from(&error))),
        }
    }
}

fn invalid(name: &str, reason: impl Display) -> Refusal {
    Refusal::bad_request(format!("invalid value for {name}: {reason}"))
}

pub fn required<T>(name: &str, value: Option<T>) -> Result<T, Refusal> {
    value.ok_or_else(|| Refusal::bad_request(format!("the field `{name}` is missing")))
}
