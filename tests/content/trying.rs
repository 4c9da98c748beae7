//! Trying a map from the editor: what its triggers did, and stepping back.

use crate::editor::{EditorDriver, YARD};

fn trial() -> EditorDriver {
    let script = r#"
    places: { "plate": [(2, 1)], "pit": [(4, 1)] },
    triggers: [
        (when: Enter("plate"), repeat: true, then: [Add("steps", 1)]),
        (when: Enter("plate"), given: [Gold(0), AtLeast("steps", 2)], delay: 2, then: [Say("A click.")]),
        (when: Enter("pit"), then: [Lose("The floor gives way.")]),
    ],
)"#;
    let mut editor = EditorDriver::with(&YARD.replace("\n)", script));
    editor.press("p").shows("back to the editor");
    editor
}

#[test]
fn a_trial_tells_which_triggers_fired_and_why_another_did_not() {
    let mut game = trial();
    game.press("l")
        .shows("Trigger 1 fired. Trigger 2 did not fire: ‘steps’ is below 2.")
        .press("Z")
        .shows("Triggers on turn 1");
    game.shows("Trigger 1 last fired on turn 1").shows("Trigger 3 is waiting").shows("Counters: steps 1");
    game.shows("did not fire on turn 1, because ‘steps’ is below 2").press("Esc h l");
    game.shows("Trigger 2 will fire later.")
        .press("Z")
        .shows("will fire on turn 5")
        .press("Esc h h")
        .lacks("A click.");
    game.press(".").shows("A click.").shows("Trigger 2 fired.").press("Z").shows("Trigger 2 fired on turn 5");
}

#[test]
fn stepping_back_undoes_a_turn_with_its_triggers_even_after_the_end() {
    let mut game = trial();
    let start = game.cursor();
    game.press("l Backspace").shows("Back to turn 0").press("Backspace");
    assert_eq!(game.cursor(), start);
    game.press("Z")
        .shows("Trigger 1 is waiting")
        .lacks("Counters")
        .press("Esc l l l")
        .shows("The job is lost");
    game.press("Z").shows("Trigger 3 fired on turn 3").press("Esc Backspace").lacks("The job is lost");
    game.press("Z").shows("Triggers on turn 2").shows("Trigger 3 is waiting").press("Esc Esc").shows("brush");
}
