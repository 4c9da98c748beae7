//! `examples/salt-tax`, played as its player would.

use std::path::{Path, PathBuf};

use duskwalk::content::mods::Installed;
use duskwalk::content::{Data, Id};
use duskwalk::game::{Action, Ending, Event, Game, Outset, Vision};
use duskwalk::grid::Pos;
use duskwalk::tui::{Context, Depth, Title};

use crate::support::{Driver, duskwalk, folder};

const STAGES: [&str; 3] = ["toll-house", "salt-store", "lock-up"];

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)
}

fn set_out() -> Game {
    let content = Data::new(Some(&example("salt-tax"))).content().unwrap();
    Game::set_out(
        &content,
        &Outset { campaign: Some(Id::new("salt")), ..Outset::default() },
        Vision::default(),
    )
}

fn play(game: &mut Game, moves: &str) -> Vec<Event> {
    duskwalk::game::moves::read(moves)
        .unwrap()
        .into_iter()
        .flat_map(|action| game.act(action).unwrap())
        .collect()
}

fn win(game: &mut Game, stage: &str) -> Vec<Event> {
    let events =
        play(game, &std::fs::read_to_string(example(&format!("salt-tax/wins/{stage}.txt"))).unwrap());
    _ = game.act(Action::GoOn);
    events
}

#[test]
fn it_is_won_unseen_with_every_bonus_and_the_loot_is_carried_on() {
    let mut game = set_out();
    assert_eq!(game.view().briefing.opening.paragraphs().len(), 2);
    let events = STAGES.map(|stage| win(&mut game, stage));
    assert!(events[0].iter().any(|event| matches!(event, Event::Read(_))));
    assert!(events[2].iter().any(|event| matches!(event, Event::Freed(_))));

    let (run, gold) = (&game.view().run, game.view().thief.gold);
    assert_eq!((run.ending(), run.passage.name.as_str()), (Some(Ending::Escaped), "No such prisoner"));
    assert_eq!(Vec::from_iter(run.record.iter().map(|floor| floor.bonuses_won)), [1, 1, 0]);
    assert_eq!(gold, run.record.iter().map(|floor| floor.haul).sum::<i32>());
}

#[test]
fn the_sergeant_keeps_his_post_until_turn_50() {
    let mut game = set_out();
    win(&mut game, STAGES[0]);
    let mut after = |turns| {
        play(&mut game, &". ".repeat(turns));
        game.world().crowd.all()[0].pose.pos.to_string()
    };
    assert_eq!([after(50), after(10)], ["(12, 2)", "(9, 5)"]);
}

#[test]
fn an_alarm_drops_the_portcullis() {
    let mut game = set_out();
    win(&mut game, STAGES[0]);
    let arch = |game: &Game| game.world().stage.ground(Pos::new(2, 6)).unwrap().id.to_string();
    play(&mut game, "se se");
    assert_eq!(arch(&game), "floor");
    play(&mut game, "e e ne e e");
    assert_eq!(arch(&game), "portcullis");
}

#[test]
fn packed_it_installs_beside_another_mod_and_begins_from_the_title_screen() {
    let top = folder(&[]);
    let zip = top.path().join("salt.zip");
    let mods = |verb, paths: &[&Path]| {
        let output = duskwalk(top.path()).args(["mods", verb]).args(paths).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    };
    mods("pack", &[&example("salt-tax"), &zip]);
    mods("add", &[&example("geese")]);

    let installed = Installed::of(top.path()).data();
    let context = Context::new(installed, top.path().to_owned(), Depth::TrueColour).unwrap();
    let mut screen = Driver::new(Title::new(&context), context);
    screen
        .press("u")
        .shows("Geese 1.0")
        .lacks("Salt")
        .press("a")
        .type_text(zip.to_str().unwrap())
        .press("Enter");
    screen.shows("Geese 1.0").shows("The Salt Tax 1.0").lacks("Clashes");
    screen.press("Esc a").shows("The Salt Tax").press("End Enter Enter").shows("Maud paid the salt tax");
}
