//! A method file as it is written. docs/methods.md describes each key.

use quarterturn_cube::acts_on_terminal;
use serde::Deserialize;

use crate::error::{MethodError, StageProblem};
use crate::{BuiltIn, limits};

/// The version of the format that this code reads.
pub const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MethodFile {
    #[serde(rename = "format")]
    _format: u32,
    pub name: String,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub first_face: FirstFace,
    #[serde(rename = "stage")]
    pub stages: Vec<StageFile>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub enum FirstFace {
    U,
    #[default]
    D,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct StageFile {
    pub name: String,
    from: Option<String>,
    pub about: Option<String>,
    pub done: Option<String>,
    pub upside_down: Option<bool>,
    pub solved: Option<String>,
    pub placed: Option<String>,
    pub oriented: Option<String>,
    pub up_to: Option<String>,
    pub mode: Option<Mode>,
    pub moves: Option<String>,
    pub set_up: Option<String>,
    pub copies: Option<Copies>,
    pub intuitive: Option<bool>,
    #[serde(default)]
    pub algorithms: Vec<AlgorithmFile>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    All,
    Each,
    Order,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Copies {
    #[default]
    None,
    Y,
    All,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlgorithmFile {
    pub name: String,
    pub moves: String,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub disturbs: bool,
    /// It is borrowed by a stage that has algorithms of its own.
    #[serde(skip)]
    pub is_second_choice: bool,
}

impl MethodFile {
    pub fn parse(text: &str) -> Result<MethodFile, MethodError> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
        }
        if text.len() > limits::MAX_FILE_BYTES {
            return Err(MethodError::FileTooLarge);
        }
        let syntax = |error: toml::de::Error| {
            // The message quotes the file.
            let is_hidden = |letter: char| letter != '\n' && acts_on_terminal(letter);
            MethodError::Syntax(error.to_string().trim_end().replace(is_hidden, " "))
        };
        // Read first and alone, so that a later format is not reported as a file full of unknown keys.
        match toml::from_str::<Header>(text).map_err(syntax)?.format {
            Some(FORMAT) => toml::from_str(text).map_err(syntax),
            Some(other) => Err(MethodError::Format(other)),
            None => Err(MethodError::NoFormat),
        }
    }
}

impl StageFile {
    /// This stage, with whatever it leaves out taken from the built-in stage that it names.
    pub fn completed(self) -> Result<StageFile, StageProblem> {
        let Some(from) = &self.from else { return Ok(self) };
        let method = BuiltIn::named(from).ok_or_else(|| StageProblem::UnknownMethod(from.clone()))?;
        let mut stages = MethodFile::parse(method.source()).expect("built-in methods parse").stages;
        let Some(index) = stages.iter().position(|stage| stage.name.eq_ignore_ascii_case(&self.name)) else {
            let stages = stages.into_iter().map(|stage| stage.name).collect();
            return Err(StageProblem::UnknownStage { method: method.name(), stages });
        };
        let mut base = stages.swap_remove(index).completed()?;
        // "OLL 27" replaces "OLL 27, Sune".
        let key = |algorithm: &AlgorithmFile| algorithm.name.split(',').next().map(str::to_lowercase);
        base.algorithms.retain(|theirs| self.algorithms.iter().all(|ours| key(ours) != key(theirs)));
        base.algorithms.iter_mut().for_each(|theirs| theirs.is_second_choice = !self.algorithms.is_empty());
        Ok(StageFile {
            name: self.name,
            from: None,
            about: self.about.or(base.about),
            done: self.done.or(base.done),
            upside_down: self.upside_down.or(base.upside_down),
            solved: self.solved.or(base.solved),
            placed: self.placed.or(base.placed),
            oriented: self.oriented.or(base.oriented),
            up_to: self.up_to.or(base.up_to),
            mode: self.mode.or(base.mode),
            moves: self.moves.or(base.moves),
            set_up: self.set_up.or(base.set_up),
            copies: self.copies.or(base.copies),
            intuitive: self.intuitive.or(base.intuitive),
            algorithms: self.algorithms.into_iter().chain(base.algorithms).collect(),
        })
    }
}
