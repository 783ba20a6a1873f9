//! A lesson laid out for a terminal, where a step's one line would be a wall of words.

use std::io;

use terminal_size::terminal_size_of;

/// Longer lines are hard to read.
const WIDEST: usize = 100;

/// The width to lay a lesson out in, if standard output is a terminal.
pub fn width() -> Option<usize> {
    terminal_size_of(io::stdout()).map(|(width, _)| WIDEST.min(width.0.into()))
}

/// Each step as a paragraph: its moves, and under them its words. Those stay comments, so it is still valid input.
pub fn paragraphs(lesson: &str, width: usize) -> String {
    let paragraph = |step: &str| {
        let (moves, words) = step.split_once("//").unwrap_or((step, ""));
        let indent = if moves.trim().is_empty() { "// " } else { "  // " };
        let comment = textwrap::Options::new(width).initial_indent(indent).subsequent_indent(indent);
        format!("{}\n{}", moves.trim(), textwrap::fill(words.trim(), comment)).trim_start().to_owned()
    };
    lesson.lines().map(paragraph).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_wrapped_as_comments_under_their_moves() {
        let laid_out = paragraphs("R U' // pair: Join the corner and its edge.\n// Merged, 2 htm: R U'", 24);
        assert_eq!(laid_out, "R U'\n  // pair: Join the\n  // corner and its\n  // edge.\n\n// Merged, 2 htm: R U'");
        assert_eq!(quarterturn::read_moves(&laid_out, Default::default()).unwrap().0.to_string(), "R U'");
    }
}
