//! From 54 readings to the likeliest cube and its rivals.
//!
//! Colours and cube are found in turn: a model of the colours prices every sticker, `explore` lists the cheapest whole
//! cubes at those prices, and the model is fitted again to each of the first few. Their costs, each under its own model,
//! give the odds between them.

mod arrange;
mod assemble;
mod explore;
mod odds;
mod verdict;

use quarterturn_cube::Colour;

use self::explore::{Account, explore};
use super::colour::{Fit, Knee, Rgb, Samples, clusterings, without_spikes};
use super::{Doubt, Scan, ScanError, ScanOptions};

/// An account that costs this much more than the best has no bearing on the odds, even after its own fit.
const WINDOW: f32 = 14.0;
/// How many of the first accounts get a model of their own, and how often the best of them is explored in turn.
const REFITTED: usize = 4;
const MOST_CLIMBS: usize = 4;
/// The cost of the stickers being no cube at all. Nine of each colour can lie in e²⁶ times as many ways as there are
/// cubes, and about one scan in 50 is of no cube.
const NO_CUBE: f32 = 30.0;
/// The fewest readings from which six colours can be learnt.
const FEWEST_READINGS: usize = 24;

/// How far the order of the views and their ways up can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// A robot's: wrong once in a hundred.
    Fixed,
    /// A person's, who may not have tried.
    Loose,
}

struct Question {
    samples: Samples,
    /// The cost of the views not being as given.
    disorder: f32,
    /// Whether the centres are unseen, so that only the user can say which is which.
    blind: bool,
    /// What the user said of unseen centres.
    up: Option<Colour>,
    front: Option<Colour>,
}

struct Candidate {
    account: Account,
    fit: Fit,
    refitted: bool,
    explored: bool,
}

impl Candidate {
    fn cost(&self) -> f32 {
        self.fit.cost + self.account.prior()
    }
}

/// What has been found so far.
struct Findings {
    /// The best clustering, which need be no cube.
    free: Fit,
    /// Best first.
    candidates: Vec<Candidate>,
}

pub(super) fn infer(readings: &[Option<Rgb>; 54], order: Order, options: &ScanOptions) -> Result<Scan, ScanError> {
    let mut readings = without_spikes(readings);
    if centres_are_covered(&readings) {
        (0..6).for_each(|face| readings[9 * face + 4] = None);
    }
    let count = readings.iter().flatten().count();
    if count < FEWEST_READINGS {
        return Err(ScanError::TooFewReadings { found: count, needed: FEWEST_READINGS });
    }
    let seen = |face: usize| readings[9 * face + 4].is_some();
    let blind = (0..3).filter(|&axis| seen(axis) || seen(axis + 3)).count() < 2;
    let scan_with = |knee| {
        let question = Question {
            samples: Samples::new(&readings, knee),
            disorder: if order == Order::Fixed { 4.6 } else { 2.5 },
            blind,
            up: options.up.filter(|_| blind),
            front: options.front.filter(|_| blind),
        };
        verdict::conclude(&question, &search(&question, order), options)
    };
    let scan = scan_with(Knee::Soft)?;
    // In an overexposed scan, the last few levels below the plateau may choose between cubes that all fit.
    if matches!(scan.verdict, Err(Doubt::Stickers(_))) && Knee::may_be_sharp(&readings) {
        let is_rival = |sharp: &Scan| scan.rivals.iter().any(|rival| sharp.verdict == Ok(rival.cube));
        return Ok(scan_with(Knee::Sharp).ok().filter(is_rival).unwrap_or(scan));
    }
    Ok(scan)
}

/// Whether all six centres read alike, as when a robot's sensor sees its own grippers there.
fn centres_are_covered(readings: &[Option<Rgb>; 54]) -> bool {
    let spread = |step: usize, first: usize| {
        let along = |channel: usize| {
            let values = readings.iter().skip(first).step_by(step).flatten().map(|reading| reading[channel]);
            values.clone().fold(0.0, f32::max) - values.fold(f32::MAX, f32::min)
        };
        along(0).max(along(1)).max(along(2))
    };
    (0..6).all(|face| readings[9 * face + 4].is_some()) && spread(9, 4) < 0.2 * spread(1, 0)
}

fn search(question: &Question, order: Order) -> Findings {
    // Without centres, trying every arrangement under every colouring would take seconds.
    let may_rearrange = !question.blind;
    let rearrange_at_once = may_rearrange && order == Order::Loose;
    let mut clusterings = clusterings(&question.samples);
    let mut starts = vec![clusterings.next().expect("there is a first guess")];
    let mut findings = Findings { free: starts[0].clone(), candidates: Vec::new() };
    findings.climb(question, &starts[0], rearrange_at_once);
    while !findings.is_settled(question) {
        let Some(start) = clusterings.next() else { break };
        if start.cost < findings.free.cost {
            findings.free = start.clone();
        }
        if starts.iter().all(|earlier| earlier.labels != start.labels) {
            findings.climb(question, &start, rearrange_at_once);
            starts.push(start);
        }
    }
    if may_rearrange && !rearrange_at_once && findings.strain() > question.disorder + 4096f32.ln() - 3.0 {
        findings.climb(question, &findings.free.clone(), true);
    }
    findings
}

impl Findings {
    /// How much worse the best cube explains the readings than the best clustering does.
    fn strain(&self) -> f32 {
        self.candidates.first().map_or(f32::INFINITY, |best| best.cost() - self.free.cost)
    }

    /// Whether the clustering is as good as a cube already, with nothing near it: no accident does that.
    fn is_settled(&self, question: &Question) -> bool {
        let Some(best) = self.candidates.first() else { return false };
        let is_far = |rival: &Candidate| rival.cost() > best.cost() + 5.0;
        best.fit.cost < self.free.cost + 5.0 && (question.blind || self.candidates.get(1).is_none_or(is_far))
    }

    fn climb(&mut self, question: &Question, start: &Fit, rearrange: bool) {
        let (samples, mut fit) = (&question.samples, start.clone());
        for _ in 0..MOST_CLIMBS {
            let accounts = explore(question, &fit, rearrange);
            for (rank, &account) in accounts.iter().enumerate() {
                let known = self.candidates.iter().position(|candidate| candidate.account == account);
                let refit = rank < REFITTED && known.is_none_or(|known| !self.candidates[known].refitted);
                let mut own = fit.relabelled(samples, account.labels());
                if refit {
                    own = own.refined(samples);
                }
                match known.map(|known| &mut self.candidates[known]) {
                    None => self.candidates.push(Candidate { account, fit: own, refitted: refit, explored: false }),
                    Some(known) => {
                        known.refitted |= refit;
                        if own.cost < known.fit.cost {
                            known.fit = own;
                        }
                    }
                }
            }
            self.candidates.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
            let best = self.candidates.iter_mut().find(|candidate| accounts.contains(&candidate.account));
            let Some(best) = best.filter(|best| !best.explored) else { break };
            best.explored = true;
            let next = best.fit.named();
            if next.labels == fit.labels && next.cost > fit.cost - 1.0 {
                break;
            }
            fit = next;
        }
    }
}
