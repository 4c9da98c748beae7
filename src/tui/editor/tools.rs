//! What each tool does with a press, a drag and a release. Keys and the mouse come here alike.

use super::Editor;
use crate::content::{PlacedMonster, Repose, Thing};
use crate::editor::{Edit, MonsterChange, Refusal, Shape, flood};
use crate::grid::{Area, Dir, Pos, line};
use crate::tui::{Command, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Brush,
    Shape(Shape),
    Fill,
    Erase,
    Pick,
    Move,
    Turn,
    Patrol,
    Sleep,
    Select,
}

/// What the tool has hold of between two presses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    Free,
    /// This tool works on each cell that the cursor crosses, and all of that is undone together.
    Stroke(Tool),
    /// One end of a shape.
    Anchor(Pos),
    /// The monster with this post.
    Monster(Pos),
    Selection(Area),
    /// Something follows the cursor, to be set down.
    Load,
}

pub(super) const TOOLS: [(Tool, Command, &str); 12] = [
    (Tool::Brush, Command::EditBrush, "brush"),
    (Tool::Shape(Shape::Line), Command::EditLine, "line"),
    (Tool::Fill, Command::EditFill, "fill"),
    (Tool::Shape(Shape::Outline), Command::EditRectangle, "rect"),
    (Tool::Shape(Shape::Block), Command::EditBlock, "block"),
    (Tool::Erase, Command::EditEraser, "erase"),
    (Tool::Patrol, Command::EditPatrol, "patrol"),
    (Tool::Move, Command::EditMove, "move"),
    (Tool::Turn, Command::EditTurn, "turn"),
    (Tool::Sleep, Command::EditSleep, "asleep"),
    (Tool::Pick, Command::EditPick, "pick"),
    (Tool::Select, Command::EditSelect, "select"),
];

impl Tool {
    fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Shape(_) | Self::Fill)
    }
}

impl Editor {
    pub(super) fn choose_tool(&mut self, tool: Tool) {
        self.let_go();
        self.tool = tool;
    }

    /// Takes a thing from the palette, and a tool that can put it down.
    pub(super) fn take(&mut self, thing: Thing) {
        let was_terrain = matches!(self.palette.chosen(), Thing::Terrain(_));
        self.palette.choose(thing);
        // Nobody who has just filled a room with floor means to fill it with guards.
        if !self.tool.paints() || (was_terrain && !matches!(thing, Thing::Terrain(_))) {
            self.choose_tool(Tool::Brush);
        }
        let about = crate::story::describe_thing(self.document.content(), thing);
        self.say(Role::Text, format!("{}. {}", about.name, about.prose()));
    }

    pub(super) fn let_go(&mut self) {
        (self.grip, self.load) = (Grip::Free, None);
        self.document.end_stroke();
    }

    pub(super) fn lift_pen(&mut self) {
        if matches!(self.grip, Grip::Stroke(_)) {
            self.let_go();
        }
    }

    pub(super) fn toggle_pen(&mut self) {
        if matches!(self.grip, Grip::Stroke(_)) {
            return self.let_go();
        }
        self.choose_tool(if self.tool == Tool::Erase { Tool::Erase } else { Tool::Brush });
        self.mouse_down(self.tool);
    }

    /// The monster in hand, or else the one shown or posted under the cursor, with its place in the blueprint.
    pub(super) fn subject(&self) -> Option<(usize, &PlacedMonster)> {
        let monsters = &self.document.blueprint().monsters;
        let posted = |post| monsters.iter().position(|monster| monster.at == post);
        let index = match self.grip {
            Grip::Monster(post) => posted(post),
            _ => self.preview.monster_at(self.cursor).or_else(|| posted(self.cursor)),
        }?;
        Some((index, &monsters[index]))
    }

    pub(super) fn mouse_down(&mut self, tool: Tool) {
        if matches!(tool, Tool::Brush | Tool::Erase) && self.grip == Grip::Free {
            self.grip = Grip::Stroke(tool);
        }
        self.press(tool);
    }

    pub(super) fn drag_to(&mut self, to: Pos) {
        let crossed: Vec<Pos> = line(self.cursor, to).skip(1).collect();
        self.cursor = to;
        match self.grip {
            Grip::Stroke(Tool::Erase) => crossed.into_iter().for_each(|at| _ = self.edit(Edit::Erase(at))),
            Grip::Stroke(_) if !crossed.is_empty() => self.put(crossed),
            _ => {}
        }
    }

    /// A drag ends as a second press would. After a click that went nowhere, the second is still to come.
    pub(super) fn release(&mut self) {
        let has_moved = std::mem::take(&mut self.pressed_at).is_some_and(|at| at != self.cursor);
        match self.grip {
            Grip::Stroke(_) => self.let_go(),
            Grip::Anchor(_) | Grip::Monster(_) | Grip::Load if has_moved => self.press(self.tool),
            _ => {}
        }
    }

    pub(super) fn press(&mut self, tool: Tool) {
        let at = self.cursor;
        match (tool, self.grip) {
            (Tool::Select, _) => self.press_select(),
            (Tool::Brush, _) => self.put(vec![at]),
            (Tool::Shape(shape), Grip::Anchor(from)) => {
                self.let_go();
                self.put(shape.cells(from, at));
            }
            (Tool::Shape(_), _) => self.grip = Grip::Anchor(at),
            (Tool::Fill, _) => self.put(flood(self.document.blueprint(), at)),
            (Tool::Erase, _) => self.erase(),
            (Tool::Pick, _) => {
                let monster = self.subject().map(|(_, monster)| Thing::Monster(monster.kind));
                let top = monster.or(self.document.things_at(at).first().copied());
                self.take(top.unwrap_or(Thing::Terrain(self.document.blueprint().terrain[at])));
            }
            (Tool::Move | Tool::Turn | Tool::Patrol | Tool::Sleep, _) => match self.subject() {
                Some((_, monster)) => self.direct(tool, monster.clone()),
                None => self.say(Role::Warning, Refusal::NoMonster.to_string()),
            },
        }
    }

    fn put(&mut self, cells: Vec<Pos>) {
        self.edit(Edit::Place(cells, self.palette.chosen()));
    }

    fn erase(&mut self) {
        let at = self.cursor;
        match (self.grip, self.subject()) {
            (Grip::Monster(post), Some((_, monster))) if self.tool == Tool::Patrol => {
                let mut patrol = monster.patrol.clone();
                let removed = patrol.iter().rposition(|&stop| stop == at).or(patrol.len().checked_sub(1));
                if let Some(index) = removed {
                    patrol.remove(index);
                }
                // Its own post alone is no round.
                patrol.retain(|&stop| stop != post || monster.patrol.len() > 2);
                self.edit(Edit::Monster(post, MonsterChange::Patrol(patrol)));
            }
            (Grip::Monster(_) | Grip::Anchor(_) | Grip::Selection(_) | Grip::Load, _) => self.let_go(),
            (_, subject) => _ = self.edit(Edit::Erase(subject.map_or(at, |(_, monster)| monster.at))),
        }
    }

    fn direct(&mut self, tool: Tool, monster: PlacedMonster) {
        let (post, at, mut patrol) = (monster.at, self.cursor, monster.patrol);
        let change = match tool {
            Tool::Sleep if monster.state == Repose::Asleep => MonsterChange::State(Repose::Awake),
            Tool::Sleep => MonsterChange::State(Repose::Asleep),
            _ if self.grip == Grip::Free => {
                self.grip = Grip::Monster(post);
                return self.pause_at(0);
            }
            Tool::Move => MonsterChange::Move(at),
            Tool::Turn => MonsterChange::Face(Dir::toward(post, at).unwrap_or(monster.facing.turned(1))),
            _ if *patrol.last().unwrap_or(&post) == at => return self.let_go(),
            _ => {
                patrol.extend(patrol.is_empty().then_some(post).into_iter().chain([at]));
                MonsterChange::Patrol(patrol)
            }
        };
        if self.edit(Edit::Monster(post, change)) && tool != Tool::Patrol {
            self.let_go();
        }
    }

    /// What a press will do. `press` and `erase` are the keys for those.
    pub(super) fn advice(&self, press: &str, erase: &str) -> String {
        let content = self.document.content();
        let thing = self.palette.chosen().name(content);
        let monster =
            self.subject().map_or("monster", |(_, monster)| content.monsters[monster.kind].id.as_str());
        let does = match (self.tool, self.grip) {
            (_, Grip::Stroke(_)) => return "The pen is down: it works wherever the cursor goes.".to_owned(),
            (_, Grip::Anchor(from)) => {
                let (width, height) =
                    (from.x.abs_diff(self.cursor.x) + 1, from.y.abs_diff(self.cursor.y) + 1);
                format!("to finish it here, {width} by {height}")
            }
            (_, Grip::Selection(Area { size, .. })) => {
                format!(
                    "inside these {} by {} cells to move them, or outside to select others",
                    size.width(),
                    size.height()
                )
            }
            (_, Grip::Load) => "to set it down here, over whatever is there".to_owned(),
            (Tool::Select, _) => "at one corner of what you would copy, move, turn or mirror".to_owned(),
            (Tool::Move, Grip::Monster(_)) => format!("where the {monster} should stand"),
            (Tool::Turn, Grip::Monster(_)) => format!("where the {monster} should look"),
            (Tool::Patrol, Grip::Monster(_)) => format!(
                "to add a stop to the {monster}'s round, and again there to finish. {erase} or a right-click \
                 takes a stop away"
            ),
            (Tool::Brush, _) => format!("to put down: {thing}"),
            (Tool::Shape(Shape::Line), _) => format!("at one end of a line of: {thing}"),
            (Tool::Shape(Shape::Outline), _) => format!("at one corner of a rectangle of: {thing}"),
            (Tool::Shape(Shape::Block), _) => format!("at one corner of a solid block of: {thing}"),
            (Tool::Fill, _) => format!("to fill this stretch of terrain with: {thing}"),
            (Tool::Erase, _) => "to erase what is on top".to_owned(),
            (Tool::Pick, _) => "on anything to draw with it".to_owned(),
            (Tool::Move, _) => "on a monster to move it".to_owned(),
            (Tool::Turn, _) => "on a monster to turn it".to_owned(),
            (Tool::Patrol, _) => "on a monster to draw its round".to_owned(),
            (Tool::Sleep, _) => "on a monster to make it start asleep, or awake".to_owned(),
        };
        format!("Click or press {press} {does}.")
    }
}
