//! Results as named fields: what the command line writes as JSON or CSV, the HTTP API answers, and Python returns.
//!
//! ```
//! use quarterturn::record::{Record, Solved};
//! use quarterturn::{Engine, Options, Settings, read};
//!
//! let (reading, options) = (read("R U", None)?, Options::default());
//! let solution = Engine::new(Settings::default().with_cache(None)).solve(&reading, &options)?;
//! let json = Solved::new(&reading, &options, &solution).to_json();
//! assert_eq!(json["solution"], "U' R'");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod check;
mod comparison;
mod facts;
mod news;
mod painted;
mod problem;
mod scan;
mod solve;
mod value;

pub use analysis::{ANALYSIS_COLUMNS, analysis};
pub use check::Checked;
pub use facts::Facts;
pub use news::Told;
pub use painted::{filling, inspection, playback, turns};
pub use problem::Problem;
pub use scan::SCAN_COLUMNS;
pub use solve::{Solved, Unsolved};
pub use value::{Field, Value};

/// A result that has named fields.
pub trait Record {
    /// Lends the fields to `read`, in order. Nothing is spelt out until `read` asks for it.
    fn with_fields<T>(&self, read: impl FnOnce(&[Field]) -> T) -> T;

    /// The fields as a JSON object.
    fn to_json(&self) -> serde_json::Map<String, serde_json::Value> {
        self.with_fields(|fields| {
            fields.iter().filter_map(|(name, value)| Some(((*name).to_owned(), value.to_json()?))).collect()
        })
    }
}
