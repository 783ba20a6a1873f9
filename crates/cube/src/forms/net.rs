//! The cross-shaped net.

use std::fmt::Display;

use itertools::Itertools;

use crate::Face::{B, D, F, L, R, U};
use crate::{Face, Facelet, Size};

/// The nine lines of the 3×3×3's net, without a final line break. `cell` draws one sticker, `width` columns wide.
pub fn draw_net<T: Display>(width: usize, cell: impl Fn(Facelet) -> T) -> String {
    Size::Three.draw_net(width, cell)
}

impl Size {
    /// How many stickers are on each line of its net.
    pub const fn net_shape(self) -> &'static [usize] {
        match self {
            Size::Two => &[2, 2, 8, 8, 2, 2],
            Size::Three => &[3, 3, 3, 12, 12, 12, 3, 3, 3],
        }
    }

    /// Like [`draw_net`], for this size.
    pub fn draw_net<T: Display>(self, width: usize, cell: impl Fn(Facelet) -> T) -> String {
        let layers = self.layers();
        let indent = " ".repeat(layers * width + 1);
        let bands: [(&str, &[Face]); 3] = [(&indent, &[U]), ("", &[L, F, R, B]), (&indent, &[D])];
        let mut lines = bands.into_iter().cartesian_product(0..layers).map(|((indent, faces), row)| {
            let facelets = |face: &Face| &self.facelets()[(face.index() * layers + row) * layers..][..layers];
            let mut rows = faces.iter().map(|face| facelets(face).iter().map(|&facelet| cell(facelet)).join(""));
            format!("{indent}{}", rows.join(" "))
        });
        lines.join("\n")
    }
}
