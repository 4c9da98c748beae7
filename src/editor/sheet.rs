//! A mission laid out as rows to choose from: a tab of the map's fields, or the parts of one value.

use super::draft::Draft;
use super::grammar::{Field, Slot};
use super::node::{Address, Node, Step};
use super::{Change, Edit, MonsterChange};
use crate::content::files::Span;
use crate::content::map::value_text;
use crate::content::{Id, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Story,
    Goals,
    Places,
    Triggers,
    Monsters,
    Hints,
    Setup,
}

impl Tab {
    pub const ALL: [Self; 7] =
        [Self::Story, Self::Goals, Self::Places, Self::Triggers, Self::Monsters, Self::Hints, Self::Setup];

    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Story => &["name", "about", "briefing", "ending"],
            Self::Goals => &["objective", "bonus", "rumour"],
            Self::Places => &["places"],
            Self::Triggers => &["triggers"],
            Self::Monsters => &["monsters"],
            Self::Hints => &["hints"],
            Self::Setup => &["thief", "kit", "talents", "bell"],
        }
    }

    pub fn of(address: &Address) -> Option<Self> {
        let Step::Field(field) = address.0.first()? else { return None };
        Self::ALL.into_iter().find(|tab| tab.fields().contains(field))
    }
}

/// What choosing a row does.
#[derive(Clone, Debug)]
pub enum Choice {
    /// Shows the parts of its value.
    Open,
    /// Asks for its value.
    Set(Slot),
    /// Asks for one more element of its list.
    Add(Slot),
    Apply(Edit),
    /// Writes out a monster that is only a glyph, and opens it.
    ListMonster(Edit),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub address: Address,
    pub choice: Choice,
    pub label: String,
    pub depth: usize,
    pub words: String,
    pub about: String,
    /// `None` where nothing is written.
    pub span: Option<Span>,
}

struct Sheet<'a> {
    draft: &'a Draft,
    rows: Vec<Row>,
}

impl Draft {
    pub fn tab(&self, tab: Tab) -> Vec<Row> {
        let mut sheet = Sheet { draft: self, rows: Vec::new() };
        let fields = tab.fields().iter().filter_map(|name| Slot::Map.field(name));
        fields.for_each(|field| sheet.field(&self.root(), field, 0));
        if tab == Tab::Monsters {
            let adding = sheet.rows.pop();
            sheet.drawn_monsters();
            sheet.rows.extend(adding);
        }
        sheet.rows
    }

    /// The parts of one value. A place also lists the triggers that touch it.
    pub fn page(&self, address: &Address) -> Option<Vec<Row>> {
        let (node, mut sheet) = (self.node(address)?, Sheet { draft: self, rows: Vec::new() });
        node.slot.fields().iter().for_each(|field| sheet.field(&node, field, 0));
        if let Some(name) = node.field("name").and_then(|name| name.value::<Id>()) {
            for (number, trigger) in (1..).zip(self.elements("triggers")) {
                if self.touches(&trigger).iter().any(|touch| touch.name.as_ref() == Some(&name)) {
                    sheet.value(&trigger, &format!("Trigger {number}"), "", 0);
                }
            }
        }
        Some(sheet.rows)
    }
}

impl Sheet<'_> {
    fn field(&mut self, holder: &Node, field: &Field, depth: usize) {
        let (address, about) = (holder.address.field(field.name), field.about.to_owned());
        let row = |choice, words: String| {
            let (address, label, about) = (address.clone(), field.label.to_owned(), about.clone());
            Row { address, choice, label, depth, words, about, span: None }
        };
        let set = |value: String| Choice::Apply(Edit::Value(address.clone(), Change::Set(value)));
        match (holder.field(field.name), field.slot.element()) {
            (None, Some(_)) if let Some(usual) = self.draft.usual(&address) => {
                let names: Vec<&str> = usual.iter().map(Id::as_str).collect();
                let about = format!("{about} Choose this row to list them, and then change the list.");
                self.rows.push(Row {
                    about,
                    ..row(set(value_text(&usual)), format!("as usual: {}", names.join(", ")))
                });
            }
            (list, Some(element)) => self.list(&address, list, element, (field.label, field.about), depth),
            // With only two to choose from, there is no need to ask.
            (node, None) if let [usual, other] = field.slot.forms() => {
                let is_other = node.as_ref().and_then(Node::form).is_some_and(|form| form.name == other.name);
                let back = Choice::Apply(Edit::Value(address.clone(), Change::Remove));
                let (choice, now) =
                    if is_other { (back, other) } else { (set(other.name.to_owned()), usual) };
                self.rows.push(Row { span: node.map(|node| node.span), ..row(choice, now.words.to_owned()) });
            }
            (Some(node), None) => self.value(&node, field.label, field.about, depth),
            (None, None) => {
                self.rows.push(row(Choice::Set(field.slot), field.left_out.unwrap_or("none").to_owned()));
            }
        }
    }

    fn list(
        &mut self,
        address: &Address,
        list: Option<Node>,
        element: Slot,
        told: (&str, &str),
        depth: usize,
    ) {
        let (mut label, about) = told;
        for (number, node) in (1..).zip(list.map(|list| list.children()).unwrap_or_default()) {
            let number = matches!(element, Slot::Trigger).then(|| format!("{number}"));
            self.value(&node, number.as_deref().unwrap_or(std::mem::take(&mut label)), about, depth);
        }
        let noun = element.noun();
        let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        let (address, label, about) = (address.clone(), label.to_owned(), about.to_owned());
        let words = format!("+ add {article} {noun}");
        self.rows.push(Row { address, choice: Choice::Add(element), label, depth, words, about, span: None });
    }

    fn value(&mut self, node: &Node, label: &str, about: &str, depth: usize) {
        self.rows.push(Row {
            address: node.address.clone(),
            choice: if node.slot.is_compound() { Choice::Open } else { Choice::Set(node.slot) },
            label: label.to_owned(),
            depth,
            words: node.words(),
            about: node
                .form()
                .map(|form| form.about)
                .filter(|own| !own.is_empty())
                .unwrap_or(about)
                .to_owned(),
            span: Some(node.span),
        });
        self.beneath(node, depth + 1, false);
    }

    /// The lists and fields within a form, which asking for it again would leave as they are.
    fn beneath(&mut self, node: &Node, depth: usize, is_denied: bool) {
        let is_denied = is_denied != node.form().is_some_and(|form| form.name == "Not");
        let label = match (node.form().is_some_and(|form| form.name == "All"), is_denied) {
            (true, false) => "All of",
            (true, true) => "Not all",
            (false, false) => "Any of",
            (false, true) => "None of",
        };
        for part in node.form().map(|_| node.children()).unwrap_or_default() {
            match part.slot.element() {
                Some(element) => self.list(&part.address, Some(part.clone()), element, (label, ""), depth),
                None => part.slot.fields().iter().for_each(|field| self.field(&part, field, depth)),
            }
            self.beneath(&part, depth, is_denied);
        }
    }

    fn drawn_monsters(&mut self) {
        let draft = self.draft;
        let address = Address::of("monsters").index(draft.elements("monsters").len());
        for drawn in draft.standing().filter(|it| it.is_drawn && matches!(it.thing, Thing::Monster(_))) {
            self.rows.push(Row {
                address: address.clone(),
                choice: Choice::ListMonster(Edit::Monster(drawn.at, MonsterChange::Name(None))),
                label: String::new(),
                depth: 0,
                words: format!("{} at {}", drawn.thing.name(&draft.content), drawn.at),
                about: "It is a glyph in the rows. Opening it moves it to the list of monsters.".to_owned(),
                span: None,
            });
        }
    }
}
