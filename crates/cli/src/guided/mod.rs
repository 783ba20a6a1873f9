//! Guided entry: asks for a cube face by face, on standard input and standard error.
//!
//! It works a line at a time, so the terminal's own editing, screen readers and scripts all work with it.

mod directions;
mod sheet;

use std::io::{self, BufRead};

use quarterturn::rows::Row;
use quarterturn::{Face, Format, Layout, ReadError, Reading, Repair, Size, read};

use crate::diagnosis::{self, SHOWN_REPAIRS};
use crate::exit::{Failure, Status};
use crate::net::{self, Ink};
use crate::terminal::say;
use sheet::Sheet;

const INTRODUCTION: &str = "\
Type the colours of each face, row by row: w y r o g b, or ? for one that you cannot see.
At any time:
  front 3 r   changes one sticker: the face, its place from 1 to 9, and the colour
  front       types that face again (up, down, left, right, front, back)
  undo        takes back the last line
  quit        stops";

/// Asks until the user accepts a solvable cube. The row's text is its colours in URFDLB order.
pub fn ask() -> Result<Row, Failure> {
    say(INTRODUCTION);
    let (ink, mut sheet, mut history) = (Ink::of_stderr(), Sheet::EMPTY, Vec::new());
    let mut lines = io::stdin().lock().split(b'\n');
    let mut shown = None;
    loop {
        let result = sheet.text().map(|text| read(&text, Some(Layout::URFDLB)));
        if shown.replace(sheet) != Some(sheet) {
            say(format!("\n{}", screen(&sheet, result.as_ref(), ink)));
        }
        let line = lines.next().transpose().map_err(|error| Failure::system("read standard input", error))?;
        let line = line.map(|bytes| String::from_utf8_lossy(&bytes).trim().to_lowercase());
        let repairs = result.as_ref().and_then(|result| result.as_ref().err()).map_or(&[][..], ReadError::repairs);
        let edited = match (line.as_deref(), &result) {
            (None | Some("" | "ok" | "yes"), Some(Ok(reading))) => return Ok(accept(reading)),
            (None, _) => return Err(Failure::new(Status::BadCube, "the input ended before there was a solvable cube")),
            (Some("quit" | "q" | "exit"), _) => {
                return Err(Failure::new(Status::Interrupted, "stopped without a cube"));
            }
            (Some("help" | "h"), _) => Err(INTRODUCTION.to_owned()),
            (Some("undo"), _) => {
                match history.pop() {
                    Some(earlier) => sheet = earlier,
                    None => say("There is nothing to undo."),
                }
                continue;
            }
            (Some(line), _) => chosen(line, repairs).map_or_else(|| sheet.edited(line), |repair| Ok(Sheet::of(repair))),
        };
        match edited {
            Ok(new) if new == sheet => shown = None,
            Ok(new) => history.push(std::mem::replace(&mut sheet, new)),
            Err(complaint) => say(complaint),
        }
    }
}

/// For a command that does not print the cube, so that nobody has to type 54 stickers twice.
pub fn ask_and_recite() -> Result<Row, Failure> {
    ask().inspect(|row| say(format!("To use this cube again, give it as:\n{}\n", row.text)))
}

fn chosen<'a>(line: &str, repairs: &'a [Repair]) -> Option<&'a Repair> {
    repairs.get(line.parse::<usize>().ok().filter(|number| (1..=SHOWN_REPAIRS).contains(number))? - 1)
}

fn accept(reading: &Reading) -> Row {
    let [up, front] = [Face::U, Face::F].map(|face| reading.palette.colour(face).name());
    say(format!("Hold the cube with the {up} centre on top and the {front} centre facing you."));
    Row::new(1, Format::Colours.write(&reading.cube, &reading.palette), Some(Layout::URFDLB))
}

/// What the user sees before typing the next line. `result` is `None` while stickers are missing.
fn screen(sheet: &Sheet, result: Option<&Result<Reading, ReadError>>, ink: Ink) -> String {
    match result {
        None => directions::for_next_face(sheet, ink),
        Some(Ok(reading)) => {
            let remarks: String = reading.remarks.iter().map(|remark| format!("Note: {remark}.\n")).collect();
            let net = net::of_reading(reading, ink);
            format!("{net}\n\n{remarks}This cube can be solved. Press Enter to accept it, or correct a sticker.")
        }
        Some(Err(ReadError::Impossible(found))) => {
            let choose =
                if found.repairs.is_empty() { "C" } else { "Type a repair's number once you have checked it, or c" };
            format!("But {}\n\n{choose}orrect a sticker, as in: front 3 r", diagnosis::account(found, ink, |_| None))
        }
        Some(Err(error)) => {
            format!("{}\n\nBut {error}, as in: front 3 r", net::draw(Size::Three, &sheet.stickers(), &[], ink))
        }
    }
}
