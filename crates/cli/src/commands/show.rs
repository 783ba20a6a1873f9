//! `quarterturn show`

use quarterturn::rows::RowError;
use quarterturn::{Parentheses, View};
use serde_json::json;

use crate::batch::{self, BatchArgs, Request};
use crate::engine::EngineArgs;
use crate::exit::{Failure, Status};
use crate::net::{self, Ink};
use crate::options::by_name;
use crate::picture::{self, PictureArgs, PictureFile};
use crate::{diagnosis, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// How an .svg or .png shows the cube [default: net]
    #[arg(long, ignore_case = true, value_parser = by_name(&View::ALL, View::name), help_heading = "Output")]
    view: Option<View>,
    /// A .gif or .html shows these moves in place of a solution; an .svg or .png shows the cube after them
    #[arg(long, help_heading = "Output")]
    moves: Option<String>,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    if let Some(file) = args.picture.file(&args.batch)? {
        return draw(args, file);
    } else if let Some(option) = args.view.map(|_| "--view").or(args.moves.as_ref().map(|_| "--moves")) {
        return Err(picture::only_for_pictures(option));
    }
    let request = Request { columns: &["cube", "text"], options: json!({"command": "show"}) };
    let (rows, mut answers) = batch::open(&args.batch, request)?;
    let ink = Ink::of_results(&args.batch.output);
    for row in rows {
        answers.write_text(&row?, |reading| net::of_reading(reading, ink))?;
    }
    answers.finish()
}

fn draw(args: &Args, mut file: PictureFile) -> Result<Status, Failure> {
    args.view.map_or(Ok(()), |view| file.drawing.set_view(view)).map_err(Failure::usage)?;
    let (_, reading) = picture::one_cube(&args.batch)?;
    reading.remarks.iter().for_each(terminal::note);
    if let Some(text) = &args.moves {
        let (moves, remarks) =
            reading.read_moves(text, Parentheses::Group).map_err(|error| diagnosis::failure(&RowError::Cube(error)))?;
        remarks.iter().for_each(terminal::note);
        file.drawing.moves = Some(moves);
    }
    file.write(EngineArgs::default().start(false).engine.draw(&reading, &file.drawing))?;
    Ok(Status::Done)
}
