//! Ctrl-C. The first one lets the command wind up; another ends the process at once.

use std::sync::{Mutex, Once};
use std::{process, thread};

use crate::exit::Status;

static ACTION: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

/// Makes `action` the response to the next Ctrl-C, in place of any earlier one. It runs on a thread of its own.
pub fn respond(action: impl FnOnce() + Send + 'static) {
    static HANDLER: Once = Once::new();
    *ACTION.lock().expect("no holder panics") = Some(Box::new(action));
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C still ends the process, only less tidily.
        let _ = ctrlc::set_handler(|| {
            let action = ACTION.lock().expect("no holder panics").take();
            // The action may wait on an output that nobody reads, and this thread must be free for the next Ctrl-C.
            if action.is_none_or(|action| thread::Builder::new().spawn(action).is_err()) {
                exit();
            }
        });
    });
}

/// Ends the process as interrupted.
pub fn exit() {
    crate::terminal::clear_bars();
    process::exit(Status::Interrupted as i32)
}
