//! Numbers as people read them.

use std::time::Duration;

use num_format::{Locale, ToFormattedString};
pub use quarterturn_cube::counted;

/// With commas between the thousands.
pub fn grouped(number: impl Into<u128>) -> String {
    number.into().to_formatted_string(&Locale::en)
}

/// Such as `4.0 GB`.
pub fn size(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string()
}

/// Such as `12.5 ms`.
pub fn short_time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.1} s"),
        seconds @ 1e-3.. => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{:.0} µs", seconds * 1e6),
    }
}
