//! Where a command's cubes come from: its arguments, a file or a pipe.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use quarterturn::rows::{FileError, Row, RowOptions, Rows};
use quarterturn::{CentreHint, Hints, Layout, Size};

use crate::exit::{Failure, Status};
use crate::terminal;

#[derive(clap::Args)]
pub struct InputArgs {
    /// A scramble, or a state such as 54 stickers. Without it, cubes are read from a pipe, or one is asked for face by face
    #[arg(conflicts_with_all = ["input", "column"])]
    pub cube: Vec<String>,
    /// Read many cubes from a list, a table or JSON; - is standard input
    #[arg(short, long, value_name = "FILE", help_heading = "Input")]
    pub input: Option<PathBuf>,
    /// The column or JSON field that holds the cubes, by name or number
    #[arg(long, help_heading = "Input")]
    pub column: Option<String>,
    #[command(flatten)]
    pub hints: HintArgs,
}

/// What a cube's text may leave open.
#[derive(clap::Args)]
pub struct HintArgs {
    /// The order of the stickers: URFDLB, ULFRBD, any other order of the six faces, or net
    #[arg(long, help_heading = "Input")]
    layout: Option<Layout>,
    /// 2 for a 2x2x2 [default: 24 stickers are a 2x2x2, and a scramble is for the 3x3x3]
    #[arg(long, value_name = "2|3", help_heading = "Input")]
    size: Option<Size>,
    /// Picture cubes: the clockwise quarter turns by which the URFDLB centres are off, as 0,1,0,3,0,2 or "R D' B2",
    /// with ? for a plain one; auto takes them from the scramble
    #[arg(long, alias = "centers", value_name = "TURNS|auto", allow_hyphen_values = true, help_heading = "Input")]
    centres: Option<CentreHint>,
}

impl HintArgs {
    pub fn get(&self) -> Hints {
        Hints { layout: self.layout, size: self.size, centres: self.centres }
    }
}

pub enum Input {
    /// The cube on the command line.
    One(Box<Row>),
    Many(Box<Source>),
}

impl InputArgs {
    /// Whether there is neither a cube, a file nor a pipe.
    pub fn is_absent(&self) -> bool {
        self.cube.is_empty() && self.input.is_none() && io::stdin().is_terminal()
    }

    /// The path of `--input`, unless that is standard input.
    pub fn file(&self) -> Option<&Path> {
        self.input.as_deref().filter(|&path| path != "-")
    }

    pub fn open(&self) -> Result<Input, Failure> {
        if self.cube.is_empty() || self.cube == ["-"] {
            let mut options = RowOptions::default();
            Hints { layout: options.layout, size: options.size, centres: options.centres } = self.hints.get();
            options.column.clone_from(&self.column);
            return Ok(Input::Many(Box::new(Source::open(self.file(), options)?)));
        }
        let row = Row::pasted(self.cube.join(" "), self.hints.get());
        if row.reading.is_err() && Path::new(&row.text).is_file() {
            return Err(Failure::usage(format!(
                "`{}` is a file; to read the cubes in it, put --input before it",
                row.text
            )));
        }
        Ok(Input::One(Box::new(row)))
    }
}

/// The rows of a file or pipe. What the reader notes on the way goes to standard error.
pub struct Source {
    pub rows: Rows,
    /// The path of a regular file, which can be read again.
    pub file: Option<PathBuf>,
    /// About how many rows there are, if that can be told.
    pub estimate: Option<u64>,
    name: String,
}

impl Source {
    /// Without a path it reads standard input.
    fn open(path: Option<&Path>, options: RowOptions) -> Result<Source, Failure> {
        let name = path.map_or("standard input".into(), |path| path.display().to_string());
        let open = || match path {
            None => Ok((Rows::from_stream(io::stdin(), options)?, None)),
            Some(path) => {
                let file = File::open(path)?;
                match file.metadata()? {
                    metadata if metadata.is_file() => Ok((Rows::from_file(file, options)?, Some(metadata.len()))),
                    _ => Ok((Rows::from_stream(file, options)?, None)),
                }
            }
        };
        let (rows, bytes) = open().map_err(|error| failure(&name, error))?;
        let file = bytes.and(path).map(Path::to_owned);
        Ok(Source { estimate: bytes.map(|bytes| rows.estimate(bytes)), rows, file, name })
    }
}

impl Iterator for Source {
    type Item = Result<Row, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.rows.next();
        while let Some(note) = self.rows.take_note() {
            terminal::note(note);
        }
        self.estimate = self.estimate.map(|rows| rows.saturating_sub(1));
        Some(row?.map_err(|error| failure(&self.name, error)))
    }

    /// The engine chooses its tables by this.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.estimate.unwrap_or(0) as usize, None)
    }
}

fn failure(name: &str, error: FileError) -> Failure {
    match error {
        FileError::Io(error) => Failure::system(format!("read {name}"), error),
        FileError::NoSuchColumn { .. } | FileError::AmbiguousColumns(_) => Failure::usage(format!("{name}: {error}")),
        _ => Failure::new(Status::BadCube, format!("{name}: {error}")),
    }
}
