//! What the player has done over all his games. None of it gives any power.

use std::collections::BTreeSet;

use ratatui::text::{Line, Span};

use super::lessons::{heading, medals};
use super::widgets::{Entry, Menu, capitalised, count, dialog};
use super::{Context, Role, Title, Transition};
use crate::content::{Content, Data, Thing};
use crate::save::Records;
use crate::story::describe_thing;

type Page = fn(&Records, &Context) -> Vec<Line<'static>>;

pub(super) fn open(context: &mut Context) -> Transition {
    if let Err(cause) = context.saves_folder().scored() {
        return dialog::message("The records cannot be read", cause.to_string());
    }
    let (records, content) = (context.records(), &context.content);
    let share = |done: usize, all: usize| format!("{done} of {all}");
    let heists = Data::default().maps();
    let entry = |title: &'static str, page: Page, note: String| Entry::new((title, page), title).note(note);
    let menu = Menu::new([
        entry(
            "Thieves",
            thieves,
            count(records.thieves.values().map(|career| career.nights).sum::<u32>(), "night"),
        ),
        entry(
            "Feats",
            feats,
            share(
                content.feats.iter().filter(|(_, feat)| records.feats.contains_key(&feat.id)).count(),
                content.feats.iter().count(),
            ),
        ),
        entry(
            "Bestiary",
            bestiary,
            share(
                content.monsters.iter().filter(|(_, def)| records.bestiary.contains_key(&def.id)).count(),
                content.monsters.iter().count(),
            ),
        ),
        entry(
            "Medals",
            heist_medals,
            share(
                heists.iter().filter(|file| !medals(&records, &heading(file)).is_empty()).count(),
                heists.len(),
            ),
        ),
    ]);
    dialog::choose("Records", "", menu.lettered(), move |_: &mut Title, (title, page), context| {
        dialog::message(title, page(&records, context))
    })
}

fn row(name: String, rest: String, is_earned: bool, context: &Context) -> Line<'static> {
    let (first, second) = if is_earned { (Role::Heading, Role::Text) } else { (Role::Faint, Role::Faint) };
    Line::from(vec![
        Span::styled(name, context.theme.style(first)),
        Span::styled(rest, context.theme.style(second)),
    ])
}

fn thieves(records: &Records, context: &Context) -> Vec<Line<'static>> {
    let mut lines = vec![row(
        format!("{:<16}", ""),
        format!("{:>7}{:>7}{:>8}{:>9}", "nights", "won", "best", "deepest"),
        false,
        context,
    )];
    let ids = context
        .content
        .thieves
        .iter()
        .map(|(_, def)| Some(def.id.clone()))
        .chain(records.thieves.keys().cloned());
    for id in ids.collect::<BTreeSet<_>>() {
        let career = records.thieves.get(&id).copied().unwrap_or_default();
        let name = id.map_or("Earlier nights".to_owned(), |id| capitalised(id.as_str()));
        lines.push(row(
            format!("{name:<16}"),
            format!("{:>7}{:>7}{:>8}{:>9}", career.nights, career.wins, career.best, career.deepest),
            career.nights > 0,
            context,
        ));
    }
    let shipped = Content::shipped();
    let endings = shipped
        .campaigns
        .iter()
        .flat_map(|(_, campaign)| &campaign.endings)
        .map(|ending| &ending.name)
        .filter(|name| !name.as_str().is_empty());
    let endings: BTreeSet<_> = endings.collect();
    lines.extend([
        Line::default(),
        row(
            "Endings".to_owned(),
            format!(
                "  {} of {}",
                endings.iter().filter(|name| records.endings.contains(name)).count(),
                endings.len()
            ),
            true,
            context,
        ),
    ]);
    lines.extend(records.endings.iter().map(|name| Line::raw(format!("  {name}"))));
    lines
}

fn feats(records: &Records, context: &Context) -> Vec<Line<'static>> {
    let lines = context.content.feats.iter().map(|(_, feat)| {
        let date = records.feats.get(&feat.id);
        row(
            format!("{} {}. ", if date.is_some() { '✓' } else { ' ' }, capitalised(feat.id.as_str())),
            format!("{} {}", feat.about, date.map_or("", String::as_str)),
            date.is_some(),
            context,
        )
    });
    lines.collect()
}

fn bestiary(records: &Records, context: &Context) -> Vec<Line<'static>> {
    let content = &context.content;
    let entries = content.monsters.iter().flat_map(|(kind, def)| match records.bestiary.get(&def.id) {
        None => Vec::new(),
        Some(&deaths) => {
            let described = describe_thing(content, Thing::Monster(kind));
            let toll =
                if deaths > 0 { format!(" It has ended {}.", count(deaths, "game")) } else { String::new() };
            vec![
                row(
                    format!("{}  {}. ", context.theme.symbol(&def.look), described.name),
                    described.prose() + &toll,
                    true,
                    context,
                ),
                Line::default(),
            ]
        }
    });
    let unmet = content.monsters.iter().filter(|(_, def)| !records.bestiary.contains_key(&def.id)).count();
    entries
        .chain((unmet > 0).then(|| row(String::new(), format!("{unmet} not yet met."), false, context)))
        .collect()
}

fn heist_medals(records: &Records, context: &Context) -> Vec<Line<'static>> {
    let heists = Data::default().maps().iter().map(heading).collect::<Vec<_>>();
    let lines = heists.iter().map(|map| {
        row(format!("{:<28}", map.name), medals(records, map), !medals(records, map).is_empty(), context)
    });
    let rule = "A heist has up to four medals: finish it, raise no alarm, make par, and win every other \
        bonus. Mods earn none.";
    [Line::raw(rule), Line::default()].into_iter().chain(lines).collect()
}
