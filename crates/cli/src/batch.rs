//! A command that answers each of its cubes, be it one on the command line or millions in a file.
//!
//! ```text
//! let (rows, mut answers) = batch::open(&args.batch, Request { columns: &["cube"], options: json!({"command": "x"}) })?;
//! for row in rows {
//!     let row = row?;
//!     answers.write(&row, &match &row.reading {
//!         Ok(reading) => Answer::new(&"fine", &[("cube", Value::Text(&reading.cube))]),
//!         Err(error) => Answer::failed(Problem::from(error), &[]),
//!     })?;
//! }
//! answers.finish()
//! ```

use std::io::{self, IsTerminal};
use std::iter;

use indicatif::ProgressBar;
use quarterturn::rows::{Row, RowError};
use quarterturn::{ColouredCube, Hints, Layout, Reading, Remark, Size};

use crate::exit::{Failure, Status};
use crate::input::{Input, InputArgs, Source};
use crate::output::{Answer, Destination, Format, Job, Output, OutputArgs, Value, lesson, row_hash};
use crate::{diagnosis, guided, interrupt, terminal};

/// A batch tells of this many different remarks, each at its first row. JSON has them all.
const MAX_REMARKS: usize = 5;

#[derive(clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    /// Continue the interrupted batch in --output, or start it if there is none
    #[arg(long, requires = "output", conflicts_with_all = ["force", "cube"], help_heading = "Output")]
    pub resume: bool,
}

/// What a command is going to write.
pub struct Request<'a> {
    /// The fields that its answers can have, in the order of their CSV columns.
    pub columns: &'a [&'static str],
    /// The command's name and each option that changes the answers, as an object. A resumed batch must have the same.
    pub options: serde_json::Value,
}

pub type RowIterator = Box<dyn Iterator<Item = Result<Row, Failure>> + Send>;

/// The rows that have no answer yet, and where to write the answers.
pub fn open(args: &BatchArgs, request: Request) -> Result<(RowIterator, Answers), Failure> {
    interrupt::respond(interrupt::exit);
    let one = |row, answers| Ok((Box::new(iter::once(Ok(row))) as RowIterator, answers));
    let hints = args.input.hints.get();
    let request = Request { columns: &with_centres(request.columns, hints), ..request };
    if args.input.is_absent() {
        if hints.size == Some(Size::Two) {
            return Err(Failure::usage("give the 2x2x2 as a scramble or as 24 stickers; only a 3x3x3 is asked for"));
        }
        // Opened first, so that nobody types 54 stickers to learn that the file cannot be written.
        let answers = Answers::for_one(&args.output, request.columns)?;
        return one(
            Row::new(1, guided::ask_and_recite()?.text, Hints { layout: Some(Layout::URFDLB), ..hints }),
            answers,
        );
    }
    match args.input.open()? {
        Input::One(row) => one(*row, Answers::for_one(&args.output, request.columns)?),
        Input::Many(source) => open_many(*source, args, request),
    }
}

/// `columns`, and one for the turns of the centres if they were asked about.
pub fn with_centres(columns: &[&'static str], hints: Hints) -> Vec<&'static str> {
    let is_wanted = hints.centres.is_some() && !columns.contains(&"centres");
    columns.iter().copied().chain(is_wanted.then_some("centres")).collect()
}

/// Each row with its cube, as the engine takes them.
pub fn with_cubes(rows: RowIterator) -> impl Iterator<Item = (Result<Row, Failure>, Option<ColouredCube>)> + Send {
    rows.map(|row| {
        let cube = row.as_ref().ok().and_then(|row| row.reading.as_ref().ok()).map(ColouredCube::from);
        (row, cube)
    })
}

fn open_many(mut source: Source, args: &BatchArgs, request: Request) -> Result<(RowIterator, Answers), Failure> {
    let mut options = request.options;
    options["format"] = args.output.format().name().into();
    options["column"] = args.input.column.clone().into();
    let Hints { layout, size, centres } = args.input.hints.get();
    options["layout"] = layout.map(|layout| layout.to_string()).into();
    options["size"] = size.map(Size::layers).into();
    options["centres"] = centres.map(|centres| centres.to_string()).into();
    let (file, estimate) = (source.file.clone(), source.estimate);
    let columns = source.rows.columns().to_vec();
    // Without columns of the input, the column `input` has all of a row.
    let other_fields = !columns.is_empty() && !source.rows.has_fixed_columns();
    let job = Job { options, input: file.as_deref(), resume: args.resume, other_fields };
    let destination =
        Destination::open_for_batch(&args.output, job, &mut source.by_ref().map(|row| Ok(row_hash(&row?))))?;

    // Answers that scroll by in the terminal show the progress themselves.
    let shows_bar = terminal::has_bars() && (args.output.output.is_some() || !io::stdout().is_terminal());
    let bar = shows_bar.then(|| {
        let template = match estimate {
            Some(_) => "[{bar:30}] {human_pos} of about {human_len} rows, {eta} left",
            None => "{human_pos} rows in {elapsed}",
        };
        let bar = terminal::bar(template, estimate).with_position(destination.progress().rows);
        bar.reset_eta();
        bar
    });
    let output = Output::of_rows(destination, args.output.format(), &columns, request.columns);
    Ok((Box::new(source), Answers { output, is_batch: true, lesson_width: None, bar, remarks: Vec::new() }))
}

/// Takes the answers, in the order of the rows.
pub struct Answers {
    output: Output,
    is_batch: bool,
    /// The width of the terminal, if the answer to one cube goes there as text.
    lesson_width: Option<usize>,
    bar: Option<ProgressBar>,
    remarks: Vec<Remark>,
}

impl Answers {
    /// For the answer to one cube.
    pub fn for_one(args: &OutputArgs, columns: &[&'static str]) -> Result<Answers, Failure> {
        let output = Output::of_rows(Destination::open(args)?, args.format(), &[], columns);
        let lesson_width = lesson::width().filter(|_| args.output.is_none() && args.format() == Format::Text);
        Ok(Answers { output, is_batch: false, lesson_width, bar: None, remarks: Vec::new() })
    }

    /// Whether the cubes come from a file or pipe.
    pub fn is_batch(&self) -> bool {
        self.is_batch
    }

    /// Whether a person reads the answer to one cube. Its error is then no result, and the command shows it at length.
    pub fn is_for_a_person(&self) -> bool {
        !self.is_batch && self.is_text()
    }

    /// Whether the answers are text, which has no room for their other fields.
    pub fn is_text(&self) -> bool {
        self.output.format() == Format::Text
    }

    pub fn write(&mut self, row: &Row, answer: &Answer) -> Result<(), Failure> {
        for remark in row.reading.iter().flat_map(|reading| &reading.remarks) {
            if !self.is_batch {
                terminal::note(remark);
            } else if self.remarks.len() < MAX_REMARKS && !self.remarks.contains(remark) {
                terminal::note(format!("line {}, and maybe others: {remark}", row.line));
                self.remarks.push(remark.clone());
            }
        }
        self.bar.iter().for_each(|bar| bar.inc(1));
        self.output.write(Some(row), answer, row.awaited || !self.is_batch)
    }

    /// Like [`Answers::write`], for an answer whose text has a line for each step. A terminal gets those as paragraphs.
    pub fn write_lesson(&mut self, row: &Row, answer: &Answer) -> Result<(), Failure> {
        let Some(width) = self.lesson_width else { return self.write(row, answer) };
        self.write(
            row,
            &Answer { text: &lesson::paragraphs(&answer.text.to_string(), width), problem: None, ..*answer },
        )
    }

    /// Answers `row` with its cube as `spell` writes it. In a batch an empty line follows a text of several lines.
    pub fn write_text(&mut self, row: &Row, spell: impl FnOnce(&Reading) -> String) -> Result<(), Failure> {
        let reading = match &row.reading {
            Ok(reading) => reading,
            Err(error) => return self.write_error(row, error),
        };
        let text = spell(reading);
        let gap = if self.is_batch && text.contains('\n') { "\n" } else { "" };
        let fields =
            [("cube", Value::Text(reading)), ("centres", Value::centres(reading)), ("text", Value::Text(&text))];
        self.write(row, &Answer::new(&format_args!("{text}{gap}"), &fields))
    }

    /// Answers a row that has no cube. For a person that ends the command, with the error at length.
    pub fn write_error(&mut self, row: &Row, error: &RowError) -> Result<(), Failure> {
        if self.is_for_a_person() {
            return Err(diagnosis::failure(error));
        }
        self.write(row, &Answer::failed(error.into(), &[]))
    }

    /// Call this once every row has its answer. Without it the answers are still written, and the batch can be resumed.
    pub fn finish(self) -> Result<Status, Failure> {
        drop(self.bar);
        let progress = self.output.finish()?;
        if self.is_batch && progress.rows == 0 {
            terminal::note("the input has no cubes");
        } else if self.is_batch && progress.failed > 0 {
            terminal::note(format!("{} of {} rows failed", progress.failed, progress.rows));
        }
        Ok(progress.status)
    }
}
