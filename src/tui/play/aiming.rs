//! What aiming a tool shows: where it lands, what it reaches, and how those who hear it will answer.

use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use super::speech;
use crate::content::{Aim, Effect, Perk, SIGHT_RADIUS, ToolDef};
use crate::game::{Action, Danger, Plan, PlayerView, Refusal, Response, Risk, SeenMonster, Stance};
use crate::grid::{Area, Pos, line};
use crate::story::{bearing, count};
use crate::tui::map::{MapPainter, PERSON, signs};
use crate::tui::{Role, Theme, Tint, Watch};

pub(super) fn is_lure(tool: &ToolDef) -> bool {
    tool.effects.iter().any(|effect| matches!(effect, Effect::Noise(_) | Effect::Lure { .. }))
}

/// The use of a tool that changes what is lit or watched at once, as a plan of one turn.
pub(super) fn after_use(view: &PlayerView, slot: usize, target: Pos) -> Option<Plan> {
    use Effect::*;
    let mut effects = view.content.tools[view.thief.tools[slot].kind].effects_at_once();
    let shows = effects
        .any(|it| matches!(it, Douse { .. } | Shine { .. } | Smoke { .. } | Dazzle { .. } | Sleep { .. }));
    let plan = (shows && target != view.thief.pos).then(|| Plan::of(view, [Action::Use { slot, target }]))?;
    (!plan.steps().is_empty()).then_some(plan)
}

/// One who will heed the noise.
pub(super) struct Answer {
    pub response: Response,
    /// As he will be once he has.
    pub then: SeenMonster,
}

impl Answer {
    /// Those who come are first.
    pub fn all(view: &PlayerView, slot: usize, target: Pos) -> Vec<Self> {
        let answer = |response| Some(Self { then: view.answering(&response)?, response });
        let is_noisy = is_lure(&view.content.tools[view.thief.tools[slot].kind]);
        let responses = if is_noisy { view.responses(slot, target) } else { Vec::new() };
        responses.into_iter().filter_map(answer).collect()
    }

    pub fn name<'a>(&self, view: &'a PlayerView) -> &'a str {
        view.content.monsters[self.then.demeanour.kind].id.as_str()
    }

    /// His letter, and the way that he will face.
    pub fn badge(&self, view: &PlayerView, theme: Theme) -> [char; 2] {
        let look = &view.content.monsters[self.then.demeanour.kind].look;
        signs::facing(theme.symbol(look), self.response.pose.facing)
    }
}

pub(super) fn paint(
    buffer: &mut Buffer,
    map: MapPainter,
    slot: usize,
    target: Pos,
    answers: &[Answer],
    shows_outcome: bool,
) {
    let (view, theme) = (map.view, map.theme);
    let preview = view.preview(slot, target);
    // The reach matters only until the cursor has found it.
    if preview.is_err() || target == view.thief.pos {
        for pos in within_reach(view, slot).filter(|&pos| map.is_bare(pos)) {
            map.stamp(buffer, pos, 0, if theme.has_colour() { '·' } else { '^' }, theme.style(Role::Accent));
        }
    }
    let Ok(preview) = preview else { return map.pick_out(buffer, target, Role::Danger) };

    let is_open = |pos: &Pos| view.memory.has_room(&view.content, *pos);
    let heard: HashSet<_> = preview.sound.iter().copied().collect();
    for &pos in preview.sound.iter().filter(|&pos| is_open(pos) && !map.is_occupied(*pos)) {
        let is_rim = pos.neighbours().any(|next| is_open(&next) && !heard.contains(&next));
        if theme.has_colour() {
            map.wash(buffer, pos, if is_rim { Tint::Accent } else { Tint::Hush });
        } else if is_rim && map.is_mere_ground(pos) {
            // A wash would be reverse video, and pass for a wall.
            map.stamp(buffer, pos, 0, signs::LOUD.0, theme.mark(signs::LOUD.1));
        }
    }
    for &pos in preview.light.iter().chain(&preview.struck).filter(|_| !shows_outcome) {
        if view.memory.ground(&view.content, pos).is_some_and(|it| !it.is_wall()) && !map.is_occupied(pos) {
            map.wash(buffer, pos, Tint::Good);
        }
    }
    for pos in line(view.thief.pos, target).filter(|&pos| map.is_bare(pos)) {
        map.stamp(buffer, pos, 0, '•', theme.mark(Role::Strong));
    }
    answers.iter().for_each(|answer| paint_gaze(buffer, map, answer));
    map.pick_out(buffer, target, Role::Good);
    for answer in answers.iter().rev() {
        let Response { from, pose, .. } = answer.response;
        map.viewport.restyle(buffer, from, theme.chip(Role::Warning));
        if pose.pos != view.thief.pos {
            let role = if pose.pos == from { Role::Warning } else { Role::Patrol };
            map.figure(buffer, pose.pos, &PERSON, answer.badge(view, theme), theme.chip(role));
            if pose.pos == target {
                map.pick_out(buffer, target, role);
            }
        }
    }
    if let Some(Answer { response, then }) = answers.first().filter(|answer| answer.response.comes) {
        let words = format!(" here in {}, stays {} ", response.after, response.stays);
        let is_told = |pos| pos == target || pos == then.pose.pos || is_noticed(view, then, pos);
        speech::label(
            buffer,
            map,
            then.pose.pos,
            Line::styled(words, theme.ribbon(Role::Patrol)),
            &[],
            is_told,
        );
    }
}

/// Joins a lever or plate to all that it is known to work.
pub(super) fn paint_wires(buffer: &mut Buffer, map: MapPainter, pos: Pos) {
    for wire in map.view.wires(pos) {
        let is_cause = wire.from.iter().any(|area| area.contains(pos));
        let ends: Vec<_> = if is_cause { wire.effects().collect() } else { wire.from };
        for end in ends.into_iter().map(|area| area.centre()).filter(|&end| end != pos) {
            map.trace(buffer, &Vec::from_iter(line(pos, end)), Role::Mechanism);
            map.pick_out(buffer, end, Role::Mechanism);
        }
    }
}

fn is_noticed(view: &PlayerView, monster: &SeenMonster, pos: Pos) -> bool {
    monster.gaze.contains(pos) && view.danger_from(monster, pos) >= Danger::Glimpsed
}

/// Where he will be looking. It is a prediction, so it gives way to any cone that is certain.
fn paint_gaze(buffer: &mut Buffer, map: MapPainter, answer: &Answer) {
    let view = map.view;
    let is_clear =
        |&pos: &Pos| view.cell(pos).danger < Danger::Glimpsed && is_noticed(view, &answer.then, pos);
    for pos in answer.then.gaze.iter().filter(is_clear) {
        let danger = view.danger_from(&answer.then, pos);
        if map.theme.is_rich() {
            map.wash(buffer, pos, if danger == Danger::Caught { Tint::Danger } else { Tint::Warning });
        }
        if let Some((symbol, style)) =
            map.theme.watch(Watch::Feared(danger)).filter(|_| map.theme.marks_cones())
        {
            map.flag(buffer, pos, symbol, style);
        }
    }
}

pub(super) fn lines(
    view: &PlayerView,
    slot: usize,
    target: Pos,
    answers: &[Answer],
    theme: Theme,
) -> Vec<Line<'static>> {
    let tool = &view.content.tools[view.thief.tools[slot].kind];
    let verb = if tool.aim == Aim::Beside { "Use" } else { "Aim" };
    let ask = match target == view.thief.pos {
        true if tool.aim == Aim::Here => format!("Use the {} where you stand?", tool.id),
        true => format!("{verb} the {} where?", tool.id),
        false => format!("{verb} the {} {}?", tool.id, bearing(view.thief.pos, target)),
    };
    let outcome = match view.preview(slot, target) {
        Err(Refusal::NoEffect(_)) if tool.needs_dark && target == view.thief.pos => {
            Line::styled(Refusal::NeedsDark(tool.id.clone()).to_string(), theme.style(Role::Warning))
        }
        Err(refusal) => Line::styled(refusal.to_string(), theme.style(Role::Warning)),
        Ok(preview) => {
            let struck =
                view.monsters.iter().filter(|it| it.is_standing() && preview.struck.contains(&it.pose.pos));
            let struck =
                Vec::from_iter(struck.map(|it| view.content.monsters[it.demeanour.kind].id.as_str()));
            let douses = tool.effects.iter().any(|it| matches!(it, Effect::Douse { .. }));
            let flames = (view.memory.lamps.iter()).filter(|(at, lamp)| {
                douses && preview.struck.contains(at) && lamp.can_be_doused(&view.content)
            });
            let flames = flames.count();
            Line::raw(match answers {
                [] if flames > 0 => format!("It puts out {}.", count(flames as i32, "flame")),
                [first, ..] => in_words(view, first, target),
                [] if !struck.is_empty() => format!("It reaches: {}.", struck.join(", ")),
                [] if !preview.sound.is_empty() => unheard(view, target),
                [] if after_use(view, slot, target).is_some() => {
                    "The map shows what would still be watched.".to_owned()
                }
                [] => String::new(),
            })
        }
    };
    let action = Action::Use { slot, target };
    let mut forecast = view.forecast(action);
    // The forecast doubts any light that a tool may change, and one who sees all need not.
    if view.thief.has(&view.content, Perk::SeesAll)
        && let (Some(forecast), [step]) = (&mut forecast, Plan::of(view, [action]).steps())
    {
        (forecast.risk, forecast.feared) = (step.risk, step.risk);
    }
    let peril = forecast.and_then(|forecast| match forecast.worst() {
        _ if forecast.hurt => Some(" You will be hurt."),
        worst if worst != forecast.risk => Some(" Somebody out of view may see you."),
        Risk::Caught if !view.is_hunted() => Some(" You will be caught."),
        Risk::Glimpsed => Some(" You will be glimpsed."),
        _ => None,
    });
    let is_aimed = target != view.thief.pos;
    let onlooker = answers.iter().find(|answer| is_aimed && is_noticed(view, &answer.then, view.thief.pos));
    let warning = onlooker.map(|it| format!(" Do not stay here: the {} will look this way.", it.name(view)));
    let peril = peril.map(str::to_owned).or(warning);
    let peril = peril.map(|words| Span::styled(words, theme.style(Role::Danger)));
    vec![Line::from_iter([Span::styled(ask, theme.style(Role::Accent))].into_iter().chain(peril)), outcome]
}

/// Why a noise draws nobody, going by the nearest who might have been drawn.
fn unheard(view: &PlayerView, target: Pos) -> String {
    let listeners =
        view.known_monsters().filter(|it| it.is_standing() && !it.demeanour.is_harmless(&view.content));
    let nearest = listeners.min_by_key(|it| it.pose.pos.distance_squared(target));
    let why = match nearest.map(|it| (&view.content.monsters[it.demeanour.kind], it.demeanour.stance)) {
        Some((def, _)) if def.keenness().is_none() => format!(" The {} is deaf.", def.id),
        Some((def, stance)) if stance.is_after_the_thief() => format!(" The {} is after you.", def.id),
        Some((def, stance)) if stance.is_conscious() && stance != Stance::Calm => {
            format!(" The {} is busy.", def.id)
        }
        Some((def, _)) => format!(" The {} is out of earshot.", def.id),
        None => String::new(),
    };
    format!("The sound draws nobody that you know of.{why}")
}

fn in_words(view: &PlayerView, answer: &Answer, target: Pos) -> String {
    let Response { comes, pose, after, stays, .. } = answer.response;
    let (name, facing, stays) = (answer.name(view), pose.facing, count(stays, "turn"));
    if !comes {
        return format!("The {name} stops to listen, facing {facing} for {stays}.");
    }
    let place =
        if pose.pos == target { "there".to_owned() } else { format!("{} of it", bearing(target, pose.pos)) };
    format!("In {} the {name} stands {place}, facing {facing} for {stays}.", count(after, "turn"))
}

/// Every cell that a tool can be aimed at, whether or not it would do anything there.
pub(super) fn within_reach(view: &PlayerView, slot: usize) -> impl Iterator<Item = Pos> {
    let is_reached = move |&target: &Pos| {
        matches!(view.resolve(Action::Use { slot, target }), Ok(_) | Err(Refusal::NoEffect(_)))
    };
    Area::around(view.thief.pos, SIGHT_RADIUS).positions().filter(is_reached)
}
