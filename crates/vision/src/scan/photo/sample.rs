//! The colour of one sticker, in spite of glare, a logo or a fingertip on part of it.

use std::array;
use std::f32::consts::TAU;

use image::RgbImage;
use itertools::iproduct;

use super::grid::Grid;
use super::picture::{brightness, colour_at};
use crate::scan::colour::{Rgb, brightest};
use crate::scan::median;

/// A cell is sampled this many times along each side, out to this share of its width from its centre.
const SAMPLES: usize = 11;
pub(super) const REACH: f32 = 0.3;
/// Colours within this share of their brightness count as the same.
const SAME: f32 = 0.1;
/// A colour with this much in every channel is burnt out.
const BURNT: u8 = 240;
/// How many rays look for the rim of a burnt-out sticker.
const RAYS: usize = 48;

/// The commonest colour in a cell. Glare and dark blots count for less, and so does the middle where a logo may be.
pub(super) fn colour(picture: &RgbImage, cell: &Grid, may_have_logo: bool) -> Rgb {
    let offset = |index: usize| REACH * (2.0 * index as f32 / (SAMPLES - 1) as f32 - 1.0);
    let points = iproduct!(0..SAMPLES, 0..SAMPLES).map(|(row, column)| [offset(column), offset(row)]);
    let seen: Vec<_> = points.filter_map(|point| Some((point, colour_at(picture, cell.at(point))?))).collect();
    let lightest = seen.iter().map(|&(_, pixel)| brightness(pixel)).max().unwrap_or(0);
    let weigh = |([x, y], pixel): ([f32; 2], [u8; 3])| {
        let is_glare = !may_have_logo && pixel.iter().all(|&value| value >= BURNT);
        let is_blot = brightness(pixel) < lightest / 5;
        let is_logo = may_have_logo && x.hypot(y) < 0.9 * REACH;
        (if is_glare || is_blot || is_logo { 0.25 } else { 1.0 }, pixel.map(f32::from))
    };
    let samples: Vec<(f32, Rgb)> = seen.into_iter().map(weigh).collect();

    // The weight of the samples near a colour, and their mean.
    let around = |centre: Rgb| {
        let radius = SAME * (brightest(centre) + 60.0);
        let (mut total, mut sum) = (f32::MIN_POSITIVE, [0.0; 3]);
        for &(weight, colour) in &samples {
            let distance: f32 = (0..3).map(|channel| (colour[channel] - centre[channel]).powi(2)).sum();
            let weight = weight * (1.0 - distance / (radius * radius)).max(0.0);
            (total, sum) = (total + weight, array::from_fn(|channel| sum[channel] + weight * colour[channel]));
        }
        (total, sum.map(|sum| sum / total))
    };
    let densest = samples.iter().step_by(2).map(|&(_, colour)| around(colour)).max_by(|a, b| a.0.total_cmp(&b.0));
    (0..3).fold(densest.unwrap_or_default().1, |colour, _| around(colour).1)
}

/// The colour of a sticker, or if that is burnt out, its colour as the rim has it: where the lens blurs a sticker into a
/// dark gap, some pixels are not saturated, and there yellow still differs from white.
pub(super) fn unburnt(picture: &RgbImage, cell: &Grid, colour: Rgb) -> Rgb {
    if colour.iter().any(|&value| value < f32::from(BURNT)) {
        return colour;
    }
    let steps = cell.area().sqrt() as usize + 1;
    let rim = |ray: usize| {
        let (sin, cos) = (TAU * ray as f32 / RAYS as f32).sin_cos();
        let reaches = (0..steps).map(|step| (0.25 + 0.3 * step as f32 / steps as f32) / sin.abs().max(cos.abs()));
        let pixels = reaches.filter_map(|reach| colour_at(picture, cell.at([reach * cos, reach * sin])));
        let mut outside = pixels.skip_while(|&pixel| brightness(pixel) >= BURNT - 5);
        let first = outside.next().filter(|&pixel| brightness(pixel) > 128)?;
        outside
            .any(|pixel| brightness(pixel) < 90)
            .then(|| first.map(|value| f32::from(value) / f32::from(brightness(first))))
    };
    let tints: Vec<Rgb> = (0..RAYS).filter_map(rim).collect();
    if tints.len() < RAYS / 6 {
        return colour;
    }
    let tint: Rgb = array::from_fn(|k| median(tints.iter().map(|tint| tint[k])));
    array::from_fn(|k| colour[k] * tint[k] / brightest(tint))
}
