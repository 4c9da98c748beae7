//! The first screen.

mod entries;

use ratatui::Frame;

use super::widgets::{Menu, centred, panel};
use super::{Context, Input, Scope, Screen, Transition};
use entries::{Open, entries};

pub struct Title {
    menu: Menu<Open>,
}

impl Title {
    pub fn new(context: &Context) -> Self {
        Self { menu: Menu::new(entries(context)) }
    }
}

impl Screen for Title {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if input == Input::Wake {
            self.menu.refill(entries(context));
        }
        self.menu.handle(input).map_or(Transition::Stay, |open| open(context))
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let area = centred(frame.area(), 30, self.menu.entries().len() as u16 + 2);
        let inside = panel(frame, area, "Duskwalk", context.theme);
        self.menu.draw(frame, inside, context.theme);
    }
}
