//! Finds the order of the stickers by which reading is legal.
//!
//! A well-scrambled cube is legal in one order only. A nearly solved one can be legal in several, as different cubes;
//! then the colours of the centres and the spacing decide, and if they cannot, the user must.

use std::array;
use std::cmp::Reverse;

use itertools::Itertools;

use super::symbols::{Shape, Written};
use crate::constant::Constant;
use crate::palette::Scheme;
use crate::validity::{Entry, Legal, diagnose};
use crate::{
    Alphabet, Ambiguity, Face, Facelet, Form, Layout, Palette, ReadError, Reading, Remark, Size, State, Stickers,
};

const USUAL: [Layout; 3] = [Layout::URFDLB, Layout::ULFRBD, Layout::NET];

static USUAL_FACELETS: Constant<[[Facelet; 54]; 3]> = Constant::new(|| USUAL.map(Layout::facelets));

static USUAL_POCKET_FACELETS: Constant<[Vec<Facelet>; 3]> =
    Constant::new(|| USUAL.map(|layout| layout.facelets_of(Size::Two)));

/// The bytes of a text that has `N` of them, or a space after each face as well.
#[inline]
fn compact<const N: usize>(text: &str) -> Option<[u8; N]> {
    let (text, per_face) = (text.trim_ascii().as_bytes(), N / 6);
    let is_spaced = || text.len() == N + 5 && (1..6).all(|face| text[(per_face + 1) * face - 1] == b' ');
    text.try_into().ok().or_else(|| is_spaced().then(|| array::from_fn(|place| text[place + place / per_face])))
}

/// The common case, which leaves nothing to weigh: 54 letters or digits, with at most a space after each face, that are
/// a legal cube in one usual order and in unremarkable colours. It gives what [`read_stickers`] would.
#[inline]
pub(super) fn read_plain(text: &str, given: Option<Layout>) -> Option<Reading> {
    let bytes: [u8; 54] = compact(text)?;
    let legal_in = |layout: Layout, facelets: &[Facelet; 54]| {
        let mut ordered = bytes;
        facelets.iter().zip(bytes).for_each(|(facelet, byte)| ordered[facelet.index()] = byte);
        legal_bytes(&ordered, layout)
    };
    let is_plain = |reading: &Reading| !matches!(reading.palette.scheme(), Scheme::Unreal | Scheme::Mirrored);
    if let Some(layout) = given {
        return legal_in(layout, &layout.facelets()).filter(is_plain);
    }
    let first = legal_bytes(&bytes, Layout::URFDLB);
    if first.as_ref().is_some_and(|reading| reading.palette.scheme() == Scheme::Usual) {
        return first;
    }
    let others = (1..USUAL.len()).filter_map(|index| {
        let reading = legal_in(USUAL[index], &USUAL_FACELETS[index])?;
        Some(Reading { remarks: vec![Remark::Layout(USUAL[index])], ..reading })
    });
    // Face letters away from their own faces may spell yet another order.
    let spells_nothing =
        |reading: &Reading| reading.palette.alphabet() != Alphabet::Faces || is_at_home(&reading.palette);
    first.into_iter().chain(others).exactly_one().ok().filter(is_plain).filter(spells_nothing)
}

/// Like [`read_plain`] for a 2×2×2: 24 letters that are a legal cube in the usual colours, in the given order or else in
/// URFDLB and no other usual one.
pub(super) fn read_plain_pocket(text: &str, given: Option<Layout>) -> Option<Reading> {
    let (mut ids, mut known, mut letters, mut count) = (compact::<24>(text)?, [None; 128], ['?'; 6], 0);
    for symbol in &mut ids {
        let id = known.get_mut(usize::from(*symbol))?;
        if id.is_none() {
            *letters.get_mut(usize::from(count))? = char::from(*symbol);
            (*id, count) = (Some(count), count + 1);
        }
        *symbol = (*id)?;
    }
    let [first, others @ ..] = &*USUAL_POCKET_FACELETS;
    let legal = match given {
        Some(layout) => Legal::pocket(&ids, &layout.facelets_of(Size::Two))?,
        None => {
            Legal::pocket(&ids, first).filter(|_| others.iter().all(|other| Legal::pocket(&ids, other).is_none()))?
        }
    };
    let (form, palette) = (Form::Stickers(given.unwrap_or(Layout::URFDLB)), legal.palette(letters));
    (palette.scheme() == Scheme::Usual).then(|| Reading::new(State::new(Size::Two, &legal.cube), form, palette))
}

/// The cube whose stickers these are, after they have been put from `layout` into URFDLB order.
#[inline]
fn legal_bytes(bytes: &[u8; 54], layout: Layout) -> Option<Reading> {
    let centres = Face::ALL.map(|face| bytes[face.centre().index()]);
    let mut faces = [None; 256];
    for (face, centre) in Face::ALL.into_iter().zip(centres) {
        faces[usize::from(centre)] = centre.is_ascii_alphanumeric().then_some(face);
    }
    let mut stickers = Stickers::SOLVED;
    for (sticker, &byte) in stickers.0.iter_mut().zip(bytes) {
        *sticker = faces[usize::from(byte)]?;
    }
    let cube = stickers.cube()?;
    let palette = if centres == *b"URFDLB" { Palette::STANDARD } else { Palette::new(centres.map(char::from)) };
    Some(Reading::new(cube.into(), Form::Stickers(layout), palette))
}

/// Whether each centre is its own face's letter.
fn is_at_home(palette: &Palette) -> bool {
    Face::ALL.iter().all(|&face| palette.symbol(face).to_ascii_uppercase() == face.letter())
}

/// One legal way to read the stickers.
struct Candidate {
    layout: Layout,
    legal: Legal,
    palette: Palette,
    /// A facelet that another legal completion fills differently.
    open: Option<Facelet>,
}

impl Candidate {
    fn new(entry: &Entry, layout: Layout) -> Option<Candidate> {
        let mut completions = entry.completions(layout).into_iter();
        let legal = completions.next()?;
        let open = completions.next().and_then(|other| legal.differences(&other.draft()).next());
        Some(Candidate { layout, legal, palette: entry.palette(&legal), open })
    }

    /// Whether it is in the usual order with a real cube's colours. A 2×2×2 has fewer stickers to tell orders apart by,
    /// so only the usual colours will do.
    fn is_plain(&self) -> bool {
        let least = if self.legal.size.has_middle() { Scheme::Mirrored } else { Scheme::Usual };
        self.layout == Layout::URFDLB && self.palette.scheme() >= least
    }

    /// The evidence for this reading, strongest part first.
    fn credit(&self, shape: Shape) -> impl Ord + use<> {
        let scheme = self.palette.scheme();
        (
            self.is_plain(),
            scheme,
            is_at_home(&self.palette),
            USUAL.contains(&self.layout),
            shape != Shape::FaceByFace || self.layout != Layout::NET,
            // That a scrambled cube should spell a solved one in another order is the greater coincidence.
            self.legal.cube.is_solved(),
        )
    }
}

pub(super) fn read_stickers(written: &Written, given: Option<Layout>) -> Result<Reading, ReadError> {
    let (entry, shape) = (&written.entry, written.shape);
    let fixed = given.or(if let Shape::Fixed(layout) = shape { Some(layout) } else { None });
    let unusual = entry.size.has_middle().then(|| spelled(entry)).flatten().filter(|layout| !USUAL.contains(layout));
    let layouts = fixed.map_or_else(|| USUAL.into_iter().chain(unusual).collect(), |layout| vec![layout]);
    if let Some(centre) = layouts.iter().find_map(|&layout| entry.undecidable_centre(layout)) {
        return Err(Ambiguity::Unknown(centre).into());
    }
    let mut legal = layouts.iter().filter_map(|&layout| Candidate::new(entry, layout)).collect_vec();
    let doubtful = legal.iter().all(|candidate| candidate.palette.scheme() == Scheme::Unreal);
    if legal.is_empty() || doubtful && fixed.is_none() {
        // A small slip in a usual order is likelier than a rare order, or a legal reading in impossible colours.
        let illegal =
            layouts.into_iter().filter(|&layout| legal.iter().all(|other| other.layout != layout)).collect_vec();
        let diagnosis = (illegal.first() == fixed.as_ref().or(USUAL.first())).then(|| diagnose(entry, &illegal));
        let convincing = |palette: Palette| legal.is_empty() || palette.scheme() == Scheme::Usual;
        let repaired =
            diagnosis.as_ref().and_then(|found| found.repairs.first()).is_some_and(|best| convincing(best.palette));
        if !repaired && fixed.is_none() && entry.unknowns() == 0 && entry.misfit() == 0 {
            let others =
                Face::ALL.into_iter().permutations(6).filter_map(|faces| Layout::of_faces(faces.try_into().ok()?));
            let found = others.filter_map(|layout| Candidate::new(entry, layout));
            // In one of 720 orders, 24 stickers may be legal by chance. The usual colours on top of that are not chance.
            let is_no_chance = |palette: Palette| entry.size == Size::Three || palette.scheme() == Scheme::Usual;
            legal.extend(found.filter(|other| convincing(other.palette) && is_no_chance(other.palette)).collect_vec());
        }
        if let Some(diagnosis) = diagnosis.filter(|_| repaired || legal.is_empty()) {
            return Err(diagnosis.into());
        }
    }
    decide(legal, entry, shape, given.is_some())
}

/// The order that face letters at the centres spell.
///
/// A usual order with two faces exchanged may as well be a slip, and is offered as a repair. It counts here only as a
/// rival to a usual order that is legal too.
fn spelled(entry: &Entry) -> Option<Layout> {
    let centres = Face::ALL.map(|face| Face::from_letter(entry.symbol(face.centre().index())?.to_ascii_uppercase()));
    let layout = Layout::of_faces(centres.into_iter().flatten().collect_array()?)?;
    let moved = |usual: &Layout| usual.facelets().into_iter().zip(layout.facelets()).filter(|(a, b)| a != b).count();
    let has_rival = || USUAL.iter().any(|&usual| !entry.completions(usual).is_empty());
    (USUAL[..2].iter().all(|usual| moved(usual) != 18) || has_rival()).then_some(layout)
}

fn decide(mut legal: Vec<Candidate>, entry: &Entry, shape: Shape, given: bool) -> Result<Reading, ReadError> {
    let credit = |candidate: &Candidate| candidate.credit(shape);
    legal.sort_by_key(|candidate| Reverse(credit(candidate)));
    let best = &legal[0];
    let rivals = legal.iter().filter(|other| other.legal.cube != best.legal.cube).collect_vec();
    if let Some(facelet) = best.open {
        return Err(Ambiguity::Unknown(facelet).into());
    }
    let tied = rivals.iter().filter(|rival| credit(rival) == credit(best)).map(|rival| rival.layout).collect_vec();
    if !tied.is_empty() {
        return Err(Ambiguity::Layouts([vec![best.layout], tied].concat()).into());
    }
    let scheme = best.palette.scheme();
    let rival =
        rivals.first().filter(|rival| !best.is_plain() || !entry.size.has_middle() && rival.palette.scheme() == scheme);
    let remarks = [
        (!given && (best.layout != Layout::URFDLB || rival.is_some())).then_some(Remark::Layout(best.layout)),
        rival.map(|rival| Remark::AlsoLegal(rival.layout)),
        (scheme == Scheme::Mirrored).then_some(Remark::MirroredColours),
        (scheme == Scheme::Unreal).then_some(Remark::UnusualColours),
        Some(entry.unknowns()).filter(|&count| count > 0).map(Remark::Filled),
    ];
    let remarks = remarks.into_iter().flatten().collect();
    Ok(Reading {
        remarks,
        ..Reading::new(State::new(entry.size, &best.legal.cube), Form::Stickers(best.layout), best.palette)
    })
}
