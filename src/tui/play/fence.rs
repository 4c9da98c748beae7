//! The shop between floors.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::footer::log_span;
use super::sidebar::hearts;
use super::{Mode, Play, menus};
use crate::game::{Action, Offer, Phase, PlayerView, Ware};
use crate::session::Session;
use crate::story::{capitalised, count, describe_talent, describe_tool};
use crate::tui::widgets::{Entry, Menu, centred, hint_bar, panel, wrap};
use crate::tui::{Command, Context, Input, Role, Transition};

/// It has no hotkeys: a movement key still held from the stair must not spend anything.
pub(super) struct Fence(Menu<Action>);

impl Fence {
    pub fn new(view: &PlayerView) -> Self {
        let mut menu = Menu::new(entries(view));
        if let Phase::Fence(stock) = &view.run.phase {
            menu.select(stock.iter().take_while(|offer| offer.refusal(&view.thief).is_some()).count());
        }
        Self(menu)
    }

    pub fn restock(&mut self, view: &PlayerView) {
        self.0.refill(entries(view));
    }

    pub fn draw(&mut self, frame: &mut Frame, session: &Session, context: &Context) {
        let (view, theme) = (session.view(), context.theme);
        let rows = self.0.entries().len() as u16;
        let inside = panel(frame, centred(frame.area(), 72, rows + 13), "The fence", theme);
        let heights =
            [Constraint::Length(3), Constraint::Min(3), Constraint::Length(3), Constraint::Length(2)];
        let [top, list, about, foot] =
            Layout::vertical(heights).spacing(u16::from(inside.height > rows + 9)).areas(inside);

        let say = |text: String, role| Span::styled(text, theme.style(role));
        let record = view.run.record.last().map(|floor| {
            let how = match floor.tally.alarms {
                0 => "never hunted".to_owned(),
                alarms => count(alarms, "alarm"),
            };
            format!("{}: {} gold in {}, {how}.", floor.name, floor.haul, count(floor.tally.turns, "turn"))
        });
        let greeting = match view.run.record.last().map(|floor| (floor.haul, floor.tally.alarms)) {
            Some((0, _)) => "\"Empty pockets? Looking is free.\"",
            Some((_, 0)) => "\"Not a sound from up there. You may go far.\"",
            _ => "\"I heard the shouting from here. Buy something quiet.\"",
        };
        let purse = [say(format!("${}   ", view.thief.gold), Role::Gold)]
            .into_iter()
            .chain(hearts(&view.thief, theme));
        let header = vec![
            record.unwrap_or_default().into(),
            say(greeting.to_owned(), Role::Speech).into(),
            Line::from_iter(purse),
        ];
        frame.render_widget(Paragraph::new(header), top);

        self.0.draw(frame, list, theme);
        let text = self.0.selected().map_or("", |entry| &entry.about);
        frame.render_widget(Paragraph::new(wrap(&Line::raw(text), about.width)), about);
        let [news, bar] = Layout::vertical([1, 1]).areas(foot);
        if let Some(line) = session.log.lines().next_back() {
            frame.render_widget(log_span(line, theme, true), news);
        }
        hint_bar(
            frame,
            bar,
            context,
            &[(Command::Accept, "choose"), (Command::Last, "jumps to Go on"), (Command::Back, "menu")],
        );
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
                describe_talent(&content.talents[kind]).prose(),
            ),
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
        entry.muted(offer.refusal(&view.thief).is_some())
    };
    let onward = Entry::new(Action::GoOn, format!("Go on to floor {}", view.briefing.floor + 1));
    stock
        .iter()
        .enumerate()
        .map(entry)
        .chain(
            [onward.about("Gold that you keep can be spent at the next landing. Spending costs no score.")],
        )
        .collect()
}

impl Play {
    pub(super) fn haggle(&mut self, input: Input, context: &Context) -> Transition {
        if input == Input::Command(Command::Back) {
            return menus::game_menu(self.view());
        }
        if let Mode::Fence(Fence(menu)) = &mut self.mode
            && let Some(&action) = menu.handle(input)
        {
            self.act(action, context);
        }
        Transition::Stay
    }
}
