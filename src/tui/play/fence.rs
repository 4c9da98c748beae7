//! The shop between floors.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::footer::log_span;
use super::sidebar::hearts;
use super::{Mode, Play, menus};
use crate::game::{Action, Offer, Phase, PlayerView, Ware};
use crate::levelgen::Leg;
use crate::session::Session;
use crate::story::{capitalised, count, describe_talent, describe_tool};
use crate::tui::widgets::Pager;
use crate::tui::widgets::{Entry, Menu, centred, hint_bar, panel, wrap};
use crate::tui::{Command, Context, Input, Role, Transition};

/// It has no hotkeys: a movement key still held from the stair must not spend anything.
pub(super) struct Fence(Menu<Action>, Option<Pager>);

impl Fence {
    pub fn new(view: &PlayerView) -> Self {
        let mut menu = Menu::new(entries(view));
        if let Phase::Fence(stock) = &view.run.phase {
            menu.select(
                stock.iter().take_while(|offer| offer.refusal(&view.thief, view.alert).is_some()).count(),
            );
        }
        Self(menu, None)
    }

    pub fn restock(&mut self, view: &PlayerView) {
        self.0.refill(entries(view));
    }

    pub fn draw(&mut self, frame: &mut Frame, session: &Session, context: &Context) {
        let (view, theme) = (session.view(), context.theme);
        let has_fence = matches!(&view.run.phase, Phase::Fence(stock) if !stock.is_empty());
        let say = |text: String, role| Span::styled(text, theme.style(role));
        let record = view.run.record.last().map(|floor| {
            let how = match floor.tally.alarms {
                0 => "never hunted".to_owned(),
                alarms => count(alarms, "alarm"),
            };
            let bonuses = if floor.bonuses > 0 {
                format!(
                    ", {} of {} won",
                    floor.bonuses_won,
                    count(floor.bonuses as i64, "bonus").replace("bonuss", "bonuses")
                )
            } else {
                String::new()
            };
            format!(
                "{}: {} gold in {}, {how}{bonuses}.",
                floor.name,
                floor.haul,
                count(floor.tally.turns, "turn")
            )
        });
        let alert = super::sidebar::alert(view).map(|(alert, next)| {
            say(
                format!("   {alert}{}", next.map(|next| format!(", {next}")).unwrap_or_default()),
                Role::Warning,
            )
        });
        let purse = [say(format!("${}   ", view.thief.gold), Role::Gold)]
            .into_iter()
            .chain(hearts(&view.thief, theme))
            .chain(alert);
        let width = 76.min(frame.area().width) - 4;
        let words = view
            .run
            .passage
            .text
            .paragraphs()
            .iter()
            .map(|paragraph| Line::from(say(paragraph.to_string(), Role::Speech)));
        let header: Vec<_> = [record.unwrap_or_default().into()].into_iter().chain(words).collect();
        let header = self.1.get_or_insert_with(|| Pager::new(header));

        let (rows, above) = (self.0.entries().len() as u16, header.height(width));
        let inside = panel(
            frame,
            centred(frame.area(), width + 4, above + rows + 12),
            if has_fence { "The fence" } else { "The way on" },
            theme,
        );
        let above = above.min(inside.height.saturating_sub(7 + rows.min(6)));
        let heights = [
            Constraint::Length(above),
            Constraint::Length(1),
            Constraint::Min(2),
            Constraint::Length(4),
            Constraint::Length(2),
        ];
        let [top, wallet, list, about, foot] =
            Layout::vertical(heights).spacing(u16::from(inside.height >= above + rows + 11)).areas(inside);
        header.draw(frame, top, theme);
        frame.render_widget(Line::from_iter(purse), wallet);
        self.0.draw(frame, list, theme);
        let text = self.0.selected().map_or("", |entry| &entry.about);
        frame.render_widget(
            Paragraph::new(wrap(&Line::styled(text, theme.style(Role::Accent)), about.width)),
            about,
        );
        let [news, bar] = Layout::vertical([1, 1]).areas(foot);
        if let Some(line) = session.log.latest().next_back() {
            frame.render_widget(log_span(line, theme, true), news);
        }
        let hints = [
            Some((Command::Accept, "choose")),
            has_fence.then_some((Command::Last, "jumps to Go on")),
            (!header.has_ended()).then_some((Command::PageDown, "read on")),
            Some((Command::Back, "menu")),
        ];
        hint_bar(frame, bar, context, &Vec::from_iter(hints.into_iter().flatten()));
    }
}

fn entries(view: &PlayerView) -> Vec<Entry<Action>> {
    let Phase::Fence(stock) = &view.run.phase else { return Vec::new() };
    let content = &*view.content;
    let entry = |(index, offer): (usize, &Offer)| {
        let (sort, name, about) = match offer.ware {
            Ware::Healing => ("", "bind a wound".to_owned(), "Restores 1 health.".to_owned()),
            Ware::Talent(kind) => (
                "talent",
                content.talents[kind].id.to_string(),
                describe_talent(content, &content.talents[kind]).prose(),
            ),
            Ware::Bribe => (
                "",
                "bribe a sergeant".to_owned(),
                format!("Lowers the alert by {}.", content.rules.bribe_alert),
            ),
            Ware::Contract(kind) => {
                let contract = &content.contracts[kind];
                let goal = contract
                    .goal
                    .resolve(content)
                    .map(|goal| crate::story::goal_text(content, &goal))
                    .unwrap_or_default();
                (
                    "wager",
                    format!("{}, pays {}", contract.id, contract.gold),
                    format!("On the next floor, {goal}. {}", contract.about),
                )
            }
            Ware::Tool(kind) => {
                let tool = &content.tools[kind];
                let held = view
                    .thief
                    .tools
                    .iter()
                    .find(|slot| slot.kind == kind)
                    .map(|slot| format!(" (you have {})", slot.charges));
                (
                    "tool",
                    format!("{} ×{}{}", tool.id, tool.charges, held.unwrap_or_default()),
                    describe_tool(tool).prose(),
                )
            }
        };
        let price = if offer.sold { "sold".to_owned() } else { format!("${}", offer.price) };
        let entry = Entry::new(Action::Buy(index), capitalised(&name))
            .note(format!("{sort} {price:>6}"))
            .about(about);
        entry.muted(offer.refusal(&view.thief, view.alert).is_some())
    };
    let ways = view.run.ways_on(content);
    let onward = ways.iter().enumerate().map(|(way, leg)| way_on(view, way, leg));
    stock.iter().enumerate().map(entry).chain(onward).collect()
}

/// The place, its twist, its prize and its danger.
fn way_on(view: &PlayerView, way: usize, leg: &Leg) -> Entry<Action> {
    let (content, itinerary) = (&*view.content, view.run.itinerary(&view.content));
    let (name, about) = itinerary.heading(leg);
    let twist = leg.twist.as_ref().and_then(|id| content.twists.find(id)).map(|kind| &content.twists[kind]);
    let prizes = leg
        .prizes
        .iter()
        .filter_map(|id| content.pickup(id))
        .map(|prize| crate::story::describe_thing(content, crate::content::Thing::Pickup(prize)));
    let prizes: String = prizes
        .map(|prize| format!(" Prize: {}. {}", prize.name, prize.facts.first().map_or("", String::as_str)))
        .collect();
    let about = match twist {
        Some(twist) => format!("{}: {}", capitalised(twist.id.as_str()), twist.about),
        None => about.to_string(),
    };
    let notes = twist
        .map(|twist| twist.id.to_string())
        .into_iter()
        .chain([format!("watch {}", itinerary.watch(leg, view.run.difficulty))]);
    Entry::new(if way == 0 { Action::GoOn } else { Action::GoBy(way) }, format!("Go on to {name}"))
        .note(notes.collect::<Vec<_>>().join(", "))
        .about(about + &prizes)
}

impl Play {
    pub(super) fn haggle(&mut self, input: Input, context: &Context) -> Transition {
        if input == Input::Command(Command::Back) {
            return menus::game_menu(self.view());
        }
        if let (Mode::Fence(Fence(_, Some(header))), Input::Command(Command::PageUp | Command::PageDown)) =
            (&mut self.mode, input)
        {
            header.handle(input);
        } else if let Mode::Fence(Fence(menu, _)) = &mut self.mode
            && let Some(&action) = menu.handle(input)
        {
            self.act(action, context);
        }
        Transition::Stay
    }
}
