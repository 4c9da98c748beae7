//! Writes a value by asking for its parts, one at a time and in the order of its sentence.

use super::grammar::{Form, Slot};
use super::node::Node;

#[derive(Clone)]
pub struct Interview {
    written: String,
    said: String,
    /// What is still to come, last first.
    rest: Vec<Piece>,
    answers: Vec<String>,
}

#[derive(Clone)]
pub struct Question {
    pub slot: Slot,
    pub label: String,
    /// What was written there before.
    pub old: Option<String>,
}

#[derive(Clone)]
enum Piece {
    Written(String),
    Said(String),
    Asked(Question),
}

fn written(text: &str) -> Piece {
    Piece::Written(text.to_owned())
}

fn said(words: &str) -> Piece {
    Piece::Said(words.to_owned())
}

fn asked(slot: Slot, label: String, old: Option<&str>) -> Piece {
    Piece::Asked(Question { slot, label, old: old.map(str::to_owned) })
}

impl Interview {
    pub fn new(slot: Slot, label: &str, old: Option<&str>) -> Self {
        let mut interview =
            Self { written: String::new(), said: String::new(), rest: Vec::new(), answers: Vec::new() };
        interview.go_on(vec![asked(slot, label.to_owned(), old)]);
        interview
    }

    /// `None` once the value is whole.
    pub fn question(&self) -> Option<&Question> {
        if let Some(Piece::Asked(question)) = self.rest.last() { Some(question) } else { None }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// What was given to [`Self::answer`], in order.
    pub fn answers(&self) -> &[String] {
        &self.answers
    }

    /// The words before the present question, and those after it.
    pub fn sentence(&self) -> (&str, String) {
        let later = self.rest.iter().rev().skip(1).map(|piece| match piece {
            Piece::Written(_) => String::new(),
            Piece::Said(words) => words.clone(),
            Piece::Asked(question) => format!("‹{}›", question.label),
        });
        (&self.said, later.collect())
    }

    /// Takes the answer as RON.
    pub fn answer(&mut self, value: &str) {
        let Some(Piece::Asked(question)) = self.rest.pop() else { return };
        self.answers.push(value.to_owned());
        self.go_on(vec![written(value), said(&Node::lone(value, question.slot).words())]);
    }

    /// Choosing the old form again offers its old parts again.
    pub fn choose(&mut self, form: &Form) {
        let Some(Piece::Asked(Question { slot, old, .. })) = self.rest.pop() else { return };
        let old = old.as_deref().map(|old| Node::lone(old, slot));
        let old = old.filter(|old| old.form().is_some_and(|old| old.name == form.name));
        let old = old.map(|old| old.children()).unwrap_or_default();
        let mut pieces = vec![written(form.name)];
        for (index, (words, label)) in form.pieces().enumerate() {
            pieces.push(said(words));
            if let Some((label, &slot)) = label.zip(form.slots.get(index)) {
                pieces.push(written(if index == 0 { "(" } else { ", " }));
                pieces.push(asked(slot, label.to_owned(), old.get(index).map(Node::written)));
            }
        }
        pieces.extend((!form.slots.is_empty()).then(|| written(")")));
        self.go_on(pieces);
    }

    /// Writes as far as the next question that takes a single answer.
    fn go_on(&mut self, pieces: Vec<Piece>) {
        self.rest.extend(pieces.into_iter().rev());
        while let Some(piece) = self.rest.pop() {
            match piece {
                Piece::Written(text) => self.written += &text,
                Piece::Said(words) => self.said += &words,
                Piece::Asked(question) if question.slot.is_compound() => {
                    self.rest.extend(parts(&question).into_iter().rev());
                }
                question @ Piece::Asked(_) => return self.rest.push(question),
            }
        }
    }
}

/// The least that makes a list or a set of fields. One that is already written is kept.
fn parts(Question { slot, old, .. }: &Question) -> Vec<Piece> {
    if let Some(old) = old {
        return vec![written(old), said(&Node::lone(old, *slot).words())];
    } else if let Some(element) = slot.element() {
        return vec![written("["), asked(element, element.noun(), None), written("]")];
    }
    let (is_pair, mut pieces) = (matches!(slot, Slot::Place), Vec::new());
    for (index, field) in slot.fields().iter().filter(|field| field.left_out.is_none()).enumerate() {
        let (before, after) = field.words.split_once("{}").unwrap_or_default();
        let lead = match (is_pair, index) {
            (true, 0) => String::new(),
            (true, _) => ": ".to_owned(),
            (false, 0) => format!("({}: ", field.name),
            (false, _) => format!(", {}: ", field.name),
        };
        pieces.extend([
            written(&lead),
            said(before),
            asked(field.slot, field.slot.noun(), None),
            said(after),
        ]);
    }
    pieces.extend((!is_pair).then(|| written(")")));
    pieces
}
