//! `quarterturn convert`

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use quarterturn::record::Problem;
use quarterturn::{Format, Options};
use serde_json::json;

use crate::batch::{self, BatchArgs, Request};
use crate::engine::EngineArgs;
use crate::exit::{Failure, Status};
use crate::output::Answer;

#[derive(clap::Args)]
pub struct Args {
    /// The form to write
    #[arg(long = "as", value_name = "FORM", ignore_case = true, value_parser = targets())]
    target: Target,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy)]
enum Target {
    State(Format),
    /// Moves that make the cube, which takes a search.
    Scramble,
}

impl Target {
    fn name(self) -> &'static str {
        match self {
            Target::State(format) => format.name(),
            Target::Scramble => "scramble",
        }
    }
}

fn targets() -> impl TypedValueParser<Value = Target> {
    let value = |target: Target| {
        PossibleValue::new(target.name()).aliases(matches!(target, Target::State(Format::Colours)).then_some("colors"))
    };
    let all = || Format::ALL.map(Target::State).into_iter().chain([Target::Scramble]);
    PossibleValuesParser::new(all().map(value))
        .map(move |name| all().find(|&target| value(target).matches(&name, true)).expect("it is a possible value"))
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let options = json!({"command": "convert", "as": args.target.name()});
    let (rows, mut answers) = batch::open(&args.batch, Request { columns: &["cube", "text"], options })?;
    match args.target {
        Target::State(format) => {
            for row in rows {
                let row = row?;
                match row.reading.as_ref().map(|reading| reading.state().write(format, &reading.palette)) {
                    Ok(Ok(text)) => answers.write_text(&row, |_| text)?,
                    Ok(Err(error)) if answers.is_for_a_person() => return Err(Failure::usage(error)),
                    Ok(Err(error)) => {
                        answers.write(&row, &Answer::failed(Problem::new("unsuited-cube", error), &[]))?
                    }
                    Err(error) => answers.write_error(&row, error)?,
                }
            }
        }
        Target::Scramble => {
            args.engine.start(false).solve_each(
                batch::with_cubes(rows),
                &Options::default(),
                |_, _| (),
                |row, solution| {
                    let moves = solution.transpose()?.map(|solution| solution.moves.inverse()).unwrap_or_default();
                    // An empty line would be no row when the file is read back.
                    answers.write_text(&row?, |_| if moves.is_empty() { "U U'".to_owned() } else { moves.to_string() })
                },
            )?;
        }
    }
    answers.finish()
}
