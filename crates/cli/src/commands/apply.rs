//! `quarterturn apply`

use quarterturn::rows::{Row, RowError};
use quarterturn::{Layout, Parentheses, Reading, read_moves};

use crate::batch::Answers;
use crate::exit::{Failure, Status};
use crate::output::{Answer, OutputArgs, Value};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// A scramble, or a state such as 54 stickers. Put it in quotes if it has spaces
    cube: String,
    /// The moves to make, in quotes, starting in the grip that the cube is given in
    moves: String,
    /// Take moves in plain parentheses as made on the inverse, as in NISS
    #[arg(long)]
    niss: bool,
    /// The order of the stickers: URFDLB, ULFRBD, any other order of the six faces, or net
    #[arg(long)]
    layout: Option<Layout>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let mut answers = Answers::for_one(&args.output, &["cube", "solved"])?;
    let row = Row::pasted(args.cube.clone(), args.layout);
    match &row.reading {
        Ok(reading) => apply(args, &mut answers, &row, reading)?,
        Err(error) => answers.write_error(&row, error)?,
    }
    answers.finish()
}

fn apply(args: &Args, answers: &mut Answers, row: &Row, reading: &Reading) -> Result<(), Failure> {
    let after = |parentheses| {
        read_moves(&args.moves, parentheses)
            .map(|(algorithm, remarks)| (reading.clone().after(&algorithm).cube, remarks))
    };
    let (cube, remarks) = match after(if args.niss { Parentheses::Inverse } else { Parentheses::Group }) {
        Ok(result) => result,
        Err(error) => {
            let mut row = row.clone();
            row.text.clone_from(&args.moves);
            return answers.write_error(&row, &RowError::Cube(error));
        }
    };
    remarks.iter().for_each(terminal::note);
    let solved = cube.is_solved();
    if !solved && after(Parentheses::Inverse).is_ok_and(|(cube, _)| cube.is_solved()) {
        terminal::note("the moves do solve it if those in parentheses are made on the inverse; for that, give --niss");
    }
    let verdict = if solved { "solved" } else { "not solved" };
    let fields = [("cube", Value::Text(&cube)), ("solved", Value::Literal(&solved))];
    answers.write(row, &Answer::new(&format_args!("{cube}\n{verdict}"), &fields))
}
