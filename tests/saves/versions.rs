//! Games from earlier releases keep their content, their checksums and their keyframes.

use duskwalk::content::{Content, Difficulty, Source, parse_map};
use duskwalk::game::{Action, Game, Vision};
use duskwalk::grid::Dir;
use duskwalk::save::{Difference, Replay, Saved, Version};
use duskwalk::session::Session;

use crate::fixtures::fixture;
use crate::players::load;

fn released(name: &str) -> String {
    std::fs::read_to_string(fixture("1", name)).unwrap()
}

fn replay(text: &str) -> Replay {
    Replay::parse(&Source::new("replay.ron", text)).unwrap()
}

#[test]
fn the_released_replay_verifies_and_so_does_its_copy_in_the_latest_version() {
    let old = replay(&released("replay.ron"));
    assert_eq!(old.verify().unwrap().view().briefing.floor, 2);
    let copy = old.text();
    assert!(copy.contains("version: 2,") && copy.contains("begun: 1,"));
    replay(&copy).verify().unwrap();
    let relabelled = replay(&copy.replacen("begun: 1,", "", 1));
    assert_eq!(relabelled.verify().unwrap_err().difference, Difference::Checksum);
}

#[test]
fn a_released_keyframe_is_still_compared() {
    let text = released("replay.ron");
    let (before, last) = text.rsplit_once("washed:").unwrap();
    let changed = replay(&format!("{before}washed: 77,{}", last.split_once(',').unwrap().1));
    assert_eq!(changed.verify().unwrap_err().difference, Difference::Keyframe);
}

#[test]
fn a_released_save_that_is_played_on_leaves_a_replay_that_verifies() {
    for name in ["save-keep.ron", "save-fence.ron", "save-map.ron"] {
        let mut session = load(&released(name));
        [Action::GoOn, Action::Wait, Action::Wait].into_iter().for_each(|action| drop(session.act(action)));
        let mut session = load(&session.saved().text());
        session.act(Action::GiveUp).unwrap();
        let finished = replay(&session.replay().unwrap().text());
        assert_eq!(finished.begun(), Version::One);
        finished.verify().unwrap_or_else(|divergence| panic!("{name}: {divergence}"));
    }
}

#[test]
fn the_checksum_of_version_2_is_pinned() {
    let content = load(&released("save-keep.ron")).view().content.clone();
    let map = r#"(rows: ["@$..g>"], triggers: [
        (when: Start, then: [Add("count", 3)]), (when: Take("coins"), delay: 4, then: [Win])])"#;
    let map = parse_map("map.ron", map, &content).unwrap();
    let game = Game::on_map(&content, &map, Difficulty::Normal, Vision::default()).unwrap();
    let text = Replay::of(game, [Action::Step(Dir::East), Action::Wait]).unwrap().text();
    let pinned = text.lines().map(str::trim).find(|line| line.starts_with("(Wait,"));
    assert_eq!(pinned, Some("(Wait, 3464425812),"), "a released checksum never changes: add a version");
}

#[test]
fn carried_content_is_never_topped_up_from_the_shipped_data() {
    let session = Session::from(Saved::read(&fixture("1", "save-keep.ron")).unwrap());
    for lone in ["rules.ron", "floors.ron"] {
        let mut files = session.view().content.sources.clone();
        files.retain(|file| file.path != lone);
        assert!(Content::from_sources(&files).unwrap_err().to_string().contains("it lacks"));
    }
}

#[test]
fn a_released_save_plays_on_with_the_later_systems_off() {
    let mut session = load(&released("save-fence.ron"));
    assert_eq!(session.view().run.ways_on(&session.view().content).len(), 1);
    session.act(Action::GoOn).unwrap();
    let bell = session.view().bell.unwrap();
    (0..bell).for_each(|_| drop(session.act(Action::Wait)));
    let view = session.view();
    assert!(view.tally.turns == bell && view.run.route[1].twist.is_none() && view.thief.calling.is_none());
    assert!(view.alert == 0 && view.briefing.bonus.is_empty() && view.breathing.is_empty());
    assert!(view.memory.acquaintances.iter().all(|known| known.study.is_none()));
}
