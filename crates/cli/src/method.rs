//! The options that choose a method, by its name or from a file, and its metric.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use quarterturn::method_limits::MAX_FILE_BYTES;
use quarterturn::{HumanMethod, Method, Metric, Options};

use crate::exit::Failure;

#[derive(clap::Args)]
pub struct MethodArgs {
    /// two-phase finds a short solution at once; optimal proves that its solution is the shortest; the others, or your
    /// own in FILE.toml, solve as people do and explain each step
    #[arg(short, long, default_value = Method::default().name(), ignore_case = true, value_parser = MethodParser)]
    method: Given,
    /// What counts as one move: any turn of a face (htm), a quarter turn (qtm), any turn of a layer (stm), or turns of
    /// opposite faces made together (axial, axial-qtm)
    #[arg(long, default_value = Metric::default().name(), ignore_case = true)]
    #[arg(value_parser = by_name(&Metric::ALL, Metric::name))]
    metric: Metric,
}

impl MethodArgs {
    pub fn options(&self) -> Result<Options, Failure> {
        let options = match &self.method {
            Given::Name(method) => Options::new(*method),
            Given::File(path) => Options::custom(load(path)?),
        };
        Ok(options.with_metric(self.metric))
    }
}

fn load(path: &Path) -> Result<HumanMethod, Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Failure::system(format!("read {}", path.display()), error))?;
    let refusal = |error: &dyn std::error::Error| Failure::usage(format!("{}: {error}", path.display()));
    HumanMethod::from_toml(&String::from_utf8(bytes).map_err(|error| refusal(&error))?).map_err(|error| refusal(&error))
}

#[derive(Clone)]
enum Given {
    Name(Method),
    File(PathBuf),
}

/// No name has a dot or a slash, so whatever does is a file.
#[derive(Clone)]
struct MethodParser;

impl TypedValueParser for MethodParser {
    type Value = Given;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, given: &OsStr) -> Result<Given, clap::Error> {
        match given.to_string_lossy().contains(['.', '/', '\\']) {
            true => Ok(Given::File(given.into())),
            false => by_name(Method::ALL, Method::name).parse_ref(command, arg, given).map(Given::Name),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Method::ALL.iter().map(|method| method.name().into())))
    }
}

/// A parser for one of `all`, given by its name.
pub fn by_name<T: Copy + Send + Sync + 'static>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T> {
    let all = all.to_vec();
    PossibleValuesParser::new(all.iter().copied().map(name)).map(move |given| {
        all.iter()
            .copied()
            .find(|&value| name(value).eq_ignore_ascii_case(&given))
            .expect("it is one of the possible values")
    })
}
