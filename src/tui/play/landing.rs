//! The ways on from a landing, each with its place, its twist, its prize and its danger.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::content::Thing;
use crate::game::{Action, PlayerView};
use crate::levelgen::Leg;
use crate::story::{Description, capitalised, describe_thing};
use crate::tui::widgets::{Entry, panel, wrap};
use crate::tui::{Role, Theme};

/// The least that a card needs: its border, and a row each for the twist, the prize and the watch.
pub(super) const CARD_ROWS: u16 = 5;

pub(super) struct Way {
    action: Action,
    name: String,
    about: String,
    twist: Option<(String, String)>,
    prizes: Vec<Description>,
    watch: String,
}

impl Way {
    pub fn all(view: &PlayerView) -> Vec<Self> {
        let (content, itinerary) = (&*view.content, view.run.itinerary(&view.content));
        let way = |(index, leg): (usize, &Leg)| {
            let (name, about) = itinerary.heading(leg);
            let twist =
                leg.twist.as_ref().and_then(|id| content.twists.find(id)).map(|kind| &content.twists[kind]);
            let prizes = leg.prizes.iter().filter_map(|id| content.pickup(id));
            let others = if leg.floor.is_some() { "on rounds at first, and posts" } else { "in all" };
            Self {
                action: if index == 0 { Action::GoOn } else { Action::GoBy(index) },
                name: name.to_string(),
                about: about.to_string(),
                twist: twist.map(|twist| (capitalised(twist.id.as_str()), twist.about.to_string())),
                prizes: prizes.map(|prize| describe_thing(content, Thing::Pickup(prize))).collect(),
                watch: format!("{} {others}", itinerary.watch(leg, view.run.difficulty)),
            }
        };
        view.run.ways_on(content).iter().enumerate().map(way).collect()
    }

    /// Its row in the menu, which explains what the card only names.
    pub fn entry(&self, theme: Theme) -> Entry<Action> {
        let twist = self.twist.iter().map(|(name, about)| format!("{name}: {about}"));
        let prizes = self.prizes.iter().map(|prize| format!("{}: {}", prize.name, prize.facts.join(" ")));
        let about: Vec<_> =
            self.twist.is_none().then(|| self.about.clone()).into_iter().chain(twist).chain(prizes).collect();
        let label = Span::styled(format!("Go on to {}", self.name), theme.style(Role::Heading));
        Entry::new(self.action, label).about(about.join(" "))
    }

    fn draw(&self, frame: &mut Frame, area: Rect, is_chosen: bool, theme: Theme) {
        let inside = panel(frame, area, &self.name, theme);
        if is_chosen {
            for at in area.positions().filter(|&at| !inside.contains(at)) {
                frame.buffer_mut()[at].set_style(theme.style(Role::Heading));
            }
        }
        let fact = |label: &str, text: String, role| {
            Line::from(vec![
                Span::styled(format!("{label}  "), theme.style(Role::Faint)),
                Span::styled(text, theme.style(role)),
            ])
        };
        let twist = self.twist.iter().map(|(name, _)| fact("Twist", name.clone(), Role::Speech));
        let prizes = self.prizes.iter().map(|prize| fact("Prize", prize.name.clone(), Role::Gold));
        let watch = fact("Watch", self.watch.clone(), Role::Warning);
        let mut lines: Vec<_> =
            twist.chain(prizes).chain([watch]).flat_map(|line| wrap(&line, inside.width)).collect();
        // As many whole sentences as fit.
        let room = usize::from(inside.height).saturating_sub(lines.len());
        let ends =
            [self.about.len()].into_iter().chain(self.about.rmatch_indices(". ").map(|(at, _)| at + 1));
        let mut abouts = ends.map(|end| wrap(&Line::raw(&self.about[..end]), inside.width));
        lines.extend(abouts.find(|about| about.len() <= room).unwrap_or_default());
        frame.render_widget(Paragraph::new(lines), inside);
    }
}

/// Draws as many as fit, the chosen one among them, and gives the place of each by its number.
pub(super) fn draw_cards(
    frame: &mut Frame,
    area: Rect,
    ways: &[Way],
    chosen: Option<usize>,
    theme: Theme,
) -> Vec<(Rect, usize)> {
    let shown = ways.len().min((area.height / CARD_ROWS).into());
    let first = chosen.map_or(0, |chosen| (chosen + 1).saturating_sub(shown));
    let places = Layout::vertical(vec![Constraint::Fill(1); shown]).split(area);
    let cards = Vec::from_iter(places.iter().copied().zip(first..));
    cards.iter().for_each(|&(place, index)| ways[index].draw(frame, place, chosen == Some(index), theme));
    cards
}
