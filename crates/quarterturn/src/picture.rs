//! Pictures of a cube or a solve, as the bytes of a file.

use std::num::NonZeroUsize;

use quarterturn_vision::draw::{self, Look, Panel, View};

use crate::playback::carried;
use crate::{Algorithm, Cancel, Options, Permutation, Playback, Played, SolveError, Turn};

/// A kind of picture, and of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    /// The cube, as SVG.
    Svg,
    /// The cube, as PNG.
    Png,
    /// Moves played on the cube, as an animated GIF.
    Gif,
    /// A sheet for printing, with a picture for each step, as one HTML file.
    Html,
}

impl PictureFormat {
    /// Every format.
    pub const ALL: [PictureFormat; 4] =
        [PictureFormat::Svg, PictureFormat::Png, PictureFormat::Gif, PictureFormat::Html];

    /// Its name, which is also the ending of its files.
    pub const fn name(self) -> &'static str {
        ["svg", "png", "gif", "html"][self as usize]
    }

    /// The format with this name or ending, in either case.
    pub fn named(name: &str) -> Option<PictureFormat> {
        PictureFormat::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// Whether it shows moves, and not one cube.
    pub const fn shows_moves(self) -> bool {
        matches!(self, PictureFormat::Gif | PictureFormat::Html)
    }
}

/// What to draw: see [`Engine::draw`](crate::Engine::draw).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// The kind of picture.
    pub format: PictureFormat,
    /// How SVG and PNG show the cube.
    pub view: View,
    /// Whether each sticker shows the initial of its colour.
    pub letters: bool,
    /// The moves to show in place of a solution. SVG and PNG show the cube after them.
    pub moves: Option<Algorithm>,
    /// How to solve the cube. Without them a sheet teaches the beginner method, and an animation plays a short solution.
    pub options: Option<Options>,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The solution to show was not found, or the caller cancelled.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// There are this many turns, which is more than [`Drawing::MAX_TURNS`].
    #[error("an animation or a sheet shows at most {most} turns, and these are {0}", most = Drawing::MAX_TURNS)]
    TooLong(usize),
    /// [`Drawing::set_view`] was given a view that the format does not have.
    #[error("a view is for svg and png")]
    UnusedView,
    /// [`Drawing::set_options`] was given options for a picture that shows no solution.
    #[error("the options of a solve are for gif and html, without moves of your own to play")]
    UnusedOptions,
}

impl Drawing {
    /// An animation or a sheet shows at most this many turns. The longest lessons have about 300.
    pub const MAX_TURNS: usize = 500;

    /// The defaults for this format: a net, without letters.
    pub fn new(format: PictureFormat) -> Drawing {
        Drawing { format, view: View::default(), letters: false, moves: None, options: None }
    }

    /// Sets [`Drawing::view`], unless the format would pass it over.
    pub fn set_view(&mut self, view: View) -> Result<(), PictureError> {
        if self.format.shows_moves() {
            return Err(PictureError::UnusedView);
        }
        self.view = view;
        Ok(())
    }

    /// Sets [`Drawing::options`], unless the format or [`Drawing::moves`] would pass them over.
    pub fn set_options(&mut self, options: Options) -> Result<(), PictureError> {
        if !self.format.shows_moves() || self.moves.is_some() {
            return Err(PictureError::UnusedOptions);
        }
        self.options = Some(options);
        Ok(())
    }

    /// The picture of `playback`, which takes the place of [`Drawing::moves`] and [`Drawing::options`].
    pub fn render(&self, playback: &Playback, cancel: &Cancel) -> Result<Vec<u8>, PictureError> {
        self.render_on(NonZeroUsize::MIN, playback, cancel)
    }

    /// Like [`Drawing::render`], with the frames of an animation shared among threads. The bytes are the same.
    pub fn render_on(
        &self,
        threads: NonZeroUsize,
        playback: &Playback,
        cancel: &Cancel,
    ) -> Result<Vec<u8>, PictureError> {
        let (moves, end) = (playback.moves(), playback.end());
        let still = || self.view.draw(&end, &Look { letters: self.letters, ..Look::default() });
        Ok(match self.format {
            PictureFormat::Svg => still().svg().into(),
            PictureFormat::Png => still().png(),
            _ if moves.len() > Drawing::MAX_TURNS => return Err(PictureError::TooLong(moves.len())),
            PictureFormat::Gif => {
                draw::animation(&playback.start, &moves, self.letters, threads, &|| cancel.is_cancelled())
                    .ok_or(SolveError::Cancelled)?
            }
            PictureFormat::Html => {
                let panels: Vec<Panel> = playback.steps.iter().flat_map(panels).collect();
                draw::sheet(&playback.start, &panels, &end, self.letters).into()
            }
        })
    }
}

/// A lesson's step is one panel, which shows the cube in the step's grip. Plain moves get a panel each.
fn panels(Played { before, moves, taught }: &Played) -> Vec<Panel> {
    let (size, mut cube) = (before.size(), *before);
    let Some(step) = taught else {
        let panel = |&turn: &Turn| {
            let moves = Algorithm::from_iter([turn]);
            let shown = cube;
            cube = cube.after(&moves);
            Panel { name: turn.in_words(size), ..Panel::new(shown, moves) }
        };
        return moves.iter().map(panel).collect();
    };
    let rotations = moves.iter().take_while(|turn| turn.layers(size).count() == size.layers()).count();
    let [regrip, rest] =
        [&moves[..rotations], &moves[rotations..]].map(|part| Algorithm::from_iter(part.iter().copied()));
    let rotation = Permutation::from(&regrip);
    vec![Panel {
        stage: step.stage.clone(),
        preface: [&step.wording.introduction, &step.wording.about].map(String::clone).into(),
        name: step.name.clone(),
        instructions: step.wording.instructions.join(" "),
        focus: carried(&step.focus, &rotation),
        relevant: Some(carried(&step.relevant, &rotation)),
        regrip: regrip.clone(),
        ..Panel::new(cube.after(&regrip), rest)
    }]
}
