//! What the play screen asks about first, or makes sure is read.

use duskwalk::game::{Action, PlayerView, Stance};
use duskwalk::grid::Dir;
use duskwalk::session::Session;
use duskwalk::tui::Play;
use tempfile::tempdir;

use crate::driver::{Driver, context};
use crate::scene::{Scene, one, scene};

fn on_screen<T>(scene: &Scene, trial: impl FnOnce(&mut Driver) -> T) -> T {
    let saves = tempdir().unwrap();
    trial(&mut Driver::new(Play::new(Session::new(scene.game.clone()), None), context(saves.path())))
}

fn view(screen: &Driver) -> &PlayerView {
    screen.app.screen::<Play>().unwrap().view()
}

/// The keys before the last must be taken at once, and the last only after Enter. Gives the view then.
#[track_caller]
fn asks(scene: &Scene, before: &str, last: &str) -> PlayerView {
    on_screen(scene, |screen| {
        let turns = view(screen.press(before)).tally.turns;
        for (key, taken) in [(last, 0), ("Enter", 1)] {
            screen.press(key);
            assert_eq!(view(screen).tally.turns, turns + taken, "{}", screen.text());
        }
        view(screen).clone()
    })
}

#[test]
fn a_step_into_a_remembered_catch_asks_first() {
    let mut scene = scene("..@...\n#+####\n#1####", &one("guard", "North"));
    scene.play("h").act(Action::Peep(Dir::South)).play("hl");
    assert!(scene.view().monsters.is_empty() && asks(&scene, "", "j").is_hunted());
}

#[test]
fn a_move_that_would_strand_asks_first() {
    let scene = scene(">@v..B", "legend: {'B': \"strongbox\"}").play("L").clone();
    assert_eq!(asks(&scene, "", "l").thief.pos, scene.at('B'));
}

#[test]
fn a_step_at_the_heels_of_a_guard_who_has_stopped_asks_before_it_strikes() {
    let scene = scene("@1..2..", "monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$2])]");
    let after = asks(&scene, ". l l l", "l");
    assert_eq!(after.monsters[0].demeanour.stance, Stance::Out);
}

#[test]
fn a_long_briefing_is_shown_from_its_first_word_to_its_last() {
    let about = format!("about: \"FIRST {} LAST\"", "and so on ".repeat(25));
    on_screen(&scene("@.>", &about), |screen| _ = screen.shows("FIRST").shows("LAST"));
}

#[test]
fn the_log_does_not_repeat_what_the_briefing_has_said() {
    let map = |briefing| scene("@.>", &format!(r#"about: "Mind the dog.", briefing: "{briefing}""#));
    on_screen(&map("Go in. Mind the dog."), |screen| {
        screen.shows("Mind the dog.").press("Enter").lacks("Mind the dog.");
    });
    on_screen(&map("Go in."), |screen| _ = screen.press("Enter").shows("Mind the dog."));
}
