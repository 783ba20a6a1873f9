//! Where a fixed rig's camera sees each sticker.

use std::str::FromStr;

use serde_json::Value;

use super::grid::Grid;
use super::{Photo, sample};
use crate::scan::{ScanError, json};

/// For each sticker in URFDLB order, the part of a photo that shows it.
///
/// As JSON it is a list of `[x, y, width, height]` in pixels from the top left: nine, row by row, that serve for each of
/// six photos, or 54. A fifth number names the photo, from 1, for cameras that see several faces. `null` is a sticker
/// that is hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct Boxes(pub(super) [Option<SampleBox>; 54]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SampleBox {
    /// Its place in the user's list, from 1.
    pub number: usize,
    pub photo: usize,
    corner: [f32; 2],
    size: [f32; 2],
}

impl SampleBox {
    /// The cell whose sampled part is this box, if that lies inside the photo.
    pub fn cell(&self, photo: &Photo) -> Option<Grid> {
        let (original, kept) = (photo.original.map(|side| side as f32), [photo.pixels.width(), photo.pixels.height()]);
        let scale = [0, 1].map(|axis| kept[axis] as f32 / original[axis]);
        let centre = [0, 1].map(|axis| scale[axis] * (self.corner[axis] + self.size[axis] / 2.0));
        let [width, height] = [0, 1].map(|axis| scale[axis] * self.size[axis] / (2.0 * sample::REACH));
        let is_inside = (0..2).all(|axis| self.corner[axis] + self.size[axis] <= original[axis]);
        is_inside.then_some(Grid::flat(centre, [width, 0.0], [0.0, height]))
    }
}

impl Boxes {
    /// The boxes in a JSON value.
    pub fn from_json(value: &Value) -> Result<Boxes, ScanError> {
        let entries =
            Some(json::leaves(value)).filter(|all| [9, 54].contains(&all.len())).ok_or(ScanError::NotBoxes)?;
        let mut boxes = [None; 54];
        for (place, slot) in boxes.iter_mut().enumerate().filter(|(place, _)| !entries[place % entries.len()].is_null())
        {
            let number = place % entries.len() + 1;
            let values = entries[number - 1].as_array().and_then(json::numbers).unwrap_or_default();
            let photo = match values[..] {
                [_, _, _, _] => Some(place / 9),
                [_, _, _, _, photo] if entries.len() == 54 => (0..6).find(|&index| index as f32 + 1.0 == photo),
                _ => None,
            };
            let photo = photo.filter(|_| values[0].min(values[1]) >= 0.0 && values[2].min(values[3]) >= 1.0);
            let photo = photo.ok_or(ScanError::Box(number))?;
            *slot = Some(SampleBox { number, photo, corner: [values[0], values[1]], size: [values[2], values[3]] });
        }
        Ok(Boxes(boxes))
    }

    /// How many photos the boxes lie in.
    pub fn photos(&self) -> usize {
        self.0.iter().flatten().map(|sample| sample.photo + 1).max().unwrap_or(6)
    }
}

impl FromStr for Boxes {
    type Err = ScanError;

    fn from_str(text: &str) -> Result<Boxes, ScanError> {
        Boxes::from_json(&json::parse(json::checked(text)?)?)
    }
}
