//! The boxes that open over the game.

use ratatui::text::{Line, Span};

use super::Play;
use super::lines::log_span;
use super::pockets::{make_room, pocket_list};
use super::status::labelled;
use crate::content::{Pickup, Thing};
use crate::game::{Action, PlayerView};
use crate::grid::Pos;
use crate::story::{
    Description, Log, bearing, capitalised, count, describe_cell, describe_talent, describe_thing,
    describe_tool, goal_text, provenance, purpose, surroundings,
};
use crate::tui::help::Help;
use crate::tui::widgets::{Entry, Menu, Pager, dialog, letters};
use crate::tui::{Context, Role, SettingsScreen, Theme, Transition};

/// No more loot than this is offered as somewhere to go.
const MOST_PLACES: usize = 12;
const MOST_MECHANISMS: usize = 16;

/// What a row of the travel menu stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listed {
    Goal(usize),
    Exit,
    Thing(Pos),
    Held(Pickup),
}

pub(super) fn tools(play: &mut Play, context: &Context) -> Transition {
    let view = play.view();
    if view.thief.tools.is_empty() {
        play.note("You have no tools.");
        return Transition::Stay;
    }
    let entries = view.thief.tools.iter().enumerate().map(|(slot, held)| {
        let tool = &view.content.tools[held.kind];
        let entry = Entry::new(slot, labelled(&tool.look, tool.id.as_str(), context.theme));
        entry
            .note(if tool.breath { "breath".to_owned() } else { format!("{} left", held.charges) })
            .muted(held.charges == 0)
            .about(describe_tool(tool).prose())
    });
    let mut menu = Menu::new(entries).lettered();
    menu.select(play.last_tool.unwrap_or(0));
    dialog::choose("Tools", "", menu, |play: &mut Play, slot, context| {
        play.take_up(slot, context);
        Transition::Stay
    })
}

pub(super) fn places(play: &mut Play, context: &Context) -> Transition {
    let (view, theme) = (play.view(), context.theme);
    let (content, here) = (&*view.content, view.thief.pos);
    let aim = |text: &str| Line::styled(capitalised(text), theme.style(Role::Accent));
    let goals = view.goals_and_bonuses().enumerate().filter(|(_, status)| !status.done);
    let goals = goals.filter_map(|(index, status)| {
        Some((Listed::Goal(index), status.lead?, aim(&goal_text(content, &status.goal))))
    });
    let exit = view.memory.exit.map(|exit| (Listed::Exit, exit, aim("the way out")));
    let mut places = Vec::from_iter(goals.chain(exit));
    places.extend(view.mechanisms().iter().take(MOST_MECHANISMS).filter_map(|mechanism| {
        let device = view.bare_ground(mechanism.at)?;
        let name = format!("{}: {}", device.id, purpose(view, mechanism));
        Some((Listed::Thing(mechanism.at), mechanism.at, labelled(&device.look, &name, theme)))
    }));
    let belts = view.known_monsters().flat_map(|it| it.holds.iter().map(move |&held| (held, it)));
    let orders = view.run.campaign(content).opponent.orders.as_ref().and_then(|id| content.pickup(id));
    let is_of_use = |&(held, _): &(Pickup, _)| view.is_key(held) || Some(held) == orders;
    places.extend(belts.filter(is_of_use).take(MOST_MECHANISMS).map(|(held, by)| {
        let name =
            format!("{}: on the {}'s belt", content.pickup_id(held), content.monsters[by.demeanour.kind].id);
        (Listed::Held(held), by.pose.pos, labelled(&content.pickup_look(held), &name, theme))
    }));
    let loot = view.memory.items.iter().filter(|&(pos, _)| places.iter().all(|(_, aim, _)| aim != pos));
    let mut loot = Vec::from_iter(loot.filter_map(|(&pos, pile)| {
        let &top = pile.last()?;
        let label = labelled(&content.pickup_look(top), content.pickup_id(top).as_str(), theme);
        Some((Listed::Thing(pos), pos, label))
    }));
    let prizes = Vec::from_iter(view.prizes().map(|(at, _)| at));
    loot.sort_by_key(|(_, pos, _)| (!prizes.contains(pos)).then(|| pos.distance_squared(here)));
    places.extend(loot.into_iter().take(MOST_PLACES));
    // Travel picks a thing up, so what it costs to carry is said here.
    let rules = |pos| {
        let top =
            view.memory.items.get(&pos).and_then(|pile| pile.last().copied()).or_else(|| view.gift_at(pos));
        top.map(|it| describe_thing(content, Thing::Pickup(it)).facts.join(" ")).unwrap_or_default()
    };
    // Each keeps its letter for the whole floor, as others come and go.
    let mut listed = play.listed.clone();
    listed.extend(places.iter().map(|place| place.0).filter(|it| !play.listed.contains(it)));
    let menu = Menu::new(places.into_iter().map(|(what, pos, label)| {
        let entry = Entry::new(pos, label).note(bearing(here, pos)).about(rules(pos));
        match listed.iter().zip(letters()).find(|&(&it, _)| it == what) {
            Some((_, letter)) => entry.hotkey(letter),
            None => entry,
        }
    }));
    play.listed = listed;
    dialog::choose("Travel", "", menu, |play: &mut Play, pos: Pos, context| {
        if play.plan.is_some() {
            play.head_for(pos);
        } else {
            play.go_to(pos, context);
        }
        Transition::Stay
    })
}

pub(super) fn description(view: &PlayerView) -> Transition {
    dialog::message("Around you", surroundings(view).join("\n"))
}

fn article(thing: &Description, theme: Theme) -> Vec<Line<'static>> {
    let name = Span::styled(format!("{}. ", thing.name), theme.style(Role::Heading));
    let mut lines = vec![Line::from(vec![name, Span::styled(thing.about.clone(), theme.style(Role::Faint))])];
    lines.extend(
        (!thing.state.is_empty()).then(|| Line::styled(thing.state.join(" "), theme.style(Role::Strong))),
    );
    lines.extend(thing.facts.iter().map(|fact| Line::raw(format!("  {fact}"))));
    lines
}

pub(super) fn details(view: &PlayerView, pos: Pos, context: &Context) -> Transition {
    let articles: Vec<_> =
        describe_cell(view, pos).iter().map(|thing| article(thing, context.theme)).collect();
    dialog::message(capitalised(&bearing(view.thief.pos, pos)), articles.join(&Line::default()))
}

pub(super) fn satchel(view: &PlayerView, context: &Context) -> Transition {
    let (thief, content) = (&view.thief, &*view.content);
    let no_room = |&pickup: &Pickup| match pickup {
        Pickup::Tool(tool) if !thief.has_room_for(pickup) => Some(tool),
        _ => None,
    };
    if let Some(tool) = view.memory.items.get(&thief.pos).and_then(|pile| pile.iter().find_map(no_room)) {
        return make_room(view, tool, Action::Wait, context);
    }
    let mut lines = vec![Line::raw(format!(
        "Health {} of {}. {} gold, {} of it from this floor.",
        thief.health, thief.max_health, thief.gold, thief.haul
    ))];
    lines.extend(pocket_list(view).map(|list| Line::raw(format!("Pockets: {list}."))));
    let carried: Vec<_> = thief.satchel.iter().map(|&item| content.items[item].id.as_str()).collect();
    lines.extend((!carried.is_empty()).then(|| Line::raw(format!("Taken here: {}.", carried.join(", ")))));
    lines.extend(thief.passing.iter().map(|perk| Line::raw(format!("On this floor: {perk}"))));
    let tools = thief.tools.iter().filter(|held| !content.tools[held.kind].breath).map(|held| Description {
        state: vec![format!("{} left.", count(held.charges, "use"))],
        ..describe_tool(&content.tools[held.kind])
    });
    for thing in
        tools.chain(thief.talents.iter().map(|&talent| describe_talent(content, &content.talents[talent])))
    {
        lines.push(Line::default());
        lines.extend(article(&thing, context.theme));
    }
    dialog::message("Your satchel", lines)
}

pub(super) fn log(log: &Log, context: &Context) -> Transition {
    dialog::page(
        "Log",
        Pager::new(log.lines().map(|line| log_span(line, context.theme, true).into()).collect()).at_end(),
    )
}

pub(super) fn game_menu(view: &PlayerView) -> Transition {
    type Choice = fn(&mut Play, &mut Context) -> Transition;
    let entry = |hotkey, label: &'static str, choice: Choice| Entry::new(choice, label).hotkey(hotkey);
    let menu = Menu::new([
        entry('r', "Resume", |_, _| Transition::Stay),
        entry('e', "Help", |play, context| Transition::push(Help::about(play, context))),
        entry('o', "Settings", |_, context| Transition::push(SettingsScreen::new(context))),
        entry('t', "Lessons", |play, context| {
            crate::tui::lessons::choose::<Play>(context, play.offers.latest.as_ref(), |lesson, context| {
                lesson.open(|lesson| Transition::push(Play { interrupts_a_game: true, ..lesson }), context)
            })
        }),
        entry('s', "Save and leave", |play, context| play.leave_for_the_title(context)),
        entry('q', "Save and quit", |play, _| play.save_then(|| Transition::Quit)),
        entry('g', "Give up", |_, _| {
            dialog::confirm("Give up", "This try is then lost. Give up?", |play: &mut Play, context| {
                play.act(Action::GiveUp, context);
                Transition::Stay
            })
        }),
    ]);
    dialog::choose("Duskwalk", provenance(view), menu, |play, choice: Choice, context| choice(play, context))
}
