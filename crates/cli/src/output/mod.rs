//! Results: how they are spelt (as text, `json` or `csv`) and where they go (`destination`, `journal`, `files`).

mod answer;
mod csv;
mod destination;
mod files;
mod journal;
mod json;
pub mod lesson;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use quarterturn::one_line;
use quarterturn::rows::Row;

pub use answer::Answer;
pub use destination::Destination;
pub use files::{refuse_to_replace, refuse_to_replace_input, write_picture};
pub use journal::{Job, Progress, row_hash};
pub use quarterturn::record::Value;

use crate::exit::Failure;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["text", "json", "csv"][self as usize]
    }
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// How to write the results; json is one object a line [default: by the ending of --output, or else text]
    #[arg(long)]
    pub format: Option<Format>,
    /// Write the results to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Let --output replace a file that exists
    #[arg(long, requires = "output")]
    pub force: bool,
}

impl OutputArgs {
    /// The ending of the file's name, in lower case.
    pub fn ending(&self) -> Option<String> {
        Some(self.output.as_deref()?.extension()?.to_str()?.to_lowercase())
    }

    pub fn format(&self) -> Format {
        self.format.unwrap_or(match self.ending().as_deref() {
            Some("json" | "jsonl" | "ndjson") => Format::Json,
            Some("csv") => Format::Csv,
            _ => Format::Text,
        })
    }
}

/// Writes answers in one format.
pub struct Output {
    destination: Destination,
    format: Format,
    table: csv::Table,
    /// The record being spelt. A CSV header waits here for the first one, so that a run that fails at once writes nothing.
    record: Vec<u8>,
    scratch: String,
}

impl Output {
    /// For results that answer no row, with these fields.
    pub fn open(args: &OutputArgs, columns: &[&'static str]) -> Result<Output, Failure> {
        Ok(Output::new(Destination::open(args)?, args.format(), csv::Table::plain(columns)))
    }

    /// For answers with the fields `columns`, to rows with the fields `carried`.
    pub fn of_rows(destination: Destination, format: Format, carried: &[Arc<str>], columns: &[&'static str]) -> Output {
        let table = csv::Table::of_rows(carried, destination.has_other_fields(), columns);
        Output::new(destination, format, table)
    }

    fn new(destination: Destination, format: Format, table: csv::Table) -> Output {
        let mut record = Vec::new();
        if format == Format::Csv && destination.progress().bytes == 0 {
            table.write_header(&mut record);
        }
        Output { destination, format, table, record, scratch: String::new() }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Writes one record. An `urgent` one is flushed before this returns, and any other within moments.
    pub fn write(&mut self, row: Option<&Row>, answer: &Answer, urgent: bool) -> Result<(), Failure> {
        match (self.format, &answer.problem) {
            (Format::Json, _) => json::write(&mut self.record, row, answer, &mut self.scratch),
            (Format::Csv, _) => self.table.write(&mut self.record, row, answer, &mut self.scratch),
            (Format::Text, None) => writeln!(self.record, "{}", answer.text).expect("memory takes any write"),
            (Format::Text, Some(problem)) => {
                let place = row.map(|row| format!("line {}: ", row.line)).unwrap_or_default();
                writeln!(self.record, "error: {place}{}", one_line(&problem.message)).expect("memory takes any write");
            }
        }
        self.destination.write(&self.record, row, answer, urgent)?;
        self.record.clear();
        Ok(())
    }

    /// Flushes, marks the output as complete, and returns its totals.
    pub fn finish(self) -> Result<Progress, Failure> {
        self.destination.finish(&self.record)
    }
}
