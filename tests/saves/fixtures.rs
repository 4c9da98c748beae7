//! Files as each release wrote them. Those of a version that has been released are never changed: if one
//! stops opening, so have players' own files. `docs/formats.md` says how to add a version.
//!
//! The rules may change, so nothing here expects a replay to verify.

use std::fs;
use std::path::{Path, PathBuf};

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::Source;
use duskwalk::game::{Action, Phase};
use duskwalk::grid::Dir;
use duskwalk::save::{Playback, Replay, Saved, Scored, Snapshot, VERSION};
use duskwalk::session::Session;

use crate::folder::empty;
use crate::players::{cell, keep, load, menagerie, wander, yard};

const SAVES: [&str; 3] = ["save-keep.ron", "save-fence.ron", "save-map.ron"];
/// The turn of floor 2 on which the run in the keep is saved, and then given up.
const KEEP_TURN: i32 = 12;

pub fn fixture(version: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/fixtures").join(version.to_string()).join(name)
}

/// Those that were released, and the latest once its folder is written.
pub fn versions() -> impl Iterator<Item = u32> {
    (1..=VERSION).filter(|&version| version < VERSION || fixture(version, "").exists())
}

fn scores(version: u32) -> Vec<Scored> {
    Scored::parse_all(&Source::read(&fixture(version, "scores.ron")).unwrap()).unwrap()
}

#[test]
fn every_save_opens_where_it_was_left_and_plays_on() {
    for version in versions() {
        let sessions = SAVES.map(|name| Session::from(Saved::read(&fixture(version, name)).unwrap()));
        let [keep, fence, map] = sessions.each_ref().map(Session::view);
        assert_eq!((keep.briefing.floor, keep.tally.turns), (2, KEEP_TURN));
        assert!(fence.briefing.floor == 1 && matches!(fence.run.phase, Phase::Fence(_)));
        assert!(map.briefing.name.as_str() == "Menagerie" && map.run.debugged);

        for mut session in sessions {
            let (mut bot, before) = (Bot::new(BotKind::Careful), session.saved().label());
            for _ in 0..40 {
                if session.view().run.ending().is_none() {
                    session.act(bot.choose(session.view())).unwrap();
                }
            }
            assert_ne!(load(&session.saved().text()).saved().label(), before);
        }
    }
}

#[test]
fn every_replay_can_be_watched_to_its_recorded_end_and_back() {
    for version in versions() {
        let mut playback = Playback::new(Replay::read(&fixture(version, "replay.ron")).unwrap());
        let start = Snapshot::of(playback.game());
        while playback.step().is_some() {}
        let view = playback.game().view();
        assert_eq!((view.briefing.floor, view.tally.turns), (2, KEEP_TURN));
        assert_eq!(
            view.run.record.iter().map(|floor| i64::from(floor.tally.turns)).sum::<i64>(),
            scores(version)[0].turns
        );
        playback.seek(0);
        assert!(Snapshot::of(playback.game()) == start);
    }
}

#[test]
fn every_table_of_scores_is_read_and_added_to() {
    for version in versions() {
        let (folder, saves) = empty();
        fs::copy(fixture(version, "scores.ron"), folder.path().join("scores.ron")).unwrap();
        Session::begin(yard(), &saves, || {}).act(Action::GiveUp).unwrap();
        let all = saves.scored().unwrap();
        let outcomes: Vec<_> = all.iter().map(Scored::outcome).collect();
        assert_eq!(outcomes, ["gave up on floor 2", "got away", "fell to the guard", "gave up"]);
        assert_eq!(all[..3], scores(version));
    }
}

#[test]
#[ignore = "writes into the source tree"]
fn write_those_of_the_latest_version_if_there_are_none() {
    let path = |name| fixture(VERSION, name);
    if path("").exists() {
        return;
    }
    fs::create_dir_all(path("")).unwrap();
    let keep_as = |name, session: &Session| fs::write(path(name), session.saved().text()).unwrap();
    let (folder, saves) = empty();

    let first_floor = |seed| {
        let (mut game, mut bot, mut actions) = (keep(seed), Bot::new(BotKind::Careful), Vec::new());
        while (game.view().briefing.floor, game.view().tally.turns) != (2, KEEP_TURN) {
            (game.view().run.ending().is_none() && actions.len() < 600).then_some(())?;
            actions.push(bot.choose(game.view()));
            game.act(*actions.last()?).unwrap();
        }
        Some((seed, actions))
    };
    let (seed, run) = (1..50).find_map(first_floor).unwrap();
    let mut session = Session::begin(keep(seed), &saves, || {});
    for action in run {
        if action.enters_a_floor() {
            keep_as("save-fence.ron", &session);
        }
        session.act(action).unwrap();
    }
    keep_as("save-keep.ron", &session);
    session.act(Action::GiveUp).unwrap();
    session.save().unwrap();
    fs::copy(saves.replay(saves.scored().unwrap()[0].name.as_str()), path("replay.ron")).unwrap();

    // The longest save has the most sorts of thing in it.
    let played = (0..40).map(|seed| {
        let mut session = Session::new(menagerie());
        wander(&mut menagerie(), seed, 70).into_iter().for_each(|action| drop(session.act(action)));
        session
    });
    let going = played.filter(|session| session.view().run.ending().is_none() && session.view().run.debugged);
    keep_as("save-map.ron", &going.max_by_key(|session| session.saved().text().len()).unwrap());

    for (game, action) in [(yard(), Action::Step(Dir::East)), (cell(), Action::Wait)] {
        let mut session = Session::begin(game, &saves, || {});
        while session.act(action).is_ok() {}
    }
    fs::copy(folder.path().join("scores.ron"), path("scores.ron")).unwrap();
}
