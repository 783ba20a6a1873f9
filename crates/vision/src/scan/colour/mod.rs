//! What the six colours look like in one scan, learnt from that scan.
//!
//! A reading is its colour, times the light on its face (a gain for each channel, sloping across the face), times the
//! light at its place on every face, times a shade of its own, plus the sensor's black level and noise; or else it is
//! glare, or something that is not the sticker at all. A *cost* is minus the natural logarithm of a probability, so costs
//! add, and a difference of 3 is odds of 20 to 1.

mod cluster;
mod fit;
mod model;
mod names;
mod samples;

pub(super) use cluster::clusterings;
pub(super) use fit::Fit;
pub(super) use model::Costs;
pub(super) use samples::{Knee, Samples, without_spikes};

/// Red, green and blue.
pub(super) type Rgb = [f32; 3];

/// For each reading, which of the six colours it is taken to be.
pub(super) type Labels = [u8; 54];

fn sum(term: impl Fn(usize) -> f32) -> f32 {
    term(0) + term(1) + term(2)
}

pub(super) fn brightest(colour: Rgb) -> f32 {
    colour[0].max(colour[1]).max(colour[2])
}
