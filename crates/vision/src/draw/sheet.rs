//! A lesson as one HTML page for printing, with nothing outside it.

use std::fmt;

use html_escape::encode_text;
use quarterturn_cube::{Algorithm, Facelet, Painting, counted};

use super::{Look, View};

/// What a lesson's marks mean.
const KEY: &str = "Moves in a dashed box turn the whole cube into the grip of the picture. Circles mark the pieces to watch, \
                   and grey stickers do not matter yet.";

/// One step of a sheet.
#[derive(Clone, Debug)]
pub struct Panel {
    /// The heading that it shares with its neighbours, if they have the same.
    pub stage: String,
    /// Paragraphs that go before it.
    pub preface: Vec<String>,
    /// Its own heading.
    pub name: String,
    /// Its words.
    pub instructions: String,
    /// Its moves, without any turn of the whole cube that they begin with.
    pub moves: Algorithm,
    /// That turn of the whole cube.
    pub regrip: Algorithm,
    /// The cube in the new grip, before the moves.
    pub cube: Painting,
    /// The stickers in play.
    pub focus: Vec<Facelet>,
    /// The stickers that matter so far, if not all do.
    pub relevant: Option<Vec<Facelet>>,
}

impl Panel {
    /// A step without words or marks.
    pub fn new(cube: Painting, moves: Algorithm) -> Panel {
        let [stage, name, instructions] = ["Moves", "", ""].map(String::from);
        let (preface, regrip, focus) = Default::default();
        Panel { stage, preface, name, instructions, moves, regrip, cube, focus, relevant: None }
    }
}

/// The page for these steps, which lead from `start` to `end`.
pub fn sheet(start: &Painting, panels: &[Panel], end: &Painting, letters: bool) -> String {
    let plain = Look { letters, ..Look::default() };
    let turns: usize = panels.iter().map(|panel| panel.moves.len()).sum();
    let stages = fmt::from_fn(|f| {
        let mut number = 0;
        for stage in panels.chunk_by(|a, b| a.stage == b.stage) {
            writeln!(f, "<h2>{}</h2>", encode_text(&stage[0].stage))?;
            for panel in stage {
                number += 1;
                write_panel(f, panel, number, letters)?;
            }
        }
        Ok(())
    });
    format!(
        include_str!("sheet.html"),
        size = start.size(),
        key = if panels.iter().any(|panel| panel.relevant.is_some()) { KEY } else { "" },
        style = include_str!("sheet.css"),
        start = pictures(start, &plain, "The cube at the start"),
        steps = counted(panels.len(), "step"),
        turns = counted(turns, "turn"),
        stages = stages,
        end = pictures(end, &plain, "The cube at the end"),
    )
}

/// The net shows the pieces that are round the back in the solid view.
fn pictures(painting: &Painting, look: &Look, label: &str) -> String {
    let [solid, net] = [View::Solid, View::Net].map(|view| view.draw(painting, look).svg());
    format!(r#"<div class="pictures" role="img" aria-label="{label}">{solid}{net}</div>"#)
}

fn write_panel(f: &mut fmt::Formatter, panel: &Panel, number: usize, letters: bool) -> fmt::Result {
    let look = Look { letters, focus: &panel.focus, relevant: panel.relevant.as_deref() };
    for paragraph in panel.preface.iter().filter(|paragraph| !paragraph.is_empty()) {
        writeln!(f, r#"<p class="preface">{}</p>"#, encode_text(paragraph))?;
    }
    let pictures = pictures(&panel.cube, &look, &format!("The cube before step {number}"));
    let name = panel.name.strip_prefix(&panel.stage).and_then(|rest| rest.strip_prefix(", ")).unwrap_or(&panel.name);
    write!(
        f,
        r#"<section>{pictures}<div><h3><b>{number}</b><span>{}</span></h3><p class="moves">"#,
        encode_text(name)
    )?;
    panel.regrip.iter().try_for_each(|turn| write!(f, r#"<kbd class="grip">{turn}</kbd> "#))?;
    panel.moves.iter().try_for_each(|turn| write!(f, "<kbd>{turn}</kbd> "))?;
    writeln!(f, "</p><p>{}</p></div></section>", encode_text(&panel.instructions))
}
