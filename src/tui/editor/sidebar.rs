//! The tools and the palette.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::canvas::symbol;
use super::tools::{Grip, TOOLS};
use super::{Button, Editor};
use crate::editor::Shelf;
use crate::tui::{Command, Context, Role};

pub(super) const COLUMNS: u16 = 27;
const TOOLS_ACROSS: u16 = 3;
const TOOL_COLUMNS: [u16; TOOLS_ACROSS as usize + 1] = [0, 9, 17, 25];

fn shelf_label(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Terrain => "Ground",
        Shelf::Lights => "Light",
        Shelf::Loot => "Loot",
        Shelf::Monsters => "Monster",
    }
}

impl Editor {
    pub(super) fn draw_sidebar(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        frame.buffer_mut().set_style(area, context.theme.style(Role::Panel));
        let rows =
            [6, 1, 1].map(Constraint::Length).into_iter().chain([Constraint::Fill(1), Constraint::Length(1)]);
        let [tools, _, tabs, list, keys] = Layout::vertical(rows).areas(area.inner(Margin::new(1, 0)));
        self.draw_tools(frame, tools, context);
        self.draw_tabs(frame, tabs, context);
        self.draw_shelf(frame, list, context);
        let hints = [
            (Command::EditNextThing, "next"),
            (Command::EditNextShelf, "shelf"),
            (Command::EditFind, "find"),
        ];
        self.draw_hints(frame, keys, &hints, 1, context);
    }

    fn draw_tools(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        let theme = context.theme;
        let pen = (matches!(self.grip, Grip::Stroke(_)), Command::EditPen, "pen");
        let others = [
            (false, Command::EditStamp, "stamp"),
            (false, Command::EditPlace, "place"),
            (false, Command::EditMission, "mission, triggers"),
        ];
        let mut tools = TOOLS.map(|(tool, command, label)| (tool == self.tool, command, label)).to_vec();
        tools.insert(11, pen);
        for (index, (is_on, command, label)) in (0..).zip(tools.into_iter().chain(others)) {
            let column = usize::from(index % TOOLS_ACROSS);
            // The last has its row to itself.
            let next = if command == Command::EditMission { TOOL_COLUMNS.len() - 1 } else { column + 1 };
            let (left, right) = (TOOL_COLUMNS[column], TOOL_COLUMNS[next]);
            let place = Rect::new(area.x + left, area.y + index / TOOLS_ACROSS, right - left - 1, 1);
            let key = Span::styled(context.keymap.label(command), theme.style(Role::Key));
            frame.render_widget(Line::from(vec![key, Span::raw(" "), Span::raw(label)]), place);
            if is_on {
                frame.buffer_mut().set_style(place, theme.style(Role::Selected));
            }
            self.buttons.push((place, Button::Command(command)));
        }
    }

    fn draw_tabs(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        let widths = Shelf::ALL.map(|shelf| shelf_label(shelf).len() as u16);
        for (shelf, &place) in Shelf::ALL.into_iter().zip(&*Layout::horizontal(widths).spacing(1).split(area))
        {
            let is_open = shelf == self.palette.shelf();
            let style = context.theme.style(if is_open { Role::Heading } else { Role::Faint });
            let style = if is_open { style.underlined() } else { style };
            frame.render_widget(Span::styled(shelf_label(shelf), style), place);
            self.buttons.extend(self.palette.top_of(shelf).map(|thing| (place, Button::Thing(thing))));
        }
    }

    fn draw_shelf(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        let (content, theme) = (self.document.content(), context.theme);
        let (things, rows) = (self.palette.on(self.palette.shelf()), usize::from(area.height));
        let chosen = things.iter().position(|&thing| thing == self.palette.chosen()).unwrap_or(0);
        // One more row shows on each side of the chosen one, so that clicks alone can reach them all.
        let top = self.shelf_top.max((chosen + 2).saturating_sub(rows)).min(chosen.saturating_sub(1));
        self.shelf_top = top.min(things.len().saturating_sub(rows));
        for (row, (index, &thing)) in area.rows().zip(things.iter().enumerate().skip(self.shelf_top)) {
            let ink = thing.look(content).map_or(theme.style(Role::Thief), |look| theme.ink(look.colour));
            let icon = Span::styled(format!("{} ", symbol(thing, content, theme)), ink);
            frame.render_widget(Line::from(vec![icon, Span::raw(thing.name(content))]), row);
            let more = match index - self.shelf_top {
                0 if index > 0 => "↑",
                place if place + 1 == rows && index + 1 < things.len() => "↓",
                _ => " ",
            };
            let glyph = self.document.map().legend.glyph(thing).map(|glyph| format!("'{glyph}'"));
            let more = format!("{} {more}", glyph.unwrap_or_default());
            frame
                .render_widget(Line::from(Span::styled(more, theme.style(Role::Faint))).right_aligned(), row);
            if index == chosen {
                let name = Rect { x: row.x + 2, width: row.width - 2, ..row };
                frame.buffer_mut().set_style(name, theme.style(Role::Selected));
            }
            self.buttons.push((row, Button::Thing(thing)));
        }
    }
}
