//! `quarterturn scramble`

use std::ops::ControlFlow;

use quarterturn::record::Record;
use quarterturn::{Scrambles, Size};

use crate::engine::EngineArgs;
use crate::exit::{Failure, Status};
use crate::output::{Answer, Output, OutputArgs};

#[derive(clap::Args)]
pub struct Args {
    /// How many scrambles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same cubes [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Make this many random moves instead; the states are then not uniformly random
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// 2 for a 2x2x2
    #[arg(long, value_name = "2|3", default_value = "3")]
    size: Size,
    /// Leave this goal done, as `solve` takes it: f2l to practise the last layer, cross for the first two layers
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// Stay within these turns, such as R,U or M,U or half-turns
    #[arg(long, value_name = "R,U,...")]
    moves: Option<String>,
    /// The colour of the goal, or any for a random one each time [default: white; with --moves, the bottom]
    #[arg(long, alias = "first-color", value_name = "COLOUR|any", requires = "goal")]
    first_colour: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let mut request = Scrambles::new(args.count, args.seed.unwrap_or_else(Scrambles::fresh_seed));
    (request.size, request.length) = (args.size, args.length);
    for (name, text) in Scrambles::OPTIONS.into_iter().zip([&args.goal, &args.moves, &args.first_colour]) {
        text.iter().try_for_each(|text| request.options.set(name, text)).map_err(Failure::usage)?;
    }
    request.validate().map_err(Failure::usage)?;
    let (mut output, mut written) = (Output::open(&args.output, &["scramble", "cube"])?, Ok(()));
    let made = args.engine.start(false).engine.scramble(&request, |mut scramble| {
        if request.length.is_none() {
            scramble.moves = request.options.moves.never_empty(scramble.moves);
        }
        written =
            scramble.with_fields(|fields| output.write(None, &Answer::new(&scramble.moves, fields), args.count == 1));
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written.and(made.map_err(Failure::from))?;
    Ok(output.finish()?.status)
}
