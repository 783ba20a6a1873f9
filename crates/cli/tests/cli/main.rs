//! The program as users and scripts meet it.

mod api;
mod batches;
mod centres;
mod check;
mod client;
mod compare;
mod enter;
mod faults;
mod forms;
mod goals;
mod guards;
mod manual;
mod mathematics;
mod methods;
mod pictures;
mod pocket;
mod program;
mod resume;
mod robots;
mod scan;
mod scramble;
mod shell;
mod solve;
mod tables;
mod targets;
mod textbook;
