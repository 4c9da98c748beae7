//! The two rows over the map: how the thief stands and who is about, then his goals and the clock.

use ratatui::Frame;
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;

use super::Play;
use crate::content::script::When;
use crate::content::{Goal, Id, Look, Perk, TerrainTrait};
use crate::game::{
    BELL_WARNING, Danger, GoalStatus, Phase, PlayerView, RunKind, SeenMonster, Stance, Stealth, Thief, Tick,
};
use crate::grid::Area;
use crate::story::{capitalised, count, goal_text, moment_text, purpose, stance_word};
use crate::tui::map::{monster_badge, signs};
use crate::tui::widgets::{Rank, Strip};
use crate::tui::{Context, Role, Shade, Surface, Theme, Watch};

pub(super) const ROWS: u16 = 2;
/// In turns, or in steps.
const SOON: i32 = 3;
const MOST_PIPS: i32 = 8;

pub(super) fn draw(frame: &mut Frame, area: Rect, play: &Play, context: &Context) {
    let theme = context.theme;
    frame.render_widget(Block::new().style(theme.style(Role::Panel)), area);
    let [first, second] = Layout::vertical([1, 1]).areas(area.inner(Margin::new(1, 0)));
    standing(play, theme).draw(frame, first);
    business(play, theme).draw(frame, second);
}

fn say(text: impl Into<String>, role: Role, theme: Theme) -> Span<'static> {
    Span::styled(text.into(), theme.style(role))
}

fn standing(play: &Play, theme: Theme) -> Strip {
    let (view, mut strip) = (play.view(), Strip::default());
    let chip = |text: String, role| Span::styled(format!(" {text} "), theme.chip(role));
    if let Some(puzzle) = &play.puzzle {
        strip.left(Rank::Vital, [say(puzzle.title(), Role::Heading, theme)]);
        for slot in &view.thief.tools {
            let tool = &view.content.tools[slot.kind];
            let times = if slot.charges > 1 { format!(" ×{}", slot.charges) } else { String::new() };
            let name = say(
                format!("{}{times}", tool.id),
                if slot.charges > 0 { Role::Text } else { Role::Faint },
                theme,
            );
            strip.left(
                Rank::Useful,
                (slot.charges > 0).then(|| icon(&tool.look, theme)).into_iter().chain([name]),
            );
        }
        breath(&mut strip, view, theme);
        // A puzzle's walls leave no room for captions.
        for mechanism in view.mechanisms() {
            let name = view.name_at(mechanism.at).map_or("", Id::as_str);
            let words = format!("{name} {}", purpose(view, &mechanism));
            strip.left(Rank::Spare, [say(words, Role::Mechanism, theme)]);
        }
        strip.right(Rank::Vital, puzzle.tally(view.tally.turns, theme));
        return strip;
    }
    if let Some(plan) = &play.plan {
        let when = match plan.shown() {
            0 => "now".to_owned(),
            turns => format!("in {}", count(turns as i64, "turn")),
        };
        strip.left(Rank::Vital, [chip(format!("PLAN {when}"), Role::Thief)]);
    }
    let floor = match view.run.kind {
        RunKind::Keep(_) => format!(" {}/{}", view.briefing.floor, view.run.length(&view.content)),
        RunKind::LoneMap => String::new(),
    };
    let name = [say(view.briefing.name.as_str(), Role::Heading, theme), say(floor, Role::Faint, theme)];
    strip.left(if play.plan.is_some() { Rank::Spare } else { Rank::Useful }, name);
    strip.left(Rank::Vital, hearts(&view.thief, theme));
    strip.left(Rank::Useful, [say(format!("${}", view.thief.gold), Role::Gold, theme)]);

    let light = match view.exposure() {
        Some(_) if view.thief.scorched > 0 => {
            let left = view.thief.endurance(&view.content) - view.thief.scorched;
            chip(format!("burns in {}", left.max(1)), Role::Danger)
        }
        Some(exposure) if exposure.hidden => say("hidden", Role::Good, theme),
        Some(exposure) if exposure.lit && exposure.figure.disguised => say("in costume", Role::Good, theme),
        Some(exposure) if exposure.lit => say("lit", Role::Key, theme),
        _ => say("in shadow", Role::Faint, theme),
    };
    let is_any = |stance| view.monsters.iter().any(|monster| monster.demeanour.stance == stance);
    let notice = match () {
        () if is_any(Stance::Hunting) => chip("HUNTED".to_owned(), Role::Danger),
        () if is_any(Stance::Suspicious) || view.is_noticed() => chip("suspected".to_owned(), Role::Warning),
        () if view.is_hunted() => say("still hunted", Role::Warning, theme),
        () if view.expected.iter().any(|it| it.demeanour.stance == Stance::Hunting) => {
            say("hunted", Role::Warning, theme)
        }
        () if is_any(Stance::Searching) => say("sought", Role::Warning, theme),
        () => say("unnoticed", Role::Faint, theme),
    };
    strip.left(Rank::Vital, [light, say(", ", Role::Faint, theme), notice]);
    breath(&mut strip, view, theme);
    company(&mut strip, view, theme);

    if let Some(Alert { level, gauge, next }) = alert(view, theme) {
        strip.right(Rank::Vital, [level, Span::raw(" "), gauge]);
        if next.width() > 0 {
            strip.right(Rank::Spare, [next]);
        }
    }
    if view.vision.stealth == Stealth::OneWay {
        strip.right(Rank::Vital, [say("one-way", Role::Warning, theme)]);
    }
    if play.report.is_some() || view.vision.algorithm != Default::default() {
        strip.right(Rank::Vital, [say(format!("fov {}", view.vision.algorithm), Role::Heading, theme)]);
    }
    strip.right(Rank::Extra, [say(format!("turn {}", view.tally.turns), Role::Faint, theme)]);
    strip
}

fn breath(strip: &mut Strip, view: &PlayerView, theme: Theme) {
    if view.thief.winded > 0 {
        strip.left(Rank::Vital, [say(format!("winded {}", view.thief.winded), Role::Warning, theme)]);
    }
}

/// Those on the map who could notice him, by kind and state. The most dangerous are first, and the last to be left out.
fn company(strip: &mut Strip, view: &PlayerView, theme: Theme) {
    let watchers =
        view.known_monsters().filter(|it| it.is_standing() && !it.demeanour.is_harmless(&view.content));
    let mut watchers = Vec::from_iter(watchers);
    let is_afar = |kind| view.monsters.iter().all(|it| it.demeanour.kind != kind);
    watchers.sort_by_key(|&&SeenMonster { demeanour: it, .. }| {
        (std::cmp::Reverse(it.stance as u8), is_afar(it.kind), it.kind.index())
    });
    let sort = |monster: &&SeenMonster| (monster.demeanour.kind, monster.demeanour.stance);
    for (index, alike) in watchers.chunk_by(|one, other| sort(one) == sort(other)).enumerate() {
        let (monster, stance) = (alike[0], alike[0].demeanour.stance);
        let def = &view.content.monsters[monster.demeanour.kind];
        let letter = Span::styled(theme.symbol(&def.look).to_string(), monster_badge(view, monster, theme).1);
        let times = if alike.len() > 1 { format!(" ×{}", alike.len()) } else { String::new() };
        let state = if stance == Stance::Calm { String::new() } else { format!(" {}", stance_word(stance)) };
        let mood = signs::mood(monster.demeanour);
        let rank = match mood {
            Role::Warning | Role::Danger if index == 0 => Rank::Vital,
            Role::Warning | Role::Danger => Rank::Extra,
            _ => Rank::Spare,
        };
        // What he carries would crowd out more than it is worth, once he cannot be left out.
        let held =
            monster.holds.last().filter(|_| !matches!(rank, Rank::Vital)).into_iter().flat_map(|&held| {
                let name = format!(" {}", view.content.pickup_id(held));
                [
                    say(" with ", Role::Faint, theme),
                    icon(&view.content.pickup_look(held), theme),
                    say(name, Role::Faint, theme),
                ]
            });
        let name = say(format!(" {}{times}", def.id), Role::Text, theme);
        strip.left(rank, [letter, name, say(state, mood, theme)].into_iter().chain(held));
    }
}

/// What he could hide in within a few steps. It looks as solid as a pillar does.
fn nearest_cover(view: &PlayerView) -> Option<&Id> {
    let (content, here) = (&*view.content, view.thief.pos);
    let cover = |at| Some((at, view.memory.ground(content, at).filter(|it| it.has(&TerrainTrait::Hides))?));
    let near = Area::around(here, 3).positions().filter_map(cover);
    let (_, ground) = near.min_by_key(|(at, _)| at.distance_squared(here))?;
    (!view.thief.has(content, Perk::NeverHides)).then_some(&ground.id)
}

fn business(play: &Play, theme: Theme) -> Strip {
    let (view, mut strip) = (play.view(), Strip::counting(theme.style(Role::Faint)));
    let mut statuses = Vec::from_iter(view.goals_and_bonuses());
    let is_settled = |status: &GoalStatus| status.done != status.goal.is_restraint();
    statuses.sort_by_key(|status| (is_settled(status), status.gold.is_some(), status.goal.is_restraint()));
    let signed = |(symbol, role): signs::Sign| say(format!("{symbol} "), role, theme);
    let may_leave = view.briefing.may_leave(&view.thief);
    if may_leave {
        strip.left(Rank::Vital, [signed(signs::GOAL), say("Get out", Role::Strong, theme)]);
    }
    for (index, status) in statuses.iter().enumerate() {
        let (rank, role) = match (is_settled(status), status.gold) {
            _ if index == 0 && !may_leave => (Rank::Vital, Role::Strong),
            (false, None) => (Rank::Useful, Role::Text),
            (false, Some(_)) => (Rank::Extra, Role::Faint),
            (true, _) => (Rank::Spare, Role::Faint),
        };
        let rough = status.is_rough.then(|| say(" (somewhere near there)", Role::Faint, theme));
        let sign = (rank == Rank::Vital).then(|| signed(signs::GOAL));
        strip.left(rank, sign.into_iter().chain([say(goal_line(view, status), role, theme)]).chain(rough));
    }
    if play.puzzle.is_some() {
        company(&mut strip, view, theme);
    }
    if let Some(twist) = view.run.route.last().and_then(|leg| leg.twist.as_ref()) {
        strip.right(Rank::Spare, [say(twist.to_string(), Role::Speech, theme)]);
    }
    // With no colour to go by, a newcomer needs the key.
    if theme.marks_cones() && view.thief.has(&view.content, Perk::SeesAll) {
        let key = [signed(signs::CAUGHT), say("caught  ", Role::Faint, theme), signed(signs::GLIMPSED)];
        strip.right(Rank::Useful, key.into_iter().chain([say("glimpsed", Role::Faint, theme)]));
    }
    if !theme.marks_cones() {
        let sample = |shade, danger, words| {
            let cell = theme.floor(Surface::STONE, shade, Watch::Certain(danger));
            let cell = cell.map(|(symbol, style)| Span::styled(symbol.to_string(), style));
            cell.into_iter().chain([say(words, Role::Faint, theme)])
        };
        let caught = sample(Shade::LIT, Danger::Caught, " caught  ");
        strip.right(Rank::Spare, caught.chain(sample(Shade::LIT, Danger::Glimpsed, " glimpsed")));
        strip.right(Rank::Spare, sample(Shade::DARK, Danger::Overlooked, " safe while dark"));
    }
    if let Some(cover) = nearest_cover(view) {
        let rank = if view.lightning().is_some() { Rank::Useful } else { Rank::Spare };
        strip.right(rank, [say(format!("the {cover} can hide you"), Role::Faint, theme)]);
    }
    if let Some(turns) = view.lightning() {
        let role = if turns <= 3 { Role::Danger } else { Role::Faint };
        strip.right(Rank::Vital, [say(format!("lightning lights all in {turns}"), role, theme)]);
    }
    if let Some(turns) = view.bell {
        let role = if turns <= BELL_WARNING { Role::Warning } else { Role::Faint };
        let rank = if role == Role::Faint && view.next_tick().is_some() { Rank::Spare } else { Rank::Vital };
        strip.right(rank, [say(format!("bell in {turns}"), role, theme)]);
    }
    if let Some(tick) = pressing_tick(view) {
        let (sign, role) = signs::CLOCK;
        let is_soon = tick.turns.is_some_and(|turns| turns <= SOON);
        let mut text = moment_text(&view.clock, tick);
        // The goal is named beside it.
        if let When::Take(item) = &tick.when {
            text = text.replacen(&format!("take the {item},"), "take it,", 1);
        }
        let words =
            Span::styled(format!(" {text}"), if is_soon { theme.chip(role) } else { theme.style(role) });
        // The words may be cut short, so there is a sign for each.
        let signs = String::from_iter(view.clock.iter().filter(|it| it.coincides(tick)).map(|_| sign));
        strip.right(Rank::Vital, [Span::styled(signs, theme.chip(role)), words]);
    }
    strip
}

/// What the clock brings next or, when the thief is within reach of a goal, what taking it will.
pub(super) fn pressing_tick(view: &PlayerView) -> Option<&Tick> {
    let is_at_hand = |item: &Id| {
        let is_it =
            |goal: &Goal| matches!(goal, &Goal::Take(wanted) if view.content.items[wanted].id == *item);
        let mut goals = view.goals_and_bonuses().filter(|status| !status.done && is_it(&status.goal));
        goals.any(|status| status.lead.is_some_and(|lead| lead.steps_to(view.thief.pos) <= SOON))
    };
    let next = view.next_tick();
    let taking = view.clock.iter().find(|tick| matches!(&tick.when, When::Take(item) if is_at_hand(item)));
    next.filter(|tick| tick.turns.is_some_and(|turns| turns <= SOON)).or(taking).or(next)
}

/// The stars of a floor that is finished. One with no bonuses has none.
pub fn stars(view: &PlayerView, theme: Theme) -> Vec<Span<'static>> {
    let stars = crate::story::stars(view).into_iter().filter(|_| !view.briefing.bonus.is_empty());
    let spans = stars.flat_map(|(star, is_won)| {
        let (sign, style) =
            if is_won { ('*', theme.chip(Role::Gold)) } else { ('-', theme.style(Role::Faint)) };
        [Span::raw(" "), Span::styled(format!(" {sign} {star} "), style)]
    });
    spans.skip(1).collect()
}

pub fn hearts(thief: &Thief, theme: Theme) -> Vec<Span<'static>> {
    let full = theme.style(Role::Danger);
    if thief.max_health > 10 {
        return vec![Span::styled(format!("♥ {}/{}", thief.health, thief.max_health), full)];
    }
    let times = |heart: &str, number: i32| heart.repeat(number.max(0) as usize);
    vec![
        Span::styled(times("♥", thief.health), full),
        Span::styled(times("-", thief.wounds()), theme.style(Role::Faint)),
    ]
}

pub(super) fn icon(look: &Look, theme: Theme) -> Span<'static> {
    Span::styled(format!("{} ", theme.symbol(look)), theme.ink(look.colour))
}

/// A goal, ticked if it is done and crossed if it is lost.
pub(super) fn goal_line(view: &PlayerView, status: &GoalStatus) -> String {
    // An escort is not done until both are out.
    let is_at_heel =
        status.done && matches!(status.goal, Goal::Escort(_)) && view.run.phase == Phase::Sneaking;
    let mark = match (status.done, status.goal.is_restraint()) {
        _ if is_at_heel => "",
        (true, false) => "√ ",
        (false, true) => "× ",
        _ => "",
    };
    let progress = match status.goal {
        _ if is_at_heel => " (at heel)".to_owned(),
        _ if status.done => String::new(),
        Goal::Steal(_) => format!(" ({})", status.count),
        Goal::Count { to: to @ 2.., .. } => format!(" ({}/{to})", status.count),
        _ => String::new(),
    };
    let pay = status.gold.filter(|&gold| gold > 0).map(|gold| format!(" +${gold}")).unwrap_or_default();
    format!("{mark}{}{progress}{pay}", capitalised(&goal_text(&view.content, &status.goal)))
}

pub(super) struct Alert {
    pub level: Span<'static>,
    /// How far it has come from its last named level to the next.
    pub gauge: Span<'static>,
    /// What the next one brings.
    pub next: Span<'static>,
}

/// Only a campaign that has levels of alert shows it.
pub(super) fn alert(view: &PlayerView, theme: Theme) -> Option<Alert> {
    let levels = &view.run.campaign(&view.content).alerts;
    let next = levels.iter().filter(|level| level.at.get() > view.alert).min_by_key(|level| level.at);
    let reached = levels.iter().map(|level| level.at.get()).filter(|&at| at <= view.alert).max();
    let style = theme.style(if reached.is_some() { Role::Warning } else { Role::Text });
    let gauge = next.map(|next| match (view.alert - reached.unwrap_or(0), next.at.get() - view.alert) {
        (full @ 0.., empty) if full + empty <= MOST_PIPS => {
            "●".repeat(full as usize) + &"○".repeat(empty as usize)
        }
        _ => format!("of {}", next.at),
    });
    let next = next.map(|level| format!("at {}: {}", level.at, level.name.as_str().to_lowercase()));
    (!levels.is_empty() && !view.run.route.is_empty()).then(|| Alert {
        level: Span::styled(format!("alert {}", view.alert), style),
        gauge: Span::styled(gauge.unwrap_or_default(), style),
        next: Span::styled(next.unwrap_or_default(), theme.style(Role::Faint)),
    })
}

pub(super) fn labelled(look: &Look, name: &str, theme: Theme) -> Line<'static> {
    Line::from(vec![icon(look, theme), Span::raw(capitalised(name))])
}
