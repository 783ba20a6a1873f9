//! Readings on any scale, brought to one on which white is about 1.

use std::array;

use super::{Rgb, brightest};

/// A difference in a channel counts in proportion to `1 / (value + WEBER_FLOOR)`: Weber's law, with a floor for the
/// noise in dark channels. This is the perceptual space in which colours are compared.
const WEBER_FLOOR: f32 = 0.25;
/// White is the nine brightest readings in each channel. The fifth of them is safe from both glare and shadow.
const WHITE_RANK: usize = 4;
/// No light makes a sticker this many times as bright as white. It is a spike, or a sensor's value for an overflow.
const SPIKE: f32 = 3.0;
/// So many readings may be spikes, and the next brightest still stands for white.
const MOST_SPIKES: usize = 6;
/// A channel has a plateau if more readings than this reach the top.
const PLATEAU_RANK: usize = 8;
/// Between these shares of the greatest value, a sensor with a soft knee goes from linear to saturated.
const SOFT_KNEE: [f32; 2] = [0.88, 0.985];
/// The same for a sharp knee, as shares of the channel's plateau, and how far past it a saturated channel then is.
const SHARP_KNEE: [f32; 2] = [0.986, 0.994];
const OVEREXPOSURE: f32 = 0.2;

/// How a sensor comes to saturation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::scan) enum Knee {
    /// Gradually, or with noise, so that readings near the top say little.
    Soft,
    /// Onto a level plateau, so that a reading just below it is known not to be saturated.
    Sharp,
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub value: Rgb,
    /// The square of the difference in each channel that is one unit in the perceptual space.
    pub unit: Rgb,
    /// 1 for a channel that could have read higher, down to 0 for one that only says "at least this much".
    pub headroom: Rgb,
}

pub(in crate::scan) struct Samples {
    pub(super) all: [Option<Sample>; 54],
    /// What a saturated sensor reads.
    pub(super) ceiling: Rgb,
    /// How much each channel was amplified to make white, against the mean of the three.
    pub(super) grain: Rgb,
}

/// In each channel, the value that this many readings exceed.
fn ranked(readings: &[Option<Rgb>; 54], rank: usize) -> Rgb {
    array::from_fn(|channel| {
        let mut values = readings.map(|reading| reading.map_or(0.0, |reading| reading[channel]));
        *values.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1
    })
}

/// The readings with any spike as missing, since it would set the scale for all the others.
pub(in crate::scan) fn without_spikes(readings: &[Option<Rgb>; 54]) -> [Option<Rgb>; 54] {
    let most = SPIKE * brightest(ranked(readings, MOST_SPIKES));
    readings.map(|reading| reading.filter(|&reading| brightest(reading) <= most))
}

fn greatest(readings: &[Option<Rgb>; 54]) -> f32 {
    readings.iter().flatten().map(|&reading| brightest(reading)).fold(f32::MIN_POSITIVE, f32::max)
}

impl Knee {
    /// Whether every channel of these readings has a plateau at the top.
    pub fn may_be_sharp(readings: &[Option<Rgb>; 54]) -> bool {
        ranked(readings, PLATEAU_RANK).into_iter().all(|value| value >= 0.95 * greatest(readings))
    }
}

impl Samples {
    pub fn new(readings: &[Option<Rgb>; 54], knee: Knee) -> Samples {
        let greatest = greatest(readings);
        let white = ranked(readings, WHITE_RANK).map(|value| (value / greatest).max(1e-3));
        let plateau = ranked(readings, PLATEAU_RANK);
        let sample = |reading: Rgb| {
            let share = reading.map(|value| value / greatest);
            let below = |[start, end]: [f32; 2], share: f32| ((end - share) / (end - start)).clamp(0.0, 1.0);
            let headroom: Rgb = array::from_fn(|channel| match knee {
                Knee::Sharp => below(SHARP_KNEE, reading[channel] / plateau[channel]),
                Knee::Soft => below(SOFT_KNEE, share[channel]),
            });
            let boost = if knee == Knee::Sharp { OVEREXPOSURE } else { 0.0 };
            let value: Rgb = array::from_fn(|k| share[k] / white[k] + boost * (1.0 - headroom[k]));
            Sample { value, unit: value.map(|value| (value + WEBER_FLOOR).powi(2)), headroom }
        };
        let ceiling = white.map(f32::recip);
        let grain = ceiling.map(|gain| 3.0 * gain / super::sum(|k| ceiling[k]));
        Samples { all: readings.map(|reading| reading.map(sample)), ceiling, grain }
    }

    pub fn has(&self, reading: usize) -> bool {
        self.all[reading].is_some()
    }

    pub(super) fn present(&self) -> impl Iterator<Item = (usize, &Sample)> {
        self.all.iter().enumerate().filter_map(|(index, sample)| Some((index, sample.as_ref()?)))
    }
}

impl Sample {
    /// How many channels are not saturated.
    pub fn freedom(&self) -> f32 {
        super::sum(|channel| self.headroom[channel])
    }

    /// What counts of each channel's precision against a prediction. A saturated channel does not object to a higher one.
    pub fn weights(&self, precision: Rgb, predicted: Rgb) -> Rgb {
        array::from_fn(|k| precision[k] * if predicted[k] > self.value[k] { self.headroom[k] } else { 1.0 })
    }

    /// The square of the distance to a prediction, in units of the noise.
    pub fn error(&self, precision: Rgb, predicted: Rgb) -> f32 {
        let weights = self.weights(precision, predicted);
        super::sum(|k| weights[k] * (predicted[k] - self.value[k]).powi(2))
    }
}
