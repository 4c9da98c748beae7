//! The lessons: their list, which are finished, and which to offer when something new is met.

use super::widgets::{Entry, Menu, dialog};
use super::{Context, GameSetup, Screen, Transition};
use crate::content::{Campaign, DataFile, Id, MapHeading, Moment, printable};
use crate::game::{BELL_WARNING, Outset, Phase, PlayerView, SeenMonster, Stance};
use crate::save::{Medal, Records};

/// A map in `tutorial/`, or a campaign that teaches something.
pub(super) struct Lesson {
    pub heading: MapHeading,
    pub setup: GameSetup,
}

impl Lesson {
    pub fn is_finished(&self, records: &Records) -> bool {
        records.finished.contains(&self.heading.name)
    }

    pub fn is_timely(&self, view: &PlayerView) -> bool {
        self.heading.teaches.iter().any(|taught| is_met(taught, view))
    }
}

impl Context {
    /// With unreadable scores there are none to show, and the Scores screen says why.
    pub(super) fn records(&self) -> Records {
        Records::of(&self.saves_folder().scored().unwrap_or_default())
    }

    pub(super) fn lessons(&self) -> Vec<Lesson> {
        let files = self.data.files("tutorial");
        let maps = files
            .iter()
            .enumerate()
            .map(|(number, file)| Lesson { heading: heading(file), setup: GameSetup::Lesson(number) });
        let campaigns = self.content.campaigns.iter().filter(|(_, campaign)| campaign.is_a_lesson());
        let campaigns = campaigns.map(|(_, Campaign { id, name, about, teaches, .. })| Lesson {
            heading: MapHeading {
                name: name.clone(),
                about: about.clone(),
                teaches: teaches.clone(),
                par: None,
            },
            setup: GameSetup::Campaign(Outset { campaign: Some(id.clone()), ..Outset::default() }),
        });
        maps.chain(campaigns).collect()
    }
}

pub(super) fn heading(file: &DataFile) -> MapHeading {
    let unreadable = |_| MapHeading {
        name: printable(file.stem()).into(),
        about: "This file cannot be read.".to_owned().into(),
        ..MapHeading::default()
    };
    file.read().map_or_else(unreadable, |source| source.map_heading())
}

pub(super) fn medals(records: &Records, map: &MapHeading) -> String {
    let word = |medal: &Medal| match medal {
        Medal::Finished => "✓",
        Medal::Unseen => " unseen",
        Medal::Thorough => " loot",
        Medal::Swift => " par",
    };
    records.medals.get(&map.name).into_iter().flatten().map(word).collect()
}

/// The list opens on the lesson that was last offered, or else on the first that is not finished.
pub(super) fn choose<Asker: Screen>(
    context: &Context,
    offered: Option<&Lesson>,
    begin: fn(GameSetup, &Context) -> Transition,
) -> Transition {
    let (records, lessons) = (context.records(), context.lessons());
    let entries = lessons.iter().map(|lesson| {
        let note = if lesson.is_finished(&records) { "✓" } else { "" };
        Entry::new(lesson.setup.clone(), lesson.heading.name.to_string())
            .about(lesson.heading.about.as_str())
            .note(note)
    });
    let mut menu = Menu::new(entries).lettered();
    let offered = offered.and_then(|offered| lessons.iter().position(|it| it.heading == offered.heading));
    menu.select(offered.or(lessons.iter().position(|lesson| !lesson.is_finished(&records))).unwrap_or(0));
    dialog::choose("Lessons", "", menu, move |_: &mut Asker, setup, context| begin(setup, context))
}

/// Whether the thief is this, stands beside it, sees it, or has it while he is hunted.
fn is_met(taught: &Id, view: &PlayerView) -> bool {
    let (content, thief) = (&*view.content, &view.thief);
    if let Some(moment) = Moment::named(taught) {
        return has_come(moment, view);
    }
    let ground = thief.pos.neighbours().filter_map(|at| Some(&view.memory.ground(content, at)?.id));
    let monsters = view.monsters.iter().map(|seen| &content.monsters[seen.demeanour.kind].id);
    let tools = thief.tools.iter().filter(|slot| slot.charges > 0 && view.is_hunted());
    let tools = tools.map(|slot| &content.tools[slot.kind].id);
    let calling = thief.calling.map(|kind| &content.thieves[kind].id);
    view.run.phase == Phase::Sneaking
        && ground.chain(monsters).chain(tools).chain(calling).any(|id| id == taught)
}

fn has_come(moment: Moment, view: &PlayerView) -> bool {
    let is_beside = |stance| {
        let is_near = |seen: &&SeenMonster| seen.pose.pos.steps_to(view.thief.pos) <= 1;
        view.monsters.iter().filter(is_near).any(|seen| seen.demeanour.stance == stance)
    };
    match (moment, &view.run.phase) {
        (Moment::Fence, Phase::Fence(stock)) => !stock.is_empty(),
        (Moment::Fence, _) | (_, Phase::Fence(_) | Phase::Over(_)) => false,
        (Moment::Alert, _) => view.alert > 0,
        (Moment::Bell, _) => view.bell.is_some_and(|turns| turns <= BELL_WARNING),
        (Moment::Body, _) => is_beside(Stance::Out),
        (Moment::Footsteps, _) => !view.footsteps.is_empty(),
        (Moment::Pursuer, _) => is_beside(Stance::Hunting),
    }
}
