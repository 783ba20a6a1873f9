//! One cube written over several lines of a list: a net, or its faces one below another.
//!
//! This has to be told from a run of short scrambles, since `UUU` alone is a scramble too.

use std::ops::Range;

use anstream::adapter::strip_str;
use quarterturn_cube::{ReadError, Size, read};

use super::lines::{Lines, Wait};
use super::{FileError, list};

const NET: &[usize] = Size::Three.net_shape();
const POCKET_NET: &[usize] = Size::Two.net_shape();
/// The stickers on each line, for each way to lay a cube out.
const SHAPES: [&[usize]; 8] = [NET, &[9; 6], &[3; 18], &[18; 3], &[27; 2], POCKET_NET, &[4; 6], &[2; 12]];
/// A block that is this many stickers off its shape is still one cube, whose mistake the reader will name.
const SLIPS: usize = 2;
/// Borders, headings and blank lines included.
const MAX_LINES: usize = 40;

/// What a line could add to a block.
struct Part {
    /// Its stickers, if a word of two letters is one colour and if it is two.
    stickers: [usize; 2],
    /// Whether it is unlike a scramble: letters run together, or are indented or framed.
    drawn: bool,
}

impl Part {
    /// `None` for a line that only a scramble would have.
    fn of(line: &str) -> Option<Part> {
        if line.len() > 1000 || line.contains(['\'', '’', '(', '#', '/']) {
            return None;
        }
        let plain = strip_str(line.split_once(" centres=").map_or(line, |(cube, _)| cube)).to_string();
        let stickers = plain.split_once(':').map_or(&*plain, |(_label, stickers)| stickers);
        let words = || stickers.split(|c: char| c.is_whitespace() || is_border(c)).filter(|word| !word.is_empty());
        let is_turn = |word: &str| word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit());
        if words().any(is_turn) {
            return None;
        }
        // Colours abbreviated as `Wh Ye OR` are a sticker a word.
        let abbreviated = words().all(|word| word.len() == 2);
        let letters = words().map(|word| word.chars().count()).sum();
        Some(Part {
            stickers: [if abbreviated { words().count() } else { letters }, letters],
            drawn: words().any(|word| word.len() > 2) || line.starts_with("   ") || line.contains(['|', '│']),
        })
    }
}

fn is_border(c: char) -> bool {
    "|-+*,;[]".contains(c) || ('─'..='╿').contains(&c)
}

/// How many lines, from the peeked line `start` on, make up one cube; `None` if no block starts there.
pub(super) fn length(lines: &mut Lines, start: usize) -> Result<Option<usize>, FileError> {
    let (mut counts, mut drawn) = (Vec::new(), false);
    for index in start..start + MAX_LINES {
        let Some(line) = lines.peek(index, if drawn { Wait::Briefly } else { Wait::Never })? else { break };
        let Some(part) = Part::of(&line.text) else { break };
        match part.stickers {
            [0, _] if index == start => break,
            [0, _] => continue,
            stickers => counts.push(stickers),
        }
        drawn |= part.drawn;
        let slips = |shape: &[usize]| {
            let off = |(&[words, letters], &wanted): (&[usize; 2], &usize)| match is_pocket(shape) {
                true => words.abs_diff(wanted).min(letters.abs_diff(wanted)),
                false => words.abs_diff(wanted),
            };
            counts.iter().zip(shape).map(off).sum::<usize>()
        };
        let mut fitting =
            SHAPES.into_iter().filter(|shape| shape.len() >= counts.len() && slips(shape) <= SLIPS).peekable();
        if fitting.peek().is_none() {
            break;
        }
        if let Some(shape) = fitting.find(|shape| shape.len() == counts.len()) {
            let block = start..index + 1;
            let is_no_scramble = |index| read(&lines.peeked(index).text, None).is_err();
            let is_meant = [NET, POCKET_NET].contains(&shape) || drawn || block.clone().any(is_no_scramble);
            let text = join(lines, block.clone());
            if !is_pocket(shape) {
                return Ok((is_meant || list::is_state(&text)).then_some(block.len()));
            }
            // So few stickers could be many things, and must at least be nearly a 2×2×2.
            let is_nearly = |error| match error {
                ReadError::Impossible(diagnosis) => diagnosis.size == Size::Two,
                other => matches!(other, ReadError::Ambiguous(_)),
            };
            if read(&text, None).map_or_else(|error| is_meant && is_nearly(error), |reading| reading.size == Size::Two)
            {
                return Ok(Some(block.len()));
            }
        }
    }
    Ok(None)
}

fn is_pocket(shape: &[usize]) -> bool {
    shape.iter().sum::<usize>() == Size::Two.stickers()
}

/// The text of these peeked lines.
pub(super) fn join(lines: &Lines, range: Range<usize>) -> String {
    range.map(|index| strip_str(&lines.peeked(index).text).to_string()).collect::<Vec<_>>().join("\n")
}
