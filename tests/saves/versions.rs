//! Games from earlier releases keep their definitions and their keyframes, and play on under today's rules.

use duskwalk::content::{Content, Difficulty, Source, parse_map};
use duskwalk::game::{Action, Game, Vision};
use duskwalk::grid::Dir;
use duskwalk::save::{Playback, Replay};

use crate::fixtures::{fixture, versions};
use crate::players::load;

fn released(version: u32, name: &str) -> String {
    std::fs::read_to_string(fixture(version, name)).unwrap()
}

fn replay(text: &str) -> Replay {
    Replay::parse(&Source::new("replay.ron", text)).unwrap()
}

#[test]
fn a_game_that_began_in_version_1_and_was_saved_in_version_2_opens() {
    let text = released(2, "save-keep.ron").replacen("version: 2,", "version: 2, begun: 1,", 1);
    let again = load(&text).saved().text();
    assert!(text.contains("begun: 1") && again.contains("version: 3,") && !again.contains("begun:"));
}

#[test]
fn a_released_save_that_is_played_on_leaves_a_replay_that_is_true_from_where_it_was_loaded() {
    for version in versions() {
        let mut session = load(&released(version, "save-fence.ron"));
        for action in [Action::GoOn, Action::Wait, Action::Wait, Action::GiveUp] {
            session.act(action).unwrap();
        }
        let mut playback = Playback::new(replay(&session.replay().unwrap().text()));
        playback.seek(playback.end() - 4);
        while playback.step().is_some() {
            assert!(playback.is_faithful(), "version {version}, action {}", playback.position());
        }
        assert_eq!(playback.game().view().run, session.view().run);
    }
}

#[test]
fn the_checksum_is_pinned() {
    let content = load(&released(1, "save-keep.ron")).view().content.clone();
    let map = r#"(rows: ["@$..g>"], triggers: [
        (when: Start, then: [Add("count", 3)]), (when: Take("coins"), delay: 4, then: [Win])])"#;
    let map = parse_map("map.ron", map, &content).unwrap();
    let game = Game::on_map(&content, &map, Difficulty::Normal, Vision::default()).unwrap();
    let text = Replay::of(game, [Action::Step(Dir::East), Action::Wait]).unwrap().text();
    let pinned = text.lines().map(str::trim).find(|line| line.starts_with("(Wait,"));
    assert_eq!(pinned, Some("(Wait, 3464425812),"), "with another checksum, no older replay verifies");
}

#[test]
fn an_old_game_keeps_its_figures_and_definitions_and_gets_the_rules_that_came_since() {
    let (content, today) = (load(&released(1, "save-keep.ron")).view().content.clone(), Content::shipped());
    assert_eq!((content.rules.floor_score.get(), content.thieves.iter().count()), (100, 0));
    assert_eq!(content.rules.breathing_range, today.rules.breathing_range);
    assert!(content.sources.iter().all(|file| !file.text.contains("par_turns:")));

    let mut files = content.sources.clone();
    files.retain(|file| file.path != "floors.ron");
    assert!(Content::from_sources(&files).unwrap_err().to_string().contains("it lacks"));
}
