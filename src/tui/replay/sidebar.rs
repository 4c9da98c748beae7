//! The panel beside a replay's map: where the game stands, and whose eyes there are to see it through.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph};

use super::{Viewer, Viewpoint};
use crate::game::{Game, Phase, RunKind, Stance, Stealth};
use crate::story::{bearing, stance_word};
use crate::tui::map::signs;
use crate::tui::play::hearts;
use crate::tui::widgets::wrap;
use crate::tui::{Role, Theme};

const CHANGED: &str =
    "The rules have changed since this was played, and it went otherwise. It is put right shortly.";

pub(super) fn draw(frame: &mut Frame, area: Rect, viewer: &Viewer, theme: Theme) {
    let mut backing = Block::new().style(theme.style(Role::Panel));
    if !theme.is_rich() {
        backing = backing.borders(Borders::LEFT).border_style(theme.style(Role::Border));
    }
    frame.render_widget(backing, area);
    let area = area.inner(Margin::new(1, 0));
    let game = viewer.cursor.game();

    let mut lines = standing(game, theme);
    lines.push(Line::default());
    lines.extend(eyes(viewer.viewpoint, game, theme));
    lines.extend((!viewer.cursor.is_faithful()).then(|| Line::styled(CHANGED, theme.style(Role::Warning))));
    let lines: Vec<_> = lines.iter().flat_map(|line| wrap(line, area.width)).collect();
    let heights = [Constraint::Length(lines.len().min(100) as u16), Constraint::Fill(1)];
    let [top, list] = Layout::vertical(heights).spacing(1).areas(area);
    frame.render_widget(Paragraph::new(lines), top);

    let viewpoints = Viewpoint::by_distance(game);
    let chosen = viewpoints.iter().position(|&viewpoint| viewpoint == viewer.viewpoint).unwrap_or(0);
    for (row, &viewpoint) in
        list.rows().zip(&viewpoints[(chosen + 1).saturating_sub(list.height.max(1).into())..])
    {
        draw_seat(frame, row, viewpoint, game, theme);
        if viewpoint == viewer.viewpoint {
            frame.buffer_mut().set_style(row, theme.style(Role::Selected));
        }
    }
}

fn standing(game: &Game, theme: Theme) -> Vec<Line<'static>> {
    let view = game.view();
    let (floor, turn) = (view.briefing.floor, view.tally.turns);
    let when = match (&view.run.phase, view.run.kind) {
        (Phase::Fence(_), _) => "With the fence".to_owned(),
        (_, RunKind::Keep(_)) => format!("Floor {floor}, turn {turn}"),
        (_, RunKind::LoneMap) => format!("Turn {turn}"),
    };
    let stealth = if view.vision.stealth == Stealth::OneWay { ", one-way" } else { "" };
    let gold = Span::styled(format!("  ${}", view.thief.gold), theme.style(Role::Gold));
    vec![
        Line::styled(view.briefing.name.to_string(), theme.style(Role::Heading)),
        Line::raw(when),
        Line::from_iter(hearts(&view.thief, theme).into_iter().chain([gold])),
        Line::styled(format!("{}{stealth}", view.vision.algorithm), theme.style(Role::Faint)),
    ]
}

fn eyes(viewpoint: Viewpoint, game: &Game, theme: Theme) -> Vec<Line<'static>> {
    let title = |text: String| Line::styled(text, theme.style(Role::Accent));
    let Some(monster) = viewpoint.monster(game) else {
        return vec![title(
            if viewpoint == Viewpoint::Above { "All revealed" } else { "The thief's eyes" }.to_owned(),
        )];
    };
    let (view, here) = (game.view(), monster.pose.pos);
    let (thought, role) = match monster.belief {
        _ if monster.demeanour.contact => ("Aware of the thief".to_owned(), Role::Danger),
        Some(place) => (format!("Its mind is on: {}", bearing(here, place)), Role::Warning),
        None => ("Suspects nothing".to_owned(), Role::Faint),
    };
    vec![
        title(format!("The {}'s eyes", view.content.monsters[monster.demeanour.kind].id)),
        Line::styled(thought, theme.style(role)),
    ]
}

fn draw_seat(frame: &mut Frame, row: Rect, viewpoint: Viewpoint, game: &Game, theme: Theme) {
    let Some(monster) = viewpoint.monster(game) else {
        return frame.render_widget(Line::styled("@ thief", theme.style(Role::Thief)), row);
    };
    let def = &game.view().content.monsters[monster.demeanour.kind];
    let letter = Span::styled(theme.symbol(&def.look).to_string(), theme.ink(def.look.colour));
    frame.render_widget(Line::from(vec![letter, Span::raw(format!(" {}", def.id))]), row);
    if monster.demeanour.stance != Stance::Calm {
        let role = signs::mood(monster.demeanour);
        let state = Span::styled(format!(" {}", stance_word(monster.demeanour.stance)), theme.style(role));
        frame.render_widget(Line::from(state).right_aligned(), row);
    }
}
