//! The panel beside the map: the thief, his objectives, his tools and who is about.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Offset, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph};

use super::aiming::Answer;
use super::{Mode, Play};
use crate::content::{Goal, ItemDef, Look};
use crate::game::{
    Action, BELL_WARNING, GoalStatus, Phase, PlayerView, RunKind, SeenMonster, Stance, Stealth, Thief,
};
use crate::grid::{Dir, Pos};
use crate::story::{capitalised, describe_cell, describe_tool, goal_text, stance_word};
use crate::tui::map::{MapPainter, monster_badge, signs};
use crate::tui::widgets::wrap;
use crate::tui::{Command, Context, Role, Theme};

/// From this height, a blank row parts the sections.
const AIRY_HEIGHT: u16 = 28;
/// Rows that the minimap leaves to the lists, whether they need them or not, so that it keeps its size.
const LIST_ROWS: u16 = 15;
const MOST_PIPS: i32 = 8;

pub(super) fn draw(frame: &mut Frame, area: Rect, play: &Play, context: &Context) {
    let (view, theme) = (play.view(), context.theme);
    let mut backing = Block::new().style(theme.style(Role::Panel));
    if !theme.is_rich() {
        backing = backing.borders(Borders::LEFT).border_style(theme.style(Role::Border));
    }
    frame.render_widget(backing, area);
    let area = area.inner(Margin::new(1, 0)).offset(Offset::new((!theme.is_rich()).into(), 0));
    let column = Column {
        view,
        theme,
        tools_heading: format!("Tools: {}", context.keymap.label(Command::Tools)),
        width: area.width.into(),
        is_airy: area.height >= AIRY_HEIGHT,
    };
    let vitals = column.vitals(play);
    let [top, rest, foot] = Layout::vertical([
        Constraint::Length(vitals.len() as u16),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(area);

    frame.render_widget(Paragraph::new(vitals), top);
    let examined = play.examined().map(|cursor| describe_cell(view, cursor.pos).swap_remove(0));
    let aimed = match play.mode {
        Mode::Aim { slot, .. } => Some(describe_tool(&view.content.tools[view.thief.tools[slot].kind])),
        _ => None,
    };
    let map = MapPainter::new(view, play.viewport, theme);
    let minimap = map.minimap_size(Size::new(rest.width, rest.height.saturating_sub(LIST_ROWS + 2)));
    let list_rows = rest.height - minimap.map_or(0, |minimap| minimap.height + 2);
    let lines: Vec<_> = match aimed.or(examined).filter(|subject| !subject.facts.is_empty()) {
        Some(subject) => {
            let facts = subject.facts.iter().zip([Role::Text, Role::Faint].into_iter().cycle());
            let facts =
                facts.flat_map(|(fact, role)| wrap(&Line::styled(fact, theme.style(role)), area.width));
            let mut lines = Vec::from_iter(column.heading(&subject.name).into_iter().chain(facts));
            if let Mode::Aim { answers, .. } = &play.mode {
                let left = usize::from(rest.height).saturating_sub(lines.len());
                lines.extend(column.section("Who heeds it", column.answers(answers), left));
            }
            lines
        }
        None => column.lists(list_rows.into()),
    };
    if let Some(Size { width, height }) = minimap.filter(|_| lines.len() <= list_rows.into()) {
        let place = Rect::new(rest.x + (rest.width - width) / 2, rest.y + list_rows + 1, width, height);
        map.paint_minimap(frame.buffer_mut(), place);
    }
    frame.render_widget(Paragraph::new(lines), rest);
    frame.render_widget(Paragraph::new(column.vision()), foot);
}

pub fn hearts(thief: &Thief, theme: Theme) -> Vec<Span<'static>> {
    let full = theme.style(Role::Danger);
    if thief.max_health > 10 {
        return vec![Span::styled(format!("♥ {}/{}", thief.health, thief.max_health), full)];
    }
    let times = |heart: &str, number: i32| heart.repeat(number.max(0) as usize);
    vec![
        Span::styled(times("♥", thief.health), full),
        Span::styled(times("♡", thief.wounds()), theme.style(Role::Faint)),
    ]
}

pub(super) fn icon(look: &Look, theme: Theme) -> Span<'static> {
    Span::styled(format!("{} ", theme.symbol(look)), theme.ink(look.colour))
}

/// The rows of one entry in a list.
type Item = Vec<Line<'static>>;

struct Column<'a> {
    view: &'a PlayerView,
    theme: Theme,
    width: usize,
    is_airy: bool,
    tools_heading: String,
}

impl Column<'_> {
    fn say(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.theme.style(role))
    }

    /// Something at each end of a row. What does not fit runs on below, so that no name is cut.
    fn row(&self, left: Vec<Span<'static>>, right: Vec<Span<'static>>) -> Item {
        let (mut lines, right) = (wrap(&Line::from(left), self.width as u16), Line::from(right));
        if right.width() > 0 {
            let mut last = lines.pop_if(|last| last.width() + right.width() < self.width).unwrap_or_default();
            last.push_span(" ".repeat(self.width.saturating_sub(last.width() + right.width())));
            last.extend(right);
            lines.push(last);
        }
        lines
    }

    fn heading(&self, title: &str) -> Vec<Line<'static>> {
        let title = self.say(format!("{title} "), Role::Faint);
        let rule = "─".repeat(self.width.saturating_sub(title.width()));
        let rule = Line::from(vec![title, self.say(rule, Role::Border)]);
        self.is_airy.then(Line::default).into_iter().chain([rule]).collect()
    }

    fn vitals(&self, play: &Play) -> Vec<Line<'static>> {
        let (view, theme) = (self.view, self.theme);
        let floor =
            match view.run.kind {
                RunKind::Keep(_) => {
                    vec![self.say(
                        format!("{}/{}", view.briefing.floor, view.run.length(&view.content)),
                        Role::Faint,
                    )]
                }
                RunKind::LoneMap => Vec::new(),
            };
        let light = match view.exposure() {
            Some(quarry) if quarry.hidden => Span::styled(" hidden ", theme.chip(Role::Good)),
            Some(quarry) if quarry.lit && quarry.figure.disguised => {
                Span::styled(" in costume ", theme.chip(Role::Good))
            }
            Some(_) if view.thief.scorched > 0 => Span::styled(
                format!(" burns in {} ", (view.thief.endurance(&view.content) - view.thief.scorched).max(1)),
                theme.chip(Role::Danger),
            ),
            Some(quarry) if quarry.lit => Span::styled(" lit ", theme.chip(Role::Heading)),
            _ => self.say("in shadow", Role::Shadow),
        };
        let is_any = |stance| view.monsters.iter().any(|monster| monster.demeanour.stance == stance);
        let notice = match () {
            () if is_any(Stance::Hunting) => Span::styled(" HUNTED ", theme.chip(Role::Danger)),
            () if is_any(Stance::Suspicious) => Span::styled(" suspected ", theme.chip(Role::Warning)),
            () if view.is_hunted() || is_any(Stance::Searching) => self.say("sought", Role::Warning),
            () => self.say("unnoticed", Role::Good),
        };
        let action = if let Mode::Point(verb) = play.mode { verb.action } else { Action::Step };
        let breath = match view.thief.winded {
            0 => self.say("", Role::Faint),
            turns => self.say(format!(" winded {turns}"), Role::Warning),
        };
        let bell = view.bell.map(|turns| {
            self.say(format!("bell {turns}"), if turns <= BELL_WARNING { Role::Warning } else { Role::Faint })
        });
        let name = Line::from_iter(
            [self.say(format!("{} ", view.briefing.name), Role::Heading)].into_iter().chain(floor),
        );
        let mut lines = wrap(&name, self.width as u16);
        lines.truncate(2);
        lines.extend(
            [
                self.row(hearts(&view.thief, theme), self.pad_row(action, -1)),
                self.row(vec![light], self.pad_row(action, 0)),
                self.row(vec![notice], self.pad_row(action, 1)),
                self.row(
                    vec![self.say(format!("${}", view.thief.gold), Role::Gold), breath],
                    Vec::from_iter(bell),
                ),
            ]
            .concat(),
        );
        if let Some(Alert { level, gauge, next }) = alert(view, theme) {
            lines.extend(self.row(vec![level], vec![gauge]));
            if self.is_airy && next.width() > 0 {
                lines.extend(self.row(vec![next], Vec::new()));
            }
        }
        let twist = view.run.route.last().and_then(|leg| leg.twist.as_ref()).map(|twist| twist.to_string());
        let flash = view.lightning().map(|turns| {
            self.say(format!("flash {turns}"), if turns <= 3 { Role::Danger } else { Role::Faint })
        });
        if twist.is_some() || flash.is_some() {
            lines.extend(
                self.row(vec![self.say(twist.unwrap_or_default(), Role::Speech)], Vec::from_iter(flash)),
            );
        }
        lines
    }

    /// A row of the pad that shows what would come of each of the nine moves.
    fn pad_row(&self, action: fn(Dir) -> Action, y: i32) -> Vec<Span<'static>> {
        let key = |x| {
            let dir = Dir::toward(Pos::default(), Pos::new(x, y));
            let (symbol, role) =
                match self.view.forecast(dir.map_or(Action::Wait, action)).as_ref().map(signs::of_forecast) {
                    Some(signs::SAFE) => (dir.map_or('•', signs::arrow), Role::Good),
                    Some(sign) => sign,
                    None => (' ', Role::Border),
                };
            match role {
                Role::Warning | Role::Danger => Span::styled(format!("{symbol} "), self.theme.chip(role)),
                _ => self.say(format!("{symbol} "), role),
            }
        };
        (-1..=1).map(key).collect()
    }

    /// The objectives, the tools and the monsters. When room is short each keeps its share, and gets what the
    /// others leave.
    fn lists(&self, rows: usize) -> Vec<Line<'static>> {
        let lists = [
            ("Goal", self.objectives()),
            (self.tools_heading.as_str(), self.tools()),
            ("In view", self.monsters()),
        ];
        let wanted = lists.each_ref().map(|(_, items)| match items.iter().map(Vec::len).sum::<usize>() {
            0 => 0,
            rows => rows + self.heading("").len(),
        });
        if self.is_airy && wanted.iter().sum::<usize>() > rows {
            return Column { is_airy: false, tools_heading: self.tools_heading.clone(), ..*self }.lists(rows);
        }
        let mut lines = Vec::new();
        for (index, (title, items)) in lists.into_iter().enumerate() {
            let kept: usize = wanted[index + 1..].iter().map(|&wanted| wanted.min(rows / 3)).sum();
            lines.extend(self.section(title, items, rows.saturating_sub(lines.len() + kept)));
        }
        lines
    }

    /// As many whole items as fit in these rows, under a heading.
    fn section(&self, title: &str, items: Vec<Item>, rows: usize) -> Vec<Line<'static>> {
        let mut used = self.heading("").len();
        let fits = |item: &&Item| {
            used += item.len();
            used <= rows
        };
        let heading = match items.iter().take_while(fits).count() {
            0 => return Vec::new(),
            shown if shown < items.len() => (format!("{title} (+{} more)", items.len() - shown), shown),
            shown => (title.to_owned(), shown),
        };
        [self.heading(&heading.0), items[..heading.1].concat()].concat()
    }

    fn answers(&self, answers: &[Answer]) -> Vec<Item> {
        let item = |answer: &Answer| {
            let response = answer.response;
            let (role, does) = match response.comes {
                true => (Role::Patrol, format!("comes in {}, stays {}", response.after, response.stays)),
                false => (Role::Warning, format!("listens for {}", response.stays)),
            };
            let badge =
                Span::styled(String::from_iter(answer.badge(self.view, self.theme)), self.theme.chip(role));
            let name = self.say(format!(" {}", answer.name(self.view)), Role::Text);
            self.row(vec![badge, name], vec![self.say(does, role)])
        };
        answers.iter().map(item).collect()
    }

    fn objectives(&self) -> Vec<Item> {
        let view = self.view;
        let step = |text: String, role, lead: Option<Pos>, is_rough: bool| {
            let way = lead
                .and_then(|lead| Some((Dir::toward(view.thief.pos, lead)?, view.thief.pos.steps_to(lead))));
            let way = way.map(|(dir, steps)| {
                format!("{}{steps}{}", signs::arrow(dir), if is_rough { "?" } else { "" })
            });
            self.row(vec![self.say(text, role)], vec![self.say(way.unwrap_or_default(), Role::Faint)])
        };
        let mut statuses: Vec<_> = view.goals_and_bonuses().collect();
        // What is settled, for better or worse, is the first to go when room is short.
        statuses.sort_by_key(|status| (status.done != status.goal.is_restraint(), status.gold.is_some()));
        let mut lines = Vec::new();
        if view.briefing.may_leave(&view.thief) {
            lines.push(step("Get out".to_owned(), Role::Accent, view.memory.exit, false));
        }
        for status in &statuses {
            let role = match (status.done, status.goal.is_restraint(), status.gold) {
                (true, false, _) => Role::Good,
                (false, true, _) => Role::Faint,
                (.., Some(_)) => Role::Gold,
                (.., None) => Role::Accent,
            };
            lines.push(step(
                goal_line(view, status),
                role,
                status.lead.filter(|_| !status.done),
                status.is_rough,
            ));
        }
        lines
    }

    fn tools(&self) -> Vec<Item> {
        let letters = crate::tui::widgets::letters().chain(std::iter::repeat(' '));
        let held = self.view.thief.tools.iter().zip(letters).filter(|(slot, _)| slot.charges > 0).map(
            |(slot, letter)| {
                let tool = &self.view.content.tools[slot.kind];
                let name =
                    vec![self.say(format!("{letter} "), Role::Key), self.say(tool.id.as_str(), Role::Text)];
                self.row(
                    name,
                    Vec::from_iter((!tool.breath).then(|| self.say(slot.charges.to_string(), Role::Strong))),
                )
            },
        );
        let content = &*self.view.content;
        let is_key = |item: &&ItemDef| {
            content.terrain.iter().any(|(_, door)| door.lock().is_some_and(|(key, _)| *key == item.id))
        };
        let keys =
            self.view.thief.satchel.iter().map(|&item| &content.items[item]).filter(is_key).map(|key| {
                self.row(vec![icon(&key.look, self.theme), self.say(key.id.as_str(), Role::Text)], Vec::new())
            });
        held.chain(keys).collect()
    }

    /// The most dangerous first, and among equals the nearest.
    fn monsters(&self) -> Vec<Item> {
        let mut monsters: Vec<_> = self.view.monsters.iter().collect();
        let is_harmless = |it: &SeenMonster| it.demeanour.is_harmless(&self.view.content);
        monsters
            .sort_by_key(|monster| (is_harmless(monster), std::cmp::Reverse(monster.demeanour.stance as u8)));
        // A crowd of bystanders is one row.
        let is_alike = |one: &&SeenMonster, other: &&SeenMonster| {
            is_harmless(one) && one.demeanour == other.demeanour && one.holds == other.holds
        };
        let rows = monsters.chunk_by(is_alike).map(|alike| {
            let monster = alike[0];
            let times = if alike.len() > 1 { format!(" ×{}", alike.len()) } else { String::new() };
            let badge = monster_badge(self.view, monster, self.theme)
                .map(|(symbol, style)| Span::styled(symbol.to_string(), style));
            let name = self.say(
                format!(" {}{times}", self.view.content.monsters[monster.demeanour.kind].id),
                Role::Text,
            );
            let (_, role) = signs::of_monster(monster.demeanour, monster.pose.facing);
            let state = match monster.demeanour.stance {
                Stance::Calm => {
                    monster.holds.last().map(|&held| icon(&self.view.content.pickup_look(held), self.theme))
                }
                stance => Some(self.say(stance_word(stance), role)),
            };
            // The badge tells its state too, so the name comes first.
            let state = state.filter(|state| 3 + name.width() + state.width() <= self.width);
            self.row(badge.into_iter().chain([name]).collect(), Vec::from_iter(state))
        });
        rows.collect()
    }

    fn vision(&self) -> Item {
        let view = self.view;
        let (stealth, role) = if view.vision.stealth == Stealth::Symmetric {
            ("", Role::Faint)
        } else {
            (", one-way", Role::Warning)
        };
        let sight = format!("fov {}{stealth}", view.vision.algorithm);
        let turns = [format!("turn {}", view.tally.turns), view.tally.turns.to_string()];
        let turn = turns.into_iter().find(|turn| sight.len() + turn.len() < self.width);
        let sight =
            if sight.len() > self.width { format!("{}{stealth}", view.vision.algorithm) } else { sight };
        self.row(vec![self.say(sight, role)], Vec::from_iter(turn.map(|turn| self.say(turn, Role::Faint))))
    }
}

/// A goal, ticked if it is done and crossed if it is lost.
pub(super) fn goal_line(view: &PlayerView, status: &GoalStatus) -> String {
    // An escort is not done until both are out.
    let is_at_heel =
        status.done && matches!(status.goal, Goal::Escort(_)) && view.run.phase == Phase::Sneaking;
    let mark = match (status.done, status.goal.is_restraint()) {
        _ if is_at_heel => "",
        (true, false) => "✓ ",
        (false, true) => "✗ ",
        _ => "",
    };
    let progress = match status.goal {
        _ if is_at_heel => " (at heel)".to_owned(),
        _ if status.done => String::new(),
        Goal::Steal(_) => format!(" ({})", status.count),
        Goal::Count { to: to @ 2.., .. } => format!(" ({}/{to})", status.count),
        _ => String::new(),
    };
    let pay = status.gold.filter(|&gold| gold > 0).map(|gold| format!(" +${gold}")).unwrap_or_default();
    format!("{mark}{}{progress}{pay}", capitalised(&goal_text(&view.content, &status.goal)))
}

pub(super) struct Alert {
    pub level: Span<'static>,
    /// How far it has come from its last named level to the next.
    pub gauge: Span<'static>,
    /// What the next one brings.
    pub next: Span<'static>,
}

/// Only a campaign that has levels of alert shows it.
pub(super) fn alert(view: &PlayerView, theme: Theme) -> Option<Alert> {
    let levels = &view.run.campaign(&view.content).alerts;
    let next = levels.iter().filter(|level| level.at.get() > view.alert).min_by_key(|level| level.at);
    let reached = levels.iter().map(|level| level.at.get()).filter(|&at| at <= view.alert).max();
    let style = theme.style(if reached.is_some() { Role::Warning } else { Role::Text });
    let gauge = next.map(|next| match (view.alert - reached.unwrap_or(0), next.at.get() - view.alert) {
        (full @ 0.., empty) if full + empty <= MOST_PIPS => {
            "●".repeat(full as usize) + &"○".repeat(empty as usize)
        }
        _ => format!("of {}", next.at),
    });
    let next = next.map(|level| format!("at {}: {}", level.at, level.name.as_str().to_lowercase()));
    (!levels.is_empty() && !view.run.route.is_empty()).then(|| Alert {
        level: Span::styled(format!("alert {}", view.alert), style),
        gauge: Span::styled(gauge.unwrap_or_default(), style),
        next: Span::styled(next.unwrap_or_default(), theme.style(Role::Faint)),
    })
}
