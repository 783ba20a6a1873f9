//! `quarterturn check`

use quarterturn::rows::{Row, RowError};
use quarterturn::{Form, Laws, Pieces, ReadError};
use serde_json::json;

use crate::batch::{self, Answers, BatchArgs, Request};
use crate::diagnosis;
use crate::exit::{Failure, Status};
use crate::net::Ink;
use crate::output::{Answer, Value};

#[derive(clap::Args)]
pub struct Args {
    /// Show the three laws of solvability at work on the cube
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

const COLUMNS: [&str; 4] = ["cube", "solvable", "layout", "explanation"];

pub fn run(args: &Args) -> Result<Status, Failure> {
    let columns = &COLUMNS[..COLUMNS.len() - usize::from(!args.explain)];
    let options = json!({"command": "check", "explain": args.explain});
    let (rows, mut answers) = batch::open(&args.batch, Request { columns, options })?;
    let ink = Ink::of_results(&args.batch.output);
    for row in rows {
        let row = row?;
        let laws = args.explain.then(|| explanation(&row));
        write(&mut answers, &row, laws.as_deref(), ink)?;
    }
    answers.finish()
}

fn write(answers: &mut Answers, row: &Row, laws: Option<&str>, ink: Ink) -> Result<(), Failure> {
    let lesson = laws.map(|laws| format!("\n\n{laws}")).unwrap_or_default();
    let explanation = ("explanation", laws.as_ref().map_or(Value::Absent, |laws| Value::Text(laws)));
    match &row.reading {
        Ok(reading) => {
            let layout = if let Form::Stickers(layout) = &reading.form { Value::Text(layout) } else { Value::Absent };
            let fields = [
                ("cube", Value::Text(&reading.cube)),
                ("solvable", Value::Literal(&true)),
                ("layout", layout),
                explanation,
            ];
            if answers.is_batch() && laws.is_none() {
                return answers.write(row, &Answer::new(&"solvable", &fields));
            }
            let solved = if reading.cube.is_solved() { ", and solved already" } else { "" };
            answers
                .write(row, &Answer::new(&format_args!("solvable{solved} (read as {}){lesson}", reading.form), &fields))
        }
        // The diagnosis is what this command was asked for, so it goes where results go.
        Err(error) if answers.is_for_a_person() => {
            let text = format!("error: {}{lesson}", diagnosis::at_length(error, ink));
            answers.write(row, &Answer { status: Status::BadCube, ..Answer::new(&text, &[]) })
        }
        Err(error) => {
            answers.write(row, &Answer::failed(error.into(), &[("solvable", Value::Literal(&false)), explanation]))
        }
    }
}

fn explanation(row: &Row) -> String {
    let pieces: Option<Pieces> = match &row.reading {
        Ok(reading) => Some(*reading.cube.pieces()),
        Err(RowError::Cube(ReadError::Impossible(diagnosis))) => diagnosis.pieces,
        Err(_) => None,
    };
    let too_early = "The laws of twist, flip and parity apply once every piece is real and there once.";
    pieces.map_or(too_early.to_owned(), |pieces| Laws(pieces).to_string())
}
