//! Moves played on the solid cube, as a GIF, over a line that names them.

use std::borrow::Cow;
use std::num::NonZeroUsize;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use quarterturn_cube::{Algorithm, Colour, Painting, Turn};

use super::scene::{Canvas, Outline, Rgb, Scene};
use super::solid::{self, SIDE};
use super::sticker::{PAPER, PLASTIC, rgb};
use super::{Look, glyphs};
use crate::threads::on_threads;

const HEIGHT: u16 = SIDE + 72;

/// In hundredths of a second: a frame of a turn, the rest before a turn, and that at the start and the end.
const FRAME: u16 = 4;
const REST: u16 = 35;
const LONG_REST: u16 = 150;

/// Frames for a quarter turn and a half turn.
const FRAMES: [u8; 2] = [8, 12];

/// The line shows this many moves on each side of the present one, this far apart.
const NEIGHBOURS: usize = 2;
const STRIDE: f32 = 76.0;

/// A thread draws the frame before its first as well, so it gets at least this many.
const LEAST_FRAMES: usize = 8;

/// Plays `moves` on the cube, over and over. `None` if `is_cancelled` says so before the end.
pub fn animation(
    start: &Painting,
    moves: &Algorithm,
    letters: bool,
    threads: NonZeroUsize,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<u8>> {
    let (look, moments, table) = (Look { letters, ..Look::default() }, moments(start, moves), table());
    let length = moments.len().div_ceil(threads.get()).max(LEAST_FRAMES);
    let shoot = |first: usize| -> Option<Vec<Frame>> {
        let mut film = Film::new(&table);
        let mut frame =
            |moment: &Moment| (!is_cancelled()).then(|| film.frame(moment.scene(moves, &look), moment.delay));
        if let Some(before) = moments[..first].last() {
            frame(before)?;
        }
        moments[first..].iter().take(length).map(frame).collect()
    };
    let reels: Option<Vec<_>> = on_threads((0..moments.len()).step_by(length), shoot).into_iter().collect();
    let colours: Vec<u8> = table.iter().flat_map(|colour| colour.0).collect();
    let mut encoder = Encoder::new(Vec::new(), SIDE, HEIGHT, &colours).expect("the table has at most 256 colours");
    encoder.set_repeat(Repeat::Infinite).expect("memory takes any write");
    for frame in reels?.iter().flatten() {
        encoder.write_lzw_pre_encoded_frame(frame).expect("memory takes any write");
    }
    Some(encoder.into_inner().expect("memory takes any write"))
}

/// What one frame shows.
struct Moment {
    /// The cube before the move with this number, and the share of the time of that move that has passed.
    painting: Painting,
    index: usize,
    time: Option<f32>,
    delay: u16,
}

fn moments(start: &Painting, moves: &Algorithm) -> Vec<Moment> {
    let (mut painting, mut moments) = (*start, Vec::new());
    for index in 0..=moves.len() {
        let delay = if index % moves.len().max(1) == 0 { LONG_REST } else { REST };
        moments.push(Moment { painting, index, time: None, delay });
        let Some(&turn) = moves.get(index) else { break };
        let frames = FRAMES[usize::from(turn.quarters().abs() == 2)];
        let times = (1..frames).map(|frame| Some(f32::from(frame) / f32::from(frames)));
        moments.extend(times.map(|time| Moment { painting, index, time, delay: FRAME }));
        painting = painting.after(&Algorithm::from_iter([turn]));
    }
    moments
}

impl Moment {
    fn scene(&self, moves: &[Turn], look: &Look) -> Scene {
        let mut scene = caption(moves, self.index);
        match self.time.map(|time| time * time * (3.0 - 2.0 * time)) {
            None => solid::draw_at_rest(&mut scene, &self.painting, look),
            Some(share) => solid::draw_turning(&mut scene, &self.painting, look, moves[self.index], share),
        }
        scene
    }
}

/// A scene with the moves around the `present` one at its foot, and a bar for how many are made.
fn caption(moves: &[Turn], present: usize) -> Scene {
    let (mut scene, width) = (Scene::new(SIDE, HEIGHT), f32::from(SIDE));
    for (index, turn) in moves.iter().enumerate().filter(|(index, _)| index.abs_diff(present) <= NEIGHBOURS) {
        let middle = [width / 2.0 + (index as f32 - present as f32) * STRIDE, width + 24.0];
        let (height, pallor) = if index == present { (26.0, 0.0) } else { (15.0, 0.5) };
        scene.trace(glyphs::word(&turn.to_string(), middle, height), PLASTIC.towards(PAPER, pallor), 0.16 * height);
    }
    let bar = |share: f32| Outline::rounded([30.0, width + 54.0], [35.0 + share * (width - 65.0), width + 59.0], 2.5);
    if !moves.is_empty() {
        scene.fill(bar(1.0), PLASTIC.towards(PAPER, 0.88));
        scene.fill(bar(present as f32 / moves.len() as f32), PLASTIC);
    }
    scene
}

/// Blends for each colour.
const BLENDS: u8 = 40;
/// The place of no colour. In a frame it leaves the pixel as it was.
const NONE: u8 = 6 * BLENDS;

/// Every pixel is close to a blend of the plastic with one sticker colour, since shade and soft edges are such blends
/// and paper is as white as a sticker. So one table of them serves all frames, and nothing flickers.
fn table() -> Vec<Rgb> {
    let blends =
        |colour| (0..BLENDS).map(move |step| rgb(colour).towards(PLASTIC, f32::from(step) / f32::from(BLENDS - 1)));
    Colour::ALL.into_iter().flat_map(blends).collect()
}

/// Pixels are compared with those of the frame before this many at a time. It divides the width.
const RUN: usize = 8;
const WIDTH: usize = SIDE as usize;
const _: () = assert!(WIDTH.is_multiple_of(RUN));

/// Turns one scene after another into frames.
struct Film<'a> {
    table: &'a [Rgb],
    canvas: Canvas,
    /// For each colour cut to six bits a channel, its place in the table once that is known.
    nearest: Vec<u8>,
    /// The frame before, as it was drawn and as places in the table.
    drawn: Vec<u8>,
    shown: Vec<u8>,
}

impl Film<'_> {
    fn new(table: &[Rgb]) -> Film<'_> {
        let pixels = WIDTH * usize::from(HEIGHT);
        Film {
            table,
            canvas: Canvas::new(SIDE, HEIGHT),
            nearest: vec![NONE; 1 << 18],
            drawn: vec![0; 4 * pixels],
            shown: vec![NONE; pixels],
        }
    }

    fn place(&mut self, pixel: [u8; 4]) -> u8 {
        let key = usize::from(pixel[0] >> 2) << 12 | usize::from(pixel[1] >> 2) << 6 | usize::from(pixel[2] >> 2);
        if self.nearest[key] == NONE {
            // The same for every colour with this key, whichever comes first.
            let cut = pixel.map(|channel| channel & !3 | channel >> 6);
            let distance = |place: &u8| -> u32 {
                let channels = self.table[usize::from(*place)].0.into_iter().zip(cut);
                channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            self.nearest[key] = (0..NONE).min_by_key(distance).expect("the table has colours");
        }
        self.nearest[key]
    }

    /// The compressed rectangle in which `scene` differs from the one before.
    fn frame(&mut self, scene: Scene, delay: u16) -> Frame<'static> {
        let (drawn, before) = (self.canvas.pixels(scene).take(), std::mem::take(&mut self.drawn));
        let mut changes = vec![NONE; self.shown.len()];
        let (mut left, mut top, mut right, mut bottom) = (WIDTH - 1, usize::from(HEIGHT) - 1, 0, 0);
        let runs = drawn.as_chunks::<{ 4 * RUN }>().0.iter().zip(before.as_chunks().0).zip((0..).step_by(RUN));
        for ((run, _), start) in runs.filter(|((run, before), _)| *run != *before as &[u8; 4 * RUN]) {
            for (&pixel, at) in run.as_chunks().0.iter().zip(start..) {
                let place = self.place(pixel);
                changes[at] = if self.shown[at] == place { NONE } else { place };
                self.shown[at] = place;
            }
            if changes[start..][..RUN] != [NONE; RUN] {
                let (x, y) = (start % WIDTH, start / WIDTH);
                (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x + RUN - 1), y);
            }
        }
        self.drawn = drawn;
        // A frame without a change keeps one pixel.
        let (right, bottom) = (right.max(left), bottom.max(top));
        let rows: Vec<_> = (top..=bottom).map(|y| &changes[y * WIDTH..][left..=right]).collect();
        let mut frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(NONE),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: Cow::Owned(rows.concat()),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_cube::read;

    use super::*;

    /// What is on the screen after the last frame, as places in the table, and how many frames there are.
    fn played(gif: &[u8]) -> (Vec<u8>, usize) {
        let mut decoder = gif::Decoder::new(gif).unwrap();
        let (mut screen, mut frames) = (vec![NONE; usize::from(SIDE) * usize::from(SIDE)], 0);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let lines = screen.chunks_mut(WIDTH).skip(frame.top.into()).zip(frame.buffer.chunks(frame.width.into()));
            let pixels = lines.flat_map(|(line, row)| line[frame.left.into()..].iter_mut().zip(row));
            pixels.filter(|(_, new)| **new != NONE).for_each(|(old, new)| *old = *new);
            frames += 1;
        }
        (screen, frames)
    }

    #[test]
    fn a_solution_ends_on_the_solved_cube() {
        let film = |cube: &str, moves: &str| {
            let start = Painting::from(&read(cube, None).unwrap());
            played(&animation(&start, &moves.parse().unwrap(), true, NonZeroUsize::MIN, &|| false).unwrap())
        };
        let ((end, frames), (solved, _)) = (film("Rw U2", "U2 Rw'"), film("U U'", ""));
        assert_eq!(frames, 12 + 8 + 1);
        assert!(end == solved && end != film("U", "").0);
    }

    #[test]
    fn any_number_of_threads_gives_the_same_file() {
        let (start, moves) = (Painting::from(&read("F", None).unwrap()), "R U2".parse().unwrap());
        let film = |threads, stop| animation(&start, &moves, false, NonZeroUsize::new(threads).unwrap(), &|| stop);
        assert!(film(1, false).unwrap() == film(3, false).unwrap());
        assert!(film(3, true).is_none());
    }

    #[test]
    fn every_move_can_be_written() {
        let moves: Algorithm = "U R' F2 D L B M E S Rw x y z".parse().unwrap();
        assert!((0..moves.len()).all(|present| caption(&moves, present).svg().matches("stroke=").count() >= 3));
    }
}
