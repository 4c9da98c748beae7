//! The choices that come before a game.

use std::sync::Arc;

use ratatui::text::Span;

use super::Title;
use crate::content::{DataFile, Difficulty, Seed};
use crate::game::Outset;
use crate::tui::lessons::{heading, medals};
use crate::tui::saves::set_out;
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Context, GameSetup, Role, Transition};

/// Asks for the difficulty, and offers to take a seed unless it has one.
pub(super) fn new_run(outset: Outset, has_seed: bool, context: &Context) -> Transition {
    #[derive(Clone)]
    enum Choice {
        Begin(Difficulty),
        Seed,
        Thief,
    }
    let (content, campaign) = (&context.content, context.content.campaign(outset.campaign.as_ref()));
    let level = |(difficulty, hotkey): (Difficulty, char)| {
        let rules = context.content.rules.at(difficulty);
        let shares = [
            (rules.monsters_percent.get(), "fewer monsters", "more monsters"),
            (
                rules.bell_percent.get(),
                "less time before the watch changes",
                "more time before the watch changes",
            ),
            (rules.price_percent.get(), "lower prices", "higher prices"),
            (rules.score_percent.get(), "less score", "more score"),
        ];
        let changes =
            shares.into_iter().filter(|&(percent, ..)| percent != 100).map(|(percent, less, more)| {
                format!(", {}% {}", (percent - 100).abs(), if percent < 100 { less } else { more })
            });
        let about = format!("{} health{}.", rules.health, changes.collect::<String>());
        Entry::new(Choice::Begin(difficulty), crate::story::capitalised(difficulty.name()))
            .hotkey(hotkey)
            .about(about)
    };
    let typed = Entry::new(Choice::Seed, "Type a seed")
        .hotkey('s')
        .about("The same seed and difficulty always give the same keep.");
    let thief =
        outset.thief.map(|kind| &content.thieves[kind]).or(content.thieves.iter().next().map(|(_, def)| def));
    let thief = thief.filter(|_| campaign.thief.is_none()).map(|def| {
        Entry::new(Choice::Thief, format!("Thief: {}", def.id))
            .hotkey('t')
            .note("change")
            .about(def.about.as_str())
    });
    let levels = Difficulty::ALL.into_iter().zip(['e', 'n', 'a']).map(level);
    let mut menu =
        Menu::new(levels.chain(thief).chain((!has_seed && campaign.is_generated()).then_some(typed)));
    menu.select(1);
    let name = if outset.campaign.is_some() { campaign.name.as_str() } else { "New run" };
    let title = if has_seed { format!("{name} on seed {}", outset.seed) } else { name.to_owned() };
    dialog::choose(title, "", menu, move |_: &mut Title, choice, context| match choice {
        Choice::Begin(difficulty) => set_out(
            GameSetup::Campaign(Outset {
                seed: if has_seed { outset.seed } else { context.new_seed() },
                difficulty,
                ..outset
            }),
            context,
        ),
        Choice::Thief => thieves(outset, has_seed, context),
        Choice::Seed => {
            let parse = |typed: &str| {
                typed
                    .parse()
                    .map(Seed)
                    .map_err(|_| "A seed is a whole number, of up to 19 digits.".to_owned())
            };
            dialog::prompt("Seed", "Which keep?", "", parse, move |_: &mut Title, seed, context| {
                new_run(Outset { seed, ..outset }, true, context)
            })
        }
    })
}

fn thieves(outset: Outset, has_seed: bool, context: &Context) -> Transition {
    let (content, records) = (&context.content, context.records());
    let entries = content.thieves.iter().map(|(kind, def)| {
        let facts = def
            .talents
            .iter()
            .filter_map(|id| content.talents.find(id))
            .flat_map(|talent| crate::story::describe_talent(content, &content.talents[talent]).facts);
        let best =
            records.thieves.get(&Some(def.id.clone())).map(|career| format!("Your best: {}.", career.best));
        let kit = Vec::from_iter(def.kit.as_ref().unwrap_or(&content.rules.kit).iter().map(|id| id.as_str()));
        let kit = (!kit.is_empty()).then(|| format!("Carries: {}.", kit.join(", ")));
        let health = (def.health.get() != 0).then(|| format!("{:+} health.", def.health.get()));
        let name = Span::styled(
            format!("{:<13}", crate::story::capitalised(def.id.as_str())),
            context.theme.style(Role::Heading),
        );
        Entry::new(kind, vec![name, Span::raw(format!(" {}", def.about))])
            .about(Vec::from_iter(facts.chain(health).chain(kit).chain(best)).join(" "))
    });
    let mut menu = Menu::new(entries).lettered();
    menu.select(outset.thief.map_or(0, |kind| kind.index()));
    dialog::choose("Thieves", "", menu, move |_: &mut Title, kind, context| {
        new_run(Outset { thief: Some(kind), ..outset }, has_seed, context)
    })
}

pub(super) fn campaigns(context: &mut Context) -> Transition {
    let campaigns = context.content.campaigns.iter().filter(|(_, campaign)| !campaign.is_a_lesson());
    let entries = campaigns.map(|(_, campaign)| {
        let floors = 1 + campaign.stages_after(&campaign.stages[0].id) as i64;
        Entry::new(campaign.id.clone(), campaign.name.to_string())
            .note(crate::story::count(floors, "floor"))
            .about(campaign.about.as_str())
    });
    dialog::choose("Campaigns", "", Menu::new(entries).lettered(), |_: &mut Title, id, context| {
        new_run(Outset { campaign: Some(id), ..Outset::default() }, false, context)
    })
}

pub(super) fn maps(context: &mut Context) -> Transition {
    let records = context.records();
    let listed = |file: &DataFile| {
        let map = heading(file);
        Entry::new(file.clone(), map.name.to_string()).about(map.about.as_str()).note(
            match (file.is_shipped(), records.finished.contains(&map.name)) {
                (true, _) => medals(&records, &map),
                (false, true) => "✓ mod".to_owned(),
                (false, false) => "mod".to_owned(),
            },
        )
    };
    let maps = Menu::new(context.data.maps().iter().map(listed));
    dialog::choose("Maps", "", maps.lettered(), |_: &mut Title, file: DataFile, context| {
        match file.read().and_then(|source| source.playable_map(&context.content)) {
            Ok(map) => set_out(GameSetup::Map(Arc::new(map), Difficulty::Normal), context),
            Err(mistakes) => dialog::message("This cannot be played", mistakes.to_string()),
        }
    })
}
