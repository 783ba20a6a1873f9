//! The human methods as a caller sees them.

mod coverage;
mod files;
mod lessons;

use quarterturn_methods::{BuiltIn, HumanMethod};

fn method(name: &str) -> &'static HumanMethod {
    BuiltIn::named(name).unwrap().load()
}
