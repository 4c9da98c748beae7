//! What may be typed at a spot. Fields and choices come from the reader itself: it is given an unknown word there,
//! and lists what it would have taken.

use super::manual::Manual;
use super::names::{UNKNOWN, describe};
use super::syntax::{Frame, Kind, Spot};
use super::workspace::{File, Role};
use crate::content::files::{Choices, Span};
use crate::content::map::quoted;

/// The numbers are the protocol's.
#[derive(Clone, Copy)]
pub enum Icon {
    Field = 5,
    Name = 18,
    Choice = 20,
}

pub struct Completion {
    pub label: String,
    pub text: String,
    pub icon: Icon,
    /// In Markdown.
    pub about: Option<String>,
}

impl File {
    /// With the text that each would replace.
    pub fn completions(&self, offset: usize) -> (Span, Vec<Completion>) {
        let spot = Spot::typing(&self.text, offset);
        let words = match spot.token.kind {
            Kind::Comment | Kind::Other => return (spot.token.span, Vec::new()),
            Kind::Text => None,
            Kind::Word => self.words(&spot),
        };
        (spot.token.span, words.or_else(|| self.quoted_names(&spot)).unwrap_or_default())
    }

    fn quoted_names(&self, spot: &Spot) -> Option<Vec<Completion>> {
        let referent = self.referent(spot)?;
        let offer = |id| Completion {
            about: describe(&self.content, &id, referent),
            label: id.to_string(),
            text: quoted(id.as_str()),
            icon: Icon::Name,
        };
        Some(self.names(spot, referent).into_iter().map(offer).collect())
    }

    fn words(&self, spot: &Spot) -> Option<Vec<Completion>> {
        let found = self.mistakes_if(&self.alone(spot)?);
        let manual = Manual::at(spot, self.role.folder());
        let offer = |word: &str, ending, icon| Completion {
            label: word.to_owned(),
            text: format!("{word}{ending}"),
            icon,
            about: manual.on(word),
        };
        Some(match found.iter().find_map(|mistake| mistake.choices.clone())? {
            Choices::Values(values) => values.iter().map(|value| offer(value, "", Icon::Choice)).collect(),
            Choices::Fields(_) if spot.frames.last()?.key.is_some() => return None,
            Choices::Fields(mut fields) => {
                if matches!(&spot.frames[..], [Frame { bracket: b'[', .. }, _])
                    && !self.path.ends_with("floors.ron")
                {
                    fields.extend(["like", "more"].map(String::from));
                }
                let has_colon = self.text[spot.token.span.end..].trim_start().starts_with(':');
                let ending = if has_colon { "" } else { ": " };
                fields.iter().map(|field| offer(field, ending, Icon::Field)).collect()
            }
        })
    }

    /// A file with nothing but the brackets and fields that lead to the spot, and an unknown word there.
    fn alone(&self, spot: &Spot) -> Option<String> {
        let (mut opening, mut closing, mut ending) = (String::new(), String::new(), "");
        let mut frames = spot.frames.iter();
        while let Some(frame) = frames.next() {
            // What `more` holds is more of the definition's own fields.
            let is_more = frame.key == Some("more") && matches!(self.role, Role::Definitions(_));
            let frame = if is_more { frames.next()? } else { frame };
            let earlier = &self.text[frame.start + 1..frame.part_start];
            opening.extend([frame.name, &self.text[frame.start..=frame.start]]);
            let is_a_record = frame.bracket == b'(' && (frame.index == 0 || has_fields(earlier));
            match frame.key {
                Some(key) => opening.extend([key, ":"]),
                // A tuple's values are told apart by their places, and a choice's are asked for one at a time.
                None if frame.bracket == b'('
                    && (!is_a_record || (!frame.name.is_empty() && !closing.is_empty())) =>
                {
                    opening += earlier;
                }
                None => {}
            }
            ending = if is_a_record && frame.key.is_none() { ": 0" } else { "" };
            closing.insert(0, frame.closer());
        }
        Some(format!("{opening}{UNKNOWN}{ending}{closing}"))
    }
}

fn has_fields(values: &str) -> bool {
    let mut is_named = false;
    super::syntax::scan(values, &mut |frames, token| {
        is_named |= frames.is_empty() && token.text == ":";
        std::ops::ControlFlow::Continue(())
    });
    is_named
}
