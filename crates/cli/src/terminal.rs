//! Standard error, which remarks share with progress bars.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use quarterturn::one_line;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Writes a line above the bars. A closed standard error is no reason to stop.
pub fn say(line: impl Display) {
    let line = format!("{line}\n");
    let _ = BARS.suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// Tells the user something that is not a result.
pub fn note(remark: impl Display) {
    say(format!("note: {}", one_line(&remark.to_string())));
}

/// Whether standard error is a terminal that can show bars.
pub fn has_bars() -> bool {
    !BARS.is_hidden()
}

/// A bar in one of indicatif's templates, which is erased when it is dropped.
pub fn bar(template: &str, length: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are constants").progress_chars("=> ");
    let bar = ProgressBar::with_draw_target(length, indicatif::ProgressDrawTarget::hidden());
    let bar = BARS.add(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    if has_bars() {
        // So that it shows, and its clock runs, through a step that takes minutes.
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Erases the bars of a process that ends without dropping them.
pub fn clear_bars() {
    // A line that is stuck in a pipe holds the lock of the bars.
    if io::stderr().is_terminal() {
        let _ = BARS.clear();
    }
}
