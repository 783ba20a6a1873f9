//! `quarterturn convert`

use clap::builder::TypedValueParser;
use quarterturn::record::Problem;
use quarterturn::{Format, MoveSet, Options};
use serde_json::json;

use crate::batch::{self, BatchArgs, Request};
use crate::engine::EngineArgs;
use crate::exit::{Failure, Status};
use crate::options::by_name;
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
    by_name(&[&Format::ALL.map(Target::State)[..], &[Target::Scramble]].concat(), Target::name)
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
                    let moves = MoveSet::ALL_FACES.never_empty(moves.iter().copied().collect());
                    answers.write_text(&row?, |_| moves.to_string())
                },
            )?;
        }
    }
    answers.finish()
}
