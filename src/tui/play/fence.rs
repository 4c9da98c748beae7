//! The stop between floors: the fence's stall, if there is one, beside the ways on.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::landing::{CARD_ROWS, Way, draw_cards};
use super::lines::log_span;
use super::pockets::{make_room, pocket_list};
use super::status::{alert, hearts};
use super::{Mode, Play, menus};
use crate::game::{Action, FloorRecord, Offer, Phase, PlayerView, Ware};
use crate::session::Session;
use crate::story::{capitalised, count, describe_talent, describe_tool, opponent_news};
use crate::tui::widgets::{Entry, Menu, Pager, centred, dialog, hint_bar, panel, wrap};
use crate::tui::{Command, Context, Input, MouseAction, Role, Theme, Transition};

const WIDEST: u16 = 100;
/// The rows of the purse and pockets, of what is said of the selection, of the news and of the keys.
const FIXED_ROWS: u16 = 7;
/// What is said gives way to a list of up to this many rows.
const LIST_ROWS: u16 = 11;

/// It has no hotkeys: a movement key still held from the stair must not spend anything.
pub(super) struct Fence {
    ways: Vec<Way>,
    /// The wares and then the ways. It is filled afresh for each frame and input.
    menu: Menu<Action>,
    /// Made when it is first drawn.
    words: Option<Pager>,
    cards: Vec<(Rect, usize)>,
    is_new: bool,
}

fn stock(view: &PlayerView) -> &[Offer] {
    if let Phase::Fence(stock) = &view.run.phase { stock } else { &[] }
}

impl Fence {
    pub fn new(view: &PlayerView) -> Self {
        Self { ways: Way::all(view), menu: Menu::new([]), words: None, cards: Vec::new(), is_new: true }
    }

    fn restock(&mut self, view: &PlayerView, theme: Theme) {
        self.menu.refill(wares(view).into_iter().chain(self.ways.iter().map(|way| way.entry(theme))));
        if std::mem::take(&mut self.is_new) {
            let is_refused = |offer: &&Offer| offer.refusal(&view.thief, view.alert).is_some();
            self.menu.select(stock(view).iter().take_while(is_refused).count());
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, session: &Session, context: &Context) {
        let (view, theme) = (session.view(), context.theme);
        self.restock(view, theme);
        let (wares, width) = (stock(view).len(), WIDEST.min(frame.area().width) - 4);
        let words = self.words.get_or_insert_with(|| {
            let said = view.run.passage.text.paragraphs().iter();
            let said = said.map(|paragraph| Line::styled(paragraph.to_string(), theme.style(Role::Speech)));
            let news =
                opponent_news(view).into_iter().map(|news| Line::styled(news, theme.style(Role::Warning)));
            let done = view.run.record.last().map(|floor| summary(floor).into());
            Pager::new(done.into_iter().chain(news).chain(said).collect())
        });
        let ways = self.ways.len().min(3) as u16;
        let (rows, above) = (self.menu.entries().len().min(100) as u16, words.height(width));
        let roomy = above + rows.max(ways * (CARD_ROWS + 2)) + FIXED_ROWS + 5;
        let title = if wares > 0 { "The fence" } else { "The way on" };
        let inside = panel(frame, centred(frame.area(), width + 4, roomy + 2), title, theme);

        let gap = u16::from(inside.height >= roomy);
        let above =
            above.min(inside.height.saturating_sub(FIXED_ROWS + rows.clamp(CARD_ROWS, LIST_ROWS)).max(2));
        let heights = [
            Constraint::Length(above),
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(3 + gap),
            Constraint::Length(2),
        ];
        let [top, wallet, body, about, foot] = Layout::vertical(heights).spacing(gap).areas(inside);
        let left = self.menu.width().saturating_sub(4).max(width / 2).min(width);
        let [list, cards] =
            Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).spacing(1).areas(body);
        words.draw(frame, top, theme);
        let pockets =
            pocket_list(view).map(|list| Line::styled(format!("Pockets: {list}"), theme.style(Role::Faint)));
        frame.render_widget(
            Paragraph::new(Vec::from_iter([purse(view, theme)].into_iter().chain(pockets))),
            wallet,
        );
        self.menu.draw(frame, list, theme);
        let shown = if cards.width >= 24 { &self.ways[..] } else { &[] };
        self.cards = draw_cards(frame, cards, shown, self.menu.row().checked_sub(wares), theme);
        let text = self.menu.selected().map_or("", |entry| &entry.about);
        frame.render_widget(
            Paragraph::new(wrap(&Line::styled(text, theme.style(Role::Accent)), about.width)),
            about,
        );

        let [news, bar] = Layout::vertical([1, 1]).areas(foot);
        if let Some(line) = session.log.latest().next_back() {
            frame.render_widget(log_span(line, theme, true), news);
        }
        let hints = [
            Some((Command::Accept, if self.menu.row() < wares { "buy" } else { "go on" })),
            (wares > 0).then_some((Command::Right, "the ways on")),
            (wares > 0).then_some((Command::Left, "the wares")),
            (!words.has_ended()).then_some((Command::PageDown, "read on")),
            Some((Command::Back, "menu")),
        ];
        hint_bar(frame, bar, context, &Vec::from_iter(hints.into_iter().flatten()));
    }

    fn handle(&mut self, input: Input, view: &PlayerView, theme: Theme) -> Option<Action> {
        self.restock(view, theme);
        let wares = stock(view).len();
        match input {
            Input::Command(Command::PageUp | Command::PageDown) => self.words.as_mut()?.handle(input),
            Input::Command(Command::Left) => self.menu.select(0),
            Input::Command(Command::Right) => self.menu.select(wares),
            Input::Mouse(mouse)
                if let Some(&(_, way)) = self.cards.iter().find(|(card, _)| card.contains(mouse.at)) =>
            {
                self.menu.select(wares + way);
                return self
                    .menu
                    .selected()
                    .map(|entry| entry.value)
                    .filter(|_| mouse.action == MouseAction::Click);
            }
            _ => return self.menu.handle(input).copied(),
        }
        None
    }
}

fn summary(floor: &FloorRecord) -> String {
    let how = match floor.tally.alarms {
        0 => "no alarm".to_owned(),
        alarms => count(alarms, "alarm"),
    };
    let bonuses = match floor.bonuses {
        0 => String::new(),
        all => format!(" Bonuses won: {} of {all}.", floor.bonuses_won),
    };
    format!("{}: {} gold in {}, {how}.{bonuses}", floor.name, floor.haul, count(floor.tally.turns, "turn"))
}

fn purse(view: &PlayerView, theme: Theme) -> Line<'static> {
    let gold = Span::styled(format!(" ${} ", view.thief.gold), theme.chip(Role::Gold));
    let alert = alert(view, theme).into_iter().flat_map(|alert| [alert.level, alert.gauge, alert.next]);
    let alert = alert.flat_map(|span| [Span::raw("  "), span]);
    Line::from_iter([gold, Span::raw("  ")].into_iter().chain(hearts(&view.thief, theme)).chain(alert))
}

fn wares(view: &PlayerView) -> Vec<Entry<Action>> {
    let content = &*view.content;
    let entry = |(index, offer): (usize, &Offer)| {
        let (sort, name, about) = match offer.ware {
            Ware::Healing => ("", "bind a wound".to_owned(), "Restores 1 health.".to_owned()),
            Ware::Talent(kind) => (
                "one talent",
                content.talents[kind].id.to_string(),
                describe_talent(content, &content.talents[kind]).prose(),
            ),
            Ware::Bribe => (
                "",
                "bribe a sergeant".to_owned(),
                format!("Lowers the alert by {}. The next will want more.", content.rules.bribe_alert),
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
                    contract.id.to_string(),
                    format!(
                        "On the next floor, {goal}. It pays {} gold. The stake is lost either way. {}",
                        contract.gold, contract.about
                    ),
                )
            }
            Ware::Tool(kind) => {
                let tool = &content.tools[kind];
                let held = view
                    .thief
                    .tools
                    .iter()
                    .find(|slot| slot.kind == kind)
                    .map(|slot| format!(" (have {})", slot.charges));
                (
                    "tool",
                    format!("{} ×{}{}", tool.id, tool.charges, held.unwrap_or_default()),
                    describe_tool(tool).prose(),
                )
            }
        };
        let price = match offer.ware {
            _ if !offer.sold => format!("${}", offer.price),
            Ware::Talent(kind) if !view.thief.talents.contains(&kind) => "gone".to_owned(),
            _ => "yours".to_owned(),
        };
        let entry = Entry::new(Action::Buy(index), capitalised(&name))
            .note(format!("{sort} {price:>5}"))
            .about(about);
        entry.muted(offer.refusal(&view.thief, view.alert).is_some())
    };
    stock(view).iter().enumerate().map(entry).collect()
}

impl Play {
    pub(super) fn haggle(&mut self, input: Input, context: &Context) -> Transition {
        if input == Input::Command(Command::Back) {
            return menus::game_menu(self.view());
        }
        if let Mode::Fence(fence) = &mut self.mode
            && let Some(action) = fence.handle(input, self.session.view(), context.theme)
        {
            let view = self.session.view();
            if let Action::Buy(index) = action
                && let Some(offer) = stock(view).get(index)
                && offer.refusal(&view.thief, view.alert).is_none()
                && let Some(tool) = offer.excess(&view.thief, &view.content)
            {
                return make_room(view, tool, action, context);
            }
            let levels = &view.run.campaign(&view.content).alerts;
            let is_lost = levels.iter().any(|level| level.loses() && level.at.get() <= view.alert);
            if is_lost && !matches!(action, Action::Buy(_)) {
                let question = format!("At alert {} all is lost as soon as you go on. Go on?", view.alert);
                return dialog::confirm("Too late", question, move |play: &mut Play, context| {
                    play.act(action, context);
                    Transition::Stay
                });
            }
            self.act(action, context);
        }
        Transition::Stay
    }
}
