//! Laying a plan by keys and by mouse, carrying it out, and what aiming foretells.

use duskwalk::grid::Pos;
use duskwalk::tui::{Depth, MouseAction};

use crate::games::{SQUARE, STARE, Setup, Table, USUAL};
use crate::support::Gesture;

const PATROL: &str = include_str!("maps/patrol.ron");
const HALL: &str = r#"(rows: ["@..............................................>"])"#;
/// A sentry with his back to the thief.
const YARD: &str = r#"(rows: ["..............", "..............", "..............", "..............", "..............",
    "..............", "..............", "......@......>"],
    monsters: [(kind: "guard", at: (10, 1), facing: East)], kit: ["pebble"])"#;

fn click(game: &mut Table, text: &str) {
    let at = game.find(text).unwrap_or_else(|| panic!("no {text:?} in\n{}", game.text()));
    game.mouse(MouseAction::Click, at);
}

#[test]
fn a_plan_costs_no_time_until_it_is_carried_out() {
    let mut game = USUAL.map(HALL);
    game.press("P").shows("No time passes").press("l l . l").shows("PLAN in 4 turns").shows("4 of 60");
    assert_eq!([0, 1, 2, 3].map(|x| game.symbols(x, 0)), ["@ ", "• ", "•1", "@ "]);
    game.press("Esc").lacks("PLAN");
    assert_eq!((game.turns(), game.thief()), (0, (0, 0)));
    game.press("P l l . l Enter").settle().shows("The plan is done");
    assert_eq!((game.turns(), game.thief()), (4, (3, 0)));
}

#[test]
fn a_plan_names_the_turn_that_goes_wrong_and_undo_takes_it_back() {
    for depth in [Depth::TrueColour, Depth::NoColour] {
        let mut game = Setup { depth, ..SQUARE }.map(STARE);
        game.press("y P k").shows("In 1 turn the guard would glimpse you.").press("j");
        assert_eq!(game.symbols(7, 2), "•?");
        game.press("Backspace Backspace").shows("0 of 60").lacks("would");
    }
}

/// The guard's round has been watched, and he has just set off east.
fn studied() -> Table {
    let mut game = USUAL.map(PATROL);
    game.press(&". ".repeat(40));
    until_he_sets_off(&mut game);
    game
}

fn until_he_sets_off(game: &mut Table) {
    assert!(
        (0..40).any(|_| game.press(".").find("g→").is_some() && game.symbols(2, 1) == "g→"),
        "{}",
        game.text()
    );
}

#[test]
fn scrubbing_moves_the_guards_and_a_step_goes_in_where_it_rests() {
    let mut game = studied();
    let began = game.turns();
    game.press("P . . .");
    assert_eq!(game.symbols(5, 1), "g→");
    game.press("[ [").shows("in 1 turn ");
    assert_eq!(game.symbols(3, 1), "g→");
    game.press("h").shows("4 of 60").shows("wait   walk   wait 2").press("] ]");
    assert_eq!((game.turns() - began, game.thief()), (4, (3, 5)));
}

#[test]
fn in_a_plan_a_guess_differs_from_a_known_schedule() {
    let (mut fresh, mut studied) = (USUAL.map(PATROL), studied());
    until_he_sets_off(&mut fresh);
    let [guessed, known] = [&mut fresh, &mut studied].map(|game| {
        game.press("P .");
        game.cell(5, 1)[1].clone()
    });
    assert_ne!(guessed.bg, known.bg);
    fresh.press(". . y y").shows("round is unknown");
    studied.press(". . y y").shows("Nobody that you know of will notice");
}

#[test]
fn the_mouse_alone_opens_sketches_lays_scrubs_undoes_and_commits() {
    let mut game = USUAL.map(HALL);
    game.resize(120, 30);
    click(&mut game, "P plan");
    let there = game.place(5, 0);
    game.mouse(MouseAction::Hover, there).shows("If you click there").shows("5 of 60");
    assert_eq!((game.thief(), game.symbols(3, 0)), ((0, 0), "• ".to_owned()));
    game.mouse(MouseAction::Click, there).lacks("If you click");
    assert_eq!(game.thief(), (5, 0));
    let further = game.place(7, 0);
    game.mouse(MouseAction::Click, further).shows("walk 5   walk 2");
    game.mouse(MouseAction::RightClick, there)
        .shows("5 of 60")
        .mouse(MouseAction::ScrollUp, there)
        .shows("walk 4/5");
    assert_eq!(game.thief(), (4, 0));
    click(&mut game, "now ");
    assert_eq!(game.thief(), (0, 0));
    click(&mut game, "Enter go");
    assert_eq!((game.settle().find("PLAN"), game.turns(), game.thief()), (None, 5, (5, 0)));
}

#[test]
fn the_window_follows_a_long_plan_which_ends_at_sixty_turns() {
    let mut game = USUAL.map(HALL);
    game.press(&"l ".repeat(20))
        .press("P")
        .press(&"h ".repeat(20))
        .press(&". ".repeat(41))
        .shows("at most 60 turns");
    assert_eq!(game.symbols(0, 0), "@ ");
}

#[test]
fn a_plan_that_is_stopped_shows_what_is_left_and_comes_back() {
    let mut game = USUAL.map(HALL);
    game.press("P l l l l l Enter").perform(Gesture::Tick);
    assert_eq!((game.thief(), game.symbols(5, 0)), ((2, 0), "• ".to_owned()));
    game.press("x").shows("P rest of the plan").press("P").shows("3 of 60").press("Enter").settle();
    assert_eq!(game.thief(), (5, 0));
}

#[test]
fn aiming_shows_who_comes_where_he_stands_and_faces_and_for_how_long() {
    // This theme marks a cone by signs as well as by colour.
    let mut game = Setup { settings: "(cells: Square, theme: ColourBlind)", ..USUAL }.map(YARD);
    game.press("t a K k k h");
    let [answer] = game.view().responses(0, Pos::new(5, 1))[..] else { panic!("{}", game.text()) };
    let (at, ahead) = (answer.pose.pos, answer.pose.pos.step(answer.pose.facing));
    game.shows(&format!("In {} turns the guard stands", answer.after));
    game.shows(&format!("facing west for {} turns", answer.stays));
    game.shows(&format!("here in {}, stays {}", answer.after, answer.stays));
    assert_eq!(game.symbols(at.x, at.y), "←g");
    assert!(game.symbols(ahead.x, ahead.y).ends_with('!'), "{}", game.text());

    game.press("Enter").press(&". ".repeat(answer.after as usize - 1));
    assert_eq!(game.view().monsters[0].next, answer.pose);
}

#[test]
fn a_tool_can_be_planned_and_is_spent_only_when_it_is_thrown() {
    let mut game = USUAL.map(YARD);
    let charges = game.view().thief.tools[0].charges;
    game.press("P t a K k k h Enter .").shows("2 of 60");
    assert!(game.symbols(5, 1).ends_with('†'), "{}", game.text());
    game.press("Esc");
    assert_eq!(game.view().thief.tools[0].charges, charges);
}

#[test]
fn three_legs_a_trick_and_the_wait_take_twelve_keys_besides_the_cursor() {
    let mut game = USUAL.map(YARD);
    let keys = "P x H Enter x k k Enter t a K Enter x j j Enter w Enter";
    let (laying, going) = keys.rsplit_once(' ').unwrap();
    game.press(laying).shows("walk 4   walk 2   pebble").shows("needs no wait").press(going).settle();
    assert_eq!((game.turns(), game.thief()), (9, (2, 7)));
    assert_eq!(keys.split(' ').filter(|key| !"HKjk".contains(key)).count(), 12);
}

#[test]
fn enter_after_a_tool_that_needs_no_aim_uses_it_and_leaves_the_plan_open() {
    let mut game = USUAL.map(r#"(rows: ["@....>"], kit: ["flash powder"])"#);
    game.press("P l t a").shows("where you stand?").press("Enter").shows("2 of 60").press("Esc");
    assert_eq!(game.turns(), 0);
}

#[test]
fn travel_offers_the_way_over_watched_ground_as_a_plan() {
    let mut game = USUAL.map(
        r#"(rows: ["@.........>", "...........", "...........", "..........."],
        lights: [(kind: "torch", at: (7, 1))], monsters: [(kind: "guard", at: (9, 3), facing: North)])"#,
    );
    game.press(">").settle().shows("the guard watches the ground ahead. P plans the way.");
    let turns = game.turns();
    game.press(">").shows("PLAN").shows("the guard would").press("Esc");
    assert_eq!(game.turns(), turns);
}

#[test]
fn the_direction_after_a_push_that_cannot_be_made_is_no_step() {
    let mut game = USUAL.map(r#"(rows: ["@X$.>"])"#);
    game.press("z l").shows("It will not go that way.");
    assert_eq!(game.turns(), 0);
}

#[test]
fn a_dropped_plan_can_be_brought_back_until_he_acts() {
    let mut game = USUAL.map(HALL);
    game.press("P l l l Esc").shows("The plan is dropped").press("P").shows("0 of 60");
    game.press("Backspace")
        .shows("3 of 60")
        .press("Backspace Backspace Backspace Backspace")
        .shows("0 of 60");
    game.press("l l Esc . P Backspace").shows("0 of 60");
}

#[test]
fn a_plan_says_why_it_waits_and_why_it_went_nowhere() {
    let mut game = USUAL.map(HALL);
    game.press("P d l d l").shows("for your breath");
    let mut game = USUAL.map(r#"(rows: ["/@..G>"])"#);
    game.press("P l >").shows("the gate").press("w").shows("the gate").lacks("needs no wait");
}

#[test]
fn a_haul_goes_on_while_he_keeps_to_one_direction() {
    for open in ["", "P"] {
        let mut game = USUAL.map(r#"(rows: ["@X.......", "........>"])"#);
        game.press(open).press("z l").shows("haul on").press("l l Esc").lacks("haul on");
        assert_eq!((game.thief(), game.view().name_at(Pos::new(4, 0)).unwrap().as_str()), ((3, 0), "crate"));
        game.press("z l j").lacks("haul on");
        assert_eq!((game.thief(), game.view().name_at(Pos::new(5, 0)).unwrap().as_str()), ((4, 1), "crate"));
    }
}

#[test]
fn the_enter_after_one_that_chose_a_place_asks_before_it_sets_the_plan_going() {
    for choice in ["x H Enter", "t a Tab Enter"] {
        let mut game = USUAL.map(YARD);
        game.press("P").press(choice).press("Enter").settle().shows("in the plan already").shows("PLAN");
        game.press("Enter").settle().lacks("PLAN");
        assert!(game.turns() > 0);
    }
}

#[test]
fn the_bar_says_what_backspace_will_take_and_delete_takes_one_turn() {
    let mut game = USUAL.map(HALL);
    game.press("P x L Enter").shows("undo leg").press("l").shows("undo step").press("Backspace Delete");
    game.shows("3 of 60").press("Backspace").shows("0 of 60").shows("A leg of 3 turns is taken back");
}

/// A gargoyle stares up the fourth column.
const CROSSING: &str = r#"(rows: ["@......>", "OOO.OOOO", "OOO.OOOO"], monsters: [(kind: "gargoyle", at: (3, 2), facing: North)],
    triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])])"#;

#[test]
fn delete_cuts_a_leg_back_to_its_last_safe_turn_and_then_by_one_turn() {
    let mut game = USUAL.map(CROSSING);
    game.press("P >").shows("7 of 60").shows("In 3 turns the gargoyle would glimpse you");
    game.press("w").shows("Delete goes back to the last safe turn");
    game.press("Delete").shows("2 of 60").shows("Nobody that you know of").press("Delete").shows("1 of 60");
}

#[test]
fn a_wait_mends_the_first_leg_though_a_later_one_is_past_mending() {
    let mut game = USUAL.map(
        r#"(rows: ["@......>", "OO.OOO.O", "OO.OOOOO"], places: {"gap": [(2, 0)]},
        monsters: [(kind: "gargoyle", name: "it", at: (2, 2), facing: North), (kind: "gargoyle", at: (6, 1), facing: North)],
        triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")]), (when: Turn(4), foretold: "it turns", then: [Face("it", South)])])"#,
    );
    game.press("P x l l l Enter > w").shows("mends only a part").shows("the gargoyle would catch you");
    game.press("Delete").shows("Nobody that you know of will notice");
}

#[test]
fn a_tool_that_costs_breath_waits_for_it_in_a_plan() {
    let mut game = USUAL.map(r#"(rows: ["@..........>"], kit: ["thrown voice"])"#);
    game.press("P t a l Enter").shows("1 of 60").press("t a l Enter").shows("10 of 60").shows("wait 8");
}

#[test]
fn the_travel_list_says_who_has_a_key() {
    let mut game =
        USUAL.map(r#"(rows: ["@...L>"], monsters: [(kind: "captain", at: (2, 0), facing: East)])"#);
    game.press("g").shows("Brass key: on the captain's belt");
}

#[test]
fn a_plan_that_ends_on_a_barred_stair_says_that_he_would_not_get_out() {
    let bars = r#"triggers: [(when: Saw("anyone"), foretold: "it is shut", then: [Change("exit", "stair", "shut stair")]), "#;
    USUAL.map(CROSSING).press("P l l l l l l l").shows("You would still get out.");
    USUAL
        .map(&CROSSING.replace("triggers: [", bars))
        .press("P l l l l l l l")
        .shows("You would not get out.");
}

#[test]
fn a_plan_heads_for_a_stair_that_opens_in_the_course_of_it() {
    let mut game = USUAL.map(
        r#"(rows: ["@+..>"], triggers: [(when: Start, then: [Change("exit", "stair", "shut stair"), Chart("everywhere")]),
        (when: Turn(3), foretold: "it opens", then: [Change("everywhere", "shut stair", "stair")])])"#,
    );
    game.press(". P >").shows("no way out that is open").press(". . >").shows("That ends the floor");
}

#[test]
fn a_plan_explains_why_he_would_be_seen() {
    let mut game = USUAL.map(CROSSING);
    game.press("P l e").shows("Nobody has noticed you").press("l l l").shows("e why");
    game.press("e").shows("1 turn ago the gargoyle, facing north, glimpsed you from 2.0 cells away.");
    game.press("Esc Esc e").shows("Nobody has noticed you");
}

#[test]
fn a_plan_names_a_second_watcher_who_would_glimpse_him() {
    let mut game = USUAL.map(
        r#"(rows: ["@.....>", "O.OOO.O", "O.OOO.O", "O.OOO.O"],
        monsters: [(kind: "gargoyle", at: (1, 3), facing: North), (kind: "adder", at: (5, 3), facing: North)],
        triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])])"#,
    );
    game.press("P l l l l l").shows("the gargoyle would glimpse you, and the adder 4 later");
}

#[test]
fn a_wait_says_what_it_loses_and_names_no_tick_that_the_plan_forestalls() {
    let map = |rows: &str| {
        format!(
            r#"(rows: ["{rows}", "OO.OOO", "OO.OOO"], legend: {{'A': "black pearl"}},
            monsters: [(kind: "gargoyle", name: "it", at: (2, 2), facing: North)], places: {{"shelf": [(1, 0), (3, 0)]}},
            triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")]),
            (when: Turn(5), foretold: "it turns", then: [Face("it", South)]),
            (when: Turn(5), given: [Not(Has("black pearl"))], foretold: "the pearl is put away", then: [Remove("shelf")])])"#
        )
    };
    USUAL.map(&map("@..A.>")).press("P l l l w").shows("The black pearl would be gone by then.");
    USUAL.map(&map("@A...>")).press("P l x l l Enter w").shows("but first it turns.");
}

#[test]
fn a_glimpse_and_all_that_it_costs_are_told_in_full_under_the_largest_floor() {
    let rows = String::from_iter((0..17).map(|_| format!("\"{}\", ", "#".repeat(40))));
    let mut game = USUAL.map(&format!(
        r#"(rows: [".......{wall}", "@>#####{wall}", {rows}], monsters: [(kind: "gargoyle", at: (5, 0), facing: West)],
        triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")]),
        (when: Saw("anyone"), foretold: "word goes round the whole of the servants' hall", then: [Add("alert", 1)])])"#,
        wall = "#".repeat(33)
    ));
    game.press("P k")
        .shows("In 1 turn the gargoyle would glimpse you.")
        .shows("It costs 1 alert: word goes")
        .shows("servants' hall.");
    game.shows("1 of 60").shows("Enter go");
}

#[test]
fn waiting_is_not_advised_once_it_has_failed() {
    let mut game = USUAL.map(STARE);
    game.resize(120, 40);
    game.press("y P k").shows("waits until").press("w").shows("No wait helps").lacks("waits until");
}

#[test]
fn tab_moves_the_aim_of_every_tool_that_is_for_the_ground() {
    for tool in ["smoke bomb", "shuttered lantern", "grapnel", "felt roll", "pebble"] {
        let mut game = USUAL.map(&format!(r#"(rows: ["@...........>"], kit: ["{tool}"])"#));
        game.press("t a").shows("where?").press("Tab").shows("east?");
    }
}

#[test]
fn a_place_keeps_its_letter_in_the_travel_menu_as_others_go() {
    let mut game = USUAL.map(r#"(rows: ["@.$...$...$.>"])"#);
    game.press("g b").settle();
    assert_eq!(game.view().thief.pos.x, 2);
    game.press("g c").settle();
    assert_eq!(game.view().thief.pos.x, 6);
}
