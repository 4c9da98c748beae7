//! The lone heists.

use duskwalk::check::stealth::opening;
use duskwalk::content::{Data, Repose};
use duskwalk::game::Risk;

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
