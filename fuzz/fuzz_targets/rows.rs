//! Any bytes as a file of cubes.
#![no_main]

use std::io::Cursor;

use quarterturn::rows::{RowOptions, Rows};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(rows) = Rows::from_file(Cursor::new(bytes.to_vec()), RowOptions::default()) else { return };
    for error in rows.flatten().filter_map(|row| row.reading.err()) {
        assert!(!error.to_string().is_empty());
    }
});
