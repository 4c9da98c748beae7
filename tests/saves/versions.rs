//! Games from earlier releases keep their content, their checksums and their keyframes.

use duskwalk::content::{Content, Difficulty, Seed, Source};
use duskwalk::game::{Action, Game, Vision};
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
    let game = Game::in_keep(&content, Seed(7), Difficulty::Normal, Vision::default());
    let text = Replay::of(game, [Action::Wait]).unwrap().text();
    let pinned = text.lines().map(str::trim).find(|line| line.starts_with("(Wait,"));
    assert_eq!(pinned, Some("(Wait, 0),"), "a released checksum never changes: add a version");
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
