//! One cube written over several lines of a list: a net, or its faces one below another.
//!
//! This has to be told from a run of short scrambles, since `UUU` alone is a scramble too.

use std::ops::Range;

use quarterturn_cube::read;

use super::lines::{Lines, Wait};
use super::{FileError, list};

const NET: &[usize] = &[3, 3, 3, 12, 12, 12, 3, 3, 3];
/// The stickers on each line, for each way to lay a cube out.
const SHAPES: [&[usize]; 5] = [NET, &[9; 6], &[3; 18], &[18; 3], &[27; 2]];
/// A block that is this many stickers off its shape is still one cube, whose mistake the reader will name.
const SLIPS: usize = 2;
/// Borders, headings and blank lines included.
const MAX_LINES: usize = 40;

/// What a line could add to a block.
struct Part {
    stickers: usize,
    /// Whether it is unlike a scramble: letters run together, or are indented or framed.
    drawn: bool,
}

impl Part {
    /// `None` for a line that only a scramble would have.
    fn of(line: &str) -> Option<Part> {
        if line.len() > 1000 || line.contains(['\'', '’', '(', '#', '/']) {
            return None;
        }
        let plain = without_colour_codes(line);
        let stickers = plain.split_once(':').map_or(&*plain, |(_label, stickers)| stickers);
        let words = || stickers.split(|c: char| c.is_whitespace() || is_border(c)).filter(|word| !word.is_empty());
        let is_turn = |word: &str| word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit());
        if words().any(is_turn) {
            return None;
        }
        // Colours abbreviated as `Wh Ye OR` are a sticker a word.
        let abbreviated = words().all(|word| word.len() == 2);
        Some(Part {
            stickers: words().map(|word| if abbreviated { 1 } else { word.chars().count() }).sum(),
            drawn: words().any(|word| word.len() > 2) || line.starts_with("   ") || line.contains(['|', '│']),
        })
    }
}

fn is_border(c: char) -> bool {
    "|-+*,;[]".contains(c) || ('─'..='╿').contains(&c)
}

fn without_colour_codes(line: &str) -> String {
    let mut parts = line.split('\u{1b}');
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once('m').map_or(part, |(_code, text)| text))).collect()
}

/// How many lines, from the peeked line `start` on, make up one cube; `None` if no block starts there.
pub(super) fn length(lines: &mut Lines, start: usize) -> Result<Option<usize>, FileError> {
    let (mut counts, mut drawn) = (Vec::new(), false);
    for index in start..start + MAX_LINES {
        let Some(line) = lines.peek(index, if drawn { Wait::Briefly } else { Wait::Never })? else { break };
        let Some(part) = Part::of(&line.text) else { break };
        match part.stickers {
            0 if index == start => break,
            0 => continue,
            stickers => counts.push(stickers),
        }
        drawn |= part.drawn;
        let slips =
            |shape: &[usize]| counts.iter().zip(shape).map(|(count, wanted)| count.abs_diff(*wanted)).sum::<usize>();
        let mut fitting =
            SHAPES.into_iter().filter(|shape| shape.len() >= counts.len() && slips(shape) <= SLIPS).peekable();
        if fitting.peek().is_none() {
            break;
        }
        if let Some(shape) = fitting.find(|shape| shape.len() == counts.len()) {
            let block = start..index + 1;
            let is_no_scramble = |index| read(&lines.peeked(index).text, None).is_err();
            let is_cube = shape == NET
                || drawn
                || block.clone().any(is_no_scramble)
                || list::is_state(&join(lines, block.clone()));
            return Ok(is_cube.then_some(block.len()));
        }
    }
    Ok(None)
}

/// The text of these peeked lines.
pub(super) fn join(lines: &Lines, range: Range<usize>) -> String {
    range.map(|index| without_colour_codes(&lines.peeked(index).text)).collect::<Vec<_>>().join("\n")
}
