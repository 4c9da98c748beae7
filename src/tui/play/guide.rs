//! What the play screen's help says beyond its keys.

use std::collections::{BTreeMap, HashSet};

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::lines::with_keys;
use super::status::icon;
use crate::game::{Danger, PlayerView};
use crate::grid::Dir;
use crate::tui::map::signs;
use crate::tui::map::{Form, strokes};
use crate::tui::theme::{hex, rgb};
use crate::tui::{Block, Context, Role, Shade, Stroke, Surface, Theme, Watch};

const PLANS: [&str; 3] = [
    "{plan} opens a plan: no time passes, and the guards and mechanisms that you know answer by the real \
     rules. Point at a place with {look} or the mouse to lay the way there, or move and use tools as ever.",
    "{wait_clear} waits until the way is clear. {plan_earlier} and {plan_later} show any turn, and a move goes in there. {undo} takes \
     out a leg. A step marked ¿ could be seen by a guard whose round you do not know.",
    "{accept} carries it out. It stops if the night departs from it, and {plan} then brings back the rest.",
];

const RULES: [&str; 9] = [
    "You see in the dark. Light decides how far off others notice you, so keep to shadow and out of their cones.",
    "Every monster commits to its next step a turn ahead, and the map shows where it will be looking. A move marked \
     safe is never noticed by one that you can see. For the others, listen, and {peep} peeps through doors.",
    "A glimpse gives you one turn to vanish. Once caught, break their sight and hide: they hunt where they last saw you.",
    "Walk into things to use them: doors open, windows are vaulted, torches go out. From behind, a guard is robbed, or \
     knocked out if it has nothing to take. Walk into a pursuer to slip past.",
    "Dashing, slipping and knocking out leave you winded for a while. A move that fails costs no turn.",
    "Watch a whole round, or find the duty roster, and you know a guard's schedule: he is then drawn where \
     he should be, even out of view.",
    "Waiting seldom opens a strongroom, so change something: put out a light, draw a guard off, or move a screen or a \
     crate with {haul}. {look} tells you the rules of anything.",
    "Gossip, notes and floor plans narrow down where the goal and the prize are. {read} keeps what you have read.",
    "The bell relights every torch and adds a patrol. Bells, alarms and found bodies raise the alert, which lasts all \
     night unless you bribe it down at the fence. {read} lists what each level brings.",
];

pub(super) fn guide(view: &PlayerView, context: &Context) -> Vec<Line<'static>> {
    let theme = context.theme;
    let heading = |text| Line::styled(text, theme.style(Role::Heading));
    let mut lines = Vec::new();
    for (title, entries) in legend(theme) {
        lines.extend((!lines.is_empty()).then(Line::default));
        lines.push(heading(title));
        lines.extend(entries.chunks(2).map(|row| {
            Line::from_iter(row.iter().flat_map(|&(strokes, means)| {
                let [first, second] = strokes.map(|(symbol, style)| Span::styled(symbol.to_string(), style));
                [Span::raw("  "), first, second, Span::raw(format!(" {means:<32}"))]
            }))
        }));
    }
    lines.extend([Line::default(), heading("Seen on this floor")]);
    let sample = |(name, icon): &(&str, Span<'static>)| {
        [Span::raw("  "), icon.clone(), Span::raw(format!(" {name:<19}"))]
    };
    lines.extend(things_seen(view, theme).chunks(3).map(|row| Line::from_iter(row.iter().flat_map(sample))));
    lines.extend([Line::default(), heading("Plans")]);
    lines.extend(PLANS.iter().flat_map(|rule| [with_keys(rule, context), Line::default()]));
    lines.push(heading("Staying alive"));
    lines.extend(RULES.iter().flat_map(|rule| [with_keys(rule, context), Line::default()]));
    lines
}

type Entry = ([Stroke; 2], &'static str);

fn legend(theme: Theme) -> [(&'static str, Vec<Entry>); 2] {
    use Danger::*;
    let wall = |shade| theme.block(Block::Wall, [' '; 2], hex(0x8c8578), shade);
    let floor = |shade, watch| theme.floor(Surface::STONE, shade, watch);
    let guard = |dir, style| signs::facing('g', dir).map(|symbol| (symbol, style));
    let seen = theme.token(hex(0xf0e6d0));
    let (wire, dark) =
        (theme.style(Role::Mechanism), theme.ground(Surface::STONE, Shade::REMEMBERED, Watch::NOBODY));
    let hatching = Style::new().fg(rgb(theme.hatched(dark))).bg(rgb(dark));
    let charted = if theme.is_rich() {
        theme.either(['▄', '▀'], ['.', '`']).map(|it| (it, hatching))
    } else {
        [(' ', Style::new()); 2]
    };
    let areas = vec![
        (floor(Shade::LIT, Watch::NOBODY), "lit"),
        (floor(Shade::LIT, Watch::Certain(Caught)), "you would be caught"),
        (floor(Shade::DARK, Watch::NOBODY), "dark"),
        (floor(Shade::LIT, Watch::Certain(Glimpsed)), "you would be glimpsed"),
        (floor(Shade::REMEMBERED_LIT, Watch::NOBODY), "lit, out of view"),
        (floor(Shade::REMEMBERED_LIT, Watch::Feared(Glimpsed)), "the same, if he is as expected"),
        (floor(Shade::REMEMBERED, Watch::NOBODY), "dark, out of view"),
        (floor(Shade::DARK, Watch::Certain(Overlooked)), "in a cone, but safe"),
        (wall(Shade::DARK), "wall"),
        (wall(Shade::REMEMBERED), "wall, out of view"),
        (charted, "charted, and not yet seen"),
        ([('─', wire), ('►', wire)], "a mechanism, to what it works"),
        (guard(Dir::East, seen), "a guard, who will face east"),
        (guard(Dir::NorthWest, theme.phantom()), "one expected, facing north-west"),
    ];
    let signs = signs::LEGEND.map(|((symbol, role), means)| {
        ([(symbol, theme.style(role).bold()), (' ', theme.style(role))], means)
    });
    [("The map", areas), ("Signs", signs.to_vec())]
}

/// The terrain, lights, loot and monsters in the thief's memory, by name.
fn things_seen(view: &PlayerView, theme: Theme) -> Vec<(&str, Span<'static>)> {
    let (content, memory) = (&*view.content, &view.memory);
    let ground: HashSet<_> = memory.cells.iter().filter_map(|(_, cell)| Some((*cell)?.terrain)).collect();
    let terrain =
        ground.into_iter().map(|kind| &content.terrain[kind]).filter(|def| Form::of(def) != Form::Plain);
    let terrain = terrain.map(|def| {
        let [(first, style), (second, _)] = strokes(def, Shade::DARK, Watch::NOBODY, theme);
        (&def.id, Span::styled(String::from_iter([first, second]), style))
    });
    let lights = memory.lamps.values().map(|lamp| &content.lights[lamp.kind]);
    let lights = lights.filter(|def| def.blocks_the_way()).map(|def| (&def.id, def.look));
    let loot = memory.items.values().flatten().map(|&it| (content.pickup_id(it), content.pickup_look(it)));
    let monsters = memory.acquaintances.iter().map(|known| &content.monsters[known.kind]);
    let things = lights.chain(loot).chain(monsters.map(|def| (&def.id, def.look)));
    let things = terrain.chain(things.map(|(id, look)| (id, icon(&look, theme))));
    things.map(|(id, icon)| (id.as_str(), icon)).collect::<BTreeMap<_, _>>().into_iter().collect()
}
