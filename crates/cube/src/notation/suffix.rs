//! What may follow a move or a group: a count and a prime, in either order and in many spellings.

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Whether `character` is an apostrophe of some kind.
pub(crate) fn is_prime(character: char) -> bool {
    matches!(character, '\'' | '’' | '′' | '‘' | '´' | 'ʼ' | '`' | '＇')
}

pub(super) fn is_minus(character: char) -> bool {
    matches!(character, '-' | '−' | '⁻')
}

/// The number that `text` starts with, and the text after it. Numbers too large to count in come out as the largest.
pub(super) fn number(text: &str) -> Option<(u32, &str)> {
    let digit = |c: char| c.to_digit(10).or_else(|| SUPERSCRIPTS.iter().position(|&s| s == c).map(|d| d as u32));
    let rest = text.trim_start_matches(|c| digit(c).is_some());
    let digits = text[..text.len() - rest.len()].chars().filter_map(digit);
    Some((digits.reduce(|value, digit| value.saturating_mul(10).saturating_add(digit))?, rest))
}

/// How often, and which way, a move or group is made.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Suffix {
    pub count: Option<u32>,
    pub inverted: bool,
}

impl Suffix {
    /// The suffix that `text` starts with, which may be empty, and the text after it.
    pub fn split(mut text: &str) -> (Suffix, &str) {
        let mut suffix = Suffix::default();
        loop {
            if let Some(rest) = prime(text).filter(|_| !suffix.inverted) {
                (suffix.inverted, text) = (true, rest);
            } else if let Some((count, rest)) = count(text).filter(|_| suffix.count.is_none()) {
                (suffix.count, text) = (Some(count), rest);
            } else {
                return (suffix, text);
            }
        }
    }
}

fn prime(text: &str) -> Option<&str> {
    let minus = text.strip_prefix('^').unwrap_or(text).strip_prefix(is_minus);
    minus.or_else(|| text.trim_start_matches(' ').strip_prefix(|c| is_prime(c) || c == 'i'))
}

fn count(text: &str) -> Option<(u32, &str)> {
    // `F(2)`, from pseudocode.
    let bracketed = || {
        let (count, rest) = number(text.strip_prefix('(')?).filter(|(count, _)| (1..=3).contains(count))?;
        Some((count, rest.strip_prefix(')')?))
    };
    // `D 2`. A number that touches the next move is that move's layer, and one with a stop numbers a row.
    let spaced = || {
        let touches = |rest: &str| rest.starts_with(|c: char| c.is_alphabetic() && c != 'i' || matches!(c, '-' | '.'));
        number(text.trim_start_matches(' ')).filter(|&(count, rest)| (1..=3).contains(&count) && !touches(rest))
    };
    let times = || number(text.trim_start_matches(' ').strip_prefix(['*', '×', '^'])?.trim_start_matches(' '));
    number(text).or_else(|| Some((1, text.strip_prefix('+')?))).or_else(bracketed).or_else(times).or_else(spaced)
}
