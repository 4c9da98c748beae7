//! What the play screen's help says beyond its keys.

use std::collections::{BTreeMap, HashSet};

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::lines::with_keys;
use super::sidebar::icon;
use crate::game::{Danger, PlayerView};
use crate::grid::Dir;
use crate::tui::map::signs::{self, Sign};
use crate::tui::map::{block_of, is_plain};
use crate::tui::theme::hex;
use crate::tui::{Block, Context, Role, Shade, Stroke, Theme, Watch};

const PLANS: [&str; 3] = [
    "{plan} opens a plan. Move, wait, dash and use tools as ever, for up to 20 turns: no time passes, and those whom you \
     know of answer by the real rules. Point at a cell to see how the walk there would go, and click to lay it.",
    "{plan_earlier} and {plan_later}, or the wheel, show the plan at any turn, and a move goes in there. {undo} takes one out. \
     A step marked ~ rests on a guess about a guard, until you have watched his whole round.",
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
                [Span::raw("  "), first, second, Span::raw(format!(" {means:<30}"))]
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

fn legend(theme: Theme) -> [(&'static str, Vec<Entry>); 6] {
    use Danger::*;
    let block = |block, symbol, colour, shade| theme.block(block, symbol, hex(colour), shade);
    let wall = |shade| block(Block::Wall, theme.either('█', '#'), 0x8c8578, shade);
    let on_dark =
        |symbol, colour| [(symbol, theme.cell(hex(colour), Shade::Dark)), theme.floor(Shade::Dark)[1]];
    let certain = |danger| theme.watched_floor(Shade::Dark, Watch::Certain(danger, Dir::East));
    let feared = |danger| theme.watched_floor(Shade::Dark, Watch::Feared(danger));
    let pair = |first, second, style| [(first, style), (second, style)];
    let sign = |(symbol, role): Sign| pair(symbol, ' ', theme.style(role));
    let chip = |(symbol, role): Sign| [(symbol, theme.chip(role)), (' ', Style::new())];
    let calm = theme.token(hex(0xf0e6d0));
    let alert = |(mark, role): Sign| pair('g', mark, theme.chip(role));
    let [dark, beside] = theme.floor(Shade::Dark);
    let dawn = [dark, (signs::DAWN.0, beside.1.patch(theme.style(signs::DAWN.1)))];
    let ground = vec![
        (wall(Shade::Dark), "wall"),
        (block(Block::Obstacle, theme.either('●', 'O'), 0xc4bcab, Shade::Dark), "in the way"),
        (wall(Shade::Remembered), "wall, out of view"),
        (block(Block::Fitting, '+', 0xe0a050, Shade::Dark), "walk into it to use it"),
        (on_dark(theme.either('π', 'T'), 0xc99552), "no block: you can stand there"),
        (theme.abyss('░', 'v', hex(0x3d3f6b), Shade::Dark), "a drop"),
    ];
    let light = vec![
        (theme.floor(Shade::LIT), "lit"),
        (theme.floor(Shade::Dark), "dark"),
        (dawn, "lit next turn"),
        (theme.floor(Shade::Remembered), "out of view"),
    ];
    let cones = vec![
        (certain(Caught), "you would be caught"),
        (feared(Caught), "caught, if he is as expected"),
        (certain(Glimpsed), "you would be glimpsed"),
        (feared(Glimpsed), "glimpsed, if he is"),
        (certain(Overlooked), "in a cone, but safe"),
        (sign(signs::PATROL), "a patrol that you watched"),
    ];
    let moves = vec![
        (
            sign((theme.either(signs::CLEAR.0, signs::arrow(Dir::East)), signs::CLEAR.1)),
            "safe; in the panel, an arrow",
        ),
        (chip(signs::LOUD), "makes a noise"),
        (chip(signs::GLIMPSED), "glimpsed"),
        (chip(signs::MAYBE_GLIMPSED), "glimpsed from out of view"),
        (chip(signs::CAUGHT), "caught"),
        (chip(signs::MAYBE_CAUGHT), "caught from out of view"),
        (chip(signs::STRUCK), "struck or shot"),
        (chip(signs::BLIND), "one whom you hear may see it"),
        (chip(signs::RISKY), "one lately seen may see it"),
    ];
    let step = |deed, (sign, role): Sign| pair(deed, sign, theme.ribbon(role));
    let east = signs::arrow(Dir::East);
    let plan = vec![
        (step(east, (' ', Role::Good)), "a safe step"),
        (step(east, ('3', Role::Good)), "and then three turns there"),
        (step(east, signs::UNSURE), "safe, on a guess"),
        (chip((signs::DEED, Role::Accent)), "where a tool lands"),
    ];
    let figures = vec![
        ([('g', theme.initial(calm)), (east, calm)], "calm, facing east"),
        (pair('g', signs::scheduled(Dir::East), theme.phantom()), "here by his schedule"),
        (alert((signs::arrow(Dir::East), Role::Warning)), "listening or curious"),
        (pair('g', signs::GHOST.0, theme.phantom()), "here at a guess"),
        (alert(signs::GLIMPSED), "suspicious or searching"),
        (pair('g', signs::GHOST.0, theme.style(signs::GHOST.1)), "last seen here, with no cone"),
        (alert(signs::STARTLED), "startled, and slow to act"),
        (sign(signs::FOOTSTEPS), "footsteps, out of sight"),
        (alert(signs::CAUGHT), "hunting you"),
        (
            pair(signs::BREATHING.0, signs::BREATHING.0, theme.style(signs::BREATHING.1)),
            "breathing, round a corner",
        ),
        (alert(signs::POISED), "lies in wait, strikes at once"),
        (pair(signs::BELIEF.0, '?', theme.style(signs::BELIEF.1)), "where they think you are"),
        ([('g', theme.initial(calm)), ('z', calm)], "asleep"),
        (sign(signs::GOAL), "your goal, or the way to it"),
    ];
    [
        ("Can you stand there? Not on a block", ground),
        ("Is it lit? See the ground", light),
        ("Who will see it? See the mark, which points the way that he looks", cones),
        ("Your next move", moves),
        ("In a plan", plan),
        ("Who is about", figures),
    ]
}

/// The terrain, lights, loot and monsters in the thief's memory, by name.
fn things_seen(view: &PlayerView, theme: Theme) -> Vec<(&str, Span<'static>)> {
    let (content, memory) = (&*view.content, &view.memory);
    let ground: HashSet<_> = memory.cells.iter().filter_map(|(_, cell)| Some((*cell)?.terrain)).collect();
    let terrain = ground.into_iter().map(|kind| &content.terrain[kind]).filter(|def| !is_plain(def));
    let terrain = terrain.map(|def| match block_of(def) {
        Some(block) => {
            let [first, second] = theme.block(block, theme.symbol(&def.look), def.look.colour, Shade::Dark);
            (&def.id, Span::styled(String::from_iter([first.0, second.0]), first.1))
        }
        None => (&def.id, icon(&def.look, theme)),
    });
    let lights = memory.lamps.values().map(|lamp| &content.lights[lamp.kind]).map(|def| (&def.id, def.look));
    let loot = memory.items.values().flatten().map(|&it| (content.pickup_id(it), content.pickup_look(it)));
    let monsters = memory.acquaintances.iter().map(|known| &content.monsters[known.kind]);
    let things = lights.chain(loot).chain(monsters.map(|def| (&def.id, def.look)));
    let things = terrain.chain(things.map(|(id, look)| (id, icon(&look, theme))));
    things.map(|(id, icon)| (id.as_str(), icon)).collect::<BTreeMap<_, _>>().into_iter().collect()
}
