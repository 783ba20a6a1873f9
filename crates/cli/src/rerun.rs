//! The user's command over again, for another cube.

use clap::CommandFactory;
use clap::parser::ValueSource;

use crate::{Arguments, WORDS};

/// The shell command that solves `cube`, which is in URFDLB order. If this process is a `solve`, it has the same options.
pub fn solve(cube: &str) -> String {
    let mut program = Arguments::command();
    let matches = program.try_get_matches_from_mut(WORDS.wait()).expect("these words were parsed before");
    let mut words = vec![program.get_name().to_owned(), "solve".into(), cube.into()];
    if let (Some(command), Some(given)) = (program.find_subcommand("solve"), matches.subcommand_matches("solve")) {
        for option in command.get_arguments() {
            let id = option.get_id().as_str();
            // These described the text that `cube` replaces.
            let is_kept = !["layout", "input", "column"].contains(&id)
                && given.value_source(id) == Some(ValueSource::CommandLine);
            let Some(name) = option.get_long().filter(|_| is_kept) else { continue };
            for value in given.get_raw(id).into_iter().flatten().map(|value| value.to_string_lossy()) {
                if !option.get_action().takes_values() {
                    words.push(format!("--{name}"));
                } else if value.starts_with('-') {
                    words.push(format!("--{name}={value}"));
                } else {
                    words.extend([format!("--{name}"), value.into_owned()]);
                }
            }
        }
    }
    shlex::try_join(words.iter().map(String::as_str)).expect("arguments hold no NUL")
}
