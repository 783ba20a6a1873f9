//! The parts of a text that say nothing about the cube.

use std::borrow::Cow;

/// `text` with comments, terminal colour codes and invisible characters turned into spaces.
///
/// Every other character keeps its byte offset and its line, so that an error can point into the original.
pub(crate) fn blank_comments(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(['/', '\x1b']) {
        return Cow::Borrowed(text);
    }
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
    let mut may_close = true;
    while let Some(first) = rest.chars().next() {
        let blank = match first {
            '/' if rest.starts_with("//") => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '/' if may_close && rest.starts_with("/*") => {
                let end = rest[2..].find("*/");
                may_close = end.is_some();
                end.map_or(0, |end| end + 4)
            }
            '\x1b' if rest.starts_with("\x1b[") => {
                let after = rest[2..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
                after.strip_prefix('m').map_or(0, |after| rest.len() - after.len())
            }
            '\u{feff}' | '\u{fe0f}' | '\u{2060}' | '\u{200b}'..='\u{200f}' => first.len_utf8(),
            _ => 0,
        };
        if blank == 0 {
            kept.push(first);
        }
        kept.extend(rest[..blank].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        rest = &rest[blank.max(first.len_utf8())..];
    }
    Cow::Owned(kept)
}
