//! A call's keywords. Those of a solve come from the library's table of options, so a new one needs no code here.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use bytesize::ByteSize;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyString, PyTuple};
use quarterturn::named::{self, NamedOption, OPTIONS, OptionFileError, Takes};
use quarterturn::{Engine, Hints, Layout, Options, Target};
use serde_json::Value;

use crate::objects::{cube_error, file_error, interned, option_error};
use crate::watch::Watch;
use crate::{engines, given};

#[derive(Default)]
pub struct Request {
    pub options: Options,
    pub hints: Hints,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    progress: Option<Py<PyAny>>,
}

/// The keywords that say how to read a cube.
pub const READING: &[&str] = &["layout", "size", "centres"];
/// The keywords that say what a call may use.
pub const RESOURCES: &[&str] = &["threads", "memory", "progress"];

impl Request {
    pub fn new(keywords: &Bound<PyDict>) -> PyResult<Request> {
        let mut request = Request::default();
        keywords.iter().try_for_each(|(name, value)| request.set(name.extract()?, &value))?;
        if let Some(target) = keywords.get_item(interned(keywords.py(), "to"))?.filter(|target| !target.is_none()) {
            request.options.to = Some(read_target(&target, request.hints.layout)?);
        }
        request.options.validate().map_err(|error| option_error(keywords.py(), error))?;
        Ok(request)
    }

    /// For a function that takes only the `allowed` keywords.
    pub fn limited(keywords: &Bound<PyDict>, allowed: &[&str]) -> PyResult<Request> {
        match keywords.keys().iter().find(|name| !name.extract().is_ok_and(|name| allowed.contains(&name))) {
            Some(name) => Err(PyTypeError::new_err(format!("unexpected keyword `{name}`"))),
            None => Request::new(keywords),
        }
    }

    /// Runs `work` on the process's tables, as [`Watch::run`] does.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Engine, &Watch) -> T + Send) -> PyResult<T> {
        let progress = self.progress.as_ref().map(|progress| progress.clone_ref(py));
        Watch::run(py, &engines::get(py, self.memory), progress, |engine, watch| {
            work(&self.threads.into_iter().fold(engine, Engine::with_threads), watch)
        })
    }

    fn set(&mut self, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        match name {
            _ if value.is_none() && READING.iter().chain(RESOURCES).any(|&own| own == name) => {}
            "layout" => self.hints.layout = Some(parsed(name, value)?),
            "size" => self.hints.size = Some(parsed(name, value)?),
            "centres" => self.hints.centres = Some(parsed(name, value)?),
            "threads" => self.threads = Some(parsed(name, value)?),
            "memory" => self.memory = Some(parsed::<ByteSize>(name, value)?.as_u64()),
            "progress" if value.is_callable() => self.progress = Some(value.clone().unbind()),
            "progress" => return Err(PyTypeError::new_err("progress is a function that takes one event")),
            // It waits for the layout.
            "to" => {}
            _ => {
                let option = NamedOption::find(name).map_err(|_| unknown(name))?;
                if is_file(option, value)? {
                    let read = option.read_file(&mut self.options, &value.extract::<PathBuf>()?);
                    read.map_err(|error| match error {
                        OptionFileError::Unreadable { path, error } => file_error(&path, &error),
                        OptionFileError::Faulty { .. } => option_error(value.py(), error),
                    })?;
                } else {
                    let set = self.options.set_json(name, &json(option, value)?);
                    set.map_err(|error| option_error(value.py(), error))?;
                }
            }
        }
        Ok(())
    }
}

/// The value that `value` spells when it is printed. In a list of centres, `None` is a plain one.
fn parsed<T: FromStr<Err: Display>>(name: &str, value: &Bound<PyAny>) -> PyResult<T> {
    let refusal = |error| option_error(value.py(), format!("invalid value for {name}: {error}"));
    value.str()?.to_string_lossy().replace("None", "?").parse().map_err(refusal)
}

/// The one of `all` that `text` names.
pub fn choose<T: Copy>(py: Python, keyword: &str, text: &str, all: &[T], name: fn(T) -> &'static str) -> PyResult<T> {
    let found = named::choose(text, all, name);
    found.map_err(|reason| option_error(py, format!("invalid value for {keyword}: {reason}")))
}

fn read_target(given: &Bound<PyAny>, layout: Option<Layout>) -> PyResult<Target> {
    let (text, layout) = given::cube_text(given, layout)?;
    Target::read(&text, layout).map_err(|error| cube_error(given.py(), &text, error))
}

fn unknown(name: &str) -> PyErr {
    let options = OPTIONS.iter().map(|option| option.name);
    let all = options.chain([READING, RESOURCES].concat()).collect::<Vec<_>>().join(", ").replace('-', "_");
    PyTypeError::new_err(format!("unexpected keyword `{name}`; the options are {all}"))
}

/// The value as the table of options takes it.
fn json(option: &NamedOption, value: &Bound<PyAny>) -> PyResult<Value> {
    Ok(if value.is_none() {
        Value::Null
    } else if matches!(option.takes, Takes::FileText) {
        toml(value.cast().map_err(|_| PyTypeError::new_err(format!("{} is a path or a dict", option.name)))?).into()
    } else if let Ok(truth) = value.cast::<PyBool>() {
        truth.is_true().into()
    } else if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
    {
        given::text(value, "an option")?.into()
    } else if !value.is_instance_of::<PyFloat>()
        && let Ok(whole) = value.extract::<i64>()
    {
        whole.into()
    } else {
        let seconds = value.getattr_opt("total_seconds")?.map(|seconds| seconds.call0()).transpose()?;
        let number: f64 = seconds.as_ref().unwrap_or(value).extract()?;
        // JSON would make `null` of the others, which means the default.
        if number.is_finite() { number.into() } else { number.to_string().into() }
    })
}

/// Whether the value is a path, for an option that takes one.
fn is_file(option: &NamedOption, value: &Bound<PyAny>) -> PyResult<bool> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(option.is_file(&text.to_string_lossy())),
        Err(_) => Ok(option.set_file.is_some() && value.hasattr("__fspath__")?),
    }
}

/// The file that has these numbers by name, with `-` for `_`. Any other value is a string there, for its reader to refuse.
fn toml(entries: &Bound<PyDict>) -> String {
    let value = |value: Bound<PyAny>| match value.extract() {
        Ok(number) if !value.is_instance_of::<PyBool>() => toml::Value::Float(number),
        _ => toml::Value::String(value.to_string()),
    };
    let entries = entries.iter().map(|(key, given)| (key.to_string().replace('_', "-"), value(given)));
    entries.collect::<toml::Table>().to_string()
}
