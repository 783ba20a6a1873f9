//! `quarterturn enter`

use crate::batch::Answers;
use crate::exit::{Failure, Status};
use crate::guided;
use crate::output::OutputArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let mut answers = Answers::for_one(&args.output, &["cube", "text"])?;
    let row = guided::ask()?;
    answers.write_text(&row, |_| row.text.clone())?;
    answers.finish()
}
