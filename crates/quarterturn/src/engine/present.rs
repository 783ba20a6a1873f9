//! Ways to show a cube that need a solution of it: pictures of a solve, and links that set the cube up by moves.

use quarterturn_cube::twizzle_link;

use super::Engine;
use crate::{
    Algorithm, BuiltIn, Cube, Drawing, Method, Options, Painting, Palette, PictureError, PictureFormat, Playback,
    Reading, SolveError, State,
};

impl Engine {
    /// A picture of the cube, or of its solve, as the bytes of a file.
    ///
    /// ```
    /// use quarterturn::{Drawing, Engine, PictureFormat, Settings, read};
    ///
    /// let engine = Engine::new(Settings::default().with_cache(None));
    /// let gif = engine.draw(&read("R U", None)?, &Drawing::new(PictureFormat::Gif))?;
    /// assert!(gif.starts_with(b"GIF89a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(&self, reading: &Reading, drawing: &Drawing) -> Result<Vec<u8>, PictureError> {
        let playback = if drawing.moves.is_some() || !drawing.format.shows_moves() {
            Playback::of_moves(reading, drawing.moves.clone().unwrap_or_default())
        } else {
            let teaches = drawing.format == PictureFormat::Html && reading.size.has_middle();
            let usual = BuiltIn::named("beginner").filter(|_| teaches).map(Method::Human).unwrap_or_default();
            let options = drawing.options.clone().unwrap_or_else(|| Options::new(usual));
            Playback::of_solution(reading, &self.solve(reading, &options)?, options.grips)
        };
        drawing.render_on(self.threads(), &playback, &self.shelf.settings.cancel)
    }

    /// The address at which Twizzle plays `moves` on the cube. It shows the usual colours, in the cube's own grip if
    /// the cube has them too.
    pub fn twizzle_link(&self, reading: &Reading, moves: &Algorithm) -> Result<String, SolveError> {
        let scramble = self.solve(&State::new(reading.size, &reading.cube), &Options::default())?.moves.inverse();
        let setup = |grip: &str| format!("{grip} {scramble}").parse::<Algorithm>().expect("these are moves");
        let grips =
            ["", "x", "x2", "x'", "z", "z'"].map(|top| ["", "y", "y2", "y'"].map(|front| format!("{top} {front}")));
        let (solved, wanted) =
            (Painting::of_cube(reading.size, &Cube::SOLVED, &Palette::STANDARD), Painting::from(reading));
        let fitting = grips.as_flattened().iter().map(|grip| setup(grip)).find(|setup| solved.after(setup) == wanted);
        Ok(twizzle_link(reading.size, &fitting.unwrap_or_else(|| setup("")), moves))
    }
}
