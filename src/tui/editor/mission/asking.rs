//! The questions that make or change one value. Each is answered from a list, by typing, or on the map.

use super::{Mission, moved};
use crate::content::Prose;
use crate::content::map::{MOST_WAYPOINTS, quoted, value_text};
use crate::content::script::Place;
use crate::editor::{
    Address, Answer, Change, Edit, Interview, MonsterChange, Node, Offer, Slot, Tab, Touch, narrowed,
};
use crate::grid::{Area, Pos};
use crate::tui::editor::Editor;
use crate::tui::widgets::{Typed, capitalised};
use crate::tui::{Command, Key, KeyCode, MouseAction, Role};

const LONGEST_LINE: usize = 1024;
const LONGEST_PROSE: usize = 16_384;

pub(super) struct Asking {
    /// The value, or the list that it is added to.
    address: Address,
    is_added: bool,
    pub interview: Interview,
    /// As it stood at each earlier question.
    earlier: Vec<Interview>,
    pub reply: Reply,
    origin: Origin,
}

/// Where it goes back to.
enum Origin {
    Panel,
    /// The drawing, and what was selected there.
    Map(Option<Area>),
    /// A question that will be answered with this new place.
    Question(Box<Asking>),
}

pub(super) enum Reply {
    Listed {
        all: Vec<Offer>,
        shown: Vec<Offer>,
        selected: usize,
        typed: Typed,
    },
    Typed(Typed),
    /// The first corner of an area, or the stops of a round.
    Cells(Vec<Pos>),
}

impl Asking {
    fn new(address: Address, is_added: bool, interview: Interview, origin: Origin) -> Self {
        Self { address, is_added, interview, earlier: Vec::new(), reply: Reply::Cells(Vec::new()), origin }
    }

    fn new_place(origin: Origin) -> Self {
        Self::new(Address::of("places"), true, Interview::new(Slot::Place, "place", None), origin)
    }

    pub fn slot(&self) -> Option<Slot> {
        self.interview.question().map(|question| question.slot)
    }

    pub fn is_first(&self) -> bool {
        self.earlier.is_empty() && !matches!(self.origin, Origin::Question(_))
    }
}

impl Mission {
    pub fn is_typing(&self) -> bool {
        self.asking.is_some() && self.picked().is_none()
    }

    /// While a question is answered on the map: what it asks for, and the cells that have been given.
    pub fn picked(&self) -> Option<(Slot, &[Pos])> {
        let asking = self.asking.as_ref()?;
        if let Reply::Cells(cells) = &asking.reply { Some((asking.slot()?, cells)) } else { None }
    }
}

impl Editor {
    pub(super) fn ask_for(&mut self, address: Address, slot: Slot, is_added: bool) {
        let is_plain = matches!(slot, Slot::Line | Slot::Prose | Slot::Number(_) | Slot::Cell);
        let label =
            self.mission.row().filter(|_| is_plain).map_or(slot.noun(), |row| row.label.to_lowercase());
        let old = self.document.node(&address).filter(|_| !is_added);
        let interview = Interview::new(slot, &label, old.map(|old| old.written()));
        self.put_question(Asking::new(address, is_added, interview, Origin::Panel));
    }

    /// Names the selection, or asks for the cells too if there is none.
    pub(in crate::tui::editor) fn new_place(&mut self) {
        let origin = if self.mission.is_open { Origin::Panel } else { Origin::Map(self.selection()) };
        let cursor = self.cursor;
        self.open_tab(Tab::Places);
        (self.cursor, self.mission.touches) = (cursor, Vec::new());
        self.put_question(Asking::new_place(origin));
    }

    /// Shows the next question, or writes the value if there is none.
    fn put_question(&mut self, mut asking: Asking) {
        if let (Origin::Map(Some(area)), Some(Slot::Area)) = (&asking.origin, asking.slot()) {
            asking.interview.answer(&value_text(&Place::from(*area)));
        }
        let Some(question) = asking.interview.question() else { return self.write_value(asking) };
        let old = question.old.as_deref().map(|old| Node::lone(old, question.slot));
        let mut first = None;
        asking.reply = match (question.slot, self.document.offers(question.slot)) {
            (slot, Some(all)) => {
                let shown = narrowed(&all, slot, "");
                first = shown.iter().position(|offer| offer.repeats(question)).or(Some(0));
                Reply::Listed { all, shown, selected: 0, typed: Typed::new("", LONGEST_LINE) }
            }
            (slot @ (Slot::Cell | Slot::Area | Slot::Round), _) => {
                let stops: Vec<Pos> = old.as_ref().and_then(Node::value).unwrap_or_default();
                let is_round = matches!(slot, Slot::Round);
                let stop = if is_round { stops.last() } else { stops.first() };
                self.cursor =
                    self.on_map(old.and_then(|old| old.value()).or(stop.copied()).unwrap_or(self.cursor));
                Reply::Cells(if is_round { stops } else { Vec::new() })
            }
            // A stray key must not wipe out a page of prose.
            (Slot::Prose, _) => Reply::Typed(Typed::new(&question.as_typed(), LONGEST_PROSE).unselected()),
            _ => Reply::Typed(Typed::new(&question.as_typed(), LONGEST_LINE)),
        };
        self.mission.asking = Some(asking);
        if let Some(index) = first {
            self.select_offer(index);
        }
    }

    fn write_value(&mut self, mut asking: Asking) {
        let value = asking.interview.written().to_owned();
        let change = if asking.is_added { Change::Add(value) } else { Change::Set(value) };
        if !self.edit_mission(Edit::Value(asking.address.clone(), change)) {
            // The refusal is on show, and the last question can be answered otherwise.
            return self.step_back(asking);
        }
        let address = if asking.is_added { self.last_in(&asking.address) } else { asking.address };
        match std::mem::replace(&mut asking.origin, Origin::Panel) {
            Origin::Question(outer) => {
                let name = asking.interview.answers().first().cloned().unwrap_or_default();
                self.advance(*outer, |interview| interview.answer(&name));
            }
            Origin::Map(_) => self.close_mission(),
            Origin::Panel
                if self.document.node(&address).is_some_and(|it| matches!(it.slot, Slot::Trigger)) =>
            {
                self.open_value(address)
            }
            Origin::Panel => self.select_row(|row| row.address == address),
        }
    }

    fn advance(&mut self, mut asking: Asking, answer: impl FnOnce(&mut Interview)) {
        asking.earlier.push(asking.interview.clone());
        answer(&mut asking.interview);
        self.put_question(asking);
    }

    fn answer(&mut self, value: &str) {
        if let Some(asking) = self.mission.asking.take() {
            self.advance(asking, |interview| interview.answer(value));
        }
    }

    fn step_back(&mut self, mut asking: Asking) {
        match (asking.earlier.pop(), asking.origin) {
            (Some(interview), origin) => self.put_question(Asking { interview, origin, ..asking }),
            (None, Origin::Question(outer)) => self.put_question(*outer),
            (None, Origin::Map(_)) => self.close_mission(),
            (None, Origin::Panel) => self.list_mission(),
        }
    }

    pub(super) fn select_offer(&mut self, index: usize) {
        let Some(Asking { reply: Reply::Listed { shown, selected, .. }, .. }) = &mut self.mission.asking
        else {
            return;
        };
        *selected = index.min(shown.len().saturating_sub(1));
        let touch = |offer: &Offer| {
            let name = if let Answer::Name(name) = &offer.answer { Some(name.clone()) } else { None };
            Some(Touch { area: offer.area?, name, is_effect: false })
        };
        let touches = Vec::from_iter(shown.get(*selected).and_then(touch));
        self.look_at(touches);
    }

    fn take_offer(&mut self, answer: Answer) {
        let Some(asking) = self.mission.asking.take() else { return };
        match answer {
            Answer::Form(form) => self.advance(asking, |interview| interview.choose(form)),
            Answer::Name(name) => self.advance(asking, |interview| interview.answer(&quoted(name.as_str()))),
            Answer::NewPlace(name) => {
                let mut inner = Asking::new_place(Origin::Question(Box::new(asking)));
                if let Some(name) = name {
                    inner.interview.answer(&quoted(name.as_str()));
                }
                self.put_question(inner);
            }
            Answer::NameMonster(at, name) => {
                if self.edit_mission(Edit::Monster(at, MonsterChange::Name(Some(name.clone())))) {
                    self.advance(asking, |interview| interview.answer(&quoted(name.as_str())));
                }
            }
        }
    }

    pub(super) fn question_command(&mut self, command: Command) {
        let Some(Asking { reply, interview, .. }) = &mut self.mission.asking else { return };
        let (Some(question), at) = (interview.question(), self.cursor) else { return };
        match (command, reply) {
            (Command::Back, Reply::Cells(corner))
                if matches!(question.slot, Slot::Area) && !corner.is_empty() =>
            {
                corner.clear()
            }
            (Command::Back, _) => {
                if let Some(asking) = self.mission.asking.take() {
                    self.step_back(asking);
                }
            }
            (Command::Accept, Reply::Listed { shown, selected, .. }) => {
                if let Some(offer) = shown.get(*selected).cloned() {
                    self.take_offer(offer.answer);
                }
            }
            (_, Reply::Listed { shown, selected, .. }) => {
                if let Some(index) = moved(*selected, shown.len(), command) {
                    self.select_offer(index);
                }
            }
            (Command::Accept, Reply::Typed(typed)) => match question.written(&typed.text()) {
                Ok(value) => self.answer(&value),
                Err(complaint) => self.say(Role::Warning, capitalised(&complaint) + "."),
            },
            (_, Reply::Typed(_)) => {}
            (Command::Accept | Command::EditPress, Reply::Cells(cells)) => {
                let value = match (question.slot, cells.last()) {
                    (Slot::Cell, _) => at.to_string(),
                    (Slot::Area, Some(&corner)) => value_text(&Place::from(Area::spanning(corner, at))),
                    (_, Some(&last)) if last == at || cells.len() >= MOST_WAYPOINTS => value_text(cells),
                    _ => return cells.push(at),
                };
                self.answer(&value);
            }
            (Command::EditDelete, Reply::Cells(cells)) => {
                let removed = cells.iter().rposition(|&cell| cell == at).or(cells.len().checked_sub(1));
                if let Some(index) = removed {
                    cells.remove(index);
                }
            }
            (_, Reply::Cells(_)) => _ = self.move_cursor(command),
        }
    }

    /// While a list is narrowed or text is typed, no key is a command.
    pub(in crate::tui::editor) fn type_key(&mut self, key: Key) {
        let Some(asking) = self.mission.asking.as_ref().filter(|_| self.mission.is_typing()) else { return };
        let (is_listed, is_prose) =
            (matches!(asking.reply, Reply::Listed { .. }), matches!(asking.slot(), Some(Slot::Prose)));
        (self.notice, self.follows_keys) = (None, true);
        match key.code {
            KeyCode::Enter => self.question_command(Command::Accept),
            KeyCode::Esc => self.question_command(Command::Back),
            KeyCode::Up if is_listed => self.question_command(Command::North),
            KeyCode::Down if is_listed => self.question_command(Command::South),
            KeyCode::PageUp => self.question_command(Command::NorthEast),
            KeyCode::PageDown => self.question_command(Command::SouthEast),
            KeyCode::Tab if is_prose => self.retype(|typed| "\n\n".chars().for_each(|end| typed.insert(end))),
            _ => self.retype(|typed| typed.edit(key)),
        }
    }

    pub(in crate::tui::editor) fn paste_answer(&mut self, text: &str) {
        match self.mission.asking.as_ref().and_then(Asking::slot) {
            Some(Slot::Prose) => {
                let prose = Prose::new(text).to_string();
                self.retype(|typed| prose.chars().for_each(|letter| typed.insert(letter)))
            }
            _ => self.retype(|typed| typed.paste(text)),
        }
    }

    fn retype(&mut self, change: impl FnOnce(&mut Typed)) {
        let Some(asking) = &mut self.mission.asking else { return };
        match (asking.slot(), &mut asking.reply) {
            (Some(slot), Reply::Listed { all, shown, typed, .. }) => {
                let before = typed.text();
                change(typed);
                if typed.text() != before {
                    *shown = narrowed(all, slot, &typed.text());
                    self.select_offer(0);
                }
            }
            (_, Reply::Typed(typed)) => change(typed),
            _ => {}
        }
    }

    pub(super) fn point_asking(&mut self, action: MouseAction, cell: Pos) {
        let (at, Some(asking)) = (self.on_map(cell), &self.mission.asking) else { return };
        match (&asking.reply, action) {
            (Reply::Listed { shown, .. }, MouseAction::Click) => {
                let under = shown
                    .iter()
                    .filter_map(|offer| Some((offer.area.filter(|it| it.contains(cell))?, offer)));
                let smallest =
                    under.min_by_key(|(area, _)| area.size.area()).map(|(_, it)| it.answer.clone());
                if let Some(answer) = smallest {
                    self.take_offer(answer);
                }
            }
            (Reply::Cells(_), MouseAction::Hover | MouseAction::Drag) => self.cursor = at,
            (Reply::Cells(corner), MouseAction::Click) if at == cell => {
                let begins_area = matches!(asking.slot(), Some(Slot::Area)) && corner.is_empty();
                (self.cursor, self.pressed_at) = (at, begins_area.then_some(at));
                self.question_command(Command::Accept);
            }
            (Reply::Cells(_), MouseAction::RightClick) => {
                self.cursor = at;
                self.question_command(Command::EditDelete);
            }
            (Reply::Cells(_), MouseAction::Release)
                if self.pressed_at.take().is_some_and(|from| from != at) =>
            {
                self.cursor = at;
                self.question_command(Command::Accept);
            }
            _ => {}
        }
    }
}
