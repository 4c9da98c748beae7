//! The lone heists.

use duskwalk::bot::{BotKind, Fate, Trial};
use duskwalk::check::stealth::opening;
use duskwalk::content::{Blueprint, Bonus, Data, Goal, Repose, Text};
use duskwalk::game::{Ending, Risk};
use duskwalk::save::{Medal, Records, Scored};

use crate::wins::{assert_all_are_won, heist, heists_in, write_wins};

#[test]
fn every_heist_is_won_by_its_moves() {
    assert_all_are_won(&heists_in("maps"));
}

#[test]
#[ignore = "writes into the source tree"]
fn write_the_wins() {
    write_wins(heists_in("maps"));
}

#[test]
fn every_heist_has_a_story_and_its_moves_earn_all_its_medals() {
    for heist in heists_in("maps") {
        assert!(!heist.map.briefing.is_empty() && !heist.map.ending.is_empty(), "{}", heist.name);
        let shipped =
            Blueprint { origin: Text::new(&format!("maps/{}.ron", heist.name)), ..heist.map.clone() };
        let mut game = opening(&shipped, &heist.content).unwrap();
        heist.moves().unwrap().into_iter().for_each(|action| _ = game.act(action).unwrap());
        let records = Records::of(&[Scored::of(&heist.name, game.view(), Ending::Escaped)]);
        let is_timed = |bonus: &Bonus| matches!(bonus.goal, Goal::Within(_));
        let offered =
            heist.map.bonus.iter().map(|it| if is_timed(it) { Medal::Swift } else { Medal::Thorough });
        assert!(!heist.map.bonus.is_empty(), "{}", heist.name);
        let all = [Medal::Finished, Medal::Unseen].into_iter().chain(offered).collect();
        assert_eq!(records.medals[&heist.map.name], all, "{}", heist.name);
    }
}

#[test]
fn the_procession_and_the_masquerade_cannot_be_run_through() {
    for name in ["procession", "masquerade"] {
        let heist = heist("maps", name);
        for dawdle in 0..3 {
            let game = opening(&heist.map, &heist.content).unwrap();
            assert_ne!(Trial::play(game, BotKind::Reckless, dawdle).fate, Fate::Won, "{name}");
        }
    }
}

#[test]
fn following_the_procession_draws_no_false_warning() {
    let heist = heist("maps", "procession");
    let mut game = opening(&heist.map, &heist.content).unwrap();
    for action in heist.moves().unwrap() {
        assert_eq!(
            game.view().forecast(action).unwrap().risk,
            Risk::Safe,
            "turn {}",
            game.view().tally.turns
        );
        game.act(action).unwrap();
    }
}

#[test]
fn there_are_eight_heists_at_least_and_each_begins_by_giving_its_idea() {
    let files = Data::new(None).files("maps");
    assert!(files.len() >= 8);
    for file in files {
        let source = file.read().unwrap();
        assert!(source.text.lines().take(2).any(|line| line.starts_with("// The idea: ")), "{}", file.path);
    }
}

#[test]
fn the_masquerade_has_fifty_monsters_awake() {
    let masquerade = heist("maps", "masquerade");
    assert_eq!(masquerade.map.monsters.iter().filter(|monster| monster.state == Repose::Awake).count(), 50);
}
