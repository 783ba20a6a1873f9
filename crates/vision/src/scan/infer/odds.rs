//! How likely the best cube is, against the other candidates.

use itertools::Itertools;
use quarterturn_cube::{Colour, Cube, Face, Facelet, Palette, Pieces, Symmetry};

use super::arrange::Arrangement;
use super::explore::MOST_ACCOUNTS;
use super::{Candidate, Findings, NO_CUBE, Question, WINDOW};
use crate::scan::Rival;

const MOST_RIVALS: usize = 12;
/// A cube with lower odds than these against the best is not worth showing.
const NEGLIGIBLE: f32 = 0.01;
/// A scrambled cube hardly ever has a [`Held::variety`] below this, and patterns and nearly solved cubes do.
const PLAIN_VARIETY: usize = 22;
/// People show a pattern far more often than that pattern with two pieces changed. So of two cubes, the plainer gains
/// this much for each step.
const PLAINER: f32 = 2.0;
/// The most that the best cube gains by being what people usually show. To be sure, it needs odds of 9 to 1 without that.
const MOST_GAIN: f32 = 2.4;

/// A candidate in one grip.
pub(super) struct Held {
    pub pieces: Pieces,
    pub colours: [Colour; 54],
    /// The reading that shows each sticker.
    pub readings: [usize; 54],
}

impl Held {
    pub fn new(candidate: &Candidate, rotation: Symmetry) -> Held {
        let back = rotation.inverse();
        let readings = Facelet::ALL.map(|facelet| candidate.account.frame.arrangement.reading(back.facelet(facelet)));
        let colours = readings.map(|reading| Colour::ALL[usize::from(candidate.fit.labels[reading])]);
        Held { pieces: rotation.pieces(&candidate.account.pieces), colours, readings }
    }

    fn differences<'a>(&'a self, other: &'a Held) -> impl Iterator<Item = usize> + 'a {
        (0..54).filter(|&place| self.colours[place] != other.colours[place])
    }

    /// The number of colours on each face, summed.
    fn variety(&self) -> usize {
        self.colours.chunks(9).map(|face| Colour::ALL.iter().filter(|colour| face.contains(colour)).count()).sum()
    }

    pub fn palette(&self) -> Palette {
        Palette::new(Face::ALL.map(|face| self.colours[face.centre().index()].letter()))
    }
}

/// A candidate that is another cube than the best.
struct Contender {
    /// In the grip that is nearest to the best cube's.
    held: Held,
    /// Its odds against the best.
    odds: f32,
    rearranged: bool,
    /// How much better than the best it explains the readings.
    advantage: f32,
}

impl Contender {
    fn new(question: &Question, best: &Candidate, held: &Held, rotation: Symmetry, other: &Candidate) -> Contender {
        let rearranged = other.account.frame.arrangement != best.account.frame.arrangement;
        let rival = match rearranged {
            true => Symmetry::rotations()
                .map(|turn| Held::new(other, turn))
                .min_by_key(|it| it.differences(held).count())
                .expect("there are rotations"),
            false => Held::new(other, rotation),
        };
        let [own, rivals] = [held, &rival].map(|it| it.variety().min(PLAIN_VARIETY) as f32);
        // Views in the order and way up that the user is asked for must settle it, since nothing else can.
        let as_asked = rearranged && best.account.frame.arrangement == Arrangement::AS_GIVEN;
        let gain = PLAINER * (rivals - own) + if as_asked { MOST_GAIN } else { 0.0 };
        let odds = (best.cost() - other.cost() - gain.min(MOST_GAIN)).exp();

        // That cubes are seldom misassembled may fill in what is hidden, but may not overrule what is plainly seen.
        let advantage = best.fit.cost - other.fit.cost;
        let is_seen = |place: usize| [best, other].iter().all(|it| question.shows_plainly(it, held.readings[place]));
        let is_overruled = advantage > 0.0
            && !rearranged
            && Cube::new(held.pieces).is_some()
            && Cube::new(rival.pieces).is_none()
            && rival.differences(held).all(is_seen);
        Contender { held: rival, odds: if is_overruled { odds.max(1.0) } else { odds }, rearranged, advantage }
    }
}

impl Question {
    fn shows_plainly(&self, candidate: &Candidate, reading: usize) -> bool {
        self.samples.has(reading) && !candidate.fit.is_misfit(reading)
    }
}

/// The best cube, and what speaks against it.
pub(super) struct Odds {
    pub held: Held,
    /// The probability of the whole cube, and of each sticker's colour.
    pub probability: f32,
    pub confidence: [f32; 54],
    contenders: Vec<Contender>,
}

impl Odds {
    /// `findings` must have a candidate. The best is turned by `rotation`.
    pub fn new(question: &Question, findings: &Findings, rotation: Symmetry) -> Odds {
        let best = &findings.candidates[0];
        let held = Held::new(best, rotation);
        let contenders = (findings.candidates[1..].iter().take_while(|other| other.cost() < best.cost() + WINDOW))
            .map(|other| Contender::new(question, best, &held, rotation, other))
            .filter(|contender| contender.held.pieces != held.pieces)
            .collect_vec();
        let no_cube = (findings.strain() - NO_CUBE).exp();
        // A full list has left rivals out, and those may differ in any sticker that was not seen plainly.
        let left_out = findings.candidates.get(MOST_ACCOUNTS - 1).map_or(0.0, |last| (best.cost() - last.cost()).exp());
        let mut against =
            held.readings.map(|it| no_cube + if question.shows_plainly(best, it) { 0.0 } else { left_out });
        for contender in &contenders {
            contender.held.differences(&held).for_each(|place| against[place] += contender.odds);
        }
        let probability = 1.0 / (1.0 + no_cube + contenders.iter().map(|it| it.odds).sum::<f32>());
        Odds { held, probability, confidence: against.map(|odds| 1.0 / (1.0 + odds)), contenders }
    }

    /// Whether the nearest other cube has the views arranged in another way.
    pub fn is_arrangement_in_doubt(&self) -> bool {
        self.contenders.first().is_some_and(|nearest| nearest.rearranged)
    }

    /// Whether another arrangement makes a legal cube that fits about as well, so that only habit speaks against it.
    pub fn rests_on_habit(&self) -> bool {
        self.contenders.iter().any(|it| it.rearranged && Cube::new(it.held.pieces).is_some() && it.advantage > -3.0)
    }

    /// The legal cubes that it may be, likeliest first.
    pub fn rivals(&self) -> Vec<Rival> {
        let all = [(1.0, &self.held)].into_iter().chain(self.contenders.iter().map(|it| (it.odds, &it.held)));
        let legal = all.filter(|(odds, _)| *odds > NEGLIGIBLE).filter_map(|(odds, held)| {
            Some(Rival { cube: Cube::new(held.pieces)?, palette: held.palette(), probability: odds * self.probability })
        });
        let likeliest = legal.sorted_by(|a, b| b.probability.total_cmp(&a.probability));
        likeliest.unique_by(|rival| rival.cube).take(MOST_RIVALS).collect()
    }
}
