//! What the play screen's help says beyond its keys.

use std::collections::{BTreeMap, HashSet};

use ratatui::text::{Line, Span};

use super::footer::with_keys;
use super::sidebar::icon;
use crate::content::Look;
use crate::game::PlayerView;
use crate::grid::Dir;
use crate::tui::map::signs::{self, Sign};
use crate::tui::theme::hex;
use crate::tui::{Context, Role, Shade, Tint};

const RULES: [&str; 6] = [
    "You see in the dark. Light decides how far off others notice you, so keep to shadow and out of their cones.",
    "Every monster commits to its next step a turn ahead, and the map shows where it will be looking. A move marked \
     safe is never noticed by one that you can see. For the others, listen, and {peep} peeps through doors.",
    "A glimpse gives you one turn to vanish. Once caught, break their sight and hide: they hunt where they last saw you.",
    "Walk into things to use them: doors open, windows are vaulted, torches go out. From behind, a guard is robbed, or \
     knocked out if it has nothing to take. Walk into a pursuer to slip past.",
    "Dashing, slipping and knocking out leave you winded for a while. A move that fails costs no turn.",
    "When the bell rings, dead lights are lit again and another patrol comes on. {look} tells you the rules of anything.",
];

pub(super) fn guide(view: &PlayerView, context: &Context) -> Vec<Line<'static>> {
    let theme = context.theme;
    let heading = |text| Line::styled(text, theme.style(Role::Heading));
    let ground = |shade, tint| {
        let cells = String::from_iter([theme.bare_ground(shade, tint), theme.filler(shade, tint)]);
        Span::styled(cells, theme.cell(hex(0x9a948a), shade, tint))
    };
    let sign = |(symbol, role): Sign| Span::styled(format!("{symbol} "), theme.style(role));
    let legend = [
        [
            (ground(Shade::LIT, None), "lit"),
            (ground(Shade::LIT, Some(Tint::Warning)), "you would be glimpsed there"),
        ],
        [
            (ground(Shade::Dark, None), "dark"),
            (ground(Shade::LIT, Some(Tint::Danger)), "you would be caught there"),
        ],
        [
            (ground(Shade::Remembered, None), "remembered"),
            (ground(Shade::Dark, Some(Tint::Gaze)), "in a cone, but safe"),
        ],
        [
            (Span::styled("g→", theme.token(hex(0xf0e6d0))), "calm, facing east"),
            (sign((signs::arrow(Dir::East), Role::Good)), "a safe move"),
        ],
        [
            (Span::styled("g→", theme.chip(Role::Warning)), "listening or curious"),
            (sign(signs::LOUD), "a move that makes a noise"),
        ],
        [
            (Span::styled("g?", theme.chip(Role::Warning)), "suspicious or searching"),
            (sign(signs::GLIMPSED), "a move that is glimpsed"),
        ],
        [
            (Span::styled("g!", theme.chip(Role::Danger)), "hunting you"),
            (sign(signs::CAUGHT), "a move that is caught"),
        ],
        [
            (Span::styled("gz", theme.token(hex(0xf0e6d0))), "asleep"),
            (sign(signs::STRUCK), "a move that is struck or shot"),
        ],
        [
            (Span::styled("g…", theme.style(Role::Faint)), "last seen here"),
            (sign(signs::FOOTSTEPS), "footsteps, out of sight"),
        ],
        [
            (Span::styled("@?", theme.style(signs::BELIEF.1)), "where they think you are"),
            (sign(signs::PATROL), "a patrol that you watched"),
        ],
    ];
    let mut lines = vec![heading("The map")];
    lines.extend(legend.map(|row| {
        Line::from_iter(
            row.into_iter()
                .flat_map(|(sample, means)| [Span::raw("  "), sample, Span::raw(format!(" {means:<30}"))]),
        )
    }));
    lines.extend([Line::from(vec![
        Span::raw("  "),
        sign(signs::GOAL),
        Span::raw(" your goal; on the map's edge, it or a monster is further that way"),
    ])]);
    let blind = Span::styled(format!("{} ", signs::BLIND.0), theme.chip(signs::BLIND.1));
    lines.push(Line::from(vec![
        Span::raw("  "),
        blind,
        Span::raw(" in the panel, a move that whoever makes the footsteps may see"),
    ]));
    lines.extend([Line::default(), heading("Seen on this floor")]);
    let sample =
        |(name, look): &(&str, Look)| [Span::raw("  "), icon(look, theme), Span::raw(format!(" {name:<19}"))];
    lines.extend(things_seen(view).chunks(3).map(|row| Line::from_iter(row.iter().flat_map(sample))));
    lines.extend([Line::default(), heading("Staying alive")]);
    lines.extend(RULES.iter().flat_map(|rule| [with_keys(rule, context), Line::default()]));
    lines
}

/// The terrain, lights, loot and monsters in the thief's memory, by name.
fn things_seen(view: &PlayerView) -> Vec<(&str, Look)> {
    let (content, memory) = (&*view.content, &view.memory);
    let ground: HashSet<_> = memory.cells.iter().filter_map(|(_, cell)| Some((*cell)?.terrain)).collect();
    let terrain = ground.into_iter().map(|kind| &content.terrain[kind]).map(|def| (&def.id, def.look));
    let lights = memory.lamps.values().map(|lamp| &content.lights[lamp.kind]).map(|def| (&def.id, def.look));
    let loot = memory.items.values().flatten().map(|&it| (content.pickup_id(it), content.pickup_look(it)));
    let monsters = memory.acquaintances.iter().map(|known| &content.monsters[known.kind]);
    let things = terrain.chain(lights).chain(loot).chain(monsters.map(|def| (&def.id, def.look)));
    things.map(|(id, look)| (id.as_str(), look)).collect::<BTreeMap<_, _>>().into_iter().collect()
}
