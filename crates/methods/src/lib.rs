//! Human methods: solves that a person can follow, with the reason for every step.
//!
//! A method is a TOML file of stages, and one engine runs them all. [`BuiltIn`] lists the files in `data/`, and
//! [`HumanMethod::from_toml`] loads any other.
//!
//! - Loading: `schema` and `lists` read the file, `stage` turns each stage into a `goal`, operations and tables for
//!   the goal search, and `prove` goes through every case.
//! - Solving: `plan` follows the tables, and `shorten` searches the choices that they leave open.
//! - Teaching: `lesson` cuts a plan into steps, and `explain` puts each into words.
//!
//! ```
//! use quarterturn_cube::{Cube, Palette};
//! use quarterturn_methods::{BuiltIn, Choices, Grips};
//!
//! let cube: Cube = "R U2 R' U' R U' R'".parse()?;
//! let cfop = BuiltIn::named("cfop").unwrap().load();
//! let lesson = cfop.teach(&cube, &Palette::STANDARD, &Choices::default());
//! assert_eq!(lesson.moves().to_string(), "R U R' U R U2 R'");
//! assert_eq!(lesson.steps(Grips::AsTaught)[0].name, "OLL 27, Sune");
//! # Ok::<(), quarterturn_cube::ReadError>(())
//! ```

mod built_in;
mod error;
mod explain;
mod goal;
mod lesson;
pub mod limits;
mod lists;
mod method;
mod operation;
mod plan;
mod prove;
mod schema;
mod script;
mod shorten;
mod stage;
mod state;
mod words;

pub use built_in::BuiltIn;
pub use error::{MethodError, StageProblem};
pub use lesson::{Grips, Lesson, Step, Wording};
pub use method::HumanMethod;
pub use plan::{Choices, FirstColour};
pub use prove::Coverage;
pub use script::Script;
