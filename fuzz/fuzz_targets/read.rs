//! Any text as one cube, and as moves.
#![no_main]

use quarterturn::{Format, Layout, Parentheses, read, read_moves};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let layout = text.len().is_multiple_of(7).then_some(Layout::NET);
    match read(text, layout) {
        Ok(reading) => {
            let format = Format::ALL[text.len() % Format::ALL.len()];
            let written = format.write(&reading.cube, &reading.palette);
            assert_eq!(written.parse(), Ok(reading.cube), "{written}");
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    if let Ok((algorithm, _)) = read_moves(text, [Parentheses::Group, Parentheses::Inverse][text.len() % 2])
        && algorithm.len() < 1000
    {
        assert_eq!(algorithm.to_string().parse(), Ok(algorithm));
    }
});
