//! The options of a solve by name, as text. The command line's flags, the HTTP API's fields and Python's keywords
//! are all made from this one table.
//!
//! ```
//! use quarterturn::{Method, Options};
//!
//! let mut options = Options::default();
//! options.set("method", "optimal")?;
//! options.set("max_length", "17")?;
//! assert_eq!(options, Options::new(Method::Optimal).with_max_length(17));
//! # Ok::<(), quarterturn::named::NamedError>(())
//! ```

use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use quarterturn_cube::{Colour, Metric};

use crate::files::read_file_capped;
use crate::method_limits::MAX_FILE_BYTES;
use crate::{FirstColour, Grips, HumanMethod, Method, MoveSet, Options, Solutions, Target};

/// One option.
#[derive(Debug)]
#[non_exhaustive]
pub struct NamedOption {
    /// Its name, with hyphens between the words.
    pub name: &'static str,
    /// What it is given.
    pub takes: Takes,
    /// What it does, for a person.
    pub help: &'static str,
    /// Whether it bears on which tables a solve needs.
    pub chooses_tables: bool,
    /// The letter of its short flag.
    pub short: Option<char>,
    /// Whether its value may start with a hyphen, as a flag does.
    pub may_start_with_hyphen: bool,
    /// If its value is a cube, this sets one that the caller has read.
    pub set_cube: Option<fn(&mut Options, Target)>,
    /// If a file can give its value, this sets it from the file's text. [`NamedOption::read_file`] reads the file.
    pub set_file: Option<Setter>,
    set: Setter,
    get: fn(&Options) -> Option<String>,
}

/// Sets an option from text, or says what is wrong with the text.
pub type Setter = fn(&mut Options, &str) -> Result<(), String>;

/// The kind of value that an option has.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Count,
    /// A time with its unit. In JSON it may also be a number of seconds.
    Time,
    /// One of some names, in any case.
    Choice(fn() -> Vec<&'static str>),
    /// Other text, of which this is a short sketch, such as `N|all`.
    Text(&'static str),
    /// The whole text of a file. The command line and Python take a path, for [`NamedOption::read_file`].
    FileText,
}

/// What a row is unless it says otherwise. Each has its own name, help, `set` and `get`.
const PLAIN: NamedOption = NamedOption {
    name: "",
    takes: Takes::Flag,
    help: "",
    chooses_tables: false,
    short: None,
    may_start_with_hyphen: false,
    set_cube: None,
    set_file: None,
    set: |_, _| Ok(()),
    get: |_| None,
};

/// The option that names the method. A comparison takes a list for it.
pub const METHOD: NamedOption = NamedOption {
    name: "method",
    takes: Takes::Choice(|| names(Method::ALL, Method::name)),
    help: "two-phase finds a short solution at once; optimal proves that its solution is the shortest; human methods \
           such as beginner and cfop explain each step; bfs to korf are the textbook searches [default: two-phase]",
    chooses_tables: true,
    short: Some('m'),
    set_file: Some(|options, text| {
        let method = HumanMethod::from_toml(text).map_err(|error| error.to_string())?;
        (options.method, options.custom) = (Method::Custom, Some(method));
        Ok(())
    }),
    set: |options, text| choose(text, Method::ALL, Method::name).map(|method| options.method = method),
    get: |options| Some(options.method_name().into()),
    ..PLAIN
};

/// Every option.
pub const OPTIONS: &[NamedOption] = &[
    METHOD,
    NamedOption {
        name: "metric",
        takes: Takes::Choice(|| names(&Metric::ALL, Metric::name)),
        help: "What counts as one move: any turn of a face (htm), a quarter turn (qtm), any turn of a layer (stm), or \
               turns of opposite faces made together (axial, axial-qtm) [default: htm]",
        chooses_tables: true,
        set: |options, text| choose(text, &Metric::ALL, Metric::name).map(|metric| options.metric = metric),
        get: |options| Some(options.metric.name().into()),
        ..PLAIN
    },
    NamedOption {
        name: "moves",
        takes: Takes::Text("R,U,..."),
        help: "Use only these turns: faces, slices or wide turns, such as R,U or M,U or U,R2,F2, or half-turns",
        chooses_tables: true,
        set: |options, text| parsed(text).map(|moves| options.moves = moves),
        get: |options| (options.moves != MoveSet::ALL_FACES).then(|| options.moves.to_string()),
        ..PLAIN
    },
    NamedOption {
        name: "goal",
        takes: Takes::Text("GOAL"),
        help: "Only this part of the cube: cross, xcross, eo, eoline, eocross, 2x2x2, 2x2x3, first-block, f2l, dr or htr; \
               pieces, such as \"cross FR DFR\"; or a mask of 54 stickers, with - for those that do not matter",
        chooses_tables: true,
        may_start_with_hyphen: true,
        set: |options, text| parsed(text).map(|goal| options.goal = Some(goal)),
        get: |options| options.goal.as_ref().map(ToString::to_string),
        ..PLAIN
    },
    NamedOption {
        name: "max-length",
        takes: Takes::Count,
        help: "Search until a solution this short is found, or proven not to exist",
        set: |options, text| count(text).map(|length| options.max_length = Some(length)),
        get: |options| options.max_length.map(|length| length.to_string()),
        ..PLAIN
    },
    NamedOption {
        name: "time",
        takes: Takes::Time,
        help: "How long to spend on each cube, such as 10ms or 2m: a search for a proof gives up after it, and the \
               others keep improving",
        set: |options, text| time(text).map(|time| options.time = Some(time)),
        get: |options| options.time.map(|time| humantime::format_duration(time).to_string()),
        ..PLAIN
    },
    NamedOption {
        name: "solutions",
        takes: Takes::Text("N|all"),
        help: "List up to N solutions, shortest first. A search that proves them shortest can list all, and with a max \
               length those of every length up to it",
        set: |options, text| solutions(text).map(|solutions| options.solutions = Some(solutions)),
        get: |options| match options.solutions? {
            Solutions::UpTo(count) => Some(count.to_string()),
            Solutions::All => Some("all".into()),
        },
        ..PLAIN
    },
    NamedOption {
        name: "to",
        takes: Takes::Text("CUBE"),
        help: "Reach this state in place of the solved one: a scramble, a state, or a pattern such as superflip, \
               checkerboard, cube-in-a-cube or six-spots",
        set_cube: Some(|options, to| options.to = Some(to)),
        set: |options, text| parsed(text).map(|to| options.to = Some(to)),
        get: |options| options.to.as_ref().map(ToString::to_string),
        ..PLAIN
    },
    NamedOption {
        name: "costs",
        takes: Takes::FileText,
        help: "A robot's milliseconds for a turn, a half-turn and an axis-change, in TOML: picks the solution that is \
               quickest to make, and gives its time",
        set_file: Some(set_costs),
        set: set_costs,
        get: |options| options.costs.map(|costs| costs.to_string()),
        ..PLAIN
    },
    NamedOption {
        name: "redundant-moves",
        takes: Takes::Flag,
        help: "iddfs, manhattan and korf: try every move after every move, even R' after R, to see what that costs",
        set: |options, text| flag(text).map(|tried| options.redundant_moves = tried),
        get: |options| options.redundant_moves.then(|| "true".into()),
        ..PLAIN
    },
    NamedOption {
        name: "first-colour",
        takes: Takes::Text("COLOUR|any"),
        help: "Human methods and goals: the colour to start on, or any for the shortest [default: white, or the one \
               on which a human method has most stages finished]",
        set: |options, text| first_colour(text).map(|colour| options.first_colour = colour),
        get: |options| match options.first_colour {
            FirstColour::Usual => None,
            FirstColour::Given(colour) => Some(colour.name().into()),
            FirstColour::Any => Some("any".into()),
        },
        ..PLAIN
    },
    NamedOption {
        name: "no-rotations",
        takes: Takes::Flag,
        help: "Human methods: write the steps as face turns of a cube that is never rotated, as a robot needs them",
        set: |options, text| flag(text).map(|fixed| options.grips = if fixed { Grips::Fixed } else { Grips::AsTaught }),
        get: |options| (options.grips == Grips::Fixed).then(|| "true".into()),
        ..PLAIN
    },
];

/// A name or a value that no option has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NamedError {
    /// No option has this name.
    #[error("there is no option `{0}`; the options are {all}", all = all_names())]
    Unknown(String),
    /// The option does not take this value.
    #[error("invalid value for {name}: {reason}")]
    Value {
        /// The option.
        name: &'static str,
        /// What is wrong, or what to give instead.
        reason: String,
    },
}

/// Why a file gave an option no value.
#[derive(Debug, thiserror::Error)]
pub enum OptionFileError {
    /// The system could not read it.
    #[error("cannot read {}: {error}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        error: io::Error,
    },
    /// It does not hold what the option takes.
    #[error("{}: {reason}", path.display())]
    Faulty {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
}

impl NamedOption {
    /// The option with this name. Underscores may stand for hyphens, and `color` for `colour`.
    pub fn find(name: &str) -> Result<&'static NamedOption, NamedError> {
        let plain = name.replace('_', "-");
        let is_named = |option: &&NamedOption| option.name == plain || alias(option.name).is_some_and(|it| it == plain);
        OPTIONS.iter().find(is_named).ok_or_else(|| NamedError::Unknown(name.into()))
    }

    /// Gives it the value that `text` spells.
    pub fn set(&self, options: &mut Options, text: &str) -> Result<(), NamedError> {
        // A file's errors give line numbers.
        let text = if matches!(self.takes, Takes::FileText) { text } else { text.trim() };
        (self.set)(options, text).map_err(|reason| self.refusal(reason))
    }

    /// Whether `text` is the path of a file, where a user may give one. No name of a choice has a dot or a slash, so
    /// whatever does is a file.
    pub fn is_file(&self, text: &str) -> bool {
        self.set_file.is_some() && (matches!(self.takes, Takes::FileText) || text.contains(['.', '/', '\\']))
    }

    /// Gives it the value that a file holds. A file of over [`MAX_FILE_BYTES`] is refused without being read to its end.
    pub fn read_file(&self, options: &mut Options, path: &Path) -> Result<(), OptionFileError> {
        let faulty = |reason| OptionFileError::Faulty { path: path.into(), reason };
        let set = self.set_file.ok_or_else(|| faulty(format!("{} takes no file", self.name)))?;
        let bytes = read_file_capped(path, MAX_FILE_BYTES);
        let bytes = bytes.map_err(|error| OptionFileError::Unreadable { path: path.into(), error })?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(faulty(format!("the file is larger than {MAX_FILE_BYTES} bytes")));
        }
        let text = str::from_utf8(&bytes).map_err(|error| faulty(format!("{error}; save it as UTF-8")))?;
        set(options, text).map_err(faulty)
    }

    /// Its value as text, if it has one.
    pub fn get(&self, options: &Options) -> Option<String> {
        (self.get)(options)
    }

    fn refusal(&self, reason: impl ToString) -> NamedError {
        NamedError::Value { name: self.name, reason: reason.to_string() }
    }
}

impl Options {
    /// Sets the option called `name` from text, as it would be typed on the command line.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), NamedError> {
        NamedOption::find(name)?.set(self, text)
    }

    /// Sets the option called `name` from a JSON value. `null` leaves it as it is.
    pub fn set_json(&mut self, name: &str, value: &serde_json::Value) -> Result<(), NamedError> {
        let option = NamedOption::find(name)?;
        match (value, option.takes) {
            (serde_json::Value::Null, _) => Ok(()),
            (serde_json::Value::String(text), _) => option.set(self, text),
            (serde_json::Value::Number(seconds), Takes::Time) => {
                let time = Duration::try_from_secs_f64(seconds.as_f64().unwrap_or(f64::NAN));
                option.set(self, &format!("{}ns", time.map_err(|error| option.refusal(error))?.as_nanos()))
            }
            _ => option.set(self, &value.to_string()),
        }
    }
}

fn all_names() -> String {
    OPTIONS.iter().map(|option| option.name).collect::<Vec<_>>().join(", ")
}

fn names<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<&'static str> {
    all.iter().copied().map(name).collect()
}

/// The other spelling of a name, which is taken wherever the name is.
pub fn alias(name: &str) -> Option<String> {
    name.contains("colour").then(|| name.replace("colour", "color"))
}

/// The one of `all` that `text` names, in any case, or else a sentence that lists them.
pub fn choose<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let is_given = |name: &str| name.eq_ignore_ascii_case(text);
    let found =
        all.iter().copied().find(|&value| is_given(name(value)) || alias(name(value)).is_some_and(|it| is_given(&it)));
    found.ok_or_else(|| format!("give one of {}", names(all, name).join(", ")))
}

fn parsed<T: FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn set_costs(options: &mut Options, text: &str) -> Result<(), String> {
    parsed(text).map(|costs| options.costs = Some(costs))
}

fn flag(text: &str) -> Result<bool, String> {
    text.parse().map_err(|_| "give true or false".into())
}

fn count(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| "give a whole number, from 0".into())
}

fn time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|error| error.to_string())
}

fn solutions(text: &str) -> Result<Solutions, String> {
    match text.eq_ignore_ascii_case("all") {
        true => Ok(Solutions::All),
        false => text.parse().map(Solutions::UpTo).map_err(|_| "give `all`, or a number from 1".into()),
    }
}

fn first_colour(text: &str) -> Result<FirstColour, String> {
    let text = text.to_ascii_lowercase();
    match Colour::ALL.into_iter().find(|colour| text == colour.name() || text == colour.name()[..1]) {
        Some(colour) => Ok(FirstColour::Given(colour)),
        None if text == "any" => Ok(FirstColour::Any),
        None => Err(format!("give {} or any", Colour::ALL.map(Colour::name).join(", "))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn json_values_and_text_set_the_same_options() {
        let given = json!({"method": "CFOP", "time": 0.25, "first_color": "Y", "no-rotations": true, "metric": null});
        let (mut from_json, mut from_text) = (Options::default(), Options::default());
        given.as_object().unwrap().iter().for_each(|(name, value)| from_json.set_json(name, value).unwrap());
        assert_eq!((from_json.time, from_json.grips), (Some(Duration::from_millis(250)), Grips::Fixed));
        for option in OPTIONS {
            option.get(&from_json).inspect(|text| from_text.set(option.name, text).unwrap());
        }
        assert_eq!(from_text, from_json);
    }

    #[test]
    fn refusals_name_the_option() {
        let refusal = |name, value| Options::default().set_json(name, &value).unwrap_err().to_string();
        assert!(refusal("threads", json!(2)).starts_with("there is no option `threads`"));
        assert!(refusal("max_length", json!(-1)).starts_with("invalid value for max-length"));
        assert!(refusal("time", json!(-1)).starts_with("invalid value for time"));
    }
}
