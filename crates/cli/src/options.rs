//! The library's named options as flags. Here the value of some may be a file.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use quarterturn::compare::Entrant;
use quarterturn::named::{METHOD, NamedOption, OPTIONS, Takes, alias, choose};
use quarterturn::{Layout, Options, Size, Target};
use twox_hash::XxHash3_64;

use crate::exit::{Failure, Status};
use crate::terminal;

/// The options that were given. With `FOR_TABLES`, only those that choose tables are offered.
pub struct OptionArgs<const FOR_TABLES: bool = false>(Vec<(&'static NamedOption, String)>);

impl<const FOR_TABLES: bool> OptionArgs<FOR_TABLES> {
    fn offered() -> impl Iterator<Item = &'static NamedOption> {
        OPTIONS.iter().filter(|option| option.chooses_tables || !FOR_TABLES)
    }

    pub fn options(&self) -> Result<Options, Failure> {
        self.options_in(None)
    }

    /// The options, with the stickers of a target read in `layout`.
    pub fn options_in(&self, layout: Option<Layout>) -> Result<Options, Failure> {
        let options = options_of(&self.0, layout)?;
        options.validate().map_err(Failure::usage)?;
        Ok(options)
    }

    /// For a command whose method is a list. The other options are shared by all in it.
    pub fn entrants(&self, layout: Option<Layout>, size: Size) -> Result<Vec<Entrant>, Failure> {
        let (lists, others): (Vec<_>, Vec<_>) =
            self.0.iter().cloned().partition(|(option, _)| option.name == METHOD.name);
        let shared = options_of(&others, layout)?;
        let list = lists.first().map_or_else(|| Entrant::defaults(&shared, size), |(_, list)| list);
        let read = |option: &NamedOption, options: &mut Options, text: &str| read_into(option, options, text, layout);
        Entrant::split(list)?.into_iter().map(|text| Entrant::parse_with(text, &shared, read)).collect()
    }
}

fn options_of(given: &[(&NamedOption, String)], layout: Option<Layout>) -> Result<Options, Failure> {
    let mut options = Options::default();
    for (option, text) in given {
        if !read_into(option, &mut options, text, layout)? {
            option.set(&mut options, text).map_err(Failure::usage)?;
        }
    }
    Ok(options)
}

/// Sets the option if `text` names a file or is a cube, and says whether it did.
fn read_into(option: &NamedOption, options: &mut Options, text: &str, layout: Option<Layout>) -> Result<bool, Failure> {
    if option.is_file(text) {
        option.read_file(options, Path::new(text))?;
    } else if let Some(set) = option.set_cube {
        let name = option.name;
        let cube =
            Target::read(text, layout).map_err(|error| Failure::new(Status::BadCube, format!("--{name}: {error}")))?;
        cube.reading().remarks.iter().for_each(|remark| terminal::note(format!("--{name}: {remark}")));
        set(options, cube);
    } else {
        return Ok(false);
    }
    Ok(true)
}

impl<const FOR_TABLES: bool> clap::Args for OptionArgs<FOR_TABLES> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::offered().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const FOR_TABLES: bool> clap::FromArgMatches for OptionArgs<FOR_TABLES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |option: &'static NamedOption| Some((option, matches.get_one::<String>(option.name)?.clone()));
        Ok(OptionArgs(Self::offered().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| self.0.extend(new.0))
    }
}

fn flag(option: &'static NamedOption) -> Arg {
    let arg = Arg::new(option.name).long(option.name).help(option.help).action(ArgAction::Set);
    let arg = arg.aliases(alias(option.name));
    let arg = arg.short(option.short).allow_hyphen_values(option.may_start_with_hyphen);
    match option.takes {
        Takes::Flag => arg.num_args(0).default_missing_value("true"),
        Takes::Count => arg.value_name("N"),
        Takes::Time => arg.value_name("TIME"),
        Takes::Choice(names) => {
            let or_file = if option.set_file.is_some() { ". Or your own, as FILE.toml" } else { "" };
            let arg = arg.help(format!("{}{or_file}", option.help));
            arg.value_name(option.name.to_uppercase()).ignore_case(true).value_parser(Choice(option, names()))
        }
        Takes::Text(sketch) => arg.value_name(sketch),
        Takes::FileText => arg.value_name("FILE").value_hint(ValueHint::FilePath),
    }
}

/// Lets clap list the names, complete them and suggest the nearest one.
#[derive(Clone)]
struct Choice(&'static NamedOption, Vec<&'static str>);

impl TypedValueParser for Choice {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, given: &OsStr) -> Result<String, clap::Error> {
        match self.0.is_file(&given.to_string_lossy()) {
            true => StringValueParser::new().parse_ref(command, arg, given),
            false => PossibleValuesParser::new(&self.1).parse_ref(command, arg, given),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.1.iter().map(PossibleValue::from)))
    }
}

/// The options as a batch's journal holds them.
pub fn describe(command: &str, options: &Options) -> serde_json::Value {
    let mut described = serde_json::json!({"command": command});
    for option in OPTIONS {
        described[option.name] = match (option.get(options), option.takes) {
            (Some(_), Takes::Flag) => "given".into(),
            (Some(count), Takes::Count) => count.parse().expect("a count is a JSON number"),
            (text, _) => text.into(),
        };
    }
    if let Some(method) = &options.custom {
        let hash = XxHash3_64::oneshot(method.source().as_bytes());
        described[METHOD.name] = format!("{} (from a file with the hash {hash:016x})", method.name()).into();
    }
    described
}

/// A parser for one of `all`, given by its name.
pub fn by_name<T: Copy + Send + Sync + 'static>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T> {
    let all = all.to_vec();
    let values = all.iter().copied().map(name).map(|name| PossibleValue::new(name).aliases(alias(name)));
    PossibleValuesParser::new(values).try_map(move |given| choose(&given, &all, name))
}
