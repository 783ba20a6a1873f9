//! `quarterturn analyze`

use quarterturn::record::{ANALYSIS_COLUMNS, Record, analysis};
use quarterturn::rows::RowError;
use serde_json::json;

use crate::batch::{self, BatchArgs, Request};
use crate::exit::{Failure, Status};
use crate::output::Answer;

#[derive(clap::Args)]
// Only the 3x3x3 is analysed.
#[command(mut_arg("size", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let request = Request { columns: &ANALYSIS_COLUMNS, options: json!({"command": "analyze"}) };
    let (rows, mut answers) = batch::open(&args.batch, request)?;
    let gap = if answers.is_batch() { "\n" } else { "" };
    for row in rows {
        let row = row?;
        match row.reading.as_ref().map(|reading| analysis(&row.text, reading)) {
            Ok(Ok(facts)) => {
                facts.with_fields(|fields| answers.write(&row, &Answer::new(&format_args!("{facts}{gap}"), fields)))?;
            }
            Ok(Err(error)) => answers.write_error(&row, &RowError::Cube(error))?,
            Err(error) => answers.write_error(&row, error)?,
        }
    }
    answers.finish()
}
