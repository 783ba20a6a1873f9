//! SiGN and its dialects, by recursive descent.
//!
//! Groups are expanded in place at the end of one list. Every turn ever added counts against [`MAX_MOVES`], even if
//! a count of zero drops it again, so the work is bounded whatever the text.

use std::ops::{Range, RangeInclusive};

use super::suffix::{Suffix, is_minus, is_prime, number};
use super::{Problem, SyntaxError, blank_comments};
use crate::limits::{MAX_MOVES, MAX_NESTING};
use crate::{Algorithm, Face, Metric, Remark, Turn};

/// What plain parentheses mean. The text alone cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Parentheses {
    /// They group moves, as in SiGN.
    #[default]
    Group,
    /// They hold moves made on the inverse, as in NISS.
    Inverse,
}

/// Moves, and how they were written.
#[derive(Default)]
pub(crate) struct Parsed {
    pub algorithm: Algorithm,
    pub remarks: Vec<Remark>,
    /// How many moves stand in the text, before expansion.
    pub letters: usize,
    /// How many of them, or of the groups, have a prime or a count.
    pub suffixes: usize,
    /// Whether two moves stand with nothing between them.
    pub unspaced: bool,
}

/// Rotations named by where the front face goes, each with the face whose direction it follows.
const ROTATION_WORDS: [(&str, Face); 4] =
    [("RotateRight", Face::D), ("RotateLeft", Face::U), ("RotateUp", Face::R), ("RotateDown", Face::L)];

/// A problem, and how many bytes of the text are left where it starts.
type Step = Result<(), (Problem, usize)>;

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    parentheses: Parentheses,
    /// Whether the text marks clockwise turns with `+`, so that `-` is surely a prime.
    signed: bool,
    turns: Vec<Turn>,
    on_inverse: Vec<Turn>,
    made: usize,
    /// Where in `turns` the moves begin that no stated length has covered yet.
    uncounted: usize,
    lower_case: bool,
    upper_case: bool,
    parsed: Parsed,
}

pub(crate) fn parse(text: &str, parentheses: Parentheses) -> Result<Parsed, SyntaxError> {
    let bare = blank_comments(text);
    let mut parser =
        Parser { rest: without_label(&bare), parentheses, signed: bare.contains('+'), ..Parser::default() };
    parser.whole().map_err(|(problem, left)| SyntaxError::new(problem, text, text.len() - left))?;
    if parser.lower_case && !parser.upper_case {
        parser.remark(Remark::WideTurns);
    }
    let undone = parser.on_inverse.iter().rev().map(|turn| turn.inverse());
    Ok(Parsed { algorithm: parser.turns.into_iter().chain(undone).collect(), ..parser.parsed })
}

/// `text` without a leading `Scramble:`, `1.`, `1)`, `(1)` or, for a competition's extra scramble, `E1.`.
fn without_label(text: &str) -> &str {
    let text = text.trim_start();
    let named = || {
        let (label, rest) = text.split_once(':')?;
        ["scramble", "setup", "solution"].iter().any(|name| label.eq_ignore_ascii_case(name)).then_some(rest)
    };
    let numbered = || {
        let (_, rest) = number(text.strip_prefix(['(', 'E']).unwrap_or(text))?;
        rest.strip_prefix(['.', ')']).filter(|rest| rest.starts_with(char::is_whitespace))
    };
    named().or_else(numbered).unwrap_or(text)
}

impl Parser<'_> {
    fn fail(&self, problem: Problem) -> Step {
        Err((problem, self.rest.len()))
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn remark(&mut self, remark: Remark) {
        if !self.parsed.remarks.iter().any(|other| std::mem::discriminant(other) == std::mem::discriminant(&remark)) {
            self.parsed.remarks.push(remark);
        }
    }

    fn whole(&mut self) -> Step {
        self.parts(0)?;
        match self.rest.chars().next() {
            None => Ok(()),
            Some(':') => self.fail(Problem::Expected("square brackets around a conjugate, as in [R: U]")),
            Some(closer) => self.fail(Problem::Unopened(closer)),
        }
    }

    /// Runs of moves with commas between them, outside square brackets.
    fn parts(&mut self, depth: usize) -> Step {
        let start = self.turns.len();
        let mut commas = Vec::new();
        self.run(depth)?;
        while self.eat(",") {
            commas.push((self.rest.len() + 1, self.turns.len()));
            self.run(depth)?;
        }
        // Blindfold solvers write `R U R', D` for a commutator.
        match commas[..] {
            [(left, middle)] if self.turns.len() - start > 2 && middle < self.turns.len() => {
                Err((Problem::LoneComma, left))
            }
            _ => Ok(()),
        }
    }

    /// Moves and groups, up to a comma, colon, closing bracket or the end.
    fn run(&mut self, depth: usize) -> Step {
        if depth > MAX_NESTING {
            return self.fail(Problem::TooDeep);
        }
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '.' || c == '_');
            match self.rest.chars().next() {
                None | Some(',' | ':' | ')' | ']') => return Ok(()),
                Some('(' | '[') => self.bracket(depth)?,
                Some('^') if self.rest.starts_with("^(") => self.bracket(depth)?,
                Some(first) => self.turn(first)?,
            }
        }
    }

    fn bracket(&mut self, depth: usize) -> Step {
        if self.bracketed_rotation()? || depth == 0 && self.stated_length()? {
            return Ok(());
        }
        let (start, caret, left) = (self.turns.len(), self.eat("^"), self.rest.len());
        if caret && depth > 0 {
            return Err((Problem::NestedInverse, left + 1));
        }
        let round = self.eat("(");
        if round {
            self.parts(depth + 1)?;
        } else {
            self.eat("[");
            self.square(depth + 1)?;
        }
        let (opener, closer) = if round { ('(', ")") } else { ('[', "]") };
        if !self.eat(closer) {
            return Err((Problem::Unclosed(opener), left));
        }
        self.reject_times()?;
        self.repeat(start)?;
        if caret || round && depth == 0 && self.parentheses == Parentheses::Inverse {
            self.on_inverse.extend(self.turns.drain(start..));
        }
        Ok(())
    }

    /// What stands in square brackets: a conjugate, a commutator, or a printed list of moves.
    fn square(&mut self, depth: usize) -> Step {
        let start = self.turns.len();
        self.run(depth)?;
        let middle = self.turns.len();
        if self.eat(":") {
            self.square(depth + 1)?;
            return self.undo(start..middle);
        }
        if !self.eat(",") {
            return Ok(());
        }
        self.run(depth)?;
        let end = self.turns.len();
        if !self.rest.starts_with(',') {
            self.undo(start..middle)?;
            return self.undo(middle..end);
        }
        let (left, mut items) = (self.rest.len(), 2);
        while self.eat(",") {
            self.run(depth)?;
            items += 1;
        }
        if self.turns.len() - start == items { Ok(()) } else { Err((Problem::TooManyParts, left)) }
    }

    /// `(r)`, `[u']` and the like, which older texts use for x, y and z.
    fn bracketed_rotation(&mut self) -> Result<bool, (Problem, usize)> {
        let (face, closer) = match self.rest.as_bytes() {
            [opener @ (b'(' | b'['), letter @ (b'r' | b'u' | b'f'), ..] => {
                (Face::from_letter(letter.to_ascii_uppercase().into()), if *opener == b'(' { ')' } else { ']' })
            }
            _ => return Ok(false),
        };
        let (Some(face), Some(rest)) = (face, Suffix::split(&self.rest[2..]).1.strip_prefix(closer)) else {
            return Ok(false);
        };
        let start = self.turns.len();
        self.rest = &self.rest[2..];
        self.push(face, 1..=3)?;
        self.rest = rest;
        self.remark(Remark::BracketedRotation);
        self.repeat(start).map(|()| true)
    }

    /// The length that solvers print at the end of the line: `(6)`, `(6f*)`, `(20 moves)`.
    fn stated_length(&mut self) -> Result<bool, (Problem, usize)> {
        let Some((stated, rest)) = self.rest.strip_prefix('(').and_then(number) else { return Ok(false) };
        let after_unit = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ' || c == '*');
        let unit = rest[..rest.len() - after_unit.len()].trim_matches([' ', '*']);
        let known = ["", "f", "h", "q", "s", "htm", "qtm", "stm", "HTM", "QTM", "STM", "move", "moves"].contains(&unit);
        let ends_line =
            |rest: &&str| matches!(rest.trim_start_matches([' ', '\t']).chars().next(), None | Some('\r' | '\n'));
        let Some(rest) = after_unit.strip_prefix(')').filter(ends_line).filter(|_| known) else { return Ok(false) };

        let counted: Algorithm = self.turns[self.uncounted..].iter().copied().collect();
        let (stated, found, moves) = (stated as usize, counted.len(), counted.face_turns().0);
        if stated != found && Metric::ALL.iter().all(|metric| metric.length(&moves) != stated) {
            if stated <= 3 {
                return Err((Problem::CountOrLength, self.rest.len()));
            }
            self.remark(Remark::LengthDiffers { stated, found });
        }
        (self.rest, self.uncounted) = (rest, self.turns.len());
        Ok(true)
    }

    /// `(R U)x3` is a group and a rotation in SiGN, and three times the group to most who write it.
    fn reject_times(&self) -> Step {
        let spaced = self.rest.trim_start_matches(' ');
        match spaced.strip_prefix(['x', 'X']).and_then(number) {
            Some((count, _)) if count > 2 || spaced.len() == self.rest.len() => {
                Err((Problem::TimesOrRotation, spaced.len()))
            }
            _ => Ok(()),
        }
    }

    fn turn(&mut self, first: char) -> Step {
        if let Some(&(_, face)) = ROTATION_WORDS.iter().find(|(word, _)| self.rest.starts_with(word)) {
            self.rest = self.rest["Rotate".len() + 1..].trim_start_matches(|c: char| c.is_ascii_lowercase());
            self.remark(Remark::RotationWords);
            return self.push(face, 1..=3);
        }
        let left = self.rest.len();
        let (outer, inner) = self.layer_prefix();
        let letter = self.rest.chars().next().unwrap_or(' ');
        let upper = letter.to_ascii_uppercase();
        let (face, layers) = match (Face::from_letter(upper), upper) {
            (Some(face), _) => {
                self.rest = &self.rest[1..];
                let wide = self.eat("w") || self.eat("W") || letter != upper;
                *(if letter == upper { &mut self.upper_case } else { &mut self.lower_case }) = true;
                let inner = inner.unwrap_or(1 + u32::from(wide));
                (face, outer.unwrap_or(if wide { 1 } else { inner })..=inner)
            }
            (None, 'M' | 'E' | 'S' | 'X' | 'Y' | 'Z') if inner.is_none() => {
                self.rest = &self.rest[1..];
                match upper {
                    'M' => (Face::L, 2..=2),
                    'E' => (Face::D, 2..=2),
                    'S' => (Face::F, 2..=2),
                    'X' => (Face::R, 1..=3),
                    'Y' => (Face::U, 1..=3),
                    _ => (Face::F, 1..=3),
                }
            }
            _ if inner.is_some() || is_prime(first) => return Err((Problem::StraySuffix(first), left)),
            _ => return self.fail(Problem::NotAMove(first)),
        };
        if layers.is_empty() || *layers.start() == 0 || *layers.end() > 3 {
            return Err((Problem::NoSuchLayers, left));
        }
        self.push(face, *layers.start() as u8..=*layers.end() as u8)
    }

    /// The `2` of `2R`, or the `2-3` of `2-3r`.
    fn layer_prefix(&mut self) -> (Option<u32>, Option<u32>) {
        let Some((first, rest)) = number(self.rest) else { return (None, None) };
        let second = rest.strip_prefix('-').and_then(number);
        self.rest = second.map_or(rest, |(_, rest)| rest);
        second.map_or((None, Some(first)), |(second, _)| (Some(first), Some(second)))
    }

    /// Adds the turn whose letter has just been read, with its suffix.
    fn push(&mut self, face: Face, layers: RangeInclusive<u8>) -> Step {
        let touches_move = |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic() && c != 'i');
        let (before, suffix) = (self.rest, self.suffix());
        let written = &before[..before.len() - self.rest.len()];
        if written.ends_with(is_minus) && touches_move(self.rest) && !self.signed {
            return Err((Problem::Hyphen, self.rest.len() + 1));
        }
        self.parsed.letters += 1;
        self.parsed.unspaced |= touches_move(before);
        let quarters = match suffix.count.unwrap_or(1) {
            u32::MAX => return Err((Problem::TooManyMoves, before.len())),
            count => (count % 4) as i32,
        };
        self.spend(1)?;
        self.turns.extend(Turn::new(face, layers, if suffix.inverted { -quarters } else { quarters }));
        Ok(())
    }

    fn suffix(&mut self) -> Suffix {
        let (suffix, rest) = Suffix::split(self.rest);
        self.rest = rest;
        self.parsed.suffixes += usize::from(suffix != Suffix::default());
        suffix
    }

    /// Reads the suffix of the group whose turns begin at `start`, and applies it.
    fn repeat(&mut self, start: usize) -> Step {
        let (left, suffix, length) = (self.rest.len(), self.suffix(), self.turns.len() - start);
        let total = length.saturating_mul(suffix.count.unwrap_or(1) as usize);
        self.spend(total.saturating_sub(length)).map_err(|(problem, _)| (problem, left))?;
        if suffix.inverted {
            self.turns[start..].reverse();
            self.turns[start..].iter_mut().for_each(|turn| *turn = turn.inverse());
        }
        while self.turns.len() < start + total {
            self.turns.extend_from_within(start..start + length);
        }
        self.turns.truncate(start + total);
        Ok(())
    }

    /// Adds the inverse of the turns in `range`.
    fn undo(&mut self, range: Range<usize>) -> Step {
        self.spend(range.len())?;
        for index in range.rev() {
            self.turns.push(self.turns[index].inverse());
        }
        Ok(())
    }

    fn spend(&mut self, turns: usize) -> Step {
        self.made = self.made.saturating_add(turns);
        if self.made > MAX_MOVES { self.fail(Problem::TooManyMoves) } else { Ok(()) }
    }
}
