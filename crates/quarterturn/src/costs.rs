//! How long a robot takes over each kind of move.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use quarterturn_cube::{Metric, Move, one_line};
use serde::Deserialize;

/// A robot's times, from the text of a cost file: TOML, in milliseconds. It prints as such a file.
///
/// ```
/// use quarterturn::{Costs, Metric, Sequence};
///
/// let costs: Costs = "turn = 40\nhalf-turn = 70\naxis-change = 5".parse()?;
/// let moves: Sequence = "U D2 R".parse()?;
/// assert_eq!(costs.time(&moves, Metric::Htm).as_millis(), 40 + 70 + 5 + 40);
/// assert_eq!(costs.time(&moves, Metric::Axial).as_millis(), 70 + 5 + 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Costs {
    /// A quarter turn.
    pub turn: Duration,
    /// A half turn. A file that leaves it out gets twice a quarter turn.
    pub half_turn: Duration,
    /// The pause between turns about different axes. A file that leaves it out gets none.
    pub axis_change: Duration,
}

/// Why a text is not a cost file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CostsError {
    /// It is longer than [`Costs::MAX_FILE_BYTES`].
    #[error("a cost file has at most {} kB", Costs::MAX_FILE_BYTES / 1000)]
    TooLarge,
    /// It is not TOML, or has other keys or types.
    #[error("line {line}: {message}; a cost file has lines such as `turn = 40`, in milliseconds")]
    Syntax {
        /// Where, from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },
    /// A time is negative, too long or not a number.
    #[error("`{key}` must be from 0 to {} milliseconds", Costs::MAX_MILLISECONDS)]
    Range {
        /// Which.
        key: &'static str,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct CostFile {
    turn: f64,
    half_turn: Option<f64>,
    #[serde(default)]
    axis_change: f64,
}

impl Costs {
    /// The longest cost file.
    pub const MAX_FILE_BYTES: usize = 100_000;

    /// The longest time that a file may give: an hour.
    pub const MAX_MILLISECONDS: f64 = 3_600_000.0;

    /// How long `moves` take. Turns that `metric` counts together are made together, in the time of the slower.
    pub fn time(&self, moves: &[Move], metric: Metric) -> Duration {
        let turn = |turn: &Move| if turn.is_half_turn() { self.half_turn } else { self.turn };
        let changes = moves.windows(2).filter(|pair| pair[0].axis() != pair[1].axis()).map(|_| self.axis_change);
        metric.steps(moves).filter_map(|step| step.iter().map(turn).max()).chain(changes).sum()
    }
}

/// A time in the unit of a cost file.
pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

impl FromStr for Costs {
    type Err = CostsError;

    fn from_str(text: &str) -> Result<Costs, CostsError> {
        if text.len() > Costs::MAX_FILE_BYTES {
            return Err(CostsError::TooLarge);
        }
        let file: CostFile = toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            // The message may quote the file.
            let message = one_line(error.message());
            CostsError::Syntax { line: 1 + before.filter(|&byte| byte == b'\n').count(), message }
        })?;
        let time = |key, milliseconds: f64| match (0.0..=Costs::MAX_MILLISECONDS).contains(&milliseconds) {
            true => Ok(Duration::from_secs_f64(milliseconds / 1e3)),
            false => Err(CostsError::Range { key }),
        };
        let turn = time("turn", file.turn)?;
        Ok(Costs {
            turn,
            half_turn: file.half_turn.map_or(Ok(2 * turn), |given| time("half-turn", given))?,
            axis_change: time("axis-change", file.axis_change)?,
        })
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [turn, half_turn, axis_change] = [self.turn, self.half_turn, self.axis_change].map(milliseconds);
        write!(f, "turn = {turn}\nhalf-turn = {half_turn}\naxis-change = {axis_change}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_as_editors_save_them_read_alike_and_print_back() {
        let costs: Costs = "turn = 12.5\nhalf-turn = 25\naxis-change = 0".parse().unwrap();
        for text in ["turn=12.5", "\u{feff}# mine\r\nturn = 12.5 # ms\r\n\r\n", &costs.to_string()] {
            assert_eq!(text.parse(), Ok(costs), "{text}");
        }
    }

    #[test]
    fn refusals_name_the_line_or_the_key() {
        let refusal = |text: &str| text.parse::<Costs>().unwrap_err().to_string();
        assert!(refusal("turn = 1\nhalf_turn = 2").starts_with("line 2: unknown field `half_turn`, expected one of"));
        assert!(refusal("\n\nturn = 40ms").starts_with("line 3: "));
        assert!(refusal("").contains("missing field `turn`"));
        for bad in ["-1", "nan", "inf", "1e300"] {
            assert!(refusal(&format!("turn = 1\naxis-change = {bad}")).starts_with("`axis-change` must be"), "{bad}");
        }
        assert_eq!(" ".repeat(Costs::MAX_FILE_BYTES + 1).parse::<Costs>(), Err(CostsError::TooLarge));
    }
}
