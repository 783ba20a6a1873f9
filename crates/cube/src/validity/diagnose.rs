//! The full account of an impossible cube: its faults, their likely cause, and the ranked repairs.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;

use super::entry::{Entry, STRAY, UNKNOWN};
use super::faults::faults;
use super::reassemble::reassemblies;
use super::repair::{Candidate, Fix};
use super::retype::retypings;
use super::turn_faces::{exchanges, turnings};
use crate::words::printable;
use crate::{Colour, Face, Facelet, Fault, Layout, Pieces, Repair, Size};

/// The most repairs that are listed.
const MOST_REPAIRS: usize = 24;
/// Repairs that cost this much more than the best are not worth the user's time.
const COST_WINDOW: u32 = 8;
/// A cube with this many of its stickers on their own face, in ninths, is on its way to being solved. A random one has
/// little over two.
const TIDY_NINTHS: usize = 5;

/// Where a mistake probably lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// In the way the cube was written down: no assembly of real pieces looks like this.
    Entry,
    /// In the cube itself: every piece is real and there once, but they were put together wrongly.
    Assembly,
}

/// The stickers as they were entered, in URFDLB order, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Net {
    /// The size, which says which facelets there are.
    pub size: Size,
    /// For each facelet, its sticker's symbol, safe to print, and its colour if it is one of the six.
    pub stickers: [(char, Option<Colour>); 54],
    /// The stickers to look at.
    pub marked: Vec<Facelet>,
    /// Whether those are the ones that the first repair changes. Otherwise they are the ones that show a fault.
    pub marks_repair: bool,
}

/// Why stickers are no solvable cube, and what would make them one. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The size that the stickers were taken for.
    pub size: Size,
    /// The order in which the stickers come nearest to a cube. `None` for a form that lists pieces.
    pub layout: Option<Layout>,
    /// Every fault that holds.
    pub faults: Vec<Fault>,
    /// Where the mistake probably lies.
    pub cause: Cause,
    /// The smallest repairs, best first, and at most 24.
    pub repairs: Vec<Repair>,
    /// How many repairs share the first rank, listed or not.
    pub equally_good: usize,
    /// The pieces, if each is real and there once.
    pub pieces: Option<Pieces>,
    /// The stickers, if there are as many as a cube has, or a repair shows where the count went wrong.
    pub net: Option<Net>,
}

/// Diagnoses stickers that are legal in none of `layouts`, of which the first is the likeliest.
pub(crate) fn diagnose(entry: &Entry, layouts: &[Layout]) -> Diagnosis {
    let ranked = ranked(entry, layouts);
    let faulty = |layout| faults(entry, layout).iter().flat_map(Fault::facelets).unique().collect_vec();
    let damage = |&layout: &Layout| match entry.draft(layout).and_then(|draft| draft.faces()) {
        Some(_) => faulty(layout).len(),
        None => entry.size.stickers(),
    };
    let margin = entry.size.stickers() * 2 / 9;
    // Without a repair to go by, another order must fit clearly better than the first to be believed.
    let fittest =
        || layouts.iter().copied().min_by_key(|layout| damage(layout) + if *layout == layouts[0] { 0 } else { margin });
    let layout = ranked.first().map(|(_, best)| best.layout).or_else(fittest).expect("there is a layout");

    let equally_good = ranked.iter().take_while(|(cost, _)| *cost == ranked[0].0).count();
    let rank = |cost: u32| 1 + ranked.partition_point(|(other, _)| *other < cost);
    let best = ranked.first().map(|(_, best)| best);
    let faulty = faulty(layout);
    let shown = best.filter(|_| equally_good == 1 || faulty.is_empty());
    Diagnosis {
        size: entry.size,
        layout: entry.typed.then_some(layout),
        faults: faults(entry, layout),
        cause: if best.is_some_and(|best| best.fixes[0].is_physical()) { Cause::Assembly } else { Cause::Entry },
        repairs: ranked.iter().take(MOST_REPAIRS).map(|(cost, repair)| repair.to_repair(entry, rank(*cost))).collect(),
        equally_good,
        pieces: entry.draft(layout).and_then(|draft| draft.assembly()),
        net: net(entry, layout, shown, faulty),
    }
}

/// The cheapest repairs with their costs, all in the layout of the best, and each resulting cube once.
fn ranked(entry: &Entry, layouts: &[Layout]) -> Vec<(u32, Candidate)> {
    let mut candidates = retypings(entry, layouts);
    for &layout in layouts {
        let Some(draft) = entry.draft(layout).filter(|_| entry.misfit() == 0) else { break };
        candidates.extend(reassemblies(&draft, layout));
        if entry.typed {
            candidates.extend(turnings(&draft, layout).into_iter().chain(exchanges(&draft, layout)));
        }
    }
    let mut ranked = candidates.into_iter().map(|candidate| (candidate.cost(entry), candidate)).collect_vec();
    let likeliest =
        |(cost, candidate): &&(u32, Candidate)| (*cost, layouts.iter().position(|&l| l == candidate.layout));
    let Some((least, layout)) = ranked.iter().min_by_key(likeliest).map(|(cost, best)| (*cost, best.layout)) else {
        return ranked;
    };
    ranked.retain(|(cost, candidate)| candidate.layout == layout && *cost < least + COST_WINDOW);
    // Among equals: first what leaves a nearly solved cube tidiest, then what changes fewest stickers.
    let draft = entry.draft(layout);
    ranked.sort_by_cached_key(|(cost, Candidate { result, .. })| {
        let (stickers, facelets) = (result.cube.stickers(), entry.size.facelets());
        let at_home = facelets.iter().filter(|&&facelet| stickers[facelet] == facelet.face()).count();
        (
            *cost,
            Reverse(at_home.max(facelets.len() * TIDY_NINTHS / 9)),
            draft.map(|draft| result.differences(&draft).count()),
        )
    });
    ranked.into_iter().unique_by(|(_, candidate)| candidate.result).collect()
}

fn net(entry: &Entry, layout: Layout, repair: Option<&Candidate>, faulty: Vec<Facelet>) -> Option<Net> {
    // For each sticker, its place in the text. One that the repair inserts has none.
    let mut places = (0..entry.len().min(60)).map(Some).collect_vec();
    let mut marked = Vec::new();
    for fix in repair.iter().flat_map(|repair| repair.fixes.iter().rev()) {
        match *fix {
            Fix::Insert { place, facelet, .. } => {
                places.insert(place, None);
                marked.push(facelet);
            }
            Fix::Delete { place, facelet, .. } => {
                places.remove(place);
                marked.push(facelet);
            }
            _ => {}
        }
    }
    if places.len() != entry.size.stickers() {
        return None;
    }
    let (mut stickers, key) = ([('?', None); 54], entry.key());
    for (facelet, place) in
        layout.facelets_of(entry.size).into_iter().zip(places).filter_map(|(facelet, place)| Some((facelet, place?)))
    {
        let id = entry.ids[place];
        let colour = Face::ALL.get(usize::from(id)).map(|&face| key.colour(face));
        let name = entry.name_at(place);
        stickers[facelet.index()] =
            (name.colour.filter(|_| !name.letter.is_ascii()).map_or(printable(name.letter), Colour::letter), colour);
        let changed = repair.map(|repair| id != UNKNOWN && repair.result.draft().at(facelet) != id);
        marked.extend(changed.unwrap_or(id == STRAY || faulty.contains(&facelet)).then_some(facelet));
    }
    Some(Net {
        size: entry.size,
        stickers,
        marked: marked.into_iter().sorted().dedup().collect(),
        marks_repair: repair.is_some(),
    })
}

impl Diagnosis {
    /// What was concluded, before any detail: "this cube cannot be solved", and in which order it was read.
    pub fn headline(&self) -> String {
        let verdict = match self.faults[0] {
            Fault::StickerCount(..) => "this is not a whole cube".to_owned(),
            _ if self.size == Size::Three => "this cube cannot be solved".to_owned(),
            _ => format!("this {} cannot be solved", self.size),
        };
        match self.layout.filter(|&layout| layout != Layout::URFDLB) {
            Some(layout) => format!("{verdict} (read in {layout} order)"),
            None => verdict,
        }
    }

    /// Whether the text or the cube is to blame, and what to do when no repair is known.
    pub fn advice(&self) -> &'static str {
        match (self.cause, &self.faults[..]) {
            (Cause::Assembly, [Fault::Flip | Fault::Parity]) => {
                "Every piece is real and there once, so unless two stickers were exchanged in typing, the cube itself \
                 was put together wrongly, and no turns can mend that."
            }
            (Cause::Assembly, _) => {
                "Every piece is real and there once, so this is hardly a typing mistake: a piece of the cube itself \
                 was twisted or put back wrongly, and no turns can mend that."
            }
            _ if !self.repairs.is_empty() => "This looks like a typing mistake, not a fault of the cube itself.",
            (_, [Fault::StickerCount(..50, _), ..]) => {
                "There is no simple repair. If these are moves, put a space after each one."
            }
            _ => "There is no simple repair: compare the stickers with the cube, and check how each face was held.",
        }
    }

    /// The words that introduce the repairs, of which there must be some.
    pub fn repairs_heading(&self) -> String {
        match self.equally_good {
            1 => "The likeliest repair".to_owned(),
            count => format!("{count} repairs are equally good"),
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}. {}", self.headline(), self.faults.iter().format("; "), self.advice())?;
        let lead = if self.equally_good == 1 { ":" } else { "; for one," };
        self.repairs.first().map_or(Ok(()), |best| write!(f, " {}{lead} {}.", self.repairs_heading(), best.description))
    }
}
