//! The rows above and below the map: the file, the checker's verdict, time, the cell, advice and keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::tools::Grip;
use super::{Button, Editor, Overlay};
use crate::content::{Diagnostic, Repose, Severity, Thing, belt};
use crate::editor::Preview;
use crate::game::{Danger, PlayerView};
use crate::tui::widgets::{capitalised, count, wrap};
use crate::tui::{Command, Context, Role};

pub(super) const ROWS: u16 = 5;

pub(super) fn role(severity: Severity) -> Role {
    match severity {
        Severity::Error => Role::Danger,
        Severity::Warning => Role::Warning,
    }
}

/// A finding in a sentence or two.
pub(super) fn finding_text(finding: &Diagnostic) -> (Role, String) {
    let sentence = |text: &str| capitalised(text) + if text.ends_with('?') { " " } else { ". " };
    let line = finding.place.as_ref().filter(|_| finding.cell.is_none());
    let line = line.map(|place| format!("(Line {})", place.line)).unwrap_or_default();
    let help = finding.help.as_deref().map(sentence).unwrap_or_default();
    (role(finding.severity), format!("{}{help}{line}", sentence(&finding.message)))
}

impl Editor {
    pub(super) fn draw_heading(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        let (theme, blueprint) = (context.theme, self.document.blueprint());
        frame.buffer_mut().set_style(area, theme.style(Role::Panel));
        let tallies = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
            let number = Some(self.findings.count(severity)).filter(|&number| number > 0)?;
            let tally = count(number as i64, &severity.to_string());
            Some(Span::styled(format!(" {tally} "), theme.chip(role(severity))))
        });
        let sound = self.findings.is_empty().then(|| Span::styled("✓ playable", theme.style(Role::Good)));
        let state = match (self.has_edits(), self.stored.exists()) {
            (true, _) => "● unsaved  ",
            (false, false) => "● new  ",
            (false, true) => "",
        };
        let state = Span::styled(state, theme.style(Role::Warning));
        let verdict = Line::from_iter([state].into_iter().chain(tallies).chain(sound));
        let columns = [Constraint::Fill(1), Constraint::Length(verdict.width() as u16)];
        let [left, right] = Layout::horizontal(columns).spacing(2).areas(area.inner(Margin::new(1, 0)));

        let size = blueprint.terrain.size();
        let file = format!("  {}x{}  {}", size.width(), size.height(), self.file_name());
        let name = Span::styled(blueprint.name.as_str(), theme.style(Role::Heading));
        frame.render_widget(Line::from(vec![name, Span::styled(file, theme.style(Role::Faint))]), left);
        frame.render_widget(verdict, right);
        self.buttons.push((right, Button::Command(Command::EditNextFinding)));
    }

    pub(super) fn draw_footer(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        view: &PlayerView,
        context: &Context,
    ) {
        let theme = context.theme;
        frame.buffer_mut().set_style(area, theme.style(Role::Panel));
        let [time, cell, message, keys] = Layout::vertical([1, 1, 2, 1]).areas(area.inner(Margin::new(1, 0)));
        self.draw_timeline(frame, time, context);
        let place = Span::styled(format!("{} ", self.cursor), theme.style(Role::Accent));
        frame.render_widget(Line::from(vec![place, Span::raw(self.cell_in_words(view))]), cell);
        let (role, text) = self.message(context);
        let mut lines = wrap(&Line::styled(text, theme.style(role)), message.width - 1);
        if lines.len() > message.height.into() {
            lines[usize::from(message.height) - 1].push_span("…");
        }
        frame.render_widget(Paragraph::new(lines), message);

        let finding = (!self.findings.is_empty()).then_some((Command::EditNextFinding, "next finding"));
        let usual = [
            (Command::EditPlay, "play"),
            (Command::EditSave, "save"),
            (Command::EditUndo, "undo"),
            (Command::EditRedo, "redo"),
            (Command::Back, if self.grip == Grip::Free && self.search.is_none() { "menu" } else { "stop" }),
            (Command::Help, "help"),
        ];
        let rare =
            [(Command::EditLeave, "leave"), (Command::EditResize, "resize"), (Command::EditProve, "prove")];
        let turning = [(Command::EditTurn, "turn"), (Command::EditMirror, "mirror")];
        let selected = [
            (Command::EditCopy, "copy"),
            (Command::EditDelete, "cut"),
            (Command::EditMove, "move"),
            (Command::EditResize, "crop"),
        ];
        let paste = self.clipboard.as_ref().map(|_| (Command::EditPaste, "paste"));
        let hints: Vec<_> = match self.selection() {
            Some(_) => selected.into_iter().chain(turning).chain(usual.into_iter().rev()).collect(),
            None if self.grip == Grip::Load => turning.into_iter().chain([(Command::Back, "stop")]).collect(),
            None => usual.into_iter().chain(paste).chain(finding).chain(rare).collect(),
        };
        self.draw_hints(frame, keys, &hints, 2, context);
    }

    /// As many as fit, each of them a button.
    pub(super) fn draw_hints(
        &mut self,
        frame: &mut Frame,
        mut area: Rect,
        hints: &[(Command, &str)],
        gap: u16,
        context: &Context,
    ) {
        for &(command, does) in hints {
            let key = Span::styled(context.keymap.label(command), context.theme.style(Role::Key));
            let hint =
                Line::from(vec![key, Span::styled(format!(" {does}"), context.theme.style(Role::Faint))]);
            let place = Rect { width: hint.width() as u16, ..area };
            let Some(left) = area.width.checked_sub(place.width) else { return };
            frame.render_widget(hint, place);
            self.buttons.push((place, Button::Command(command)));
            area = Rect { x: place.right() + gap, width: left.saturating_sub(gap), ..area };
        }
    }

    fn draw_timeline(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        let (theme, turn) = (context.theme, self.preview.turn());
        let columns = [Constraint::Length(8), Constraint::Fill(1), Constraint::Length(34)];
        let [label, bar, keys] = Layout::horizontal(columns).spacing(1).areas(area);
        frame.render_widget(Span::raw(format!("Turn {turn}")), label);
        let length = usize::from(bar.width.max(1) - 1);
        let past = length * usize::from(turn) / usize::from(Preview::TURNS);
        let track = [
            Span::styled("━".repeat(past) + "●", theme.style(Role::Heading)),
            Span::styled("─".repeat(length - past), theme.style(Role::Border)),
        ];
        frame.render_widget(Line::from_iter(track), bar);
        self.buttons.push((bar, Button::Timeline));
        let overlay = match self.overlay {
            Overlay::Cones => "cones",
            Overlay::Heat => "heatmap",
            Overlay::Light => "light",
        };
        let hints = [
            (Command::EditEarlier, "back"),
            (Command::EditLater, "on"),
            (Command::EditRun, if self.is_running { "pause" } else { "run  " }),
            (Command::EditLens, overlay),
        ];
        self.draw_hints(frame, keys, &hints, 2, context);
    }

    fn cell_in_words(&self, view: &PlayerView) -> String {
        let (at, content) = (self.cursor, self.document.content());
        let ground = &content.terrain[self.document.blueprint().terrain[at]];
        let subject = self.subject().filter(|_| !matches!(self.grip, Grip::Monster(post) if post != at));
        let monster = subject.map(|(_, monster)| {
            let duty = match (monster.state, monster.patrol.len()) {
                (Repose::Asleep, _) => "asleep".to_owned(),
                (Repose::Awake, 0) => format!("facing {}", monster.facing),
                (Repose::Awake, stops) => format!("round of {}", count(stops as i64, "stop")),
            };
            let name = monster.name.as_ref().map(|name| format!(" ‘{name}’")).unwrap_or_default();
            let held: String = belt(monster, content)
                .into_iter()
                .map(|held| format!(", {}", content.pickup_id(held)))
                .collect();
            format!("{}{name} ({duty}{held})", content.monsters[monster.kind].id)
        });
        let things = self.document.things_at(at).into_iter();
        let things = things.filter(|thing| monster.is_none() || !matches!(thing, Thing::Monster(_)));
        let names: Vec<&str> = things.map(|thing| thing.name(content)).collect();
        let names: Vec<&str> =
            monster.as_deref().into_iter().chain(names).chain([ground.id.as_str()]).collect();
        let danger = match (self.preview.heat(), view.cell(at).danger) {
            (Some(heat), _) => format!(", watched {}% of the night", heat.percent(at)),
            (None, Danger::Caught | Danger::Glimpsed) => ", watched".to_owned(),
            (None, Danger::Overlooked | Danger::Unwatched) => String::new(),
        };
        let light = if view.cell(at).lit { "lit" } else { "dark" };
        let exposure = if ground.holds_thief() { format!(" · {light}{danger}") } else { String::new() };
        names.join(", ") + &exposure + &self.places_in_words(at)
    }

    fn message(&self, context: &Context) -> (Role, String) {
        let here = self.findings.iter().find(|finding| finding.cell == Some(self.cursor));
        let key = |command| context.keymap.label(command);
        match (&self.notice, here.filter(|_| self.grip == Grip::Free)) {
            (Some(notice), _) => notice.clone(),
            _ if self.search.is_some() => (Role::Accent, "Searching for a way through unseen…".to_owned()),
            (_, Some(finding)) => finding_text(finding),
            _ => (Role::Faint, self.advice(&key(Command::EditPress), &key(Command::EditDelete))),
        }
    }
}
