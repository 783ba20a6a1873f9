//! A method with its options, as it takes part in a comparison.

use std::time::Duration;

use super::CompareError;
use crate::named::{METHOD, NamedError, NamedOption};
use crate::{FirstColour, Method, MoveSet, Options, Size};

/// One of the methods that are compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub(super) name: String,
    pub(super) options: Options,
}

impl Entrant {
    /// The methods to compare on whole 3×3×3 cubes when none are named.
    pub const DEFAULTS: &str = "two-phase,roux,cfop,beginner";

    /// The most entrants in a list.
    pub const MAX_COUNT: usize = 100;

    /// A textbook search gives up on a cube after this long, unless it is given a time.
    pub const TEXTBOOK_TIME: Duration = Duration::from_secs(1);

    /// The list to use when none is named: [`Entrant::DEFAULTS`], or the one search that can do what they cannot.
    pub fn defaults(shared: &Options, size: Size) -> &'static str {
        if size != Size::Three || shared.needs_goal_search() {
            Method::Optimal.name()
        } else if shared.moves != MoveSet::ALL_FACES {
            Method::TwoPhase.name()
        } else {
            Entrant::DEFAULTS
        }
    }

    /// The method of `options`, without the first colour or the redundant moves if it has no use for them.
    pub fn new(options: Options) -> Result<Entrant, CompareError> {
        Entrant::named(options.method_name().into(), suited(options))
    }

    /// A method's name, and any options of its own after plus signs: `cfop+first-colour=any`, `iddfs+redundant-moves`.
    /// Its other options are those in `shared`.
    pub fn parse(text: &str, shared: &Options) -> Result<Entrant, CompareError> {
        Entrant::parse_with(text, shared, |_, _, _| Ok(false))
    }

    /// Like [`Entrant::parse`], for a caller that reads some values itself, such as those that name files. `read` is
    /// offered each option with its value, and says whether it has set it.
    pub fn parse_with<E: From<CompareError>>(
        text: &str,
        shared: &Options,
        read: impl Fn(&NamedOption, &mut Options, &str) -> Result<bool, E>,
    ) -> Result<Entrant, E> {
        let refusal = |error: NamedError| CompareError::Entrant { entrant: text.trim().into(), error };
        let set = |option: &NamedOption, options: &mut Options, value: &str| match read(option, options, value)? {
            true => Ok(()),
            false => option.set(options, value).map_err(|error| E::from(refusal(error))),
        };
        let (mut parts, mut options) = (parts(text), Options { custom: None, ..shared.clone() });
        set(&METHOD, &mut options, parts.next().unwrap_or_default())?;
        let (mut name, mut options) = (options.method_name().to_owned(), suited(options));
        for part in parts {
            let (option, value) = part.split_once('=').unwrap_or((part, "true"));
            let option = NamedOption::find(option.trim().trim_start_matches('-')).map_err(refusal)?;
            set(option, &mut options, value.trim())?;
            name = format!("{name}+{part}");
        }
        // A goal of its own gives it a use for the shared colour.
        if options.goal.is_some() && options.first_colour == FirstColour::Usual {
            options.first_colour = shared.first_colour;
        }
        Ok(Entrant::named(name, options)?)
    }

    /// Several for [`Entrant::parse`], with commas between them.
    pub fn list(text: &str, shared: &Options) -> Result<Vec<Entrant>, CompareError> {
        Entrant::split(text)?.into_iter().map(|text| Entrant::parse(text, shared)).collect()
    }

    /// The texts of the entrants in a list.
    pub fn split(text: &str) -> Result<Vec<&str>, CompareError> {
        let parts: Vec<_> = text.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
        if (1..=Entrant::MAX_COUNT).contains(&parts.len()) { Ok(parts) } else { Err(CompareError::Entrants) }
    }

    /// Its options, for a caller that has limits of its own to put on them.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    fn named(name: String, mut options: Options) -> Result<Entrant, CompareError> {
        options.validate()?;
        if matches!(options.method, Method::Textbook(_)) {
            options.time.get_or_insert(Entrant::TEXTBOOK_TIME);
        }
        Ok(Entrant { name, options })
    }
}

/// The text between the plus signs that bring an option's name. Any other belongs to a value, such as `c++/own.toml`.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let brings_name = |&at: &usize| {
        let word = text[at + 1..].split(['=', '+']).next().unwrap_or_default();
        !word.is_empty() && !word.contains(['.', '/', '\\'])
    };
    let ends = text.match_indices('+').map(|(at, _)| at).filter(brings_name).chain([text.len()]);
    ends.scan(0, |start, end| Some(text[std::mem::replace(start, end + 1)..end].trim()))
}

/// Shared options may be meant for the other methods.
fn suited(options: Options) -> Options {
    Options {
        first_colour: if options.has_colour() { options.first_colour } else { FirstColour::Usual },
        redundant_moves: options.redundant_moves && options.method.is_depth_first_textbook(),
        ..options
    }
}
