//! `quarterturn solve`

use std::fmt;
use std::time::Duration;

use quarterturn::rows::Row;
use quarterturn::{Colour, Cube, FirstColour, Grips, Options, Solution, Solutions, SolveError, Stop};
use serde_json::json;
use twox_hash::XxHash3_64;

use crate::batch::{self, Answers, BatchArgs, Request, RowIterator};
use crate::engine::{EngineArgs, Running};
use crate::exit::{Failure, Status};
use crate::method::MethodArgs;
use crate::output::{Answer, Problem, Value, step_lines};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    method: MethodArgs,
    /// Search until a solution this short is found, or proven not to exist
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// How long to spend on each cube, such as 10ms or 2m: optimal gives up after it, and the others keep improving
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// List up to N shortest solutions, or all; with --max-length, those of every length up to it (optimal only)
    #[arg(long, value_name = "N|all", value_parser = parse_solutions)]
    solutions: Option<Solutions>,
    /// Human methods: the colour to start on, or any for the shortest [default: the one that is begun, or else white]
    #[arg(long, alias = "first-color", value_name = "COLOUR|any", value_parser = parse_first_colour)]
    first_colour: Option<FirstColour>,
    /// Human methods: write the steps as face turns of a cube that is never rotated, as a robot needs them
    #[arg(long)]
    no_rotations: bool,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn parse_solutions(text: &str) -> Result<Solutions, &'static str> {
    match text.eq_ignore_ascii_case("all") {
        true => Ok(Solutions::All),
        false => text.parse().map(Solutions::UpTo).map_err(|_| "give `all`, or a number from 1"),
    }
}

fn parse_first_colour(text: &str) -> Result<FirstColour, String> {
    let text = text.to_ascii_lowercase();
    match Colour::ALL.into_iter().find(|colour| text == colour.name() || text == colour.name()[..1]) {
        Some(colour) => Ok(FirstColour::Given(colour)),
        None if text == "any" => Ok(FirstColour::Any),
        None => Err(format!("give {} or any", Colour::ALL.map(Colour::name).join(", "))),
    }
}

const COLUMNS: [&str; 9] =
    ["cube", "method", "metric", "solution", "length", "optimal", "lower_bound", "seconds", "lookups"];

pub fn run(args: &Args) -> Result<Status, Failure> {
    let mut options = args.method.options()?;
    (options.max_length, options.time, options.solutions) = (args.max_length, args.time, args.solutions);
    options.first_colour = args.first_colour.unwrap_or_default();
    let grips = if args.no_rotations { Grips::Fixed } else { Grips::AsTaught };
    options.validate().map_err(Failure::usage)?;
    let extra = options.solutions.map(|_| "solutions").or(options.method.is_human().then_some("stages"));
    let columns = &[&COLUMNS[..], extra.as_slice()].concat();
    let (rows, mut answers) = batch::open(&args.batch, Request { columns, options: describe(&options, grips) })?;
    let running = args.engine.start(!answers.is_batch());
    if answers.is_batch() {
        solve_many(&running, rows, &options, grips, &mut answers)?;
    } else {
        for row in rows {
            let row = row?;
            let result = row.reading.as_ref().ok().map(|reading| running.engine.solve(reading, &options));
            running.end_search();
            write(&mut answers, &row, result, &options, grips)?;
        }
    }
    answers.finish()
}

fn describe(options: &Options, grips: Grips) -> serde_json::Value {
    let file_hash = options.custom.as_ref().map(|method| XxHash3_64::oneshot(method.source().as_bytes()));
    let file = file_hash.map(|hash| format!(" (from a file with the hash {hash:016x})")).unwrap_or_default();
    json!({
        "command": "solve",
        "method": format!("{}{file}", options.method_name()),
        "first-colour": match options.first_colour {
            FirstColour::Usual => None,
            FirstColour::Given(colour) => Some(colour.name()),
            FirstColour::Any => Some("any"),
        },
        "no-rotations": (grips == Grips::Fixed).then_some("given"),
        "metric": options.metric.name(),
        "max-length": options.max_length,
        "time": options.time.map(|time| humantime::format_duration(time).to_string()),
        "solutions": options.solutions.map(|solutions| match solutions {
            Solutions::UpTo(count) => count.to_string(),
            Solutions::All => "all".into(),
        }),
    })
}

fn solve_many(
    running: &Running,
    rows: RowIterator,
    options: &Options,
    grips: Grips,
    answers: &mut Answers,
) -> Result<(), Failure> {
    running.solve_each(batch::with_cubes(rows), options, |row, result| match result {
        // Left unwritten, so that resuming searches it again.
        Some(Ok(Solution { stopped: Some(Stop::Cancelled), .. })) => Err(SolveError::Cancelled.into()),
        result => write(answers, &row?, result, options, grips),
    })
}

/// `result` is `None` for a row that has no cube.
fn write(
    answers: &mut Answers,
    row: &Row,
    result: Option<Result<Solution, SolveError>>,
    options: &Options,
    grips: Grips,
) -> Result<(), Failure> {
    match (&row.reading, result) {
        (Err(error), _) => answers.write_error(row, error),
        (Ok(reading), Some(Ok(solution))) => write_solution(answers, row, &reading.cube, &solution, options, grips),
        (Ok(reading), Some(Err(error))) => write_limit(answers, row, &reading.cube, error, options),
        (Ok(_), None) => unreachable!("every cube is searched"),
    }
}

fn write_solution(
    answers: &mut Answers,
    row: &Row,
    cube: &Cube,
    solution: &Solution,
    options: &Options,
    grips: Grips,
) -> Result<(), Failure> {
    let seconds = solution.elapsed.as_micros() as f64 / 1e6;
    let steps = solution.lesson.as_ref().map(|lesson| lesson.steps(grips));
    let fields = [
        ("cube", Value::Text(cube)),
        ("method", Value::Text(&options.method_name())),
        ("metric", Value::Text(&options.metric)),
        ("solution", Value::Text(&solution.moves)),
        ("length", Value::Literal(&solution.length)),
        ("optimal", Value::Literal(&solution.optimal)),
        ("lower_bound", if solution.optimal { Value::Absent } else { Value::Literal(&solution.lower_bound) }),
        ("seconds", Value::Literal(&seconds)),
        ("lookups", Value::Literal(&solution.lookups)),
        ("solutions", options.solutions.map_or(Value::Absent, |_| Value::Sequences(&solution.solutions))),
        ("stages", steps.as_deref().map_or(Value::Absent, Value::Steps)),
    ];
    let text = fmt::from_fn(|f| {
        if let Some(steps) = &steps {
            let (lines, Solution { length, moves, .. }) = (step_lines(steps), solution);
            return match steps.is_empty() {
                true => write!(f, "// The cube is solved already."),
                false => {
                    write!(f, "{lines}// Merged, for the cube as first held, {length} {}: {moves}", options.metric)
                }
            };
        }
        let (first, others) = solution.solutions.split_first().unwrap_or((&solution.moves, &[]));
        write!(f, "{first}")?;
        others.iter().try_for_each(|moves| write!(f, "\n{moves}"))
    });
    // An empty line ends each cube's list or lesson.
    let gap = if answers.is_batch() && (options.solutions.is_some() || steps.is_some()) { "\n" } else { "" };
    let status = solution.stopped.map_or(Status::Done, |stop| {
        let place = if answers.is_batch() { format!("line {}: ", row.line) } else { String::new() };
        let (cause, status) = match stop {
            Stop::Cancelled => ("interrupted", Status::Interrupted),
            _ => ("a limit was reached", Status::Limit),
        };
        terminal::note(match solution.optimal {
            true => format!("{place}{cause}, so the list of solutions may be incomplete"),
            false if steps.is_some() => format!("{place}{cause}; this is the shortest solve so far"),
            false => format!(
                "{place}{cause}; this solution has {} moves, and none has fewer than {}",
                solution.length, solution.lower_bound
            ),
        });
        status
    });
    answers.write(row, &Answer { status, ..Answer::new(&format_args!("{text}{gap}"), &fields) })
}

/// Writes a limit as the row's answer. Any other error is not this row's alone, and ends the command.
fn write_limit(
    answers: &mut Answers,
    row: &Row,
    cube: &Cube,
    error: SolveError,
    options: &Options,
) -> Result<(), Failure> {
    let (code, lower_bound) = match error {
        _ if answers.is_for_a_person() => return Err(error.into()),
        SolveError::NoneWithinLength { max_length } => ("none-within-length", max_length + 1),
        SolveError::LimitReached { lower_bound } => ("limit-reached", lower_bound),
        _ => return Err(error.into()),
    };
    let fields = [
        ("cube", Value::Text(cube)),
        ("method", Value::Text(&options.method)),
        ("metric", Value::Text(&options.metric)),
        ("lower_bound", Value::Literal(&lower_bound)),
    ];
    let problem = Problem { code, message: error.to_string(), repairs: &[], status: Status::Limit };
    answers.write(row, &Answer::failed(problem, &fields))
}
