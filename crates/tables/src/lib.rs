//! Large arrays, in memory and in a cache folder. Nothing here knows about cubes.
//!
//! - [`Table`] is the memory, on huge pages where the system has them.
//! - [`Store`] keeps tables as versioned, checksummed files that several processes can share.
//! - [`available_memory`] says how large a table the machine and its container can hold.
//!
//! ```
//! use quarterturn_tables::{Spec, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::new(Some(folder.path().into()), 1);
//! let spec = Spec { name: "sevens".into(), version: 1, bytes: 1000 };
//! store.obtain(&spec, &|| false, &|notice| eprintln!("{notice}"), |table| {
//!     table.fill(7);
//!     std::io::Result::Ok(())
//! })?;
//! assert_eq!(store.load(&spec)?[999], 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod memory;
mod store;
mod table;

pub use file::{LoadError, Spec};
pub use memory::available_memory;
pub use store::{Entry, Notice, Store};
pub use table::Table;
