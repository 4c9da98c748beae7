use ratatui::style::{Color, Modifier, Style};

use super::colour::{hex, rgb};
use super::{Depth, Palette, Theme};

/// What a piece of text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The background of every screen, with plain text on it.
    Page,
    /// The background of a dialog or a bar, with plain text on it.
    Panel,
    /// The chosen row of a list.
    Selected,
    Text,
    Strong,
    Faint,
    Border,
    Heading,
    /// The name of a key to press.
    Key,
    /// Goals, and whatever else should draw the eye without alarming it.
    Accent,
    Gold,
    Speech,
    Thief,
    Patrol,
    Mechanism,
    /// What the clock brings.
    Clock,
    Good,
    Warning,
    Danger,
}

impl Theme {
    pub fn style(self, role: Role) -> Style {
        let bold = matches!(role, Role::Strong | Role::Heading | Role::Key | Role::Danger | Role::Selected);
        let style = Style::new().add_modifier(if bold { Modifier::BOLD } else { Modifier::empty() });
        match (self.depth, role) {
            (Depth::NoColour, Role::Selected) => style.reversed(),
            (Depth::NoColour, Role::Warning | Role::Accent) => style.bold(),
            (Depth::NoColour, _) => style,
            (_, Role::Page | Role::Panel | Role::Selected) => {
                style.fg(self.text(role)).bg(self.backing(role))
            }
            _ => style.fg(self.text(role)),
        }
    }

    fn text(self, role: Role) -> Color {
        use Color::*;
        let blind = self.palette == Palette::ColourBlind;
        let (dusk, paper, dusk_16, paper_16) = match role {
            Role::Page | Role::Panel | Role::Text => (0xc9cbd8, 0x2a2833, Gray, Black),
            Role::Selected => (0x1a1206, 0x1a1206, Black, White),
            Role::Strong => (0xffffff, 0x000000, White, Black),
            Role::Faint => (0x8087a3, 0x6c6a78, Gray, Black),
            Role::Border => (0x444c70, 0xa09a90, Blue, Blue),
            Role::Heading => (0xffb454, 0x9a4a00, Yellow, Blue),
            Role::Key => (0xffd98a, 0x8a4a00, LightYellow, Magenta),
            Role::Accent => (0x8ff0ff, 0x00668a, LightCyan, Blue),
            Role::Gold => (0xffd23c, 0x8a6a00, Yellow, Magenta),
            Role::Speech => (0xe6d5f5, 0x6a3a9a, White, Magenta),
            Role::Thief => (0x5ff0d0, 0x00786a, LightCyan, Blue),
            Role::Patrol => (0xb8ccf0, 0x3a5890, LightBlue, Blue),
            Role::Mechanism => (0xd9a0ff, 0x6a28c8, LightMagenta, Magenta),
            Role::Clock => (0xc4f050, 0x4a7000, LightGreen, Green),
            Role::Good if blind => (0x5ab4ff, 0, LightBlue, Blue),
            Role::Good => (0x7fe0a0, 0x11702f, LightGreen, Green),
            Role::Warning => (0xffb040, 0xa05a00, LightYellow, Magenta),
            Role::Danger if blind => (0xff7a1a, 0, LightMagenta, Red),
            Role::Danger => (0xff5f5f, 0xc4101e, LightRed, Red),
        };
        self.choose(dusk, paper, dusk_16, paper_16)
    }

    fn backing(self, role: Role) -> Color {
        match role {
            Role::Selected => self.choose(0xffb454, 0xffc774, Color::Yellow, Color::Blue),
            Role::Panel => self.choose(0x141828, 0xefeadf, Color::Black, Color::White),
            _ => self.choose(0x050509, 0xffffff, Color::Black, Color::White),
        }
    }

    fn choose(self, dusk: u32, paper: u32, dusk_16: Color, paper_16: Color) -> Color {
        match (self.depth, self.is_paper()) {
            (Depth::Ansi16, false) => dusk_16,
            (Depth::Ansi16, true) => paper_16,
            (_, false) => rgb(hex(dusk)),
            (_, true) => rgb(hex(paper)),
        }
    }
}
