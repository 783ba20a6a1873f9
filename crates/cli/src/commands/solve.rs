//! `quarterturn solve`

use quarterturn::figures::counted;
use quarterturn::record::{Record, Solved, Unsolved};
use quarterturn::rows::Row;
use quarterturn::{Options, Playback, Reading, Solution, SolveError, Stop};

use crate::batch::{self, Answers, BatchArgs, Request, RowIterator};
use crate::engine::{EngineArgs, Running};
use crate::exit::{Failure, Status};
use crate::options::{OptionArgs, describe};
use crate::output::{Answer, OutputArgs};
use crate::picture::{self, PictureArgs, PictureFile};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let options = args.options.options_in(args.batch.input.hints.get().layout)?;
    if let Some(file) = args.picture.file(&args.batch)? {
        return solve_and_draw(args, &options, &file);
    }
    let columns = &Solved::columns(&options);
    let (rows, mut answers) = batch::open(&args.batch, Request { columns, options: describe("solve", &options) })?;
    let running = args.engine.start(!answers.is_batch());
    if answers.is_batch() {
        solve_many(&running, rows, &options, &mut answers)?;
    } else {
        for row in rows {
            let row = row?;
            let result = row.reading.as_ref().ok().map(|reading| running.engine.solve(reading, &options));
            running.end_search();
            write(&mut answers, &row, result, &options)?;
        }
    }
    answers.finish()
}

/// The solution goes to standard output as ever, and its picture to the file.
fn solve_and_draw(args: &Args, options: &Options, file: &PictureFile) -> Result<Status, Failure> {
    if !file.drawing.format.shows_moves() {
        return Err(Failure::usage("solve draws its moves as .gif or .html; for a picture of the cube, use show"));
    }
    let (row, reading) = picture::one_cube(&args.batch)?;
    let mut answers = Answers::for_one(&OutputArgs::default(), &[])?;
    let running = args.engine.start(true);
    let solution = running.engine.solve(&reading, options);
    running.end_search();
    let solution = solution?;
    write_solution(&mut answers, &row, &reading, &solution, options)?;
    let playback = Playback::of_solution(&reading, &solution, options.grips);
    file.write(file.drawing.render_on(running.engine.threads(), &playback, &running.cancel))?;
    answers.finish()
}

fn solve_many(running: &Running, rows: RowIterator, options: &Options, answers: &mut Answers) -> Result<(), Failure> {
    running.solve_each(batch::with_cubes(rows), options, Solved::prepare, |row, result| match result {
        // Left unwritten, so that resuming searches it again.
        Some(Ok(Solution { stopped: Some(Stop::Cancelled), .. })) => Err(SolveError::Cancelled.into()),
        result => write(answers, &row?, result, options),
    })
}

/// `result` is `None` for a row that has no cube.
fn write(
    answers: &mut Answers,
    row: &Row,
    result: Option<Result<Solution, SolveError>>,
    options: &Options,
) -> Result<(), Failure> {
    let work =
        result.as_ref().and_then(|result| result.as_ref().map_or_else(SolveError::work, |it| it.work.as_deref()));
    match work {
        Some(work) if answers.is_for_a_person() => terminal::say(format!("{work:#}")),
        Some(work) if answers.is_text() => terminal::note(format!("line {}: {work}", row.line)),
        _ => {}
    }
    match (&row.reading, result) {
        (Err(error), _) => answers.write_error(row, error),
        (Ok(reading), Some(Ok(solution))) => write_solution(answers, row, reading, &solution, options),
        (Ok(reading), Some(Err(error))) => {
            match Unsolved::new(reading, options, &error).filter(|_| !answers.is_for_a_person()) {
                Some(unsolved) => {
                    unsolved.with_fields(|fields| answers.write(row, &Answer::failed((&error).into(), fields)))
                }
                None => Err(error.into()),
            }
        }
        (Ok(_), None) => unreachable!("every cube is searched"),
    }
}

fn write_solution(
    answers: &mut Answers,
    row: &Row,
    reading: &Reading,
    solution: &Solution,
    options: &Options,
) -> Result<(), Failure> {
    // An empty line ends each cube's list or lesson.
    let gap = if answers.is_batch() && (options.solutions.is_some() || solution.lesson.is_some()) { "\n" } else { "" };
    let status = solution.stopped.map_or(Status::Done, |stop| {
        let place = if answers.is_batch() { format!("line {}: ", row.line) } else { String::new() };
        let (cause, status) = match stop {
            Stop::Cancelled => ("interrupted", Status::Interrupted),
            _ => ("a limit was reached", Status::Limit),
        };
        terminal::note(match solution.optimal {
            true => format!("{place}{cause}, so the list of solutions may be incomplete"),
            false if solution.lesson.is_some() => format!("{place}{cause}; this is the shortest solve so far"),
            false => format!(
                "{place}{cause}; this solution has {}, and none has fewer than {}",
                counted(solution.length, "move"),
                solution.lower_bound
            ),
        });
        status
    });
    if let Some(time) = solution.execution.filter(|_| answers.is_for_a_person()) {
        terminal::note(format!("these moves take {time:?} to make"));
    }
    let solved = Solved::new(reading, options, solution);
    let write = if solution.lesson.is_some() { Answers::write_lesson } else { Answers::write };
    solved.with_fields(|fields| {
        write(answers, row, &Answer { status, ..Answer::new(&format_args!("{solved}{gap}"), fields) })
    })
}
