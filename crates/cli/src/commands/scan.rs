//! `quarterturn scan`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use quarterturn::files::{read_capped, read_file_capped};
use quarterturn::record::{Problem, Record, SCAN_COLUMNS, Value};
use quarterturn::scan::limits::MAX_PHOTO_BYTES;
use quarterturn::scan::{Boxes, Doubt, Readings, Scan, ScanError, ScanOptions, Views, sort_by_face, text_of};
use quarterturn::{Colour, Size};

use crate::exit::{Failure, Status};
use crate::net::{self, Ink};
use crate::options::by_name;
use crate::output::{Answer, Format, Output, OutputArgs, refuse_to_replace, refuse_to_replace_input, write_picture};
use crate::terminal;

#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.help("Write the result to this file; to x.png, the photos with what was found")))]
pub struct Args {
    /// Six photos (JPEG or PNG) in any order and any way up, or one JSON or CSV file of 54 RGB readings; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The colour of the centre on top; with --front, needed when the centres are not seen
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = by_name(&Colour::ALL, Colour::name))]
    up: Option<Colour>,
    /// The colour of the centre in front
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = by_name(&Colour::ALL, Colour::name))]
    front: Option<Colour>,
    /// For a fixed camera: a JSON file that says where each sticker is, in place of the search for the cube
    #[arg(long, value_name = "FILE")]
    boxes: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let has_ending = |path: &Path, endings: &[&str]| {
        path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    let picture = args.output.output.as_deref().filter(|path| has_ending(path, &["png", "jpg", "jpeg", "svg", "gif"]));
    let boxes = args.boxes.as_deref().map(read_boxes).transpose()?;
    let (given, needed) = (args.files.len(), boxes.as_ref().map_or(6, Boxes::photos));
    let is_readings = given == 1 && boxes.is_none() && !has_ending(&args.files[0], &["png", "jpg", "jpeg"]);
    if !is_readings && given != needed {
        return Err(Failure::usage(ScanError::PhotoCount { found: given, needed }));
    }
    if picture.is_some_and(|path| is_readings || !has_ending(path, &["png"])) {
        return Err(Failure::usage("the only picture that scan writes is a PNG of the photos that it was given"));
    }

    for path in args.files.iter().chain(&args.boxes) {
        refuse_to_replace_input(&args.output, Some(path.as_path()).filter(|&path| path != "-"))?;
    }

    picture.iter().try_for_each(|path| refuse_to_replace(path, args.output.force, false))?;

    let options = ScanOptions { up: args.up, front: args.front };
    let files = args.files.iter().map(|path| Ok((path.display().to_string(), read(path)?)));
    let mut files = files.collect::<Result<Vec<_>, Failure>>()?;
    let scan = if is_readings {
        let (name, bytes) = &files[0];
        let scan = text_of(bytes).parse().and_then(|readings: Readings| readings.scan(&options));
        scan.map_err(|error| Problem::new(error.code(), format!("{name}: {error}")))
    } else {
        sort_by_face(&mut files);
        let scanned = Views::new(&files, boxes.as_ref()).and_then(|views| Ok((views.scan(&options)?, views)));
        if let (Ok((scan, views)), Some(path)) = (&scanned, picture) {
            write_picture(path, &views.draw(scan))?;
        }
        scanned.map(|(scan, _)| scan).map_err(|error| Problem::from(&error))
    };
    let on_stdout = OutputArgs { output: None, ..args.output };
    report(scan, if picture.is_some() { &on_stdout } else { &args.output })
}

/// The bytes of a file, or as many as show that it is too large.
fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes =
        if path == "-" { read_capped(io::stdin(), MAX_PHOTO_BYTES) } else { read_file_capped(path, MAX_PHOTO_BYTES) };
    bytes.map_err(|error| Failure::system(format!("read {}", path.display()), error))
}

fn read_boxes(path: &Path) -> Result<Boxes, Failure> {
    text_of(&read(path)?).parse().map_err(|error| Failure::usage(format!("{}: {error}", path.display())))
}

fn report(scan: Result<Scan, Problem>, args: &OutputArgs) -> Result<Status, Failure> {
    let mut output = Output::open(args, &SCAN_COLUMNS)?;
    let is_text = output.format() == Format::Text;
    let mut write = |answer: Answer| output.write(None, &answer, true).map(|()| answer.status);
    let status = match scan {
        Ok(scan) => {
            if is_text {
                explain(&scan);
            }
            scan.with_fields(|fields| match &scan.verdict {
                Ok(cube) => write(Answer::new(cube, fields)),
                Err(doubt) => write(Answer::failed(doubt.into(), fields)),
            })?
        }
        Err(problem) => write(Answer::failed(problem, &[("solvable", Value::Literal(&false))]))?,
    };
    output.finish()?;
    Ok(status)
}

/// What a person needs beside the one line of the result.
fn explain(scan: &Scan) {
    if scan.verdict.is_err() || io::stderr().is_terminal() {
        let stickers = scan.colours.map(|colour| (colour.letter(), Some(colour)));
        terminal::say(format!("{}\n", net::draw(Size::Three, &stickers, &scan.doubtful, Ink::of_stderr())));
    }
    if !scan.doubtful.is_empty() {
        terminal::note("[ ] marks the stickers to look at");
    }
    scan.notes.iter().for_each(terminal::note);
    if scan.verdict == Err(Doubt::Centres) {
        return terminal::note("for example: --up white --front green");
    }
    for rival in scan.rivals.iter().take(3) {
        let colours = quarterturn::Format::Colours.write(&rival.cube, &rival.palette);
        terminal::note(format!("{:.0}% likely: quarterturn solve {colours}", 100.0 * rival.probability));
    }
}
