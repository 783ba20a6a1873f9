//! `quarterturn show`

use serde_json::json;

use super::convert::write_text;
use crate::batch::{self, BatchArgs, Request};
use crate::exit::{Failure, Status};
use crate::net::{self, Ink};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let ending = args.batch.output.output.as_deref().and_then(|path| path.extension());
    if ending.is_some_and(|ending| ["svg", "png", "gif"].iter().any(|picture| ending.eq_ignore_ascii_case(picture))) {
        return Err(Failure::usage("show writes text and no pictures; give --output a name such as cube.txt"));
    }
    let request = Request { columns: &["cube", "text"], options: json!({"command": "show"}) };
    let (rows, mut answers) = batch::open(&args.batch, request)?;
    let ink = Ink::of_results(&args.batch.output);
    for row in rows {
        write_text(&mut answers, &row?, |reading| net::of_reading(reading, ink))?;
    }
    answers.finish()
}
