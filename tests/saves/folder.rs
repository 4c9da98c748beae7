//! What a session leaves in the saves folder, and what it makes of what it finds there.

use std::fs;
use std::path::Path;
use std::sync::mpsc;

use duskwalk::content::{Content, Data, Difficulty, Seed, Source};
use duskwalk::game::{Action, Game, Vision};
use duskwalk::grid::Dir;
use duskwalk::save::{Fate, Replay, SaveGroup, Saved, Saves, Trouble, Unopened};
use duskwalk::session::Session;
use duskwalk::story::Steering;
use tempfile::{TempDir, tempdir};

use crate::players::{cell, empty_keep, keep, on_map, shelve, walk_to_the_stair, yard};

pub fn empty() -> (TempDir, Saves) {
    let folder = tempdir().unwrap();
    let saves = Saves::new(folder.path());
    (folder, saves)
}

/// How far each saved game has got.
pub fn progress(saves: &Saves) -> Vec<String> {
    saves.games().iter().map(|game| Saved::read(&game.path()).unwrap().label().progress.to_string()).collect()
}

fn resume(saves: &Saves) -> Session {
    Session::resume(saves.games()[0].open().unwrap(), || {})
}

fn play(session: &mut Session, actions: impl IntoIterator<Item = Action>) {
    actions.into_iter().for_each(|action| drop(session.act(action).unwrap()));
}

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn it_saves_unasked_at_the_start_and_every_twenty_turns() {
    for (waits, saved) in [(0, "turn 0"), (19, "turn 0"), (20, "turn 20"), (59, "turn 40")] {
        let (_folder, saves) = empty();
        play(&mut Session::begin(yard(), &saves, || {}), vec![Action::Wait; waits]);
        assert_eq!(progress(&saves), [saved]);
    }
}

#[test]
fn it_saves_unasked_on_each_new_floor() {
    let (_folder, saves) = empty();
    let mut session = Session::begin(empty_keep(2), &saves, || {});
    walk_to_the_stair(&mut session);
    play(&mut session, [Action::GoOn]);
    drop(session);
    assert_eq!(progress(&saves), ["floor 2, turn 0"]);
}

#[test]
fn no_new_game_displaces_another_and_the_keep_comes_first() {
    let (_folder, saves) = empty();
    shelve(keep(1), 1, &saves);
    shelve(keep(1), 2, &saves);
    shelve(yard(), 3, &saves);
    assert_eq!(progress(&saves), ["floor 1, turn 2", "floor 1, turn 1", "turn 3"]);
    assert_eq!(saves.latest(&SaveGroup::of(yard().view())).unwrap().name, saves.games()[2].name);
}

#[test]
fn no_name_of_a_map_leads_out_of_the_folder_or_passes_for_the_keep() {
    for name in ["../../up", "keep", "C:\\\\ a/b", "塔", "...", &"𠀀".repeat(300)] {
        let (folder, saves) = empty();
        let game = on_map(&format!(r#"(name: "{name}", rows: ["@.>"])"#));
        let place = SaveGroup::of(game.view());
        shelve(game, 1, &saves);
        assert!(saves.latest(&SaveGroup::Keep).is_none(), "{name}");
        assert_eq!(saves.latest(&place).unwrap().path().ancestors().nth(3), Some(folder.path()));
    }
}

#[test]
fn maps_whose_names_are_alike_or_the_same_never_share_a_saved_game() {
    let long = "a".repeat(40);
    let [first, second] = ["1", "2"].map(|end| format!("{long}{end}"));
    let pairs =
        [["Vault", "Vault+"], ["🔑", "💎"], [&first, &second]].map(|names| names.map(|name| ("a.ron", name)));
    for pair in pairs.into_iter().chain([[("a.ron", "Vault"), ("b.ron", "Vault")]]) {
        let ((_folder, saves), content) = (empty(), Content::shipped());
        let [one, other] = pair.map(|(file, name)| {
            let map = Source::new(file, &format!(r#"(name: "{name}", rows: ["@.>"])"#))
                .playable_map(&content)
                .unwrap();
            Game::on_map(&content, &map, Difficulty::Easy, Vision::default()).unwrap()
        });
        let places = [&one, &other].map(|game| SaveGroup::of(game.view()));
        shelve(one, 1, &saves);
        assert!(saves.latest(&places[1]).is_none(), "{pair:?}");
        shelve(other, 2, &saves);
        let reached = places.map(|place| saves.latest(&place).unwrap().label().unwrap().progress.to_string());
        assert_eq!(reached, ["turn 1", "turn 2"], "{pair:?}");
    }
}

#[test]
fn a_game_that_ends_when_its_replay_cannot_be_written_waits_to_be_filed() {
    let (folder, saves) = empty();
    let obstacle = folder.path().join("replays");
    fs::write(&obstacle, "").unwrap();
    let mut session = Session::begin(yard(), &saves, || {});
    play(&mut session, [Action::Step(Dir::East); 3]);
    assert!(session.save().is_err());
    drop(session);
    assert_eq!(progress(&saves), ["ended, not yet scored"]);

    fs::remove_file(&obstacle).unwrap();
    resume(&saves).save().unwrap();
    let [scored] = &saves.scored().unwrap()[..] else { panic!("there is not just one score") };
    assert!(saves.games().is_empty() && Replay::read(&saves.replay(scored.name.as_str())).is_ok());
}

#[test]
fn a_save_keeps_the_content_that_it_began_with() {
    let ((_folder, saves), mods) = (empty(), tempdir().unwrap());
    fs::create_dir(mods.path().join("items")).unwrap();
    let shipped = Data::default().files("items").remove(0);
    fs::write(mods.path().join(&shipped.path), format!("// Modded.\n{}", shipped.read().unwrap().text))
        .unwrap();
    let content = Data::new(Some(mods.path())).content().unwrap();
    shelve(Game::in_keep(&content, Seed(1), Difficulty::Normal, Vision::default()), 1, &saves);
    drop(mods);
    assert!(resume(&saves).view().content == content && content != keep(1).view().content);
}

#[test]
fn a_game_in_play_cannot_be_opened_or_deleted_until_it_is_left() {
    let (_folder, saves) = empty();
    shelve(yard(), 1, &saves);
    let (playing, game) = (resume(&saves), saves.games().remove(0));
    assert!(matches!(game.open(), Err(Unopened::InPlay(_))));
    assert!(matches!(game.delete(), Err(Trouble::InPlay(_))));
    drop(playing);
    assert!(game.open().is_ok());
}

#[test]
fn a_bad_save_is_named_and_left_and_its_spare_goes_on_once() {
    type Harm = fn(&str) -> String;
    let harms: [(Harm, &str); 5] = [
        (|text| text[..text.find("monsters:").unwrap()].to_owned(), "ends"),
        (|_| "\0".repeat(4096), "the file is empty"),
        (|text| text.replacen("version: 3", "version: 9, novelty: true", 1), "newer Duskwalk"),
        (|text| text.replacen("thief: (", "thief: (hat: 1, ", 1), "hat"),
        (
            |text| text.replacen("pos: (0, 0)", "pos: (0, 70)", 1),
            "in `state.thief.pos`, (0, 70) is off the map",
        ),
    ];
    for (harm, named) in harms {
        let (_folder, saves) = empty();
        shelve(yard(), 7, &saves);
        let game = saves.games().remove(0);
        let harmed = harm(&fs::read_to_string(game.path()).unwrap());
        fs::write(game.path(), &harmed).unwrap();

        let Err(Unopened::Unreadable { cause, last_good }) = game.open() else {
            panic!("{named}: it opened")
        };
        let cause = cause.to_string();
        assert!(cause.contains(named) && cause.contains(game.path().to_str().unwrap()), "{cause}");
        let mut session = Session::resume(*last_good.unwrap(), || {});
        assert_eq!(session.view().tally.turns, 7);
        play(&mut session, [Action::GiveUp]);
        session.save().unwrap();
        shelve(yard(), 1, &saves);

        assert!(fs::read_to_string(game.path()).unwrap() == harmed);
        assert!(matches!(game.open(), Err(Unopened::Unreadable { last_good: None, .. })));
    }
}

#[test]
fn a_spare_whose_save_has_gone_is_still_offered() {
    let (_folder, saves) = empty();
    shelve(yard(), 7, &saves);
    fs::remove_file(saves.games()[0].path()).unwrap();
    drop(saves.games()[0].open());
    let Err(Unopened::Unreadable { last_good, .. }) = saves.games()[0].open() else { panic!("it opened") };
    drop(Session::resume(*last_good.unwrap(), || {}));
    assert_eq!(progress(&saves), ["turn 7"]);
}

#[test]
fn death_ends_the_save_and_leaves_a_replay_a_summary_and_a_score() {
    let (folder, saves) = empty();
    shelve(cell(), 1, &saves);
    let mut session = resume(&saves);
    assert!(session.replay().is_none());
    assert!((0..200).any(|_| session.act(Action::Wait).is_err()));
    drop(session);

    assert_eq!(files_in(&folder.path().join("games")), 0);
    let [scored] = &saves.scored().unwrap()[..] else { panic!("there is not just one score") };
    assert_eq!((scored.outcome().as_str(), scored.floor), ("fell to the guard", 1));
    let end = Replay::read(&saves.replay(scored.name.as_str())).unwrap().verify().unwrap();
    assert_eq!((end.view().thief.health, i64::from(end.view().tally.turns)), (0, scored.turns));
    let summary = fs::read_to_string(saves.summary(scored.name.as_str())).unwrap();
    assert!(["Cell", "guard", "Health 0", "\n@"].iter().all(|part| summary.contains(part)), "{summary}");
}

#[test]
fn the_summary_counts_turns_by_how_they_were_spent_across_a_save() {
    let (_folder, saves) = empty();
    let mut session = Session::begin(yard(), &saves, || {});
    let [east, west] = [Dir::East, Dir::West].map(Action::Step);
    for (steering, action) in
        [(Steering::Travel, east), (Steering::Travel, Action::Wait), (Steering::Plan, west)]
    {
        session.act_by(steering, action).unwrap();
    }
    session.save().unwrap();
    drop(session);
    let mut session = resume(&saves);
    session.act_by(Steering::Plan, Action::Wait).unwrap();
    assert!(session.act(Action::GoOn).is_err());
    play(&mut session, [Action::Wait, Action::Wait, Action::GiveUp]);
    drop(session);

    let summary = fs::read_to_string(saves.summary(saves.scored().unwrap()[0].name.as_str())).unwrap();
    let row = summary.lines().skip_while(|line| !line.contains("travelling")).nth(1).unwrap();
    assert!(Vec::from_iter(row.split_whitespace()).ends_with(&["1", "3", "2", "(1)", "0"]), "{summary}");
}

#[test]
fn games_that_end_together_each_get_their_line() {
    let (folder, saves) = empty();
    let mut sessions: Vec<_> = (0..6).map(|_| Session::begin(yard(), &saves, || {})).collect();
    sessions.iter_mut().for_each(|session| play(session, [Action::Step(Dir::East); 3]));
    drop(sessions);
    assert_eq!(saves.scored().unwrap().iter().filter(|scored| scored.fate == Fate::Escaped).count(), 6);
    assert_eq!(files_in(&folder.path().join("replays")), 12);
}

#[test]
fn damaged_scores_are_left_and_the_score_waits_for_them() {
    let (folder, saves) = empty();
    let scores = folder.path().join("scores.ron");
    fs::write(&scores, "Scores(version: 1, games: [(sco").unwrap();
    let mut session = Session::begin(yard(), &saves, || {});
    play(&mut session, [Action::GiveUp]);
    assert!(matches!(session.save(), Err(Trouble::Scores(_))));
    drop(session);
    assert_eq!(fs::read_to_string(&scores).unwrap(), "Scores(version: 1, games: [(sco");
    assert_eq!(progress(&saves), ["ended, not yet scored"]);

    fs::remove_file(&scores).unwrap();
    resume(&saves).save().unwrap();
    assert_eq!((saves.games().len(), saves.scored().unwrap().len()), (0, 1));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_saving_recovers() {
    let (folder, saves) = empty();
    let obstacle = folder.path().join("games");
    fs::write(&obstacle, "").unwrap();
    let (wake, woken) = mpsc::channel();
    let mut session = Session::begin(yard(), &saves, move || _ = wake.send(()));
    let news = |session: &mut Session| {
        woken.recv().unwrap();
        session.listen();
        session.log.lines().next_back().unwrap().text.clone()
    };
    assert!(news(&mut session).starts_with(&format!("Not saved: cannot write {}", obstacle.display())));

    fs::remove_file(&obstacle).unwrap();
    play(&mut session, [Action::Wait; 20]);
    assert_eq!(news(&mut session), "Saving works again.");
    assert_eq!(progress(&saves), ["turn 20"]);
}
