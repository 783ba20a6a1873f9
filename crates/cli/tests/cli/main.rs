//! The program as users and scripts meet it.

mod batches;
mod program;
mod resume;
mod scramble;
mod solve;
mod tables;
