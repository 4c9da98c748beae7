//! The panel in which a map's story, goals, places, triggers, monsters and hints are listed and changed.

mod asking;
mod draw;

use asking::Asking;

use super::{Button, Editor};
use crate::content::Thing;
use crate::content::script::{Name, Place};
use crate::editor::{Address, Change, Choice, Edit, Row, Slot, Step, Tab, Touch};
use crate::grid::{Area, Pos};
use crate::tui::widgets::Menu;
use crate::tui::{Command, Input, Mouse, MouseAction, Role};

/// How many rows PgUp and PgDn go.
const PAGE: isize = 8;

pub(super) struct Mission {
    pub is_open: bool,
    tab: Tab,
    /// The values that have been opened, the last of which is shown.
    opened: Vec<Address>,
    rows: Vec<Row>,
    selected: usize,
    /// Draws the rows or the answers, and knows where.
    list: Menu<usize>,
    asking: Option<Asking>,
    /// What the selected row or answer touches.
    pub touches: Vec<Touch>,
    /// The map has yet to scroll to those.
    pub is_unseen: bool,
}

impl Mission {
    pub fn at(tab: Tab) -> Self {
        Self {
            is_open: false,
            tab,
            opened: Vec::new(),
            rows: Vec::new(),
            selected: 0,
            list: Menu::new([]),
            asking: None,
            touches: Vec::new(),
            is_unseen: false,
        }
    }

    fn row(&self) -> Option<&Row> {
        self.rows.get(self.selected)
    }

    /// The element of a list that is selected: the list, and its place there.
    fn element(&self) -> Option<(Address, usize)> {
        match self.row().filter(|row| row.span.is_some())?.address.split()? {
            (list, Step::Index(index)) => Some((list, index)),
            (_, Step::Field(_)) => None,
        }
    }

    /// Whether it is about one trigger, and not about a place or a monster that several may touch.
    pub fn shows_one_trigger(&self) -> bool {
        let address = self.opened.last().or(self.row().map(|row| &row.address));
        self.is_open && address.and_then(Tab::of) == Some(Tab::Triggers)
    }

    pub fn names_every_place(&self) -> bool {
        match self.asking.as_ref().and_then(Asking::slot) {
            Some(slot) => matches!(slot, Slot::Name(Name::Place | Name::Spot)),
            None => self.is_open && self.tab == Tab::Places && self.opened.is_empty(),
        }
    }
}

/// Up and down go round, and the longer moves stop at the ends.
fn moved(selected: usize, count: usize, command: Command) -> Option<usize> {
    let last = count.saturating_sub(1);
    Some(match command {
        Command::North => selected.checked_sub(1).unwrap_or(last),
        Command::South => (selected + 1) % count.max(1),
        Command::NorthEast => selected.saturating_add_signed(-PAGE),
        Command::SouthEast => selected.saturating_add_signed(PAGE).min(last),
        Command::NorthWest => 0,
        Command::SouthWest => last,
        _ => return None,
    })
}

impl Editor {
    pub(super) fn open_tab(&mut self, tab: Tab) {
        self.let_go();
        self.pause_at(0);
        self.mission = Mission { is_open: true, ..Mission::at(tab) };
        self.list_mission();
    }

    /// Opens at what is under the cursor, or else where it was left.
    pub(super) fn open_mission(&mut self) {
        if !self.open_cell(self.cursor) {
            self.let_go();
            self.pause_at(0);
            self.mission.is_open = true;
            self.list_mission();
        }
    }

    /// Selects the monster, the hint or the smallest place on a cell, and tells whether there is any.
    fn open_cell(&mut self, at: Pos) -> bool {
        let document = &self.document;
        let posted = |list| {
            let mut elements = document.elements(list).into_iter();
            elements.find(|node| node.field("at").and_then(|it| it.value()) == Some(at)).map(|it| it.address)
        };
        let places = document.elements("places").into_iter().filter_map(|node| {
            let area = node.field("cells")?.value::<Place>()?.areas().find(|area| area.contains(at))?;
            Some((area.size.area(), node.address))
        });
        let place = places.min_by_key(|(cells, _)| *cells).map(|(_, address)| address);
        let is_drawn = document.things_at(at).iter().any(|thing| matches!(thing, Thing::Monster(_)));
        match (posted("monsters"), posted("hints").or(place)) {
            (None, _) if is_drawn => {
                self.open_tab(Tab::Monsters);
                self.select_row(
                    |row| matches!(row.choice, Choice::ListMonster(Edit::Monster(post, _)) if post == at),
                );
            }
            (Some(address), _) | (_, Some(address)) => {
                self.open_tab(Tab::of(&address).unwrap_or(Tab::Story));
                self.open_value(address);
            }
            (None, None) => return false,
        }
        true
    }

    /// Selects the row that holds this part of the file, if any does.
    pub(super) fn open_offset(&mut self, offset: usize) {
        let holds = |row: &Row| row.span.is_some_and(|span| span.range().contains(&offset));
        if let Some(tab) =
            self.document.tabs().iter().copied().find(|&tab| self.document.tab(tab).iter().any(holds))
        {
            self.open_tab(tab);
            self.select_row(holds);
        }
    }

    fn open_value(&mut self, address: Address) {
        self.mission.opened.push(address);
        self.mission.selected = 0;
        self.list_mission();
    }

    pub(super) fn close_mission(&mut self) {
        (self.mission.is_open, self.mission.asking, self.mission.touches) = (false, None, Vec::new());
    }

    /// Lists the rows anew. A question is dropped, since what it was about may have changed.
    pub(super) fn list_mission(&mut self) {
        let Self { mission, document, .. } = self;
        if !mission.is_open {
            return;
        }
        mission.asking = None;
        mission.opened.retain(|address| document.node(address).is_some());
        let page = mission.opened.last().and_then(|address| document.page(address));
        mission.rows = page.unwrap_or_else(|| document.tab(mission.tab));
        self.select_index(self.mission.selected);
    }

    fn select_row(&mut self, wanted: impl Fn(&Row) -> bool) {
        self.select_index(self.mission.rows.iter().position(wanted).unwrap_or(self.mission.selected));
    }

    fn select_index(&mut self, index: usize) {
        let Self { mission, document, .. } = self;
        mission.selected = index.min(mission.rows.len().saturating_sub(1));
        let touches = |address: &Address| Some(document.touches(&document.node(address)?));
        let own = match mission.row() {
            Some(Row { choice: Choice::ListMonster(Edit::Monster(at, _)), .. }) => {
                Some(vec![Touch { area: Area::around(*at, 0), name: None, is_effect: false }])
            }
            row => row.filter(|row| row.span.is_some()).and_then(|row| touches(&row.address)),
        };
        // What the row itself touches comes first, and so is what the map scrolls to.
        let around = mission.opened.last().and_then(touches).unwrap_or_default();
        let mut all = own.unwrap_or_default();
        all.extend(around.into_iter().filter(|touch| !all.contains(touch)).collect::<Vec<_>>());
        self.look_at(all);
    }

    fn look_at(&mut self, touches: Vec<Touch>) {
        if let Some(first) = touches.first() {
            self.cursor = self.on_map(first.area.centre());
        }
        (self.mission.touches, self.mission.is_unseen) = (touches, true);
    }

    /// Tells whether the panel took the command. Saving, playing and the like work as they do without it.
    pub(super) fn mission_command(&mut self, command: Command) -> bool {
        use Command::*;
        if !self.mission.is_open || command == Help {
            return false;
        } else if self.mission.asking.is_some() {
            self.question_command(command);
            return true;
        }
        let tabs = self.document.tabs();
        let open = tabs.iter().position(|&tab| tab == self.mission.tab).unwrap_or(0);
        let turned = |by: usize| tabs[(open + by) % tabs.len()];
        match command {
            _ if let Some(index) = moved(self.mission.selected, self.mission.rows.len(), command) => {
                self.select_index(index)
            }
            East | EditNextShelf => self.open_tab(turned(1)),
            West if !self.mission.opened.is_empty() => self.go_up(),
            West | EditPreviousShelf => self.open_tab(turned(tabs.len() - 1)),
            Accept | EditPress => self.choose_row(),
            Back => self.go_up(),
            EditMission => self.close_mission(),
            EditDelete | EditCut => self.remove_row(),
            EditCopy => self.copy_row(),
            EditFarNorth => self.shift_row(-1),
            EditFarSouth => self.shift_row(1),
            EditTriggers | EditPlace | EditUndo | EditRedo | EditSave | EditSaveAs | EditLeave | EditPlay
            | EditNextFinding | EditFindings | EditRename | EditProve => return false,
            _ => self.say(Role::Faint, "That key is for drawing. Close this panel first."),
        }
        true
    }

    fn go_up(&mut self) {
        let Some(left) = self.mission.opened.pop() else { return self.close_mission() };
        self.list_mission();
        self.select_row(|row| row.address == left);
    }

    fn choose_row(&mut self) {
        let Some(Row { address, choice, .. }) = self.mission.row().cloned() else { return };
        match choice {
            Choice::Open => self.open_value(address),
            Choice::Set(slot) => self.ask_for(address, slot, false),
            Choice::Add(slot) => self.ask_for(address, slot, true),
            Choice::Apply(edit) => _ = self.edit_mission(edit),
            Choice::ListMonster(edit) => {
                if self.edit_mission(edit) {
                    self.open_value(address);
                }
            }
        }
    }

    /// The checker looks at once, since its findings are shown beside the rows.
    fn edit_mission(&mut self, edit: Edit) -> bool {
        let is_allowed = self.edit(edit);
        self.settle();
        is_allowed
    }

    fn remove_row(&mut self) {
        let Some(Row { address, choice, span, .. }) = self.mission.row().cloned() else { return };
        let is_empty_list = matches!(choice, Choice::Add(_))
            && self.document.node(&address).is_some_and(|list| list.children().is_empty());
        match choice {
            Choice::ListMonster(Edit::Monster(at, _)) => _ = self.edit_mission(Edit::Erase(at)),
            _ if span.is_none() && !is_empty_list => {
                self.say(Role::Faint, "There is nothing here to remove.")
            }
            _ => _ = self.edit_mission(Edit::Value(address, Change::Remove)),
        }
    }

    fn copy_row(&mut self) {
        let copy = self.mission.element().and_then(|(list, index)| {
            let node = self.document.node(&list.index(index))?;
            (!matches!(node.slot, Slot::Place | Slot::Monster)).then(|| (list, node.written().to_owned()))
        });
        let Some((list, text)) = copy else {
            return self
                .say(Role::Faint, "That cannot be copied here. Places and monsters are copied on the map.");
        };
        if self.edit_mission(Edit::Value(list.clone(), Change::Add(text))) {
            let copy = self.last_in(&list);
            self.select_row(|row| row.address == copy);
        }
    }

    fn last_in(&self, list: &Address) -> Address {
        list.index(self.document.node(list).map_or(0, |list| list.children().len().saturating_sub(1)))
    }

    fn shift_row(&mut self, by: isize) {
        let Some((list, index)) = self.mission.element() else { return };
        let Some(other) = index.checked_add_signed(by) else { return };
        let to = list.index(other);
        if self.document.node(&to).is_some()
            && self.edit_mission(Edit::Value(list.index(index), Change::Swap(other)))
        {
            self.select_row(|row| row.address == to);
        }
    }

    /// Tells whether the panel took it. `cell` is the one under the mouse, if that is over the map's window.
    pub(super) fn point_in_mission(
        &mut self,
        mouse: Mouse,
        button: Option<Button>,
        cell: Option<Pos>,
    ) -> bool {
        let is_wheel = matches!(mouse.action, MouseAction::ScrollUp | MouseAction::ScrollDown);
        match (mouse.action, button, cell) {
            _ if !self.mission.is_open => return false,
            (MouseAction::Click, Some(Button::Tab(tab)), _) => self.open_tab(tab),
            (MouseAction::Click, Some(_), _) => return false,
            (.., Some(_)) if is_wheel => return false,
            (action, _, Some(cell)) if self.mission.asking.is_some() => self.point_asking(action, cell),
            (MouseAction::Click, _, Some(cell)) => _ = self.open_cell(cell),
            (MouseAction::Click | MouseAction::RightClick, _, None) => self.point_at_list(mouse),
            (MouseAction::ScrollUp, ..) if self.mission.picked().is_none() => {
                _ = self.mission_command(Command::North)
            }
            (MouseAction::ScrollDown, ..) if self.mission.picked().is_none() => {
                _ = self.mission_command(Command::South)
            }
            _ => {}
        }
        true
    }

    fn point_at_list(&mut self, mouse: Mouse) {
        // The list takes only a left click as a choice.
        let click = Input::Mouse(Mouse { action: MouseAction::Click, ..mouse });
        let (is_asking, is_right) = (self.mission.asking.is_some(), mouse.action == MouseAction::RightClick);
        let Some(&index) = self.mission.list.handle(click) else { return };
        if is_asking {
            self.select_offer(index);
            self.question_command(if is_right { Command::Back } else { Command::Accept });
        } else {
            self.select_index(index);
            if is_right { self.remove_row() } else { self.choose_row() }
        }
    }
}
