//! Whatever the game writes it can read, out to the edges of what content may be.

use std::fs;

use duskwalk::content::{Content, Data, Difficulty, Seed, Source};
use duskwalk::game::world::Verdict;
use duskwalk::game::{Action, Ending, Game, Outset, Phase, Vision};
use duskwalk::grid::Dir;
use duskwalk::save::{Replay, Scored};
use duskwalk::session::Session;

use crate::folder::empty;
use crate::players::{empty_keep, load, walk_to_the_stair, wander};
use crate::varied::altered;

#[track_caller]
fn reloaded(session: &Session) -> Session {
    let again = load(&session.saved().text());
    assert!(again.view() == session.view());
    again
}

/// Ends the game if need be, and reads back all that it leaves.
#[track_caller]
fn filed(mut session: Session) -> Scored {
    _ = session.act(Action::GiveUp);
    let (folder, saves) = empty();
    let game = folder.path().join("games/20260101-000000-keep");
    fs::create_dir_all(&game).unwrap();
    fs::write(game.join("save.ron"), session.saved().text()).unwrap();
    Session::resume(saves.games()[0].open().unwrap(), || {}).save().unwrap();
    let scored = saves.scored().unwrap().remove(0);
    Replay::read(&saves.replay(scored.name.as_str())).unwrap().verify().unwrap();
    scored
}

fn playable(text: &str) -> Option<Game> {
    let content = Content::shipped();
    let map = Source::new("map.ron", text).playable_map(&content).ok()?;
    Game::on_map(&content, &map, Difficulty::Easy, Vision::default()).ok()
}

#[test]
fn the_longest_run_is_saved_past_its_eighth_floor_and_filed_at_its_end() {
    let mut session = Session::new(empty_keep(99));
    while session.view().run.ending().is_none() {
        let is_checked = [8, 9, 98].contains(&session.view().briefing.floor);
        if is_checked {
            session = reloaded(&session);
        }
        walk_to_the_stair(&mut session);
        if is_checked {
            session = reloaded(&session);
        }
        _ = session.act(Action::GoOn);
    }
    assert_eq!(session.view().run.ending(), Some(Ending::Escaped));
    assert_eq!(filed(session).floor, 99);
}

#[test]
fn every_shipped_map_is_saved_and_filed() {
    let (data, content) = (Data::default(), Content::shipped());
    for (seed, file) in (0..).zip(data.files("maps").into_iter().chain(data.files("tutorial"))) {
        let Ok(map) = file.read().unwrap().playable_map(&content) else { continue };
        let game = Game::on_map(&content, &map, Difficulty::Easy, Vision::default()).unwrap();
        let mut session = Session::new(game.clone());
        wander(&mut game.clone(), seed, 30).into_iter().for_each(|action| drop(session.act(action)));
        filed(session);
    }
}

#[test]
fn every_floor_and_landing_of_every_shipped_campaign_is_saved() {
    let content = Content::shipped();
    for (seed, (_, campaign)) in (0..).zip(content.campaigns.iter()) {
        let outset =
            Outset { campaign: Some(campaign.id.clone()), seed: Seed(u64::MAX - seed), ..Outset::default() };
        let mut game = Game::set_out(&content, &outset, Vision::default());
        while game.view().run.ending().is_none() {
            game =
                altered(&game, |world| (world.script.verdict, world.thief.gold) = (Some(Verdict::Won), 9999));
            game.act(Action::Wait).unwrap();
            if let Phase::Fence(stock) = &game.view().run.phase {
                (0..stock.len()).for_each(|offer| drop(game.act(Action::Buy(offer))));
                reloaded(&Session::new(game.clone()));
                game.act(Action::GoBy(game.view().run.ways_on(&content).len() - 1)).unwrap();
            }
            reloaded(&Session::new(game.clone()));
        }
    }
}

#[test]
fn the_deepest_condition_that_a_map_may_have_is_saved() {
    for (open, close) in [("Not(", ")"), ("Any([", "])")] {
        let nested = |depth: usize| {
            let condition = format!("{}Done(Steal(1)){}", open.repeat(depth), close.repeat(depth));
            playable(&format!(r#"(rows: ["@$>"], triggers: [(when: If({condition}), then: [Say("So.")])])"#))
        };
        let deepest = (1..200).map_while(nested).last().unwrap();
        filed(reloaded(&Session::new(deepest)));
    }
}

#[test]
fn the_greatest_figures_and_the_oddest_words_are_saved() {
    let word = r#"\"\\ \u{1F511} (a: [b]), // \u{202E}"#;
    let add =
        format!(r#"Add("{word}", 1000000), Add("alert", 1000000), Give("everlamp"), Give("hand mirror"),"#)
            .repeat(60);
    let map = format!(
        r#"(name: "{word}", about: "{word}", rows: ["@...>"], bell: 1, places: {{"{word}": [(1, 0)]}},
        bonus: [(goal: Count("{word}", 1000000, "{word}"), gold: 1), (goal: Within(1000000)), (goal: Reach("{word}"))],
        triggers: [(when: Every(1), repeat: true, then: [{add} Put("{word}", "jewel"), Read("{word}")]),
            (when: Turn(70), then: [Lose("{word}")])])"#
    );
    let content = Content::shipped();
    let map = Source::new("map.ron", &map).playable_map(&content).unwrap_or_else(|it| panic!("{it}"));
    let mut session =
        Session::new(Game::on_map(&content, &map, Difficulty::Hard, Vision::default()).unwrap());
    (0..69).for_each(|_| drop(session.act(Action::Wait).unwrap()));
    let mut session = reloaded(&session);
    session.act(Action::Step(Dir::East)).unwrap();
    assert_eq!(session.view().run.ending(), Some(Ending::Failed));
    filed(session);
}
