use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::rebind::KeysScreen;
use super::{CellShape, Settings};
use crate::fov::Algorithm;
use crate::game::Danger;
use crate::tui::widgets::{Entry, Menu, centred, hint_bar, panel, wrap};
use crate::tui::{
    Command, Context, Depth, Input, Palette, Role, Scope, Screen, Shade, Surface, Theme, Transition, Watch,
};

/// What choosing a row does: turn a setting by so many notches, or with `None`, open the keys.
type Dial = Option<fn(&mut Settings, isize)>;

const PALETTES: [(Palette, &str); 4] = [
    (Palette::Dusk, "dusk"),
    (Palette::Paper, "paper (white)"),
    (Palette::ColourBlind, "colour-blind"),
    (Palette::Monochrome, "monochrome"),
];
const DEPTHS: [(Option<Depth>, &str); 4] = [
    (None, "automatic"),
    (Some(Depth::TrueColour), "true colour"),
    (Some(Depth::Ansi256), "256"),
    (Some(Depth::Ansi16), "16"),
];
const SHAPES: [(CellShape, &str); 3] =
    [(CellShape::Auto, "automatic"), (CellShape::Square, "square"), (CellShape::Narrow, "narrow")];

pub struct SettingsScreen {
    menu: Menu<Dial>,
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        Self { menu: Menu::new(rows(&context.settings)) }
    }
}

fn rows(now: &Settings) -> Vec<Entry<Dial>> {
    let row = |label: &'static str, value: &str, dial: fn(&mut Settings, isize)| {
        Entry::new(Some(dial), label).note(value)
    };
    let on = |is_on| if is_on { "on" } else { "off" };
    vec![
        row("Theme", name(&PALETTES, now.theme), |s, by| turn(&PALETTES, &mut s.theme, by))
            .about("Colour-blind never rests on red against green. Monochrome uses symbols alone."),
        row("Colours", name(&DEPTHS, now.colours), |s, by| turn(&DEPTHS, &mut s.colours, by))
            .about("How many your terminal has. If torchlight fades smoothly below, it has true colour."),
        row("ASCII only", on(now.ascii), |s, _| s.ascii ^= true)
            .about("For fonts that lack walls, arrows or hearts."),
        row("Map cells", name(&SHAPES, now.cells), |s, by| turn(&SHAPES, &mut s.cells, by))
            .about("Square cells are two columns wide, so circles are round. Narrow ones show more map."),
        row("Animations", on(now.animations), |s, _| s.animations ^= true)
            .about("Ripples of sound, throws, and travel step by step. They never hold up a key."),
        row("Mouse", on(now.mouse), |s, _| s.mouse ^= true)
            .about("Hover to look and click to travel. Off leaves the mouse to select text."),
        row("Ask before being caught", on(now.ask_before_exposure), |s, _| s.ask_before_exposure ^= true)
            .about("While nobody hunts you, a step that the forecast marks as caught asks first."),
        row("Symmetric stealth", on(now.symmetric), |s, _| s.symmetric ^= true)
            .about("Whatever sees you, you can see. For new games."),
        row("Field of view", now.algorithm.name(), |s, by| {
            turn(&Algorithm::ALL.map(|a| (a, "")), &mut s.algorithm, by)
        })
        .about(format!("For new games: {}.", now.algorithm.summary())),
        Entry::new(None, "Keys").note("...").about("Every command, and the keys that give it."),
    ]
}

fn name<T: PartialEq>(choices: &[(T, &'static str)], value: T) -> &'static str {
    choices.iter().find(|(choice, _)| *choice == value).map_or("none", |(_, name)| name)
}

fn turn<T: Copy + PartialEq>(choices: &[(T, &str)], value: &mut T, by: isize) {
    let now = choices.iter().position(|(choice, _)| choice == value).unwrap_or(0);
    *value = choices[(now + choices.len()).wrapping_add_signed(by) % choices.len()].0;
}

impl Screen for SettingsScreen {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let selected = self.menu.selected().map(|entry| entry.value);
        let (chosen, by) = match input {
            Input::Command(Command::Back) => return Transition::Pop,
            Input::Command(Command::Left) => (selected, -1),
            Input::Command(Command::Right) => (selected, 1),
            _ => (self.menu.handle(input).copied(), 1),
        };
        match chosen {
            None => Transition::Stay,
            Some(None) => Transition::push(KeysScreen::new(context)),
            Some(Some(dial)) => {
                let next = context.change_settings(|settings| dial(settings, by));
                self.menu.refill(rows(&context.settings));
                next
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let theme = context.theme;
        let inside = panel(frame, centred(frame.area(), 60, 20), "Settings", theme);
        let heights =
            [Constraint::Fill(1), Constraint::Length(2), Constraint::Length(2), Constraint::Length(1)];
        let [list, about, sample, hints] = Layout::vertical(heights).spacing(1).areas(inside);
        self.menu.draw(frame, list, theme);
        let text = self.menu.selected().map_or("", |entry| &entry.about);
        frame.render_widget(
            Paragraph::new(wrap(&Line::styled(text, theme.style(Role::Faint)), about.width)),
            about,
        );
        draw_sample(frame, sample, theme);
        hint_bar(frame, hints, context, &[(Command::Right, "change"), (Command::Back, "done")]);
    }
}

/// The kinds of ground that a player must tell apart.
fn draw_sample(frame: &mut Frame, area: Rect, theme: Theme) {
    let kinds = [
        ("remembered", Shade::REMEMBERED, Danger::Unwatched),
        ("dark", Shade::DARK, Danger::Unwatched),
        ("lit", Shade::LIT, Danger::Unwatched),
        ("glimpsed", Shade::LIT, Danger::Glimpsed),
        ("caught", Shade::LIT, Danger::Caught),
    ];
    for ((kind, shade, danger), column) in
        kinds.into_iter().zip(Layout::horizontal([11; 5]).split(area).iter())
    {
        let strokes = theme.floor(Surface::STONE, shade, Watch::Certain(danger)).repeat(5);
        let cells = strokes.into_iter().map(|(symbol, style)| Span::styled(symbol.to_string(), style));
        frame.render_widget(Paragraph::new(vec![Line::from_iter(cells), Line::from(kind)]), *column);
    }
}
