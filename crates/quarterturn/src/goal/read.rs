//! A goal from text: a name, a list of pieces and names, or a mask of stickers.

use std::str::FromStr;

use quarterturn_cube::{Facelet, Layout, Size};
use quarterturn_search::goal::{Mask, Piece, PieceSet};

use super::Goal;
use super::named::{Named, solved};

/// Why a text is no goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum GoalError {
    #[error(
        "{0:?} is no goal or piece; give one of {names}, or pieces such as \"DF FR DFR\", or a mask of 54 stickers",
        names = Goal::names().collect::<Vec<_>>().join(", ")
    )]
    Unknown(String),
    #[error("a mask has 54 stickers, in URFDLB order or as a net, and this has {0}")]
    MaskLength(usize),
    #[error("{0:?} cannot stand in a mask; write - for a sticker that does not matter, and a letter for one that does")]
    MaskSymbol(char),
    #[error("this goal asks nothing of any edge or corner")]
    Nothing,
    #[error("a goal has at most {} bytes", Goal::MAX_BYTES)]
    TooLong,
}

impl FromStr for Goal {
    type Err = GoalError;

    fn from_str(text: &str) -> Result<Goal, GoalError> {
        if text.len() > Goal::MAX_BYTES {
            return Err(GoalError::TooLong);
        } else if let Some(named) = Named::find(text.trim()).filter(|_| text.len() < 54) {
            return Ok(Goal { mask: named.mask(), named: Some(named), text: named.names[0].into() });
        }
        let words: Vec<_> =
            text.split(|c: char| c.is_whitespace() || ",+".contains(c)).filter(|it| !it.is_empty()).collect();
        let symbols: Vec<char> = words.iter().flat_map(|word| word.chars()).collect();
        let is_list = words.iter().any(|word| word.len() > 1);
        let (mask, text) = match (read_list(&words), <[char; 54]>::try_from(&symbols[..])) {
            (Ok(mask), stickers) if is_list || stickers.is_err() => (mask, words.join(" ")),
            (_, Ok(stickers)) => read_mask(stickers, text)?,
            _ if symbols.len() > 20 && symbols.iter().any(|symbol| BLANKS.contains(symbol))
                || words.iter().any(|word| word.len() > 20) =>
            {
                return Err(GoalError::MaskLength(symbols.len()));
            }
            (list, _) => (list?, String::new()),
        };
        let centres = solved(PieceSet::NONE);
        if mask.and(&centres) == centres {
            Err(GoalError::Nothing)
        } else {
            Ok(Goal { mask, named: None, text: text.into() })
        }
    }
}

/// In a list `DR` is the edge. The domino reduction has another name for that.
fn read_list(words: &[&str]) -> Result<Mask, GoalError> {
    let pieces: PieceSet = words.iter().filter_map(|word| Piece::named(word)).collect();
    let mut names = words.iter().filter(|word| Piece::named(word).is_none());
    names.try_fold(solved(pieces), |mask, &word| {
        Ok(mask.and(&Named::find(word).ok_or_else(|| GoalError::Unknown(word.into()))?.mask()))
    })
}

const BLANKS: [char; 5] = ['-', '.', '_', '?', '0'];

/// The mask, and its text in URFDLB order.
fn read_mask(given: [char; 54], text: &str) -> Result<(Mask, String), GoalError> {
    let rows = text.lines().map(|line| line.chars().filter(|symbol| !symbol.is_whitespace()).count());
    let is_net = rows.filter(|&count| count > 0).eq(Size::Three.net_shape().iter().copied());
    // People write x both for what matters and for what does not. Beside another blank it can only be the first.
    let x_matters = given.iter().any(|symbol| BLANKS.contains(symbol));
    let mut symbols = ['-'; 54];
    for (facelet, symbol) in if is_net { Layout::NET } else { Layout::URFDLB }.facelets().into_iter().zip(given) {
        symbols[facelet.index()] = match symbol {
            'x' | 'X' if !x_matters => '-',
            'x' | 'X' | '#' | '*' | '1' => facelet.face().letter(),
            _ if BLANKS.contains(&symbol) => '-',
            _ if symbol.is_ascii_alphabetic() => symbol,
            _ => return Err(GoalError::MaskSymbol(symbol)),
        };
    }
    Ok((Mask::new(|facelet: Facelet| symbols[facelet.index()]), symbols.iter().collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(text: &str) -> Mask {
        text.parse::<Goal>().unwrap().mask
    }

    #[test]
    fn every_way_to_write_a_goal_gives_the_same_one() {
        let letters = "----U--------R--R-----F--F--D-DDD-D-----L--L-----B--B-";
        let ticks = letters.replace(char::is_alphabetic, "x");
        let net = "   ...\n   .W.\n   ...\n... ... ... ...\n.O. .G. .R. .B.\n.O. .G. .R. .B.\n   .Y.\n   YYY\n   .Y.\n";
        let spaced: String = letters.chars().flat_map(|letter| [letter, ' ']).collect();
        for text in ["Cross", "df,rd, DB + DL", letters, &ticks, &letters.replace('-', "X"), net, &spaced] {
            assert_eq!(mask(text), mask("cross"), "{text}");
        }
        assert_eq!(mask("cross FR DFR"), mask("X-Cross"));
        assert_eq!(mask("eo, DF, DB"), mask("EOLine"));
        assert_eq!(mask("DR"), mask("domino reduction"));
        assert_eq!(mask("DF DR DB DL domino"), mask("cross").and(&mask("dr")));
        let goal: Goal = net.parse().unwrap();
        assert_eq!(goal.to_string().parse(), Ok(goal));
    }

    #[test]
    fn what_is_no_goal_is_refused_with_the_cause() {
        let refusal = |text: &str| text.parse::<Goal>().unwrap_err();
        assert_eq!(refusal("cross UD"), GoalError::Unknown("UD".into()));
        assert_eq!(refusal(&"U--".repeat(17)), GoalError::MaskLength(51));
        assert_eq!(refusal(&"U-%".repeat(18)), GoalError::MaskSymbol('%'));
        for nothing in ["", "R U", &"-".repeat(54)] {
            assert_eq!(refusal(nothing), GoalError::Nothing);
        }
        assert_eq!(refusal(&"DF ".repeat(1000)), GoalError::TooLong);
    }
}
