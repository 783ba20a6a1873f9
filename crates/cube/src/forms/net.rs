//! The cross-shaped net.

use std::fmt::Display;

use itertools::Itertools;

use crate::Face::{B, D, F, L, R, U};
use crate::{Face, Facelet};

/// The nine lines of the net, without a final line break. `cell` draws one sticker, `width` columns wide.
pub fn draw_net<T: Display>(width: usize, cell: impl Fn(Facelet) -> T) -> String {
    let indent = " ".repeat(3 * width + 1);
    let bands: [(&str, &[Face]); 3] = [(&indent, &[U]), ("", &[L, F, R, B]), (&indent, &[D])];
    let mut lines = bands.into_iter().cartesian_product(0..3).map(|((indent, faces), row)| {
        let mut rows = faces.iter().map(|face| (0..3).map(|column| cell(face.facelet(3 * row + column))).join(""));
        format!("{indent}{}", rows.join(" "))
    });
    lines.join("\n")
}
