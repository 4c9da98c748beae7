//! The two rows over a replay's map: where the game stands, and whose eyes it is seen through.

use ratatui::Frame;
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::Block;

use super::{Viewer, Viewpoint};
use crate::game::{Game, Phase, RunKind, Stance, Stealth};
use crate::story::{bearing, stance_word};
use crate::tui::map::signs;
use crate::tui::play::hearts;
use crate::tui::widgets::{Rank, Strip};
use crate::tui::{Role, Theme};

const CHANGED: &str = "The rules have changed since: it is put right shortly.";

pub(super) fn draw(frame: &mut Frame, area: Rect, viewer: &Viewer, theme: Theme) {
    frame.render_widget(Block::new().style(theme.style(Role::Panel)), area);
    let [first, second] = Layout::vertical([1, 1]).areas(area.inner(Margin::new(1, 0)));
    let game = viewer.cursor.game();
    standing(game, theme).draw(frame, first);
    let mut eyes = eyes(viewer.viewpoint, game, theme);
    if !viewer.cursor.is_faithful() {
        eyes.right(Rank::Vital, [Span::styled(CHANGED, theme.style(Role::Warning))]);
    }
    eyes.draw(frame, second);
}

fn standing(game: &Game, theme: Theme) -> Strip {
    let (view, mut strip) = (game.view(), Strip::default());
    let (floor, turn) = (view.briefing.floor, view.tally.turns);
    let when = match (&view.run.phase, view.run.kind) {
        (Phase::Fence(_), _) => "With the fence".to_owned(),
        (_, RunKind::Keep(_)) => format!("Floor {floor}, turn {turn}"),
        (_, RunKind::LoneMap) => format!("Turn {turn}"),
    };
    let stealth = if view.vision.stealth == Stealth::OneWay { ", one-way" } else { "" };
    strip.left(Rank::Useful, [Span::styled(view.briefing.name.to_string(), theme.style(Role::Heading))]);
    strip.left(Rank::Vital, [Span::raw(when)]);
    strip.left(Rank::Vital, hearts(&view.thief, theme));
    strip.left(Rank::Vital, [Span::styled(format!("${}", view.thief.gold), theme.style(Role::Gold))]);
    strip.right(
        Rank::Extra,
        [Span::styled(format!("{}{stealth}", view.vision.algorithm), theme.style(Role::Faint))],
    );
    strip
}

fn eyes(viewpoint: Viewpoint, game: &Game, theme: Theme) -> Strip {
    let mut strip = Strip::default();
    let mut say = |text: String, role| strip.left(Rank::Vital, [Span::styled(text, theme.style(role))]);
    let Some(monster) = viewpoint.monster(game) else {
        say(
            if viewpoint == Viewpoint::Above { "All revealed" } else { "The thief's eyes" }.to_owned(),
            Role::Accent,
        );
        return strip;
    };
    say(format!("The {}'s eyes", game.view().content.monsters[monster.demeanour.kind].id), Role::Accent);
    if monster.demeanour.stance != Stance::Calm {
        say(stance_word(monster.demeanour.stance).to_owned(), signs::mood(monster.demeanour));
    }
    match monster.belief {
        _ if monster.demeanour.contact => say("Aware of the thief".to_owned(), Role::Danger),
        Some(place) => say(format!("Its mind is on: {}", bearing(monster.pose.pos, place)), Role::Warning),
        None => say("Suspects nothing".to_owned(), Role::Faint),
    }
    strip
}
