//! The stickers entered so far, and what a typed line does to them.

use std::array;

use quarterturn::{Colour, Face, Facelet, Repair};

/// The order of asking: around the sides, then the top and the bottom.
pub const ORDER: [Face; 6] = [Face::F, Face::R, Face::B, Face::L, Face::U, Face::D];

/// For each facelet a colour's initial or `?`, once it has been entered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sheet([Option<char>; 54]);

impl Sheet {
    pub const EMPTY: Sheet = Sheet([None; 54]);

    pub fn of(repair: &Repair) -> Sheet {
        Sheet(repair.cube.stickers().0.map(|face| Some(repair.palette.colour(face).letter())))
    }

    /// The 54 stickers, if all have been entered.
    pub fn text(&self) -> Option<String> {
        self.0.into_iter().collect()
    }

    pub fn centre(&self, face: Face) -> Option<Colour> {
        self.0[face.centre().index()].and_then(Colour::from_symbol)
    }

    /// The face to enter next.
    pub fn next_face(&self) -> Option<Face> {
        ORDER.into_iter().find(|&face| !self.gaps(face).is_empty())
    }

    pub fn gaps(&self, face: Face) -> Vec<Facelet> {
        (0..9).map(|place| face.facelet(place)).filter(|facelet| self.0[facelet.index()].is_none()).collect()
    }

    /// What to draw: the gaps of the next face show their places, and the others a dot.
    pub fn stickers(&self) -> [(char, Option<Colour>); 54] {
        let next = self.next_face();
        array::from_fn(|index| match self.0[index] {
            Some(symbol) => (symbol, Colour::from_symbol(symbol)),
            None if Some(Facelet::ALL[index].face()) == next => (char::from(b'1' + (index % 9) as u8), None),
            None => ('.', None),
        })
    }

    /// The sheet after a line in lower case, or what is wrong with the line.
    pub fn edited(mut self, line: &str) -> Result<Sheet, String> {
        if let Some(face) = Face::from_name(line).filter(|_| line.len() > 1) {
            self.0[9 * face.index()..][..9].fill(None);
        } else if let Some(at) = line.find(|c: char| c.is_ascii_digit()) {
            let usage = "To change a sticker, type the face, its place from 1 to 9, and the colour, as in: front 3 r";
            let place = usize::from(line.as_bytes()[at] - b'0').checked_sub(1);
            match (Face::from_name(line[..at].trim()), place, colours(&line[at + 1..]).as_deref()) {
                (Some(face), Some(place), Ok(&[colour])) => self.0[face.facelet(place).index()] = Some(colour),
                _ => return Err(usage.to_owned()),
            }
        } else {
            let (typed, gaps) = (colours(line)?, self.next_face().map(|face| self.gaps(face)).unwrap_or_default());
            match (typed.len(), gaps.len()) {
                (1.., 0) => {
                    return Err("All six faces are there. To type one again, give its name, such as: front".into());
                }
                // Anything but whole rows is more likely a slip than a pause.
                (count, left) if count > left || (left - count) % 3 != 0 && count > 0 => {
                    return Err(format!(
                        "That makes {count}, and this face needs {left}, or a row of 3. Type them again."
                    ));
                }
                _ => gaps.iter().zip(typed).for_each(|(facelet, colour)| self.0[facelet.index()] = Some(colour)),
            }
        }
        Ok(self)
    }
}

/// The colours in a line, as initials or whole words.
fn colours(line: &str) -> Result<Vec<char>, String> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',');
    let initials =
        words.map(|word| if Colour::ALL.iter().any(|colour| colour.name() == word) { &word[..1] } else { word });
    let colour = |symbol: char| match Colour::from_symbol(symbol) {
        Some(colour) => Ok(colour.letter()),
        None if symbol == '?' => Ok(symbol),
        None => Err(format!("`{}` is not a colour. Use w y r o g b, or type help.", symbol.escape_debug())),
    };
    initials.flat_map(str::chars).map(colour).collect()
}
